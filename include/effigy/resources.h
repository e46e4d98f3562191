/* Textures, meshes and effects that are shared by path, load in the background and follow their files.
 * Link `effigy-scene`.
 *
 * A request returns at once. Worker threads read and compile, and efg_resources_update, called once a frame, gives
 * their results to the device. Until then a resource shows a stand-in. What a resource holds changes only inside
 * efg_resources_update and efg_resources_wait, and pointers got from it are good until the next of those.
 *
 * Every call here is for the thread that draws. */
#ifndef EFFIGY_RESOURCES_H
#define EFFIGY_RESOURCES_H

#include <effigy/assets.h>
#include <effigy/descriptor.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct efg_resources efg_resources;
typedef struct efg_resource efg_resource;
typedef struct efg_live efg_live;

/* ---- The manager ---- */

typedef struct efg_resources_options {
    int threads;      /* 0 is one fewer than the processors, from 1 to 8 */
    double budget_ms; /* an update starts no more uploading after this long; 0 is 1 */
    bool watch;       /* load a resource again when its file, or any that it includes or lacks, changes on the disk */

    /* For every effect. Its `reader` and `allocator` serve all resources, and are called from any thread. `on_file` is
     * not used. The lists are copied, and so are the reader's folders. */
    efg_load_options effects;
    efg_script_limits limits; /* of meshes */

    /* Called on another thread when there is work for efg_resources_update, so that a program can sleep until then. */
    void (*wake)(void *user);
    /* Called inside an update or a wait, after a load has ended well or badly. It may request and release. */
    void (*on_load)(void *user, efg_resource *resource);
    void *user;
} efg_resources_options;

/* The device must outlast the manager. Null on failure. */
efg_resources *efg_resources_create(efg_device *device, const efg_resources_options *options, efg_log *log);

/* Waits for the loads that are running, and destroys every resource and live instance. Null is fine. */
void efg_resources_destroy(efg_resources *resources);

/* Uploads within the budget, a large texture or mesh in parts, and swaps in what is whole. Gives how many loads ended.
 * If it leaves work for the next update, it calls `wake`. */
int efg_resources_update(efg_resources *resources);

/* Updates with no budget until nothing is loading. False if any resource's last load has failed. */
bool efg_resources_wait(efg_resources *resources);

/* How many resources are being loaded. */
int efg_resources_pending(const efg_resources *resources);

/* Every resource in turn: null gives the first, and the last gives null. */
efg_resource *efg_next_resource(const efg_resources *resources, const efg_resource *resource);

/* ---- Resources ---- */

/* Each gives a hold on the one resource for that file, however its path is spelt. Null only if there is no memory, and
 * every call below accepts null. */
efg_resource *efg_request_texture(efg_resources *resources, const char *path);

/* A file, or the name of a built-in shape. */
efg_resource *efg_request_mesh(efg_resources *resources, const char *path);

/* An effect in any form, or a descriptor. Each list of defines makes a resource of its own. */
efg_resource *efg_request_effect(efg_resources *resources, const char *path, const char *const *defines,
                                 int define_count);

/* Takes one more hold, and gives the resource back. */
efg_resource *efg_resource_retain(efg_resource *resource);

/* With the last hold, the resource is destroyed. */
void efg_resource_release(efg_resource *resource);

/* Loads it again, as a change to its file does. */
void efg_resource_reload(efg_resource *resource);

typedef enum efg_resource_kind { EFG_RESOURCE_TEXTURE, EFG_RESOURCE_MESH, EFG_RESOURCE_EFFECT } efg_resource_kind;

typedef struct efg_resource_info {
    efg_resource_kind kind;
    const char *path;   /* as it was first requested */
    int version;        /* how many loads have succeeded; at 0 it shows its stand-in */
    bool loading;       /* for the first time or again */
    bool failed;        /* the last load did; the last good version stays */
    const efg_log *log; /* of the last load */
} efg_resource_info;

efg_resource_info efg_describe_resource(const efg_resource *resource);

/* Each is null for a resource of another kind. The stand-ins are a grey 2D texture, the cube, and an effect that draws
 * in grey and has one parameter, a matrix with the semantic WorldViewProjection. */
efg_texture *efg_resource_texture(const efg_resource *resource);
const efg_mesh *efg_resource_mesh(const efg_resource *resource);
const efg_model *efg_resource_model(const efg_resource *resource);
const efg_effect *efg_resource_effect(const efg_resource *resource);
const efg_descriptor *efg_resource_descriptor(const efg_resource *resource); /* null too if the file is none */

/* ---- Live instances: instances that follow their effect and their textures through loads ----
 *
 * When the effect loads, a live instance gets a new efg_instance, and old efg_param handles no longer serve: compare
 * the resource's `version`. The new one has the defaults, then its descriptor's values and textures, then the technique
 * and each value that the program or its user had set. A value is kept by name, even through versions that lack it. */

/* Takes its own hold on the effect. Null if there is no memory, or if the resource is no effect. */
efg_live *efg_live_create(efg_resource *effect);
void efg_live_free(efg_live *live);

efg_resource *efg_live_effect(const efg_live *live);

/* To set values on and to draw with. */
efg_instance *efg_live_instance(const efg_live *live);

/* These work by name or path, even before the effect has loaded. False only if there is no memory. The live instance
 * takes its own hold on a texture, and a null one gives the parameter back to the descriptor. */
bool efg_live_set_floats(efg_live *live, const char *name, const float *values, int count);
bool efg_live_set_texture(efg_live *live, const char *name, efg_resource *texture);
bool efg_live_set_technique(efg_live *live, const char *name);

/* The resource in a texture parameter, whether the descriptor or the program put it there; null if none is. */
efg_resource *efg_live_texture(const efg_live *live, efg_param param);

/* For a program that loads effects itself: gives `to` the technique, and each value, in which `from` differs from its
 * own effect's defaults, wherever the name and type match. False if there is no memory. */
bool efg_carry_values(efg_instance *to, const efg_instance *from);

#ifdef __cplusplus
}
#endif

#endif
