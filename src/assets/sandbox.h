/* What stands behind a Script. */
#ifndef ASSETS_SANDBOX_H
#define ASSETS_SANDBOX_H

#include "assets/script.h"

enum { BLOCK_CLASSES = 40 };

typedef struct Heap {
    size_t limit, longest_string;
    size_t taken, used;               /* bytes that it has of the job, and those of them that Lua has */
    Arena *arena;                     /* for all but large blocks */
    void *free_blocks[BLOCK_CLASSES]; /* each holds a pointer to the next */
    char *slab;                       /* where a large heap goes on */
    size_t slab_left;
    LIST(Arena *) large_arenas, spare_arenas; /* all that were made for large blocks, and the empty ones of them */
    size_t next_collection, taken_at_collection;
    size_t tables, most_tables; /* in it now, and ever */
} Heap;

/* In seconds of the thread's processor time. */
typedef struct Allowance {
    double total;
    bool must_progress; /* as it must by default */
    double started, checked;
    double reserve, earned; /* at the last check, and since */
    long tick;              /* of a cheap clock at the last check */
} Allowance;

typedef struct Origins {
    size_t table_size;
    int tables, tables_on_line;
    int line; /* of the last table */
} Origins;

typedef struct Sandbox {
    Script script;
    Heap heap;
    Allowance time;
    Origins origins;
    bool is_running;
    int line;       /* where it was last seen to be */
    size_t charged; /* by script_charge */
} Sandbox;

static inline Sandbox *sandbox_of(lua_State *lua)
{
    void *sandbox;
    lua_getallocf(lua, &sandbox);
    return sandbox;
}

/* sandbox.c */

/* Notes the line that is running, and gives it. 0 if the script is not running. */
int running_line(Sandbox *sandbox);

/* Fails the job at the line that was noted last. */
_Noreturn void fail_at_limit(const Sandbox *sandbox, const char *format, ...) PRINTF_LIKE(2, 3);

/* Makes the script stop for checks after every step, as each may now be slow. */
void watch_closely(const Sandbox *sandbox);

/* sandbox_heap.c */

void start_heap(Sandbox *sandbox, size_t limit);
void free_heap(Heap *heap);

/* Lua's allocator, whose `user` is the sandbox. It never returns null for a block, but fails the job. */
void *resize_block(void *user, void *old, size_t old_size, size_t size);

/* Whether so many more bytes fit in the block of something small. */
bool block_has_room(size_t size, size_t more);

void collect_if_due(Sandbox *sandbox);

/* sandbox_time.c */

/* Starts the clock, or starts it again. 0 seconds are the default. */
void start_time(Sandbox *sandbox, double seconds);

/* What making or reading one table, or compiling one byte, earns: some ten times what it takes. */
#define SECONDS_A_TABLE 2e-6
#define SECONDS_A_BYTE 5e-7

static inline void earn_time(Sandbox *sandbox, double seconds)
{
    sandbox->time.earned += seconds;
}

double thread_seconds(void);

/* Fails the job if the script has used up its time. It takes a few nanoseconds. */
void check_time(Sandbox *sandbox);

/* sandbox_origins.c */

void note_origin(Sandbox *sandbox, void *table, size_t size);

/* sandbox_library.c */

/* Opens what a script may call. */
void open_safe_libraries(lua_State *lua);

/* Takes __mode from every metatable, as collecting weak tables can take quadratic time in one step. */
void make_tables_strong(lua_State *lua);

#endif
