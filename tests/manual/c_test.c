/* The manual's samples of C. Each test declares what its sample takes for granted, includes it, and looks at what it
 * did. */
#include "manual/files.h"
#include "support/test.h"

#include <effigy/host.h>
#include <effigy/model.h>
#include <effigy/preview.h>
#include <effigy/probe.h>
#include <effigy/queue.h>
#include <effigy/resources.h>
#include <effigy/scene.h>
#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>

#include "glsl-1.inc"

/* A sample may declare a name that another takes for granted. */
#pragma GCC diagnostic ignored "-Wshadow"

enum { SIDE = 8, MAGENTA = 0xFF00FF, ORANGE = 0xFF8000, GREEN = 0x00FF00, BLUE = 0x0000FF };

static const float matrix[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/* One triangle over the whole target: positions, normals and texture coordinates. */
static const float vertices[3][8] = {{-1, -1, 0.5f}, {-1, 3, 0.5f}, {3, -1, 0.5f}};

static efg_log log;
static efg_device *device;
static efg_surface frame;
static efg_mesh *mesh;
static efg_effect *effect;
static efg_instance *instance;

static int start_test(void **state)
{
    (void)state;
    device = efg_device_create(&(efg_device_options){.software = true, .log = &log});
    frame.texture =
        efg_texture_create(device, &(efg_image){.width = SIDE, .height = SIDE}, &(efg_texture_options){.target = true});
    efg_set_targets(device, &(efg_targets){.colors = {frame}});
    efg_geometry geometry = {.streams = {{.data = vertices, .size = sizeof vertices}}};
    efg_declare_fvf(&geometry.declaration, EFG_FVF_XYZ | EFG_FVF_NORMAL | EFG_FVF_TEX1);
    mesh = efg_mesh_create(device, &geometry);
    effect = efg_effect_load("glass.fx", NULL, &log);
    instance = efg_instance_create(effect);
    return log.errors;
}

static int end_test(void **state)
{
    (void)state;
    efg_instance_free(instance);
    efg_effect_free(effect);
    efg_device_destroy(device);
    int errors = log.errors;
    fputs(efg_log_text(&log), stderr);
    efg_log_free(&log);
    return errors;
}

static uint32_t middle_color(void)
{
    uint32_t pixel = 0;
    assert_true(efg_read_pixels(frame, (efg_rect){SIDE / 2, SIDE / 2, 1, 1}, EFG_FORMAT_A8R8G8B8, &pixel));
    return pixel & 0xFFFFFF;
}

static void draw_frame(efg_device *device, efg_instance *instance, const efg_mesh *mesh)
{
    assert_true(efg_apply(device, instance, 0) && efg_draw(device, mesh));
}

static void free_both(efg_instance *instance, efg_effect *effect)
{
    efg_instance_free(instance);
    efg_effect_free(effect);
}

TEST(readme)
{
#include "README-1.inc"
    assert_int_equal(middle_color(), MAGENTA);
    free_both(glass, effect);
}

TEST(loading_and_drawing)
{
#include "effects-1.inc"
    assert_int_equal(middle_color(), MAGENTA);
    free_both(glass, effect);
}

TEST(permutations)
{
#include "effects-2.inc"
    assert_true(efg_get_float(efg_defaults(cube), efg_find_param(cube, "Sum")) == 5);
    efg_permutations_free(cache);
}

TEST(parameters)
{
#include "effects-3.inc"
    assert_int_equal(efg_describe_param(effect, color).columns, 3);
    assert_string_equal(label, "Colour");
}

static void my_render_state(void *user, efg_render_state state, uint32_t value)
{
    (void)user, (void)state, (void)value;
}

static void my_texture(void *user, int unit, efg_texture *texture)
{
    ((void **)user)[unit] = texture;
}

static void my_shader(void *user, efg_stage stage, const efg_shader *shader)
{
    (void)user, (void)stage, (void)shader;
}

static void my_constants(void *user, efg_stage stage, int first, const float *values, int count)
{
    (void)user, (void)stage, (void)first, (void)values, (void)count;
}

TEST(own_renderer)
{
    efg_instance *glass = instance;
    efg_param bark = efg_find_param(effect, "Pattern");
    void *my_bark = &bark, *my_renderer[16] = {0};
    efg_set_technique(glass, efg_find_technique(effect, "Deep"));
#include "effects-4.inc"
    assert_ptr_equal(my_renderer[0], my_bark);
}

TEST(in_place_of_d3dx)
{
#include "d3dx-1.inc"
    assert_int_equal(middle_color(), GREEN);
    assert_null(efg_bound_shader(device, EFG_STAGE_PIXEL));
    free_both(glass, effect);
}

static void load_and_set_texture(void *user, efg_param param, const char *path)
{
    (void)param;
    *(efg_texture **)user = efg_texture_load(device, path, NULL, &log);
}

TEST(descriptors)
{
    efg_texture *textures = NULL;
#include "descriptors-1.inc"
#include "descriptors-2.inc"
    draw_frame(device, glass, mesh);
    assert_int_equal(middle_color(), ORANGE);
    assert_non_null(textures);
    efg_blob saved;
    assert_true(efg_read_file("presets/orange.xml", &saved, &log));
    assert_contains(saved.data, "1 0.5 0 1");
    efg_blob_free(&saved);
    efg_descriptor_free(preset);
    efg_descriptor_free(descriptor);
    free_both(glass, effect);
}

static bool draw_objects(void *user, efg_host *host, int pass, const efg_surroundings *around, bool whole_scene)
{
    (void)whole_scene;
    return efg_host_apply(host, pass, around) && efg_draw(device, user);
}

TEST(hosting)
{
    const float *view = matrix, *projection = matrix, seconds = 1;
    bool (*draw_scene)(void *user, const efg_surroundings *around) = NULL;
    void *game = mesh;
#include "dxsas-1.inc"
    assert_int_equal(middle_color(), MAGENTA);
    efg_host_destroy(host);
    efg_feed_free(feed);
}

TEST(own_glsl)
{
    int location = -1; /* which OpenGL passes over, in any program */
    draw_frame(device, instance, mesh);
#include "glsl-2.inc"
    bool has_tint = false;
    for (int i = 0; i < glsl->constant_count; i++) {
        const float *at = material.constants + (size_t)i * 4;
        has_tint |= at[0] == 1 && at[1] == 0 && at[2] == 1 && at[3] == 1;
    }
    assert_true(has_tint);
    free(material.constants);
    efg_glsl_free(glsl);
}

TEST(meshes)
{
    efg_param diffuse = efg_find_param(effect, "Tint");
#include "meshes-1.inc"
    assert_int_equal(middle_color(), BLUE);
    efg_model_free(&model);
}

TEST(probing)
{
    const char *path = "glass.fx";
    int x = 1, y = 1;
    const char *printed = NULL;
#define fputs(text, stream) (printed = scratch_file("probe.txt", text))
#include "probe-1.inc"
#undef fputs
    efg_blob text;
    assert_true(efg_read_file(printed, &text, &log));
    assert_contains(text.data, "Pixel 1, 1 is 1, 0, 1, 1");
    efg_blob_free(&text);
    free_both(instance, effect);
}

TEST(queueing)
{
    typedef struct Object {
        const float *world;
        const efg_mesh *mesh;
        float distance;
    } Object;
    const Object first[] = {{matrix, mesh, 1}, {matrix, mesh, 2}}, *end = first + 2;
    efg_param world = efg_find_param(effect, "Transform");
    int threads = 2, thread = 1;
#include "queue-1.inc"
    assert_int_equal(middle_color(), MAGENTA);
    efg_queue_destroy(queue);
}

TEST(own_device)
{
    static uint32_t pixels[512 * 512];
#include "rendering-1.inc"
    assert_int_equal(pixels[0], 0xFFFF00FF);
    efg_log_free(&log);
}

/* The context is that of the test's device, which has no window to draw to. */
TEST(callers_context)
{
    int width = SIDE, height = SIDE;
#include "rendering-2.inc"
    assert_int_equal(efg_describe_texture(efg_get_targets(device).colors[0].texture).width, SIDE);
    efg_device_destroy(device);
}

/* True once, when all has loaded. */
static bool has_frame_to_draw(efg_resources *resources, int *frames)
{
    assert_true(efg_resources_wait(resources));
    return (*frames)++ == 0;
}

TEST(resources)
{
    int frames = 0;
#define running has_frame_to_draw(resources, &frames)
#include "resources-1.inc"
    assert_int_equal(middle_color(), ORANGE);
}

TEST(scenes)
{
    float seconds = 0;
#include "scenes-1.inc"
    assert_true(middle_color() > 0x101010);
    efg_scene_destroy(scene);
}

TEST(textures)
{
    efg_effect *effect = efg_effect_load("marble.fx", NULL, &log);
    efg_instance *marble = efg_instance_create(effect);
    efg_texture *shadow_map = efg_texture_load(device, "photo.png", NULL, &log);
#include "textures-1.inc"
    assert_int_equal(efg_describe_texture(sky).kind, EFG_TEXTURE_CUBE);
    assert_int_equal(efg_describe_texture(efg_get_texture(marble, veins)).depth, 32);
    free_both(marble, effect);
}

#define SAMPLE_TEST(name) cmocka_unit_test_setup_teardown(name, start_test, end_test)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(readme),       SAMPLE_TEST(loading_and_drawing),
        SAMPLE_TEST(permutations), SAMPLE_TEST(parameters),
        SAMPLE_TEST(own_renderer), SAMPLE_TEST(in_place_of_d3dx),
        SAMPLE_TEST(descriptors),  SAMPLE_TEST(hosting),
        SAMPLE_TEST(own_glsl),     SAMPLE_TEST(meshes),
        SAMPLE_TEST(probing),      SAMPLE_TEST(queueing),
        SAMPLE_TEST(own_device),   SAMPLE_TEST(callers_context),
        SAMPLE_TEST(resources),    SAMPLE_TEST(scenes),
        SAMPLE_TEST(textures),
    };
    return cmocka_run_group_tests(tests, enter_sample_folder, NULL);
}
