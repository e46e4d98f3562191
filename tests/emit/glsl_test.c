/* The interface of generated GLSL, and that it has no more in it than it needs. Pixel tests check what it draws. */
#include "loading.h"

static const char LIT[] =
    "float4x4 Transform; float4 Unused; float4 Tint = {1, 2, 3, 4}; sampler Skin : register(s3);\n"
    "void place(inout float4 p : POSITION, inout float4 uv : TEXCOORD0, inout float3 n : NORMAL)\n"
    "{ p = mul(p, Transform); }\n"
    "float4 shade(float4 uv : TEXCOORD0) : COLOR { return tex2D(Skin, uv.xy) * Tint; }\n"
    "technique { pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } }";

static efg_glsl *translate(const efg_effect *effect, const efg_glsl_options *options)
{
    const efg_instance *defaults = efg_defaults(effect);
    efg_glsl *glsl = efg_glsl_create(efg_pass_shader(defaults, 0, EFG_STAGE_VERTEX),
                                     efg_pass_shader(defaults, 0, EFG_STAGE_PIXEL), options, NULL);
    assert_non_null(glsl);
    return glsl;
}

static efg_glsl *translate_source(const char *source, const efg_glsl_options *options)
{
    efg_effect *effect = load_source(source);
    efg_glsl *glsl = translate(effect, options);
    efg_effect_free(effect);
    return glsl;
}

TEST(only_what_is_read_is_in_the_interface)
{
    efg_glsl *glsl = translate_source(LIT, NULL);
    assert_int_equal(glsl->attribute_count, 2);
    assert_lacks(glsl->vertex, "normal");
    assert_contains(glsl->vertex, "out vec2 v_texcoord0;");
    assert_contains(glsl->vertex, "invariant gl_Position;");
    assert_int_equal(glsl->constant_count, 4 + 1 + 1);
    assert_contains(glsl->fragment, "// constants[4]: Tint\n");
    assert_int_equal(glsl->sampler_count, 1);
    assert_string_equal(glsl->samplers[0].name, "sampler3");
    assert_int_equal(glsl->samplers[0].unit, 3);
    efg_glsl_free(glsl);
}

typedef struct Material {
    efg_glsl *glsl;
    float constants[6][4];
} Material;

static void set_constants(void *user, efg_stage stage, int first, const float *values, int count)
{
    Material *material = user;
    efg_glsl_set_registers(material->glsl, material->constants[0], stage, first, values, count);
}

TEST(a_pass_fills_the_constants)
{
    efg_effect *effect = load_source(LIT);
    efg_instance *instance = efg_instance_create(effect);
    efg_set_matrix(instance, efg_find_param(effect, "Transform"), (float[16]){1, 2, 3, 4, 5, 6, 7, 8, [15] = 16});
    Material material = {.glsl = translate(effect, NULL)};
    efg_glsl_set_draw(material.glsl, material.constants[0], &(efg_glsl_draw){.width = 8, .height = 4});
    assert_true(efg_apply_to(&(efg_state_callbacks){.constants = set_constants}, &material, instance, 0));
    const float expected[6][4] = {{1, 5, 0, 0},  {2, 6, 0, 0}, {3, 7, 0, 0},
                                  {4, 8, 0, 16}, {1, 2, 3, 4}, {0.125F, -0.25F, 4, 0}};
    assert_memory_equal(material.constants, expected, sizeof expected);
    assert_true(material.glsl->samplers[0].param == efg_find_param(effect, "Skin"));
    efg_glsl_free(material.glsl);
    efg_instance_free(instance);
    efg_effect_free(effect);
}

TEST(options_change_the_text)
{
    efg_glsl_options options = {
        .es = true, .points = true, .uniform_block = true, .alpha_test = EFG_CMP_GREATER, .depth_samplers = 1 << 3};
    efg_glsl *glsl = translate_source(LIT, &options);
    assert_contains(glsl->vertex, "#version 300 es\n");
    assert_contains(glsl->vertex, "gl_PointSize");
    assert_contains(glsl->fragment, "layout(std140) uniform Constants");
    assert_contains(glsl->fragment, "discard");
    assert_contains(glsl->fragment, "highp sampler2DShadow sampler3");
    efg_glsl_free(glsl);
}

TEST(guards_are_left_out_where_they_cannot_matter)
{
    efg_glsl *glsl = translate_source(
        "float3 Light; float4 shade(float3 n : TEXCOORD0, float4 c : COLOR0) : COLOR\n"
        "{ return c * pow(saturate(dot(normalize(n), Light)), 20) * sqrt(dot(n, n)) / (1 + abs(n.x)); }\n"
        "technique { pass { PixelShader = compile ps_3_0 shade(); } }",
        NULL);
    assert_lacks(glsl->fragment, "?");
    assert_lacks(glsl->fragment, "mix(");
    assert_lacks(glsl->fragment, "(abs(");
    efg_glsl_free(glsl);
}

TEST(one_bound_takes_the_place_of_many_guards)
{
    efg_glsl *glsl = translate_source(
        "float Index; float4 shade(float4 n : TEXCOORD0, float4 ray : TEXCOORD1) : COLOR\n"
        "{ ray /= Index; [unroll] for (int i = 0; i < 6; i++) ray = ray * dot(ray, n) + n; return ray; }\n"
        "technique { pass { PixelShader = compile ps_3_0 shade(); } }",
        NULL);
    const char *test = strstr(glsl->fragment, "== 0.0");
    assert_non_null(test);
    assert_lacks(test + 1, "== 0.0");
    assert_lacks(glsl->fragment, "equal(");
    efg_glsl_free(glsl);
}

TEST(a_loop_between_constants_counts_in_ints)
{
    efg_glsl *glsl = translate_source("float4 shade(float4 a : TEXCOORD0) : COLOR\n"
                                      "{ [loop] for (int i = 0; i < 90; i++) a = sin(a + i); return a; }\n"
                                      "technique { pass { PixelShader = compile ps_3_0 shade(); } }",
                                      NULL);
    assert_contains(glsl->fragment, "for (int ");
    assert_contains(glsl->fragment, " < 90;");
    efg_glsl_free(glsl);
}

TEST(a_shader_of_the_wrong_stage_is_refused)
{
    efg_effect *effect = load_source(LIT);
    efg_log log = {0};
    assert_null(efg_glsl_create(efg_pass_shader(efg_defaults(effect), 0, EFG_STAGE_PIXEL), NULL, NULL, &log));
    assert_int_equal(log.messages[0].code, CODE_BAD_CALL);
    efg_log_free(&log);
    efg_effect_free(effect);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_is_read_is_in_the_interface),
        cmocka_unit_test(a_pass_fills_the_constants),
        cmocka_unit_test(options_change_the_text),
        cmocka_unit_test(guards_are_left_out_where_they_cannot_matter),
        cmocka_unit_test(one_bound_takes_the_place_of_many_guards),
        cmocka_unit_test(a_loop_between_constants_counts_in_ints),
        cmocka_unit_test(a_shader_of_the_wrong_stage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
