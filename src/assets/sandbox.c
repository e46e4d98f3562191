/* Running Lua within limits. Past one the job stops, which a script cannot catch. */
#include "assets/sandbox.h"

#include "assets/codes.h"
#include "assets/words.h"
#include "base/log.h"

#include <lauxlib.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS_BETWEEN_CHECKS = 100, BYTES_BETWEEN_CHECKS = 1024, STACK_ROOM = 1000 };

/* What Lua puts before the line number in a message. */
#define CHUNK_NAME "script"

typedef struct Feeding {
    Sandbox *sandbox;
    size_t at;
} Feeding;

int running_line(Sandbox *sandbox)
{
    lua_Debug frame;
    for (int level = 0; sandbox->is_running && lua_getstack(sandbox->script.lua, level, &frame); level++)
        if (lua_getinfo(sandbox->script.lua, "l", &frame) && frame.currentline > 0)
            return sandbox->line = frame.currentline;
    return sandbox->line = 0;
}

void fail_at_limit(const Sandbox *sandbox, const char *format, ...)
{
    char text[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    job_fail(sandbox->script.job, pos_of_line(sandbox->script.file, sandbox->line), CODE_LIMIT, "%s", text);
}

/* It runs at each call too, as those that Lua's library makes are no steps. */
static void between_steps(lua_State *lua, lua_Debug *frame)
{
    (void)frame;
    Sandbox *sandbox = sandbox_of(lua);
    check_time(sandbox);
    collect_if_due(sandbox);
}

void watch_closely(const Sandbox *sandbox)
{
    lua_sethook(sandbox->script.lua, between_steps, LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

/* Lua takes quadratic time to compile some texts, such as a long run of `or`. */
static const char *feed_compiler(lua_State *lua, void *data, size_t *size)
{
    (void)lua;
    Feeding *feeding = data;
    const SourceFile *file = feeding->sandbox->script.file;
    *size = MIN(file->size - feeding->at, BYTES_BETWEEN_CHECKS);
    feeding->at += *size;
    earn_time(feeding->sandbox, SECONDS_A_BYTE * (double)*size);
    check_time(feeding->sandbox);
    return file->data + feeding->at - *size;
}

static int note_error_line(lua_State *lua)
{
    running_line(sandbox_of(lua));
    return 1;
}

static int fail_with_error(lua_State *lua)
{
    const Sandbox *sandbox = sandbox_of(lua);
    const char *text = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "the script raised an error that is not text";
    long line = sandbox->line;
    if (strncmp(text, CHUNK_NAME ":", strlen(CHUNK_NAME ":")) == 0) {
        char *end;
        line = strtol(text + strlen(CHUNK_NAME ":"), &end, 10);
        text = end + strspn(end, ": ");
    }
    SourcePos pos = pos_of_line(sandbox->script.file, (int)MAX(MIN(line, INT_MAX), 0));
    if (strcmp(text, "stack overflow") == 0 || strcmp(text, "C stack overflow") == 0)
        job_fail(sandbox->script.job, pos, CODE_LIMIT,
                 "the script nests past Lua's limit of %d values on its stack, or 200 levels of syntax or callbacks",
                 LUAI_MAXSTACK);
    job_fail(sandbox->script.job, pos, CODE_SCRIPT, "%s", text);
}

static Sandbox *open_sandbox(Job *job, const SourceFile *file, efg_script_limits limits)
{
    Sandbox *sandbox = NEW(&job->scratch, Sandbox);
    sandbox->script = (Script){.job = job, .file = file};
    start_heap(sandbox, limits.bytes);
    start_time(sandbox, limits.seconds);
    lua_State *lua = sandbox->script.lua = lua_newstate(resize_block, sandbox);
    lua_atpanic(lua, fail_with_error);
    lua_gc(lua, LUA_GCSTOP);
    open_safe_libraries(lua);
    lua_sethook(lua, between_steps, LUA_MASKCOUNT | LUA_MASKCALL, STEPS_BETWEEN_CHECKS);
    return sandbox;
}

Script *script_run(Job *job, SourceFile *file, efg_script_limits limits)
{
    source_use_as_text(job, file);
    Sandbox *sandbox = open_sandbox(job, file, limits);
    lua_State *lua = sandbox->script.lua;
    lua_pushcfunction(lua, note_error_line);
    if (lua_load(lua, feed_compiler, &(Feeding){sandbox, 0}, "=" CHUNK_NAME, "t") != LUA_OK)
        fail_with_error(lua);
    sandbox->is_running = true;
    if (lua_pcall(lua, 0, 1, 1) != LUA_OK)
        fail_with_error(lua);
    if (!lua_istable(lua, -1))
        job_fail(job, file->start, CODE_SCRIPT_DATA, "the script must end by returning a table, and it returns %s",
                 lua_isnil(lua, -1) ? "nothing" : arena_format(&job->scratch, "a %s", luaL_typename(lua, -1)));
    sandbox->is_running = false;
    start_time(sandbox, INFINITY);
    luaL_checkstack(lua, STACK_ROOM, NULL);
    return &sandbox->script;
}

void script_time_reading(const Script *script, efg_script_limits limits)
{
    start_time(sandbox_of(script->lua), limits.seconds);
}

void script_charge(const Script *script, size_t bytes)
{
    Sandbox *sandbox = sandbox_of(script->lua);
    if (bytes > sandbox->heap.limit - sandbox->charged)
        job_fail(script->job, script->file->start, CODE_LIMIT,
                 "what the script describes needs more than its limit of %zu MiB of memory", sandbox->heap.limit >> 20);
    sandbox->charged += bytes;
}

void script_close(const Script *script)
{
    free_heap(&sandbox_of(script->lua)->heap);
}
