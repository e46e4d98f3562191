/* Building the tree, and changing it. */
#include "scene/kd_node.h"

enum { NODES_AT_ONCE = 64 };

/* An item on its way to a new leaf. */
typedef struct Moved {
    KdItem item;
    Drawn drawn;
} Moved;

/* What stands for one while they are parted. */
typedef struct Centre {
    float at[3];
    int index;
} Centre;

static const efg_bounds ALL_SPACE = {{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}};

/* ---- Building ---- */

static efg_bounds centre_of(const efg_bounds *box)
{
    float x = box_centre(box, 0), y = box_centre(box, 1), z = box_centre(box, 2);
    return (efg_bounds){{x, y, z}, {x, y, z}};
}

static int widest_axis(const Centre *centres, int count)
{
    efg_bounds spread = EMPTY_BOX;
    for (int i = 0; i < count; i++) {
        const float *at = centres[i].at;
        box_include(&spread, &(efg_bounds){{at[0], at[1], at[2]}, {at[0], at[1], at[2]}});
    }
    int widest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (spread.max[axis] - spread.min[axis] > spread.max[widest] - spread.min[widest])
            widest = axis;
    return widest;
}

/* Hoare's selection: puts the median in its place, with none greater before it and none less after it. */
static void part_at_median(Centre *centres, int count, int axis)
{
    int low = 0, high = count - 1, middle = count / 2;
    uint32_t random = (uint32_t)count;
    while (low < high) {
        random = random * 1664525 + 1013904223;
        float pivot = centres[low + (int)(random >> 8) % (high - low + 1)].at[axis];
        int left = low, right = high;
        while (left <= right) {
            while (centres[left].at[axis] < pivot)
                left++;
            while (centres[right].at[axis] > pivot)
                right--;
            if (left <= right) {
                Centre centre = centres[left];
                centres[left++] = centres[right];
                centres[right--] = centre;
            }
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
}

static void spare_node(KdTree *tree, KdNode *node)
{
    node->parent = tree->spare_nodes;
    tree->spare_nodes = node;
}

/* They are taken many at once, so that they share pages with each other and not with leaves. */
static KdNode *new_node(KdTree *tree, KdNode *parent)
{
    KdNode *batch = tree->spare_nodes ? NULL : NEW_ARRAY(tree->arena, KdNode, NODES_AT_ONCE);
    for (int i = 0; batch && i < NODES_AT_ONCE; i++)
        spare_node(tree, &batch[i]);
    KdNode *node = tree->spare_nodes;
    tree->spare_nodes = node->parent;
    *node = (KdNode){.parent = parent};
    return node;
}

static void fit_bounds(KdNode *node)
{
    node->bounds = EMPTY_BOX;
    for (int i = 0; i < (node->leaf ? node->count : 2); i++)
        box_include(&node->bounds, node->leaf ? &node->leaf->items[i].box : &node->children[i]->bounds);
}

static efg_bounds cell_of(const KdNode *node)
{
    if (!node->parent)
        return ALL_SPACE;
    efg_bounds cell = cell_of(node->parent);
    (node == node->parent->children[0] ? cell.max : cell.min)[node->parent->axis] = node->parent->split;
    return cell;
}

static Drawn *store(KdTree *tree, KdLeaf *leaf, int slot, KdItem item)
{
    leaf->items[slot] = item;
    tree->places.items[item.id] = (KdPlace){leaf, slot, item.id};
    return &leaf->drawn[slot];
}

static void make_leaf(KdTree *tree, KdNode *node, const Moved *moved, const Centre *centres)
{
    KdLeaf *leaf = tree->spare_leaves ? tree->spare_leaves : NEW(tree->arena, KdLeaf);
    tree->spare_leaves = leaf->next_spare;
    leaf->node = node;
    leaf->cell = cell_of(node);
    node->leaf = leaf;
    for (int i = 0; i < node->count; i++)
        *store(tree, leaf, i, moved[centres[i].index].item) = moved[centres[i].index].drawn;
}

static void build(KdTree *tree, KdNode *node, const Moved *moved, Centre *centres, int count)
{
    node->count = count;
    node->leaf = NULL;
    if (count <= KD_LEAF_ROOM * 3 / 4) {
        make_leaf(tree, node, moved, centres);
    } else {
        node->axis = widest_axis(centres, count);
        part_at_median(centres, count, node->axis);
        node->split = centres[count / 2].at[node->axis];
        node->children[0] = new_node(tree, node);
        node->children[1] = new_node(tree, node);
        build(tree, node->children[0], moved, centres, count / 2);
        build(tree, node->children[1], moved, centres + count / 2, count - count / 2);
    }
    fit_bounds(node);
}

/* Copies the items out, and makes spares of all that is under the node. */
static void gather(KdTree *tree, const KdNode *node, Moved *moved)
{
    KdLeaf *leaf = node->leaf;
    if (leaf) {
        for (int i = 0; i < node->count; i++)
            moved[i] = (Moved){leaf->items[i], leaf->drawn[i]};
        leaf->next_spare = tree->spare_leaves;
        tree->spare_leaves = leaf;
        return;
    }
    for (int side = 0; side < 2; side++) {
        gather(tree, node->children[side], moved + (side ? node->children[0]->count : 0));
        spare_node(tree, node->children[side]);
    }
}

void kd_free(KdTree *tree)
{
    arena_free(&tree->scratch);
}

static void rebuild(KdTree *tree, KdNode *node)
{
    tree->scratch = (Arena){.allocator = tree->arena->allocator, .escape = tree->arena->escape};
    Moved *moved = arena_take(&tree->scratch, (size_t)node->count * sizeof *moved);
    Centre *centres = arena_take(&tree->scratch, (size_t)node->count * sizeof *centres);
    gather(tree, node, moved);
    for (int i = 0; i < node->count; i++) {
        const efg_bounds *box = &moved[i].item.box;
        centres[i] = (Centre){{box_centre(box, 0), box_centre(box, 1), box_centre(box, 2)}, i};
    }
    build(tree, node, moved, centres, node->count);
    kd_free(tree);
}

/* ---- Changing ---- */

static bool is_lopsided(const KdNode *node)
{
    return MIN(node->children[0]->count, node->children[1]->count) < node->count / 6;
}

static void widen(KdNode *node, const efg_bounds *box)
{
    for (; node && !box_contains(&node->bounds, box); node = node->parent)
        box_include(&node->bounds, box);
}

/* So that a box that creeps outward does not widen its nodes in every frame. */
static efg_bounds with_room_to_move(const efg_bounds *box)
{
    efg_bounds wider;
    for (int axis = 0; axis < 3; axis++) {
        float size = box->max[axis] - box->min[axis];
        wider.min[axis] = box->min[axis] - size;
        wider.max[axis] = box->max[axis] + size;
    }
    return wider;
}

static Drawn *insert(KdTree *tree, KdItem item)
{
    KdNode *node = tree->root;
    for (;;) {
        if (node->leaf ? node->count == KD_LEAF_ROOM : is_lopsided(node))
            rebuild(tree, node);
        node->count++;
        if (node->leaf)
            break;
        float centre = box_centre(&item.box, node->axis);
        bool is_above =
            centre == node->split ? node->children[1]->count < node->children[0]->count : centre > node->split;
        node = node->children[is_above];
    }
    widen(node, &item.box);
    return store(tree, node->leaf, node->count - 1, item);
}

static KdPlace place_of(const KdTree *tree, int id)
{
    return id < tree->places.count ? tree->places.items[id] : (KdPlace){0};
}

void kd_remove(KdTree *tree, int id)
{
    KdPlace place = place_of(tree, id);
    KdLeaf *leaf = place.leaf;
    if (!leaf)
        return;
    int last = leaf->node->count - 1;
    *store(tree, leaf, place.slot, leaf->items[last]) = leaf->drawn[last];
    tree->places.items[id].leaf = NULL;
    bool may_shrink = true;
    for (KdNode *node = leaf->node; node; node = node->parent) {
        efg_bounds before = node->bounds;
        node->count--;
        if (may_shrink)
            fit_bounds(node);
        may_shrink &= !box_contains(&node->bounds, &before);
    }
}

/* In short loops, as the processor overlaps only the waits of instructions that stand close together. */
void kd_prefetch(const KdTree *tree, const int *ids, int count)
{
    for (int i = 0; i < count; i++) {
        KdPlace place = place_of(tree, ids[i]);
        if (place.leaf) {
            __builtin_prefetch(place.leaf);
            __builtin_prefetch(box_at(place));
            prefetch_bytes(drawn_at(place), sizeof(Drawn));
        }
    }
    for (int i = 0; i < count; i++) {
        KdPlace place = place_of(tree, ids[i]);
        if (place.leaf)
            prefetch_bytes(place.leaf->node, sizeof(efg_bounds));
    }
}

Drawn *kd_put(KdTree *tree, int id, const efg_bounds *box)
{
    KdPlace place = place_of(tree, id);
    efg_bounds centre = centre_of(box);
    if (place.leaf && box_contains(&place.leaf->cell, &centre)) {
        place.leaf->items[place.slot].box = *box;
        if (!box_contains(&place.leaf->node->bounds, box))
            widen(place.leaf->node, (efg_bounds[]){with_room_to_move(box)});
        return &place.leaf->drawn[place.slot];
    }
    while (tree->places.count <= id)
        LIST_PUSH(tree->arena, tree->places, (KdPlace){0});
    if (!tree->root) {
        tree->root = new_node(tree, NULL);
        build(tree, tree->root, NULL, NULL, 0);
    }
    kd_remove(tree, id);
    return insert(tree, (KdItem){*box, id});
}
