/* The limits of a scene file. A few lines of Lua can use one table a billion times, so the file is weighed as the
 * reader will walk it, with a table counted at each use, before anything is made. What is of a wrong type weighs
 * nothing, and is left for the reader to report. */
#include "assets/words.h"
#include "scene/reading.h"

enum { BYTES_IN_A_PART = 16, DEEPEST = 2 * MOST_GENERATIONS + 32 };

/* What a value is, by where it stands. */
typedef enum Role {
    ROLE_NONE, /* the reader takes only a few numbers of it, or nothing */
    ROLE_SCENE,
    ROLE_ENTITIES,
    ROLE_ENTITY,
    ROLE_ANIMATION,
    ROLE_KEYS,
    ROLE_FLAT, /* a table whose values have no role */
    ROLE_NUMBERS,
    ROLE_MESH,
    ROLE_POSTS,
    ROLE_MATERIAL,
    ROLE_VALUES,
    ROLE_TEXTURES,
    ROLE_COUNT
} Role;

/* The roles of a table's values, by field. The first row with no field is for all others. */
static const struct {
    const char *field;
    Role role;
} WITHIN[ROLE_COUNT][8] = {
    [ROLE_SCENE] = {{"entities", ROLE_ENTITIES}, {"post", ROLE_POSTS}, {"shadows", ROLE_FLAT}},
    [ROLE_ENTITIES] = {{NULL, ROLE_ENTITY}},
    [ROLE_ENTITY] = {{"mesh", ROLE_MESH},
                     {"material", ROLE_MATERIAL},
                     {"children", ROLE_ENTITIES},
                     {"animation", ROLE_ANIMATION},
                     {"light", ROLE_FLAT},
                     {"camera", ROLE_FLAT},
                     {"data", ROLE_NUMBERS}},
    [ROLE_ANIMATION] = {{"keys", ROLE_KEYS}},
    [ROLE_KEYS] = {{NULL, ROLE_FLAT}},
    [ROLE_NUMBERS] = {{NULL, ROLE_NUMBERS}},
    [ROLE_MESH] = {{NULL, ROLE_FLAT}},
    [ROLE_POSTS] = {{NULL, ROLE_MATERIAL}},
    [ROLE_MATERIAL] = {{"values", ROLE_VALUES}, {"textures", ROLE_TEXTURES}, {"defines", ROLE_FLAT}},
    [ROLE_VALUES] = {{NULL, ROLE_NUMBERS}},
    [ROLE_TEXTURES] = {{NULL, ROLE_MATERIAL}},
};

#define AS_LIMIT(name, most, bytes, what) {most, bytes, what},
static const struct {
    size_t most, bytes;
    const char *what;
} LIMITS[] = {TALLIES(AS_LIMIT)};

typedef struct Weighing {
    Reading *reading;
    int meshes, materials; /* stack indices of the sets of those that have been weighed */
    int depth;
} Weighing;

void tally(Reading *reading, int table, Tally kind, size_t amount)
{
    reading->tallies[kind] += amount;
    reading->bytes += amount * LIMITS[kind].bytes;
    if (reading->tallies[kind] > LIMITS[kind].most)
        job_fail(reading->script->job, script_pos(reading->script, table), CODE_LIMIT,
                 "a scene file has at most %zu %s", LIMITS[kind].most, LIMITS[kind].what);
    if (reading->limits.bytes && reading->bytes > reading->limits.bytes)
        job_fail(reading->script->job, script_pos(reading->script, table), CODE_LIMIT,
                 "the scene needs more than its limit of %zu MiB of memory", reading->limits.bytes >> 20);
}

/* Of the value on top of the stack, which is then remembered. */
static bool is_new(lua_State *lua, int set)
{
    lua_pushvalue(lua, -1);
    bool was_seen = lua_rawget(lua, set) != LUA_TNIL;
    lua_pop(lua, 1);
    if (was_seen)
        return false;
    lua_pushvalue(lua, -1);
    lua_pushboolean(lua, true);
    lua_rawset(lua, set);
    return true;
}

static Role role_within(Role owner, const char *key)
{
    int row = 0;
    while (WITHIN[owner][row].field && !(key && is_word(key, WITHIN[owner][row].field)))
        row++;
    return WITHIN[owner][row].role;
}

/* Null, with a length of 0, for what is no string. */
static const char *text_at(lua_State *lua, int index, size_t *length)
{
    *length = 0;
    return lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, length) : NULL;
}

static void weigh(Weighing *weighing, int owner, Role role);

static void weigh_fields(Weighing *weighing, int table, Role role)
{
    Reading *reading = weighing->reading;
    lua_State *lua = reading->script->lua;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        size_t key_length, text_length;
        const char *key = text_at(lua, -2, &key_length), *text = text_at(lua, -1, &text_length);
        tally(reading, table, TALLY_PARTS, 1 + (key_length + text_length) / BYTES_IN_A_PART);
        if (role == ROLE_VALUES || role == ROLE_TEXTURES)
            tally(reading, table, TALLY_SETTINGS, 1);
        if (lua_istable(lua, -1) || (text && role != ROLE_TEXTURES))
            weigh(weighing, table, role_within(role, key));
    }
}

/* The value on top of the stack. A mesh or a material is made once, and so is weighed once. */
static void weigh(Weighing *weighing, int owner, Role role)
{
    Reading *reading = weighing->reading;
    lua_State *lua = reading->script->lua;
    if (role == ROLE_ENTITY)
        tally(reading, owner, TALLY_ENTITIES, 1);
    else if (role == ROLE_MESH && is_new(lua, weighing->meshes))
        tally(reading, owner, TALLY_MESHES, 1);
    else if (role == ROLE_MATERIAL && is_new(lua, weighing->materials))
        tally(reading, owner, TALLY_MATERIALS, 1);
    else if (role == ROLE_NONE || role == ROLE_MESH || role == ROLE_MATERIAL)
        return;
    if (!lua_istable(lua, -1))
        return;
    if (++weighing->depth > DEEPEST)
        job_fail(reading->script->job, script_pos(reading->script, owner), CODE_LIMIT,
                 "entities nest at most %d deep, and other tables less", MOST_GENERATIONS);
    weigh_fields(weighing, lua_gettop(lua), role);
    weighing->depth--;
}

void weigh_scene(Reading *reading, int table)
{
    lua_State *lua = reading->script->lua;
    require_made(reading, table, lua_checkstack(lua, 2 * DEEPEST + LUA_MINSTACK), "scene");
    lua_newtable(lua);
    lua_newtable(lua);
    weigh_fields(&(Weighing){reading, lua_gettop(lua) - 1, lua_gettop(lua), 0}, table, ROLE_SCENE);
    lua_pop(lua, 2);
}
