/* A scene from a stranger reads only what it is allowed to, runs no program and writes no file. */
#include "scene/stage.h"

#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#define SAMPLED(declaration) \
    declaration " sampler map = sampler_state { Texture = <Map>; };\n" \
                "float4 paint(float2 uv : TEXCOORD0) : COLOR { return tex2D(map, uv); }\n" \
                "technique { pass { PixelShader = compile ps_2_0 paint(); } }"
#define QUAD_WITH(material) "entities = { { mesh = 'quad', material = " material " } }"

static atomic_int private_reads;

static void count_private_read(void *user, const char *path)
{
    (void)user;
    private_reads += strstr(path, "/private/") != NULL;
}

/* Loads and draws, as the textures that an effect asks for are read at its first draw. */
static int count_private_reads(const char *fields, const char *const *folders)
{
    char lua[1024];
    snprintf(lua, sizeof lua, "return { %s }", fields);
    private_reads = 0;
    efg_file_reader reader = {.folders = folders, .on_read = count_private_read};
    if (try_scene_with(scratch_file("mod/scene.lua", lua), (efg_resources_options){.effects.reader = reader}))
        efg_scene_draw(stage.scene, NULL);
    return private_reads;
}

static void write_files(void)
{
    scratch_file("private/one.mesh", "return { { position = { 0, 0 } }, { 0, 0, 0 } }");
    scratch_file("private/one.fx", "technique { pass { } }");
    scratch_file("private/one.pgm", "P5 1 1 255 3");
    scratch_file("mod/mapped.fx", SAMPLED("texture Map;"));
    scratch_file("mod/asks.fx", SAMPLED("texture Map < string ResourceName = \"../private/one.pgm\"; >;"));
    scratch_file("mod/includes.fx", "#include \"../private/one.fx\"");
    scratch_file("mod/effect.xml", "<Effect name='../private/one.fx'/>");
    scratch_file("mod/texture.xml",
                 "<Effect name='mapped.fx'><Variables><texture value='../private/one.pgm'>Map</texture></Variables>"
                 "</Effect>");
    assert_int_equal(symlink(scratch_path("private/one.fx"), scratch_path("mod/link.fx")), 0);
}

/* folders_test.c has the files that an entity or a material names itself. */
TEST(files_named_in_any_other_way_keep_to_the_readers_folders)
{
    static const char *const SCENES[] = {
        "entities = { { mesh = '../private/one.mesh' } }",
        "entities = {}, post = { '../private/one.fx' }",
        QUAD_WITH("'asks.fx'"),
        QUAD_WITH("'includes.fx'"),
        QUAD_WITH("'effect.xml'"),
        QUAD_WITH("'texture.xml'"),
    };
    write_files();
    const char *const mod[] = {scratch_path("mod"), NULL};
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        assert_true(count_private_reads(SCENES[i], NULL) > 0);
        assert_int_equal(count_private_reads(SCENES[i], mod), 0);
        assert_true(stage.log.count > 0);
    }
    count_private_reads(QUAD_WITH("'link.fx'"), NULL);
    assert_non_null(stage.scene);
    count_private_reads(QUAD_WITH("'link.fx'"), mod);
    assert_null(stage.scene);

    count_private_reads("pipeline = 'deferred', " QUAD_WITH("{}"), mod);
    assert_non_null(stage.scene);
    assert_string_equal(efg_log_text(&stage.log), "");
    empty_scene(); /* the list of folders must outlast the scene */
}

TEST(a_scene_cannot_run_a_program_or_write_a_file)
{
    static const char *const TRIES[] = {
        "os.execute('touch ' .. path)",
        "io.popen('touch ' .. path):close()",
        "io.open(path, 'w'):close()",
        "require('io').open(path, 'w'):close()",
        "package.loaded.io.open(path, 'w'):close()",
        "debug.getregistry()._LOADED.io.open(path, 'w'):close()",
        "load('return io')().open(path, 'w'):close()",
    };
    const char *path = scratch_path("made");
    for (int i = 0; i < COUNT_OF(TRIES); i++) {
        char lua[1024];
        snprintf(lua, sizeof lua, "local path = [[%s]]\n%s\nreturn { entities = {} }", path, TRIES[i]);
        assert_null(try_scene(lua));
        assert_contains(efg_log_text(&stage.log), "scene.lua(2");
        assert_int_not_equal(access(path, F_OK), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_named_in_any_other_way_keep_to_the_readers_folders),
        cmocka_unit_test(a_scene_cannot_run_a_program_or_write_a_file),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
