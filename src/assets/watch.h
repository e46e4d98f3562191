/* Learning that files have changed, at no cost while none does. Any thread may call these. */
#ifndef ASSETS_WATCH_H
#define ASSETS_WATCH_H

#include "base/arena.h"

typedef struct Watcher Watcher;
typedef struct Watched Watched;

/* A name in a folder, and how often it had changed when it was stamped. */
typedef struct Stamp Stamp;
struct Stamp {
    Stamp *next;
    Watched *watched;
    unsigned changes;
};

/* `on_change` is called on the watcher's own thread. Null on failure, with errno set. */
Watcher *watcher_create(const efg_allocator *allocator, void (*on_change)(void *user), void *user);

/* Every stamp must have been freed. `on_change` may be called until this returns. */
void watcher_destroy(Watcher *watcher);

/* Adds to a list, before a file is read. The file need not exist, nor its folder. One outside the reader's folders is
 * passed over. False if it cannot be watched. */
bool watcher_stamp(Watcher *watcher, const efg_file_reader *reader, const char *path, Stamp **stamps);

bool stamps_are_stale(Watcher *watcher, const Stamp *stamps);
void stamps_free(Watcher *watcher, Stamp *stamps);

#endif
