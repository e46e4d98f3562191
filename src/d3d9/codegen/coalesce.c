/* Removes a mov by uniting the webs on its two sides, so that its source lies where its result was wanted. */
#include "d3d9/codegen/webs.h"

/* Neighbouring movs between the same two webs. Nothing is gained unless they all go. */
typedef struct Moves {
    Node *nodes[4];
    Value *from[4], *to[4];
    int node_count, count;
} Moves;

static bool is_removable(const Graph *graph, const Node *node)
{
    return is_plain_move(node) && is_temporary(node->sources[0].values[0]) &&
           (is_temporary(node->results[0]) || !graph_is(graph, PS_2));
}

static void find_moves(const Graph *graph, Node *node, Moves *moves)
{
    moves->node_count = moves->count = 0;
    for (Node *move = group_first(node); move->group == node->group; move = move->next) {
        if (!is_removable(graph, move) || move->results[0]->web != node->results[0]->web ||
            move->sources[0].values[0]->web != node->sources[0].values[0]->web || moves->count + move->result_count > 4)
            continue;
        moves->nodes[moves->node_count++] = move;
        for (int i = 0; i < move->result_count; i++) {
            moves->from[moves->count] = move->sources[0].values[i];
            moves->to[moves->count++] = move->results[i];
        }
    }
}

static void replace_value(Graph *graph, Value *old, Value *value)
{
    for (Use *use = old->uses; use; use = use->next) {
        Node *user = use_node(use);
        for (int i = 0; user && i < user->source_count; i++) {
            Source *source = &user->sources[i];
            for (int j = 0; j < source->count; j++)
                if (source->values[j] == old)
                    EDIT(graph, source->values[j], value);
            Home *home = is_uniform(source->values[0]) ? NULL : source->values[0]->web->home;
            if (home && home->address == old)
                EDIT(graph, home->address, value);
        }
        if (!use->next) {
            EDIT(graph, use->next, value->uses);
            EDIT(graph, value->uses, old->uses);
            break;
        }
    }
    EDIT(graph, value->use_count, value->use_count + old->use_count - 1);
    web_remove(graph, old);
}

/* Puts each of `values` in the lane of its counterpart, and the rest of their web wherever there is room. */
static bool attach_at(Graph *graph, Web *base, Value *const *counterparts, Web *web, Value *const *values, int count)
{
    uint8_t masks[4];
    int kept = graph->changes.count;
    memset(masks, base->kind == REG_TEMP ? MASK_XYZW : 0, sizeof masks);
    for (int i = 0; i < count; i++)
        masks[values[i]->lane] = (uint8_t)(1 << counterparts[i]->lane);
    for (int i = 0; i < count; i++)
        if (masks[values[i]->lane] != 1 << counterparts[i]->lane)
            return false;
    if (web_attach(graph, base, web, masks) && web_is_legal(graph, base))
        return true;
    edit_undo(graph, kept);
    return false;
}

static bool can_write_output(const Graph *graph, const Node *node)
{
    if (node->opcode == OP_LRP)
        return graph_is(graph, PS_3);
    if (opcode_is(node->opcode, OPCODE_SAMPLES))
        return graph_is(graph, PS_3);
    return !must_stay_apart(node, 0) && (node->opcode != OP_FRC || !graph_is(graph, VS_11));
}

/* Only the nops of variables may still read what is in an output. */
static bool can_become_output(const Graph *graph, const Web *web)
{
    EACH_MEMBER (value, web) {
        if (!can_write_output(graph, value->def))
            return false;
        for (const Use *use = value->uses; use; use = use->next)
            if (use_node(use) && use_node(use)->opcode != OP_NOP)
                return false;
    }
    return true;
}

static bool unite_sides(Graph *graph, const Moves *moves)
{
    Web *from = moves->from[0]->web, *to = moves->to[0]->web;
    for (int i = 0; i < moves->count; i++) {
        for (int earlier = 0; earlier < i; earlier++)
            if ((moves->from[earlier]->lane == moves->from[i]->lane) !=
                (moves->to[earlier]->lane == moves->to[i]->lane))
                return false;
        if ((from == to && moves->from[i]->lane != moves->to[i]->lane) || !value_has_room(moves->from[i]))
            return false;
    }
    if (from == to)
        return true;
    if (to->kind != REG_TEMP)
        return can_become_output(graph, from) && attach_at(graph, to, moves->to, from, moves->from, moves->count);
    return (!to->pinned && attach_at(graph, from, moves->from, to, moves->to, moves->count)) ||
           attach_at(graph, to, moves->to, from, moves->from, moves->count);
}

static bool try_to_remove(Graph *graph, const Moves *moves)
{
    const Web *from = moves->from[0]->web, *to = moves->to[0]->web;
    if (is_overgrown(from) || is_overgrown(to) || (to->kind == REG_TEMP && webs_stay_apart(from, to)))
        return false;
    edit_begin(graph);
    for (int i = 0; i < moves->node_count; i++)
        edit_remove(graph, moves->nodes[i]);
    for (int i = 0; i < moves->count; i++)
        replace_value(graph, moves->to[i], moves->from[i]);
    if (!unite_sides(graph, moves)) {
        edit_undo(graph, 0);
        return false;
    }
    return true;
}

static bool is_variable(const Value *value)
{
    return value->uses && use_node(value->uses) && use_node(value->uses)->opcode == OP_NOP;
}

/* Whether computing the source in the result's register cannot tear it from lanes that belong with it elsewhere. */
static bool is_harmless(const Graph *graph, const Node *move)
{
    const Value *value = move->sources[0].values[0];
    Node *def = value->def;
    if (value->web->size > 1 || (is_temporary(move->results[0]) && is_variable(move->results[0])))
        return false;
    if (!node_is_lanewise(graph, def))
        return true;
    for (const Node *sibling = group_first(def); sibling->group == def->group; sibling = sibling->next)
        if (sibling->results[0]->use_count > 1 && !(sibling == def && group_size(def) == 1) &&
            sibling->results[0]->web != move->results[0]->web)
            return false;
    return true;
}

/* Where swizzles are few, the lanes that do not move may be all that keeps the others from being one mov. */
static bool keep_those_in_lane(Moves *moves)
{
    Moves kept = {0};
    for (int i = 0; i < moves->count && moves->count == moves->node_count; i++)
        if (moves->from[i]->lane == moves->to[i]->lane) {
            kept.nodes[kept.node_count++] = moves->nodes[i];
            kept.from[kept.count] = moves->from[i];
            kept.to[kept.count++] = moves->to[i];
        }
    bool are_fewer = kept.count && kept.count < moves->count;
    *moves = kept;
    return are_fewer;
}

void remove_moves(Graph *graph, bool early)
{
    EACH_NODE_BACKWARDS (node, graph) {
        if (node->removed || !is_removable(graph, node) || (early && !is_harmless(graph, node)))
            continue;
        Moves moves;
        find_moves(graph, node, &moves);
        if (!try_to_remove(graph, &moves) && !graph->limits->any_swizzle && keep_those_in_lane(&moves))
            try_to_remove(graph, &moves);
    }
}

/* ---- Computing again ---- */

/* Whether a mov beside this one reads the web, so that it is needed that long anyway. */
static bool is_moved_alongside(Node *move, const Web *web)
{
    for (const Node *other = group_first(move); other->group == move->group; other = other->next)
        if (other != move && other->results[0]->web == move->results[0]->web && other->sources[0].values[0]->web == web)
            return true;
    return false;
}

static bool is_worth_recomputing(const Graph *graph, const Moves *moves)
{
    enum { MOST_USES = 256 }; /* each mov has to be found among them */
    const Node *def = moves->from[0]->def;
    if (!node_is_lanewise(graph, def) || OPCODE_INFO[def->opcode].slots > 1 || def->opcode == OP_LRP ||
        node_address(def) || def->segment != moves->nodes[0]->segment)
        return false;
    for (int i = 0; i < def->source_count; i++)
        if (is_temporary(def->sources[i].values[0]) &&
            !is_moved_alongside(moves->nodes[0], def->sources[i].values[0]->web))
            return false;
    for (int i = 0; i < moves->count; i++)
        if (moves->from[i]->def != def || moves->from[i]->use_count > MOST_USES)
            return false;
    return moves->count == moves->node_count;
}

static void drop_if_unread(Graph *graph, Value *value, int index)
{
    Node *def = value->def;
    if (value->use_count)
        return;
    web_remove(graph, value);
    def->results[index] = def->results[--def->result_count];
    for (int i = 0; i < def->source_count; i++)
        def->sources[i].values[index] = def->sources[i].values[--def->sources[i].count];
    if (!def->result_count)
        node_remove(def);
}

static void recompute(Graph *graph, Node *move)
{
    Value *value = move->sources[0].values[0];
    const Node *def = value->def;
    int index = 0;
    while (def->results[index] != value)
        index++;
    edit_begin(graph);
    for (int i = 0; i < def->source_count; i++) {
        edit_add_use(graph, def->sources[i].values[index], move);
        if (!value_has_room(def->sources[i].values[index])) {
            edit_undo(graph, 0);
            return;
        }
    }
    move->opcode = def->opcode;
    move->saturate = def->saturate;
    move->source_count = def->source_count;
    for (int i = 0; i < def->source_count; i++) {
        move->sources[i] = def->sources[i];
        move->sources[i].values[0] = def->sources[i].values[index];
        move->sources[i].count = 1;
    }
    for (Use **link = &value->uses; *link;)
        if (use_node(*link) == move)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    value->use_count--;
    drop_if_unread(graph, value, index);
}

void recompute_moves(Graph *graph)
{
    EACH_NODE (node, graph) {
        if (!is_removable(graph, node))
            continue;
        Moves moves;
        find_moves(graph, node, &moves);
        for (int i = moves.count && is_worth_recomputing(graph, &moves) ? moves.node_count : 0; i > 0; i--)
            recompute(graph, moves.nodes[i - 1]);
    }
}
