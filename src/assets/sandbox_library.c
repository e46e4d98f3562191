/* What a script may call. Nothing can stop a function of Lua's library until it returns or makes a call, so one that
 * can work for long is first asked how long. */
#include "assets/sandbox.h"

#include <lauxlib.h>
#include <lualib.h>

/* A step is about that of a pattern, and the most take under a second. */
#define MOST_STEPS 4e8
enum {
    STEPS_TO_COPY = 3,
    STEPS_TO_MOVE = 10,
    STEPS_TO_FORMAT = 100,
    STEPS_AN_ARGUMENT = 1000,
    STEPS_A_CHARACTER = 20,
    LONGEST_CHAIN = 2000
};

/* In the registry: every metatable that the script has set, as weak keys. */
#define METATABLES "metatables"

typedef struct Guard {
    const char *library, *name;
    double (*prepare)(lua_State *lua); /* gives the steps at worst for the arguments, which it may change */
} Guard;

/* For a function that takes any number of them, each of which may be the same long string. */
static double steps_of_arguments(lua_State *lua)
{
    double steps = 0;
    for (int i = lua_gettop(lua); i > 0; i--)
        steps +=
            STEPS_AN_ARGUMENT + (lua_type(lua, i) == LUA_TSTRING ? STEPS_A_CHARACTER * (double)lua_rawlen(lua, i) : 0);
    return steps;
}

/* ---- Patterns ---- */

/* Of a character, a class or a set. */
static const char *end_of_item(const char *at, const char *end)
{
    if (*at == '%')
        return at + MIN(at[1] == 'b' ? 4 : 2, end - at);
    if (*at++ != '[')
        return at;
    const char *first = at += *at == '^';
    while (at < end && (*at != ']' || at == first))
        at += MIN(*at == '%' ? 2 : 1, end - at);
    return at + (at < end);
}

/* Each place to start from multiplies the ways to match, and so does each repetition that anything can fail after. */
static double steps_of_pattern(lua_State *lua, bool may_anchor)
{
    size_t length, pattern_length;
    luaL_checklstring(lua, 1, &length);
    const char *pattern = luaL_checklstring(lua, 2, &pattern_length), *end = pattern + pattern_length;
    int repetitions = !may_anchor || *pattern != '^';
    double steps = (double)pattern_length * (repetitions ? (double)length + 1 : 1);
    for (const char *at = pattern; at < end && steps <= MOST_STEPS; at = end_of_item(at, end)) {
        bool scans = *at == '%' && (at[1] == 'b' || (at[1] >= '1' && at[1] <= '9'));
        bool repeats = *at == '*' || *at == '+' || *at == '-';
        if (repeats && at + 1 + strspn(at + 1, ")") == end)
            return steps + (double)pattern_length * (double)length;
        if (scans || repeats) {
            repetitions++;
            steps *= (double)(length + (size_t)repetitions) / repetitions;
        }
        steps *= *at == '?' ? 2 : 1;
    }
    return steps;
}

static double prepare_match(lua_State *lua)
{
    return steps_of_pattern(lua, true);
}

static double prepare_gmatch(lua_State *lua)
{
    return steps_of_pattern(lua, false);
}

static double length_of_text(lua_State *lua, int argument)
{
    size_t length;
    luaL_checklstring(lua, argument, &length);
    return (double)length;
}

static double prepare_find(lua_State *lua)
{
    bool is_plain = lua_toboolean(lua, 4);
    return is_plain ? length_of_text(lua, 1) * length_of_text(lua, 2) / STEPS_TO_MOVE : steps_of_pattern(lua, true);
}

/* ---- Lists ---- */

/* How many tables a missing field is looked for in, through one metamethod. */
static int chain_length(lua_State *lua, int argument, const char *event)
{
    int length = 1, top = lua_gettop(lua);
    lua_pushvalue(lua, argument);
    for (; length < LONGEST_CHAIN && luaL_getmetafield(lua, -1, event) != LUA_TNIL; length++)
        lua_remove(lua, -2);
    lua_settop(lua, top);
    return length;
}

static double steps_to_reach(lua_State *lua, int argument)
{
    if (lua_isnone(lua, argument))
        return 0;
    return STEPS_TO_MOVE * MAX(chain_length(lua, argument, "__index"), chain_length(lua, argument, "__newindex"));
}

/* The library would ask __len again, and might get another answer. */
static double length_of_list(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (luaL_getmetafield(lua, 1, "__len") != LUA_TNIL)
        luaL_error(lua, "a table with __len cannot be used as a list here");
    return (double)lua_rawlen(lua, 1);
}

static double prepare_gsub(lua_State *lua)
{
    double replacing = lua_isstring(lua, 3) ? length_of_text(lua, 3) : steps_to_reach(lua, 3);
    return steps_of_pattern(lua, true) + (length_of_text(lua, 1) + 1) * replacing;
}

static double prepare_rep(lua_State *lua)
{
    return STEPS_TO_COPY * luaL_checknumber(lua, 2);
}

/* Whole numbers, as floats cannot tell large ones apart. */
static double count_between(lua_Integer first, lua_Integer last)
{
    return first <= last ? (double)((lua_Unsigned)last - (lua_Unsigned)first) + 1 : 0;
}

static double prepare_move(lua_State *lua)
{
    return count_between(luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3)) *
           (steps_to_reach(lua, 1) + steps_to_reach(lua, 5));
}

static double prepare_insert(lua_State *lua)
{
    return lua_gettop(lua) > 2 ? length_of_list(lua) * steps_to_reach(lua, 1) : 0;
}

static double prepare_remove(lua_State *lua)
{
    return lua_gettop(lua) > 1 ? length_of_list(lua) * steps_to_reach(lua, 1) : 0;
}

static double prepare_concat(lua_State *lua)
{
    double count = lua_isnoneornil(lua, 4) ? length_of_list(lua) - (double)luaL_optinteger(lua, 3, 1)
                                           : count_between(luaL_optinteger(lua, 3, 1), luaL_checkinteger(lua, 4));
    return count * (STEPS_TO_FORMAT + steps_to_reach(lua, 1));
}

static double prepare_unpack(lua_State *lua)
{
    return LUAI_MAXSTACK * steps_to_reach(lua, 1);
}

static int is_less(lua_State *lua)
{
    lua_pushboolean(lua, lua_compare(lua, 1, 2, LUA_OPLT));
    return 1;
}

/* With a function to call, it can be stopped. */
static double prepare_sort(lua_State *lua)
{
    if (lua_isnoneornil(lua, 2)) {
        lua_settop(lua, 1);
        lua_pushcfunction(lua, is_less);
    }
    return 0;
}

/* ---- Metatables ---- */

/* Nothing can stop a finalizer either. */
static double prepare_metatable(lua_State *lua)
{
    if (!lua_istable(lua, 2))
        return 0;
    lua_pushliteral(lua, "__gc");
    if (lua_rawget(lua, 2) != LUA_TNIL)
        luaL_error(lua, "a metatable cannot have __gc here");
    lua_getfield(lua, LUA_REGISTRYINDEX, METATABLES);
    lua_pushvalue(lua, 2);
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
    lua_settop(lua, 2);
    return 0;
}

static void start_metatables(lua_State *lua)
{
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, LUA_REGISTRYINDEX, METATABLES);
}

void make_tables_strong(lua_State *lua)
{
    lua_getfield(lua, LUA_REGISTRYINDEX, METATABLES);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        lua_pushliteral(lua, "__mode");
        lua_pushnil(lua);
        lua_rawset(lua, -4);
    }
    lua_pop(lua, 1);
}

/* ---- The libraries ---- */

static const Guard GUARDS[] = {
    {LUA_STRLIBNAME, "find", prepare_find},         {LUA_STRLIBNAME, "match", prepare_match},
    {LUA_STRLIBNAME, "gmatch", prepare_gmatch},     {LUA_STRLIBNAME, "gsub", prepare_gsub},
    {LUA_STRLIBNAME, "rep", prepare_rep},           {LUA_TABLIBNAME, "move", prepare_move},
    {LUA_TABLIBNAME, "insert", prepare_insert},     {LUA_TABLIBNAME, "remove", prepare_remove},
    {LUA_TABLIBNAME, "concat", prepare_concat},     {LUA_TABLIBNAME, "unpack", prepare_unpack},
    {LUA_TABLIBNAME, "sort", prepare_sort},         {LUA_GNAME, "setmetatable", prepare_metatable},
    {LUA_STRLIBNAME, "format", steps_of_arguments}, {LUA_STRLIBNAME, "pack", steps_of_arguments},
    {LUA_STRLIBNAME, "char", steps_of_arguments},   {LUA_UTF8LIBNAME, "char", steps_of_arguments},
    {LUA_MATHLIBNAME, "min", steps_of_arguments},   {LUA_MATHLIBNAME, "max", steps_of_arguments},
};

/* Its upvalues are the guard and the function. */
static int call_guarded(lua_State *lua)
{
    const Guard *guard = lua_touserdata(lua, lua_upvalueindex(1));
    if (guard->prepare(lua) > MOST_STEPS) {
        running_line(sandbox_of(lua));
        fail_at_limit(sandbox_of(lua), "%s.%s might run past the limit of %d steps for one call", guard->library,
                      guard->name, (int)MOST_STEPS);
    }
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
    start_metatables(lua);
    lua_getglobal(lua, LUA_MATHLIBNAME);
    lua_getfield(lua, -1, "randomseed");
    lua_pushinteger(lua, 0);
    lua_call(lua, 1, 0);
    lua_settop(lua, 0);
}
