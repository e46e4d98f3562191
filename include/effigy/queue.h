/* The render queue: draws that threads collect, and that are then sorted, joined and drawn. Link `effigy-render`.
 *
 * A queued draw gives the picture that this would, on the device as it is when the queue is drawn:
 *
 *     efg_save_states(device);
 *     for (each pass) { efg_apply(device, instance, pass); efg_draw(device, mesh); }
 *     efg_restore_states(device);
 *
 * Draws that come out next to each other, and differ only in numbers that their shaders read, become one instanced
 * draw. */
#ifndef EFFIGY_QUEUE_H
#define EFFIGY_QUEUE_H

#include <effigy/render.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct efg_queue efg_queue;

/* A part of a queue for one thread at a time to fill. Lanes share nothing, so filling them takes no lock. Draws count
 * as queued in the order of their lanes, whichever thread was first. */
typedef struct efg_lane efg_lane;

enum { EFG_MAX_LANES = 256 };

typedef struct efg_queue_options {
    int lanes;          /* 0 is 1 */
    bool no_instancing; /* sort, but draw one by one */
} efg_queue_options;

/* A queue keeps its memory from frame to frame. It takes it from the device's allocator, in the threads that fill it.
 * Destroy it before its device. */
efg_queue *efg_queue_create(efg_device *device, const efg_queue_options *options);
void efg_queue_destroy(efg_queue *queue);

/* Null if there is no such lane. Any thread may ask. */
efg_lane *efg_queue_lane(efg_queue *queue, int index);

/* Where a draw goes within its layer. */
typedef enum efg_order {
    /* By the states of its passes: back to front if the first blends; by state if each tests and writes depth and
     * neither blends nor uses the stencil; otherwise as queued. */
    EFG_ORDER_AUTOMATIC,
    EFG_ORDER_BY_STATE,     /* anywhere between the draws before and after it that are in order as queued */
    EFG_ORDER_AS_QUEUED,    /* after all that were queued before it, and before the rest, but for the blended */
    EFG_ORDER_BACK_TO_FRONT /* after all others, by falling `depth`; equal ones as queued */
} efg_order;

enum { EFG_FIRST_LAYER = -128, EFG_LAST_LAYER = 127 };

typedef struct efg_queued_draw {
    const efg_instance *instance;
    const efg_mesh *mesh;
    const efg_range *range; /* null for the mesh's own */
    int first_pass;         /* of the instance's current technique */
    int pass_count;         /* 0 is all from `first_pass` on */
    int layer;              /* lower ones are drawn first */
    efg_order order;
    float depth; /* the distance from the eye */
} efg_queued_draw;

/* Takes the instance's technique and values now, so it is then free to change or go; threads may queue one instance at
 * once while none changes it. The mesh and the textures must last until the queue is drawn or cleared.
 *
 * It does not touch the device, so the reason for a false comes in the device's log from efg_queue_draw. */
bool efg_enqueue(efg_lane *lane, const efg_queued_draw *draw);

/* Draws everything to the present targets, and empties the queue. The device's states are left as they were. False if
 * any draw failed, here or in efg_enqueue; the others are still drawn.
 *
 * This and the calls below are for the device's thread, while no lane is being filled. */
bool efg_queue_draw(efg_queue *queue);

/* Empties it without drawing. */
void efg_queue_clear(efg_queue *queue);

/* What the last efg_queue_draw did. */
typedef struct efg_queue_counts {
    int draws;      /* that were queued */
    int instanced;  /* those of them that were joined with others */
    int batches;    /* what they came to: each is one draw, or several that were joined */
    double sort_ms; /* the time that it took to put them in order, before it drew any */
} efg_queue_counts;

efg_queue_counts efg_describe_queue(const efg_queue *queue);

#ifdef __cplusplus
}
#endif

#endif
