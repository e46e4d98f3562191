/* A reader's folders hold for each file that an image, a mesh or a descriptor leads to. Every case first loads with no
 * folders, to show that it is they that refuse it. */
#include "support/test.h"

#include <effigy/assets.h>
#include <effigy/descriptor.h>
#include <unistd.h>

#define OUTSIDE "outside the folders that may be read"
#define PICTURE "P5 1 1 255 x"

typedef bool Loader(const char *path, efg_file_reader reader, efg_log *log);

static bool load_image(const char *path, efg_file_reader reader, efg_log *log)
{
    efg_bitmap bitmap;
    bool loaded = efg_bitmap_load(path, &(efg_image_options){.reader = reader}, &bitmap, log);
    efg_bitmap_free(&bitmap);
    return loaded;
}

static bool load_texture_of_effect(const char *path, efg_file_reader reader, efg_log *log)
{
    efg_effect *effect = efg_effect_load(path, NULL, log);
    efg_bitmap bitmap;
    bool loaded = efg_bitmap_for_param(efg_defaults(effect), efg_param_at(effect, 0),
                                       &(efg_image_options){.reader = reader}, &bitmap, log);
    efg_bitmap_free(&bitmap);
    efg_effect_free(effect);
    return loaded;
}

static bool load_mesh(const char *path, efg_file_reader reader, efg_log *log)
{
    efg_model model;
    bool loaded = efg_model_load(path, &(efg_model_options){.reader = reader}, &model, log);
    efg_model_free(&model);
    return loaded;
}

static bool load_descriptor(const char *path, efg_file_reader reader, efg_log *log)
{
    efg_descriptor *descriptor = efg_descriptor_load(path, &(efg_descriptor_options){.reader = reader}, log);
    efg_effect *effect =
        descriptor ? efg_descriptor_load_effect(descriptor, &(efg_load_options){.reader = reader}, log) : NULL;
    efg_effect_free(effect);
    efg_descriptor_free(descriptor);
    return effect;
}

static void assert_confined(Loader *load, const char *path)
{
    efg_log log = {0};
    assert_true(load(path, (efg_file_reader){0}, NULL));
    assert_true(load(
        path, (efg_file_reader){.folders = (const char *[]){scratch_path("mod"), scratch_path("home"), NULL}}, NULL));
    assert_false(load(path, (efg_file_reader){.folders = (const char *[]){scratch_path("mod"), NULL}}, &log));
    assert_contains(efg_log_text(&log), OUTSIDE);
    efg_log_free(&log);
}

static const char *link_to(const char *target, const char *name)
{
    assert_int_equal(symlink(target, scratch_path(name)), 0);
    return scratch_path(name);
}

TEST(images_stay_in_the_folders)
{
    assert_confined(load_image, link_to(scratch_file("home/a.pgm", PICTURE), "mod/link.pgm"));
    assert_confined(load_image, scratch_path("home/a.pgm"));
    assert_confined(
        load_texture_of_effect,
        scratch_file("mod/a.fx", "texture T < string File = \"..\\\\HOME\\\\a.pgm\"; >; technique { pass {} }"));
}

TEST(meshes_stay_in_the_folders)
{
    link_to(scratch_file("home/indices", "return {i0 = {0, 0, 0}}"), "mod/a.index.mesh");
    assert_confined(load_mesh, scratch_file("mod/a.vertex.mesh", "return {v0 = {position = {0, 0}}}"));

    scratch_file("home/a.mtl", "newmtl secret\nKd 1 0 0\n");
    assert_confined(load_mesh, scratch_file("mod/a.obj", "mtllib ../home/a.mtl\nusemtl secret\n"
                                                         "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));

    scratch_file("home/secret", "AAAAAAAAAAAABBBBAAAAAAAAAAAABBBBAAAA");
    assert_confined(
        load_mesh,
        scratch_file("mod/a.gltf",
                     "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],"
                     "\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
                     "\"buffers\":[{\"uri\":\"../home/secret\",\"byteLength\":36}],"
                     "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
                     "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}]}"));
}

TEST(descriptors_stay_in_the_folders)
{
    scratch_file("home/b.fx", "technique { pass {} }");
    assert_confined(load_descriptor, scratch_file("mod/a.xml", "<Effect name='../home/b.fx'/>"));
    scratch_file("mod/b.fx", "#include NAME");
    assert_confined(load_descriptor,
                    scratch_file("mod/b.xml",
                                 "<Effect name='b.fx'><Macros><macro name='NAME' value='\"../home/b.fx\"'/>"
                                 "</Macros></Effect>"));
    assert_confined(load_descriptor, scratch_file("home/c.xml", "<Effect name='b.fx'/>"));
}

/* A name that followed the link would tell where that leads. */
TEST(a_saved_descriptor_tells_nothing_of_what_is_outside)
{
    scratch_file("home/private/b.fx", "");
    link_to("private", "home/link");
    const char *path = scratch_file("mod/d.xml", "<Effect name='./x/../../home/link/b.fx'/>");
    efg_descriptor_options options = {.reader.folders = (const char *[]){scratch_path("mod"), NULL}};
    efg_descriptor *descriptor = efg_descriptor_load(path, &options, NULL);
    efg_blob text;
    assert_true(efg_descriptor_write(descriptor, scratch_path("mod/presets/d.xml"), &text, NULL));
    assert_string_equal(text.data, "<Effect name=\"../../home/link/b.fx\"/>");
    efg_blob_free(&text);
    efg_descriptor_free(descriptor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_stay_in_the_folders),
        cmocka_unit_test(meshes_stay_in_the_folders),
        cmocka_unit_test(descriptors_stay_in_the_folders),
        cmocka_unit_test(a_saved_descriptor_tells_nothing_of_what_is_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
