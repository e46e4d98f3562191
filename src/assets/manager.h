/* What the resource manager is inside. Only the drawing thread touches it, but for `files_changed`. */
#ifndef ASSETS_MANAGER_H
#define ASSETS_MANAGER_H

#include "assets/kept.h"
#include "assets/loads.h"

#include <stdatomic.h>

enum { RESOURCE_BUCKETS = 4096 };

/* A texture resource that is held for a parameter. */
typedef struct Binding Binding;
struct Binding {
    Binding *next;
    efg_param param;
    efg_resource *texture;
};

/* It lies in one block with its text. Without holds, it lasts only until its load comes back. */
struct efg_resource {
    efg_resources *manager;
    efg_resource *next, *previous, *next_in_bucket, *next_ended;
    const char *key;
    Order order;
    int holds, version;
    bool failed, wants_reload;
    Load *load; /* that is under way */
    Goods goods;
    efg_log log;
    Stamp *stamps;

    /* Of an effect: */
    efg_instance *baseline; /* with the descriptor's values */
    Binding *described;
    efg_live *lives;
};

struct efg_live {
    efg_live *next, *previous;
    efg_resource *effect;
    int version; /* that `instance` is of */
    efg_instance *instance, *baseline;
    Kept *kept;
    Binding *bindings;
};

struct efg_resources {
    efg_device *device;
    efg_resources_options options;
    Arena arena; /* for the options' lists */
    Workers *workers;
    Watcher *watcher;
    atomic_bool files_changed;
    Goods stand_ins;
    Load *uploading;
    int pending;
    efg_resource *first, *last, *buckets[RESOURCE_BUCKETS];
};

static inline const efg_allocator *allocator_of(const efg_resources *manager)
{
    return &manager->options.effects.allocator;
}

/* resource.c */

void resource_destroy(efg_resource *resource);

/* live.c */

/* After an effect has loaded: applies its descriptor, and gives its live instances new instances. */
void follow_effect(efg_resource *effect);

/* After textures have loaded. */
void follow_textures(const efg_resources *manager);

/* Frees an effect's live instances, and lets go of its textures. */
void abandon_effect(efg_resource *effect);

#endif
