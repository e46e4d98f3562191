/* The commands that draw nothing, from the command line to the files that they write. */
#include "running.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define FLAT(color) \
    "float4 shade() : COLOR { return " color "; }\ntechnique { pass { PixelShader = compile ps_2_0 shade(); } }\n"

static int write_sources(void **state)
{
    (void)state;
    scratch_file("lamp.fx", "float3 Tint : DIFFUSE < string UIName = \"A \\\"t\xE9\\\"\"; > = {1, 0.1, 0};\n"
                            "struct Lamp { int kind; bool on; }; Lamp Lamps[2] = {1, true, 2, false};\n"
                            "texture Paint; sampler Brush = sampler_state { Texture = <Paint>; AddressU = Clamp; };\n"
                            "float4 paint(float2 uv : TEXCOORD) : COLOR { return tex2D(Brush, uv); }\n"
                            "float4 plain() : COLOR { return 0.25; }\n"
                            "technique Lit { pass First < int Order = 3; > {\n"
                            "    SrcBlend = SrcAlpha; PixelShader = compile ps_2_0 paint(); }\n"
                            "    pass Second { PixelShader = compile ps_2_0 plain(); } }\n");
    scratch_file("one/flat.fx", "#include \"my color.fxh\"\n" FLAT("COLOR_VALUE"));
    scratch_file("one/my color.fxh", "#define COLOR_VALUE 0.5\n");
    scratch_file("two/flat.fx", FLAT("1"));
    scratch_file("broken.fx", FLAT("missing"));
    return 0;
}

TEST(bad_usage_exits_with_2)
{
    assert_contains(effigy(0, "--help"), "decompile");
    assert_contains(effigy(0, "help compile"), "--depfile FILE");
    assert_contains(effigy(0, "--version"), EFG_VERSION);
    assert_contains(effigy(2, ""), "Usage:");
    assert_contains(effigy(2, "paint lamp.fx"), "'paint' is not a command");
    assert_contains(effigy(2, "inspect"), "no file is given");
    assert_contains(effigy(2, "inspect lamp.fx --watch"), "'--watch' is not an option");
    assert_contains(effigy(2, "compile lamp.fx --entry plain"), "needs --profile");
    assert_contains(effigy(2, "compile lamp.fx -o"), "-o needs a value");
    assert_contains(effigy(2, "compile lamp.fx --target spirv"), "fxb, xnb, glsl or essl");
    assert_contains(effigy(2, "compile lamp.fx two/flat.fx -o both.fxb"), "OUT is a folder");
    assert_contains(effigy(2, "decompile lamp.fx -o ./lamp.fx"), "would replace the input");
}

TEST(bad_input_exits_with_1_and_keeps_the_old_output)
{
    scratch_file("whole.fx", "#include \"part.fx\"\n");
    scratch_file("part.fx", "technique { pass {} }");
    assert_contains(effigy(1, "compile whole.fx -o part.fx"), "would replace 'part.fx'");
    assert_string_equal(run_program(0, "cat part.fx"), "technique { pass {} }");
    assert_contains(effigy(1, "inspect nothing.fx"), "nothing.fx");
    scratch_file("kept.fxb", "old");
    assert_contains(effigy(1, "compile broken.fx -o kept.fxb"), "broken.fx(1,33): error");
    assert_string_equal(contents_of("kept.fxb")->data, "old");
    assert_contains(effigy(1, "compile broken.fx two/flat.fx -o partly"), "1 of 2 files failed");
    assert_non_null(contents_of("partly/flat.fxb"));
    assert_contains(effigy(1, "compile lamp.fx -o no/such/folder.fxb"), "cannot write");
}

TEST(inspect_lists_everything)
{
    const char *text = effigy(0, "inspect lamp.fx");
    assert_contains(text, "float3 Tint : DIFFUSE = {1, 0.1, 0}");
    assert_contains(text, "AddressU = CLAMP");
    assert_contains(text, "Pass 0: First\n    @ int Order = 3\n    SrcBlend = SRCALPHA");
    assert_contains(text, "(2 instruction slots: 1 texture, 1 arithmetic)");
    const char *json = effigy(0, "inspect --json lamp.fx");
    assert_contains(json, "\"value\": \"A \\\"t\\u00e9\\\"\"");
    assert_contains(json, "\"value\": [{\"kind\": 1, \"on\": true}, {\"kind\": 2, \"on\": false}]");
    assert_contains(json, "\"texture_slots\": 1");
    assert_contains(json, "\"parameter\": \"Paint\"");
}

TEST(the_target_follows_the_ending)
{
    effigy(0, "compile lamp.fx");
    assert_memory_equal(contents_of("lamp.fxb")->data, "\x01\x09\xFF\xFE", 4);
    effigy(0, "compile lamp.fx -o lamp.XNB");
    assert_memory_equal(contents_of("lamp.XNB")->data, "XNBw", 4);
    effigy(0, "compile lamp.fx -o lamp.essl");
    assert_contains(contents_of("lamp.essl")->data, "technique 0 Lit, pass 1 Second, fragment shader\n#version 300 es");
    effigy(0, "compile lamp.fx --pass second -o lamp.frag");
    assert_memory_equal(contents_of("lamp.frag")->data, "#version 330", 12);
    assert_contains(contents_of("lamp.frag")->data, "0.25");
    assert_contains(effigy(1, "compile lamp.fx -o lamp.vert"), "choose with --technique and --pass");
    assert_contains(effigy(1, "compile lamp.fx --target glsl --pass 2"), "has 0 First, 1 Second");
}

TEST(many_files_give_the_bytes_that_each_gives_alone)
{
    assert_contains(effigy(2, "compile one/flat.fx two/flat.fx -o all"), "--root");
    effigy(0, "compile one/flat.fx two/flat.fx lamp.fx -o all --root . -j 3 --depfile all.d");
    effigy(0, "compile one/flat.fx -o alone.fxb");
    assert_true(files_are_equal("all/one/flat.fxb", "alone.fxb"));
    assert_false(files_are_equal("all/two/flat.fxb", "alone.fxb"));
    assert_string_equal(contents_of("all.d")->data, "all/one/flat.fxb: one/flat.fx \\\n  one/my\\ color.fxh\n"
                                                    "one/my\\ color.fxh:\n"
                                                    "all/two/flat.fxb: two/flat.fx\n"
                                                    "all/lamp.fxb: lamp.fx\n");
}

TEST(binaries_become_text_that_compiles)
{
    effigy(0, "compile lamp.fx -o shipped.xnb");
    assert_contains(effigy(0, "disasm shipped.xnb"), "texld");
    effigy(0, "disasm shipped.xnb -o listing.fx");
    assert_contains(effigy(0, "inspect listing.fx"), "Pass 1: Second");
    effigy(0, "decompile shipped.xnb -o again.fx");
    assert_contains(contents_of("again.fx")->data, "tex2D(Brush");
    assert_contains(effigy(0, "inspect again.fx"), "float3 Tint : DIFFUSE = {1, 0.1, 0}");
    assert_null(strstr(effigy(0, "disasm lamp.fx --profile ps_2_0 --entry plain"), "technique"));
}

/* Gives up after half a minute. */
static bool comes_to_hold(const char *name, const char *text)
{
    for (int tries = 0; tries < 1500; tries++) {
        const efg_blob *contents = contents_of(name);
        if (contents && strstr(contents->data, text))
            return true;
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    }
    return false;
}

TEST(watching_follows_includes_through_failures)
{
    const char *source = scratch_file("watched/a.fx", "#include \"late.fxh\"\n" FLAT("VALUE"));
    const char *messages = scratch_path("watched/messages");
    pid_t child = fork();
    assert_true(child >= 0);
    if (!child) {
        if (freopen(messages, "w", stderr))
            execl(EFFIGY, EFFIGY, "compile", source, "--target", "glsl", "--watch", (char *)NULL);
        _exit(1);
    }
    bool followed = comes_to_hold("watched/messages", "0 compiled, 1 failed");
    scratch_file("watched/late.fxh", "#define VALUE 0.375");
    followed = followed && comes_to_hold("watched/a.glsl", "0.375");
    scratch_file("watched/late.fxh", "#define VALUE 0.625");
    followed = followed && comes_to_hold("watched/a.glsl", "0.625");
    kill(child, SIGTERM);
    waitpid(child, NULL, 0);
    assert_true(followed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_usage_exits_with_2),
        cmocka_unit_test(bad_input_exits_with_1_and_keeps_the_old_output),
        cmocka_unit_test(inspect_lists_everything),
        cmocka_unit_test(the_target_follows_the_ending),
        cmocka_unit_test(many_files_give_the_bytes_that_each_gives_alone),
        cmocka_unit_test(binaries_become_text_that_compiles),
        cmocka_unit_test(watching_follows_includes_through_failures),
    };
    return cmocka_run_group_tests(tests, write_sources, NULL);
}
