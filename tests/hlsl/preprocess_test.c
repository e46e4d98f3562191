/* Expected values are what Microsoft's compiler makes of the same text, except in `more_than_fxc_takes`. */
#include "hlsl/preprocessor.h"
#include "support/test.h"

#include <math.h>

typedef struct Case {
    const char *source, *tokens;
} Case;

static Preprocessed run(Job *job, const char *text, size_t size, const PreprocessOptions *options)
{
    keep_seed("preprocessor", text, size);
    Names *names = NEW(&job->scratch, Names);
    names->arena = &job->scratch;
    return preprocess(job, names, source_add(job, "test.fx", text, size), options);
}

static Preprocessed run_text(Job *job, const char *text)
{
    return run(job, text, strlen(text), NULL);
}

static const char *spelled(Job *job, Preprocessed source)
{
    Buffer text = {.arena = &job->scratch};
    for (int i = 0; i < source.count; i++)
        buffer_format(&text, "%s%s", i ? " " : "", token_spelling(&source.tokens[i]));
    return buffer_string(&text);
}

static const char *as_text(Job *job, Preprocessed source)
{
    Buffer text = {.arena = &job->scratch};
    preprocessed_text(job, &source, &text);
    return buffer_string(&text);
}

/* Each case must also survive being written as text and read again. */
static void check_cases(Job *job, const Case *cases, int count)
{
    for (int i = 0; i < count; i++) {
        Preprocessed source = run_text(job, cases[i].source);
        assert_string_equal(spelled(job, source), cases[i].tokens);
        assert_string_equal(spelled(job, run_text(job, as_text(job, source))), cases[i].tokens);
    }
}

JOB_TEST(text_splits_into_tokens)
{
    static const Case CASES[] = {
        {"a<<=b>>c::d&&e+++f", "a <<= b >> c :: d && e ++ + f"},
        {"1.x 1..x 1.0f.x 1f 1e 09 09.5 0x 1ll 1lu 1.#INFf",
         "1. x 1. . x 1.0f . x 1 f 1 e 0 9 09.5 0 x 1l l 1lu 1.#INFf"},
        {"a\\\nb", "a b"},
        {"a // c \\\r\n b\n c", "a c"},
        {"a // c \\ \n b", "a b"},
        {"a // \x83\x5c\n b\n c /* \x80\xFF */ \"\xE9\"", "a c \"\xE9\""},
        {"a //x\r b\n c", "a c"},
        {"a /*/ b */ c /**/ d\f\ve", "a c d e"},
        {"\xEF\xBB\xBF#define A 1\r\nA\r\n", "1"},
        {"it's @", "it ' s @"},
        {"", ""},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
    static const char ZEROS[] = "a // \0 x\n b \0 c";
    assert_string_equal(spelled(job, run(job, ZEROS, sizeof ZEROS - 1, NULL)), "a b");
}

JOB_TEST(numbers_have_values_and_suffixes)
{
    static const Number EXPECTED[] = {{8, SUFFIX_NONE},
                                      {31, SUFFIX_NONE},
                                      {10, SUFFIX_UNSIGNED},
                                      {1, SUFFIX_LONG},
                                      {97, SUFFIX_NONE},
                                      {10, SUFFIX_NONE},
                                      {4294967295, SUFFIX_UNSIGNED},
                                      {100, SUFFIX_FLOAT},
                                      {0.5, SUFFIX_HALF},
                                      {10, SUFFIX_NONE},
                                      {1, SUFFIX_DOUBLE},
                                      {INFINITY, SUFFIX_NONE}};
    Preprocessed source = run_text(job, "010 0x1F 0XaU 1L 'a' '\\n' 4294967295u 1e2f .5h 1.e1 1.0l 1.#INF 1.#QNAN");
    for (int i = 0; i < COUNT_OF(EXPECTED); i++) {
        assert_int_equal(source.tokens[i].kind, i < 7 ? TOKEN_INTEGER : TOKEN_FLOAT);
        assert_true(token_number(&source.tokens[i]).value == EXPECTED[i].value);
        assert_int_equal(token_number(&source.tokens[i]).suffix, EXPECTED[i].suffix);
    }
    assert_true(isnan(token_number(&source.tokens[COUNT_OF(EXPECTED)]).value));
}

JOB_TEST(strings_resolve_escapes)
{
    Preprocessed source = run_text(job, "\"a\\tb\\x41\\1012\\q\\\\\\\"\\\r\nz\"");
    assert_string_equal(token_string(&job->scratch, source.tokens), "a\tbAA2q\\\"z");
}

JOB_TEST(macros_expand)
{
    static const Case CASES[] = {
        {"#define f(x) (x*2)\n#define g(x) f(x)\nf(g(1))", "( ( 1 * 2 ) * 2 )"},
        {"#define f(x) x*2\n#define G f\n#define H(m) m(3)\nG(4) H(f) f (5) f;", "4 * 2 3 * 2 5 * 2 f ;"},
        {"#define f(x) x\nf\n(3) f(\n4\n)", "f ( 3 ) 4"},
        {"#define f(a,b) a+b\n#define P 1,2\nf(P) f({1,2},[3,4])", "1 + 2 { 1 , 2 } + [ 3 , 4 ]"},
        {"#define f(a) a\nf(\n#if 0\n1\n#else\n2\n#endif\n)", "2"},
        {"#define N -1\n#define I(x) x\n-N I(a)I(b) I(/)I(/)", "- - 1 a b / /"},
        {"#define A 1 /* x\n y */ +2 \\\n +3 // \\\n +4\nA", "1 + 2 + 3"},
        {"#define f (x) x\n#define A=3\nf A", "( x ) x = 3"},
        {"#define A 1\n#undef A\nA\n#define E\nE #define B 2\nB", "A 2"},
        {"[DIRECT3D] [D3DX] D3DX_VERSION HLSL_VERSION __DATE__", "[ ] [ ] 2603 2 __DATE__"},
        {"#define L __LINE__\nL\n#line 50 \"a\\b.c\"\nL __FILE__\n#line 7\n__FILE__ L",
         "2 50 \"a\\\\b.c\" \"a\\\\b.c\" 7"},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
}

JOB_TEST(recursive_macros_stay_as_they_are)
{
    static const Case CASES[] = {
        {"#define A A+1\n#define B A+2\nA B", "A B"},
        {"#define f(x) f(x*2)\nf(1)", "f ( 1 )"},
        {"#define A B\n#define B A\nA\n#undef B\nA", "A B"},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
}

JOB_TEST(arguments_expand_before_pasting_and_quoting)
{
    static const Case CASES[] = {
        {"#define A 1\n#define C(a,b) a ## b\nC(A,2) C(x,A) C(1,.5) C(-,-) C(v,.x) C(x y,z w)",
         "12 x1 1.5 -- v . x x yz w"},
        {"#define q 7\n#define tq2 8\n#define M(a) a##q a##q##2\nM(t)", "tq 8"},
        {"#define C(a) a##4x4 (##a##)\nC(float)", "float4x4 ( float )"},
        {"#define A 1\n#define S(x) #x\nS(A) S(a  +b/**/c \"q\\n\") S(A+A) S(tex/a.png)",
         "\"1\" \"a +b c \\\"q\\\\n\\\"\" \"1 + 1\" \"tex/a.png\""},
        {"#define C(a) \"x\"###a #@a\nC(b)", "\"x\" \"b\" 'b'"},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
}

JOB_TEST(conditions_are_unsigned)
{
    static const char *const TRUE_ONES[] = {"-1>0",       "-1==0xffffffff", "!(0xffffffff+1)",
                                            "-4/2!=-2",   "2*3-1==5",       "1&2==2",
                                            "(1|2)==3",   "!(1^1)",         "1?1:0",
                                            "!true",      "'a'==97",        "defined F && defined(D)",
                                            "D",          "F(1)",           "!defined(__LINE__)",
                                            "0 || \\\n 1"};
    for (int i = 0; i < COUNT_OF(TRUE_ONES); i++) {
        const char *text =
            arena_format(&job->scratch, "#define F(a) a\n#define D defined(F)\n#if %s\nyes\n#endif", TRUE_ONES[i]);
        assert_string_equal(spelled(job, run_text(job, text)), "yes");
    }
}

JOB_TEST(skipped_groups_may_hold_anything)
{
    static const Case CASES[] = {
        {"#if 0\n#if ((\n#elif 1.0\n#else junk\n#endif junk\n#foo\n#\n#include <x\n@ \x80 it's\n#endif\na", "a"},
        {"#if 0\n/*\n#endif\n*/ \"/*\" // \\\n#endif\n#else if 0\na\n#endif", "a"},
        {"#ifdef A\n1\n#elif 0\n2\n /**/ # /**/ elif 1\n3\n#elif 1\n4\n#else\n5\n#endif", "3"},
        {"#ifndef A\n#if 0\n#error no\n#endif\n1\n#endif", "1"},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
}

JOB_TEST(more_than_fxc_takes)
{
    static const Case CASES[] = {
        {"#define f() 1\n#define C(a,b) [a##b]\nf() C(,x) C(y,) C(,)", "1 [ x ] [ y ] [ ]"},
        {"#if 7%4==3 && 1<<3>>1==4 && ~0\na\n#endif", "a"},
        {"// old Macintosh\r#define A 1\rA\r", "1"},
        {"a\r\n\x1A", "a"},
    };
    check_cases(job, CASES, COUNT_OF(CASES));
}

JOB_TEST(semicolons_start_comments_in_assembly)
{
    static const Case CASES[] = {
        {"x = ASM { vs.1.1 ; it's } /* \"\n mov r0 }; y;", "x = ASM { vs .1 .1 mov r0 } ; y ;"}};
    check_cases(job, CASES, COUNT_OF(CASES));
    const char *text = "#define R r2 ; why\nadd 1-R, r0_bx2.x ; no\nend";
    Preprocessed source = run(job, text, strlen(text), &(PreprocessOptions){.is_assembly = true});
    assert_string_equal(spelled(job, source), "add 1 - r2 , r0_bx2 . x end");
    assert_false(source.tokens[3].flags & TOKEN_AFTER_SPACE);
    assert_true(source.tokens[8].flags & TOKEN_STARTS_LINE);
}

JOB_TEST(pragmas_are_recorded)
{
    const char *text = "a\n#pragma pack_matrix(row_major)\nb\n#pragma pack_matrix(foo)\n#pragma message(\"x\")\nc\n"
                       "#pragma pack_matrix(column_major)\n#pragma warning(disable:3206 3205; error: 4)\n"
                       "#pragma def(vs_1_1, c0, 1, -2, 3.5, 4)\n#pragma def(foo)\nd";
    for (int round = 0; round < 2; round++) {
        Preprocessed source = run_text(job, text);
        static const int PACKINGS[] = {0, TOKEN_ROW_MAJOR, TOKEN_ROW_MAJOR, TOKEN_COLUMN_MAJOR};
        for (int i = 0; i < COUNT_OF(PACKINGS); i++)
            assert_int_equal(source.tokens[i].flags & (TOKEN_ROW_MAJOR | TOKEN_COLUMN_MAJOR), PACKINGS[i]);
        assert_int_equal(source.warnings.count, 3);
        assert_true(source.warnings.items[1].code == 3205 && source.warnings.items[1].action == WARNING_DISABLE);
        assert_int_equal(source.warnings.items[2].action, WARNING_ERROR);
        assert_int_equal(source.defs.count, 1);
        assert_memory_equal(source.defs.items[0].values, ((float[]){1, -2, 3.5F, 4}), 4 * sizeof(float));
        text = as_text(job, source);
    }
}

JOB_TEST(options_define_macros_and_tests_are_listed)
{
    const char *text = "#if defined(GL) || LEVEL > 1\n#elif GL\n#endif\n#ifdef ON\nON TWO F(3) [NONE]\n#endif";
    const char *const defines[] = {"ON", "TWO=1+1", "F(x)=-x", "NONE="};
    Preprocessed source = run(job, text, strlen(text), &(PreprocessOptions){.defines = defines, .define_count = 4});
    assert_string_equal(spelled(job, source), "1 1 + 1 - 3 [ ]");
    assert_int_equal(source.tested.count, 2);
    assert_string_equal(source.tested.items[0]->text, "GL");
    assert_string_equal(source.tested.items[1]->text, "LEVEL");
}

JOB_TEST(includes_are_found_beside_includers_then_in_folders)
{
    scratch_file("main/Sub/Inner.fxh", "#include \"near.h\"\n#include <outer.h>\n#include \"far.h\"\n");
    scratch_file("main/Sub/near.h", "#pragma once\nnear");
    scratch_file("main/near.h", "wrong");
    scratch_file("main/outer.h", "\n  outer");
    scratch_file("library/outer.h", "wrong");
    scratch_file("library/far.h", "far");
    const char *path = scratch_file("main/a.fx", "#include \".\\sub\\INNER.fxh\"\n#include \"sub/../Sub/near.h\"\nend");
    const char *folder = scratch_path("library");
    Names names = {.arena = &job->scratch};
    Preprocessed source = preprocess(job, &names, source_require(job, path),
                                     &(PreprocessOptions){.include_folders = &folder, .include_folder_count = 1});
    assert_string_equal(spelled(job, source), "near outer far end");
    for (int round = 0; round < 2; round++) {
        SourcePlace place = source_locate(&job->sources, source.tokens[1].pos);
        assert_contains(place.name, "main/outer.h");
        assert_true(place.line == 2 && place.column == 3);
        source = run_text(job, as_text(job, source));
    }
}

static void run_given(Job *job, void *text)
{
    run_text(job, text);
}

TEST(faults_are_reported)
{
    static const struct {
        const char *source;
        int code;
    } CASES[] = {
        {"/* open", CODE_OPEN_COMMENT},
        {"\"open\nx", CODE_OPEN_STRING},
        {"2147483648", CODE_LARGE_INTEGER},
        {"#if 1\n", CODE_OPEN_CONDITION},
        {"#if 0\n", CODE_OPEN_CONDITION},
        {"#if 1/0\n#endif", CODE_CONDITION_DIVIDES_BY_ZERO},
        {"#if 1.5\n#endif", CODE_DIRECTIVE_SYNTAX},
        {"#if (1\n#endif", CODE_DIRECTIVE_SYNTAX},
        {"#if F(1)\n#endif", CODE_DIRECTIVE_SYNTAX},
        {"#if 1\n#endif junk", CODE_DIRECTIVE_SYNTAX},
        {"#define f(...)", CODE_DIRECTIVE_SYNTAX},
        {"#define 3", CODE_DIRECTIVE_SYNTAX},
        {"#warning x", CODE_UNKNOWN_DIRECTIVE},
        {"#elif 1", CODE_UNEXPECTED_ELIF},
        {"#else", CODE_UNEXPECTED_ELSE},
        {"#endif", CODE_UNEXPECTED_ENDIF},
        {"#if 0\n#else\n#else\n#endif", CODE_ELSE_AFTER_ELSE},
        {"#if 0\n#else\n#elif 1\n#endif", CODE_ELIF_AFTER_ELSE},
        {"#define f(a,a)", CODE_DUPLICATE_MACRO_PARAMETER},
        {"#define f(a)\nf(1", CODE_OPEN_MACRO_CALL},
        {"#define f(a)\nf(1,2)", CODE_MACRO_ARGUMENT_COUNT},
        {"#include \"no such file\"", CODE_CANNOT_READ},
        {"#error it's over", CODE_ERROR_DIRECTIVE},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_job_fails(run_given, (void *)CASES[i].source, CASES[i].code);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_splits_into_tokens),
        cmocka_unit_test(numbers_have_values_and_suffixes),
        cmocka_unit_test(strings_resolve_escapes),
        cmocka_unit_test(macros_expand),
        cmocka_unit_test(recursive_macros_stay_as_they_are),
        cmocka_unit_test(arguments_expand_before_pasting_and_quoting),
        cmocka_unit_test(conditions_are_unsigned),
        cmocka_unit_test(skipped_groups_may_hold_anything),
        cmocka_unit_test(more_than_fxc_takes),
        cmocka_unit_test(semicolons_start_comments_in_assembly),
        cmocka_unit_test(pragmas_are_recorded),
        cmocka_unit_test(options_define_macros_and_tests_are_listed),
        cmocka_unit_test(includes_are_found_beside_includers_then_in_folders),
        cmocka_unit_test(faults_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
