/* Lua's memory. It lies in arenas of the job's, so the job may stop at any moment, even inside Lua, and the state need
 * never be closed. Lua's own collector is stopped, and garbage is collected only between a script's steps. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */

#include "assets/sandbox.h"

#include <sys/mman.h>

enum {
    GRAIN = 16,
    SMALL_CLASSES = 32,
    LARGE_BLOCK = 64 << 10,
    HUGE_PAGE = 2 << 20,
    SLAB_SIZE = 16 << 20,
    FIRST_COLLECTION = 4 << 20,
    LONG_STRING = 256 << 10,
    LONGEST_STRING = 16 << 20,
    DEFAULT_LIMIT = 896 << 20,
    BYTES_A_BYTE_OF_SOURCE = 16
};

void start_heap(Sandbox *sandbox, size_t limit)
{
    size_t source_size = sandbox->script.file->size;
    Heap *heap = &sandbox->heap;
    *heap = (Heap){.limit = limit ? limit : MAX(DEFAULT_LIMIT, BYTES_A_BYTE_OF_SOURCE * source_size),
                   .longest_string = MAX(LONGEST_STRING, 2 * source_size),
                   .arena = job_new_arena(sandbox->script.job)};
    heap->next_collection = MIN(FIRST_COLLECTION, heap->limit / 2);
}

void free_heap(Heap *heap)
{
    arena_free(heap->arena);
    for (int i = 0; i < heap->large_arenas.count; i++)
        arena_free(heap->large_arenas.items[i]);
}

/* `may_ask` is false while Lua may be moving its stack, and so cannot be asked for the line. */
static void count_taken(Sandbox *sandbox, size_t size, bool may_ask)
{
    Heap *heap = &sandbox->heap;
    if (size <= heap->limit - heap->taken) {
        heap->taken += size;
        return;
    }
    if (may_ask)
        running_line(sandbox);
    fail_at_limit(sandbox, "the script needs more than its limit of %zu MiB of memory", heap->limit >> 20);
}

/* Without huge pages, a quarter of a large script's time would go in page faults. */
static char *take_with_huge_pages(Arena *arena, size_t size)
{
    if (size < HUGE_PAGE)
        return arena_take(arena, size);
    char *memory = arena_take(arena, size + HUGE_PAGE);
    memory += HUGE_PAGE - (uintptr_t)memory % HUGE_PAGE;
    madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

/* ---- Large blocks. Each has an arena to itself, and starts with a pointer to that. ---- */

static void *take_large(Sandbox *sandbox, size_t size)
{
    Job *job = sandbox->script.job;
    Heap *heap = &sandbox->heap;
    Arena *arena = heap->spare_arenas.count ? heap->spare_arenas.items[--heap->spare_arenas.count] : NULL;
    if (!arena) {
        arena = job_new_arena(job);
        LIST_PUSH(&job->scratch, heap->large_arenas, arena);
    }
    Arena **block = (Arena **)take_with_huge_pages(arena, sizeof(Arena *) + size);
    *block = arena;
    return block + 1;
}

static void return_large(Sandbox *sandbox, void *block, size_t size)
{
    Arena *arena = ((Arena **)block)[-1];
    arena_free(arena);
    sandbox->heap.taken -= size;
    LIST_PUSH(&sandbox->script.job->scratch, sandbox->heap.spare_arenas, arena);
}

/* ---- Other blocks. Small sizes go up by a grain, and the rest by doubling. ---- */

static size_t block_size(size_t size)
{
    if (size <= (size_t)SMALL_CLASSES * GRAIN)
        return (size + GRAIN - 1) / GRAIN * GRAIN;
    size_t doubled = (size_t)SMALL_CLASSES * GRAIN;
    while (doubled < size && doubled < LARGE_BLOCK)
        doubled *= 2;
    return MAX(doubled, size);
}

static void **free_list_of(Heap *heap, size_t size)
{
    size_t kind = MIN(size / GRAIN, SMALL_CLASSES);
    for (; size > (size_t)SMALL_CLASSES * GRAIN; size /= 2)
        kind++;
    return &heap->free_blocks[kind];
}

bool block_has_room(size_t size, size_t more)
{
    return block_size(size + more) == block_size(size);
}

static void *take_from_slab(Heap *heap, size_t size)
{
    if (size > heap->slab_left) {
        heap->slab = take_with_huge_pages(heap->arena, SLAB_SIZE);
        heap->slab_left = SLAB_SIZE;
    }
    heap->slab += size;
    heap->slab_left -= size;
    return heap->slab - size;
}

static void *take_block(Sandbox *sandbox, size_t size, bool may_ask)
{
    Heap *heap = &sandbox->heap;
    void **list = size > LARGE_BLOCK ? NULL : free_list_of(heap, size);
    if (list && *list) {
        void **block = *list;
        *list = *block;
        return block;
    }
    count_taken(sandbox, size, may_ask);
    if (!list)
        return take_large(sandbox, size);
    return heap->taken < SLAB_SIZE ? arena_take(heap->arena, size) : take_from_slab(heap, size);
}

static void return_block(Sandbox *sandbox, void *block, size_t size)
{
    if (size > LARGE_BLOCK) {
        return_large(sandbox, block, size);
        return;
    }
    void **list = free_list_of(&sandbox->heap, size);
    *(void **)block = *list;
    *list = block;
}

/* ---- What Lua asks for ---- */

static void admit_long_string(Sandbox *sandbox, size_t size)
{
    running_line(sandbox);
    if (size > sandbox->heap.longest_string + GRAIN + GRAIN)
        fail_at_limit(sandbox, "the script makes a string that is longer than the limit of %zu MiB",
                      sandbox->heap.longest_string >> 20);
    watch_closely(sandbox);
}

/* A table earns time if the script has never held so many. */
static void admit_table(Sandbox *sandbox, void *table, size_t size)
{
    Heap *heap = &sandbox->heap;
    if (++heap->tables > heap->most_tables) {
        heap->most_tables++;
        earn_time(sandbox, SECONDS_A_TABLE);
    }
    note_origin(sandbox, table, size);
}

/* With no `old`, `old_size` is the type of what Lua is making. */
void *resize_block(void *user, void *old, size_t old_size, size_t size)
{
    Sandbox *sandbox = user;
    size_t room = block_size(size), old_room = old ? block_size(old_size) : 0;
    if (room == old_room)
        return old;
    if (!old && old_size == LUA_TSTRING && size > LONG_STRING)
        admit_long_string(sandbox, size);
    void *block = room ? take_block(sandbox, room, !old) : NULL;
    sandbox->heap.used += room - old_room;
    if (old) {
        if (block)
            memcpy(block, old, MIN(size, old_size));
        else if (old_size == sandbox->origins.table_size && sandbox->heap.tables)
            sandbox->heap.tables--; /* or a string of that size, which only earns the script less */
        return_block(sandbox, old, old_room);
    } else if (old_size == LUA_TTABLE) {
        admit_table(sandbox, block, size);
    }
    return block;
}

/* Nearly all that a data file makes is kept, so a search that finds little garbage puts the next one far off. Some room
 * is always left, as a growing list cannot use the blocks of small garbage. */
static size_t next_collection(const Heap *heap, size_t garbage)
{
    size_t live = heap->used, room = heap->limit - live;
    bool is_wasteful = garbage > live / 32;
    size_t growth = is_wasteful ? MIN(MAX(live, FIRST_COLLECTION), room / 2) : 15 * MIN(live, room / 17);
    return growth > live / (is_wasteful ? 32 : 8) ? live + growth : SIZE_MAX;
}

/* Searching a heap that is still growing is no lack of progress. */
void collect_if_due(Sandbox *sandbox)
{
    Heap *heap = &sandbox->heap;
    size_t before = heap->used;
    if (before < heap->next_collection)
        return;
    double start = thread_seconds();
    make_tables_strong(sandbox->script.lua);
    lua_gc(sandbox->script.lua, LUA_GCCOLLECT);
    if (heap->taken > heap->taken_at_collection + heap->taken_at_collection / 8)
        earn_time(sandbox, thread_seconds() - start);
    heap->taken_at_collection = heap->taken;
    heap->next_collection = next_collection(heap, before - MIN(heap->used, before));
}
