#include "rig.h"

#include <epoxy/gl.h>
#include <math.h>
#include <stdio.h>

Rig rig;

bool rig_has(uint32_t feature)
{
    return efg_describe_device(rig.device).features & feature;
}

efg_mesh *make_quad(efg_device *device)
{
    const float near = 0.5f / SIDE, far = 1 + near;
    const float vertices[4][5] = {
        {-1, 1, 0.5f, near, near}, {1, 1, 0.5f, far, near}, {-1, -1, 0.5f, near, far}, {1, -1, 0.5f, far, far}};
    efg_geometry geometry = {.primitive = EFG_TRIANGLE_STRIP, .streams = {{.data = vertices, .size = sizeof vertices}}};
    assert_true(efg_declare_fvf(&geometry.declaration, EFG_FVF_XYZ | EFG_FVF_TEX1));
    return efg_mesh_create(device, &geometry);
}

int rig_start_test(void **state)
{
    (void)state;
    efg_log_free(&rig.log);
    efg_begin(rig.device);
    efg_reset_states(rig.device);
    rig.target = make_target(EFG_FORMAT_A32B32G32R32F, SIDE, SIDE);
    set_target(rig.target, NULL);
    return 0;
}

int rig_end_test(void **state)
{
    (void)state;
    efg_instance_free(rig.instance);
    rig.instance = NULL;
    efg_begin(rig.device);
    GLenum error = glGetError();
    if (error || rig.log.errors)
        print_error("OpenGL's error is 0x%x, and the log is: %s\n", error, efg_log_text(&rig.log));
    return error || rig.log.errors;
}

int rig_run(const struct CMUnitTest *tests, size_t count)
{
    static const struct {
        const char *name;
        efg_device_options options;
    } DEVICES[] = {{"gl", {.api = EFG_API_GL}},
                   {"es", {.api = EFG_API_GLES}},
                   {"bare", {.api = EFG_API_GLES, .without = EFG_ALL_FEATURES & ~EFG_FEATURE_FLOAT_TARGETS}}};
    int failures = 0;
    for (int i = 0; i < COUNT_OF(DEVICES); i++) {
        rig.options = DEVICES[i].options;
        rig.options.log = &rig.log;
        rig.device = efg_device_create(&rig.options);
        if (!rig.device) {
            print_error("%s", efg_log_text(&rig.log));
            return 1;
        }
        print_message("On %s\n", DEVICES[i].name);
        rig.quad = make_quad(rig.device);
        failures += _cmocka_run_group_tests(DEVICES[i].name, tests, count, NULL, NULL);
        efg_device_destroy(rig.device);
    }
    efg_log_free(&rig.log);
    return failures != 0;
}

static void assert_done(bool done)
{
    if (!done)
        fail_msg("%s", efg_log_text(&rig.log));
}

efg_instance *instance_of(const char *source)
{
    efg_effect *effect = efg_effect_load_memory(source, strlen(source), "test.fx", NULL, &rig.log);
    efg_instance *instance = efg_instance_create(effect);
    efg_effect_free(effect);
    assert_done(instance);
    return instance;
}

void use_effect(const char *source)
{
    efg_instance_free(rig.instance);
    rig.instance = NULL;
    rig.instance = instance_of(source);
    assert_done(efg_apply(rig.device, rig.instance, 0));
}

void use_expression(const char *declarations, const char *expression)
{
    char source[1024];
    snprintf(source, sizeof source,
             "%s\nvoid place(inout float4 position : POSITION, inout float2 uv : TEXCOORD0) {}\n"
             "float4 shade(float2 uv : TEXCOORD0) : COLOR { return %s; }\n"
             "technique { pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } }",
             declarations, expression);
    use_effect(source);
}

efg_param param(const char *name)
{
    efg_param found = efg_find_param(efg_instance_effect(rig.instance), name);
    assert_true(found);
    return found;
}

efg_texture *make_texture(efg_image image, efg_texture_options options)
{
    efg_texture *texture = efg_texture_create(rig.device, &image, &options);
    assert_done(texture);
    return texture;
}

efg_texture *make_target(efg_format format, int width, int height)
{
    return make_texture((efg_image){.format = format, .width = width, .height = height},
                        (efg_texture_options){.target = true});
}

void set_target(efg_texture *color, efg_texture *depth)
{
    assert_done(efg_set_targets(rig.device, &(efg_targets){.colors = {surface_of(color)}, .depth = surface_of(depth)}));
}

void clear_to(float red, float green, float blue, float alpha)
{
    assert_done(efg_clear(rig.device, EFG_CLEAR_ALL, (float[]){red, green, blue, alpha}, 1, 0));
}

void draw_quad(void)
{
    assert_done(efg_draw(rig.device, rig.quad));
}

void assert_color(Color actual, Color expected, float tolerance)
{
    for (int i = 0; i < 4; i++)
        if (!(fabsf(actual.at[i] - expected.at[i]) <= tolerance))
            fail_msg("(%g, %g, %g, %g) is not (%g, %g, %g, %g)", actual.at[0], actual.at[1], actual.at[2], actual.at[3],
                     expected.at[0], expected.at[1], expected.at[2], expected.at[3]);
}

Color read_pixel(efg_surface surface, int x, int y)
{
    Color color;
    assert_done(efg_read_pixels(surface, (efg_rect){x, y, 1, 1}, EFG_FORMAT_A32B32G32R32F, color.at));
    return color;
}

void assert_pixel(efg_texture *texture, int x, int y, Color expected)
{
    assert_color(read_pixel(surface_of(texture), x, y), expected, 1.2f / 255);
}

void assert_reds(efg_texture *texture, const char *expected)
{
    enum { MOST = 8 };
    efg_image image = efg_describe_texture(texture);
    float reds[MOST * MOST];
    char text[MOST * (MOST + 1)], *next = text;
    assert_true(image.width <= MOST && image.height <= MOST);
    assert_done(efg_read_pixels(surface_of(texture), (efg_rect){0}, EFG_FORMAT_R32F, reds));
    for (int i = 0; i < image.width * image.height; i++) {
        float digit = roundf(reds[i]);
        *next++ = digit >= 0 && digit <= 9 && fabsf(reds[i] - digit) < 0.01f ? (char)('0' + (int)digit) : '?';
        if (i % image.width == image.width - 1)
            *next++ = i + 1 < image.width * image.height ? ' ' : 0;
    }
    assert_string_equal(text, expected);
}

void assert_refused(bool result, const char *part)
{
    assert_false(result);
    assert_contains(efg_log_text(&rig.log), part);
    efg_log_free(&rig.log);
}
