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

uint32_t node_signature(const Node *node)
{
    uint32_t signature = 0;
    for (int i = 0; i < node->source_count; i++) {
        const Value *value = node->sources[i].values[0];
        if (!is_uniform(value))
            signature +=
                (is_temporary(value) ? 1 : 8 * (uint32_t)value->web->members->id) + 4U * node->sources[i].absolute;
    }
    return signature + (signature && !is_linear(node->opcode) ? (uint32_t)node->opcode << 24 : 0);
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

static bool rewrite_move(const Graph *graph, const Node *node, const Node *partner, Form *form)
{
    int count = node->result_count;
    const Source *source = &node->sources[0];
    Source *sources = form->sources, zero = repeated(graph->zero, count);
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
    sources[1] = form->opcode == OP_ADD ? zero : repeated(graph->one, count);
    sources[2] = zero;
    return true;
}

static inline bool rewrite(const Graph *graph, const Node *node, const Node *partner, Opcode opcode, Form *form)
{
    int count = node->result_count;
    form->opcode = opcode;
    if (node->opcode == OP_MOV && opcode != OP_MOV)
        return rewrite_move(graph, node, partner, form);
    memcpy(form->sources, node->sources, sizeof form->sources);
    if (node->opcode == OP_MUL && opcode == OP_MAD)
        form->sources[2] = repeated(graph->zero, count);
    if (node->opcode == OP_ADD && opcode == OP_MAD) {
        form->sources[2] = form->sources[1];
        form->sources[1] = repeated(graph->one, count);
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

/* Whether what computes the host has lanes to spare for the guest. */
static bool can_host(const Graph *graph, const Source *host, const Source *guest)
{
    const Node *def = host->values[0]->def;
    int lanes = graph->limits->any_swizzle && source_repeats(guest) ? 1 : guest->count;
    return def && !host->absolute && node_is_lanewise(graph, def) && def->result_count + lanes <= 4;
}

bool can_be_one(const Source *a, const Source *b)
{
    const Value *first = a->values[0], *second = b->values[0];
    return a->absolute == b->absolute && a->negate == b->negate &&
           (first->web == second->web || (is_temporary(first) && is_temporary(second)));
}

/* How well two sources go together: 0 if not at all, and most if they already lie in one register. */
static inline int agreement(const Graph *graph, const Source *a, const Source *b, Liberty liberty)
{
    const Value *first = a->values[0], *second = b->values[0];
    if (!can_be_one(a, b))
        return liberty == ANY_SOURCE && (can_host(graph, a, b) || can_host(graph, b, a));
    if (first->web == second->web || first->def->group == second->def->group)
        return FULL_AGREEMENT;
    return first->def->opcode == second->def->opcode ? 3 : 2;
}

/* Moves a sign between the factors of `b` if that helps. */
static inline int form_agreement(const Graph *graph, const Form *a, Form *b, Liberty liberty)
{
    bool multiplies = a->opcode == OP_MUL || a->opcode == OP_MAD;
    if (multiplies && a->sources[0].negate != b->sources[0].negate && !is_uniform(b->sources[0].values[0])) {
        source_negate(&b->sources[0]);
        source_negate(&b->sources[1]);
    }
    int total = 0;
    for (int i = 0; i < OPCODE_INFO[a->opcode].sources; i++) {
        int score = agreement(graph, &a->sources[i], &b->sources[i], liberty);
        if (!score)
            return 0;
        total += score;
    }
    return total;
}

/* The source that may change places with the first, once the node is written with `opcode`; 0 if none may. */
static int partner_of_first(const Node *node, Opcode opcode)
{
    if (opcode == OP_MAD)
        return node->opcode == OP_ADD ? 2 : 1;
    return opcode == OP_ADD || opcode == OP_MUL || opcode == OP_MIN || opcode == OP_MAX;
}

/* Until a guest has been passed through, its lanes repeat one of the host's. */
static void join_sources(const Graph *graph, Pair *pair, int index, const Source *second)
{
    Source *joined = &pair->form.sources[index], stand_in;
    pair->guests[index].count = 0;
    if (!can_be_one(joined, second)) {
        bool first_hosts = can_host(graph, joined, second);
        pair->guests[index] = first_hosts ? *second : *joined;
        pair->guest_nodes[index] = first_hosts ? pair->second : pair->first;
        filler(first_hosts ? joined : second, pair->guests[index].count, false, &stand_in);
        if (first_hosts)
            second = &stand_in;
        else
            *joined = stand_in;
    }
    for (int lane = 0; lane < second->count; lane++)
        joined->values[joined->count++] = second->values[lane];
}

/* The node with more ways to be written goes second, and is turned to suit the first. */
static bool join_as(const Graph *graph, Pair *pair, Opcode opcode, Liberty liberty)
{
    Node *early = pair->early, *late = pair->late;
    bool is_reversed = early->opcode != opcode && (late->opcode == opcode || early->opcode == OP_ADD);
    pair->first = is_reversed ? late : early;
    pair->second = is_reversed ? early : late;
    Form forms[2];
    if (!rewrite(graph, pair->first, pair->second, opcode, &pair->form) ||
        !rewrite(graph, pair->second, pair->first, opcode, &forms[0]))
        return false;
    int partner = partner_of_first(pair->second, opcode), sources = OPCODE_INFO[opcode].sources;
    int scores[2] = {0};
    if (partner && (liberty == ANY_SOURCE || !is_uniform(forms[0].sources[partner].values[0]))) {
        forms[1] = forms[0];
        swap_sources(&forms[1].sources[0], &forms[1].sources[partner]);
        scores[1] = form_agreement(graph, &pair->form, &forms[1], liberty);
    }
    scores[0] = form_agreement(graph, &pair->form, &forms[0], liberty);
    pair->score = MAX(scores[0], scores[1]);
    for (int i = 0; pair->score && i < sources; i++)
        join_sources(graph, pair, i, &forms[scores[1] > scores[0]].sources[i]);
    return pair->score && can_read_all(pair->form.sources, sources);
}

static bool join_twins(Pair *pair)
{
    const Node *early = pair->first = pair->early, *late = pair->second = pair->late;
    for (int i = 0; i < early->source_count; i++) {
        if (!same_source(&early->sources[i], &late->sources[i]))
            return false;
        pair->form.sources[i] = early->sources[i];
        pair->guests[i].count = 0;
    }
    pair->form.opcode = early->opcode;
    pair->score = FULL_AGREEMENT * early->source_count;
    return true;
}

bool join_forms(const Graph *graph, Node *early, Node *late, Liberty liberty, Pair *pair)
{
    Opcode a = early->opcode, b = late->opcode, plainest = a == OP_MOV ? b : b == OP_MOV || a == b ? a : OP_MAD;
    pair->early = early;
    pair->late = late;
    if (node_is_scalar(early))
        return join_twins(pair);
    if (liberty == SAME_OPCODE)
        return a == b && join_as(graph, pair, a, liberty);
    if (plainest == OP_LRP && !is_temporary(early->results[0]) && !graph_is(graph, PS_3))
        return false;
    return join_as(graph, pair, plainest, ANY_OPCODE) ||
           (is_linear(plainest) && plainest != OP_MAD && join_as(graph, pair, OP_MAD, ANY_OPCODE)) ||
           (liberty == ANY_SOURCE && join_as(graph, pair, plainest, liberty));
}
