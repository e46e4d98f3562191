#include "base/paths.h"

#include <stdio.h>
#include <string.h>

char *with_slashes(char *path)
{
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

bool copy_path(char to[LONGEST_PATH], const char *from)
{
    *to = 0;
    return extend_path(to, from);
}

bool extend_path(char path[LONGEST_PATH], const char *more)
{
    size_t length = strlen(path), added = strlen(more);
    if (length + 1 + added >= LONGEST_PATH)
        return fail_with(ENAMETOOLONG);
    if (length && added && path[length - 1] != '/')
        path[length++] = '/';
    memcpy(path + length, more, added + 1);
    return true;
}

bool name_beside(char to[LONGEST_PATH], const char *path, const char *name)
{
    if (!copy_path(to, path))
        return false;
    char *slash = strrchr(to, '/');
    *(slash ? slash + 1 : to) = 0;
    return extend_path(to, name);
}

bool name_temporary(char to[LONGEST_PATH], const char *path, unsigned long process, int attempt)
{
    char name[64];
    snprintf(name, sizeof name, ".effigy-%lu-%d", process, attempt);
    return name_beside(to, path, name);
}
