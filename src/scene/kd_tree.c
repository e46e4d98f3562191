#include "scene/kd_tree.h"

enum { LEAF_ROOM = 32 };

struct KdNode {
    efg_bounds bounds;
    KdLeaf *leaf; /* null if it has children */
    KdNode *children[2], *parent;
    int count, axis;
    float split;
};

struct KdLeaf {
    KdNode *node;
    KdLeaf *next_spare;
    efg_bounds cell; /* where the centres belong */
    KdItem items[LEAF_ROOM];
};

static const efg_bounds ALL_SPACE = {{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}};

/* ---- Building ---- */

static efg_bounds centre_of(const efg_bounds *box)
{
    float x = box_centre(box, 0), y = box_centre(box, 1), z = box_centre(box, 2);
    return (efg_bounds){{x, y, z}, {x, y, z}};
}

static int widest_axis(const KdItem *items, int count)
{
    efg_bounds spread = EMPTY_BOX;
    for (int i = 0; i < count; i++) {
        efg_bounds centre = centre_of(&items[i].box);
        box_include(&spread, &centre);
    }
    int widest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (spread.max[axis] - spread.min[axis] > spread.max[widest] - spread.min[widest])
            widest = axis;
    return widest;
}

/* Hoare's selection: puts the median in its place, with none greater before it and none less after it. */
static void part_at_median(KdItem *items, int count, int axis)
{
    int low = 0, high = count - 1, middle = count / 2;
    uint32_t random = (uint32_t)count;
    while (low < high) {
        random = random * 1664525 + 1013904223;
        float pivot = box_centre(&items[low + (int)(random >> 8) % (high - low + 1)].box, axis);
        int left = low, right = high;
        while (left <= right) {
            while (box_centre(&items[left].box, axis) < pivot)
                left++;
            while (box_centre(&items[right].box, axis) > pivot)
                right--;
            if (left <= right) {
                KdItem item = items[left];
                items[left++] = items[right];
                items[right--] = item;
            }
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
}

static KdNode *new_node(KdTree *tree, KdNode *parent)
{
    KdNode *node = tree->spare_nodes ? tree->spare_nodes : NEW(tree->arena, KdNode);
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

static void make_leaf(KdTree *tree, KdNode *node, const KdItem *items)
{
    KdLeaf *leaf = tree->spare_leaves ? tree->spare_leaves : NEW(tree->arena, KdLeaf);
    tree->spare_leaves = leaf->next_spare;
    leaf->node = node;
    leaf->cell = cell_of(node);
    node->leaf = leaf;
    for (int i = 0; i < node->count; i++) {
        leaf->items[i] = items[i];
        tree->leaf_of.items[items[i].id] = leaf;
    }
}

static void build(KdTree *tree, KdNode *node, KdItem *items, int count)
{
    node->count = count;
    node->leaf = NULL;
    if (count <= LEAF_ROOM * 3 / 4) {
        make_leaf(tree, node, items);
    } else {
        node->axis = widest_axis(items, count);
        part_at_median(items, count, node->axis);
        node->split = box_centre(&items[count / 2].box, node->axis);
        node->children[0] = new_node(tree, node);
        node->children[1] = new_node(tree, node);
        build(tree, node->children[0], items, count / 2);
        build(tree, node->children[1], items + count / 2, count - count / 2);
    }
    fit_bounds(node);
}

/* Moves the items to `gathered`, and makes spares of all that is under the node. */
static void gather(KdTree *tree, KdNode *node)
{
    if (node->leaf) {
        for (int i = 0; i < node->count; i++)
            LIST_PUSH(tree->arena, tree->gathered, node->leaf->items[i]);
        node->leaf->next_spare = tree->spare_leaves;
        tree->spare_leaves = node->leaf;
        return;
    }
    for (int side = 0; side < 2; side++) {
        gather(tree, node->children[side]);
        node->children[side]->parent = tree->spare_nodes;
        tree->spare_nodes = node->children[side];
    }
}

static void rebuild(KdTree *tree, KdNode *node)
{
    tree->gathered.count = 0;
    gather(tree, node);
    build(tree, node, tree->gathered.items, tree->gathered.count);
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

static void insert(KdTree *tree, KdItem item)
{
    KdNode *node = tree->root;
    for (;;) {
        if (node->leaf ? node->count == LEAF_ROOM : is_lopsided(node))
            rebuild(tree, node);
        node->count++;
        if (node->leaf)
            break;
        float centre = box_centre(&item.box, node->axis);
        bool is_above =
            centre == node->split ? node->children[1]->count < node->children[0]->count : centre > node->split;
        node = node->children[is_above];
    }
    node->leaf->items[node->count - 1] = item;
    tree->leaf_of.items[item.id] = node->leaf;
    widen(node, &item.box);
}

static KdItem *find_item(KdLeaf *leaf, int id)
{
    KdItem *item = leaf->items;
    while (item->id != id)
        item++;
    return item;
}

void kd_remove(KdTree *tree, int id)
{
    KdLeaf *leaf = id < tree->leaf_of.count ? tree->leaf_of.items[id] : NULL;
    if (!leaf)
        return;
    *find_item(leaf, id) = leaf->items[leaf->node->count - 1];
    tree->leaf_of.items[id] = NULL;
    for (KdNode *node = leaf->node; node; node = node->parent) {
        node->count--;
        fit_bounds(node);
    }
}

void kd_put(KdTree *tree, int id, const efg_bounds *box)
{
    while (tree->leaf_of.count <= id)
        LIST_PUSH(tree->arena, tree->leaf_of, NULL);
    KdLeaf *leaf = tree->leaf_of.items[id];
    efg_bounds centre = centre_of(box);
    if (leaf && box_contains(&leaf->cell, &centre)) {
        find_item(leaf, id)->box = *box;
        widen(leaf->node, box);
        return;
    }
    if (!tree->root) {
        tree->root = new_node(tree, NULL);
        build(tree, tree->root, NULL, 0);
    }
    kd_remove(tree, id);
    insert(tree, (KdItem){*box, id});
}

/* ---- Asking ---- */

int kd_count(const KdTree *tree)
{
    return tree->root ? tree->root->count : 0;
}

static int depth_of(const KdNode *node)
{
    if (node->leaf)
        return 1;
    int below = depth_of(node->children[0]), above = depth_of(node->children[1]);
    return 1 + MAX(below, above);
}

int kd_depth(const KdTree *tree)
{
    return tree->root ? depth_of(tree->root) : 0;
}

efg_bounds kd_bounds(const KdTree *tree)
{
    return tree->root ? tree->root->bounds : EMPTY_BOX;
}

static void find_in_frustum(Arena *arena, const KdNode *node, const Frustum *frustum, int planes, Ids *found)
{
    if (!node->count || (planes && (planes = planes_that_cut(frustum, planes, &node->bounds)) == OUTSIDE))
        return;
    for (int side = 0; !node->leaf && side < 2; side++)
        find_in_frustum(arena, node->children[side], frustum, planes, found);
    for (int i = 0; node->leaf && i < node->count; i++)
        if (!planes || planes_that_cut(frustum, planes, &node->leaf->items[i].box) != OUTSIDE)
            LIST_PUSH(arena, *found, node->leaf->items[i].id);
}

void kd_find_in_frustum(const KdTree *tree, const Frustum *frustum, Ids *found)
{
    found->count = 0;
    if (tree->root)
        find_in_frustum(tree->arena, tree->root, frustum, ALL_PLANES, found);
}

static void find_in_box(Arena *arena, const KdNode *node, const efg_bounds *box, Ids *found)
{
    if (!boxes_meet(&node->bounds, box))
        return;
    for (int side = 0; !node->leaf && side < 2; side++)
        find_in_box(arena, node->children[side], box, found);
    for (int i = 0; node->leaf && i < node->count; i++)
        if (boxes_meet(&node->leaf->items[i].box, box))
            LIST_PUSH(arena, *found, node->leaf->items[i].id);
}

void kd_find_in_box(const KdTree *tree, const efg_bounds *box, Ids *found)
{
    found->count = 0;
    if (tree->root)
        find_in_box(tree->arena, tree->root, box, found);
}

static void cast_into(const KdNode *node, KdCast *cast)
{
    if (!node->count || ray_meets_box(&cast->ray, &node->bounds) >= cast->distance)
        return;
    for (int side = 0; !node->leaf && side < 2; side++)
        cast_into(node->children[side ^ (cast->ray.direction[node->axis] < 0)], cast);
    for (int i = 0; node->leaf && i < node->count; i++) {
        const KdItem *item = &node->leaf->items[i];
        if (ray_meets_box(&cast->ray, &item->box) >= cast->distance)
            continue;
        float distance = cast->meet(cast->user, item->id, &cast->ray);
        if (distance < cast->distance) {
            cast->distance = distance;
            cast->id = item->id;
        }
    }
}

void kd_cast(const KdTree *tree, KdCast *cast)
{
    cast->id = -1;
    cast->distance = INFINITY;
    if (tree->root)
        cast_into(tree->root, cast);
}
