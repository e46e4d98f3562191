#include "support/test.h"

#include "compile/codes.h"

#include <effigy/effigy.h>

static const char EFFECT[] = "shared string Label <int n = 1;> = \"x\"; float4 Tint; sampler Paint;\n"
                             "float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Paint, uv) * Tint; }\n"
                             "technique { pass { AlphaRef = (Tint.x * 2); PixelShader = compile ps_2_0 shade(); } }\n";
static const char VERTEX[] = "float4 Tint; float4 main(float4 p : POSITION) : POSITION { return p + Tint; }";
static const char PIXEL[] = "float Gain; float4 Tint; float4 main() : COLOR { return Tint * Gain; }";
static const char ASSEMBLY[] = "; the author's { note }\n#define SOURCE v0\n  PS.1.1 ; old\nmov r0, SOURCE\n";

static efg_effect *load_text(const char *text, const efg_load_options *options, efg_log *log)
{
    return efg_effect_load_memory(text, strlen(text), NULL, options, log);
}

static efg_shader_file in_memory(const char *text)
{
    return (efg_shader_file){"loose", text, .size = strlen(text)};
}

/* Frees the effect. */
static void assert_pass_has(efg_effect *effect, const char *vertex, const char *pixel)
{
    assert_non_null(effect);
    assert_int_equal(efg_technique_count(effect), 1);
    assert_int_equal(efg_pass_count(efg_defaults(effect)), 1);
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++) {
        const char *profile = efg_describe_shader(efg_pass_shader(efg_defaults(effect), 0, stage)).profile;
        assert_string_equal(profile ? profile : "", stage == EFG_STAGE_VERTEX ? vertex : pixel);
    }
    efg_effect_free(effect);
}

/* Frees the log. */
static void assert_failed(const void *result, efg_log *log, int code, const char *part)
{
    assert_null(result);
    assert_int_equal(log->messages[log->count - 1].code, code);
    assert_contains(efg_log_text(log), part);
    efg_log_free(log);
}

TEST(a_file_with_no_technique_says_what_it_may_need)
{
    enum { CODE_NO_TECHNIQUE = 9350 };
    efg_log log = {0};
    assert_failed(load_text(PIXEL, NULL, &log), &log, CODE_NO_TECHNIQUE, "'main' as a single shader, give a profile");
    assert_failed(load_text("#if D3D\n#elif defined(GL)\n#endif\n", NULL, &log), &log, CODE_NO_TECHNIQUE,
                  "no techniques; the file tests these macros, which are not defined: D3D, GL");
}

TEST(formats_are_told_apart_by_content)
{
    efg_effect *source = load_text(EFFECT, NULL, NULL);
    efg_blob binary;
    efg_bytecode shader;
    assert_true(efg_write_fxb(source, NULL, &binary, NULL) && !efg_is_single_shader(source));
    assert_true(efg_shader_bytecode(efg_shader_at(source, 0), NULL, &shader, NULL));
    assert_pass_has(source, "", "ps_2_0");
    assert_pass_has(efg_effect_load_memory(binary.data, binary.size, "binary.fx", NULL, NULL), "", "ps_2_0");

    efg_effect *single = efg_effect_load_memory(shader.tokens, shader.size, "shader.fx", NULL, NULL);
    assert_true(efg_is_single_shader(single) && efg_find_param(single, "Tint"));
    assert_pass_has(single, "", "ps_2_0");
    assert_pass_has(load_text(ASSEMBLY, NULL, NULL), "", "ps_1_1");
    assert_pass_has(load_text("#define VERSION vs_1_1\nVERSION\ndcl_position v0\nmov oPos, v0", NULL, NULL), "vs_1_1",
                    "");
    efg_blob_free(&binary);
    efg_bytecode_free(&shader);
}

TEST(a_profile_makes_source_one_shader)
{
    efg_log log = {0};
    assert_pass_has(load_text(VERTEX, &(efg_load_options){.profile = "vs_1_1"}, NULL), "vs_1_1", "");
    assert_pass_has(load_text(EFFECT, &(efg_load_options){.profile = "ps_3_0", .entry = "shade"}, NULL), "", "ps_3_0");
    assert_failed(load_text(PIXEL, &(efg_load_options){.profile = "ps_4_0"}, &log), &log, CODE_UNKNOWN_PROFILE,
                  "ps_4_0");
}

TEST(assembly_is_told_apart_with_any_line_ends)
{
    static const char *const TEXTS[] = {"; {\rps.1.1\rmov r0, v0\r", "#define A \\\r\n{\r\nps.1.1\r\nmov r0, v0\r\n",
                                        "#define A \\\r{\rps.1.1\rmov r0, v0\r",
                                        "#define P ps.1.1\rP\rmov r0, v0 // (\r"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++)
        assert_pass_has(efg_effect_load_memory(TEXTS[i], strlen(TEXTS[i]), NULL, NULL, NULL), "", "ps_1_1");
}

TEST(a_pair_shares_its_parameters)
{
    efg_shader_file vertex = in_memory(VERTEX), pixel = in_memory(PIXEL), assembly = in_memory(ASSEMBLY);
    efg_effect *effect = efg_effect_load_pair(&vertex, &pixel, NULL, NULL);
    assert_int_equal(efg_param_count(effect), 2);
    assert_pass_has(effect, "vs_3_0", "ps_3_0");
    assert_pass_has(efg_effect_load_pair(NULL, &pixel, NULL, NULL), "", "ps_3_0");
    vertex.profile = "vs_2_0";
    assert_pass_has(efg_effect_load_pair(&vertex, &assembly, NULL, NULL), "vs_2_0", "ps_1_1");

    efg_log log = {0};
    assert_failed(efg_effect_load_pair(&assembly, NULL, NULL, &log), &log, CODE_WRONG_STAGE,
                  "a pixel shader was given for the vertex stage");
}

TEST(the_pixel_file_of_a_pair_orders_its_own_samplers)
{
    efg_shader_file vertex = in_memory(
        "sampler b, h : register(s0); float4 main(float4 p : POSITION) : POSITION { return tex2Dlod(h, p); }");
    efg_shader_file pixel =
        in_memory("sampler a, b; float4 main(float2 t : TEXCOORD0) : COLOR { return tex2D(b, t) - tex2D(a, t); }");
    efg_effect *effect = efg_effect_load_pair(&vertex, &pixel, NULL, NULL);
    efg_shader_sampler first = efg_shader_sampler_at(efg_pass_shader(efg_defaults(effect), 0, EFG_STAGE_PIXEL), 0);
    assert_true(first.index == 0 && first.param == efg_find_param(effect, "a"));
    efg_effect_free(effect);
}

TEST(a_pair_may_mix_a_binary_with_source)
{
    efg_effect *source = load_text(PIXEL, &(efg_load_options){.profile = "ps_2_0"}, NULL);
    efg_bytecode code;
    assert_true(
        efg_shader_bytecode(efg_shader_at(source, 0), &(efg_bytecode_options){.no_preshaders = true}, &code, NULL));
    efg_shader_file vertex = in_memory(VERTEX), pixel = {"pixel", code.tokens, .size = code.size};
    efg_effect *effect = efg_effect_load_pair(&vertex, &pixel, NULL, NULL);
    efg_bytecode_free(&code);
    assert_int_equal(efg_param_count(effect), 2);
    assert_pass_has(effect, "vs_3_0", "ps_2_0");
    efg_effect_free(source);
}

TEST(a_file_with_no_side_selected_names_its_macros)
{
    static const char *const DEFINES[] = {"FOR_D3D"};
    efg_shader_file file =
        in_memory("#if defined(FOR_D3D)\nfloat4 main() : COLOR { return 1; }\n"
                  "#elif defined(FOR_GL)\nout vec4 color; void main() { color = vec4(1); }\n#endif\n");
    efg_log log = {0};
    assert_null(efg_effect_load_pair(NULL, &file, NULL, &log));
    assert_contains(log.messages[0].text, "FOR_D3D");
    assert_contains(log.messages[0].text, "FOR_GL");
    efg_log_free(&log);
    assert_pass_has(efg_effect_load_pair(NULL, &file, &(efg_load_options){DEFINES, .define_count = 1}, NULL), "",
                    "ps_3_0");
}

TEST(source_with_no_braces_is_still_source)
{
    scratch_file("body.fxh", "technique { pass {} }");
    const char *path =
        scratch_file("bare.fx", "float Level; /* a note\n#error in a comment\n*/\n#include \"body.fxh\"\n");
    assert_pass_has(efg_effect_load(path, NULL, NULL), "", "");
}

static void count_file(void *user, const char *path)
{
    assert_contains(path, ".fx");
    ++*(int *)user;
}

TEST(files_are_listed_even_after_a_failure)
{
    const char *header = scratch_file("listed.fxh", "float Level;");
    const char *good = scratch_file("good.fx", "#include \"listed.fxh\"\ntechnique { pass {} }");
    efg_effect *effect = efg_effect_load(good, NULL, NULL);
    assert_int_equal(efg_file_count(effect), 2);
    assert_string_equal(efg_file_at(effect, 0), good);
    assert_string_equal(efg_file_at(effect, 1), header);
    efg_effect_free(effect);

    int count = 0;
    const char *bad = scratch_file("bad.fx", "#include \"listed.fxh\"\ntechnique { oops }");
    assert_null(efg_effect_load(bad, &(efg_load_options){.on_file = count_file, .user = &count}, NULL));
    assert_int_equal(count, 2);
}

TEST(nothing_to_load_is_an_error)
{
    efg_log log = {0};
    assert_failed(efg_effect_load(scratch_path("absent.fx"), NULL, &log), &log, CODE_CANNOT_READ, "absent.fx");
    assert_failed(efg_effect_load(NULL, NULL, &log), &log, CODE_BAD_CALL, "no file");
    assert_null(efg_instance_create(NULL));
}

TEST(the_preprocessor_runs_alone)
{
    static const char *const DEFINES[] = {"SIZE=4"};
    efg_blob text;
    assert_true(efg_preprocess(scratch_file("sized.fx", "struct S { float a[SIZE]; };"),
                               &(efg_load_options){DEFINES, .define_count = 1}, &text, NULL));
    assert_true(strchr(text.data, '4') && !strstr(text.data, "SIZE"));
    efg_blob_free(&text);
}

static bool use_everything(efg_allocator allocator)
{
    efg_effect *effect = load_text(EFFECT, &(efg_load_options){.allocator = allocator}, NULL);
    efg_pool *pool = efg_pool_create(&allocator);
    efg_instance *pooled = efg_instance_create_in(pool, effect), *alone = efg_instance_create(effect), *copy = NULL;
    if (pooled && alone && efg_set_string(pooled, efg_param_at(effect, 0), "pooled") &&
        efg_set_string(alone, efg_param_at(effect, 0), "alone"))
        copy = efg_instance_clone(alone);
    bool complete = pool && copy;
    efg_effect_free(effect);
    efg_pool_free(pool);
    efg_instance_free(pooled);
    efg_instance_free(alone);
    efg_instance_free(copy);
    return complete;
}

TEST(any_allocation_may_fail)
{
    bool complete = false;
    for (int allowed = 0; !complete; allowed++) {
        Budget budget = {.left = allowed};
        complete = use_everything(budget_allocator(&budget));
        assert_int_equal(budget.held, 0);
        assert_true(allowed < 1000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_with_no_technique_says_what_it_may_need),
        cmocka_unit_test(formats_are_told_apart_by_content),
        cmocka_unit_test(a_profile_makes_source_one_shader),
        cmocka_unit_test(assembly_is_told_apart_with_any_line_ends),
        cmocka_unit_test(a_pair_shares_its_parameters),
        cmocka_unit_test(the_pixel_file_of_a_pair_orders_its_own_samplers),
        cmocka_unit_test(a_pair_may_mix_a_binary_with_source),
        cmocka_unit_test(a_file_with_no_side_selected_names_its_macros),
        cmocka_unit_test(source_with_no_braces_is_still_source),
        cmocka_unit_test(files_are_listed_even_after_a_failure),
        cmocka_unit_test(nothing_to_load_is_an_error),
        cmocka_unit_test(the_preprocessor_runs_alone),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
