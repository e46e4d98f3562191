/* What declarations become in the effect. Expected values are what D3DX reflects of fxc's output. */
#include "effect/states.h"
#include "hlsl/hlsl.h"
#include "support/test.h"

static SourceFile *file_of(Job *job, const char *text)
{
    keep_seed("hlsl", text, strlen(text));
    return source_add(job, "test.fx", text, strlen(text));
}

static Effect *compile(Job *job, const char *text)
{
    Effect *effect = effect_create(job);
    hlsl_compile_effect(job, effect, file_of(job, text), NULL);
    return effect;
}

static const char *parameter_names(Job *job, const Effect *effect)
{
    Buffer text = {.arena = &job->scratch};
    for (int i = 0; i < effect->parameters.count; i++)
        buffer_format(&text, "%s%s", i ? " " : "", effect->parameters.items[i].name);
    return buffer_string(&text);
}

static const Assignments *pass_states(const Effect *effect, int pass)
{
    return &effect->techniques.items[0].passes.items[pass].states;
}

JOB_TEST(uniform_globals_are_the_parameters)
{
    const Effect *effect = compile(job, "float a : Tint; static float b; const half c = 2; shared uint d;"
                                        "BlendState e {}; cbuffer F { float g; } struct H { static const int i = 2;"
                                        "float j[i]; } k[H::i]; technique {}");
    assert_string_equal(parameter_names(job, effect), "a c d g k");
    const Parameter *parameters = effect->parameters.items;
    assert_string_equal(parameters[0].semantic, "Tint");
    assert_int_equal(parameters[1].type->base, EFG_TYPE_FLOAT);
    assert_true(parameters[2].shared && parameters[2].type->base == EFG_TYPE_INT);
    assert_int_equal(parameters[4].type->components, 4);
}

JOB_TEST(defaults_are_converted_as_fxc_does)
{
    const Effect *effect = compile(job, "int a[] = { 2.7, -2.7, 0xffffffff, 1 << 3, -7 / 2, -7 % 3 };"
                                        "float b[] = { 1 / 2, 7.5 % 2, true + true, pow(-2, 7), round(-2.5), ~1 };"
                                        "float c = true ? 1 : 2; technique {}");
    static const int WHOLE[] = {2, -2, -1, 8, -3, -1};
    static const float REAL[] = {0, 1.5F, 2, -128, -2, -2};
    for (int i = 0; i < COUNT_OF(WHOLE); i++) {
        assert_int_equal(effect->parameters.items[0].defaults[i].whole, WHOLE[i]);
        assert_float_equal(effect->parameters.items[1].defaults[i].real, REAL[i], 0);
    }
    assert_null(effect->parameters.items[2].defaults);
}

JOB_TEST(whole_numbers_wrap_to_32_bits)
{
    const Effect *effect =
        compile(job, "int a[] = { 4294967299.0, -4294967299.0, 2147483648.0, pow(2, 84) + pow(2, 32) }; technique {}");
    static const int32_t EXPECTED[] = {3, -3, INT32_MIN, 0};
    for (int i = 0; i < COUNT_OF(EXPECTED); i++)
        assert_int_equal(effect->parameters.items[0].defaults[i].whole, EXPECTED[i]);
}

JOB_TEST(matrices_take_the_order_in_force)
{
    const char *text =
        "float2x3 a; column_major float2x3 b;\n#pragma pack_matrix(column_major)\nfloat2x3 c; technique {}";
    Effect *effect = effect_create(job);
    hlsl_compile_effect(job, effect, file_of(job, text), &(HlslOptions){.row_major = true});
    assert_int_equal(effect->parameters.items[0].type->shape, EFG_CLASS_MATRIX_ROWS);
    assert_int_equal(effect->parameters.items[1].type->shape, EFG_CLASS_MATRIX_COLUMNS);
    assert_int_equal(effect->parameters.items[2].type->shape, EFG_CLASS_MATRIX_COLUMNS);
}

JOB_TEST(annotations_join_strings)
{
    const Effect *effect = compile(job, "float a <string s = \"x\" \"y\\n\"; float2 v = 3;>; technique {}");
    const Parameter *annotations = effect->parameters.items[0].annotations.items;
    assert_string_equal(effect->objects.items[annotations[0].first_object].string, "xy\n");
    assert_float_equal(annotations[1].defaults[1].real, 3, 0);
}

JOB_TEST(states_are_of_each_kind)
{
    const Effect *effect =
        compile(job, "int k; texture t; float4 f() : COLOR { return 1; }"
                     "PixelShader p[2] = { compile ps_1_4 f(), NULL };"
                     "technique { pass { CullMode = None; FogStart = 1; AlphaRef = <k>; StencilRef = (k + 1);"
                     "Texture[1] = t; PixelShader = (p[k]); VertexBlend = 2WEIGHTS; CullMode = ccw; } }");
    static const ValueKind KINDS[] = {VALUE_NUMBERS,   VALUE_PARAMETER, VALUE_EXPRESSION, VALUE_OBJECT,
                                      VALUE_SELECTION, VALUE_NUMBERS,   VALUE_NUMBERS};
    const Assignments *states = pass_states(effect, 0);
    assert_int_equal(states->count, COUNT_OF(KINDS));
    for (int i = 0; i < states->count; i++)
        assert_int_equal(states->items[i].value.kind, KINDS[i]);
    assert_float_equal(states->items[0].value.numbers[0].real, 1, 0);
    assert_int_equal(states->items[5].value.numbers[0].whole, 2);
    assert_int_equal(states->items[6].value.numbers[0].whole, 3);
    assert_int_equal(effect->shaders.items[0]->profile, PROFILE_PS_2_0);
}

JOB_TEST(a_constructor_gives_a_state_only_its_first_number)
{
    const Effect *effect =
        compile(job, "technique { pass { MaterialDiffuse = float4(1, 2, 3, 4); MaterialAmbient = { 1, 2, 3, 4 }; } }");
    const Assignment *states = pass_states(effect, 0)->items;
    for (int i = 0; i < 4; i++) {
        assert_float_equal(states[0].value.numbers[i].real, i == 0, 0);
        assert_float_equal(states[1].value.numbers[i].real, i + 1, 0);
    }
}

JOB_TEST(filter_sets_all_three)
{
    const Effect *effect = compile(job, "SamplerState s { Filter = MIN_POINT_MAG_LINEAR_MIP_POINT; }; technique {}");
    const Assignments *states = &effect->objects.items[0].states;
    static const int EXPECTED[][2] = {{STATE_MAGFILTER, 2}, {STATE_MINFILTER, 1}, {STATE_MIPFILTER, 1}};
    assert_int_equal(states->count, 3);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(states->items[i].state, EXPECTED[i][0]);
        assert_int_equal(states->items[i].value.numbers[0].whole, EXPECTED[i][1]);
    }
}

JOB_TEST(equal_compiles_share_a_shader)
{
    const Effect *effect = compile(job, "float4 f(uniform float k) : COLOR { return k; } technique {"
                                        "pass { PixelShader = compile ps_2_0 f(2); }"
                                        "pass { PixelShader = compile ps_2_0 f(1 + 1); }"
                                        "pass { PixelShader = compile ps_2_0 f(3); }"
                                        "pass { PixelShader = compile ps_3_0 f(2); } }");
    assert_int_equal(effect->shaders.count, 3);
}

JOB_TEST(two_single_shaders_make_one_pass)
{
    Effect *effect = effect_create(job);
    const char *vertex = "float4 both; float4 main(uniform float k) : POSITION { return both * k; }";
    const char *pixel = "float4 both; Texture2D t; SamplerState s;"
                        "float4 shade(sampler r) : COLOR { return both + t.Sample(s, 0) + tex2D(r, 0); }";
    hlsl_compile_shader(job, effect, file_of(job, vertex), PROFILE_VS_2_0, NULL, NULL);
    hlsl_compile_shader(job, effect, file_of(job, pixel), PROFILE_PS_2_0, "shade", NULL);
    assert_string_equal(parameter_names(job, effect), "both $k t s $r s+t");
    assert_int_equal(pass_states(effect, 0)->count, 2);
}

JOB_TEST(a_texture_shader_is_in_no_pass)
{
    Effect *effect = effect_create(job);
    const char *text = "float4 main(float2 at : POSITION, float2 size : PSIZE) : COLOR { return noise(at / size); }";
    const Shader *shader = hlsl_compile_shader(job, effect, file_of(job, text), PROFILE_TX_1_0, NULL, NULL);
    assert_int_equal(shader_stage(shader), EFG_STAGE_TEXTURE);
    assert_int_equal(effect->techniques.count, 0);
}

JOB_TEST(long_runs_of_returns_and_operators_compile)
{
    Buffer text = {.arena = &job->scratch};
    buffer_text(&text, "float4 f(float x : TEXCOORD) : COLOR {");
    for (int i = 0; i < 600; i++)
        buffer_format(&text, "if (x < %d) return %d;", i, i);
    buffer_text(&text, "return x");
    for (int i = 0; i < 3000; i++)
        buffer_text(&text, " + x");
    buffer_text(&text, "; } technique { pass { PixelShader = compile ps_3_0 f(); } }");
    assert_int_equal(compile(job, buffer_string(&text))->shaders.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uniform_globals_are_the_parameters),
        cmocka_unit_test(defaults_are_converted_as_fxc_does),
        cmocka_unit_test(whole_numbers_wrap_to_32_bits),
        cmocka_unit_test(matrices_take_the_order_in_force),
        cmocka_unit_test(annotations_join_strings),
        cmocka_unit_test(states_are_of_each_kind),
        cmocka_unit_test(a_constructor_gives_a_state_only_its_first_number),
        cmocka_unit_test(filter_sets_all_three),
        cmocka_unit_test(equal_compiles_share_a_shader),
        cmocka_unit_test(two_single_shaders_make_one_pass),
        cmocka_unit_test(a_texture_shader_is_in_no_pass),
        cmocka_unit_test(long_runs_of_returns_and_operators_compile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
