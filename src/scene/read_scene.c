/* The settings and entities of a scene file, as docs/scenes.md describes them. */
#include "scene/reading.h"

/* An entity that names its parent, which may come later. */
typedef struct Orphan {
    efg_entity entity;
    const char *parent;
    int mention;
} Orphan;

typedef struct Family {
    Reading *reading;
    LIST(Orphan) orphans;
} Family;

static float number(const Script *script, int table, const char *name, float otherwise)
{
    return (float)script_number(script, table, name, otherwise);
}

static float amount(const Script *script, int table, const char *name, float otherwise)
{
    float value = number(script, table, name, otherwise);
    if (value < 0 || isinf(value))
        script_fail(script, table, "'%s' must be 0 or more, and fit a float", name);
    return value;
}

/* Three numbers, or one for all three. */
static void read_three(const Script *script, int table, const char *name, float numbers[3])
{
    int count = script_numbers(script, table, name, numbers, 1, 3);
    if (count == 2)
        script_fail(script, table, "'%s' must be one number or three", name);
    if (count == 1)
        numbers[1] = numbers[2] = numbers[0];
}

static void read_placement(const Script *script, int table, efg_placement *placement)
{
    float target[3];
    script_numbers(script, table, "position", placement->position, 3, 3);
    script_numbers(script, table, "rotation", placement->rotation, 3, 3);
    read_three(script, table, "scale", placement->scale);
    if (script_numbers(script, table, "look_at", target, 3, 3))
        efg_look_at(placement, target);
}

/* ---- Components. Each takes its table from the top of the stack. ---- */

static bool read_camera(Reading *reading, efg_entity entity)
{
    static const char *const FIELDS[] = {"field_of_view", "height", "near", "far"};
    const Script *script = reading->script;
    script_check_fields(script, -1, "a camera", FIELDS, COUNT_OF(FIELDS));
    efg_scene_camera camera = {amount(script, -1, "field_of_view", 45), amount(script, -1, "height", 0),
                               amount(script, -1, "near", 0.1f), amount(script, -1, "far", 1000)};
    if (camera.near_plane == 0 || camera.far_plane <= camera.near_plane)
        script_fail(script, -1, "'near' must be above 0, and 'far' above 'near'");
    return efg_entity_set_camera(reading->scene, entity, &camera);
}

static bool read_light(Reading *reading, efg_entity entity)
{
    static const char *const FIELDS[] = {"kind",        "color",       "intensity", "range",
                                         "inner_angle", "outer_angle", "shadows"};
    static const char *const KINDS[] = {"point", "spot", "directional"};
    const Script *script = reading->script;
    script_check_fields(script, -1, "a light", FIELDS, COUNT_OF(FIELDS));
    efg_lamp lamp = {.kind = (efg_lamp_kind)script_choice(script, -1, "kind", KINDS, COUNT_OF(KINDS), EFG_LAMP_POINT),
                     .color = {1, 1, 1},
                     .range = amount(script, -1, "range", 0),
                     .inner_angle = amount(script, -1, "inner_angle", 0),
                     .outer_angle = amount(script, -1, "outer_angle", 0),
                     .shadows = script_bool(script, -1, "shadows", false)};
    if (lamp.shadows && lamp.kind != EFG_LAMP_DIRECTIONAL)
        script_fail(script, -1, "only a directional light can have shadows");
    read_three(script, -1, "color", lamp.color);
    glm_vec3_scale(lamp.color, number(script, -1, "intensity", 1), lamp.color);
    reading->has_light = true;
    return efg_entity_set_lamp(reading->scene, entity, &lamp);
}

static void read_keys(const Script *script, const efg_placement *own, efg_animation *animation)
{
    static const char *const FIELDS[] = {"time", "position", "rotation", "scale", "look_at"};
    animation->key_count = script_length(script, -1);
    efg_key *keys = NEW_ARRAY(&script->job->scratch, efg_key, animation->key_count + 1);
    for (int i = 0; i < animation->key_count; i++) {
        script_item(script, -1, i, "key");
        script_check_fields(script, -1, "a key", FIELDS, COUNT_OF(FIELDS));
        keys[i] = (efg_key){number(script, -1, "time", (float)i), *own};
        if (i > 0 && keys[i].time < keys[i - 1].time)
            script_fail(script, -1, "keys must be in order of time");
        read_placement(script, -1, &keys[i].placement);
        lua_pop(script->lua, 1);
    }
    animation->keys = keys;
}

static bool read_animation(Reading *reading, efg_entity entity)
{
    static const char *const FIELDS[] = {"spin", "sway", "period", "phase", "keys", "once"};
    const Script *script = reading->script;
    script_check_fields(script, -1, "an animation", FIELDS, COUNT_OF(FIELDS));
    efg_animation animation = {.period = {1, 1, 1}, .once = script_bool(script, -1, "once", false)};
    script_numbers(script, -1, "spin", animation.spin, 3, 3);
    read_three(script, -1, "sway", animation.sway);
    read_three(script, -1, "period", animation.period);
    read_three(script, -1, "phase", animation.phase);
    if (script_table(script, -1, "keys")) {
        read_keys(script, &entity_of(reading->scene, entity)->placement, &animation);
        lua_pop(script->lua, 1);
    }
    return efg_entity_set_animation(reading->scene, entity, &animation);
}

static const struct {
    const char *name;
    bool (*read)(Reading *reading, efg_entity entity);
} COMPONENTS[] = {{"camera", read_camera}, {"light", read_light}, {"animation", read_animation}};

/* ---- Entities ---- */

static void read_drawable(Reading *reading, int table, efg_entity entity)
{
    const Script *script = reading->script;
    if (!script_field(script, table, "mesh"))
        return;
    efg_drawable drawable = {.mesh = read_scene_mesh(reading, table),
                             .subset = script_integer(script, table, "subset", 0, INT32_MAX, 0),
                             .margin = amount(script, table, "margin", 0),
                             .hidden = script_bool(script, table, "hidden", false),
                             .no_shadow = !script_bool(script, table, "shadow", true)};
    lua_pop(script->lua, 1);
    if (drawable.subset)
        LIST_PUSH(&script->job->scratch, reading->subset_uses,
                  (SubsetUse){drawable.mesh, drawable.subset, mention_of(reading, table)});
    if (script_field(script, table, "material")) {
        drawable.material = read_scene_material(reading, table);
        lua_pop(script->lua, 1);
    } else {
        reading->standard = reading->standard ? reading->standard : efg_scene_add_material(reading->scene, NULL);
        drawable.material = reading->standard;
    }
    require_made(reading, table, efg_entity_set_drawable(reading->scene, entity, &drawable), "entity");
}

static void read_datum(Reading *reading, int table, const char *name, void *entity)
{
    int count;
    const float *values = read_values(reading, table, name, &count);
    require_made(reading, table, add_datum(reading->scene, *(efg_entity *)entity, name, values, count), "entity");
}

static efg_entity add_named_entity(const Reading *reading, int table)
{
    lua_State *lua = reading->script->lua;
    const char *name = script_text(reading->script, table, "name", NULL);
    efg_entity entity = efg_entity_add(reading->scene, name);
    require_made(reading, table, entity && lua_checkstack(lua, LUA_MINSTACK), "entity");
    if (name && lua_getfield(lua, reading->named, name) == LUA_TNIL) {
        lua_pushinteger(lua, (lua_Integer)entity);
        lua_setfield(lua, reading->named, name);
    }
    lua_settop(lua, table);
    return entity;
}

static void read_entities(Family *family, int table, const char *field, efg_entity parent);

static void read_entity(Family *family, int table, efg_entity parent)
{
    static const char *const FIELDS[] = {"name",   "position", "rotation", "scale",  "look_at",  "children",
                                         "parent", "mesh",     "material", "subset", "margin",   "hidden",
                                         "shadow", "camera",   "light",    "data",   "animation"};
    Reading *reading = family->reading;
    const Script *script = reading->script;
    script_check_fields(script, table, "an entity", FIELDS, COUNT_OF(FIELDS));
    efg_entity entity = add_named_entity(reading, table);
    efg_placement placement = {.scale = {1, 1, 1}};
    read_placement(script, table, &placement);
    require_made(reading, table,
                 efg_entity_place(reading->scene, entity, &placement) &&
                     efg_entity_set_parent(reading->scene, entity, parent),
                 "entity");
    const char *parent_name = script_text(script, table, "parent", NULL);
    if (parent_name)
        LIST_PUSH(&script->job->scratch, family->orphans, (Orphan){entity, parent_name, mention_of(reading, table)});
    read_drawable(reading, table, entity);
    for (int i = 0; i < COUNT_OF(COMPONENTS); i++) {
        if (script_table(script, table, COMPONENTS[i].name))
            require_made(reading, table, COMPONENTS[i].read(reading, entity), COMPONENTS[i].name);
        lua_settop(script->lua, table);
    }
    read_named(reading, table, "data", &entity, read_datum);
    read_entities(family, table, "children", entity);
}

static void read_entities(Family *family, int table, const char *field, efg_entity parent)
{
    const Script *script = family->reading->script;
    if (!script_table(script, table, field))
        return;
    for (int i = 0, count = script_length(script, -1); i < count; i++) {
        script_item(script, -1, i, "entity");
        read_entity(family, lua_gettop(script->lua), parent);
        lua_pop(script->lua, 1);
    }
    lua_pop(script->lua, 1);
}

static void find_parents(const Family *family)
{
    const Reading *reading = family->reading;
    lua_State *lua = reading->script->lua;
    for (int i = 0; i < family->orphans.count; i++) {
        const Orphan *orphan = &family->orphans.items[i];
        if (lua_getfield(lua, reading->named, orphan->parent) == LUA_TNIL)
            job_fail(reading->script->job, pos_of_mention(reading, orphan->mention), CODE_BAD_PARENT,
                     "no entity is named '%s'", orphan->parent);
        if (!efg_entity_set_parent(reading->scene, orphan->entity, (efg_entity)lua_tointeger(lua, -1)))
            job_fail(reading->script->job, pos_of_mention(reading, orphan->mention), CODE_BAD_PARENT,
                     "'%s' cannot be its parent", orphan->parent);
        lua_pop(lua, 1);
    }
}

/* ---- The scene ---- */

static void read_shadows(const Script *script, efg_scene_settings *settings)
{
    static const char *const FIELDS[] = {"size", "cascades", "distance"};
    script_check_fields(script, -1, "'shadows'", FIELDS, COUNT_OF(FIELDS));
    settings->shadow_size = script_integer(script, -1, "size", 32, EFG_MAX_IMAGE_SIDE / 2, 0);
    settings->cascades = script_integer(script, -1, "cascades", 1, 4, 0);
    settings->shadow_distance = amount(script, -1, "distance", 0);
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
    settings->exposure = amount(script, table, "exposure", 1);
    settings->glow = amount(script, table, "glow", 0);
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
    for (int i = 1, count = script_length(script, -1); i <= count; i++) {
        lua_rawgeti(script->lua, -1, i);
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
    Family family = {.reading = reading};
    read_entities(&family, table, "entities", 0);
    find_parents(&family);
    read_settings(reading, table);
    read_posts(reading, table);
}
