/* Which swizzles a node needs. Only ps_2_0 and ps_2_b lack any. */
#include "d3d9/codegen/webs.h"

const uint8_t PERMUTATIONS[PERMUTATION_COUNT] = {SWIZZLE_XYZW, SWIZZLE(3, 2, 1, 0), SWIZZLE(1, 2, 0, 3),
                                                 SWIZZLE(2, 0, 1, 3)};

static const uint8_t IN_ORDER[4] = {0, 1, 2, 3};

int permutation_origin(int way, int lane)
{
    static const uint8_t INVERSES[PERMUTATION_COUNT] = {0, 1, 3, 2};
    return swizzle_lane(PERMUTATIONS[INVERSES[way]], lane);
}

int source_swizzle(const Graph *graph, const Source *source, const uint8_t places[4])
{
    int swizzle = 0, used = 0, repeated = SWIZZLE_REPEAT(source->values[0]->lane);
    for (int i = 0; i < source->count; i++) {
        swizzle |= source->values[i]->lane << 2 * places[i];
        used |= 3 << 2 * places[i];
    }
    if ((repeated & used) == swizzle)
        return repeated;
    for (int i = 0; i < PERMUTATION_COUNT; i++)
        if ((PERMUTATIONS[i] & used) == swizzle)
            return PERMUTATIONS[i];
    return graph->limits->any_swizzle ? swizzle | (repeated & ~used) : NO_SWIZZLE;
}

static bool sources_reach(const Graph *graph, const Node *node, const uint8_t places[4])
{
    if (graph->limits->any_swizzle)
        return true;
    for (const Source *source = node->sources; source < node->sources + node->source_count; source++)
        if (!is_uniform(source->values[0]) && source_swizzle(graph, source, places) == NO_SWIZZLE)
            return false;
    return true;
}

/* The parts of a dot product may come in any order, so try each that suits one source. */
static void order_parts(const Graph *graph, const Node *node, uint8_t places[4])
{
    const Source *source = &node->sources[0];
    if (is_uniform(source->values[0]) || source_repeats(source))
        source++;
    for (int i = 0; i < PERMUTATION_COUNT && !is_uniform(source->values[0]); i++) {
        int taken = 0;
        for (int part = 0; part < source->count; part++) {
            places[part] = (uint8_t)permutation_origin(i, source->values[part]->lane);
            taken |= 1 << places[part];
        }
        if (taken == (1 << source->count) - 1 && sources_reach(graph, node, places))
            return;
    }
    memcpy(places, IN_ORDER, sizeof IN_ORDER);
}

void node_places(const Graph *graph, const Node *node, uint8_t places[4])
{
    memcpy(places, IN_ORDER, sizeof IN_ORDER);
    if (node->opcode == OP_DP3 || node->opcode == OP_DP4)
        order_parts(graph, node, places);
    else if (opcode_is(node->opcode, OPCODE_LANEWISE) || node->opcode == OP_NRM)
        for (int i = 0; i < node->result_count; i++)
            places[i] = node->results[i]->lane;
}

bool node_reads_in_place(const Graph *graph, const Node *node)
{
    if (node->opcode == OP_TEXKILL)
        return true;
    return graph_is(graph, PS_2) && node->result_count &&
           (opcode_is(node->opcode, OPCODE_SAMPLES) || node->results[0]->web->kind == REG_TARGET);
}

bool node_is_legal(const Graph *graph, const Node *node)
{
    uint8_t places[4];
    int uniforms = 0;
    for (int i = 0; i < node->source_count; i++)
        uniforms += is_uniform(node->sources[i].values[0]);
    if (graph->limits->any_swizzle && uniforms < 2)
        return true;
    node_places(graph, node, places);
    return (node->opcode == OP_TEXKILL || sources_reach(graph, node, places)) &&
           (uniforms < 2 || uniforms_fit(graph, node, places));
}
