/* A k-d tree of boxes that may move every frame.
 *
 * Planes part the boxes by their centres, so each box is in one leaf, and each node has bounds round all that is under
 * it. A box whose centre stays in its leaf's cell moves in constant time. A subtree that has grown lopsided is built
 * again, which keeps the depth logarithmic. */
#ifndef SCENE_KD_TREE_H
#define SCENE_KD_TREE_H

#include "scene/space.h"

typedef struct KdNode KdNode;
typedef struct KdLeaf KdLeaf;

typedef struct KdItem {
    efg_bounds box;
    int id;
} KdItem;

typedef struct KdPlace {
    KdLeaf *leaf; /* null if it has none */
    int slot;
} KdPlace;

typedef LIST(int) Ids;

/* Start one as {.arena = arena}. Ids are small numbers from 0 up. */
typedef struct KdTree {
    Arena *arena;
    KdNode *root, *spare_nodes;
    KdLeaf *spare_leaves;
    LIST(KdPlace) places; /* by id */
    LIST(uint64_t) marks; /* a bit for each id; zeros between calls */
    LIST(KdItem) gathered;
} KdTree;

/* Adds a box, or moves it. It must be finite. */
void kd_put(KdTree *tree, int id, const efg_bounds *box);

/* An id that it lacks is fine. */
void kd_remove(KdTree *tree, int id);

int kd_count(const KdTree *tree);
int kd_depth(const KdTree *tree);

/* Asks the processor for what moving these boxes will touch. */
void kd_prefetch(const KdTree *tree, const Ids *ids);

/* The least bounds round every box; EMPTY_BOX if there is none. */
efg_bounds kd_bounds(const KdTree *tree);

/* Each replaces the list's items. The list grows in the tree's arena. Those in a frustum come in rising order, so that
 * what is drawn does not depend on how the tree came to be. */
void kd_find_in_frustum(KdTree *tree, const Frustum *frustum, Ids *found);
void kd_find_in_box(const KdTree *tree, const efg_bounds *box, Ids *found);

typedef struct KdCast {
    efg_ray ray;
    float (*meet)(void *user, int id, const efg_ray *ray); /* where it meets what is in a box; INFINITY for a miss */
    void *user;
    int id; /* the nearest that it met, or -1 */
    float distance;
} KdCast;

void kd_cast(const KdTree *tree, KdCast *cast);

#endif
