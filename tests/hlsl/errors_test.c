/* What the front end refuses, with fxc's code for it. In each source an `@` marks where the first error must point. */
#include "hlsl/codes.h"
#include "support/test.h"

#include <effigy/effigy.h>

typedef struct Case {
    int code;
    const char *source;
} Case;

#define PASS(states) "technique { pass { " states " } }"
#define PIXEL(function) function PASS("PixelShader = compile ps_3_0 f();")
#define VERTEX(function) function PASS("VertexShader = compile vs_2_0 f();")
#define BODY(statements) PIXEL("float4 f(float4 v : TEXCOORD0) : COLOR { " statements " }")

static efg_log load(const char *text, size_t size)
{
    efg_log log = {0};
    keep_seed("hlsl", text, size);
    efg_effect *effect = efg_effect_load_memory(text, size, "test.fx", NULL, &log);
    assert_int_equal(effect == NULL, log.errors > 0);
    efg_effect_free(effect);
    return log;
}

static const efg_message *first_error(const efg_log *log, const char *source)
{
    for (int i = 0; i < log->count; i++)
        if (log->messages[i].severity == EFG_ERROR)
            return &log->messages[i];
    fail_msg("no error in: %s", source);
    return NULL;
}

static void check_cases(Job *job, const Case *cases, int count)
{
    for (int i = 0; i < count; i++) {
        const char *source = cases[i].source, *mark = strchr(source, '@');
        const char *text = arena_format(&job->scratch, "%.*s%s technique {}", (int)(mark - source), source, mark + 1);
        efg_log log = load(text, strlen(text));
        const efg_message *error = first_error(&log, source);
        if (error->code != cases[i].code || error->line != 1 || error->column != mark - source + 1 || log.errors != 1)
            fail_msg("expected only X%d in: %s\n%s", cases[i].code, source, efg_log_text(&log));
        efg_log_free(&log);
    }
}

JOB_TEST(declarations)
{
    static const Case CASES[] = {
        {3000, "float a @b;"},
        {3000, "@Float4 a;"},
        {3000, "float @texture;"},
        {3003, "float a; float @a;"},
        {3003, "float @half;"},
        {3003, "float T; technique @T {}"},
        {3003, "float a <int x = 1; int @x = 2;>;"},
        {3003, "struct S { float a, @a; };"},
        {3008, "volatile float @a;"},
        {3011, "float a; float b = @a;"},
        {3011, "float a <int x = 1; int y = @x;>;"},
        {3012, "float a <int @x;>;"},
        {3017, "float4 @a = { 1, 2 };"},
        {3017, "string @a = 1;"},
        {3035, "struct S { const float @a; };"},
        {3038, "void @a;"},
        {3048, "static @static float a;"},
        {3052, "vector<float, @5> a;"},
        {3058, "int n = 2; float a[@n];"},
        {3059, "float a[@0];"},
        {3074, "float @a[];"},
        {3077, "@row_major float4 a;"},
        {3111, "struct S { S @a; };"},
        {3111, "struct S { float a; struct T { S s; } @t; };"},
        {3111, "struct S { float a; static S b[2]; float @c; };"},
        {3111, "struct S { float a; static S b = { 1 }; float @c; };"},
        {3000, "struct S { struct T : @S {} t; };"},
        {CODE_PARAMETER_TYPE, "struct S { texture t; }; S @a;"},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
}

JOB_TEST(functions)
{
    static const Case CASES[] = {
        {3003, "void g() {} void @g() {}"},
        {3013, "void g(float a) {} void h() { @g(); }"},
        {3017, "void g(float3 a) {} void h() { @g(float2(1, 2)); }"},
        {3017, "void g(out float3 a) { a = 1; } void h() { float4 b; @g(b); }"},
        {3017, "sampler2D s; void g(sampler a) {} void h() { @g(s); }"},
        {3036, "void g(float a) { float @a; }"},
        {3044, "void g(float a = 1, float @b) {}"},
        {3067, "void g(float2 a) {} void g(float3 a) {} void h() { @g(1.0f); }"},
        {3068, "float g(); int @g();"},
        {3076, "void @g() : COLOR {}"},
        {3079, "void g() { @return 1; }"},
        {3080, "float g() { @return; }"},
        {3114, "void g(float a = 1); void g(float @a = 1) {}"},
        {3500, "float g(float a) { return @g(a); }" BODY("return g(v.x);")},
        {3507, "float @g(float a) { if (a > 0) return 1; }" BODY("return g(v.x);")},
        {3508, "void g(out float2 @a) { a.x = 1; }" BODY("g(v.xy); return v;")},
        {3510, "float g();" BODY("return @g();")},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
}

JOB_TEST(expressions_and_statements)
{
    static const Case CASES[] = {
        {3000, BODY("v = 1 @return v;")},
        {3004, BODY("return @w * 2 + 1;")},
        {3005, BODY("return @v(1);")},
        {3013, BODY("return @tex2D(1, v);")},
        {3013, BODY("return @lit(v, 1, 1);")},
        {3014, BODY("return @float4(v.xyz);")},
        {3017, BODY("@return v.xyz;")},
        {3017, BODY("return @(float4x4)v;")},
        {3018, BODY("return v.@xg;")},
        {3019, BODY("if (@v) v = 1; return v;")},
        {3020, BODY("float3x3 m = 1; return m @* v;")},
        {3025, BODY("v.@xx = 1; return v;")},
        {3025, BODY("const float k = 1; @k = 2; return v;")},
        {3043, BODY("float @k : FOO = 1; return k;")},
        {3064, BODY("sampler s = sampler_state @{}; return v;")},
        {3082, BODY("return v @<< 1;")},
        {3121, BODY("return v.x[@0];")},
        {3504, BODY("return v[@4];")},
        {3518, BODY("@break; return v;")},
        {3519, BODY("@continue; return v;")},
        {3533, BODY("switch (1) { @case 0: v = 1; case 1: break; } return v;")},
        {3535, BODY("return (int)v.x @& 1;")},
        {3691, BODY("static float4 k = @v; return k;")},
        {3538, "sampler s; struct S { sampler m; };" BODY("return @tex2D(((S)0).m, v.xy);")},
        {4000, BODY("float4 k; k.x = 1; return @k;")},
        {4000, BODY("float k; if (v.x > 0) @k += 1; return k;")},
        {4532, BODY("return @noise(v);")},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
}

JOB_TEST(entry_points)
{
    static const Case CASES[] = {
        {3502, PIXEL("float4 f(float4 @p) : COLOR { return 1; }")},
        {3503, PIXEL("float4 @f() { return 1; }")},
        {4502, PIXEL("float4 f(float4 p : @POSITION) : COLOR { return p; }")},
        {4502, VERTEX("float4 f(out float n : @NORMAL) : POSITION { return n = 1; }")},
        {4504, PIXEL("float4 f(out float4 c : @COLOR0) : COLOR { return c = 1; }")},
        {4528, PIXEL("float4 f(out float4 @d : DEPTH) : COLOR { return d = 1; }")},
        {4529, PIXEL("float3 @f() : COLOR { return 1; }")},
        {4530, PIXEL("void @f() {}")},
        {4532, VERTEX("sampler s; float4 f() : POSITION { return @tex2D(s, 0); }")},
        {4532, VERTEX("float4 f() : POSITION { @discard; return 1; }")},
        {4538, PIXEL("float4 @f(out float4 c : COLOR2) : COLOR { return c = 1; }")},
        {4540, VERTEX("float4 f(out float4 @c : FOG) : POSITION { return c = 1; }")},
        {4541, VERTEX("float4 @f() : TEXCOORD { return 1; }")},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
}

JOB_TEST(states)
{
    static const Case CASES[] = {
        {3004, PASS("CullMode = @Linear;")},
        {3004, PASS("PixelShader = compile ps_2_0 @later();")},
        {3013, "float4 f(uniform float k) : COLOR { return k; }" PASS("PixelShader = compile ps_2_0 @f();")},
        {3041, "float4 f() : COLOR { return 1; }" PASS("PixelShader = compile @ps_2_x f();")},
        {3506, "float4 f() : COLOR { return 1; }" PASS("PixelShader = @compile ps_4_0 f();")},
        {3511, "int n; int g() { int s = 0; @while (s < n) s += 2; return s; }" PASS("AlphaRef = (g());")},
        {CODE_UNKNOWN_STATE, PASS("@Shiny = true;")},
        {CODE_UNKNOWN_STATE, "sampler s = sampler_state { @ZEnable = true; };"},
        {CODE_STATE_INDEX, PASS("@ColorOp = Add;")},
        {CODE_STATE_INDEX, PASS("@ColorOp[8] = Add;")},
        {CODE_STATE_INDEX, PASS("@ZEnable[0] = true;")},
        {CODE_STATE_VALUE, PASS("AlphaRef = @float2(1, 2);")},
        {CODE_STATE_VALUE, "float4 f() : COLOR { return 1; }" PASS("VertexShader = @compile ps_2_0 f();")},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
}

TEST(what_no_shader_depends_on_is_no_error)
{
    static const char *const SOURCES[] = {
        "float g(float a) { return g(a); } float h() {}" BODY("return v;"),
        BODY("float4 k; k.x = 1; float4 product = k * v; return product.x;"),
        BODY("float k; if (v.x > 0) k = 1; return k;"),
        BODY("if (false) return v[4]; return v;"),
        BODY("if (v.x > 0) return 1; else if (v.x <= 0) return 2;"),
        PIXEL("float4 f(float4 p : POSITION, float4 q : ANYTHING) : COLOR { return 1; }"),
        VERTEX("float4 f(out float4 unset : TEXCOORD) : POSITION { return 1; }"),
        "struct V { V twice(V a) { a.x *= 2; return a; } float x; };" BODY("V k = { 1 }; return k.twice(k).x;"),
        BODY("float a[2] = { v.x, v.y }; for (int i = 0; i < 2; i++) v += a[i * 1.#QNAN]; return v;"),
        PASS("ZFunc = Junk; ZFunc = Less;"),
    };
    for (int i = 0; i < COUNT_OF(SOURCES); i++) {
        efg_log log = load(SOURCES[i], strlen(SOURCES[i]));
        if (log.errors)
            fail_msg("%s", efg_log_text(&log));
        efg_log_free(&log);
    }
}

TEST(one_run_reports_several_errors)
{
    const char *source = "float a = ;\n"
                         "float g() {\n"
                         "    for (int i = 0; i < ; i++) { i = 1; }\n"
                         "    unknown k = 1;\n"
                         "    return k + missing;\n"
                         "}\n"
                         "technique { pass { ZEnable true;\n"
                         "    Shiny = 1; } }\n";
    static const int LINES[] = {1, 3, 4, 5, 7, 8};
    efg_log log = load(source, strlen(source));
    assert_int_equal(log.count, COUNT_OF(LINES));
    for (int i = 0; i < log.count; i++)
        assert_int_equal(log.messages[i].line, LINES[i]);
    efg_log_free(&log);
}

static void check_warning(const char *source, int code, int count)
{
    efg_log log = load(source, strlen(source));
    assert_int_equal(log.errors, 0);
    assert_int_equal(log.count, count);
    for (int i = 0; i < count; i++)
        assert_int_equal(log.messages[i].code, code);
    efg_log_free(&log);
}

TEST(warnings_obey_pragmas)
{
#define TRUNCATES BODY("float2 a = v; return a.x + (v + a).y;")
    check_warning(TRUNCATES, 3206, 2);
    check_warning("#pragma warning(once: 3206)\n" TRUNCATES, 3206, 1);
    check_warning("#pragma warning(disable: 3206)\n" TRUNCATES, 3206, 0);
    check_warning(BODY("int i = 0; for (int i = 0; i < 2; i++) v += 1; return v;"), 3078, 1);
    check_warning(BODY("[quickly] if (v.x > 0) v = 1; return v;"), 3554, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations),
        cmocka_unit_test(functions),
        cmocka_unit_test(expressions_and_statements),
        cmocka_unit_test(entry_points),
        cmocka_unit_test(states),
        cmocka_unit_test(what_no_shader_depends_on_is_no_error),
        cmocka_unit_test(one_run_reports_several_errors),
        cmocka_unit_test(warnings_obey_pragmas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
