/* Finds the dot products that the source spelt out, and the normalisations among dot products. */
#include "d3d9/codegen/passes.h"
#include "d3d9/codegen/webs.h"

typedef struct Sum {
    Source parts[4][2];
    int count;
    int plain_count; /* of parts that were no product */
    int adds;
} Sum;

static bool collect(Graph *graph, Sum *sum, const Node *root, Source source, bool negate)
{
    const Value *value = source.values[0];
    const Node *def = value->def;
    bool is_inner = def && value->use_count == 1 && !source.absolute && !def->saturate && def->segment == root->segment;
    if (is_inner && def->opcode == OP_ADD && ++sum->adds < 3)
        return collect(graph, sum, root, def->sources[0], negate != source.negate) &&
               collect(graph, sum, root, def->sources[1], negate != source.negate);
    if (sum->count == 4 || is_uniform(value))
        return false;
    Source *part = sum->parts[sum->count++];
    if (is_inner && def->opcode == OP_MUL) {
        negate ^= source.negate;
        part[0] = def->sources[0];
        part[1] = def->sources[1];
    } else {
        sum->plain_count++;
        part[0] = source;
        part[1] = scalar_source(literal_value(graph, 1));
    }
    if (negate != part[0].negate)
        source_negate(&part[1]);
    part[0].negate = false;
    return true;
}

/* Whether a value can be computed straight into any register. */
static bool is_loose(const Value *value)
{
    return value->def && value->use_count == 1 && !value->web->pinned && group_size(value->def) == 1 &&
           !node_is_fence(value->def);
}

static bool lie_together(const Value *a, const Value *b)
{
    return a->web == b->web || (a->def && b->def && a->def->group == b->def->group && !a->web->pinned);
}

/* Makes one source of one side of the parts, if its values are likely to need no mov. */
static bool join_side(const Sum *sum, int side, Source *joined)
{
    const Value *settled = NULL;
    bool has_loose = false;
    *joined = sum->parts[0][side];
    joined->count = (uint8_t)sum->count;
    for (int i = 0; i < sum->count; i++) {
        const Source *part = &sum->parts[i][side];
        Value *value = joined->values[i] = part->values[0];
        if (part->negate != joined->negate || part->absolute != joined->absolute)
            return false;
        if (is_loose(value))
            has_loose = true;
        else if (settled && !lie_together(settled, value))
            return false;
        else
            settled = value;
    }
    return !has_loose || !settled || (is_temporary(settled) && !settled->web->pinned);
}

static bool read_sum(Graph *graph, const Node *add, Sum *sum)
{
    sum->count = sum->plain_count = sum->adds = 0;
    return add->opcode == OP_ADD && collect(graph, sum, add, add->sources[0], false) &&
           collect(graph, sum, add, add->sources[1], false);
}

/* How many sums would share the mads of this one: none, if the parts of its neighbour lie in other registers. */
static int sums_alongside(Graph *graph, const Node *root, const Sum *sum)
{
    const Node *neighbour = root->previous->group == root->group ? root->previous : root->next;
    Sum other;
    if (neighbour->group != root->group || !read_sum(graph, neighbour, &other))
        return neighbour->group == root->group && neighbour->opcode == OP_ADD ? group_size(root) : 1;
    for (int side = 0; side < 2; side++) {
        const Value *a = sum->parts[0][side].values[0], *b = other.parts[0][side].values[0];
        if (!lie_together(a, b) && !is_loose(a) && !is_loose(b))
            return 1;
    }
    return group_size(root);
}

/* A sum of two products takes a third part of zero. */
static bool fuse_dot(Graph *graph, Node *root)
{
    Sum sum;
    Source sides[2];
    if (!read_sum(graph, root, &sum) || sum.count - (sum.plain_count > 0) < 2 || !join_side(&sum, 0, &sides[0]) ||
        !join_side(&sum, 1, &sides[1]) || !can_read_together(&sides[0], &sides[1]) ||
        sum.count - (sum.plain_count > 0) <= sums_alongside(graph, root, &sum))
        return false;
    if (sum.count == 2) {
        if (!graph->limits->any_swizzle || !is_uniform(sides[1].values[0]))
            return false;
        sides[0].values[sides[0].count++] = sides[0].values[0];
        sides[1].values[sides[1].count++] = literal_value(graph, 0);
    }
    root->opcode = sum.count == 4 ? OP_DP4 : OP_DP3;
    root->sources[0] = sides[0];
    root->sources[1] = sides[1];
    return true;
}

void fuse_dots(Graph *graph)
{
    bool changed = false;
    EACH_NODE_BACKWARDS (node, graph)
        if (node->opcode == OP_ADD)
            changed |= fuse_dot(graph, node);
    if (changed)
        graph_prune(graph);
}

/* ---- nrm ---- */

/* The node that defines the one value of a source, if `reader` alone reads it. */
static Node *feeding(const Node *reader, const Source *source, Opcode opcode)
{
    const Value *value = source->values[0];
    Node *def = value->def;
    if (!def || def->opcode != opcode || def->saturate || def->result_count != 1 || !source_repeats(source) ||
        is_modified(source))
        return NULL;
    for (const Use *use = value->uses; use; use = use->next)
        if (use_node(use) && use_node(use) != reader)
            return NULL;
    return def;
}

static bool holds(const Source *source, const Value *value)
{
    return source->values[0] == value || source->values[1] == value || source->values[2] == value;
}

static bool is_normal(const Node *mul, const Source *vector, const Node *dot)
{
    if (!same_source(&dot->sources[0], &dot->sources[1]) || mul->results[0]->web == vector->values[0]->web)
        return false;
    for (int i = 0; i < 3; i++)
        if (mul->results[i]->lane == 3 || !holds(&dot->sources[0], vector->values[i]) ||
            !holds(vector, dot->sources[0].values[i]) || vector->values[i] == vector->values[(i + 1) % 3])
            return false;
    return true;
}

/* It takes the same slots, but devices see to it that a zero vector stays zero. */
void fuse_normals(Graph *graph)
{
    EACH_NODE (mul, graph)
        for (int side = 0; side < 2 && mul->opcode == OP_MUL && mul->result_count == 3; side++) {
            Node *root = is_temporary(mul->results[0]) ? feeding(mul, &mul->sources[side], OP_RSQ) : NULL;
            Node *dot = root ? feeding(root, &root->sources[0], OP_DP3) : NULL;
            if (!dot || graph_is(graph, VS_11) || !is_normal(mul, &mul->sources[!side], dot))
                continue;
            mul->opcode = OP_NRM;
            mul->sources[0] = mul->sources[!side];
            mul->source_count = 1;
            mul->results[0]->web->pinned = true;
            note_apart(mul);
            web_remove(graph, root->results[0]);
            web_remove(graph, dot->results[0]);
            node_remove(root);
            node_remove(dot);
        }
}
