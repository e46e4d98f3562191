/* A k-d tree of boxes that may move every frame.
 *
 * Planes part the boxes by their centres, so each box is in one leaf, and each node has bounds round all that is under
 * it. A box whose centre stays in its leaf's cell moves in constant time. A subtree that has grown lopsided is built
 * again, which keeps the depth logarithmic.
 *
 * A large scene's frame is mostly spent waiting for memory. So the leaves also carry all that drawing needs, and what
 * is in view lies in a few hundred pages, in whatever order the entities were added. */
#ifndef SCENE_KD_TREE_H
#define SCENE_KD_TREE_H

#include "scene/space.h"

enum { KD_LEAF_ROOM = 32 };

typedef struct KdNode KdNode;

typedef struct KdItem {
    efg_bounds box;
    int id;
} KdItem;

/* What drawing needs of an entity, as of the last update. The tree only carries it. */
typedef struct Drawn {
    vec4 world[4];
    int mesh, material; /* in the scene's lists */
    int subset;
    bool no_shadow;
} Drawn;

typedef struct KdLeaf {
    efg_bounds cell; /* where the centres belong */
    KdNode *node;
    struct KdLeaf *next_spare;
    KdItem items[KD_LEAF_ROOM];
    Drawn drawn[KD_LEAF_ROOM];
} KdLeaf;

/* Where an item is, until the tree is next changed. */
typedef struct KdPlace {
    KdLeaf *leaf; /* null if it has none */
    int slot, id;
} KdPlace;

typedef LIST(int) Ids;
typedef LIST(KdPlace) KdPlaces;

/* Asks the processor for memory that will soon be used. */
static inline void prefetch_bytes(const void *start, size_t size)
{
    enum { CACHE_LINE = 64 };
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
    __builtin_prefetch((const char *)start + size - 1);
}

static inline const Drawn *drawn_at(KdPlace place)
{
    return &place.leaf->drawn[place.slot];
}

static inline const efg_bounds *box_at(KdPlace place)
{
    return &place.leaf->items[place.slot].box;
}

/* A node that a search has come to, and the planes that may cut it. */
typedef struct KdMet {
    const KdNode *node;
    int planes;
} KdMet;

/* Start one as {.arena = arena}. Ids are from 0 up, and below 2^24. */
typedef struct KdTree {
    Arena *arena;
    Arena scratch; /* empty between calls, unless one ran out of memory */
    KdNode *root, *spare_nodes;
    KdLeaf *spare_leaves;
    KdPlaces places; /* by id */
    KdPlaces sorting;
    LIST(KdMet) met;
} KdTree;

/* Frees what is not in its arena. */
void kd_free(KdTree *tree);

/* Adds a box, or moves it. It must be finite. The caller may then fill in what it gives. */
Drawn *kd_put(KdTree *tree, int id, const efg_bounds *box);

/* An id that it lacks is fine. */
void kd_remove(KdTree *tree, int id);

/* Asks the processor for what moving these boxes will touch. */
void kd_prefetch(const KdTree *tree, const int *ids, int count);

int kd_count(const KdTree *tree);
int kd_depth(const KdTree *tree);

/* The least bounds round every box; EMPTY_BOX if there is none. */
efg_bounds kd_bounds(const KdTree *tree);

/* Each replaces the list's items. The list grows in the tree's arena. Those in a frustum come in rising order of their
 * ids, so that what is drawn does not depend on how the tree came to be. */
void kd_find_in_frustum(KdTree *tree, const Frustum *frustum, KdPlaces *found);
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
