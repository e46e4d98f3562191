#include "d3d9/codegen/forms.h"

static bool is_linear(Opcode opcode)
{
    return opcode == OP_MOV || opcode == OP_ADD || opcode == OP_MUL || opcode == OP_MAD;
}

static bool hosts_move(Opcode opcode)
{
    return opcode == OP_MIN || opcode == OP_MAX || opcode == OP_CMP || opcode == OP_LRP;
}

static bool takes_saturate(const Node *node)
{
    for (int i = 0; i < node->result_count && !node->saturate; i++)
        if (!node->results[i]->unit && !(is_plain_move(node) && node->sources[0].values[i]->unit))
            return false;
    return true;
}

bool may_join(const Graph *graph, const Node *a, const Node *b)
{
    if (!a->result_count || !b->result_count || a->result_count + b->result_count > 4)
        return false;
    if (a->opcode != b->opcode && !(is_linear(a->opcode) && is_linear(b->opcode)) &&
        !(a->opcode == OP_MOV && hosts_move(b->opcode)) && !(b->opcode == OP_MOV && hosts_move(a->opcode)))
        return false;
    const Web *first = a->results[0]->web, *second = b->results[0]->web;
    if (first != second && (first->kind != REG_TEMP || second->kind != REG_TEMP))
        return false;
    if (a->saturate != b->saturate && !takes_saturate(a->saturate ? b : a))
        return false;
    return node_is_lanewise(graph, a) || (node_is_scalar(a) && a->sources[0].values[0] == b->sources[0].values[0]);
}

/* ---- Rewriting one node ---- */

static Source repeated(Value *value, int count)
{
    return (Source){.values = {value, value, value, value}, .count = (uint8_t)count};
}

/* A lane of `partner` that may stand where any number would do, as it is to be multiplied by zero. */
static bool filler(const Source *partner, int count, bool must_be_finite, Source *source)
{
    for (int i = 0; i < partner->count; i++)
        if (partner->values[i]->finite || !must_be_finite) {
            *source = repeated(partner->values[i], count);
            source->negate = partner->negate;
            source->absolute = partner->absolute;
            return true;
        }
    return false;
}

static bool rewrite_move(Graph *graph, const Node *node, const Node *partner, Form *form)
{
    int count = node->result_count;
    const Source *source = &node->sources[0];
    Source *sources = form->sources, zero = repeated(literal_value(graph, 0), count);
    if (hosts_move(form->opcode)) {
        sources[0] = sources[1] = sources[2] = *source;
        return OPCODE_INFO[form->opcode].sources == 2 ||
               filler(&partner->sources[0], count, form->opcode == OP_LRP, &sources[0]);
    }
    if (form->opcode == OP_MAD && is_uniform(source->values[0])) {
        sources[1] = zero;
        sources[2] = *source;
        return filler(&partner->sources[0], count, true, &sources[0]);
    }
    sources[0] = *source;
    sources[1] = form->opcode == OP_ADD ? zero : repeated(literal_value(graph, 1), count);
    sources[2] = zero;
    return true;
}

static bool rewrite(Graph *graph, const Node *node, const Node *partner, Opcode opcode, Form *form)
{
    int count = node->result_count;
    form->opcode = opcode;
    if (node->opcode == OP_MOV && opcode != OP_MOV)
        return rewrite_move(graph, node, partner, form);
    memcpy(form->sources, node->sources, sizeof form->sources);
    if (node->opcode == OP_MUL && opcode == OP_MAD)
        form->sources[2] = repeated(literal_value(graph, 0), count);
    if (node->opcode == OP_ADD && opcode == OP_MAD) {
        form->sources[2] = form->sources[1];
        form->sources[1] = repeated(literal_value(graph, 1), count);
    }
    return true;
}

/* ---- Joining two ---- */

static void swap_sources(Source *a, Source *b)
{
    Source kept = *a;
    *a = *b;
    *b = kept;
}

/* How well two sources go together: 0 if they cannot be one, and more if they already lie in one register. */
static int agreement(const Source *a, const Source *b)
{
    const Value *first = a->values[0], *second = b->values[0];
    if (a->absolute != b->absolute || a->negate != b->negate)
        return 0;
    if (first->web == second->web)
        return 3;
    if (!is_temporary(first) || !is_temporary(second))
        return 0;
    return first->def->group == second->def->group ? 3 : first->def->opcode == second->def->opcode ? 2 : 1;
}

/* Moves a sign between the factors of `b` if that helps. */
static int form_agreement(const Form *a, Form *b)
{
    bool multiplies = a->opcode == OP_MUL || a->opcode == OP_MAD;
    if (multiplies && a->sources[0].negate != b->sources[0].negate && !is_uniform(b->sources[0].values[0])) {
        source_negate(&b->sources[0]);
        source_negate(&b->sources[1]);
    }
    int total = 0;
    for (int i = 0; i < OPCODE_INFO[a->opcode].sources; i++) {
        int score = agreement(&a->sources[i], &b->sources[i]);
        if (!score)
            return 0;
        total += score;
    }
    return total;
}

/* The two sources of a node that may change places, once it is written with `opcode`. */
static int partner_of_first(const Node *node, Opcode opcode)
{
    if (opcode == OP_MAD)
        return node->opcode == OP_ADD ? 2 : 1;
    return opcode == OP_ADD || opcode == OP_MUL || opcode == OP_MIN || opcode == OP_MAX;
}

static bool join_as(Graph *graph, const Node *a, const Node *b, Opcode opcode, Form *joined)
{
    if (a->opcode != opcode && (b->opcode == opcode || a->opcode == OP_ADD)) {
        if (!rewrite(graph, b, a, opcode, joined))
            return false;
        joined->is_reversed = true;
        const Node *kept = a;
        a = b;
        b = kept;
    } else if (!rewrite(graph, a, b, opcode, joined)) {
        return false;
    } else {
        joined->is_reversed = false;
    }
    Form forms[2];
    if (!rewrite(graph, b, a, opcode, &forms[0]))
        return false;
    int partner = partner_of_first(b, opcode), scores[2] = {0};
    if (partner && !is_uniform(forms[0].sources[partner].values[0])) {
        forms[1] = forms[0];
        swap_sources(&forms[1].sources[0], &forms[1].sources[partner]);
        scores[1] = form_agreement(joined, &forms[1]);
    }
    scores[0] = form_agreement(joined, &forms[0]);
    const Form *best = &forms[scores[1] > scores[0]];
    joined->score = MAX(scores[0], scores[1]);
    for (int i = 0; joined->score && i < OPCODE_INFO[opcode].sources; i++)
        for (int lane = 0; lane < b->result_count; lane++)
            joined->sources[i].values[joined->sources[i].count++] = best->sources[i].values[lane];
    return joined->score && can_read_all(joined->sources, OPCODE_INFO[opcode].sources);
}

static bool join_twins(const Node *a, const Node *b, Form *joined)
{
    for (int i = 0; i < a->source_count; i++)
        if (!same_source(&a->sources[i], &b->sources[i]))
            return false;
    *joined = (Form){.opcode = a->opcode, .saturate = joined->saturate, .score = 3 * a->source_count};
    memcpy(joined->sources, a->sources, sizeof a->sources);
    return true;
}

bool join_forms(Graph *graph, const Node *a, const Node *b, bool same_opcode, Form *joined)
{
    joined->saturate = a->saturate || b->saturate;
    if (node_is_scalar(a))
        return join_twins(a, b, joined);
    if (same_opcode)
        return a->opcode == b->opcode && join_as(graph, a, b, a->opcode, joined);
    Opcode plainest = a->opcode == OP_MOV                             ? b->opcode
                      : b->opcode == OP_MOV || a->opcode == b->opcode ? a->opcode
                                                                      : OP_MAD;
    if (plainest == OP_LRP && !is_temporary(a->results[0]) && !graph_is(graph, PS_3))
        return false;
    return join_as(graph, a, b, plainest, joined) ||
           (is_linear(plainest) && plainest != OP_MAD && join_as(graph, a, b, OP_MAD, joined));
}
