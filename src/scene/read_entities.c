/* The entities of a scene file, as docs/scenes.md describes them. */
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

/* An entity's fields. A key's first are the same. */
/* clang-format off */
#define ENTITY_FIELDS(X) \
    X(POSITION, "position") \
    X(ROTATION, "rotation") \
    X(SCALE, "scale") \
    X(LOOK_AT, "look_at") \
    X(NAME, "name") \
    X(CHILDREN, "children") \
    X(PARENT, "parent") \
    X(MESH, "mesh") \
    X(MATERIAL, "material") \
    X(SUBSET, "subset") \
    X(MARGIN, "margin") \
    X(HIDDEN, "hidden") \
    X(SHADOW, "shadow") \
    X(CAMERA, "camera") \
    X(LIGHT, "light") \
    X(ANIMATION, "animation") \
    X(DATA, "data")
/* clang-format on */

#define AS_FIELD(name, text) FIELD_##name,
#define AS_TEXT(name, text) text,
typedef enum Field { ENTITY_FIELDS(AS_FIELD) FIELD_COUNT } Field;
static const char *const FIELD_NAMES[] = {ENTITY_FIELDS(AS_TEXT)};

/* A table, and which fields it has. Asking for one that it lacks is slow, and most entities lack most. */
typedef struct Record {
    int table;
    bool has[FIELD_COUNT];
} Record;

/* Of the table on top of the stack. It warns of unknown fields. */
static Record survey(const Script *script, const char *what, const char *const *names, int count)
{
    Record record = {.table = lua_gettop(script->lua)};
    bool has_unknown = false;
    for (lua_pushnil(script->lua); lua_next(script->lua, record.table); lua_pop(script->lua, 1)) {
        int field = script_match(script, -2, names, count);
        has_unknown |= field < 0;
        if (field >= 0)
            record.has[field] = true;
    }
    if (has_unknown)
        script_check_fields(script, record.table, what, names, count);
    return record;
}

static void read_placement(const Script *script, const Record *record, efg_placement *placement)
{
    float target[3];
    if (record->has[FIELD_POSITION])
        script_numbers(script, record->table, "position", placement->position, 3, 3);
    if (record->has[FIELD_ROTATION])
        script_numbers(script, record->table, "rotation", placement->rotation, 3, 3);
    if (record->has[FIELD_SCALE])
        read_three(script, record->table, "scale", placement->scale);
    if (record->has[FIELD_LOOK_AT] && script_numbers(script, record->table, "look_at", target, 3, 3))
        efg_look_at(placement, target);
}

/* ---- Components. Each takes its table from the top of the stack. ---- */

static bool read_camera(Reading *reading, efg_entity entity)
{
    static const char *const FIELDS[] = {"field_of_view", "height", "near", "far"};
    const Script *script = reading->script;
    script_check_fields(script, -1, "a camera", FIELDS, COUNT_OF(FIELDS));
    efg_scene_camera camera = {read_amount(script, -1, "field_of_view", 45), read_amount(script, -1, "height", 0),
                               read_amount(script, -1, "near", 0.1f), read_amount(script, -1, "far", 1000)};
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
                     .range = read_amount(script, -1, "range", 0),
                     .inner_angle = read_amount(script, -1, "inner_angle", 0),
                     .outer_angle = read_amount(script, -1, "outer_angle", 0),
                     .shadows = script_bool(script, -1, "shadows", false)};
    if (lamp.shadows && lamp.kind != EFG_LAMP_DIRECTIONAL)
        script_fail(script, -1, "only a directional light can have shadows");
    read_three(script, -1, "color", lamp.color);
    glm_vec3_scale(lamp.color, read_number(script, -1, "intensity", 1), lamp.color);
    reading->has_light = true;
    return efg_entity_set_lamp(reading->scene, entity, &lamp);
}

static void read_keys(const Script *script, const efg_placement *own, efg_animation *animation)
{
    static const char *const FIELDS[] = {"position", "rotation", "scale", "look_at", "time"};
    LIST(efg_key) keys = {0};
    for (int i = 0, count = script_length(script, -1); i < count; i++) {
        script_item(script, -1, i, "key");
        Record record = survey(script, "a key", FIELDS, COUNT_OF(FIELDS));
        efg_key key = {read_number(script, -1, "time", (float)i), *own};
        if (i > 0 && key.time < keys.items[i - 1].time)
            script_fail(script, -1, "keys must be in order of time");
        read_placement(script, &record, &key.placement);
        LIST_PUSH(&script->job->scratch, keys, key);
        lua_pop(script->lua, 1);
    }
    animation->keys = keys.items;
    animation->key_count = keys.count;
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
    Field field;
    bool (*read)(Reading *reading, efg_entity entity);
} COMPONENTS[] = {{FIELD_CAMERA, read_camera}, {FIELD_LIGHT, read_light}, {FIELD_ANIMATION, read_animation}};

/* ---- Entities ---- */

static void read_drawable(Reading *reading, const Record *record, efg_entity entity)
{
    const Script *script = reading->script;
    const bool *has = record->has;
    int table = record->table;
    if (!has[FIELD_MESH] || !script_field(script, table, "mesh"))
        return;
    efg_drawable drawable = {.mesh = read_scene_mesh(reading, table),
                             .subset = has[FIELD_SUBSET] ? script_integer(script, table, "subset", 0, INT32_MAX, 0) : 0,
                             .margin = has[FIELD_MARGIN] ? read_amount(script, table, "margin", 0) : 0,
                             .hidden = has[FIELD_HIDDEN] && script_bool(script, table, "hidden", false),
                             .no_shadow = has[FIELD_SHADOW] && !script_bool(script, table, "shadow", true)};
    lua_pop(script->lua, 1);
    if (drawable.subset)
        LIST_PUSH(&script->job->scratch, reading->subset_uses,
                  (SubsetUse){drawable.mesh, drawable.subset, mention_of(reading, table)});
    if (has[FIELD_MATERIAL] && script_field(script, table, "material")) {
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

static efg_entity add_named_entity(const Reading *reading, const Record *record)
{
    int table = record->table;
    lua_State *lua = reading->script->lua;
    const char *name = record->has[FIELD_NAME] ? script_text(reading->script, table, "name", NULL) : NULL;
    efg_entity entity = efg_entity_add(reading->scene, name);
    require_made(reading, table, entity && lua_checkstack(lua, LUA_MINSTACK), "entity");
    if (name && lua_getfield(lua, reading->named, name) == LUA_TNIL) {
        lua_pushinteger(lua, (lua_Integer)entity);
        lua_setfield(lua, reading->named, name);
    }
    lua_settop(lua, table);
    return entity;
}

static void read_list(Family *family, int table, const char *field, efg_entity parent);

static void read_components(Reading *reading, const Record *record, efg_entity entity)
{
    for (int i = 0; i < COUNT_OF(COMPONENTS); i++) {
        const char *name = FIELD_NAMES[COMPONENTS[i].field];
        if (record->has[COMPONENTS[i].field] && script_table(reading->script, record->table, name)) {
            require_made(reading, record->table, COMPONENTS[i].read(reading, entity), name);
            lua_settop(reading->script->lua, record->table);
        }
    }
    if (record->has[FIELD_DATA])
        read_named(reading, record->table, "data", &entity, read_datum);
}

/* The table on top of the stack. */
static void read_entity(Family *family, efg_entity parent)
{
    Reading *reading = family->reading;
    const Script *script = reading->script;
    Record record = survey(script, "an entity", FIELD_NAMES, FIELD_COUNT);
    efg_entity entity = add_named_entity(reading, &record);
    efg_placement placement = {.scale = {1, 1, 1}};
    read_placement(script, &record, &placement);
    require_made(reading, record.table,
                 efg_entity_place(reading->scene, entity, &placement) &&
                     efg_entity_set_parent(reading->scene, entity, parent),
                 "entity");
    const char *parent_name = record.has[FIELD_PARENT] ? script_text(script, record.table, "parent", NULL) : NULL;
    if (parent_name)
        LIST_PUSH(&script->job->scratch, family->orphans,
                  (Orphan){entity, parent_name, mention_of(reading, record.table)});
    read_drawable(reading, &record, entity);
    read_components(reading, &record, entity);
    if (record.has[FIELD_CHILDREN])
        read_list(family, record.table, "children", entity);
}

static void read_list(Family *family, int table, const char *field, efg_entity parent)
{
    const Script *script = family->reading->script;
    if (!script_table(script, table, field))
        return;
    for (int i = 0, count = script_length(script, -1); i < count; i++) {
        script_item(script, -1, i, "entity");
        read_entity(family, parent);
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

void read_entities(Reading *reading, int table)
{
    Family family = {.reading = reading};
    read_list(&family, table, "entities", 0);
    find_parents(&family);
}
