/* watch.h for Linux. Folders are watched and not files, as many editors save by putting a new file in the old one's
 * place. A file counts as changed once its writer has closed it, and not when it goes away. */
#include "assets/watch.h"

#include "assets/paths.h"
#include "base/job.h"
#include "base/names.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

enum { BUCKETS = 1024, EVENTS_SIZE = 16 << 10 };
enum { FOLDER_GONE = IN_IGNORED | IN_MOVE_SELF, NEW_CONTENTS = IN_CLOSE_WRITE | IN_MOVED_TO };

struct Watched {
    Watched *next;
    int folder; /* inotify's descriptor */
    unsigned changes;
    int stamps; /* it is forgotten with the last */
    char name[];
};

struct Watcher {
    efg_allocator allocator;
    void (*on_change)(void *user);
    void *user;
    int events, stop;
    pthread_t thread;
    pthread_mutex_t mutex; /* over the table and its counts */
    Watched *buckets[BUCKETS];
};

typedef struct Stamping {
    Watcher *watcher;
    const efg_file_reader *reader;
    const char *path;
    Stamp **stamps;
    bool done;
} Stamping;

/* The link that holds it, or the null one at the end of its bucket. Names match in any letter case, as files are found.
 */
static Watched **find(Watcher *watcher, int folder, const char *name)
{
    unsigned hash = (unsigned)folder;
    for (const char *at = name; *at; at++)
        hash = hash * 31 + (unsigned char)ascii_lower(*at);
    Watched **link = &watcher->buckets[hash % BUCKETS];
    while (*link && ((*link)->folder != folder || !same_word((*link)->name, name)))
        link = &(*link)->next;
    return link;
}

static bool count_event(Watcher *watcher, const struct inotify_event *event)
{
    if (event->mask & (FOLDER_GONE | IN_Q_OVERFLOW)) {
        for (int i = 0; i < BUCKETS; i++)
            for (Watched *watched = watcher->buckets[i]; watched; watched = watched->next)
                watched->changes += event->wd < 0 || watched->folder == event->wd;
        return true;
    }
    Watched *watched =
        event->len && (event->mask & (NEW_CONTENTS | IN_ISDIR)) ? *find(watcher, event->wd, event->name) : NULL;
    if (watched)
        watched->changes++;
    return watched;
}

static void *watch(void *data)
{
    Watcher *watcher = data;
    _Alignas(struct inotify_event) char events[EVENTS_SIZE];
    struct pollfd sources[] = {{.fd = watcher->events, .events = POLLIN}, {.fd = watcher->stop, .events = POLLIN}};
    while ((poll(sources, COUNT_OF(sources), -1) >= 0 || errno == EINTR) && !sources[1].revents) {
        ssize_t size = read(watcher->events, events, sizeof events);
        bool changed = false;
        pthread_mutex_lock(&watcher->mutex);
        for (ssize_t at = 0; at < size;) {
            const struct inotify_event *event = (const struct inotify_event *)(events + at);
            changed |= count_event(watcher, event);
            at += (ssize_t)(sizeof *event + event->len);
        }
        pthread_mutex_unlock(&watcher->mutex);
        if (changed)
            watcher->on_change(watcher->user);
    }
    return NULL;
}

static void free_watcher(Watcher *watcher)
{
    efg_allocator allocator = watcher->allocator;
    if (watcher->events >= 0)
        close(watcher->events);
    if (watcher->stop >= 0)
        close(watcher->stop);
    pthread_mutex_destroy(&watcher->mutex);
    memory_free(&allocator, watcher);
}

Watcher *watcher_create(const efg_allocator *allocator, void (*on_change)(void *user), void *user)
{
    Watcher *watcher = memory_resize(allocator, NULL, sizeof *watcher);
    if (!watcher) {
        errno = ENOMEM;
        return NULL;
    }
    *watcher = (Watcher){*allocator,
                         on_change,
                         user,
                         inotify_init1(IN_CLOEXEC | IN_NONBLOCK),
                         eventfd(0, EFD_CLOEXEC),
                         .mutex = PTHREAD_MUTEX_INITIALIZER};
    int error =
        watcher->events < 0 || watcher->stop < 0 ? errno : pthread_create(&watcher->thread, NULL, watch, watcher);
    if (!error)
        return watcher;
    free_watcher(watcher);
    errno = error;
    return NULL;
}

void watcher_destroy(Watcher *watcher)
{
    if (!watcher)
        return;
    eventfd_write(watcher->stop, 1);
    pthread_join(watcher->thread, NULL);
    free_watcher(watcher);
}

static bool add_stamp(Watcher *watcher, int folder, const char *name, Stamp **stamps)
{
    Stamp *stamp = memory_resize(&watcher->allocator, NULL, sizeof *stamp);
    if (!stamp)
        return false;
    pthread_mutex_lock(&watcher->mutex);
    Watched **link = find(watcher, folder, name);
    if (!*link && (*link = memory_resize(&watcher->allocator, NULL, sizeof **link + strlen(name) + 1))) {
        **link = (Watched){.folder = folder};
        memcpy((*link)->name, name, strlen(name) + 1);
    }
    Watched *watched = *link;
    if (watched) {
        watched->stamps++;
        *stamp = (Stamp){*stamps, watched, watched->changes};
        *stamps = stamp;
    }
    pthread_mutex_unlock(&watcher->mutex);
    if (!watched)
        memory_free(&watcher->allocator, stamp);
    return watched;
}

/* Watches for the first part of a full path that is missing, or else its last. */
static bool stamp_full_path(Watcher *watcher, char *path, Stamp **stamps)
{
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = 0;
        int folder = inotify_add_watch(watcher->events, *path ? path : "/",
                                       NEW_CONTENTS | IN_CREATE | IN_MOVE_SELF | IN_ONLYDIR);
        if (folder >= 0)
            return add_stamp(watcher, folder, slash + 1, stamps);
        if (errno != ENOENT && errno != ENOTDIR)
            break;
    }
    return false;
}

/* A link can change, and so can what it leads to. */
static void stamp_path(Job *job, void *data)
{
    Stamping *stamping = data;
    Arena *arena = &job->scratch;
    const char *folder = path_beside(arena, stamping->path, "");
    char *own =
        arena_format(arena, "%s/%s", path_in_full(arena, stamping->reader, folder), stamping->path + strlen(folder));
    char *target = path_in_full(arena, stamping->reader, stamping->path);
    stamping->done = (same_word(own, target) || stamp_full_path(stamping->watcher, own, stamping->stamps)) &&
                     stamp_full_path(stamping->watcher, target, stamping->stamps);
}

bool watcher_stamp(Watcher *watcher, const efg_file_reader *reader, const char *path, Stamp **stamps)
{
    if (!file_is_allowed(reader, path))
        return true;
    Stamping stamping = {watcher, reader, path, stamps, false};
    job_run(&(Job){.allocator = watcher->allocator}, stamp_path, &stamping);
    return stamping.done;
}

bool stamps_are_stale(Watcher *watcher, const Stamp *stamps)
{
    if (!stamps)
        return false;
    pthread_mutex_lock(&watcher->mutex);
    while (stamps && stamps->changes == stamps->watched->changes)
        stamps = stamps->next;
    pthread_mutex_unlock(&watcher->mutex);
    return stamps;
}

void stamps_free(Watcher *watcher, Stamp *stamps)
{
    if (!stamps)
        return;
    pthread_mutex_lock(&watcher->mutex);
    for (Stamp *next; stamps; stamps = next) {
        next = stamps->next;
        Watched *watched = stamps->watched;
        if (--watched->stamps == 0) {
            *find(watcher, watched->folder, watched->name) = watched->next;
            memory_free(&watcher->allocator, watched);
        }
        memory_free(&watcher->allocator, stamps);
    }
    pthread_mutex_unlock(&watcher->mutex);
}
