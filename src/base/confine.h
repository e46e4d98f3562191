/* Keeping paths inside a null-ended list of folders. One that is outside fails with EXDEV.
 *
 * The disk is asked nothing about what lies outside them, so no answer depends on it: `..` is taken out as text, as on
 * Windows, and links are followed here, one at a time, each checked before the next step. */
#ifndef BASE_CONFINE_H
#define BASE_CONFINE_H

#include "base/system.h"

/* By its text alone. `found` is one of the folders as it was given, and then names with no `..`. */
bool confine_by_name(const char *const *folders, const char *path, char found[LONGEST_PATH]);

/* `found` exists, has the disk's letter case, and goes through no link. For `steps`, see system_find_file. */
bool confine_on_disk(const char *const *folders, const char *path, char found[LONGEST_PATH], uint64_t *steps);

#endif
