/* Numbers in a scene file, alone and in tables by name. */
#include "scene/reading.h"

#include <stdlib.h>

enum { MOST_NESTING = 8, MOST_VALUES = 1 << 16, MOST_NAMES = 1024 };

float read_number(const Script *script, int table, const char *name, float otherwise)
{
    return (float)script_number(script, table, name, otherwise);
}

float read_amount(const Script *script, int table, const char *name, float otherwise)
{
    float value = read_number(script, table, name, otherwise);
    if (value < 0)
        script_fail(script, table, "'%s' must be 0 or more", name);
    return value;
}

void read_three(const Script *script, int table, const char *name, float numbers[3])
{
    int count = script_numbers(script, table, name, numbers, 1, 3);
    if (count == 2)
        script_fail(script, table, "'%s' must be one number or three", name);
    if (count == 1)
        numbers[1] = numbers[2] = numbers[0];
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void read_named(Reading *reading, int table, const char *field, void *owner,
                void (*read)(Reading *reading, int table, const char *name, void *owner))
{
    const Script *script = reading->script;
    if (!script_table(script, table, field))
        return;
    int values = lua_gettop(script->lua);
    LIST(const char *) names = {0};
    for (lua_pushnil(script->lua); lua_next(script->lua, values); lua_pop(script->lua, 1)) {
        if (lua_type(script->lua, -2) != LUA_TSTRING)
            script_fail(script, values, "each of '%s' needs a name", field);
        LIST_PUSH(&script->job->scratch, names, lua_tostring(script->lua, -2));
    }
    if (names.count > MOST_NAMES)
        script_fail(script, values, "'%s' has at most %d names", field, MOST_NAMES);
    if (names.count > 1)
        qsort((void *)names.items, (size_t)names.count, sizeof *names.items, compare_texts);
    int mention = mention_of(reading, values);
    for (int i = 0; i < names.count; i++) {
        lua_pushstring(script->lua, names.items[i]);
        lua_rawget(script->lua, values);
        reading->scene->file.mention = mention;
        read(reading, values, names.items[i], owner);
        lua_pop(script->lua, 1);
    }
    lua_pop(script->lua, 1);
}

static bool gather_values(const Script *script, Floats *values, int depth)
{
    lua_State *lua = script->lua;
    if (lua_type(lua, -1) == LUA_TNUMBER || lua_isboolean(lua, -1)) {
        float value = lua_isboolean(lua, -1) ? (float)lua_toboolean(lua, -1) : (float)lua_tonumber(lua, -1);
        LIST_PUSH(&script->job->scratch, *values, value);
        return values->count <= MOST_VALUES;
    }
    int count = lua_istable(lua, -1) && depth < MOST_NESTING ? script_length(script, -1) : 0;
    bool is_sound = count > 0;
    for (int i = 1; is_sound && i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        is_sound = gather_values(script, values, depth + 1);
        lua_pop(lua, 1);
    }
    return is_sound;
}

const float *read_values(Reading *reading, int table, const char *name, int *count)
{
    reading->values.count = 0;
    if (!gather_values(reading->script, &reading->values, 0))
        script_fail(reading->script, table, "'%s' must be a number, a boolean, or a list of up to %d", name,
                    MOST_VALUES);
    *count = reading->values.count;
    return reading->values.items;
}
