/* Generated GLSL in a program that makes its own OpenGL calls, as docs/glsl.md describes. A device only lends a
 * context. */
#include "loading.h"

#include <effigy/render.h>
#include <epoxy/gl.h>

enum { SIDE = 4, MOST_CONSTANTS = 8 };

/* Red and green are VPOS, blue is the slope of y in clip space, and alpha is Scale on the front face: 0 to
 * the power 0 is 1, and to the power 3 is 0. */
static const char SOURCE[] =
    "float Scale = 3, Zero = 0;\n"
    "void place(inout float4 p : POSITION, out float y : TEXCOORD0) { y = p.y; p.z = 0.75; }\n"
    "float4 shade(float2 at : VPOS, float face : VFACE, float y : TEXCOORD0) : COLOR\n"
    "{ clip(y); return float4(at, ddy(y), face > 0 ? Scale * pow(Zero, Zero) + pow(Zero, Scale) : 0); }\n"
    "technique { pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } }";

typedef struct Material {
    efg_glsl *glsl;
    float constants[4 * MOST_CONSTANTS];
} Material;

static void set_constants(void *user, efg_stage stage, int first, const float *values, int count)
{
    Material *material = user;
    efg_glsl_set_registers(material->glsl, material->constants, stage, first, values, count);
}

static GLuint link_program(const efg_glsl *glsl)
{
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, i ? &glsl->fragment : &glsl->vertex, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    assert_true(linked);
    return program;
}

/* One clockwise triangle over the whole target. */
static void draw(const Material *material, float pixels[SIDE][SIDE][4])
{
    static const float CORNERS[] = {-2, 2, 8, 2, -2, -8};
    GLuint target, framebuffer, layout, vertices, program = link_program(material->glsl);
    glGenRenderbuffers(1, &target);
    glBindRenderbuffer(GL_RENDERBUFFER, target);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, SIDE, SIDE);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
    glViewport(0, 0, SIDE, SIDE);
    glClear(GL_COLOR_BUFFER_BIT);
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(1, &vertices);
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    glBufferData(GL_ARRAY_BUFFER, sizeof CORNERS, CORNERS, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glUseProgram(program);
    glUniform4fv(glGetUniformLocation(program, "constants"), material->glsl->constant_count, material->constants);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, SIDE, SIDE, GL_RGBA, GL_FLOAT, pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void check_drawing(efg_glsl_options options)
{
    efg_device *device = efg_device_create(&(efg_device_options){.api = options.es ? EFG_API_GLES : EFG_API_GL});
    assert_non_null(device);
    efg_effect *effect = load_source(SOURCE);
    efg_instance *instance = efg_instance_create(effect);
    Material material = {.glsl = efg_glsl_create(efg_pass_shader(instance, 0, EFG_STAGE_VERTEX),
                                                 efg_pass_shader(instance, 0, EFG_STAGE_PIXEL), &options, NULL)};
    assert_in_range(material.glsl->constant_count, 1, MOST_CONSTANTS);
    efg_glsl_set_draw(material.glsl, material.constants, &(efg_glsl_draw){.width = SIDE, .height = SIDE});
    efg_apply_to(&(efg_state_callbacks){.constants = set_constants}, &material, instance, 0);
    float pixels[SIDE][SIDE][4];
    glDisable(GL_CULL_FACE);
    glDisable(GL_SCISSOR_TEST);
    glFrontFace(options.top_down ? GL_CCW : GL_CW);
    draw(&material, pixels);

    /* The centres of Direct3D's rows are at y = 1, 0.5, 0 and -0.5, so the last is clipped. */
    const float *second = pixels[options.top_down ? 1 : SIDE - 2][3],
                *last = pixels[options.top_down ? SIDE - 1 : 0][3];
    for (int i = 0; i < 4; i++) {
        assert_float_equal(second[i], ((const float[]){3, 1, -0.5F, 3}[i]), 1e-4);
        assert_float_equal(last[i], 0, 0);
    }
    efg_glsl_free(material.glsl);
    efg_instance_free(instance);
    efg_effect_free(effect);
    efg_device_destroy(device);
}

TEST(it_draws_for_a_window)
{
    check_drawing((efg_glsl_options){0});
}

TEST(it_draws_for_a_texture_on_es)
{
    check_drawing((efg_glsl_options){.es = true, .top_down = true});
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_draws_for_a_window),
                                       cmocka_unit_test(it_draws_for_a_texture_on_es)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
