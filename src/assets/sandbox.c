/* Running Lua within limits.
 *
 * Lua's heap is an arena of the job's, so the job may stop at any moment, even from Lua's allocator or hook, and the
 * state is never closed. A script therefore cannot catch the end of its time or memory. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */

#include "assets/sandbox.h"

#include "assets/codes.h"
#include "assets/words.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

enum {
    GRAIN = 16,
    SMALL_CLASSES = 32,
    LARGE_BLOCK = 1 << 16,
    HUGE_PAGE = 2 << 20,
    SLAB_SIZE = 16 << 20,
    STEPS_BETWEEN_CHECKS = 10000,
    TABLES_PLACED = 200000,
    DEFAULT_SECONDS = 10,
    STACK_ROOM = 1000
};

#define DEFAULT_BYTES ((size_t)1 << 31)

/* What Lua puts before the line number in a message. */
#define CHUNK_NAME "script"

/* Where a table was made. It lies in the spare bytes at the end of the table's block. */
typedef struct Origin {
    int line;  /* 0 if it is not known */
    int order; /* among the tables that the line has made in a row */
} Origin;

static int running_line(const Sandbox *sandbox)
{
    lua_Debug frame;
    for (int level = 0; sandbox->deadline && lua_getstack(sandbox->script.lua, level, &frame); level++)
        if (lua_getinfo(sandbox->script.lua, "l", &frame) && frame.currentline > 0)
            return frame.currentline;
    return 0;
}

static SourcePos running_pos(const Sandbox *sandbox)
{
    return pos_of_line(sandbox->script.file, running_line(sandbox));
}

static double thread_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void check_time(Sandbox *sandbox)
{
    if (sandbox->deadline && thread_seconds() > sandbox->deadline)
        job_fail(sandbox->script.job, running_pos(sandbox), CODE_LIMIT, "the script has run past its limit of %d ms",
                 (int)(sandbox->limits.seconds * 1000));
}

/* Nearly all that a data file makes is kept, so garbage is looked for seldom while memory is plentiful. */
static void on_steps(lua_State *lua, lua_Debug *frame)
{
    enum { LAZY_PAUSE = 800, USUAL_PAUSE = 200 };
    (void)frame;
    Sandbox *sandbox = sandbox_of(lua);
    check_time(sandbox);
    lua_gc(lua, LUA_GCINC, sandbox->taken < sandbox->limits.bytes / 16 ? LAZY_PAUSE : USUAL_PAUSE, 0, 0);
}

/* Small sizes go up by a grain, and the rest by doubling. */
static int class_of(size_t size)
{
    if (size <= (size_t)SMALL_CLASSES * GRAIN)
        return (int)((size + GRAIN - 1) / GRAIN);
    int kind = SMALL_CLASSES;
    for (size = (size - 1) / ((size_t)SMALL_CLASSES * GRAIN); size; size /= 2)
        kind++;
    return kind;
}

/* A large heap asks for huge pages, as a quarter of its time would go in page faults. */
static void *take_from_slab(Sandbox *sandbox, size_t size)
{
    if (size > sandbox->slab_left && size >= HUGE_PAGE)
        return arena_take(sandbox->heap, size);
    if (size > sandbox->slab_left) {
        char *memory = arena_take(sandbox->heap, SLAB_SIZE + HUGE_PAGE);
        sandbox->slab = memory + (HUGE_PAGE - (uintptr_t)memory % HUGE_PAGE);
        sandbox->slab_left = SLAB_SIZE;
        madvise(sandbox->slab, SLAB_SIZE, MADV_HUGEPAGE);
    }
    sandbox->slab += size;
    sandbox->slab_left -= size;
    return sandbox->slab - size;
}

static void *take_block(Sandbox *sandbox, int kind)
{
    void **block = sandbox->free_blocks[kind];
    size_t size =
        kind <= SMALL_CLASSES ? (size_t)kind * GRAIN : (size_t)SMALL_CLASSES * GRAIN << (kind - SMALL_CLASSES);
    if (size >= LARGE_BLOCK)
        check_time(sandbox);
    if (block) {
        sandbox->free_blocks[kind] = *block;
        return block;
    }
    if (!size || size > sandbox->limits.bytes - sandbox->taken)
        job_fail(sandbox->script.job, running_pos(sandbox), CODE_LIMIT,
                 "the script needs more than its limit of %zu MiB of memory", sandbox->limits.bytes >> 20);
    sandbox->taken += size;
    return sandbox->taken < SLAB_SIZE ? arena_take(sandbox->heap, size) : take_from_slab(sandbox, size);
}

static Origin *origin_of(const Sandbox *sandbox, const void *table)
{
    bool has_room = class_of(sandbox->table_size + sizeof(Origin)) == class_of(sandbox->table_size);
    return has_room ? (Origin *)((const char *)table + sandbox->table_size) : NULL;
}

static void note_origin(Sandbox *sandbox, void *table, size_t size)
{
    sandbox->table_size = size;
    int line = 0;
    if (sandbox->tables < TABLES_PLACED) {
        sandbox->tables++;
        line = running_line(sandbox);
        sandbox->tables_on_line = line == sandbox->last_line ? sandbox->tables_on_line + 1 : 0;
        sandbox->last_line = line;
    }
    Origin *origin = origin_of(sandbox, table);
    if (origin)
        *origin = (Origin){line, sandbox->tables_on_line};
}

/* With no `old`, `old_size` is the type of what Lua is making. */
static void *resize_block(void *user, void *old, size_t old_size, size_t size)
{
    Sandbox *sandbox = user;
    int kind = class_of(size), old_kind = old ? class_of(old_size) : 0;
    if (kind == old_kind)
        return old;
    void *block = kind ? take_block(sandbox, kind) : NULL;
    if (old) {
        if (block)
            memcpy(block, old, MIN(size, old_size));
        *(void **)old = sandbox->free_blocks[old_kind];
        sandbox->free_blocks[old_kind] = old;
    } else if (old_size == LUA_TTABLE) {
        note_origin(sandbox, block, size);
    }
    return block;
}

static const char *skip_spaces_and_comments(const char *at)
{
    while (at += strspn(at, SPACES), at[0] == '-' && at[1] == '-')
        at += strcspn(at, "\r\n");
    return at;
}

/* Lua counts a brace to the line of the token before it. This gives the next such brace after `at`, or null. */
static const char *next_brace(const char *at)
{
    for (at++; *at && *at != '\r' && *at != '\n' && (at[0] != '-' || at[1] != '-'); at++)
        if (*at == '{')
            return at;
    at = skip_spaces_and_comments(at);
    return *at == '{' ? at : NULL;
}

SourcePos script_pos(const Script *script, int table)
{
    const SourceFile *file = script->file;
    const Origin *origin =
        lua_istable(script->lua, table) ? origin_of(sandbox_of(script->lua), lua_topointer(script->lua, table)) : NULL;
    if (!origin || !origin->line)
        return file->start;
    const char *line = file->data + (pos_of_line(file, origin->line) - file->start);
    const char *end = line + strcspn(line, "\r\n"), *brace = line;
    int count = 0;
    while (brace < end && (brace = next_brace(brace)) && ++count)
        continue;
    brace = line;
    for (int i = 0; count && i <= origin->order % count; i++)
        brace = next_brace(brace);
    return file->start + (SourcePos)(brace - file->data);
}

static int note_error_line(lua_State *lua)
{
    Sandbox *sandbox = sandbox_of(lua);
    sandbox->error_line = running_line(sandbox);
    return 1;
}

static int fail_with_error(lua_State *lua)
{
    const Sandbox *sandbox = sandbox_of(lua);
    const char *text = lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "the script raised an error that is not text";
    int line = sandbox->error_line;
    if (strncmp(text, CHUNK_NAME ":", strlen(CHUNK_NAME ":")) == 0) {
        char *end;
        line = (int)strtol(text + strlen(CHUNK_NAME ":"), &end, 10);
        text = end + strspn(end, ": ");
    }
    job_fail(sandbox->script.job, pos_of_line(sandbox->script.file, line), CODE_SCRIPT, "%s", text);
}

Script *script_run(Job *job, SourceFile *file, efg_script_limits limits)
{
    source_use_as_text(job, file);
    Sandbox *sandbox = NEW(&job->scratch, Sandbox);
    *sandbox = (Sandbox){
        .script = {.job = job, .file = file},
        .limits = {limits.seconds > 0 ? limits.seconds : DEFAULT_SECONDS, limits.bytes ? limits.bytes : DEFAULT_BYTES},
        .heap = job_new_arena(job)};
    lua_State *lua = sandbox->script.lua = lua_newstate(resize_block, sandbox);
    lua_atpanic(lua, fail_with_error);
    open_safe_libraries(lua);
    lua_pushcfunction(lua, note_error_line);
    if (luaL_loadbufferx(lua, file->data, file->size, "=" CHUNK_NAME, "t") != LUA_OK)
        fail_with_error(lua);
    sandbox->deadline = thread_seconds() + sandbox->limits.seconds;
    lua_sethook(lua, on_steps, LUA_MASKCOUNT, STEPS_BETWEEN_CHECKS);
    if (lua_pcall(lua, 0, 1, 1) != LUA_OK)
        fail_with_error(lua);
    if (!lua_istable(lua, -1))
        job_fail(job, file->start, CODE_SCRIPT_DATA, "the script must end by returning a table, and it returns %s",
                 lua_isnil(lua, -1) ? "nothing" : arena_format(&job->scratch, "a %s", luaL_typename(lua, -1)));
    sandbox->deadline = 0;
    lua_gc(lua, LUA_GCSTOP);
    luaL_checkstack(lua, STACK_ROOM, NULL);
    return &sandbox->script;
}
