/* Interned names, and ASCII comparisons that ignore the locale. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/arena.h"

static inline char ascii_lower(char character)
{
    return (char)(character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character);
}

static inline bool ascii_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* Whether the two are equal but for letter case. */
bool same_word(const char *a, const char *b);
bool starts_with_word(const char *text, const char *prefix);

uint32_t hash_bytes(const void *data, size_t size);

/* In one table, equal spellings are one Name. Ids count from 0, so that they can index tables of facts about names. */
typedef struct Name {
    uint32_t hash;
    int id, length;
    char text[]; /* any bytes, and a zero after them */
} Name;

/* Start one as {.arena = arena}. */
typedef struct Names {
    Arena *arena;
    Name **slots;
    int count, capacity;
} Names;

/* Makes room for `count` names in all, which saves growing step by step. */
void names_reserve(Names *names, int count);

const Name *names_intern(Names *names, const char *text, size_t length);

/* Null if the spelling was never interned. */
const Name *names_find(const Names *names, const char *text, size_t length);

#endif
