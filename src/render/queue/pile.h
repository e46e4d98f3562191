/* Memory that is filled each frame and kept for the next. Running out is an answer here, not the end of a job. */
#ifndef RENDER_QUEUE_PILE_H
#define RENDER_QUEUE_PILE_H

#include "base/arena.h"

/* Bytes that grow at their end, to 2 GiB at most. */
typedef struct Pile {
    char *bytes;
    size_t size, capacity;
} Pile;

#define PILE_ITEMS(pile, Type) ((Type *)(pile).bytes)
#define PILE_COUNT(pile, Type) ((int)((pile).size / sizeof(Type)))

static inline bool pile_has_room(const Pile *pile, size_t more)
{
    return more <= pile->capacity - pile->size;
}

bool pile_grow(const efg_allocator *allocator, Pile *pile, size_t more);

/* Makes room for `more` bytes after those that it has. */
static inline bool pile_reserve(const efg_allocator *allocator, Pile *pile, size_t more)
{
    return (pile->bytes && pile_has_room(pile, more)) || pile_grow(allocator, pile, more);
}

/* Bytes with no set value, for which there must be room. */
static inline void *pile_take(Pile *pile, size_t size)
{
    pile->size += size;
    return pile->bytes + pile->size - size;
}

static inline bool pile_add(const efg_allocator *allocator, Pile *pile, const void *data, size_t size)
{
    if (!pile_reserve(allocator, pile, size))
        return false;
    memcpy(pile_take(pile, size), data, size);
    return true;
}

void pile_free(const efg_allocator *allocator, Pile *pile);

/* Numbers strings of bytes from 0, in the order in which they first come. */
typedef struct Roll {
    Pile bytes, entries, places;
} Roll;

/* -1 if there is no memory. `size` is a multiple of ARENA_ALIGNMENT. */
int roll_number(const efg_allocator *allocator, Roll *roll, const void *data, size_t size);

int roll_count(const Roll *roll);

/* They last until the next string is added. */
const void *roll_bytes(const Roll *roll, int number, size_t *size);

void roll_clear(Roll *roll);
void roll_free(const efg_allocator *allocator, Roll *roll);

#endif
