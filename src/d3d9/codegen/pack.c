/* Packs nodes side by side into vector instructions.
 *
 * Two nodes become one if they can stand at the same place and each pair of their sources, and their results, can share
 * a register. That is checked exactly, and never costs a mov, so every success saves an instruction. But a register
 * has only four lanes, so the pairs that belong together most go first: the lanes of one operation, then what is
 * bound for one register anyway, and last whatever unrelated work is near. */
#include "d3d9/codegen/forms.h"
#include "d3d9/codegen/passes.h"
#include "d3d9/codegen/webs.h"

/* ---- Bringing two nodes together ---- */

static bool has_room(const Node *node)
{
    for (int i = 0; i < node->result_count; i++)
        if (!value_has_room(node->results[i]))
            return false;
    return true;
}

static bool sources_have_room(const Node *node)
{
    for (int i = 0; i < node->source_count; i++)
        for (int j = 0; j < node->sources[i].count; j++)
            if (!value_has_room(node->sources[i].values[j]))
                return false;
    const Value *address = node_address(node);
    return !address || value_has_room(address);
}

static bool raise_sources(Graph *graph, const Node *node, Node *anchor, int *budget);

/* Moves what defines a value to before the anchor, if it is not there and the budget allows. */
static bool raise_value(Graph *graph, const Value *value, Node *anchor, int *budget)
{
    Node *def = value ? value->def : NULL;
    if (!def || def->position < anchor->position)
        return true;
    if (def == anchor || --*budget < 0 || opcode_is(def->opcode, OPCODE_TEXTURE) ||
        !raise_sources(graph, def, anchor, budget))
        return false;
    Node *before = anchor->previous;
    if (anchor->position - before->position < 2)
        return false;
    EDIT(graph, def->previous->next, def->next);
    EDIT(graph, def->next->previous, def->previous);
    EDIT(graph, def->previous, before);
    EDIT(graph, def->next, anchor);
    EDIT(graph, before->next, def);
    EDIT(graph, anchor->previous, def);
    EDIT(graph, def->position, (before->position + anchor->position) / 2);
    EDIT(graph, def->group, graph->group_count++);
    return has_room(def);
}

static bool raise_sources(Graph *graph, const Node *node, Node *anchor, int *budget)
{
    for (int i = 0; i < node->source_count; i++)
        for (int j = 0; j < node->sources[i].count; j++)
            if (!raise_value(graph, node->sources[i].values[j], anchor, budget))
                return false;
    return raise_value(graph, node_address(node), anchor, budget);
}

static bool can_sink(const Node *node, const Node *anchor)
{
    for (int i = 0; i < node->result_count; i++)
        for (const Use *use = node->results[i]->uses; use; use = use->next)
            if (use_node(use) && use_node(use)->position <= anchor->position)
                return false;
    return true;
}

/* ---- Finding lanes ---- */

static bool needs_placing(const Source *source)
{
    return !is_uniform(source->values[0]) && !source_repeats(source);
}

static bool place_with(Graph *graph, const Node *node, const Source *source, int swizzle)
{
    uint8_t lanes[4];
    int kept = graph->changes.count;
    for (int i = 0; i < source->count; i++)
        lanes[i] = (uint8_t)swizzle_lane(swizzle, node->results[i]->lane);
    if (webs_unite(graph, source->values, source->count, lanes))
        return true;
    edit_undo(graph, kept);
    return false;
}

/* Of ps_2_0's swizzles, the one that the source's values lie right for goes first. */
static bool place_source(Graph *graph, const Node *node, const Source *source)
{
    uint8_t places[4];
    if (graph->limits->any_swizzle)
        return webs_unite(graph, source->values, source->count, NULL);
    for (int i = 0; i < source->count; i++)
        places[i] = node->results[i]->lane;
    int suited = source_swizzle(graph, source, places);
    if (suited != NO_SWIZZLE && !swizzle_repeats(suited) && place_with(graph, node, source, suited))
        return true;
    for (int i = 0; i < PERMUTATION_COUNT; i++)
        if (PERMUTATIONS[i] != suited && place_with(graph, node, source, PERMUTATIONS[i]))
            return true;
    return false;
}

static bool keeps_apart(const Node *node)
{
    for (int i = 0; i < node->source_count; i++)
        if (must_stay_apart(node, i) && node->sources[i].values[0]->web == node->results[0]->web)
            return false;
    return true;
}

static bool place_all(Graph *graph, const Node *node, const uint8_t *result_lanes)
{
    int kept = graph->changes.count;
    bool placed = webs_unite(graph, node->results, node->result_count, result_lanes);
    for (int i = 0; i < node->source_count && placed && !node_is_scalar(node); i++)
        placed = !needs_placing(&node->sources[i]) || place_source(graph, node, &node->sources[i]);
    if (placed && keeps_apart(node) && node_is_legal(graph, node))
        return true;
    edit_undo(graph, kept);
    return false;
}

/* If the results' lanes do not suit, tries those that a source could be swizzled to. */
static bool find_lanes(Graph *graph, const Node *node)
{
    if (place_all(graph, node, NULL))
        return true;
    for (int i = 0; i < node->source_count && !graph->limits->any_swizzle && !node_is_scalar(node); i++) {
        const Source *source = &node->sources[i];
        int taken = 0;
        for (int j = 0; needs_placing(source) && j < source->count; j++)
            taken |= 1 << source->values[j]->lane;
        if (lane_count(taken) < source->count)
            continue;
        for (int way = 0; way < PERMUTATION_COUNT; way++) {
            uint8_t lanes[4];
            for (int j = 0; j < source->count; j++)
                lanes[j] = (uint8_t)permutation_origin(PERMUTATIONS[way], source->values[j]->lane);
            if (place_all(graph, node, lanes))
                return true;
        }
        break;
    }
    return false;
}

/* ---- Merging ---- */

typedef struct Pair {
    Node *early, *late;
    Form form;
} Pair;

static void take_form(Graph *graph, Node *node, const Pair *pair)
{
    const Node *first = pair->form.is_reversed ? pair->late : pair->early;
    const Node *second = pair->form.is_reversed ? pair->early : pair->late;
    Value *results[4];
    int count = 0;
    for (int i = 0; i < first->result_count; i++)
        results[count++] = first->results[i];
    for (int i = 0; i < second->result_count; i++)
        results[count++] = second->results[i];
    node->opcode = pair->form.opcode;
    node->saturate = pair->form.saturate;
    node->source_count = OPCODE_INFO[node->opcode].sources;
    node->result_count = (uint8_t)count;
    memcpy(node->sources, pair->form.sources, sizeof node->sources);
    for (int i = 0; i < count; i++) {
        node->results[i] = results[i];
        if (results[i]->def != node)
            EDIT(graph, results[i]->def, node);
    }
}

/* The edit has begun, and both can stand where `node` does. */
static bool merge_at(Graph *graph, const Pair *pair, Node *node)
{
    Node *other = node == pair->early ? pair->late : pair->early, before = *node;
    take_form(graph, node, pair);
    EDIT(graph, other->merged, node);
    graph->pending = node;
    bool merged = has_room(node) && (node == pair->early || sources_have_room(other)) && find_lanes(graph, node);
    graph->pending = NULL;
    if (merged)
        node_remove(other);
    else
        *node = before;
    return merged;
}

static bool merge_upwards(Graph *graph, const Pair *pair, int budget)
{
    edit_begin(graph);
    if (raise_sources(graph, pair->late, pair->early, &budget) && merge_at(graph, pair, pair->early))
        return true;
    edit_undo(graph, 0);
    return false;
}

static bool merge_downwards(Graph *graph, const Pair *pair)
{
    edit_begin(graph);
    if (can_sink(pair->early, pair->late) && merge_at(graph, pair, pair->late))
        return true;
    edit_undo(graph, 0);
    return false;
}

/* ---- Choosing pairs ---- */

typedef enum Kinship { SIBLINGS, SAME_REGISTER, SAME_SOURCES, NEIGHBOURS } Kinship;

enum { MAX_CANDIDATES = 6, RAISING_BUDGET = 4, RELATED_REACH = 48 };

/* Before movs are removed, those that may be must stay as they are. */
static bool are_kin(const Node *early, const Node *late, Kinship kinship)
{
    if (kinship == SIBLINGS)
        return !is_plain_move(late) || !is_temporary(late->sources[0].values[0]);
    return kinship != SAME_REGISTER || early->results[0]->web == late->results[0]->web || early->group == late->group;
}

static bool reads_result(const Node *late, const Node *early)
{
    for (int i = 0; i < late->source_count; i++)
        for (int j = 0; j < late->sources[i].count; j++)
            if (late->sources[i].values[j]->def == early)
                return true;
    return false;
}

static int preference(const Pair *pair)
{
    int sources = OPCODE_INFO[pair->form.opcode].sources;
    return 4 * (pair->form.score - 3 * sources) + 2 * (pair->early->opcode == pair->late->opcode) +
           8 * (pair->early->results[0]->web == pair->late->results[0]->web);
}

static int find_pairs(Graph *graph, Node *late, Kinship kinship, Pair *pairs)
{
    int count = 0, reach = kinship < SAME_SOURCES ? RELATED_REACH : graph->strategy.reach;
    for (Node *early = late->previous; early->segment == late->segment && reach-- > 0 && count < MAX_CANDIDATES;
         early = early->previous) {
        if (kinship == SIBLINGS && early->group != late->group)
            break;
        Pair *pair = &pairs[count];
        if (!may_join(graph, early, late) || !are_kin(early, late, kinship) || reads_result(late, early) ||
            !join_forms(graph, early, late, kinship == SIBLINGS, &pair->form))
            continue;
        pair->early = early;
        pair->late = late;
        count += kinship != SAME_SOURCES ||
                 (early->opcode == late->opcode && pair->form.score == 3 * OPCODE_INFO[late->opcode].sources);
    }
    return count;
}

/* The node that it became part of, or null. */
static Node *pack_node(Graph *graph, Node *late, Kinship kinship, bool upwards)
{
    Pair pairs[MAX_CANDIDATES];
    if (!late->result_count || late->result_count == 4 || !(node_is_lanewise(graph, late) || node_is_scalar(late)))
        return NULL;
    for (int count = find_pairs(graph, late, kinship, pairs); count > 0;) {
        Pair *best = pairs;
        for (Pair *pair = pairs + 1; pair < pairs + count; pair++)
            best = preference(pair) > preference(best) ? pair : best;
        if (!upwards && merge_downwards(graph, best))
            return late;
        if (merge_upwards(graph, best, kinship == SIBLINGS ? 0 : RAISING_BUDGET))
            return best->early;
        if (upwards && merge_downwards(graph, best))
            return late;
        *best = pairs[--count];
    }
    return NULL;
}

static void pack_forwards(Graph *graph, Kinship kinship)
{
    graph_number(graph);
    for (Node *node = graph->ends.next, *next; node != &graph->ends; node = next) {
        next = node->next;
        pack_node(graph, node, kinship, true);
    }
}

static void pack_backwards(Graph *graph, Kinship kinship)
{
    graph_number(graph);
    EACH_NODE_BACKWARDS (node, graph)
        while (pack_node(graph, node, kinship, false) == node)
            continue;
}

void pack_nodes(Graph *graph)
{
    remove_moves(graph, true);
    pack_backwards(graph, SIBLINGS);
    remove_moves(graph, false);
    pack_backwards(graph, SAME_REGISTER);
    if (graph->strategy.reach) {
        pack_forwards(graph, SAME_SOURCES);
        pack_backwards(graph, SAME_REGISTER);
        pack_forwards(graph, NEIGHBOURS);
    }
    remove_moves(graph, false);
}
