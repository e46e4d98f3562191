/* Threads that take loads from one queue, read them and put them in another. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for SCHED_BATCH and sched_getaffinity */

#include "assets/loads.h"

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Reading pauses while so much waits to be uploaded. */
enum {
    MOST_WAITING_BYTES = 64 << 20,
    MOST_BY_DEFAULT = 8,
    MOST_THREADS = 64,
    STACK_SIZE = 8 << 20,
    LARGE_BITMAP = 64 << 10,
    SLICE_NS = 200000
};

typedef struct Queue {
    Load *first, *last;
} Queue;

struct Workers {
    efg_allocator allocator;
    void (*on_read)(void *user);
    void *user;
    pthread_t threads[MOST_THREADS];
    int count;

    pthread_mutex_t mutex; /* over the rest */
    pthread_cond_t has_work, has_read;
    Queue unread, read;
    size_t waiting_bytes;
    efg_blob discarded; /* the start of each holds the next */
    bool stopping;
};

static void enqueue(Queue *queue, Load *load)
{
    load->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = load;
    queue->last = load;
}

static Load *dequeue(Queue *queue)
{
    Load *load = queue->first;
    if (load)
        queue->first = load->next;
    return load;
}

static size_t bytes_of(const Load *load)
{
    return load->goods.bitmap.memory.size + load->goods.model.memory.size;
}

static void free_discarded(efg_blob blob)
{
    for (efg_blob next; blob.data; blob = next) {
        memcpy(&next, blob.data, sizeof next);
        efg_blob_free(&blob);
    }
}

/* Null when the workers are to stop. */
static Load *await_work(Workers *workers)
{
    pthread_mutex_lock(&workers->mutex);
    for (;;) {
        efg_blob discarded = workers->discarded;
        workers->discarded = (efg_blob){0};
        if (discarded.data) {
            pthread_mutex_unlock(&workers->mutex);
            free_discarded(discarded);
            pthread_mutex_lock(&workers->mutex);
        } else if (workers->stopping || (workers->unread.first && workers->waiting_bytes < MOST_WAITING_BYTES)) {
            break;
        } else {
            pthread_cond_wait(&workers->has_work, &workers->mutex);
        }
    }
    Load *load = workers->stopping ? NULL : dequeue(&workers->unread);
    pthread_mutex_unlock(&workers->mutex);
    return load;
}

/* A worker keeps its share of the processor, but does not push the drawing thread or the driver's aside when it wakes,
 * and soon lets them in when they do. Linux before 6.12 passes over the short slice. */
static void give_way(void)
{
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t slice_ns, deadline, period;
    } attributes = {sizeof attributes, SCHED_BATCH, .nice = getpriority(PRIO_PROCESS, 0), .slice_ns = SLICE_NS};
    syscall(SYS_sched_setattr, 0, &attributes, 0);
}

static void *work(void *data)
{
    Workers *workers = data;
    give_way();
    for (Load *load; (load = await_work(workers));) {
        read_load(load);
        pthread_mutex_lock(&workers->mutex);
        workers->waiting_bytes += bytes_of(load);
        enqueue(&workers->read, load);
        pthread_mutex_unlock(&workers->mutex);
        pthread_cond_signal(&workers->has_read);
        workers->on_read(workers->user);
    }
    return NULL;
}

static int default_thread_count(void)
{
    cpu_set_t processors;
    int count = sched_getaffinity(0, sizeof processors, &processors) == 0 ? CPU_COUNT(&processors) : 1;
    return MIN(MAX(count - 1, 1), MOST_BY_DEFAULT);
}

Workers *workers_create(const efg_allocator *allocator, int threads, void (*on_read)(void *user), void *user)
{
    Workers *workers = memory_resize(allocator, NULL, sizeof *workers);
    if (!workers)
        return NULL;
    *workers = (Workers){*allocator,
                         on_read,
                         user,
                         .mutex = PTHREAD_MUTEX_INITIALIZER,
                         .has_work = PTHREAD_COND_INITIALIZER,
                         .has_read = PTHREAD_COND_INITIALIZER};
    threads = threads > 0 ? MIN(threads, MOST_THREADS) : default_thread_count();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    while (workers->count < threads &&
           pthread_create(&workers->threads[workers->count], &attributes, work, workers) == 0)
        workers->count++;
    pthread_attr_destroy(&attributes);
    if (workers->count)
        return workers;
    workers_destroy(workers);
    return NULL;
}

void workers_destroy(Workers *workers)
{
    if (!workers)
        return;
    pthread_mutex_lock(&workers->mutex);
    workers->stopping = true;
    pthread_mutex_unlock(&workers->mutex);
    pthread_cond_broadcast(&workers->has_work);
    for (int i = 0; i < workers->count; i++)
        pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->has_work);
    pthread_cond_destroy(&workers->has_read);
    pthread_mutex_destroy(&workers->mutex);
    efg_allocator allocator = workers->allocator;
    memory_free(&allocator, workers);
}

void workers_give(Workers *workers, Load *load)
{
    pthread_mutex_lock(&workers->mutex);
    enqueue(&workers->unread, load);
    pthread_mutex_unlock(&workers->mutex);
    pthread_cond_signal(&workers->has_work);
}

void workers_discard(Workers *workers, efg_bitmap *bitmap)
{
    if (bitmap->memory.size >= LARGE_BITMAP) {
        pthread_mutex_lock(&workers->mutex);
        memcpy(bitmap->memory.data, &workers->discarded, sizeof workers->discarded);
        workers->discarded = bitmap->memory;
        pthread_mutex_unlock(&workers->mutex);
        pthread_cond_signal(&workers->has_work);
        bitmap->memory = (efg_blob){0};
    }
    efg_bitmap_free(bitmap);
}

Load *workers_take(Workers *workers, bool wait)
{
    pthread_mutex_lock(&workers->mutex);
    while (wait && !workers->read.first)
        pthread_cond_wait(&workers->has_read, &workers->mutex);
    Load *load = dequeue(&workers->read);
    bool was_full = workers->waiting_bytes >= MOST_WAITING_BYTES;
    workers->waiting_bytes -= load ? bytes_of(load) : 0;
    pthread_mutex_unlock(&workers->mutex);
    if (was_full)
        pthread_cond_broadcast(&workers->has_work);
    return load;
}
