/* The inside of a k-d tree, for the files that change it and that search it. */
#ifndef SCENE_KD_NODE_H
#define SCENE_KD_NODE_H

#include "scene/kd_tree.h"

struct KdNode {
    efg_bounds bounds;
    int count, axis;
    KdLeaf *leaf; /* null if it has children */
    KdNode *children[2], *parent;
    float split;
};

#endif
