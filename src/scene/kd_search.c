/* What a k-d tree is asked. */
#include "scene/kd_node.h"

enum { LEAVES_AT_ONCE = 32, MOST_DIGIT_BITS = 12 /* half of an id's */ };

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

/* ---- Frustums. The tree is searched level by level, and leaves are read in groups, so that waits overlap. ---- */

/* Leaves in `met` just the leaves that are at least partly inside. */
static void meet_leaves(KdTree *tree, const Frustum *frustum)
{
    int leaves = 0;
    tree->met.count = 0;
    LIST_PUSH(tree->arena, tree->met, (KdMet){tree->root, ALL_PLANES});
    for (int i = 0; i < tree->met.count; i++) {
        const KdNode *node = tree->met.items[i].node;
        int planes = tree->met.items[i].planes;
        if (!node->count || (planes && (planes = planes_that_cut(frustum, planes, &node->bounds)) == OUTSIDE))
            continue;
        if (node->leaf)
            tree->met.items[leaves++] = (KdMet){node, planes};
        for (int side = 0; !node->leaf && side < 2; side++) {
            prefetch_bytes(node->children[side], sizeof(KdNode));
            LIST_PUSH(tree->arena, tree->met, (KdMet){node->children[side], planes});
        }
    }
    tree->met.count = leaves;
}

static void take_leaf(Arena *arena, KdMet met, const Frustum *frustum, KdPlaces *found)
{
    KdLeaf *leaf = met.node->leaf;
    while (found->capacity - found->count < KD_LEAF_ROOM)
        found->items = list_grow(arena, found->items, &found->capacity, sizeof(KdPlace));
    KdPlace *next = found->items + found->count;
    for (int i = 0, count = met.node->count; i < count; i++) {
        *next = (KdPlace){leaf, i, leaf->items[i].id};
        prefetch_bytes(&leaf->drawn[i], sizeof(Drawn));
        next += !met.planes || planes_that_cut(frustum, met.planes, &leaf->items[i].box) != OUTSIDE;
    }
    found->count = (int)(next - found->items);
}

static void take_leaves(const KdTree *tree, int first, int end, const Frustum *frustum, KdPlaces *found)
{
    const KdMet *met = tree->met.items;
    for (int i = first; i < end; i++) {
        prefetch_bytes(met[i].node->leaf->items, (size_t)met[i].node->count * sizeof(KdItem));
        __builtin_prefetch(&met[i].node->leaf->drawn[met[i].node->count - 1]);
    }
    for (int i = first; i < end; i++)
        take_leaf(tree->arena, met[i], frustum, found);
}

/* By so many bits of their ids, keeping the order of those that are equal in them. */
static void distribute(const KdPlace *from, KdPlace *to, int count, int shift, int bits)
{
    int starts[(1 << MOST_DIGIT_BITS) + 1], mask = (1 << bits) - 1;
    memset(starts, 0, ((size_t)mask + 2) * sizeof *starts);
    for (int i = 0; i < count; i++)
        starts[(from[i].id >> shift & mask) + 1]++;
    for (int digit = 1; digit <= mask; digit++)
        starts[digit] += starts[digit - 1];
    for (int i = 0; i < count; i++)
        to[starts[from[i].id >> shift & mask]++] = from[i];
}

static void sort_by_id(KdTree *tree, KdPlaces *places)
{
    KdPlaces *spare = &tree->sorting;
    while (spare->capacity < places->count)
        spare->items = list_grow(tree->arena, spare->items, &spare->capacity, sizeof(KdPlace));
    int bits = 0;
    while (1 << 2 * bits < tree->places.count)
        bits++;
    distribute(places->items, spare->items, places->count, 0, bits);
    distribute(spare->items, places->items, places->count, bits, bits);
}

void kd_find_in_frustum(KdTree *tree, const Frustum *frustum, KdPlaces *found)
{
    found->count = 0;
    if (!tree->root)
        return;
    meet_leaves(tree, frustum);
    for (int first = 0; first < tree->met.count; first += LEAVES_AT_ONCE)
        take_leaves(tree, first, MIN(first + LEAVES_AT_ONCE, tree->met.count), frustum, found);
    sort_by_id(tree, found);
}

/* ---- Boxes and rays ---- */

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
