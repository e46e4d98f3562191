#include "scene/host/directory.h"

static const char *in_lower_case(Arena *arena, const char *name)
{
    char *lower = arena_string(arena, name, strlen(name));
    for (char *at = lower; *at; at++)
        *at = ascii_lower(*at);
    return lower;
}

static void add_spelling(Spellings *spellings, const char *text, int number)
{
    if (names_intern(&spellings->names, text, strlen(text))->id == spellings->numbers.count)
        LIST_PUSH(spellings->names.arena, spellings->numbers, number);
}

static int find_spelling(const Spellings *spellings, const char *text)
{
    const Name *name = names_find(&spellings->names, text, strlen(text));
    return name ? spellings->numbers.items[name->id] : -1;
}

Directory start_directory(Arena *arena)
{
    return (Directory){.exact.names.arena = arena, .lower.names.arena = arena};
}

void add_to_directory(Directory *directory, const char *name)
{
    add_spelling(&directory->exact, name, directory->count);
    add_spelling(&directory->lower, in_lower_case(directory->lower.names.arena, name), directory->count++);
}

int look_up(const Directory *directory, const char *name)
{
    int number = find_spelling(&directory->exact, name);
    return number >= 0 ? number : find_spelling(&directory->lower, in_lower_case(directory->lower.names.arena, name));
}
