/* Meshes. How an input starts picks its format, and a form feed parts it into two files: a pair of Lua files, or an OBJ
 * file and its materials. */
#include "fuzz/target.h"

#include "base/arena.h"

#include <effigy/model.h>
#include <stdlib.h>

static bool starts_with(const Input *input, const char *text)
{
    return input->size >= strlen(text) && memcmp(input->data, text, strlen(text)) == 0;
}

static const char *name_of(const Input *input)
{
    if (starts_with(input, "xof"))
        return "a.x";
    if (starts_with(input, "mtllib"))
        return "a.obj";
    return input->size && memchr(input->data, '\f', input->size) ? "a.vertex.mesh" : "a.mesh";
}

static bool open_part(void *user, const char *path, const void **data, size_t *size)
{
    const Input *input = user;
    const char *feed = input->size && !starts_with(input, "xof") ? memchr(input->data, '\f', input->size) : NULL;
    bool is_first = strcmp(path, name_of(input)) == 0;
    if (!is_first && !feed)
        return false;
    size_t first_size = feed ? (size_t)(feed - input->data) : input->size;
    *data = is_first ? input->data : feed + 1;
    *size = is_first ? first_size : input->size - first_size - 1;
    return true;
}

static void check_model(const efg_model *model)
{
    for (int i = 0; i < model->subset_count; i++) {
        efg_subset subset = model->subsets[i];
        if (subset.material >= model->material_count || !model->materials[subset.material].name)
            abort();
        for (int at = subset.range.first; at < subset.range.first + subset.range.count; at++)
            if (at >= model->index_count || model->indices[at] >= (uint32_t)model->vertex_count)
                abort();
    }
}

/* Endless scripts are easy to come by, so the limits are low. */
bool try_input(const Input *input)
{
    efg_model_options options = {
        {.seconds = 0.05, .bytes = 32 << 20}, {.open = open_part, .user = (void *)input}, input->allocator};
    efg_model model;
    bool loaded = efg_model_load(name_of(input), &options, &model, input->log);
    check_model(&model);
    efg_model_free(&model);
    return loaded;
}

void give_samples(TakeSample *take)
{
    static const char *const SAMPLES[] = {
        "return {{position = {0, 0}, color = {1, 0, 0}, uv = {0, 1}}, -- a comment\n"
        "{Position = {0, 1, 2}, normal = {0, 0, 1}, shine = 1},\n{position = {1, 0}}, {0, 1, 2}}",
        "local m = setmetatable({}, {__index = {}}) for c in ('ab'):rep(2):gmatch('%a') do\n"
        "table.insert(m, {position = {#m, c:byte()}}) end m[#m + 1] = {0, 1, 2} return m",
        "return {v0 = {index = 0, position = {0, 0}}}\freturn {i0 = {index = 0, list = {0, 0, 0}}}",
        "mtllib m\n V 0 0 0\nusemtl a\nf 1 1 1\fnewmtl a\nmap_Kd b", "xof 0303txt 0032\nMesh{1;0;0;0;;1;3;0,0,0;;}"};
    for (int i = 0; i < COUNT_OF(SAMPLES); i++)
        take(SAMPLES[i], strlen(SAMPLES[i]));
}
