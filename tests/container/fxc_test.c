/* effigy-fxc, as a build script would run it. */
#include "binaries.h"
#include "support/program.h"

#define FXC "effigy-fxc /nologo "

static int write_sources(void **state)
{
    (void)state;
    scratch_file("a.fx", "float Gain; float4x3 Turn;\n"
                         "float4 shade(float4 t : TEXCOORD) : COLOR { return mul(t, Turn).xyzz * sin(Gain); }\n"
                         "float4 main(float4 p : POSITION) : POSITION { return p; }\n"
                         "technique { pass { PixelShader = compile ps_2_0 shade(); } }\n");
    scratch_file("macros.fx", "#include \"size.fxh\"\nfloat NAME[SIZE + FLAG]; technique { pass {} }\n");
    scratch_file("my includes/size.fxh", "#define SIZE 6\n");
    scratch_file("wrong.fx",
                 "float4 f() : COLOR\n{ return missing; }\ntechnique { pass { PixelShader = compile ps_2_0 f(); } }");
    scratch_file("warns.fx", "float4 main(float4 t : TEXCOORD) : COLOR { float3 v = t; return v.xyzz; }");
    scratch_file("long.fx", "float4 main(float4 t : TEXCOORD) : COLOR\n"
                            "{ for (int i = 0; i < 80; i++) t = t * t.yzxw + 0.5; return t; }");
    run_program(0, FXC "/T fx_2_0 /Fo expected.fxb a.fx");
    return 0;
}

TEST(every_spelling_gives_the_same_bytes)
{
    static const char *const LINES[] = {
        "a.fx /T fx_2_0 /Fo out/x.fxb",
        "/Tfx_2_0 a.fx /Foout/x.fxb",
        "/T:fx_2_0 /Fo:out/x.fxb a.fx",
        "-T fx_2_0 -Fo out/x.fxb A.FX",
        "/t fx_2_0 /fo out/x.fxb /NOLOGO a.fx",
        "/T fx_2_0 '/Fo\"out/x.fxb\"' a.fx",
        "/T fx_2_0 /Fo 'out\\x.fxb' '.\\a.fx'",
        "/T fx_2_0 /Fo \"$PWD/out/x.fxb\" \"$PWD/a.fx\"",
        "\"$PWD/a.fx\" /T fx_2_0 \"/Fo$PWD/out/x.fxb\"",
        "/T fx_2_0 /O0 /O1 /O2 /O3 /LD /Gec /Gpp /Zi /Zpr /Zpc /WX /E main /Fo out/x.fxb a.fx",
        "@flags.rsp a.fx",
    };
    scratch_file("flags.rsp", "\xEF\xBB\xBF/T fx_2_0\r\n@\"out/more flags\"\r\n");
    scratch_file("out/more flags", "/Fo\"out/x.fxb\"");
    for (int i = 0; i < COUNT_OF(LINES); i++)
        assert_string_equal(run_program(0, "rm -f out/x.fxb; " FXC "%s && cmp out/x.fxb expected.fxb", LINES[i]), "");
    efg_effect_free(load_path(scratch_path("expected.fxb")));
}

TEST(takes_macros_and_include_folders)
{
    run_program(0, FXC "/T fx_2_0 /D NAME=Weights /DFLAG /I 'my includes' /Fo macros.fxb macros.fx");
    efg_effect *effect = load_path(scratch_path("macros.fxb"));
    assert_int_equal(efg_describe_param(effect, efg_find_param(effect, "Weights")).elements, 7);
    efg_effect_free(effect);
    assert_contains(run_program(0, FXC "/P plain.txt /DNAME=Weights '/Imy includes' macros.fx && cat plain.txt"),
                    "Weights");
}

TEST(compiles_single_shaders)
{
    run_program(0, FXC "/T ps_2_0 /E shade /Fo shade.pso a.fx && " FXC "/Fo main.vso a.fx");
    efg_blob pixel = contents_of(scratch_path("shade.pso")), vertex = contents_of(scratch_path("main.vso"));
    assert_int_equal(word_at(&pixel, 0), 0xFFFF0200);
    assert_int_equal(word_at(&vertex, 0), 0xFFFE0200);
    efg_blob_free(&pixel);
    efg_blob_free(&vertex);
    assert_null(strstr(run_program(0, FXC "/T ps_2_0 /E shade a.fx"), "preshader"));
    assert_contains(run_program(0, FXC "/T ps_2_0 /E shade /Zpr a.fx"), "row_major float4x3 Turn");
}

TEST(writes_listings_and_headers)
{
    assert_contains(run_program(0, FXC "/T fx_2_0 /Fc a.txt a.fx && cat a.txt"), "preshader");
    assert_contains(run_program(0, FXC "/T fx_2_0 a.fx"), "PixelShader = asm {");
    assert_null(strstr(run_program(0, FXC "/T fx_2_0 /Op a.fx"), "preshader"));
    assert_contains(run_program(0, FXC "/T ps_2_0 /E shade /Fh a.h a.fx && cat a.h"),
                    "\nconst BYTE g_ps20_shade[] =\n{\n      0,   2, 255, 255,");
    assert_contains(run_program(0, FXC "/T fx_2_0 /Fh a.h /Vn Code a.fx && cat a.h"), "const BYTE Code[]");
}

TEST(a_failure_keeps_the_old_output)
{
    scratch_file("old.fxb", "old");
    assert_contains(run_program(1, FXC "/T fx_2_0 /Fo old.fxb wrong.fx"), "wrong.fx(2,10): error X3004");
    assert_string_equal(run_program(0, "cat old.fxb"), "old");
    assert_null(strstr(run_program(1, FXC "/T fx_2_0 /Fe errors.txt wrong.fx"), "X3004"));
    assert_contains(run_program(0, "cat errors.txt"), "X3004");
    assert_contains(run_program(1, FXC "/T fx_2_0 /tmp/no/such.fx"), "/tmp/no/such.fx");
    assert_contains(run_program(1, FXC "/T fx_2_0 /Fo no/such/x.fxb a.fx"), "cannot write");
    assert_contains(run_program(1, FXC "/T fx_9_9 a.fx"), "fx_9_9");
}

TEST(no_output_replaces_an_input)
{
    static const char *const FLAGS[] = {"/Fo", "/Fc", "/Fh", "/Fe", "/P"};
    static const char *const INPUTS[] = {"own.fx", "./own.fxh", "own.rsp", "link"};
    scratch_file("own.fx", "#include \"OWN.FXH\"\n");
    scratch_file("own.fxh", "technique T { pass { } }\n");
    scratch_file("own.rsp", "/T fx_2_0\n");
    run_program(0, "ln -s own.fx link && cat own.fx own.fxh own.rsp >before");
    for (int flag = 0; flag < COUNT_OF(FLAGS); flag++)
        for (int input = 0; input < COUNT_OF(INPUTS); input++)
            assert_contains(run_program(2, FXC "@own.rsp %s %s OWN.FX", FLAGS[flag], INPUTS[input]),
                            "would replace the input");
    run_program(0, "cat own.fx own.fxh own.rsp | cmp - before");
}

TEST(warnings_and_limits)
{
    assert_contains(run_program(0, FXC "/T ps_2_0 /Fo w.pso warns.fx"), "warning X3206");
    assert_contains(run_program(1, FXC "/T ps_2_0 /WX /Fo w.pso warns.fx"), "error X3206");
    assert_contains(run_program(1, FXC "/T ps_2_0 /Fo long.pso long.fx"), "64");
    run_program(0, FXC "/T ps_2_0 /Vd /Fo long.pso long.fx && test -s long.pso");
}

TEST(bad_usage)
{
    static const char *const LINES[][2] = {{"", "no input"},
                                           {"/Bogus a.fx", "/Bogus"},
                                           {"-O9 a.fx", "-O9"},
                                           {"a.fx /T", "must follow /T"},
                                           {"a.fx macros.fx", "second input"},
                                           {"/Vn 'a[]; int b' a.fx", "identifier"},
                                           {"@loop.rsp", "too deeply"}};
    scratch_file("loop.rsp", "@loop.rsp");
    for (int i = 0; i < COUNT_OF(LINES); i++)
        assert_contains(run_program(2, FXC "%s", LINES[i][0]), LINES[i][1]);
    assert_contains(strstr(run_program(0, "effigy-fxc '/?'"), "no effect"), "/Gec");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_gives_the_same_bytes),
        cmocka_unit_test(takes_macros_and_include_folders),
        cmocka_unit_test(compiles_single_shaders),
        cmocka_unit_test(writes_listings_and_headers),
        cmocka_unit_test(a_failure_keeps_the_old_output),
        cmocka_unit_test(no_output_replaces_an_input),
        cmocka_unit_test(warnings_and_limits),
        cmocka_unit_test(bad_usage),
    };
    return cmocka_run_group_tests(tests, write_sources, NULL);
}
