#include "base/confine.h"

#include "base/names.h"

enum { MAX_LINKS = 40 };

static bool make_full(const char *path, char full[LONGEST_PATH])
{
    char slashed[LONGEST_PATH];
    return copy_path(slashed, path) && system_full_path(*path ? with_slashes(slashed) : ".", full);
}

static bool make_real(const char *folder, char real[LONGEST_PATH])
{
    char found[LONGEST_PATH];
    return copy_path(found, *folder ? folder : ".") && system_find_file(found, &(uint64_t){0}) &&
           system_real_path(found, real);
}

/* What follows the folder in a path; null if the path is not in it. Both are full. */
static char *below(char *path, const char *folder, bool any_case)
{
    size_t length = strlen(folder);
    if (any_case ? !starts_with_word(path, folder) : strncmp(path, folder, length) != 0)
        return NULL;
    if (folder[length - 1] == '/' || !path[length])
        return path + length;
    return path[length] == '/' ? path + length + 1 : NULL;
}

/* Gives what follows the folder that holds `full`, and in `base` that folder: as the disk has it, or as it was given.
 * Folders of just that letter case come first. */
static char *enter_folder(const char *const *folders, char *full, bool on_disk, char base[LONGEST_PATH])
{
    char spelled[LONGEST_PATH];
    for (int any_case = 0; any_case < 2; any_case++) {
        for (const char *const *folder = folders; *folder; folder++) {
            if (!make_full(*folder, spelled) || !(on_disk ? make_real(*folder, base) : copy_path(base, *folder)))
                continue;
            char *rest = below(full, spelled, any_case);
            if (!rest && on_disk)
                rest = below(full, base, any_case);
            if (rest)
                return rest;
        }
    }
    errno = EXDEV;
    return NULL;
}

bool confine_by_name(const char *const *folders, const char *path, char found[LONGEST_PATH])
{
    char full[LONGEST_PATH];
    const char *rest = make_full(path, full) ? enter_folder(folders, full, false, found) : NULL;
    if (rest && strcmp(found, ".") == 0)
        *found = 0;
    return rest && extend_path(found, rest);
}

/* Adds the names of `rest` to `found`, up to a link. Then `detour`, which is otherwise empty, is the path to go by. */
static bool descend(char found[LONGEST_PATH], char *rest, char detour[LONGEST_PATH], uint64_t *steps)
{
    *detour = 0;
    while (*rest && !*detour) {
        const char *name = rest;
        rest += strcspn(rest, "/");
        if (*rest)
            *rest++ = 0;
        if (!extend_path(found, name) || !system_find_name(found, detour, steps))
            return false;
    }
    return extend_path(detour, rest);
}

bool confine_on_disk(const char *const *folders, const char *path, char found[LONGEST_PATH], uint64_t *steps)
{
    char full[LONGEST_PATH], detour[LONGEST_PATH];
    for (int links = 0; links <= MAX_LINKS; links++, path = detour) {
        char *rest = make_full(path, full) ? enter_folder(folders, full, true, found) : NULL;
        if (!rest || !descend(found, rest, detour, steps))
            return false;
        if (!*detour)
            return true;
    }
    return fail_with(ELOOP);
}
