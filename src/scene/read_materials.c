/* The meshes and materials of a scene file. Each is made once, however many entities name it. */
#include "assets/models.h"
#include "assets/paths.h"
#include "scene/reading.h"

enum { MOST_NESTING = 8, DEFAULT_PAINTING = 256 };

/* What was made of the value on top of the stack, or null. */
static void *recall(lua_State *lua, int memory)
{
    lua_pushvalue(lua, -1);
    lua_rawget(lua, memory);
    void *made = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return made;
}

static void remember(lua_State *lua, int memory, void *made)
{
    lua_pushvalue(lua, -1);
    lua_pushlightuserdata(lua, made);
    lua_rawset(lua, memory);
}

static const char *path_of(const Reading *reading, const char *name)
{
    return name ? path_beside(&reading->script->job->scratch, reading->path, name) : NULL;
}

efg_scene_mesh *read_scene_mesh(Reading *reading, int owner)
{
    lua_State *lua = reading->script->lua;
    efg_scene_mesh *mesh = recall(lua, reading->meshes);
    if (mesh)
        return mesh;
    if (lua_istable(lua, -1)) {
        Draft draft = read_mesh_table(reading->script, lua_gettop(lua));
        efg_model model = finish_model(reading->script->job, &draft);
        mesh = efg_scene_add_model(reading->scene, &model);
    } else if (lua_type(lua, -1) == LUA_TSTRING) {
        const char *name = lua_tostring(lua, -1);
        mesh = efg_scene_add_mesh(reading->scene, efg_find_shape(name) >= 0 ? name : path_of(reading, name));
    } else {
        script_fail(reading->script, owner, "a mesh must be a file's name, a shape's name or a table");
    }
    require_made(reading, owner, mesh, "mesh");
    note_need(reading, owner, mesh->resource);
    remember(lua, reading->meshes, mesh);
    return mesh;
}

static void read_value(Reading *reading, int table, const char *name, void *material)
{
    int count;
    const float *values = read_values(reading, table, name, &count);
    require_made(reading, table, efg_material_set_floats(material, name, values, count), "value");
}

/* Of what the material on top of the stack paints. */
static efg_image read_size(Reading *reading)
{
    float size[2] = {DEFAULT_PAINTING};
    if (script_numbers(reading->script, -1, "size", size, 1, 2) < 2)
        size[1] = size[0];
    if (fminf(size[0], size[1]) < 1 || fmaxf(size[0], size[1]) > EFG_MAX_IMAGE_SIDE)
        script_fail(reading->script, -1, "'size' must be from 1 to %d", EFG_MAX_IMAGE_SIDE);
    tally(reading, -1, TALLY_TEXELS, (size_t)size[0] * (size_t)size[1]);
    return (efg_image){.width = (int)size[0], .height = (int)size[1]};
}

static void read_texture(Reading *reading, int table, const char *name, void *material)
{
    const Script *script = reading->script;
    if (lua_type(script->lua, -1) == LUA_TSTRING) {
        const char *path = path_of(reading, lua_tostring(script->lua, -1));
        require_made(reading, table, efg_material_set_texture(material, name, path), "texture");
        note_need(reading, table, find_setting(material, name)->file);
        return;
    }
    if (!lua_istable(script->lua, -1))
        script_fail(script, table, "the texture '%s' must be a file's name or a material", name);
    efg_scene_material *painter = read_scene_material(reading, table);
    efg_image size = painter->paintings ? efg_describe_texture(painter->paintings->texture) : read_size(reading);
    reading->scene->file.mention = mention_of(reading, table);
    require_made(reading, table, efg_material_paint_texture(material, name, painter, size.width, size.height),
                 "texture");
}

static void read_defines(const Script *script, int table, efg_material_options *options)
{
    if (!script_table(script, table, "defines"))
        return;
    LIST(const char *) defines = {0};
    for (int i = 0, count = script_length(script, -1); i < count; i++) {
        if (lua_rawgeti(script->lua, -1, i + 1) != LUA_TSTRING)
            script_fail(script, table, "each of 'defines' must be text, such as \"LAYERS=3\"");
        LIST_PUSH(&script->job->scratch, defines, lua_tostring(script->lua, -1));
        lua_pop(script->lua, 1);
    }
    options->defines = defines.items;
    options->define_count = defines.count;
    lua_pop(script->lua, 1);
}

static efg_scene_material *make_material(Reading *reading, int table, const efg_material_options *options)
{
    efg_scene *scene = reading->scene;
    int effects = scene->effects.count;
    scene->file.mention = mention_of(reading, table);
    efg_scene_material *material = efg_scene_add_material(scene, options);
    require_made(reading, table, material, "material");
    if (scene->effects.count > effects) {
        tally(reading, table, TALLY_EFFECTS, 1);
        note_need(reading, table, material->shared->resource);
    }
    return material;
}

static efg_scene_material *read_material_table(Reading *reading, int table)
{
    static const char *const FIELDS[] = {"effect", "vertex",   "pixel",   "technique", "defines",
                                         "values", "textures", "blended", "size"};
    const Script *script = reading->script;
    script_check_fields(script, table, "a material", FIELDS, COUNT_OF(FIELDS));
    efg_material_options options = {.effect = path_of(reading, script_text(script, table, "effect", NULL)),
                                    .vertex = path_of(reading, script_text(script, table, "vertex", NULL)),
                                    .pixel = path_of(reading, script_text(script, table, "pixel", NULL)),
                                    .technique = script_text(script, table, "technique", NULL),
                                    .blended = script_bool(script, table, "blended", false)};
    if (options.effect && (options.vertex || options.pixel))
        script_fail(script, table, "a material has an 'effect' or loose shaders, and not both");
    if (++reading->depth > MOST_NESTING)
        script_fail(script, table, "materials that paint textures nest at most %d deep", MOST_NESTING);
    read_defines(script, table, &options);
    efg_scene_material *material = make_material(reading, table, &options);
    read_named(reading, table, "values", material, read_value);
    read_named(reading, table, "textures", material, read_texture);
    reading->depth--;
    return material;
}

efg_scene_material *read_scene_material(Reading *reading, int owner)
{
    lua_State *lua = reading->script->lua;
    efg_scene_material *material = recall(lua, reading->materials);
    if (material)
        return material;
    require_made(reading, owner, lua_checkstack(lua, LUA_MINSTACK), "material");
    if (lua_istable(lua, -1))
        material = read_material_table(reading, lua_gettop(lua));
    else if (lua_type(lua, -1) == LUA_TSTRING)
        material =
            make_material(reading, owner, &(efg_material_options){.effect = path_of(reading, lua_tostring(lua, -1))});
    else
        script_fail(reading->script, owner, "a material must be a file's name or a table");
    remember(lua, reading->materials, material);
    return material;
}
