#include "base/names.h"

enum { FIRST_CAPACITY = 256 };

/* How many characters the two share at their start, but for letter case. */
static size_t shared_length(const char *a, const char *b)
{
    size_t length = 0;
    while (b[length] && (a[length] == b[length] || ascii_lower(a[length]) == ascii_lower(b[length])))
        length++;
    return length;
}

bool starts_with_word(const char *text, const char *prefix)
{
    return !prefix[shared_length(text, prefix)];
}

bool same_word(const char *a, const char *b)
{
    size_t length = shared_length(a, b);
    return a[length] == b[length];
}

/* Up to eight bytes as a number that tells them from any others of that count. The parts may overlap. */
static inline uint64_t short_word(const unsigned char *bytes, size_t size)
{
    uint32_t first, last;
    if (size < sizeof first)
        return size ? (uint64_t)(bytes[0] << 16 | bytes[size / 2] << 8 | bytes[size - 1]) : 0;
    memcpy(&first, bytes, sizeof first);
    memcpy(&last, bytes + size - sizeof last, sizeof last);
    return (uint64_t)first << 32 | last;
}

uint32_t hash_bytes(const void *data, size_t size)
{
    const unsigned char *bytes = data;
    const uint64_t multiplier = 0x9E3779B97F4A7C15U;
    uint64_t hash = size * multiplier, word;
    for (; size > sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ word) * multiplier;
        hash ^= hash >> 32;
    }
    hash = (hash ^ short_word(bytes, size)) * multiplier;
    return (uint32_t)((hash ^ hash >> 32) * multiplier >> 32);
}

/* The slot that holds the spelling, or the empty one where it belongs. */
static inline Name **find_slot(const Names *names, const char *text, size_t length, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        Name **slot = &names->slots[at & (uint32_t)(names->capacity - 1)];
        const Name *name = *slot;
        if (!name || (name->hash == hash && (size_t)name->length == length && memcmp(name->text, text, length) == 0))
            return slot;
    }
}

void names_reserve(Names *names, int count)
{
    Names old = *names;
    while (count > names->capacity / 2)
        names->capacity = MAX(names->capacity * 4, FIRST_CAPACITY);
    if (names->capacity == old.capacity)
        return;
    names->slots = NEW_ARRAY(names->arena, Name *, names->capacity);
    for (int i = 0; i < old.capacity; i++) {
        Name *name = old.slots[i];
        if (name)
            *find_slot(names, name->text, (size_t)name->length, name->hash) = name;
    }
}

const Name *names_intern(Names *names, const char *text, size_t length)
{
    if (names->count >= names->capacity / 2)
        names_reserve(names, names->count + 1);
    uint32_t hash = hash_bytes(text, length);
    Name **slot = find_slot(names, text, length, hash);
    if (!*slot) {
        Name *name = *slot = arena_take(names->arena, sizeof *name + length + 1);
        name->hash = hash;
        name->id = names->count++;
        name->length = (int)length;
        memcpy(name->text, text, length);
        name->text[length] = 0;
    }
    return *slot;
}

const Name *names_find(const Names *names, const char *text, size_t length)
{
    return names->count ? *find_slot(names, text, length, hash_bytes(text, length)) : NULL;
}
