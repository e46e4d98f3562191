/* Finds numbered things by name. The exact spelling wins, and otherwise the first in any letter case. */
#ifndef SCENE_HOST_DIRECTORY_H
#define SCENE_HOST_DIRECTORY_H

#include "base/names.h"

typedef struct Spellings {
    Names names;
    LIST(int) numbers; /* by a name's id */
} Spellings;

typedef struct Directory {
    Spellings exact, lower;
    int count;
} Directory;

Directory start_directory(Arena *arena);

/* Its number is how many were added before it. */
void add_to_directory(Directory *directory, const char *name);

/* -1 if there is none. */
int look_up(const Directory *directory, const char *name);

#endif
