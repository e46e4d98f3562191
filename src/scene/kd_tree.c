#include "scene/kd_tree.h"

enum { LEAF_ROOM = 32, MARK_BITS = 64 };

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

static void store(KdTree *tree, KdLeaf *leaf, int slot, KdItem item)
{
    leaf->items[slot] = item;
    tree->places.items[item.id] = (KdPlace){leaf, slot};
}

static void make_leaf(KdTree *tree, KdNode *node, const KdItem *items)
{
    KdLeaf *leaf = tree->spare_leaves ? tree->spare_leaves : NEW(tree->arena, KdLeaf);
    tree->spare_leaves = leaf->next_spare;
    leaf->node = node;
    leaf->cell = cell_of(node);
    node->leaf = leaf;
    for (int i = 0; i < node->count; i++)
        store(tree, leaf, i, items[i]);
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
    store(tree, node->leaf, node->count - 1, item);
    widen(node, &item.box);
}

void kd_remove(KdTree *tree, int id)
{
    KdPlace place = id < tree->places.count ? tree->places.items[id] : (KdPlace){0};
    if (!place.leaf)
        return;
    store(tree, place.leaf, place.slot, place.leaf->items[place.leaf->node->count - 1]);
    tree->places.items[id].leaf = NULL;
    bool may_shrink = true;
    for (KdNode *node = place.leaf->node; node; node = node->parent) {
        efg_bounds before = node->bounds;
        node->count--;
        if (may_shrink)
            fit_bounds(node);
        may_shrink &= !box_contains(&node->bounds, &before);
    }
}

void kd_prefetch(const KdTree *tree, const Ids *ids)
{
    for (int i = 0; i < ids->count; i++) {
        KdPlace place = ids->items[i] < tree->places.count ? tree->places.items[ids->items[i]] : (KdPlace){0};
        if (place.leaf) {
            __builtin_prefetch(&place.leaf->items[place.slot]);
            __builtin_prefetch(place.leaf->node);
        }
    }
}

void kd_put(KdTree *tree, int id, const efg_bounds *box)
{
    while (tree->places.count <= id)
        LIST_PUSH(tree->arena, tree->places, (KdPlace){0});
    while (tree->marks.count <= id / MARK_BITS)
        LIST_PUSH(tree->arena, tree->marks, 0);
    KdPlace place = tree->places.items[id];
    efg_bounds centre = centre_of(box);
    if (place.leaf && box_contains(&place.leaf->cell, &centre)) {
        place.leaf->items[place.slot].box = *box;
        widen(place.leaf->node, box);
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

static void include_node(efg_bounds *bounds, const KdNode *node)
{
    if (!node->count || box_contains(bounds, &node->bounds))
        return;
    for (int i = 0; i < (node->leaf ? node->count : 2); i++) {
        if (node->leaf)
            box_include(bounds, &node->leaf->items[i].box);
        else
            include_node(bounds, node->children[i]);
    }
}

efg_bounds kd_bounds(const KdTree *tree)
{
    efg_bounds bounds = EMPTY_BOX;
    if (tree->root)
        include_node(&bounds, tree->root);
    return bounds;
}

static void mark_in_frustum(uint64_t *marks, const KdNode *node, const Frustum *frustum, int planes)
{
    if (!node->count || (planes && (planes = planes_that_cut(frustum, planes, &node->bounds)) == OUTSIDE))
        return;
    __builtin_prefetch(node->children[1]);
    for (int i = 0; node->leaf && i < node->count; i += 2)
        __builtin_prefetch(&node->leaf->items[i]);
    for (int side = 0; !node->leaf && side < 2; side++)
        mark_in_frustum(marks, node->children[side], frustum, planes);
    for (int i = 0; node->leaf && i < node->count; i++) {
        const KdItem *item = &node->leaf->items[i];
        uint64_t is_inside = !planes || planes_that_cut(frustum, planes, &item->box) != OUTSIDE;
        marks[(unsigned)item->id / MARK_BITS] |= is_inside << (unsigned)item->id % MARK_BITS;
    }
}

void kd_find_in_frustum(KdTree *tree, const Frustum *frustum, Ids *found)
{
    found->count = 0;
    if (tree->root)
        mark_in_frustum(tree->marks.items, tree->root, frustum, ALL_PLANES);
    for (int i = 0; i < tree->marks.count; i++)
        for (uint64_t *word = &tree->marks.items[i]; *word; *word &= *word - 1)
            LIST_PUSH(tree->arena, *found, i * MARK_BITS + __builtin_ctzll(*word));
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
