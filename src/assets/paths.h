/* The paths that files give for one another. Results lie in the given arena. */
#ifndef ASSETS_PATHS_H
#define ASSETS_PATHS_H

#include "base/arena.h"

/* The path of a file that the file at `beside` names. */
char *path_beside(Arena *arena, const char *beside, const char *name);

/* The whole path from the root, with links and letter case as they are on the disk as far as the path exists. The disk
 * is asked nothing about a path outside the reader's folders. */
char *path_in_full(Arena *arena, const efg_file_reader *reader, const char *path);

/* The name by which the file at `beside` reaches `path`. */
char *path_from(Arena *arena, const efg_file_reader *reader, const char *beside, const char *path);

#endif
