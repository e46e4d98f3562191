/* Past each limit the error names it, and below the limits the work is in proportion to the source. */
#include "hlsl/lower.h"
#include "hlsl/parser.h"
#include "support/test.h"

/* A source is its parts in a row. In each repeat of a part, `@` is the count so far and `$` is one more. */
typedef struct Part {
    const char *text;
    int repeats; /* or GIVEN */
} Part;

enum { GIVEN = -1, MOST_PARTS = 6 };

typedef struct Case {
    const char *message; /* a part of it */
    Part parts[MOST_PARTS];
} Case;

#define SHADER "float4 f(float4 v : TEXCOORD0) : COLOR {"
#define SHADER_END "return v; } technique { pass { PixelShader = compile ps_3_0 f(); } }"

typedef struct Trial {
    const Part *parts;
    int given;
    uint64_t steps_left; /* so that a test need not wait for all of the job's; 0 leaves them all */
    const char *included;
} Trial;

static void write_part(Buffer *text, const char *part, int count)
{
    for (; *part; part++) {
        if (*part == '@' || *part == '$')
            buffer_integer(text, count + (*part == '$'));
        else
            buffer_char(text, *part);
    }
}

static void compile(Job *job, void *data)
{
    const Trial *trial = data;
    Buffer text = {.arena = &job->scratch};
    for (const Part *part = trial->parts; part < trial->parts + MOST_PARTS && part->text; part++)
        for (int i = 0; i < (part->repeats == GIVEN ? trial->given : part->repeats); i++)
            write_part(&text, part->text, i);
    if (trial->steps_left)
        job->steps = MAX_JOB_STEPS - trial->steps_left;
    hlsl_compile_effect(job, effect_create(job), source_add(job, "test.fx", text.data, text.size), NULL);
}

static bool serve_any_path(void *user, const char *path, const void **data, size_t *size)
{
    (void)path;
    const char *text = ((const Trial *)user)->included;
    *data = text;
    *size = strlen(text);
    return true;
}

static void assert_past_limit(Trial trial, const char *message)
{
    efg_log log = {0};
    Job job = {.log = &log, .reader = {.open = serve_any_path, .user = &trial}};
    assert_false(job_run(&job, compile, &trial));
    assert_contains(efg_log_text(&log), message);
    assert_int_equal(log.messages[log.count - 1].code, CODE_LIMIT);
    assert_non_null(log.messages[log.count - 1].file);
    efg_log_free(&log);
}

TEST(each_limit_is_named)
{
    static const Case CASES[] = {
        {"limit of 1000 deep", {{"#define f(x) x\n", 1}, {"f(", 1001}}},
        {"limit of 1000 deep", {{"#if ", 1}, {"(", 1001}}},
        {"limit of 1000 deep", {{"#if ", 1}, {"!", 1001}}},
        {"limit of 1000 deep", {{"#define M@ M$\n", 1001}, {"M0", 1}}},
        {"limit of 64 MiB",
         {{"#define D(x) x x\n", 1}, {"D(", 11}, {"\"", 1}, {"0123456789", 10000}, {"\"", 1}, {")", 11}}},
        {"limit of 16777216 tokens", {{"#define f(x) x(x)\nf(f)", 1}}},
        {"limit of 33554432 values", {{SHADER "float4x4 a[65536];", 1}, {"a;", 33}, {SHADER_END, 1}}},
        {"limit of 4194304 variables", {{SHADER, 1}, {"float a@[65536][16]; a@[0][0] = 1;", 5}, {SHADER_END, 1}}},
        {"limit of 1048576 operations", {{"float m[65536][16];" SHADER "m;" SHADER_END, 1}}},
        {"limit of 4096 characters", {{"#line 1 \"", 1}, {"a", 4097}, {"\"\n", 1}}},
        {"limit of 1024 characters", {{"float ", 1}, {"a", 1025}}},
        {"limit of 1024 characters", {{"namespace abcdefghij {", 100}, {"float a;", 1}}},
        {"limit of 250 deep", {{"float a = ", 1}, {"(", 251}}},
        {"limit of 250 deep", {{"float a = ", 1}, {"{", 251}}},
        {"limit of 250 deep", {{"float a = ", 1}, {"- ", 251}}},
        {"limit of 250 deep", {{"float a = ", 1}, {"1 ? 1 :", 251}}},
        {"limit of 250 deep", {{"float a", 1}, {"[1]", 251}}},
        {"limit of 250 deep", {{"void g()", 1}, {"{", 252}}},
        {"limit of 250 deep", {{"void g() {", 1}, {"if (1) ; else ", 251}}},
        {"limit of 250 deep", {{"namespace n {", 251}}},
        {"limit of 250 deep", {{"struct {", 251}}},
        {"limit of 250 deep", {{"Texture2D<", 251}}},
        {"limit of 250 deep", {{"sampler s = ", 1}, {"sampler_state { Texture = ", 251}}},
        {"limit of 1048576 components", {{"float4x4 a[65536][2];", 1}}},
        {"limit of 1048576 components", {{"struct S0 { float a; };", 1}, {"struct S$ { S@ a, b; };", 21}}},
        {"nesting 64 deep", {{"struct S0 { float a; };", 1}, {"struct S$ { S@ a; };", 64}}},
        {"nesting 64 deep", {{"struct S0 {};", 1}, {"struct S$ : S@ {};", 64}}},
        {"limit of 1024 parameters", {{"void g(", 1}, {"int a@,", 1025}}},
        {"limit of 1024 overloads", {{"void g(int a[$]);", 1025}}},
        {"limit of 4096 states", {{"technique { pass {", 1}, {"ZEnable = 1;", 4097}, {"} }", 1}}},
        {"limit of 1000 deep", {{SHADER "v = v", 1}, {".xyzw", 1001}, {";" SHADER_END, 1}}},
        {"limit of 1000 deep",
         {{"float g0() { return 1; }", 1},
          {"float g$() { return g@(); }", 1000},
          {SHADER "v = g1000();" SHADER_END, 1}}},
        {"limit of 256 deep",
         {{"void g0(float a) {}", 1},
          {"void g$(float a) { if (a > @) g@(a); }", 257},
          {SHADER "g257(v.x);" SHADER_END, 1}}},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_past_limit((Trial){.parts = CASES[i].parts}, CASES[i].message);
}

TEST(includes_are_limited)
{
    static const Part ONE[MOST_PARTS] = {{"#include \"a\"\n", 1}}, MANY[MOST_PARTS] = {{"#include \"@\"\n", GIVEN}};
    assert_past_limit((Trial){ONE, .included = ONE[0].text}, "limit of 200 deep");
    assert_past_limit((Trial){MANY, MAX_INCLUDE_PATHS + 1, .included = ""}, "limit of 16384 paths");
}

TEST(what_multiplies_is_counted_as_work)
{
    static const Part SOURCES[][MOST_PARTS] = {
        {{"#define M0\n", 1}, {"#define M$ M@ M@\n", 40}, {"M40", 1}},
        {{"sampler s = sampler_state {", 1}, {"Filter = (sampler_state {", 40}, {"}, 1);", 40}, {"};", 1}},
        {{"float a = ", 1}, {"(vector<float,", 60}, {"1", 1}, {">(1)).x", 60}},
        {{"struct S {", 1}, {"float a@;", 1000}, {"};", 1}, {"struct T@ : S {};", 1000}},
        {{"struct Z {}; struct S { float a;", 1}, {"Z z@;", 1000}, {"}; static S s[9999] = (S[9999])1;", 1}},
        {{"void g0() {}", 1}, {"void g$() { g@(); g@(); }", 40}, {SHADER "g40();" SHADER_END, 1}},
        {{SHADER "v = v", 1}, {"[v.x].xxxx", 40}, {";" SHADER_END, 1}},
        {{SHADER, 1}, {"[unroll] for (int i@ = 0; i@ < 1000; i@++)", 4}, {"v = sin(v);" SHADER_END, 1}},
        {{SHADER "[unroll(2000000000)] for (float i = 0; i < 1e30; i++) v = sin(v);" SHADER_END, 1}},
        {{SHADER "float a[999] = (float[999])0; for (;;) { a[v.x] = 1;", 1},
         {"if (v.x > @) break;", 999},
         {"} v += a[v.y];" SHADER_END, 1}},
    };
    for (int i = 0; i < COUNT_OF(SOURCES); i++)
        assert_past_limit((Trial){SOURCES[i], .steps_left = 2000000}, "steps of work");
}

static void hoard(Job *job, void *data)
{
    (void)data;
    arena_take(job_new_arena(job), MAX_JOB_MEMORY + 1);
    job_spend(job, 1, 0);
}

TEST(memory_is_limited)
{
    assert_job_fails(hoard, NULL, CODE_LIMIT);
}

static uint64_t steps_for(const Part *parts, int given)
{
    Job job = {0};
    assert_true(job_run(&job, compile, &(Trial){parts, .given = given}));
    arena_free(&job.result);
    return job.steps;
}

TEST(ten_times_the_source_is_about_ten_times_the_work)
{
    static const Part SOURCES[][MOST_PARTS] = {
        {{"namespace n@ { float x; float g() { return x; } }", GIVEN}, {"technique {}", 1}},
        {{"static float4 s@ = @; float4 f@() : COLOR { return s@; }"
          "technique { pass { PixelShader = compile ps_3_0 f@(); } }",
          GIVEN}},
        {{SHADER, 1}, {"if (v.x > @) return @;", GIVEN}, {SHADER_END, 1}},
        {{SHADER, 1},
         {"[flatten] if (v.x > 0) { [loop] for (int i = 0; i < v.y; i++) v = sin(v); }", GIVEN},
         {SHADER_END, 1}},
        {{SHADER "switch (v.x) {", 1}, {"case @: v *= @; break;", GIVEN}, {"}" SHADER_END, 1}},
    };
    for (int i = 0; i < COUNT_OF(SOURCES); i++)
        assert_in_range(steps_for(SOURCES[i], 1000), 0, 12 * steps_for(SOURCES[i], 100));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_limit_is_named),
        cmocka_unit_test(includes_are_limited),
        cmocka_unit_test(what_multiplies_is_counted_as_work),
        cmocka_unit_test(memory_is_limited),
        cmocka_unit_test(ten_times_the_source_is_about_ten_times_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
