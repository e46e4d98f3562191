/* All that the core library needs beyond ISO C. On failure these set errno. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include <effigy/base.h>

/* Finds a file as Windows would, and corrects the slashes and letter case of `path` in place. The exact spelling wins;
 * of several others, the first in byte order. */
bool system_find_file(char *path);

/* Reads into memory from the blob's allocator. A file of over `limit` bytes fails with EFBIG. */
bool system_read_file(const char *path, size_t limit, efg_blob *contents);

/* Replaces a file in one step. */
bool system_write_file(const char *path, const void *data, size_t size);

typedef struct Mutex Mutex;

/* Null if there is no memory. */
Mutex *mutex_create(const efg_allocator *allocator);
void mutex_destroy(const efg_allocator *allocator, Mutex *mutex);
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);

#endif
