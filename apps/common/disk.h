/* What the programs ask of the disk, on any system. */
#ifndef COMMON_DISK_H
#define COMMON_DISK_H

#include <stdbool.h>

bool path_exists(const char *path);

/* Whether both exist, and are one file. */
bool same_file(const char *a, const char *b);

#endif
