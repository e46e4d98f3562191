/* Makes every node legal by brute force: a source of several values is moved to a register of its own, lane by lane,
 * and so is a source that would need a second read port. Most of these movs are removed again by coalesce.c. */
#include "d3d9/codegen/passes.h"
#include "d3d9/codegen/webs.h"

typedef struct Gathered {
    Source from, to;
    bool in_place; /* value i lies in lane i */
} Gathered;

enum { REMEMBERED = 12 };

typedef struct Gatherer {
    Graph *graph;
    Gathered recent[REMEMBERED];
    int gathered;
    int port_group; /* of the movs for the read ports of the current group */
    Node *group_start;
} Gatherer;

static Value *insert_move(Graph *graph, Node *anchor, int group, Value *value, Web *web, int lane)
{
    Node *move = node_create(graph, OP_MOV, anchor);
    move->group = group;
    move->sources[move->source_count++] = scalar_source(value);
    node_insert_before(move, anchor);
    Value *result = node_add_result(graph, move, web, lane);
    result->finite = value->finite;
    result->unit = value->unit;
    return result;
}

static bool is_available(const Value *copy, const Node *node)
{
    const Block *block = node->block;
    while (block && block != copy->def->block)
        block = block->parent;
    return block;
}

/* ---- Which of two registers to copy ---- */

static void count_clashes(const Node *node)
{
    for (int i = 1; i < node->source_count; i++)
        for (int other = 0; other < i; other++) {
            if (can_read_together(&node->sources[i], &node->sources[other]))
                continue;
            Web *webs[2] = {node->sources[i].values[0]->web, node->sources[other].values[0]->web};
            for (int side = 0; side < 2; side++)
                if (webs[side])
                    webs[side]->clashes++;
        }
}

/* A copy is used again only while it is near, as it takes up a register. */
static Value *near_copy(const Graph *graph, const Node *node, const Value *value)
{
    Value *copy = value->copy;
    bool is_near = copy && copy->def->opcode == OP_MOV &&
                   node->position - copy->def->position <= (4 * graph->strategy.reach + 8) * POSITION_GAP;
    return is_near && is_available(copy, node) ? copy : NULL;
}

/* The copy of a register that clashes often serves many instructions. Copies of literals share a mov, which is worth
 * between one clash and two; and so is a copy that exists already. */
static int worth_of_copy(const Graph *graph, const Node *node, int index)
{
    enum { PER_CLASH = 2, OF_LITERAL = 3, OF_BEING_THERE = 3 };
    const Value *value = node->sources[index].values[0];
    int worth = is_uniform(value) ? OF_LITERAL : PER_CLASH * value->web->clashes;
    return near_copy(graph, node, value) ? worth + OF_BEING_THERE : worth;
}

static int better_copied(const Graph *graph, const Node *node, int earlier, int later)
{
    return worth_of_copy(graph, node, earlier) > worth_of_copy(graph, node, later) ? earlier : later;
}

/* ---- Values that are wanted in several lanes ---- */

static bool is_cheap(const Graph *graph, const Value *value)
{
    const Node *def = value->def;
    return def && def->result_count == 1 && (node_is_lanewise(graph, def) || node_is_scalar(def)) &&
           value->web->size == 1 && instruction_slots(&(Instruction){.opcode = def->opcode}, graph->profile) == 1;
}

/* The same value from a node of its own. Packed with the first, it is one more lane of the same instruction. */
static Value *compute_again(Graph *graph, const Value *value, int lane)
{
    Node *def = value->def, *twin = node_create(graph, def->opcode, def);
    twin->saturate = def->saturate;
    twin->source_count = def->source_count;
    memcpy(twin->sources, def->sources, sizeof def->sources);
    node_insert_before(twin, def->next);
    Value *result = node_add_result(graph, twin, NULL, lane);
    result->finite = value->finite;
    result->unit = value->unit;
    return result;
}

static bool moves_to_output(const Node *node)
{
    return is_plain_move(node) && node->result_count == 1 && !is_temporary(node->results[0]);
}

/* An output cannot be read, so what goes to several is best computed for each, if one instruction does that. */
static void share_between_outputs(Graph *graph, Node *move)
{
    Value *value = move->sources[0].values[0];
    if (value->use_count < 2 || !is_cheap(graph, value))
        return;
    for (const Use *use = value->uses; use; use = use->next)
        if (!moves_to_output(use->node))
            return;
    for (const Node *other = group_first(move); other->group == move->group; other = other->next) {
        const Value *also = other->sources[0].values[0];
        if (also != value && also->use_count > 1 &&
            (node_is_scalar(value->def) || also->def->group != value->def->group))
            return;
    }
    value->use_count--;
    move->sources[0].values[0] = compute_again(graph, value, move->results[0]->lane);
}

/* ---- Sources of several values ---- */

static int first_occurrence(const Source *source, int index)
{
    int first = 0;
    while (source->values[first] != source->values[index])
        first++;
    return first;
}

static bool lies_in_one_register(const Graph *graph, const Node *node, const Source *source)
{
    const Web *web = source->values[0]->web;
    bool in_place = node_reads_in_place(graph, node);
    for (int i = 0; i < source->count; i++)
        if (source->values[i]->web != web || (in_place && web && source->values[i]->lane != i))
            return false;
    if (!in_place || !opcode_is(node->opcode, OPCODE_TEXTURE))
        return true;
    return web && (web->kind == REG_TEMP || web->kind == (graph_is(graph, PS_2) ? REG_TEXTURE : REG_INPUT));
}

static const Gathered *find_gathered(const Gatherer *gatherer, const Node *node, const Source *from, bool in_place)
{
    for (int i = 0; i < MIN(gatherer->gathered, REMEMBERED); i++) {
        const Gathered *known = &gatherer->recent[i];
        if (known->from.count >= from->count && (known->in_place || !in_place) &&
            !memcmp(known->from.values, from->values, sizeof *from->values * from->count) &&
            is_available(known->to.values[0], node))
            return known;
    }
    return NULL;
}

static const Gathered *gather_anew(Gatherer *gatherer, Node *node, const Source *from, bool in_place)
{
    Graph *graph = gatherer->graph;
    Gathered *gathered = &gatherer->recent[gatherer->gathered++ % REMEMBERED];
    Web *web = web_create(graph, REG_TEMP);
    int group = graph->group_count++;
    *gathered = (Gathered){*from, *from, in_place};
    for (int i = 0; i < from->count; i++) {
        Value *value = from->values[i];
        int first = first_occurrence(from, i);
        if (first < i && !in_place) {
            gathered->to.values[i] = gathered->to.values[first];
            continue;
        }
        if (first < i && is_cheap(graph, value))
            value = compute_again(graph, value, i);
        gathered->to.values[i] = insert_move(graph, node, group, value, web, i);
        if (!is_uniform(value) && !value->def)
            value->copy = gathered->to.values[i];
    }
    return gathered;
}

/* Copies that were made lane by lane may be at hand. Moved again, they are likely to need no mov. */
static void take_copies(const Graph *graph, const Node *node, Source *source)
{
    for (int i = 0; i < source->count; i++)
        if (!near_copy(graph, node, source->values[i]))
            return;
    for (int i = 0; i < source->count; i++)
        source->values[i] = source->values[i]->copy;
}

static void gather_source(Gatherer *gatherer, Node *node, Source *source)
{
    Graph *graph = gatherer->graph;
    bool in_place = node_reads_in_place(graph, node), needs_lanes = in_place || !graph->limits->any_swizzle;
    const Gathered *gathered = find_gathered(gatherer, node, source, needs_lanes);
    if (!gathered) {
        take_copies(graph, node, source);
        gathered = gather_anew(gatherer, node, source, needs_lanes);
    }
    memcpy(source->values, gathered->to.values, sizeof source->values);
    source->values[0]->web->pinned |= in_place && node->opcode != OP_TEXKILL;
}

static void gather_vectors(Gatherer *gatherer, Node *node)
{
    Graph *graph = gatherer->graph;
    Source *sources = node->sources;
    bool moved[3] = {0};
    for (int i = 0; i < node->source_count; i++)
        moved[i] = !lies_in_one_register(graph, node, &sources[i]);
    for (int later = 1; later < node->source_count; later++)
        for (int earlier = 0; earlier < later; earlier++)
            if (!moved[earlier] && !moved[later] &&
                (!can_read_together(&sources[earlier], &sources[later]) ||
                 (is_uniform(sources[earlier].values[0]) && is_uniform(sources[later].values[0]))))
                moved[better_copied(graph, node, earlier, later)] = true;
    for (int i = 0; i < node->source_count; i++)
        if (moved[i])
            gather_source(gatherer, node, &sources[i]);
    for (int i = node->source_count - 1; i >= 0 && !node_is_legal(graph, node); i--)
        if (!moved[i] && !is_uniform(sources[i].values[0]))
            gather_source(gatherer, node, &sources[i]);
}

/* ---- Read ports ---- */

static void copy_source(Gatherer *gatherer, Node *node, Source *source)
{
    Graph *graph = gatherer->graph;
    Value *value = source->values[0], *copy = near_copy(graph, node, value);
    if (!copy) {
        int lane = node->result_count ? node->results[0]->lane : 0;
        copy = insert_move(graph, gatherer->group_start, gatherer->port_group, value, NULL, lane);
    }
    value->copy = copy;
    source->values[0] = copy;
}

static void spare_ports(Gatherer *gatherer, Node *node)
{
    Source *sources = node->sources;
    if (node->source_count < 2 || can_read_all(sources, node->source_count))
        return;
    for (int later = node->source_count - 1; later > 0; later--)
        for (int earlier = 0; earlier < later; earlier++)
            if (!can_read_together(&sources[earlier], &sources[later]))
                copy_source(gatherer, node, &sources[better_copied(gatherer->graph, node, earlier, later)]);
    if (!can_read_all(sources, node->source_count))
        copy_source(gatherer, node, &sources[0]);
}

void gather_operands(Graph *graph)
{
    Gatherer gatherer = {.graph = graph};
    int group = -1;
    EACH_NODE (node, graph)
        if (node->previous->group != node->group || (node->source_count && node->sources[0].count > 1))
            count_clashes(node);
    EACH_NODE (node, graph) {
        if (node->group != group) {
            group = node->group;
            gatherer.group_start = node;
            gatherer.port_group = graph->group_count++;
        }
        if (node->source_count && node->sources[0].count > 1)
            gather_vectors(&gatherer, node);
        else if (moves_to_output(node) && !graph_is(graph, PS_2))
            share_between_outputs(graph, node);
        else
            spare_ports(&gatherer, node);
    }
    graph_prune(graph);
}
