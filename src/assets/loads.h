/* One load of a resource: read on a worker, then uploaded on the drawing thread. One thread has it at a time. */
#ifndef ASSETS_LOADS_H
#define ASSETS_LOADS_H

#include "assets/watch.h"

#include <effigy/resources.h>

/* What to load. It never changes. */
typedef struct Order {
    efg_resource_kind kind;
    const char *path;
    efg_load_options effects;
    efg_script_limits limits;
    Watcher *watcher; /* null if files are not watched */
} Order;

/* What a load makes. The parts of other kinds are empty. */
typedef struct Goods {
    efg_bitmap bitmap;
    efg_model model;
    efg_effect *effect;
    efg_descriptor *descriptor;
    efg_texture *texture;
    efg_mesh *mesh;
} Goods;

typedef struct Load Load;

struct Load {
    Load *next; /* in a queue */
    const Order *order;
    efg_resource *resource; /* not for workers */
    Goods goods;
    efg_log log;
    Stamp *stamps;
    bool failed;

    /* How far the upload has come. */
    char *reserve;
    size_t reserve_touched;
    int face, level, slice, row;
    efg_buffer *buffers[2];
    size_t written[2];
};

/* reading.c */

void read_load(Load *load);

/* upload.c */

/* Gives the device one part, of bounded size. True when the load has ended, well or badly. */
bool upload_part(efg_device *device, Load *load);

void goods_free(Goods *goods);
void load_free(Load *load);

/* workers.c. These are for the drawing thread. */

typedef struct Workers Workers;

/* `on_read` is called on a worker, after each load. Null on failure. */
Workers *workers_create(const efg_allocator *allocator, int threads, void (*on_read)(void *user), void *user);

/* Waits for the loads that are being read. Every load stays its owner's to free. */
void workers_destroy(Workers *workers);

void workers_give(Workers *workers, Load *load);

/* Empties a bitmap, and leaves it to a worker to return a large one's memory, which is slow. */
void workers_discard(Workers *workers, efg_bitmap *bitmap);

/* The load that was read first. If there is none, it waits for one or gives null. */
Load *workers_take(Workers *workers, bool wait);

#endif
