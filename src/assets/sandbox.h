/* What stands behind a Script. */
#ifndef ASSETS_SANDBOX_H
#define ASSETS_SANDBOX_H

#include "assets/script.h"

enum { BLOCK_CLASSES = 96 };

typedef struct Sandbox {
    Script script;
    efg_script_limits limits;
    Arena *heap;
    void *free_blocks[BLOCK_CLASSES]; /* each holds a pointer to the next */
    size_t taken;                     /* bytes of `heap` */
    char *slab;                       /* where a large heap goes on */
    size_t slab_left;
    double deadline; /* 0 unless the script is running */
    int error_line;
    size_t table_size;
    int tables, last_line, tables_on_line;
} Sandbox;

static inline Sandbox *sandbox_of(lua_State *lua)
{
    void *sandbox;
    lua_getallocf(lua, &sandbox);
    return sandbox;
}

/* Fails the job if the script has used up its time. */
void check_time(Sandbox *sandbox);

/* Opens what a script may call. */
void open_safe_libraries(lua_State *lua);

#endif
