#include "assets/paths.h"

#include "assets/words.h"
#include "base/buffer.h"
#include "base/files.h"
#include "base/names.h"
#include "base/system.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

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
    return system_find_file(found, &(uint64_t){0}) && realpath(found, full);
}

/* `own` is changed. */
static char *resolve_known_part(Arena *arena, char *own)
{
    char full[PATH_MAX];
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

/* From the root, with each `..` taking away the name before it, as it does for a reader with folders. */
static char *resolve_as_text(Arena *arena, const char *path)
{
    char here[PATH_MAX];
    const char *start = *path == '/' || *path == '\\' || !getcwd(here, sizeof here) ? "" : here;
    char *full = with_slashes(arena_format(arena, "%s/%s", start, path)), *end = full;
    for (const char *name = full; *(name += strspn(name, "/"));) {
        size_t length = strcspn(name, "/");
        if (length == 2 && memcmp(name, "..", 2) == 0) {
            while (end > full && *--end != '/')
                continue;
        } else if (length != 1 || *name != '.') {
            *end++ = '/';
            end = (char *)memmove(end, name, length) + length;
        }
        name += length;
    }
    end += end == full;
    *end = 0;
    return full;
}

char *path_in_full(Arena *arena, const efg_file_reader *reader, const char *path)
{
    char *own = reader->folders ? resolve_as_text(arena, path) : arena_format(arena, "%s", path);
    return file_is_allowed(reader, path) ? resolve_known_part(arena, own) : own;
}

/* In full, and ending in a slash. */
static const char *folder_of(Arena *arena, const efg_file_reader *reader, const char *path)
{
    const char *folder = path_in_full(arena, reader, path_beside(arena, path, "."));
    size_t length = strlen(folder) - (ends_with_word(folder, "/.") ? 1 : 0);
    return arena_format(arena, "%.*s%s", (int)length, folder, folder[length - 1] == '/' ? "" : "/");
}

char *path_from(Arena *arena, const efg_file_reader *reader, const char *beside, const char *path)
{
    const char *from = folder_of(arena, reader, beside), *to = folder_of(arena, reader, path);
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
