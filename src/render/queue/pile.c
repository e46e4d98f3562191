#include "render/queue/pile.h"

#include "base/names.h"

enum { FIRST_CAPACITY = 256, FIRST_PLACES = 16 };

static const size_t MAX_PILE_SIZE = INT32_MAX;

bool pile_grow(const efg_allocator *allocator, Pile *pile, size_t more)
{
    if (more > MAX_PILE_SIZE - pile->size)
        return false;
    size_t capacity = MIN(MAX(pile->size + more, 2 * pile->capacity + FIRST_CAPACITY), MAX_PILE_SIZE);
    char *bytes = memory_resize(allocator, pile->bytes, capacity);
    if (bytes)
        *pile = (Pile){bytes, pile->size, capacity};
    return bytes;
}

void pile_free(const efg_allocator *allocator, Pile *pile)
{
    memory_free(allocator, pile->bytes);
    *pile = (Pile){0};
}

typedef struct RollEntry {
    uint32_t hash, at, size;
} RollEntry;

int roll_count(const Roll *roll)
{
    return PILE_COUNT(roll->entries, RollEntry);
}

const void *roll_bytes(const Roll *roll, int number, size_t *size)
{
    const RollEntry *entry = &PILE_ITEMS(roll->entries, RollEntry)[number];
    *size = entry->size;
    return roll->bytes.bytes + entry->at;
}

/* The place that holds 1 plus the string's number, or the empty one where it belongs. */
static int *find_place(const Roll *roll, uint32_t hash, const void *data, size_t size)
{
    int *places = PILE_ITEMS(roll->places, int);
    uint32_t mask = (uint32_t)PILE_COUNT(roll->places, int) - 1, at = hash & mask;
    for (; places[at]; at = (at + 1) & mask) {
        const RollEntry *entry = &PILE_ITEMS(roll->entries, RollEntry)[places[at] - 1];
        if (entry->hash == hash && entry->size == size && memcmp(roll->bytes.bytes + entry->at, data, size) == 0)
            break;
    }
    return &places[at];
}

static bool double_places(const efg_allocator *allocator, Roll *roll)
{
    size_t size = MAX(2 * roll->places.size, FIRST_PLACES * sizeof(int));
    if (!pile_reserve(allocator, &roll->places, size - roll->places.size))
        return false;
    memset(roll->places.bytes, 0, roll->places.size = size);
    for (int i = 0; i < roll_count(roll); i++) {
        const RollEntry *entry = &PILE_ITEMS(roll->entries, RollEntry)[i];
        *find_place(roll, entry->hash, roll->bytes.bytes + entry->at, entry->size) = i + 1;
    }
    return true;
}

int roll_number(const efg_allocator *allocator, Roll *roll, const void *data, size_t size)
{
    if (roll_count(roll) >= PILE_COUNT(roll->places, int) / 2 && !double_places(allocator, roll))
        return -1;
    RollEntry entry = {hash_bytes(data, size), (uint32_t)roll->bytes.size, (uint32_t)size};
    int *place = find_place(roll, entry.hash, data, size);
    if (!*place && pile_add(allocator, &roll->bytes, data, size) &&
        pile_add(allocator, &roll->entries, &entry, sizeof entry))
        *place = roll_count(roll);
    return *place - 1;
}

void roll_clear(Roll *roll)
{
    roll->bytes.size = roll->entries.size = roll->places.size = 0;
}

void roll_free(const efg_allocator *allocator, Roll *roll)
{
    pile_free(allocator, &roll->bytes);
    pile_free(allocator, &roll->entries);
    pile_free(allocator, &roll->places);
}
