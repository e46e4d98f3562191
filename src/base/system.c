/* system.h for POSIX. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for O_TMPFILE, where there is one */

#include "base/system.h"

#ifndef _WIN32
#include "base/arena.h"
#include "base/names.h"
#include "base/stream.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(LONGEST_PATH >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

/* ---- Paths ---- */

enum { STEPS_PER_CALL = 200, STEPS_PER_PATH_BYTE = 8, STEPS_PER_ENTRY = 60 };

static bool spend(uint64_t *steps, uint64_t cost)
{
    return (*steps += cost) <= MAX_SEARCH_STEPS || fail_with(E2BIG);
}

static bool spend_on_path(uint64_t *steps, const char *path)
{
    return spend(steps, STEPS_PER_CALL + STEPS_PER_PATH_BYTE * strlen(path));
}

static bool exists(const char *path, uint64_t *steps)
{
    struct stat status;
    return spend_on_path(steps, path) && stat(path, &status) == 0;
}

/* `name` is the last part of `path`. */
static bool correct_case(char *path, char *name, uint64_t *steps)
{
    char first = *name;
    *name = 0;
    DIR *folder = spend_on_path(steps, path) ? opendir(*path ? path : ".") : NULL;
    *name = first;
    if (!folder)
        return false;
    bool found = false;
    for (const struct dirent *entry; spend(steps, STEPS_PER_ENTRY) && (entry = readdir(folder));) {
        if (same_word(entry->d_name, name) && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name));
            found = true;
        }
    }
    closedir(folder);
    return spend(steps, 0) && (found || fail_with(ENOENT));
}

bool system_find_file(char *path, uint64_t *steps)
{
    if (exists(path, steps))
        return true;
    with_slashes(path);
    for (char *name = path + strspn(path, "/"); *name; name += strspn(name, "/")) {
        char *end = name + strcspn(name, "/"), after = *end;
        *end = 0;
        bool found = exists(path, steps) || correct_case(path, name, steps);
        *end = after;
        if (!found)
            return false;
        name = end;
    }
    return exists(path, steps);
}

bool system_find_name(char *path, char target[LONGEST_PATH], uint64_t *steps)
{
    char *name = strrchr(path, '/') + 1, text[LONGEST_PATH];
    struct stat status;
    *target = 0;
    if (!spend_on_path(steps, path))
        return false;
    if (lstat(path, &status) != 0 && (!correct_case(path, name, steps) || lstat(path, &status) != 0))
        return false;
    if (!S_ISLNK(status.st_mode))
        return true;
    ssize_t length = readlink(path, text, sizeof text - 1);
    if (length <= 0)
        return false;
    text[length] = 0;
    return *text == '/' ? copy_path(target, text) : name_beside(target, path, text);
}

bool system_full_path(const char *path, char full[LONGEST_PATH])
{
    char names[LONGEST_PATH], *rest;
    if (!copy_path(names, path) || !(*path == '/' ? copy_path(full, "/") : getcwd(full, LONGEST_PATH) != NULL))
        return false;
    for (const char *name = strtok_r(names, "/", &rest); name; name = strtok_r(NULL, "/", &rest)) {
        if (strcmp(name, "..") == 0) {
            char *slash = strrchr(full, '/');
            slash[slash == full] = 0;
        } else if (strcmp(name, ".") != 0 && !extend_path(full, name)) {
            return false;
        }
    }
    return true;
}

bool system_real_path(const char *path, char real[LONGEST_PATH])
{
    return realpath(path, real);
}

/* ---- Reading ---- */

static bool read_piece(void *file, char *to, size_t room, size_t *got)
{
    ssize_t count;
    while ((count = read(*(int *)file, to, room)) < 0)
        if (errno != EINTR)
            return false;
    *got = (size_t)count;
    return true;
}

/* Even to open a device may do something, so the kind is looked at first. A few files that pass for regular ones, in
 * /proc say, would wait for ever too. */
static int open_regular(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return -1;
    if (S_ISREG(status.st_mode))
        return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    errno = S_ISDIR(status.st_mode) ? EISDIR : ENODEV;
    return -1;
}

bool system_read_file(const char *path, size_t limit, bool may_be_stream, efg_blob *contents)
{
    int file = may_be_stream ? open(path, O_RDONLY | O_CLOEXEC) : open_regular(path);
    if (file < 0)
        return false;
    struct stat status;
    bool done = fstat(file, &status) == 0 &&
                read_whole(&(Stream){read_piece, &file, S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0}, limit,
                           contents);
    int error = errno;
    close(file);
    return done || fail_with(error);
}

/* ---- Writing ---- */

typedef struct Writing {
    const char *path, *data;
    size_t size;
    const struct stat *old; /* null if there is no old file */
    char temporary[LONGEST_PATH];
} Writing;

static bool write_all(int file, const Writing *writing)
{
    if (writing->old && S_ISREG(writing->old->st_mode))
        fchmod(file, writing->old->st_mode & 0777);
    for (size_t done = 0; done < writing->size;) {
        ssize_t written = write(file, writing->data + done, writing->size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(written, 0);
    }
    return true;
}

/* Closes the file, and keeps the first fault. */
static bool close_after(bool succeeded, int file)
{
    int error = errno;
    bool closed = close(file) == 0;
    return succeeded ? closed : fail_with(error);
}

/* Takes a free name beside the path: as a link to `existing`, which gives 0, or else for a new file, which it opens. */
static int take_temporary_name(Writing *writing, const char *existing)
{
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        if (!name_temporary(writing->temporary, writing->path, (unsigned long)getpid(), attempt))
            break;
        int result = existing ? linkat(AT_FDCWD, existing, AT_FDCWD, writing->temporary, AT_SYMLINK_FOLLOW)
                              : open(writing->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (result >= 0 || errno != EEXIST)
            return result;
    }
    return -1;
}

static bool put_in_place(bool is_whole, const Writing *writing)
{
    if (is_whole && rename(writing->temporary, writing->path) == 0)
        return true;
    int error = errno;
    unlink(writing->temporary);
    return fail_with(error);
}

static bool write_named(Writing *writing)
{
    int file = take_temporary_name(writing, NULL);
    return file >= 0 && put_in_place(close_after(write_all(file, writing), file), writing);
}

/* The file has no name until it is whole, so a kill leaves nothing behind. Not every file system has such files. */
static bool write_nameless(Writing *writing)
{
#ifdef O_TMPFILE
    int file = name_beside(writing->temporary, writing->path, ".")
                   ? open(writing->temporary, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666)
                   : -1;
    if (file < 0)
        return false;
    char handle[64];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", file);
    bool is_named = write_all(file, writing) && take_temporary_name(writing, handle) == 0;
    bool is_whole = close_after(is_named, file);
    return is_named && put_in_place(is_whole, writing);
#else
    (void)writing;
    return false;
#endif
}

bool system_write_file(const char *path, const void *data, size_t size)
{
    struct stat old;
    char target[LONGEST_PATH];
    Writing writing = {path, data, size, .old = stat(path, &old) == 0 ? &old : NULL};
    if (writing.old && !S_ISREG(old.st_mode)) { /* a device or a pipe is written to, not replaced */
        int file = open(path, O_WRONLY | O_CLOEXEC);
        return file >= 0 && close_after(write_all(file, &writing), file);
    }
    if (writing.old && realpath(path, target)) /* a link stays a link */
        writing.path = target;
    errno = 0;
    if (write_nameless(&writing))
        return true;
    return errno != ENOSPC && errno != EDQUOT && errno != EFBIG && write_named(&writing);
}

/* ---- Threads ---- */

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
#endif
