/* The steps that need no device. */
#include "tasks.h"

#include <effigy/bytecode.h>
#include <effigy/emit.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stb_image.h>

/* Frees what a call has written, and passes on whether it succeeded. */
static bool discard(bool is_done, efg_blob *output)
{
    efg_blob_free(output);
    return is_done;
}

/* ---- Effects ---- */

bool keep_effect(Work *work)
{
    work->effect = efg_effect_load(work->path, NULL, &work->log);
    return (work->instance = efg_instance_create(work->effect)) != NULL;
}

bool preprocess_source(Work *work)
{
    efg_blob text = {0};
    return discard(efg_preprocess(work->path, NULL, &text, &work->log), &text);
}

bool load_effect(Work *work)
{
    efg_effect *effect = efg_effect_load(work->path, NULL, &work->log);
    efg_effect_free(effect);
    return effect;
}

bool compile_effect(Work *work)
{
    efg_blob binary = {0};
    efg_effect *effect = efg_effect_load(work->path, NULL, &work->log);
    bool is_compiled = effect && efg_write_fxb(effect, NULL, &binary, &work->log);
    efg_effect_free(effect);
    return discard(is_compiled, &binary);
}

static bool inspect_param(const efg_effect *effect, efg_param param)
{
    efg_param_info info = efg_describe_param(effect, param);
    bool is_found = efg_find_param(effect, info.name);
    for (int i = 0; i < info.annotations; i++)
        is_found &= efg_describe_param(effect, efg_annotation_at(effect, param, i)).is_annotation;
    return is_found;
}

static bool inspect_technique(const efg_effect *effect, int technique)
{
    bool is_found = true;
    for (int pass = 0; pass < efg_describe_technique(effect, technique).passes; pass++)
        for (int i = 0; i < efg_describe_pass(effect, technique, pass).assignments; i++)
            is_found &= efg_pass_assignment(effect, technique, pass, i).name != NULL;
    return is_found;
}

/* Finds each parameter by its name, and describes it, its annotations and each state of each pass. */
bool inspect_effect(Work *work)
{
    bool is_found = true;
    for (int i = 0; i < efg_param_count(work->effect); i++)
        is_found &= inspect_param(work->effect, efg_param_at(work->effect, i));
    for (int i = 0; i < efg_technique_count(work->effect); i++)
        is_found &= inspect_technique(work->effect, i);
    return is_found;
}

bool translate_effect(Work *work)
{
    for (int technique = 0; efg_set_technique(work->instance, technique); technique++) {
        for (int pass = 0; pass < efg_pass_count(work->instance); pass++) {
            efg_glsl *glsl = efg_glsl_create(efg_pass_shader(work->instance, pass, EFG_STAGE_VERTEX),
                                             efg_pass_shader(work->instance, pass, EFG_STAGE_PIXEL), NULL, &work->log);
            if (!glsl)
                return false;
            efg_glsl_free(glsl);
        }
    }
    return true;
}

bool disassemble_binary(Work *work)
{
    efg_blob text = {0};
    return discard(efg_effect_listing(work->effect, NULL, &text, &work->log), &text);
}

bool decompile_binary(Work *work)
{
    efg_blob text = {0};
    return discard(efg_decompile(work->effect, &text, &work->log), &text);
}

bool load_descriptor(Work *work)
{
    efg_descriptor *descriptor = efg_descriptor_load(work->path, NULL, &work->log);
    efg_effect *effect = descriptor ? efg_descriptor_load_effect(descriptor, NULL, &work->log) : NULL;
    efg_instance *instance = efg_instance_create(effect);
    bool is_applied = instance && efg_descriptor_apply(descriptor, instance, NULL, NULL, &work->log);
    efg_instance_free(instance);
    efg_effect_free(effect);
    efg_descriptor_free(descriptor);
    return is_applied;
}

/* ---- Images and meshes ---- */

bool fill_texture(Work *work)
{
    bool is_filled =
        efg_bitmap_for_param(work->instance, efg_find_param(work->effect, "Map"), NULL, &work->bitmap, &work->log);
    efg_bitmap_free(&work->bitmap);
    return is_filled;
}

bool keep_bitmap(Work *work)
{
    return efg_bitmap_load(work->path, NULL, &work->bitmap, &work->log);
}

bool load_bitmap(Work *work)
{
    bool is_loaded = keep_bitmap(work);
    efg_bitmap_free(&work->bitmap);
    return is_loaded;
}

bool encode_bitmap(Work *work)
{
    efg_blob png = {0};
    return discard(efg_encode_png(&work->bitmap.image, &png, &work->log), &png);
}

bool load_model(Work *work)
{
    efg_model model;
    bool is_loaded = efg_model_load(work->path, NULL, &model, &work->log);
    efg_model_free(&model);
    return is_loaded;
}

/* ---- What others' libraries take by themselves ---- */

bool decode_with_stb(Work *work)
{
    int width, height, channels;
    void *pixels = stbi_is_hdr(work->path) ? (void *)stbi_loadf(work->path, &width, &height, &channels, STBI_rgb_alpha)
                                           : stbi_load(work->path, &width, &height, &channels, STBI_rgb_alpha);
    stbi_image_free(pixels);
    return pixels;
}

/* The file may be anyone's, so it gets only what reaches nothing outside. Lua's time leaves out closing its state. */
bool run_with_lua(Work *work)
{
    static const luaL_Reg LIBRARIES[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_UTF8LIBNAME, luaopen_utf8}};
    lua_State *lua = luaL_newstate();
    if (!lua)
        return false;
    for (int i = 0; i < COUNT_OF(LIBRARIES); i++)
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, true);
    return luaL_dostring(lua, "load, loadfile, dofile = nil") == LUA_OK &&
           luaL_loadfilex(lua, work->path, "t") == LUA_OK && lua_pcall(lua, 0, 0, 0) == LUA_OK;
}
