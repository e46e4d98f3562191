#include "inputs.h"

#include <strings.h>

const Input GENERATED[] = {
    {"", KIND_NONE, NULL, 0, false},
    {"small.fx", KIND_SOURCE, make_source, 1, false},
    {"large.fx", KIND_SOURCE, make_source, 200, false},
    {"small.fxb", KIND_BINARY, make_fxb, 1, false},
    {"large.fxb", KIND_BINARY, make_fxb, 200, false},
    {"large.xnb", KIND_BINARY, make_xnb, 200, true},
    {"small.xml", KIND_DESCRIPTOR, make_descriptor, 1, false},
    {"large.xml", KIND_DESCRIPTOR, make_descriptor, 200, false},
    {"small-filled.fx", KIND_TEXTURE_SHADER, make_texture_shader, 32, false},
    {"large-filled.fx", KIND_TEXTURE_SHADER, make_texture_shader, 512, false},
    {"small.dds", KIND_DDS, make_dxt5_with_levels, 128, false},
    {"large.dds", KIND_DDS, make_dxt5_with_levels, 4096, false},
    {"large-no-levels.dds", KIND_DDS, make_dxt1_without_levels, 2048, true},
    {"large-cube.dds", KIND_DDS, make_cube, 1024, true},
    {"small.png", KIND_PICTURE, make_png, 128, false},
    {"large.png", KIND_PICTURE, make_png, 2048, false},
    {"large.jpg", KIND_PICTURE, make_jpeg, 2048, true},
    {"large.tga", KIND_PICTURE, make_tga, 2048, true},
    {"large.hdr", KIND_PICTURE, make_hdr, 1024, true},
    {"small.mesh", KIND_LUA_MESH, make_listed_mesh, 16, false},
    {"large.mesh", KIND_LUA_MESH, make_listed_mesh, 1000, true},
    {"large-computed.mesh", KIND_LUA_MESH, make_computed_mesh, 1000, true},
    {"small.obj", KIND_MODEL, make_obj, 16, false},
    {"large.obj", KIND_MODEL, make_obj, 300, true},
    {"large.x", KIND_MODEL, make_x, 300, true},
    {"large.glb", KIND_MODEL, make_glb, 300, false},
    {"small.lua", KIND_SCENE, make_forward_scene, 50, false},
    {"large.lua", KIND_SCENE, make_deferred_scene, 100000, false},
};

const int GENERATED_COUNT = COUNT_OF(GENERATED);

static const struct {
    Kind kind;
    const char *endings[11];
} ENDINGS[] = {
    {KIND_BINARY, {"fxb", "fxc", "fxo", "xnb", "cso", "vso", "pso"}},
    {KIND_DESCRIPTOR, {"xml"}},
    {KIND_DDS, {"dds"}},
    {KIND_PICTURE, {"png", "jpg", "jpeg", "bmp", "tga", "gif", "psd", "ppm", "pgm", "hdr"}},
    {KIND_LUA_MESH, {"mesh"}},
    {KIND_MODEL, {"x", "obj", "gltf", "glb", "fbx", "dae", "ply", "stl", "3ds"}},
    {KIND_SCENE, {"lua"}},
};

Input input_of_user(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (int i = 0; dot && i < COUNT_OF(ENDINGS); i++)
        for (const char *const *ending = ENDINGS[i].endings; *ending; ending++)
            if (strcasecmp(dot + 1, *ending) == 0)
                return (Input){.name = path, .kind = ENDINGS[i].kind};
    return (Input){.name = path, .kind = KIND_SOURCE};
}

bool make_input(const Input *input, const char *path, uint64_t seed)
{
    Making making = {fopen(path, "wb"), path, input->size, seed};
    if (!making.file)
        return false;
    bool is_made = input->make(&making) && !ferror(making.file);
    return fclose(making.file) == 0 && is_made;
}

bool write_blob(const Making *making, efg_blob *blob)
{
    bool is_written = fwrite(blob->data, 1, blob->size, making->file) == blob->size;
    efg_blob_free(blob);
    return is_written;
}
