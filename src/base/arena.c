#include "base/arena.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { SMALLEST_BLOCK = 16 << 10, LARGEST_BLOCK = 1 << 20, FIRST_LIST_CAPACITY = 8 };

/* AddressSanitizer sees an overrun only if each allocation is a block of its own. */
#if defined(__SANITIZE_ADDRESS__)
enum { SHARES_BLOCKS = false };
#elif defined(__has_feature)
enum { SHARES_BLOCKS = !__has_feature(address_sanitizer) };
#else
enum { SHARES_BLOCKS = true };
#endif

struct ArenaBlock {
    ArenaBlock *next;
    size_t size; /* of what follows this header */
};

void *memory_resize(const efg_allocator *allocator, void *memory, size_t size)
{
    return allocator->resize ? allocator->resize(allocator->user, memory, size) : realloc(memory, size);
}

void memory_free(const efg_allocator *allocator, void *memory)
{
    if (!allocator->resize)
        free(memory);
    else if (memory)
        allocator->resize(allocator->user, memory, 0);
}

void efg_blob_free(efg_blob *blob)
{
    memory_free(&blob->allocator, blob->data);
    *blob = (efg_blob){0};
}

static ArenaBlock *take_spare_block(Arena *arena, size_t size)
{
    for (ArenaBlock **link = &arena->spare; *link; link = &(*link)->next) {
        ArenaBlock *block = *link;
        if (block->size >= size) {
            *link = block->next;
            return block;
        }
    }
    return NULL;
}

static ArenaBlock *new_block(Arena *arena, size_t size)
{
    if (SHARES_BLOCKS)
        size = MAX(size, MIN(MAX(arena->total, SMALLEST_BLOCK), LARGEST_BLOCK));
    ArenaBlock *block = memory_resize(&arena->allocator, NULL, sizeof *block + size);
    if (!block)
        longjmp(*arena->escape, ESCAPE_OUT_OF_MEMORY);
    block->size = size;
    arena->total += size;
    return block;
}

void *arena_take_slowly(Arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        longjmp(*arena->escape, ESCAPE_OUT_OF_MEMORY);
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    ArenaBlock *block = take_spare_block(arena, size);
    if (!block)
        block = new_block(arena, size);
    block->next = arena->blocks;
    arena->blocks = block;
    char *memory = (char *)(block + 1);
    if (block->size - size >= (size_t)(arena->end - arena->next)) { /* go on in whichever block has more room */
        arena->next = memory + size;
        arena->end = memory + block->size;
    }
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_take(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_take(arena, length + 1);
    if (length)
        memcpy(copy, text, length);
    copy[length] = 0;
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = arena_take(arena, (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void *arena_grow(Arena *arena, void *memory, size_t size, size_t new_size)
{
    if (size && (char *)memory + size == arena->next && new_size - size < (size_t)(arena->end - arena->next)) {
        arena_take(arena, new_size - size);
        return memory;
    }
    void *larger = arena_take(arena, new_size);
    return size ? memcpy(larger, memory, size) : larger;
}

void *list_grow(Arena *arena, void *items, int *capacity, size_t item_size)
{
    if (*capacity > INT_MAX / 2)
        longjmp(*arena->escape, ESCAPE_OUT_OF_MEMORY);
    size_t size = (size_t)*capacity * item_size;
    *capacity = MAX(*capacity * 2, FIRST_LIST_CAPACITY);
    return arena_grow(arena, items, size, (size_t)*capacity * item_size);
}

void arena_reset(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        if (SHARES_BLOCKS) {
            block->next = arena->spare;
            arena->spare = block;
        } else {
            arena->total -= block->size;
            memory_free(&arena->allocator, block);
        }
    }
    arena->next = arena->end = NULL;
}

void arena_free(Arena *arena)
{
    Arena old = *arena; /* the arena may live in one of its own blocks */
    *arena = (Arena){.allocator = old.allocator, .escape = old.escape};
    arena_reset(&old);
    while (old.spare) {
        ArenaBlock *block = old.spare;
        old.spare = block->next;
        memory_free(&old.allocator, block);
    }
}
