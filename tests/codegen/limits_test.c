/* Shaders at and past what their profiles allow, and the registers that they are given. */
#include "codegen/compiling.h"
#include "d3d9/codegen/codes.h"
#include "d3d9/shader/codes.h"
#include "ir/passes.h"

/* A pixel shader of `uv` that leaves its colour in `c`. */
static const char *pixel_shader(Job *job, const char *globals, const char *body)
{
    return arena_format(&job->scratch,
                        "sampler S; %s\nfloat4 main(float4 uv : TEXCOORD0) : COLOR { float4 c = uv; %s return c; }",
                        globals, body);
}

static void assert_refused(const char *profile, const char *source, int code, const char *message)
{
    const Compiled *compiled = compile(profile, source, (efg_bytecode_options){0});
    assert_contains(compiled->text, message);
    assert_int_equal(compiled->code, code);
}

/* Each round is one mad, and one mov writes the colour. */
static const char *squarings(Job *job, int rounds)
{
    return pixel_shader(job, "",
                        arena_format(&job->scratch, "[unroll] for (int i = 0; i < %d; i++) c = c * c + uv;", rounds));
}

JOB_TEST(too_many_slots_are_counted_and_a_profile_is_named)
{
    assert_int_equal(compile_well("ps_2_0", squarings(job, 63))->slots, 64);
    assert_refused("ps_2_0", squarings(job, 64), CODE_SHADER_OVER_LIMIT,
                   "main needs 65 arithmetic instruction slots, and ps_2_0 has 64; it would compile as ps_2_a");
    assert_refused("ps_2_0", squarings(job, 600), CODE_SHADER_OVER_LIMIT, "it would compile as ps_3_0");
    assert_int_equal(compile("ps_2_0", squarings(job, 64), (efg_bytecode_options){.no_validation = true})->slots, 65);
}

static const char *chained_reads(Job *job, int count)
{
    return pixel_shader(job, "",
                        arena_format(&job->scratch, "for (int i = 0; i < %d; i++) c = tex2D(S, c.xy);", count));
}

JOB_TEST(a_chain_of_four_reads_fits_and_one_of_five_does_not)
{
    assert_int_equal(compile_well("ps_2_0", chained_reads(job, 4))->slots, 5);
    assert_refused("ps_2_0", chained_reads(job, 5), CODE_SHADER_OVER_LIMIT, "dependent texture reads");
}

JOB_TEST(reads_at_computed_places_share_registers_without_growing_dependent)
{
    compile_well("ps_2_0",
                 pixel_shader(job, "float2 D;", "for (int i = 1; i <= 30; i++) c += tex2D(S, uv.xy + D * i);"));
}

JOB_TEST(work_is_reordered_to_fit_the_temporaries)
{
    compile_well("ps_2_0", pixel_shader(job, "float2 D;",
                                        "float4 taps[20]; int i;"
                                        "for (i = 0; i < 20; i++) taps[i] = tex2D(S, uv.xy + D * i);"
                                        "for (i = 19; i >= 0; i--) c = c * taps[i] + uv;"));
}

JOB_TEST(scalar_parameters_are_packed_to_fit_the_constants)
{
    const char *source = pixel_shader(job, "float W[50];", "for (int i = 0; i < 50; i++) c = c * c + W[i];");
    compile_well("ps_2_0", source);
    assert_contains(compile("ps_2_0", source, (efg_bytecode_options){.no_preshaders = true})->text,
                    "needs 50 constant registers, and ps_2_0 has 32");
}

JOB_TEST(sines_become_series_to_fit_the_slots)
{
    const char *few = "c.x = sin(c.x);", *many = "for (int i = 0; i < 6; i++) c.x = sin(c.x);";
    assert_contains(compile_well("ps_2_0", pixel_shader(job, "", few))->text, "sincos");
    assert_null(strstr(compile_well("ps_2_0", pixel_shader(job, "", many))->text, "sincos"));
}

JOB_TEST(what_is_far_past_every_profile_is_given_up_on)
{
    assert_refused("ps_3_0",
                   pixel_shader(job, "",
                                "float4 kept[140]; int i; for (i = 0; i < 140; i++) kept[i] = c = c * c + uv;"
                                "[unroll] for (i = 139; i >= 0; i--) c = c * c + kept[i];"),
                   CODE_SHADER_OVER_LIMIT, "needs more than 128 temporary registers, and ps_3_0 has 32");
    assert_refused("vs_3_0", "float4 A : register(c9000); float4 main() : POSITION { return A; }",
                   CODE_SHADER_OVER_LIMIT, "needs more than 8192 constant registers, and vs_3_0 has 256");
    assert_refused("ps_3_0", pixel_shader(job, "float4 A[40000];", "c = A[c.x];"), CODE_SHADER_OVER_LIMIT,
                   "needs more than 32768 instruction slots");
    assert_refused("ps_3_0", pixel_shader(job, "float4 A[65000];", "c = A[A[c.x].x] * c;"), CODE_LIMIT,
                   "limit of 524288 operations");
}

JOB_TEST(what_a_profile_lacks_is_named)
{
    assert_refused("ps_2_0", pixel_shader(job, "", "c = ddx(c);"), CODE_NOT_IN_PROFILE,
                   "dsx, which ps_2_0 does not have; it would compile as ps_2_a");
    assert_refused("ps_2_0", pixel_shader(job, "", "while (c.x < 9) c *= uv;"), CODE_CANNOT_UNROLL, "as ps_3_0");
}

TEST(a_texture_coordinate_is_written_from_its_first_lane)
{
    const char *source = "void main(inout float4 at : POSITION, out float4 made : TEXCOORD0) { made.z = at.x; }";
    assert_contains(compile_well("vs_2_0", source)->text, "mov oT0.xyz, v0.x");
}

JOB_TEST(a_parameter_with_a_register_is_read_from_there)
{
    const char *globals = "float4 A : register(c5); float4 Unused : register(c0); float4 B;";
    const char *listing = compile_well("ps_2_0", pixel_shader(job, globals, "c = c * (A * A) * c + B;"))->text;
    assert_contains(listing, "c5, c5");
    assert_contains(listing, ", c1\n");
    assert_null(strstr(listing, "preshader"));
}

JOB_TEST(only_whole_parameters_go_to_int_and_bool_registers)
{
    const char *globals = "bool B : register(b3); int N; float K;";
    const char *plain = "[branch] if (!B) c *= c; for (int i = 0; i < N; i++) c *= uv;";
    const char *computed = "[branch] if (K > 1) c *= c; for (int i = 0; i < N * 2; i++) c *= uv;";
    const char *listing = compile_well("ps_3_0", pixel_shader(job, globals, plain))->text;
    assert_contains(listing, "if !b3");
    assert_contains(listing, "rep i0");
    assert_null(strstr(listing, "defi"));
    listing = compile_well("ps_3_0", pixel_shader(job, globals, computed))->text;
    assert_contains(listing, "defi i0, 255");
    assert_contains(listing, "break_ge");
    assert_null(strstr(listing, "if b"));
}

JOB_TEST(an_element_or_member_can_count_a_loop_that_samples)
{
    const char *globals = "int N[2]; struct { float k; int n; } L;";
    const char *body = "for (int i = 0; i < N[1]; i++) for (int j = 0; j < L.n; j++) c = tex2D(S, c.xy * 2);";
    const char *listing = compile_well("ps_3_0", pixel_shader(job, globals, body))->text;
    assert_contains(listing, "rep i1");
    assert_contains(listing, "rep i3");
}

JOB_TEST(a_loop_of_more_rounds_than_a_register_holds_runs_them_all)
{
    const char *source = pixel_shader(job, "", "for (int i = 0; i < 300; i++) c = c * c + uv;");
    assert_int_equal(compile_well("ps_3_0", source)->slots, 300);
}

JOB_TEST(a_gradient_leaves_a_branch_that_is_not_static)
{
    const char *body = "if (K > 1) for (int i = 0; i < 20; i++) c = tex2D(S, c.xy * c.zw);";
    assert_null(strstr(compile_well("ps_3_0", pixel_shader(job, "float K;", body))->text, "if_"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_many_slots_are_counted_and_a_profile_is_named),
        cmocka_unit_test(a_chain_of_four_reads_fits_and_one_of_five_does_not),
        cmocka_unit_test(reads_at_computed_places_share_registers_without_growing_dependent),
        cmocka_unit_test(work_is_reordered_to_fit_the_temporaries),
        cmocka_unit_test(scalar_parameters_are_packed_to_fit_the_constants),
        cmocka_unit_test(sines_become_series_to_fit_the_slots),
        cmocka_unit_test(what_is_far_past_every_profile_is_given_up_on),
        cmocka_unit_test(what_a_profile_lacks_is_named),
        cmocka_unit_test(a_texture_coordinate_is_written_from_its_first_lane),
        cmocka_unit_test(a_parameter_with_a_register_is_read_from_there),
        cmocka_unit_test(only_whole_parameters_go_to_int_and_bool_registers),
        cmocka_unit_test(an_element_or_member_can_count_a_loop_that_samples),
        cmocka_unit_test(a_loop_of_more_rounds_than_a_register_holds_runs_them_all),
        cmocka_unit_test(a_gradient_leaves_a_branch_that_is_not_static),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
