/* Makes one node of two. Every condition is checked exactly, on the graph as it would be, and if one fails the edit is
 * taken back. So a merge never costs a mov, and always saves an instruction. */
#include "d3d9/codegen/forms.h"
#include "d3d9/codegen/webs.h"

/* ---- Bringing two nodes together ---- */

static bool raise_sources(Graph *graph, const Source *sources, int count, Node *anchor, int *budget);

/* Moves what defines a value to before the anchor, if it is not there and the budget allows. */
static inline bool raise_value(Graph *graph, const Value *value, Node *anchor, int *budget)
{
    Node *def = value ? value->def : NULL;
    if (!def || def->position < anchor->position)
        return true;
    if (def == anchor || --*budget < 0 || opcode_is(def->opcode, OPCODE_TEXTURE) ||
        !raise_sources(graph, def->sources, def->source_count, anchor, budget))
        return false;
    edit_remove(graph, def);
    EDIT(graph, def->group, graph->group_count++);
    return edit_insert_before(graph, def, anchor) && results_have_room(def);
}

static bool raise_sources(Graph *graph, const Source *sources, int count, Node *anchor, int *budget)
{
    for (int i = 0; i < count; i++) {
        int distinct = sources[i].values[0]->def ? sources[i].count : 1; /* a register has one address at most */
        for (int j = 0; j < distinct; j++)
            if (!raise_value(graph, operand_behind(sources[i].values[j]), anchor, budget))
                return false;
    }
    return true;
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
                lanes[j] = (uint8_t)permutation_origin(way, source->values[j]->lane);
            if (place_all(graph, node, lanes))
                return true;
        }
        break;
    }
    return false;
}

/* ---- Merging ---- */

static void take_form(Graph *graph, Node *node, const Pair *pair)
{
    Value *results[4];
    int count = 0;
    for (int i = 0; i < pair->first->result_count; i++)
        results[count++] = pair->first->results[i];
    for (int i = 0; i < pair->second->result_count; i++)
        results[count++] = pair->second->results[i];
    edit_remember_node(graph, node);
    node->opcode = pair->form.opcode;
    node->saturate = pair->first->saturate || pair->second->saturate;
    node->source_count = OPCODE_INFO[node->opcode].sources;
    node->result_count = (uint8_t)count;
    memcpy(node->sources, pair->form.sources, sizeof node->sources);
    for (int i = 0; i < count; i++) {
        node->results[i] = results[i];
        if (results[i]->def != node)
            EDIT(graph, results[i]->def, node);
    }
}

static bool merge_at(Graph *graph, const Pair *pair, Node *node, int budget)
{
    Node *other = node == pair->early ? pair->late : pair->early;
    int kept = graph->changes.count;
    bool can_meet = node == pair->late ? can_sink(other, node)
                                       : raise_sources(graph, pair->form.sources,
                                                       OPCODE_INFO[pair->form.opcode].sources, node, &budget);
    if (can_meet) {
        take_form(graph, node, pair);
        if (must_stay_apart(node, 0))
            note_apart(node);
        EDIT(graph, other->merged, node);
        graph->pending = node;
        graph->hold++;
        can_meet =
            results_have_room(node) && (node == pair->early || sources_have_room(node)) && find_lanes(graph, node);
        graph->pending = NULL;
    }
    if (can_meet)
        edit_remove(graph, other);
    else
        edit_undo(graph, kept);
    return can_meet;
}

static bool are_alike(const Node *node, const Node *last)
{
    if (node->opcode != last->opcode || node->saturate != last->saturate || node->result_count != 1 ||
        !can_sink(node, last))
        return false;
    for (int i = 0; i < node->source_count; i++)
        if (!can_be_one(&node->sources[i], &last->sources[i]))
            return false;
    return true;
}

static void take_lane(Node *node, int index, const Node *scalar)
{
    node->results[index] = scalar->results[0];
    for (int i = 0; i < node->source_count; i++)
        node->sources[i].values[index] = scalar->sources[i].values[0];
}

bool merge_group(Graph *graph, Node *last)
{
    Node *first = group_first(last);
    int others = 0;
    if (!node_is_lanewise(graph, last) || last->result_count != 1)
        return false;
    for (const Node *node = first; node != last; node = node->next)
        if (++others == 4 || !are_alike(node, last))
            return false;
    edit_begin(graph);
    edit_remember_node(graph, last);
    take_lane(last, others, last);
    last->result_count = last->sources[0].count = last->sources[1].count = last->sources[2].count =
        (uint8_t)(others + 1);
    int index = 0;
    for (Node *node = first; node != last; node = node->next) {
        take_lane(last, index++, node);
        EDIT(graph, node->results[0]->def, last);
        EDIT(graph, node->merged, last);
    }
    graph->pending = last;
    bool merged = results_have_room(last) && sources_have_room(last) && find_lanes(graph, last);
    graph->pending = NULL;
    if (!merged)
        edit_undo(graph, 0);
    while (merged && last->previous->merged == last)
        node_remove(last->previous);
    return merged;
}

static Node *merge_nested(Graph *graph, Pair *pair, bool upwards, int budget, int depth);

/* Adds a mov of what one of the pair wants in a source, and packs it with what computes the rest of that source. */
static bool pass_through(Graph *graph, Pair *pair, int index, int depth)
{
    Source *source = &pair->form.sources[index];
    Node *guest = pair->guest_nodes[index], *host = source->values[0]->def;
    for (const Pair *waiting = pair; waiting; waiting = waiting->outer)
        if (host == waiting->early || host == waiting->late || host->segment != guest->segment)
            return false;
    Node *move = node_create(graph, OP_MOV, guest);
    move->group = graph->group_count++;
    move->sources[move->source_count++] = pair->guests[index];
    if (source->negate)
        source_negate(&move->sources[0]);
    if (graph->limits->any_swizzle && source_repeats(&move->sources[0]))
        move->sources[0].count = 1;
    for (int i = 0; i < guest->result_count; i++) {
        if (i < move->sources[0].count) {
            Value *passed = move->sources[0].values[i],
                  *result = node_add_result(graph, move, NULL, guest->results[i]->lane);
            result->finite = passed->finite;
            edit_add_use(graph, passed, move);
            edit_add_use(graph, result, guest);
        }
        source->values[(guest == pair->first ? 0 : pair->first->result_count) + i] =
            move->results[move->result_count - 1];
    }
    Pair inner = {.outer = pair};
    bool host_is_first = host->position < guest->position;
    return !node_address(move) && edit_insert_before(graph, move, guest) && may_join(graph, host, move) &&
           join_forms(graph, host_is_first ? host : move, host_is_first ? move : host, depth ? ANY_SOURCE : ANY_OPCODE,
                      &inner) &&
           merge_nested(graph, &inner, true, 0, depth - 1);
}

static Node *merge_nested(Graph *graph, Pair *pair, bool upwards, int budget, int depth)
{
    Node *preferred = upwards ? pair->early : pair->late, *other = upwards ? pair->late : pair->early;
    for (int i = 0; i < OPCODE_INFO[pair->form.opcode].sources; i++)
        if (pair->guests[i].count && !pass_through(graph, pair, i, depth))
            return NULL;
    if (merge_at(graph, pair, preferred, budget))
        return preferred;
    return merge_at(graph, pair, other, budget) ? other : NULL;
}

Node *merge_pair(Graph *graph, Pair *pair, bool upwards, int budget)
{
    enum { DEEPEST_PASSING = 3 };
    edit_begin(graph);
    pair->outer = NULL;
    Node *merged = merge_nested(graph, pair, upwards, budget, DEEPEST_PASSING);
    if (!merged)
        edit_undo(graph, 0);
    return merged;
}
