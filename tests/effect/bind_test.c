/* Registers. Those of samplers, and the errors, are fxc's for the same source. */
#include "rig.h"

#include "effect/codes.h"

#include <stdio.h>

static const char *effect_text(char text[1024], const char *declarations, const char *result)
{
    snprintf(text, 1024,
             "#define T(s) tex2D(s, t.xy)\n%s float4 f(float4 t : TEXCOORD0) : COLOR { return %s; }"
             "technique { pass { PixelShader = compile ps_3_0 f(); } }",
             declarations, result);
    return text;
}

/* `expected` has each sampler's name and register, then each constant's name, register and count. */
static void assert_bound(const char *declarations, const char *result, const char *expected)
{
    char source[1024], text[256] = "", *end = text;
    efg_effect *effect = compile(effect_text(source, declarations, result));
    const efg_shader *shader = efg_shader_at(effect, 0);
    for (int i = 0; i < efg_describe_shader(shader).samplers; i++) {
        efg_shader_sampler sampler = efg_shader_sampler_at(shader, i);
        end += sprintf(end, "%s%d ", efg_describe_param(effect, sampler.param).name, sampler.index);
    }
    for (int i = 0; i < efg_describe_shader(shader).constants; i++) {
        efg_shader_constant constant = efg_shader_constant_at(shader, i);
        end += sprintf(end, "%s%dx%d ", efg_describe_param(effect, constant.param).name, constant.first_register,
                       constant.register_count);
    }
    assert_string_equal(text, expected);
    efg_effect_free(effect);
}

static void assert_not_bound(const char *declarations, const char *result, int code)
{
    char source[1024];
    assert_refused(effect_text(source, declarations, result), code);
}

TEST(samplers_in_use_follow_their_declarations)
{
    assert_bound("sampler a, b, c;", "T(c) + T(a) * T(b)", "a0 b1 c2 ");
    assert_bound("sampler a, b, c;", "T(c) + T(b) + T(a) * 0", "b0 c1 ");
}

TEST(longer_arrays_go_first_and_end_at_their_last_use)
{
    assert_bound("sampler a, b[2], c, d[3];", "T(c) + T(b[1]) + T(a) + T(d[2])", "d0 d1 d2 b3 b4 a5 c6 ");
    assert_bound("sampler a, b[2], c, d[3];", "T(c) + T(b[1]) + T(a) + T(d[0])", "b0 b1 a2 c3 d4 ");
    assert_bound("sampler a[2][2], b[3];", "T(a[1][0]) + T(b[2])", "a0 a1 a2 b3 b4 b5 ");
}

TEST(requested_samplers_are_kept_clear_even_if_unused)
{
    assert_bound("sampler a : register(s0), b, c;", "T(c) + T(b)", "b1 c2 ");
    assert_bound("sampler a[4] : register(s0), b;", "T(b) + T(a[1])", "a0 a1 b4 ");
    assert_bound("sampler a : register(s1), b[2], c;", "T(b[1]) + T(c)", "c0 b2 b3 ");
    assert_bound("sampler a[4] : register(s0), b : register(s3);", "T(b) + T(a[1])", "a0 a1 b3 ");
    assert_bound("sampler a : register(s0), b : register(s0);", "T(b)", "b0 ");
    assert_bound("texture a : register(s0); sampler b;", "T(b)", "b0 ");
}

TEST(a_request_holds_for_its_stage_or_profile_alone)
{
    assert_bound("sampler a : register(ps, s4) : register(vs, s2);", "T(a)", "a4 ");
    assert_bound("sampler a : register(ps_2_0, s4), b : register(ps_3_0, s5);", "T(a) + T(b)", "a0 b5 ");
}

TEST(samplers_that_cannot_be_bound_are_errors)
{
    assert_not_bound("sampler a : register(s0), b : register(s0);", "T(a) + T(b)", CODE_REGISTERS_OVERLAP);
    assert_not_bound("sampler a : register(s16);", "T(a)", CODE_BAD_REGISTER);
    assert_not_bound("sampler a : register(c3);", "T(a)", CODE_BAD_REGISTER);
    assert_not_bound("sampler a : register(s1) : register(ps, s2);", "T(a)", CODE_REGISTER_GIVEN_TWICE);
    assert_not_bound("sampler a[17];", "T(a[16])", CODE_OUT_OF_SAMPLERS);
    assert_not_bound("sampler a[16] : register(s0), b;", "T(b)", CODE_OUT_OF_SAMPLERS);
    assert_not_bound("sampler a;", "T(a) + texCUBE(a, t.xyz)", CODE_SAMPLER_MISMATCH);
}

TEST(constants_are_packed_around_requested_ones)
{
    assert_bound("float4 a, unused : register(c1), b[4], c : register(c7);", "t * a + b[1] + c", "a0x1 b2x2 c7x1 ");
    assert_bound("bool a : register(b3); int b : register(i1);", "a ? t : b", "a275x1 b257x1 ");
}

TEST(constants_have_no_limit)
{
    assert_bound("float4 a[250], b[100], c;", "a[249] * t + b[99] + c", "a0x250 b288x100 c388x1 ");
}

TEST(constants_overlap_only_where_the_shader_reads_both)
{
    assert_not_bound("float4 a : register(c0), b : register(c0);", "a + b * t", CODE_REGISTERS_OVERLAP);
    assert_bound("float4 a[2] : register(c0), b : register(c1);", "a[0] * t + b", "a0x1 b1x1 ");
    assert_bound("float4 a : register(c0), b : register(c0);", "(a + b) * t", "a0x1 b1x1 ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samplers_in_use_follow_their_declarations),
        cmocka_unit_test(longer_arrays_go_first_and_end_at_their_last_use),
        cmocka_unit_test(requested_samplers_are_kept_clear_even_if_unused),
        cmocka_unit_test(a_request_holds_for_its_stage_or_profile_alone),
        cmocka_unit_test(samplers_that_cannot_be_bound_are_errors),
        cmocka_unit_test(constants_are_packed_around_requested_ones),
        cmocka_unit_test(constants_have_no_limit),
        cmocka_unit_test(constants_overlap_only_where_the_shader_reads_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
