/* The limits of feeds and hosts: just within each all is well, and past it there is an error that names it. */
#include "hosting.h"
#include "scene/host/host.h"

#include <stdio.h>
#include <stdlib.h>

#define SCRIPTED(script) "technique T < string Script = \"" script "\"; > { pass P {} }"

static int draws;

static bool count_draw(void *user, efg_host *host, int pass, const efg_surroundings *given, bool whole_scene)
{
    (void)user;
    draws += host && given && !whole_scene && pass == 0;
    return true;
}

static bool runs(efg_host *host)
{
    draws = 0;
    return efg_host_run(host, &surroundings, &(efg_host_calls){.draw = count_draw});
}

static void assert_past_limit(bool succeeded, const char *part)
{
    assert_false(succeeded);
    assert_int_equal(messages.errors, 1);
    assert_int_equal(messages.messages[0].code, CODE_LIMIT);
    assert_contains(messages.messages[0].text, part);
    efg_log_free(&messages);
}

/* Each `#` in the middle becomes the number of its repetition. */
static efg_host *host_repeating(const char *start, const char *middle, int count, const char *end)
{
    char *source;
    size_t size;
    FILE *text = open_memstream(&source, &size);
    fputs(start, text);
    for (int i = 0; i < count; i++)
        for (const char *at = middle; *at; at++)
            *at == '#' ? fprintf(text, "%d", i) : fputc(*at, text);
    fputs(end, text);
    fclose(text);
    efg_host *host = host_of(source);
    free(source);
    return host;
}

TEST(a_frame_past_its_draws_fails_before_the_first)
{
    assert_true(runs(host_of(SCRIPTED("LoopByCount=2048; Pass=P;"))));
    assert_int_equal(draws, 2048);
    assert_past_limit(runs(host_of(SCRIPTED("LoopByCount=2049; Pass=P;"))), "2048 draws");
    assert_int_equal(draws, 0);
    assert_past_limit(runs(host_of(SCRIPTED("LoopByCount=2049; Clear=Color;"))), "2048 draws");
}

/* One command starts the loop, and its end is one for each round. */
TEST(a_frame_has_so_many_commands)
{
    assert_true(runs(host_of(SCRIPTED("LoopByCount=99999;"))));
    assert_past_limit(runs(host_of(SCRIPTED("LoopByCount=100000;"))), "100000 commands");
    assert_past_limit(runs(host_of("float N = 1e30;" SCRIPTED("LoopByCount=N; LoopByCount=N;"))), "100000 commands");
}

TEST(scripts_multiply_without_loops)
{
    efg_host *host = host_repeating("#define TIMES ", "\"Draw=Geometry;\" ", 1000,
                                    "\ntechnique T < string Script = \"Pass=P; Pass=P; Pass=P;\"; >"
                                    "{ pass P < string Script = TIMES; > {} }");
    assert_past_limit(runs(host), "2048 draws");
}

static bool count_scene(void *user, const efg_surroundings *given)
{
    *(int *)user += given != NULL;
    return true;
}

TEST(the_links_of_a_chain_share_the_limits)
{
    const char *source = GLOBAL("scene", "postprocess", "") SCRIPTED("LoopByCount=40; ScriptExternal=Color;");
    efg_host *const hosts[] = {host_of(source), host_of(source), host_of(source)};
    int scenes = 0;
    efg_host_calls calls = {.scene = count_scene, .user = &scenes};
    assert_true(efg_host_run_chain(hosts, 2, &surroundings, &calls));
    assert_past_limit(efg_host_run_chain(hosts, 3, &surroundings, &calls), "2048 draws");
    assert_int_equal(scenes, 40 * 40);
}

TEST(a_chain_is_so_long)
{
    efg_host *hosts[65] = {host_of("technique {}")};
    for (int i = 1; i < COUNT_OF(hosts); i++)
        hosts[i] = hosts[0];
    assert_true(efg_host_run_chain(hosts, 64, &surroundings, NULL));
    assert_past_limit(efg_host_run_chain(hosts, 65, &surroundings, NULL), "limit of 64");
}

TEST(scripts_are_so_long_and_so_deep)
{
    const char *start = "technique < string Script = \"\"", *end = "; > {}";
    assert_non_null(host_repeating(start, "\"LoopByCount=1;\"", 16, end));
    assert_past_limit(host_repeating(start, "\"LoopByCount=1;\"", 17, end), "limit of 16");
    assert_past_limit(host_repeating(start, "\"Hint;Hint;Hint;Hint;\"", 25001, end), "100000 commands");
}

TEST(targets_are_so_large)
{
    assert_past_limit(runs(host_of(TARGET("A", "int Width = 16385;") SCRIPTED("RenderColorTarget=A;"))),
                      "16384 a side");
    assert_past_limit(runs(host_of(TARGET("A", "float ViewportRatio = 1e30;") SCRIPTED("RenderColorTarget=A;"))),
                      "16384 a side");
    efg_host *host = host_of(TARGET("A", "int2 Dimensions = 8192;") TARGET("B", "int2 Dimensions = 64;")
                                 SCRIPTED("RenderColorTarget=A; RenderColorTarget=B;"));
    assert_past_limit(runs(host), "with 'B', the targets go past the limit of 512 MiB");
}

TEST(textures_are_so_many)
{
    assert_non_null(host_repeating("", "texture T#;", 1024, "technique {}"));
    assert_past_limit(host_repeating("", "texture T#;", 1025, "technique {}"), "limit of 1024");
    const char *computed = "texture T# < string Function = \"fill\"; int2 Dimensions = 4096; >;";
    assert_non_null(host_repeating("", computed, 4, "technique {}"));
    assert_past_limit(host_repeating("", computed, 5, "technique {}"), "67108864 texels");
}

#define SAMPLING(dimensions) \
    "float4 fill() : COLOR { return 1; } texture T < string Function = \"fill\"; int2 Dimensions = " dimensions "; >;" \
    "sampler S = sampler_state { Texture = <T>; }; technique { pass { Sampler[0] = (S); } }"

TEST(a_texture_past_a_limit_gets_no_stand_in)
{
    assert_past_limit(host_of(SAMPLING("{16385, 1}")), "16384");
    assert_past_limit(runs(host_of(SAMPLING("{4097, 4096}"))), "16777216");
    efg_host *host = host_of(SAMPLING("2"));
    host->loaded_bytes = 256 << 20;
    assert_past_limit(runs(host), "256 MiB");
}

TEST(a_feed_has_so_many_inputs)
{
    assert_past_limit(host_of("struct S { float a, b; }; S Many[32768]; float More; technique {}"), "limit of 65536");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_frame_past_its_draws_fails_before_the_first),
        HOST_TEST(a_frame_has_so_many_commands),
        HOST_TEST(scripts_multiply_without_loops),
        HOST_TEST(the_links_of_a_chain_share_the_limits),
        HOST_TEST(a_chain_is_so_long),
        HOST_TEST(scripts_are_so_long_and_so_deep),
        HOST_TEST(targets_are_so_large),
        HOST_TEST(textures_are_so_many),
        HOST_TEST(a_texture_past_a_limit_gets_no_stand_in),
        HOST_TEST(a_feed_has_so_many_inputs),
    };
    return RUN_ON_EACH_DEVICE(tests);
}
