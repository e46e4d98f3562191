/* Works out where each node stands and who reads each value, and drops what nothing reads. */
#include "d3d9/codegen/graph.h"

typedef LIST(Value *) Values;

static bool has_effect(const Node *node)
{
    return node->result_count ? !is_temporary(node->results[0]) : node->opcode != OP_NOP;
}

/* ---- Variables, which may keep each other in use round a loop ---- */

static void mark_value(Graph *graph, Values *found, Value *value)
{
    if (value->sweep != graph->sweep) {
        value->sweep = graph->sweep;
        LIST_PUSH(graph->arena, *found, value);
    }
}

static void mark_sources(Graph *graph, Values *found, const Node *node)
{
    Value *operands[MAX_OPERANDS];
    for (int i = node_operands(node, operands) - 1; i >= 0; i--)
        mark_value(graph, found, operands[i]);
}

void graph_prune_variables(Graph *graph)
{
    Values found = {0};
    graph->sweep++;
    EACH_NODE (node, graph)
        if (has_effect(node))
            mark_sources(graph, &found, node);
    while (found.count) {
        const Value *value = found.items[--found.count];
        mark_sources(graph, &found, value->def);
        if (value->def->opcode == OP_NOP)
            EACH_MEMBER (member, value->web)
                mark_value(graph, &found, member);
    }
    EACH_NODE (node, graph)
        if (node->opcode == OP_NOP &&
            (node->result_count ? node->results[0] : node->sources[0].values[0])->sweep != graph->sweep)
            node_remove(node);
}

/* ---- Uses ---- */

/* Nodes come last first. The last use stays at the head of the list, as it answers most questions. */
static void add_use(Graph *graph, Value *value, Node *node)
{
    if (!value)
        return;
    if (value->sweep != graph->sweep) {
        value->sweep = graph->sweep;
        value->last_use = (Use){node, NULL};
        value->uses = &value->last_use;
        value->use_count = 1;
        return;
    }
    Use *last = value->uses;
    value->use_count++;
    if ((last->next ? last->next : last)->node == node)
        return;
    Use *use = arena_take(graph->arena, sizeof *use);
    *use = (Use){node, last->next};
    last->next = use;
}

/* Also clears the uses of the results that have none. */
static bool is_read(const Graph *graph, const Node *node)
{
    bool read = false;
    for (int i = 0; i < node->result_count; i++) {
        Value *result = node->results[i];
        read |= result->sweep == graph->sweep;
        if (result->sweep != graph->sweep) {
            result->uses = NULL;
            result->use_count = 0;
        }
    }
    return read;
}

typedef struct NodePlace {
    int position, segment;
} NodePlace;

static NodePlace last_place(const Graph *graph)
{
    return (NodePlace){graph->node_count * POSITION_GAP, 0};
}

static void number_node(Node *node, NodePlace *place)
{
    bool is_fence = node_is_fence(node);
    node->position = place->position;
    node->segment = place->segment + is_fence;
    place->position -= POSITION_GAP;
    place->segment += 2 * is_fence;
}

void graph_prune(Graph *graph)
{
    NodePlace place = last_place(graph);
    graph->sweep++;
    EACH_NODE_BACKWARDS (node, graph) {
        if (!is_read(graph, node) && node->opcode != OP_NOP && !has_effect(node)) {
            node_remove(node);
            continue;
        }
        for (const Source *source = node->sources, *end = source + node->source_count; source < end; source++)
            for (int i = 0; i < source->count; i++)
                add_use(graph, operand_behind(source->values[i]), node);
        number_node(node, &place);
    }
}

void graph_number(Graph *graph)
{
    NodePlace place = last_place(graph);
    EACH_NODE_BACKWARDS (node, graph)
        number_node(node, &place);
}
