#include "base/names.h"

enum { FIRST_CAPACITY = 256 };

bool starts_with_word(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (ascii_lower(*text) != ascii_lower(*prefix))
            return false;
    return true;
}

bool same_word(const char *a, const char *b)
{
    return starts_with_word(a, b) && !a[strlen(b)];
}

uint32_t hash_bytes(const void *data, size_t size)
{
    const uint64_t multiplier = 0x9E3779B97F4A7C15U;
    const unsigned char *bytes = data;
    uint64_t hash = size, word = 0;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ word) * multiplier;
        hash ^= hash >> 32;
    }
    for (word = 0; size; size--)
        word = word << 8 | *bytes++;
    hash = (hash ^ word) * multiplier;
    return (uint32_t)((hash ^ hash >> 32) * multiplier >> 32);
}

/* The slot that holds the spelling, or the empty one where it belongs. */
static Name **find_slot(const Names *names, const char *text, size_t length, uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        Name **slot = &names->slots[at & (uint32_t)(names->capacity - 1)];
        const Name *name = *slot;
        if (!name || (name->hash == hash && (size_t)name->length == length && memcmp(name->text, text, length) == 0))
            return slot;
    }
}

static void grow(Names *names)
{
    Names old = *names;
    names->capacity = MAX(old.capacity * 4, FIRST_CAPACITY);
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
        grow(names);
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
