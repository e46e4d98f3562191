#include "assets/paths.h"

#include "assets/words.h"
#include "base/buffer.h"
#include "base/names.h"
#include "base/system.h"

#include <limits.h>
#include <stdlib.h>

char *path_beside(Arena *arena, const char *beside, const char *name)
{
    size_t length = *name == '/' ? 0 : strlen(beside);
    while (length && beside[length - 1] != '/' && beside[length - 1] != '\\')
        length--;
    char *path = arena_format(arena, "%.*s%s", (int)length, beside, name);
    with_slashes(path + length);
    return path;
}

static bool resolve(const char *path, size_t length, char full[PATH_MAX])
{
    char found[PATH_MAX] = ".";
    if (length) {
        memcpy(found, path, length);
        found[length] = 0;
    }
    return system_find_file(found) && realpath(found, full);
}

char *path_in_full(Arena *arena, const char *path)
{
    char *own = arena_format(arena, "%s", path), full[PATH_MAX];
    size_t length = strlen(own), known = *own == '/';
    if (length >= PATH_MAX)
        return own;
    if (resolve(own, length, full))
        return arena_format(arena, "%s", full);
    /* The longest start that exists is found by halving, as each try is slow. */
    with_slashes(own);
    for (size_t low = known, high = length; low < high;) {
        size_t middle = (low + high) / 2, end = middle + strcspn(own + middle, "/");
        if (end < length && resolve(own, end, full))
            low = known = end + 1;
        else
            high = middle;
    }
    if (!resolve(own, known, full))
        return own;
    return arena_format(arena, "%s/%s", strcmp(full, "/") == 0 ? "" : full, own + known);
}

/* In full, and ending in a slash. */
static const char *folder_of(Arena *arena, const char *path)
{
    const char *folder = path_in_full(arena, path_beside(arena, path, "."));
    size_t length = strlen(folder) - (ends_with_word(folder, "/.") ? 1 : 0);
    return arena_format(arena, "%.*s%s", (int)length, folder, folder[length - 1] == '/' ? "" : "/");
}

char *path_from(Arena *arena, const char *beside, const char *path)
{
    const char *from = folder_of(arena, beside), *to = folder_of(arena, path);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    Buffer name = {.arena = arena};
    for (const char *at = from + shared; *at; at++)
        buffer_text(&name, *at == '/' ? "../" : "");
    buffer_text(&name, to + shared);
    buffer_text(&name, path + strlen(path_beside(arena, path, "")));
    return buffer_string(&name);
}
