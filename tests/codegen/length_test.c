/* Each expression must take no more slots than the instructions written beside it, which were worked out by hand. */
#include "base/buffer.h"
#include "codegen/compiling.h"

typedef struct Case {
    const char *profile, *expression;
    int slots;
    const char *instructions;
} Case;

/* `a` and `b` are inputs, `t` is read from a texture, and capitals are parameters. */
/* clang-format off */
static const Case CASES[] = {
    {"ps_2_0", "t * a",                                   3, "texld, mul, mov"},
    {"ps_2_0", "float4(t.rgb * K, t.a)",                  3, "texld, mul in place, mov"},
    {"ps_2_0", "t.xxxw",                                  3, "texld, mov in place, mov"},
    {"ps_2_0", "t.x * 0.3 + t.y * 0.6 + t.z * 0.1",       3, "texld, dp3 to every lane, mov"},
    {"ps_2_0", "saturate(t * K + 0.5)",                   3, "texld, mad_sat, mov"},
    {"ps_2_0", "lerp(t, a, K)",                           3, "texld, lrp, mov"},
    {"ps_2_0", "t.x < 0 ? V : t",                         3, "texld, cmp, mov"},
    {"ps_2_0", "t * (sin(K) / length(V))",                3, "texld, mul, mov"},
    {"ps_2_0", "cross(t.xyz, a.xyz).xyzz",                5, "texld, mul, mad, mov of the last lane, mov"},
    {"ps_2_0", "tex2D(S, float2(a.x + K, a.y))",          3, "add, texld, mov"},
    {"ps_3_0", "t",                                       1, "texld"},
    {"ps_3_0", "float4(t.rgb * K, 1)",                    2, "texld, mad"},
    {"ps_3_0", "tex2D(S, a.wz)",                          1, "texld"},
    {"ps_3_0", "-abs(t) * a",                             2, "texld, mul"},
    {"ps_3_0", "float4(a.x * 2, a.y + 1, a.z, -a.w)",     1, "mad"},
    {"ps_3_0", "float4(frac(a.x * K), frac(a.y * 3), frac(a.z * 5), frac(a.w * 7))", 2, "mul, frc"},
    {"ps_3_0", "a.x > 0 && a.y > 0 ? t : b",              3, "texld, max, cmp"},
    {"ps_3_0", "dot(a.xy, V.xy)",                         1, "dp3"},
    {"ps_3_0", "t * a.x + t.wzyx * a.y + a",              3, "texld, mad, mad"},
    {"vs_2_0", "mul(a, M)",                               4, "four dp4"},
    {"vs_2_0", "mul(float4(a.xyz, 1), M)",                4, "mul, mad, mad, add"},
    {"vs_2_0", "mul(float4(a.xy, 0, 1), M)",              3, "mul, mad, add"},
    {"vs_2_0", "a * b.x + a.wzyx * b.y",                  3, "mov, mul, mad"},
    {"vs_2_0", "A[a.x] + A[a.y]",                         5, "frc, add, mova of both, mov, add"},
    {"vs_1_1", "A[a.x]",                                  2, "mov to a0, mov"},
    {"vs_1_1", "pow(a.x, 64)",                            6, "six mul"},
    {"vs_1_1", "lit(a.x, a.y, a.z)",                      4, "lit, max, mov, mov"},
    {"vs_3_0", "sin(a)",                                  9, "mad, frc, mad, mul, five mad"},
};
/* clang-format on */

static const char *source_of(Job *job, const Case *test)
{
    bool is_pixel = test->profile[0] == 'p';
    return arena_format(&job->scratch,
                        "float K; float4 V, A[8]; float4x4 M; sampler S;\n"
                        "float4 main(float4 a : TEXCOORD0, float4 b : TEXCOORD1) : %s { %s return %s; }",
                        is_pixel ? "COLOR" : "POSITION", is_pixel ? "float4 t = tex2D(S, a.xy);" : "",
                        test->expression);
}

JOB_TEST(expressions_take_the_fewest_slots)
{
    for (const Case *test = CASES; test < CASES + COUNT_OF(CASES); test++) {
        const Compiled *compiled = compile_well(test->profile, source_of(job, test));
        if (compiled->slots > test->slots)
            job_error(job, 0, CODE_INTERNAL, "%s in %s can be %s, but is\n%s", test->expression, test->profile,
                      test->instructions, strstr(compiled->text, test->profile));
    }
}

JOB_TEST(every_expression_is_legal_with_no_preshader)
{
    for (const Case *test = CASES; test < CASES + COUNT_OF(CASES); test++) {
        const Compiled *compiled =
            compile(test->profile, source_of(job, test), (efg_bytecode_options){.no_preshaders = true});
        assert_int_equal(compiled->code, 0);
        assert_null(strstr(compiled->text, "preshader"));
    }
}

TEST(a_lane_that_may_be_infinite_is_not_multiplied_by_zero)
{
    const char *source = "float4 main(float4 a : TEXCOORD0) : COLOR { return float4(a.xyz / a.w * 2, 1); }";
    assert_contains(compile_well("ps_3_0", source)->text, "mov oC0.w, c");
}

TEST(clips_share_one_texkill)
{
    const char *source = "float4 main(float4 a : TEXCOORD0) : COLOR { clip(a.x - 1); if (a.y < 2) discard; return a; }";
    assert_int_equal(compile_well("ps_3_0", source)->slots, 3); /* add, texkill, mov */
}

TEST(a_loop_that_counts_has_no_counter)
{
    const char *source =
        "float4 A[8];\n"
        "float4 main(float4 a : POSITION) : POSITION { [loop] for (int i = 0; i < 8; i++) a *= A[i]; return a; }";
    const Compiled *compiled = compile_well("vs_2_0", source);
    assert_contains(compiled->text, "loop aL, i0");
    assert_contains(compiled->text, "c0[aL]");
    assert_int_equal(compiled->slots, 1 + 3 + 1 + 2 + 1); /* mov, loop, mul, endloop, mov */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_take_the_fewest_slots),
        cmocka_unit_test(every_expression_is_legal_with_no_preshader),
        cmocka_unit_test(a_lane_that_may_be_infinite_is_not_multiplied_by_zero),
        cmocka_unit_test(clips_share_one_texkill),
        cmocka_unit_test(a_loop_that_counts_has_no_counter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
