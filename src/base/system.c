/* system.h for POSIX. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX names it */

#include "base/system.h"

#include "base/arena.h"
#include "base/names.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIPE_READ_SIZE = 64 << 10, MAX_TEMPORARY_NAMES = 1000 };

static bool exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

/* `name` is the last part of `path`. */
static bool correct_case(char *path, char *name)
{
    char first = *name;
    *name = 0;
    DIR *folder = opendir(*path ? path : ".");
    *name = first;
    if (!folder)
        return false;
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (same_word(entry->d_name, name) && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name));
            found = true;
        }
    }
    closedir(folder);
    errno = ENOENT;
    return found;
}

bool system_find_file(char *path)
{
    if (exists(path))
        return true;
    for (char *slash = path; (slash = strchr(slash, '\\'));)
        *slash = '/';
    for (char *name = path + strspn(path, "/"); *name; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/"), after = *end;
        *end = 0;
        bool found = exists(path) || correct_case(path, name);
        *end = after;
        if (!found)
            return false;
        name = end;
    }
    return exists(path);
}

static bool fail_with(int error)
{
    errno = error;
    return false;
}

static bool read_all(int file, size_t limit, efg_blob *contents)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    if ((uintmax_t)status.st_size > limit)
        return fail_with(EFBIG);
    for (size_t capacity = 0;;) {
        if (contents->size == capacity) {
            capacity =
                !capacity && S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : capacity * 2 + PIPE_READ_SIZE;
            char *larger = memory_resize(&contents->allocator, contents->data, capacity);
            if (!larger)
                return fail_with(ENOMEM);
            contents->data = larger;
        }
        ssize_t got = read(file, contents->data + contents->size, capacity - contents->size);
        if (got < 0 && errno != EINTR)
            return false;
        contents->size += (size_t)MAX(got, 0);
        if (contents->size > limit)
            return fail_with(EFBIG);
        bool is_whole = got > 0 && S_ISREG(status.st_mode) && contents->size == (size_t)status.st_size;
        if (got == 0 || is_whole) {
            contents->data[contents->size] = 0;
            return true;
        }
    }
}

bool system_read_file(const char *path, size_t limit, efg_blob *contents)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool done = read_all(file, limit, contents);
    int error = errno;
    close(file);
    if (done)
        return true;
    memory_free(&contents->allocator, contents->data);
    *contents = (efg_blob){.allocator = contents->allocator};
    return fail_with(error);
}

static bool write_and_close(int file, const char *data, size_t size)
{
    while (size) {
        ssize_t written = write(file, data, size);
        if (written < 0 && errno != EINTR) {
            int error = errno;
            close(file);
            return fail_with(error);
        }
        data += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
    return close(file) == 0;
}

static int create_beside(const char *path, char temporary[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        if (snprintf(temporary, PATH_MAX, "%.*s.effigy-%ld-%d", folder_length, path, (long)getpid(), attempt) >=
            PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
    return -1;
}

bool system_write_file(const char *path, const void *data, size_t size)
{
    struct stat old;
    char target[PATH_MAX], temporary[PATH_MAX];
    bool replaces = stat(path, &old) == 0;
    if (replaces && !S_ISREG(old.st_mode)) { /* a device or a pipe is written to, not replaced */
        int file = open(path, O_WRONLY | O_CLOEXEC);
        return file >= 0 && write_and_close(file, data, size);
    }
    if (replaces && realpath(path, target)) /* a link stays a link */
        path = target;
    int file = create_beside(path, temporary);
    if (file < 0)
        return false;
    if (replaces)
        fchmod(file, old.st_mode & 0777);
    if (write_and_close(file, data, size) && rename(temporary, path) == 0)
        return true;
    int error = errno;
    unlink(temporary);
    return fail_with(error);
}

struct Mutex {
    pthread_mutex_t handle;
};

Mutex *mutex_create(const efg_allocator *allocator)
{
    Mutex *mutex = memory_resize(allocator, NULL, sizeof *mutex);
    if (mutex && pthread_mutex_init(&mutex->handle, NULL) != 0) {
        memory_free(allocator, mutex);
        return NULL;
    }
    return mutex;
}

void mutex_destroy(const efg_allocator *allocator, Mutex *mutex)
{
    if (mutex)
        pthread_mutex_destroy(&mutex->handle);
    memory_free(allocator, mutex);
}

void mutex_lock(Mutex *mutex)
{
    pthread_mutex_lock(&mutex->handle);
}

void mutex_unlock(Mutex *mutex)
{
    pthread_mutex_unlock(&mutex->handle);
}
