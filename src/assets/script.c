/* Reading the tables that a script returns. */
#include "assets/script.h"

#include "assets/codes.h"
#include "assets/sandbox.h"
#include "assets/words.h"
#include "base/log.h"

#include <float.h>
#include <lauxlib.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void script_fail(const Script *script, int table, const char *format, ...)
{
    char text[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    job_fail(script->job, script_pos(script, table), CODE_SCRIPT_DATA, "%s", text);
}

bool script_next(const Script *script, int table)
{
    check_time(sandbox_of(script->lua));
    return lua_next(script->lua, table);
}

static void count_progress(const Script *script)
{
    Sandbox *sandbox = sandbox_of(script->lua);
    earn_time(sandbox, SECONDS_A_TABLE);
    check_time(sandbox);
}

int script_match(const Script *script, int key, const char *const *names, int count)
{
    const char *text = lua_type(script->lua, key) == LUA_TSTRING ? lua_tostring(script->lua, key) : NULL;
    for (int i = 0; text && i < count; i++)
        if (is_word(text, names[i]))
            return i;
    return -1;
}

int script_field(const Script *script, int table, const char *name)
{
    lua_State *lua = script->lua;
    table = lua_absindex(lua, table);
    count_progress(script);
    lua_pushstring(lua, name);
    if (lua_rawget(lua, table) != LUA_TNIL)
        return lua_type(lua, -1);
    for (; script_next(script, table); lua_pop(lua, 1)) {
        if (script_match(script, -2, &name, 1) == 0) {
            lua_remove(lua, -2);
            return lua_type(lua, -1);
        }
    }
    return LUA_TNIL;
}

/* Pushes the field, if there is one. */
static bool field_of_type(const Script *script, int table, const char *name, int type, const char *wanted)
{
    table = lua_absindex(script->lua, table);
    int found = script_field(script, table, name);
    if (found && found != type)
        script_fail(script, table, "'%s' must be %s, and is a %s", name, wanted, lua_typename(script->lua, found));
    return found;
}

bool script_table(const Script *script, int table, const char *name)
{
    return field_of_type(script, table, name, LUA_TTABLE, "a table");
}

int script_length(const Script *script, int table)
{
    lua_Unsigned length = lua_rawlen(script->lua, table);
    return (int)MIN(length, INT_MAX);
}

void script_item(const Script *script, int table, int index, const char *what)
{
    table = lua_absindex(script->lua, table);
    count_progress(script);
    if (lua_rawgeti(script->lua, table, (lua_Integer)index + 1) != LUA_TTABLE)
        script_fail(script, table, "%s %d must be a table, and is a %s", what, index + 1,
                    luaL_typename(script->lua, -1));
}

static bool fits_float(double number)
{
    return fabs(number) <= FLT_MAX;
}

double script_number(const Script *script, int table, const char *name, double otherwise)
{
    if (!field_of_type(script, table, name, LUA_TNUMBER, "a number"))
        return otherwise;
    double number = lua_tonumber(script->lua, -1);
    lua_pop(script->lua, 1);
    if (!fits_float(number))
        script_fail(script, table, "'%s' must be a finite number", name);
    return number;
}

int script_integer(const Script *script, int table, const char *name, int least, int most, int otherwise)
{
    double number = script_number(script, table, name, NAN);
    if (isnan(number))
        return otherwise;
    if (number < least || number > most || number != floor(number))
        script_fail(script, table, "'%s' must be a whole number from %d to %d", name, least, most);
    return (int)number;
}

bool script_bool(const Script *script, int table, const char *name, bool otherwise)
{
    if (!field_of_type(script, table, name, LUA_TBOOLEAN, "true or false"))
        return otherwise;
    bool value = lua_toboolean(script->lua, -1);
    lua_pop(script->lua, 1);
    return value;
}

const char *script_text(const Script *script, int table, const char *name, const char *otherwise)
{
    if (!field_of_type(script, table, name, LUA_TSTRING, "a string"))
        return otherwise;
    const char *text = trimmed(&script->job->scratch, lua_tostring(script->lua, -1));
    script_charge(script, lua_rawlen(script->lua, -1));
    lua_pop(script->lua, 1);
    return text;
}

int script_choice(const Script *script, int table, const char *name, const char *const *choices, int count,
                  int otherwise)
{
    const char *text = script_text(script, table, name, NULL);
    if (!text)
        return otherwise;
    for (int i = 0; i < count; i++)
        if (is_word(text, choices[i]))
            return i;
    script_fail(script, table, "'%s' cannot be '%s'%s", name, text,
                suggest(&script->job->scratch, text, choices, count));
}

int script_top_numbers(const Script *script, float *numbers, int least, int most)
{
    lua_State *lua = script->lua;
    bool is_list = lua_istable(lua, -1);
    int count = is_list ? script_length(script, -1) : 1;
    if (count < least || count > most)
        return -1;
    for (int i = 0; i < count; i++) {
        int type = is_list ? lua_rawgeti(lua, -1, i + 1) : lua_type(lua, -1);
        double number = lua_tonumber(lua, -1);
        lua_pop(lua, is_list);
        if (type != LUA_TNUMBER || !fits_float(number))
            return -1;
        numbers[i] = (float)number;
    }
    return count;
}

int script_numbers(const Script *script, int table, const char *name, float *numbers, int least, int most)
{
    if (!script_field(script, table, name))
        return 0;
    int count = script_top_numbers(script, numbers, least, most);
    lua_pop(script->lua, 1);
    if (count < 0 && least == most)
        script_fail(script, table, "'%s' must be a list of %d finite numbers", name, most);
    if (count < 0)
        script_fail(script, table, "'%s' must be a list of %d to %d finite numbers", name, least, most);
    return count;
}

void script_check_fields(const Script *script, int table, const char *what, const char *const *names, int count)
{
    lua_State *lua = script->lua;
    table = lua_absindex(lua, table);
    for (lua_pushnil(lua); script_next(script, table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || script_match(script, -2, names, count) >= 0 ||
            script->job->warnings >= MOST_UNKNOWN_PARTS)
            continue;
        const char *name = lua_tostring(lua, -2);
        job_warning(script->job, script_pos(script, table), CODE_UNKNOWN_PART, "%s has no field '%s'%s", what, name,
                    suggest(&script->job->scratch, name, names, count));
    }
}
