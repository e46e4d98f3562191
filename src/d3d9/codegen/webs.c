#include "d3d9/codegen/webs.h"

/* ---- Lifetimes ---- */

/* Whether control can get from a node to a later position without going round a loop. */
static bool can_reach(const Node *from, int position)
{
    if (position <= from->position)
        return false;
    for (const Block *block = from->block; block->close && position > block->close->position; block = block->parent) {
        const Block *left = block->other;
        if (block->breaks)
            for (left = block; !left->is_loop;)
                left = left->parent;
        if (left && position <= left->close->position)
            return false;
    }
    return true;
}

/* What a loop reads from outside is needed to the loop's end. */
static inline bool is_needed_after(const Value *value, const Node *node)
{
    for (const Use *use = value->uses; use; use = use->next) {
        const Node *user = use_node(use);
        if (!user)
            continue;
        if (can_reach(node, user->position))
            return true;
        for (const Block *block = user->block; block != value->def->block; block = block->parent)
            if (block->is_loop && can_reach(node, block->close->position))
                return true;
    }
    return false;
}

static bool is_read_by_another_lane(const Value *value, const Value *result)
{
    const Node *node = result->def;
    for (int lane = 0; lane < node->result_count; lane++)
        for (int i = 0; i < node->source_count; i++)
            if (node->results[lane] != result && node->sources[i].values[lane] == value)
                return true;
    return false;
}

static inline bool interfere(const Value *a, const Value *b)
{
    if (a->def == b->def)
        return true;
    const Value *older = a->def->position < b->def->position ? a : b, *newer = older == a ? b : a;
    return is_needed_after(older, newer->def) ||
           (writes_lane_by_lane(newer->def) && is_read_by_another_lane(older, newer));
}

bool value_has_room(const Value *value)
{
    if (!is_temporary(value) || value->web->size < 2)
        return true;
    if (is_overgrown(value->web))
        return false;
    EACH_MEMBER (other, value->web)
        if (other->lane == value->lane && other != value && interfere(value, other))
            return false;
    return true;
}

bool results_have_room(const Node *node)
{
    for (int i = 0; i < node->result_count; i++)
        if (!value_has_room(node->results[i]))
            return false;
    return true;
}

bool sources_have_room(const Node *node)
{
    Value *operands[MAX_OPERANDS];
    for (int i = node_operands(node, operands) - 1; i >= 0; i--)
        if (!value_has_room(operands[i]))
            return false;
    return true;
}

void note_apart(const Node *node)
{
    for (int i = 0; i < node->source_count; i++)
        for (int j = 0; must_stay_apart(node, i) && j < node->sources[i].count; j++)
            if (is_temporary(node->sources[i].values[j]))
                node->sources[i].values[j]->web->keeps_apart = node->results[0]->web->keeps_apart = true;
}

static bool is_kept_from(const Web *web, const Web *other)
{
    EACH_MEMBER (value, web)
        for (int i = 0; i < value->def->source_count; i++)
            for (int j = 0; must_stay_apart(value->def, i) && j < value->def->sources[i].count; j++)
                if (value->def->sources[i].values[j]->web == other)
                    return true;
    return false;
}

bool webs_stay_apart(const Web *a, const Web *b)
{
    return a->keeps_apart && b->keeps_apart && (is_kept_from(a, b) || is_kept_from(b, a));
}

/* ---- Lanes ---- */

void web_remove(Graph *graph, Value *value)
{
    Value **link = &value->web->members;
    while (*link != value)
        link = &(*link)->next;
    EDIT(graph, *link, value->next);
    EDIT(graph, value->web->size, value->web->size - 1);
}

static bool stays_legal(const Graph *graph, const Node *node)
{
    return !node || node == graph->pending || !node->source_count || node->sources[0].count == 1 ||
           node_is_legal(graph, node);
}

bool web_is_legal(const Graph *graph, const Web *web)
{
    const Node *def = NULL, *user = NULL; /* the last checked: neighbours in a web tend to share them */
    if (graph->limits->any_swizzle)
        return true;
    EACH_MEMBER (value, web) {
        if (value->def != def && !stays_legal(graph, value->def))
            return false;
        def = value->def;
        for (const Use *use = value->uses; use; use = use->next) {
            if (use_node(use) != user && !stays_legal(graph, use_node(use)))
                return false;
            user = use_node(use);
        }
    }
    return true;
}

static bool move_lanes(Graph *graph, Web *web, const uint8_t to[4])
{
    int kept = graph->changes.count;
    EACH_MEMBER (value, web)
        if (value->lane != to[value->lane])
            EDIT(graph, value->lane, to[value->lane]);
    if (graph->changes.count == kept || web_is_legal(graph, web))
        return true;
    edit_undo(graph, kept);
    return false;
}

/* Finds a new lane for each of the lanes in `left`. Each tries to stay, and then to be mirrored, as .wzyx is legal. */
static bool arrange_lanes(Graph *graph, Web *web, const uint8_t masks[4], uint8_t to[4], int left, int taken)
{
    static const uint8_t CHANGES[] = {0, 3, 1, 2};
    int lane = left & MASK_X ? 0 : left & MASK_Y ? 1 : left & MASK_Z ? 2 : 3;
    int open = masks[lane] & ~taken, rest = left & ~(1 << lane);
    for (int i = 0; open; i++) {
        int chosen = lane ^ CHANGES[i];
        if (!(open >> chosen & 1))
            continue;
        open &= ~(1 << chosen);
        to[lane] = (uint8_t)chosen;
        if (rest ? arrange_lanes(graph, web, masks, to, rest, taken | 1 << chosen) : move_lanes(graph, web, to))
            return true;
    }
    return false;
}

static bool is_settled(const Graph *graph, const Web *web)
{
    return web->pinned || web->held == graph->hold;
}

bool web_arrange(Graph *graph, Web *web, const uint8_t masks[4])
{
    uint8_t to[4];
    EACH_MEMBER (value, web)
        if (!(masks[value->lane] >> value->lane & 1))
            return !is_settled(graph, web) && arrange_lanes(graph, web, masks, to, web_mask(web), 0);
    return true;
}

/* ---- Uniting ---- */

bool web_attach(Graph *graph, Web *base, Web *web, const uint8_t masks[4])
{
    uint8_t free_masks[4];
    memcpy(free_masks, masks, sizeof free_masks);
    if (base->kind == REG_TEMP) {
        if (base->size + web->size > LARGEST_WEB || webs_stay_apart(base, web))
            return false;
        EACH_MEMBER (value, web) {
            int mask = free_masks[value->lane] & (is_settled(graph, web) ? 1 << value->lane : MASK_XYZW);
            for (const Value *other = base->members; other && mask; other = other->next)
                if (mask >> other->lane & 1 && interfere(value, other))
                    mask &= ~(1 << other->lane);
            if (!mask)
                return false;
            free_masks[value->lane] = (uint8_t)mask;
        }
    }
    if (!web_arrange(graph, web, free_masks))
        return false;
    EACH_MEMBER (value, web) {
        EDIT(graph, value->web, base);
        if (!value->next) {
            EDIT(graph, value->next, base->members);
            EDIT(graph, base->members, web->members);
            break;
        }
    }
    EDIT(graph, base->size, base->size + web->size);
    base->keeps_apart |= web->keeps_apart;
    if (web->pinned && !base->pinned)
        EDIT(graph, base->pinned, true);
    return true;
}

static void want_lanes(const Web *web, Value *const *values, int count, const uint8_t *lanes, uint8_t masks[4])
{
    memset(masks, MASK_XYZW, 4);
    for (int i = 0; lanes && i < count; i++)
        if (values[i]->web == web)
            masks[values[i]->lane] &= (uint8_t)(1 << lanes[i]);
}

bool webs_unite(Graph *graph, Value *const *values, int count, const uint8_t *lanes)
{
    Web *base = values[0]->web;
    uint8_t masks[4];
    for (int i = 1; i < count; i++) {
        Web *web = values[i]->web;
        if (web == base)
            continue;
        if (web->kind != REG_TEMP || base->kind != REG_TEMP)
            return false;
        if (!is_settled(graph, base) && (is_settled(graph, web) || web->size > base->size))
            base = web;
    }
    if (lanes) {
        want_lanes(base, values, count, lanes, masks);
        if (!web_arrange(graph, base, masks))
            return false;
    }
    for (int i = 0; i < count; i++) {
        if (values[i]->web == base)
            continue;
        want_lanes(values[i]->web, values, count, lanes, masks);
        if (!web_attach(graph, base, values[i]->web, masks))
            return false;
    }
    if (!graph->limits->any_swizzle && base->held != graph->hold)
        EDIT(graph, base->held, graph->hold);
    return true;
}
