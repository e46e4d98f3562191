/* A scene file's own table and its settings, as docs/scenes.md describes them. */
#include "scene/reading.h"

static void read_shadows(const Script *script, efg_scene_settings *settings)
{
    static const char *const FIELDS[] = {"size", "cascades", "distance"};
    script_check_fields(script, -1, "'shadows'", FIELDS, COUNT_OF(FIELDS));
    settings->shadow_size = script_integer(script, -1, "size", 32, EFG_MAX_IMAGE_SIDE / 2, 0);
    settings->cascades = script_integer(script, -1, "cascades", 1, 4, 0);
    settings->shadow_distance = read_amount(script, -1, "distance", 0);
    lua_pop(script->lua, 1);
}

static void read_settings(const Reading *reading, int table)
{
    static const char *const PIPELINES[] = {"plain", "forward", "deferred"};
    static const char *const FILTERS[] = {"anisotropic", "linear", "point"};
    const Script *script = reading->script;
    efg_scene_settings *settings = &reading->scene->settings;
    settings->pipeline = (efg_pipeline)script_choice(script, table, "pipeline", PIPELINES, COUNT_OF(PIPELINES),
                                                     reading->has_light ? EFG_PIPELINE_FORWARD : EFG_PIPELINE_PLAIN);
    settings->filtering = (efg_filtering)script_choice(script, table, "filtering", FILTERS, COUNT_OF(FILTERS), 0);
    script_numbers(script, table, "background", settings->background, 3, 4);
    read_three(script, table, "ambient", settings->ambient);
    settings->exposure = read_amount(script, table, "exposure", 1);
    settings->glow = read_amount(script, table, "glow", 0);
    settings->samples = script_integer(script, table, "samples", 1, 64, 1);
    settings->linear_textures = !script_bool(script, table, "srgb", true);
    settings->show_targets = script_bool(script, table, "show_targets", false);
    if (script_table(script, table, "shadows"))
        read_shadows(script, settings);
}

static void read_posts(Reading *reading, int table)
{
    const Script *script = reading->script;
    if (!script_table(script, table, "post"))
        return;
    int list = lua_gettop(script->lua);
    for (int i = 0, count = script_length(script, -1); i < count; i++) {
        lua_rawgeti(script->lua, -1, i + 1);
        require_made(reading, list, efg_scene_add_post(reading->scene, read_scene_material(reading, list)),
                     "post effect");
        lua_pop(script->lua, 1);
    }
    lua_pop(script->lua, 1);
}

static int new_table(lua_State *lua)
{
    lua_newtable(lua);
    return lua_gettop(lua);
}

void read_scene(Reading *reading, int table)
{
    static const char *const FIELDS[] = {"entities", "pipeline",  "background", "ambient", "exposure", "glow",
                                         "samples",  "filtering", "srgb",       "shadows", "post",     "show_targets"};
    const Script *script = reading->script;
    script_check_fields(script, table, "a scene", FIELDS, COUNT_OF(FIELDS));
    if (!script_table(script, table, "entities"))
        script_fail(script, table, "a scene needs a list of 'entities'");
    reading->meshes = new_table(script->lua);
    reading->materials = new_table(script->lua);
    reading->named = new_table(script->lua);
    reading->mentioned = new_table(script->lua);
    read_entities(reading, table);
    read_settings(reading, table);
    read_posts(reading, table);
}
