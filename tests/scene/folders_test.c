/* Each way in which a scene, a descriptor or an effect names a file keeps to the reader's folders, and to real files.
 */
#include "scene/stage.h"

#include <effigy/assets.h>
#include <effigy/viewer.h>
#include <stdio.h>
#include <sys/stat.h>

#define EFFECT \
    "sampler Image = sampler_state { Texture = <Picture>; };\n" \
    "float4 paint(float2 at : TEXCOORD0) : COLOR { return tex2D(Image, at); }\n" \
    "technique T { pass { PixelShader = compile ps_2_0 paint(); } }\n"
#define SCENE(mesh, material) "return { entities = { { mesh = " mesh ", material = " material " } } }"

/* In `text`, %s stands for the folder of the file that it names. */
typedef struct Naming {
    const char *file, *text, *named;
} Naming;

static const Naming NAMINGS[] = {
    {"a.lua", SCENE("'cube'", "'%s/plain.fx'"), "plain.fx"},
    {"a.lua", SCENE("'cube'", "{ pixel = '%s/loose.psh' }"), "loose.psh"},
    {"a.lua", SCENE("'cube'", "'%s/plain.xml'"), "plain.xml"},
    {"a.lua", SCENE("'%s/triangle.obj'", "'plain.fx'"), "triangle.obj"},
    {"a.lua", SCENE("'cube'", "{ effect = 'plain.fx', textures = { Picture = '%s/dot.png' } }"), "dot.png"},
    {"a.xml", "<Effect name='%s/plain.fx'/>", "plain.fx"},
    {"a.fx", "texture Picture < string ResourceName = \"%s/dot.png\"; >;\n" EFFECT, "dot.png"},
};

static const char *path_in(const char *folder, const char *name)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return scratch_path(path);
}

static void write_text(const char *folder, const char *name, const char *text)
{
    assert_true(efg_write_file(path_in(folder, name), text, strlen(text), NULL));
}

static void fill_folder(const char *folder)
{
    write_text(folder, "plain.fx", "texture Picture;\n" EFFECT);
    write_text(folder, "loose.psh", "ps_1_1\nmov r0, v0\n");
    write_text(folder, "plain.xml", "<Effect name='plain.fx'/>");
    write_text(folder, "triangle.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    efg_blob png;
    assert_true(efg_encode_png(&(efg_image){.width = 1, .height = 1, .data = "dot"}, &png, NULL));
    assert_true(efg_write_file(path_in(folder, "dot.png"), png.data, png.size, NULL));
    efg_blob_free(&png);
}

static const char *messages_of(const Naming *naming, const char *folder, bool is_confined)
{
    char text[1024];
    snprintf(text, sizeof text, naming->text, folder);
    write_text("mods", naming->file, text);
    efg_log_free(&stage.log);
    const char *mods[] = {scratch_path("mods"), NULL};
    efg_viewer_options options = {.load.reader.folders = is_confined ? mods : NULL, .log = &stage.log};
    efg_viewer *viewer = efg_viewer_open(stage.device, path_in("mods", naming->file), &options);
    if (viewer && efg_viewer_draw(viewer))
        efg_viewer_warn(viewer, &stage.log);
    efg_viewer_destroy(viewer);
    return efg_log_text(&stage.log);
}

TEST(named_files_are_read_only_in_the_folders)
{
    fill_folder("mods");
    fill_folder("private");
    for (int i = 0; i < COUNT_OF(NAMINGS); i++) {
        assert_null(strstr(messages_of(&NAMINGS[i], ".", true), "cannot"));
        assert_int_equal(stage.log.errors, 0);
        assert_null(strstr(messages_of(&NAMINGS[i], "../private", false), "cannot"));
        assert_int_equal(stage.log.errors, 0);
        assert_contains(messages_of(&NAMINGS[i], "../private", true), "outside the folders that may be read");
    }
}

TEST(a_named_pipe_is_an_error)
{
    fill_folder("mods");
    for (int i = 0; i < COUNT_OF(NAMINGS); i++) {
        mkfifo(path_in("pipes", NAMINGS[i].named), 0600);
        assert_contains(messages_of(&NAMINGS[i], "../pipes", false), "it is a pipe or a device");
    }
}

TEST(the_engine_s_files_need_no_folder_and_watching_keeps_to_them)
{
    fill_folder("private");
    const char *mods[] = {scratch_path("mods"), NULL};
    efg_scene_options options = {&stage.log, .resources = {.watch = true, .effects.reader.folders = mods}};
    efg_log_free(&stage.log);
    efg_scene *scene = efg_scene_load(stage.device, scratch_file("mods/a.lua", SCENE("'cube'", "{}")), &options);
    assert_non_null(scene);
    assert_int_equal(stage.log.errors, 0);
    efg_scene_destroy(scene);
    const char *path = scratch_file("mods/a.lua", SCENE("'cube'", "'../private/plain.fx'"));
    assert_null(efg_scene_load(stage.device, path, &options));
    assert_contains(efg_log_text(&stage.log), "outside the folders that may be read");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_files_are_read_only_in_the_folders),
        cmocka_unit_test(a_named_pipe_is_an_error),
        cmocka_unit_test(the_engine_s_files_need_no_folder_and_watching_keeps_to_them),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
