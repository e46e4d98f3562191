/* All that the core library needs beyond ISO C. On failure these set errno. system.c is for POSIX, and
 * system_windows.c for Windows. Other folders reach files through files.h. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "base/paths.h"

#include <effigy/base.h>

/* In the steps of job_spend. */
enum { MAX_SEARCH_STEPS = 50000000 };

/* Finds a file as Windows would, and corrects the slashes and letter case of `path` in place. The exact spelling wins;
 * of several others, the first in byte order. It adds its work to `steps`, and past the limit fails with E2BIG. */
bool system_find_file(char *path, uint64_t *steps);

/* Likewise for the last name alone of a full path. If that is a link it is not followed, and `target`, which is
 * otherwise empty, is the full path that it names. */
bool system_find_name(char *path, char target[LONGEST_PATH], uint64_t *steps);

/* The path from the root, with single slashes and no `.` or `..`. It is worked out as text, and need not exist. */
bool system_full_path(const char *path, char full[LONGEST_PATH]);

/* Likewise of a path that exists, with its links followed. */
bool system_real_path(const char *path, char real[LONGEST_PATH]);

/* Reads into memory from the blob's allocator. A file of over `limit` bytes fails with EFBIG, and unless
 * `may_be_stream`, a pipe or a device fails with ENODEV. */
bool system_read_file(const char *path, size_t limit, bool may_be_stream, efg_blob *contents);

/* Replaces a file in one step, once the new one is whole. */
bool system_write_file(const char *path, const void *data, size_t size);

typedef struct Mutex Mutex;

/* Null if there is no memory. */
Mutex *mutex_create(const efg_allocator *allocator);
void mutex_destroy(const efg_allocator *allocator, Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

#endif
