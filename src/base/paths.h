/* Paths as text, in buffers of one size. On failure these set errno. */
#ifndef BASE_PATHS_H
#define BASE_PATHS_H

#include <errno.h>
#include <stdbool.h>

enum { LONGEST_PATH = 4096, MAX_TEMPORARY_NAMES = 1000 };

static inline bool fail_with(int error)
{
    errno = error;
    return false;
}

/* Turns each backslash into a slash, in place. */
char *with_slashes(char *path);

bool copy_path(char to[LONGEST_PATH], const char *from);

/* Puts a slash between the two, unless either is empty or `path` ends in one. */
bool extend_path(char path[LONGEST_PATH], const char *more);

/* The path of `name` in the folder that holds `path`. */
bool name_beside(char to[LONGEST_PATH], const char *path, const char *name);

/* One of the names that a process may try, for a new file that is to replace `path`. */
bool name_temporary(char to[LONGEST_PATH], const char *path, unsigned long process, int attempt);

#endif
