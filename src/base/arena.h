/* Memory that is freed all at once. Allocation never returns null: it leaves through `escape` (see job.h). */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <effigy/base.h>
#include <setjmp.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#ifdef __GNUC__
#define PRINTF_LIKE(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#else
#define PRINTF_LIKE(format_at, arguments_at)
#endif

/* realloc and free through an allocator, for the few things that outlive any arena. Null on failure. */
void *memory_resize(const efg_allocator *allocator, void *memory, size_t size);
void memory_free(const efg_allocator *allocator, void *memory);

enum { ARENA_ALIGNMENT = 8, ESCAPE_OUT_OF_MEMORY = 1, ESCAPE_FAILED };

typedef struct ArenaBlock ArenaBlock;

typedef struct Arena {
    char *next, *end;
    ArenaBlock *blocks, *spare;
    size_t total; /* bytes in `blocks` and `spare` */
    efg_allocator allocator;
    jmp_buf *escape;
} Arena;

void *arena_take_slowly(Arena *arena, size_t size);

/* Bytes with no set value. */
static inline void *arena_take(Arena *arena, size_t size)
{
    if (size >= (size_t)(arena->end - arena->next))
        return arena_take_slowly(arena, size);
    char *memory = arena->next;
    arena->next += (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    return memory;
}

static inline void *arena_zeroed(Arena *arena, size_t count, size_t size)
{
    size_t bytes = count > SIZE_MAX / size ? SIZE_MAX : count * size;
    return memset(arena_take(arena, bytes), 0, bytes);
}

#define NEW(arena, Type) ((Type *)arena_zeroed(arena, 1, sizeof(Type)))
#define NEW_ARRAY(arena, Type, count) ((Type *)arena_zeroed(arena, (size_t)(count), sizeof(Type)))

void *arena_copy(Arena *arena, const void *data, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Makes an allocation larger, in place if it was the last. */
void *arena_grow(Arena *arena, void *memory, size_t size, size_t new_size);

/* Forgets every allocation and keeps the memory for the next ones. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

/* An array that grows in an arena. Zero is the empty list. Growth moves the items. */
#define LIST(Type) \
    struct { \
        Type *items; \
        int count, capacity; \
    }

void *list_grow(Arena *arena, void *items, int *capacity, size_t item_size);

/* Appends an item, which must not read the list: LIST_PUSH(arena, points, (Point){1, 2}). */
#define LIST_PUSH(arena, list, ...) \
    do { \
        if ((list).count == (list).capacity) \
            (list).items = list_grow(arena, (void *)(list).items, &(list).capacity, sizeof *(list).items); \
        (list).items[(list).count] = (__VA_ARGS__); \
        (list).count++; \
    } while (0)

#endif
