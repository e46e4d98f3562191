/* What a script may call. Lua counts no steps inside its library, so a function that can work for long without taking
 * memory is first asked how long. */
#include "assets/sandbox.h"

#include <lauxlib.h>
#include <lualib.h>

#define MOST_STEPS 2e9
#define MANY_STEPS 1e5

typedef struct Guard {
    const char *library, *name;
    double (*steps)(lua_State *lua); /* at worst, for the arguments on the stack */
} Guard;

/* Each repetition multiplies the ways to match, and so does each place to start from. */
static double steps_of_pattern(lua_State *lua)
{
    size_t length, pattern_length;
    luaL_checklstring(lua, 1, &length);
    const char *pattern = luaL_checklstring(lua, 2, &pattern_length), *end = pattern + pattern_length;
    double steps = (double)pattern_length * (*pattern == '^' ? 1 : (double)length + 1);
    int repetitions = *pattern != '^';
    for (const char *at = pattern; at < end; at++) {
        bool scans = *at == '%' && (at[1] == 'b' || (at[1] >= '1' && at[1] <= '9'));
        if (scans || *at == '*' || *at == '+' || *at == '-') {
            repetitions++;
            steps *= (double)(length + (size_t)repetitions) / repetitions;
        }
        steps *= *at == '?' ? 2 : 1;
        at += *at == '%';
    }
    return steps;
}

static double steps_of_repeat(lua_State *lua)
{
    return luaL_checknumber(lua, 2);
}

static double steps_of_move(lua_State *lua)
{
    return luaL_checknumber(lua, 3) - luaL_checknumber(lua, 2);
}

static double steps_of_list(lua_State *lua)
{
    if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL)
        luaL_error(lua, "a table with __len cannot be used as a list here");
    return (double)lua_rawlen(lua, 1);
}

static double steps_of_insert(lua_State *lua)
{
    return lua_gettop(lua) > 2 ? steps_of_list(lua) : 0;
}

static double steps_of_remove(lua_State *lua)
{
    return lua_gettop(lua) > 1 ? steps_of_list(lua) : 0;
}

/* Lua counts no steps inside a finalizer either. */
static double steps_of_metatable(lua_State *lua)
{
    lua_settop(lua, 2);
    lua_pushliteral(lua, "__gc");
    if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL)
        luaL_error(lua, "a metatable cannot have __gc here");
    lua_settop(lua, 2);
    return 0;
}

static const Guard GUARDS[] = {
    {LUA_STRLIBNAME, "find", steps_of_pattern},   {LUA_STRLIBNAME, "match", steps_of_pattern},
    {LUA_STRLIBNAME, "gmatch", steps_of_pattern}, {LUA_STRLIBNAME, "gsub", steps_of_pattern},
    {LUA_STRLIBNAME, "rep", steps_of_repeat},     {LUA_TABLIBNAME, "move", steps_of_move},
    {LUA_TABLIBNAME, "insert", steps_of_insert},  {LUA_TABLIBNAME, "remove", steps_of_remove},
    {LUA_TABLIBNAME, "sort", steps_of_list},      {LUA_GNAME, "setmetatable", steps_of_metatable},
};

/* Its upvalues are the guard and the function. */
static int call_guarded(lua_State *lua)
{
    const Guard *guard = lua_touserdata(lua, lua_upvalueindex(1));
    double steps = guard->steps(lua);
    if (steps > MOST_STEPS)
        return luaL_error(lua, "%s.%s might run past the script's time with these arguments", guard->library,
                          guard->name);
    if (steps > MANY_STEPS)
        check_time(sandbox_of(lua));
    return lua_tocfunction(lua, lua_upvalueindex(2))(lua);
}

static void remove_function(lua_State *lua, const char *library, const char *name)
{
    lua_getglobal(lua, library);
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
}

void open_safe_libraries(lua_State *lua)
{
    static const luaL_Reg LIBRARIES[] = {{LUA_GNAME, luaopen_base},
                                         {LUA_MATHLIBNAME, luaopen_math},
                                         {LUA_STRLIBNAME, luaopen_string},
                                         {LUA_TABLIBNAME, luaopen_table},
                                         {LUA_UTF8LIBNAME, luaopen_utf8}};
    static const char *const REMOVED[] = {"dofile", "loadfile", "load", "print", "warn", "collectgarbage"};
    for (int i = 0; i < COUNT_OF(LIBRARIES); i++)
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, true);
    for (int i = 0; i < COUNT_OF(REMOVED); i++)
        remove_function(lua, LUA_GNAME, REMOVED[i]);
    remove_function(lua, LUA_STRLIBNAME, "dump");
    for (const Guard *guard = GUARDS; guard < GUARDS + COUNT_OF(GUARDS); guard++) {
        lua_settop(lua, 0);
        lua_getglobal(lua, guard->library);
        lua_pushlightuserdata(lua, (void *)guard);
        lua_getfield(lua, 1, guard->name);
        lua_pushcclosure(lua, call_guarded, 2);
        lua_setfield(lua, 1, guard->name);
    }
    lua_getglobal(lua, LUA_MATHLIBNAME);
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, 0);
    lua_call(lua, 1, 0);
    lua_settop(lua, 0);
}
