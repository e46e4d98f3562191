/* Makes one node of a chain of them, while every node still has one lane. What is left unused is pruned at the end. */
#include "d3d9/codegen/passes.h"

/* The node that defines a scalar source, if nothing else reads it and its result is not saturated. */
static Node *sole_def(const Source *source)
{
    const Value *value = source->values[0];
    Node *def = value->def;
    return def && value->use_count == 1 && !source->absolute && !def->saturate && def->result_count == 1 ? def : NULL;
}

static bool can_read_three(const Source *a, const Source *b, const Source *c)
{
    return can_read_all((Source[]){*a, *b, *c}, 3);
}

static void become(Node *node, Opcode opcode, Source a, Source b, Source c)
{
    node->opcode = opcode;
    node->source_count = OPCODE_INFO[opcode].sources;
    node->sources[0] = a;
    node->sources[1] = b;
    node->sources[2] = c;
}

/* Has `def` give the result of `node`, its only reader, in its place. */
static void take_over(Node *def, Node *node)
{
    def->saturate = node->saturate;
    def->results[0] = node->results[0];
    def->results[0]->def = def;
    node_remove(node);
}

/* ---- Modifiers ---- */

static bool is_all_uniform(const Source *source)
{
    for (int i = 0; i < source->count; i++)
        if (!is_uniform(source->values[i]))
            return false;
    return true;
}

/* Changes the sign of a node's result through its sources, if it can. */
static bool negate_result(Node *node)
{
    enum { FIRST = 1, SECOND = 2, THIRD = 4 };
    static const uint8_t NEGATED[OPCODE_COUNT] = {
        [OP_ADD] = FIRST | SECOND, [OP_MUL] = SECOND, [OP_MIN] = FIRST | SECOND, [OP_MAX] = FIRST | SECOND,
        [OP_CMP] = SECOND | THIRD, [OP_RCP] = FIRST,  [OP_DSX] = FIRST,          [OP_DSY] = FIRST};
    int negated = NEGATED[node->opcode];
    if ((node->opcode == OP_DP3 || node->opcode == OP_DP4) && is_all_uniform(&node->sources[1]))
        negated = SECOND;
    if (!negated)
        return false;
    for (int i = 0; i < node->source_count; i++)
        if (negated >> i & 1)
            source_negate(&node->sources[i]);
    if (node->opcode == OP_MIN || node->opcode == OP_MAX)
        node->opcode = node->opcode == OP_MIN ? OP_MAX : OP_MIN;
    node->results[0]->unit = false;
    return true;
}

static void fold_modifiers(Node *move)
{
    Source *source = &move->sources[0];
    Node *def = sole_def(source);
    if (!def)
        return;
    if (source->negate && negate_result(def))
        source->negate = false;
    if (move->saturate && !source->negate && def->opcode != OP_FRC && !node_is_fence(def))
        take_over(def, move);
}

/* ---- mad ---- */

/* Which source of an add the product is, or -1 if the two should not be one mad. If that needs a mov for a read port,
 * the mov takes the place of the mul, and may serve other instructions too. */
static int product_side(const Node *add, const Node *mul)
{
    if (add->opcode != OP_ADD)
        return -1;
    int side = add->sources[0].values[0] != mul->results[0];
    const Source *addend = &add->sources[!side];
    bool fits = add->sources[side].values[0] == mul->results[0] && !add->sources[side].absolute &&
                addend->values[0] != mul->results[0] &&
                (mul->results[0]->use_count == 1 || can_read_three(&mul->sources[0], &mul->sources[1], addend));
    return fits ? side : -1;
}

typedef struct UniformSet {
    const Value *values[4];
    int count; /* may be more than are kept */
} UniformSet;

static void note_uniform(UniformSet *set, const Source *source)
{
    const Value *value = source->values[0];
    for (int i = 0; i < MIN(set->count, 4); i++)
        if (is_uniform(value) && set->values[i]->uniform == value->uniform)
            return;
    if (is_uniform(value) && set->count++ < 4)
        set->values[set->count - 1] = value;
}

/* Only if no lane of the product is left does an instruction go. A mad with over four constants would be two again. */
static bool can_fuse_group(const Node *first)
{
    UniformSet uniforms = {0};
    int consumer = -1;
    for (const Node *mul = first; mul->group == first->group; mul = mul->next) {
        if (mul->opcode != OP_MUL)
            continue;
        if (mul->saturate)
            return false;
        for (const Use *use = mul->results[0]->uses; use; use = use->next) {
            int side = product_side(use->node, mul);
            if (side < 0)
                return false;
            consumer = consumer < 0 ? use->node->group : consumer;
            if (use->node->group == consumer) {
                note_uniform(&uniforms, &mul->sources[1]);
                note_uniform(&uniforms, &use->node->sources[!side]);
            }
        }
    }
    return uniforms.count <= 4;
}

static void fuse_product(const Node *mul)
{
    for (const Use *use = mul->results[0]->uses; use; use = use->next) {
        Node *add = use->node;
        int side = product_side(add, mul);
        if (side < 0) /* a sibling has taken this add */
            continue;
        Source first = mul->sources[0], second = mul->sources[1];
        if (add->sources[side].negate)
            source_negate(is_uniform(second.values[0]) ? &second : &first);
        become(add, OP_MAD, first, second, add->sources[!side]);
    }
}

/* A sum of products starts with a mul. What is added to the sum at its end can be added there for nothing. */
static Node *chain_start(const Node *add, int side)
{
    enum { LONGEST_CHAIN = 64 };
    const Source *link = &add->sources[side], *addend = &add->sources[!side];
    const Node *ready = addend->values[0]->def;
    for (int length = 0; length < LONGEST_CHAIN; length++) {
        Node *def = link->negate ? NULL : sole_def(link);
        if (!def || def->segment != add->segment || (ready && ready->position >= def->position) ||
            address_of(addend->values[0]))
            return NULL;
        if (def->opcode == OP_MUL)
            return length && can_read_three(&def->sources[0], &def->sources[1], addend) ? def : NULL;
        if (def->opcode != OP_MAD)
            return NULL;
        link = &def->sources[2];
    }
    return NULL;
}

static bool add_at_start(Node *first)
{
    UniformSet uniforms = {0};
    int side = !chain_start(first, 0);
    for (const Node *add = first; add->group == first->group; add = add->next) {
        const Node *mul = add->opcode == OP_ADD ? chain_start(add, side) : NULL;
        if (!mul)
            return false;
        note_uniform(&uniforms, &mul->sources[1]);
        note_uniform(&uniforms, &add->sources[!side]);
    }
    for (Node *add = first; add->group == first->group && uniforms.count <= 4; add = add->next) {
        Node *mul = chain_start(add, side);
        if (!mul)
            continue;
        become(mul, OP_MAD, mul->sources[0], mul->sources[1], add->sources[!side]);
        take_over(add->sources[side].values[0]->def, add);
    }
    return uniforms.count <= 4;
}

/* ---- lrp and cmp ---- */

/* t * (b - a) + a */
static void fuse_blend(Node *mad)
{
    Source opposite = mad->sources[2];
    source_negate(&opposite);
    for (int side = 0; side < 4; side++) {
        const Source *factor = &mad->sources[side & 1];
        const Node *add = sole_def(factor);
        if (!add || add->opcode != OP_ADD)
            continue;
        Source weight = mad->sources[!(side & 1)], from = add->sources[side >> 1], to = add->sources[!(side >> 1)];
        bool is_turned = !same_source(&from, &opposite);
        if (is_turned && !same_source(&from, &mad->sources[2]))
            continue;
        if (is_turned)
            source_negate(&to);
        if (is_turned != factor->negate)
            source_negate(&weight);
        if (can_read_three(&weight, &to, &mad->sources[2])) {
            become(mad, OP_LRP, weight, to, mad->sources[2]);
            return;
        }
    }
}

/* A product with a bool that only multiplies is a choice. */
static void fuse_mask(const Graph *graph, Node *mul)
{
    for (int side = 0; side < 2; side++) {
        const Value *mask = mul->sources[side].values[0];
        const Node *cmp = mask->def;
        if (!cmp || cmp->opcode != OP_CMP || is_modified(&mul->sources[side]) || mask == mul->sources[!side].values[0])
            continue;
        int one = value_equals(graph, cmp->sources[1].values[0], 1) ? 1 : 2, zero = 3 - one;
        bool only_masks = value_equals(graph, cmp->sources[one].values[0], 1) &&
                          value_equals(graph, cmp->sources[zero].values[0], 0) && mask->use_count <= 8;
        for (const Use *use = mask->uses; use && only_masks; use = use->next)
            only_masks = use->node->opcode == OP_MUL || use->node->opcode == OP_CMP;
        Source choices[3] = {cmp->sources[0]};
        choices[one] = mul->sources[!side];
        choices[zero] = cmp->sources[zero];
        if (only_masks && can_read_three(&choices[0], &choices[1], &choices[2])) {
            become(mul, OP_CMP, choices[0], choices[1], choices[2]);
            return;
        }
    }
}

/* Beside a mad that adds a constant, a lane that stays a mul can add zero. */
static bool only_takes_constant(const Node *mul)
{
    const Value *result = mul->results[0];
    int side = result->use_count == 1 && !mul->saturate ? product_side(result->uses->node, mul) : -1;
    return side >= 0 && is_uniform(result->uses->node->sources[!side].values[0]) &&
           !is_uniform(mul->sources[1].values[0]);
}

static void fuse_products(Graph *graph)
{
    int group = -1;
    bool can_fuse = false;
    EACH_NODE (node, graph) {
        if (node->opcode != OP_MUL)
            continue;
        if (node->group != group)
            can_fuse = can_fuse_group(node);
        group = node->group;
        if (can_fuse || only_takes_constant(node))
            fuse_product(node);
    }
}

void fuse_nodes(Graph *graph)
{
    EACH_NODE (node, graph)
        if (node->opcode == OP_MOV && node->result_count == 1)
            fold_modifiers(node);
    if (!graph->strategy.unoptimized)
        fuse_dots(graph);
    fuse_products(graph);
    graph_prune(graph);
    bool changed = false;
    EACH_NODE (node, graph) {
        Opcode opcode = node->opcode;
        if (node->opcode == OP_MAD && !graph_is(graph, VS_11))
            fuse_blend(node);
        else if (node->opcode == OP_MUL)
            fuse_mask(graph, node);
        else if (node->opcode == OP_ADD && node->previous->group != node->group && !graph->strategy.unoptimized)
            changed |= add_at_start(node);
        changed |= node->opcode != opcode;
    }
    if (changed)
        graph_prune(graph);
}
