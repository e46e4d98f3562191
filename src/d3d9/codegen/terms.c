/* Makes the nodes of one lane: what is uniform goes to the preshader, and what was computed before is used again. */
#include "d3d9/codegen/codes.h"
#include "d3d9/codegen/selector.h"

static void require_opcode(Selector *selector, Opcode opcode)
{
    Graph *graph = selector->graph;
    bool needs_gradients = opcode == OP_DSX || opcode == OP_DSY || opcode == OP_TEXLDD;
    if (graph_is(graph, OPCODE_INFO[opcode].profiles) && (!needs_gradients || graph->limits->gradients))
        return;
    graph_refuse(graph, selector->model.pos, CODE_NOT_IN_PROFILE,
                 arena_format(graph->arena, "this needs the instruction %s, which %s does not have",
                              OPCODE_INFO[opcode].spelling, PROFILE_INFO[graph->profile].spelling));
}

Node *add_node(Selector *selector, Opcode opcode)
{
    Graph *graph = selector->graph;
    require_opcode(selector, opcode);
    while (selector->steps.count <= selector->step)
        LIST_PUSH(graph->arena, selector->steps, (Step){0});
    Step *step = &selector->steps.items[selector->step];
    Node *node = node_create(graph, opcode, &selector->model);
    node->group = graph->group_count + selector->step++;
    node->previous = step->last;
    if (step->last)
        step->last->next = node;
    else
        step->first = node;
    step->last = node;
    return node;
}

Value **add_pinned_results(Selector *selector, Node *node, int count)
{
    Web *web = web_create(selector->graph, REG_TEMP);
    web->pinned = true;
    for (int lane = 0; lane < count; lane++)
        node_add_result(selector->graph, node, web, lane)->finite = node->opcode != OP_LIT;
    return node->results;
}

void finish_lanes(Selector *selector)
{
    Graph *graph = selector->graph;
    for (int i = 0; i < selector->steps.count; i++) {
        const Step *step = &selector->steps.items[i];
        if (!step->first)
            continue;
        step->first->previous = graph->ends.previous;
        step->first->previous->next = step->first;
        step->last->next = &graph->ends;
        graph->ends.previous = step->last;
    }
    graph->group_count += selector->steps.count;
    selector->steps.count = 0;
    begin_lane(selector, 0);
}

/* ---- Folding ---- */

static Term hoist(Selector *selector, Opcode opcode, const Term *terms)
{
    static const IrOp OPS[OPCODE_COUNT] = {
        [OP_ADD] = IR_ADD, [OP_MUL] = IR_MUL,  [OP_MIN] = IR_MIN,  [OP_MAX] = IR_MAX,   [OP_SLT] = IR_LT,
        [OP_SGE] = IR_GE,  [OP_FRC] = IR_FRAC, [OP_ABS] = IR_ABS,  [OP_RCP] = IR_RCP,   [OP_RSQ] = IR_RSQ,
        [OP_POW] = IR_POW, [OP_EXP] = IR_EXP2, [OP_LOG] = IR_LOG2, [OP_CMP] = IR_SELECT};
    Graph *graph = selector->graph;
    IrVec args[3];
    if (opcode_is(opcode, OPCODE_GRADIENT))
        return literal(selector, 0);
    for (int i = 0; i < OPCODE_INFO[opcode].sources; i++)
        args[i] = ir_scalar(uniform_lane(graph, terms[i].value));
    if (opcode == OP_CMP)
        args[0] = ir_binary(graph->uniforms, IR_GE, args[0], ir_number(graph->uniforms, 0));
    return plain(uniform_value(graph, ir_lanewise(graph->uniforms, OPS[opcode], args).lanes[0]));
}

static Term fold_identity(const Graph *graph, Opcode opcode, Term a, Term b)
{
    if (b.value == graph->zero)
        return opcode == OP_MUL ? b : a;
    if (opcode == OP_MUL && (b.value == graph->one || b.value == graph->one->opposite))
        return b.value->negated ? minus(a) : a;
    return (Term){0};
}

/* No value if there is nothing to fold. */
static Term fold(Selector *selector, Opcode opcode, const Term *terms)
{
    Term folded = {0};
    bool uniform = true;
    double number;
    for (int side = 0; side < 2 && !folded.value && (opcode == OP_ADD || opcode == OP_MUL); side++)
        folded = fold_identity(selector->graph, opcode, terms[side], terms[!side]);
    if (opcode == OP_CMP && value_is_literal(selector->graph, terms[0].value, &number))
        return terms[number >= 0 ? 1 : 2];
    if (opcode == OP_CMP && same_term(terms[1], terms[2]))
        return terms[1];
    for (int i = 0; i < OPCODE_INFO[opcode].sources; i++)
        uniform &= is_uniform(terms[i].value);
    return uniform && !folded.value ? hoist(selector, opcode, terms) : folded;
}

/* ---- Sharing ---- */

/* The same whatever the order and signs of the terms. */
static Node **recent_entry(Selector *selector, Opcode opcode, const Term *terms)
{
    uint32_t hash = (uint32_t)opcode * 0x9E3779B1U;
    for (int i = 0; i < OPCODE_INFO[opcode].sources; i++) {
        const Value *value = terms[i].value;
        uint32_t id = (uint32_t)(is_uniform(value) && value->negated ? value->opposite : value)->id;
        hash += id * id * 0x85EBCA6BU + id * 0x27D4EB2FU;
    }
    return &selector->recent[hash >> 12 & selector->recent_mask];
}

static bool reads(const Node *node, Term a, Term b)
{
    return same_term(source_term(&node->sources[0]), a) && same_term(source_term(&node->sources[1]), b);
}

static Term reuse(const Selector *selector, const Node *node, Opcode opcode, const Term *terms)
{
    if (!node || node->opcode != opcode || node->block->close ||
        node->group > selector->graph->group_count + selector->step)
        return (Term){0};
    Term result = plain(node->results[0]);
    if (opcode == OP_ADD || opcode == OP_MUL) {
        Term a = terms[0], b = terms[1], opposite_b = opcode == OP_ADD ? minus(b) : b;
        if (reads(node, a, b) || reads(node, b, a))
            return result;
        return reads(node, minus(a), opposite_b) || reads(node, opposite_b, minus(a)) ? minus(result) : (Term){0};
    }
    for (int i = 0; i < node->source_count; i++)
        if (!same_term(source_term(&node->sources[i]), terms[i]))
            return (Term){0};
    return result;
}

/* ---- Instructions ---- */

Term compute(Selector *selector, Opcode opcode, const Term *terms)
{
    Term known = fold(selector, opcode, terms);
    Node **entry = known.value ? NULL : recent_entry(selector, opcode, terms);
    if (entry)
        known = reuse(selector, *entry, opcode, terms);
    if (known.value) {
        selector->step++;
        return known;
    }
    Node *node = *entry = add_node(selector, opcode);
    Value *result = node_add_result(selector->graph, node, NULL, selector->lane);
    node->source_count = OPCODE_INFO[opcode].sources;
    result->finite = !opcode_is(opcode, OPCODE_SCALAR);
    for (int i = 0; i < node->source_count; i++) {
        node->sources[i] = term_source(terms[i]);
        result->finite &= terms[i].value->finite || (opcode == OP_CMP && i == 0);
    }
    return plain(result);
}

Term compute_1(Selector *selector, Opcode opcode, Term a)
{
    return compute(selector, opcode, (Term[3]){a});
}

Term compute_2(Selector *selector, Opcode opcode, Term a, Term b)
{
    bool commutes = opcode == OP_ADD || opcode == OP_MUL || opcode == OP_MIN || opcode == OP_MAX;
    if (commutes && is_constant(a.value) && !is_uniform(b.value))
        return compute(selector, opcode, (Term[3]){b, a});
    return compute(selector, opcode, (Term[3]){a, b});
}

Term sum(Selector *selector, Term a, Term b)
{
    return compute_2(selector, OP_ADD, a, b);
}

Term product(Selector *selector, Term a, Term b)
{
    if (is_uniform(a.value) ? b.negate : a.negate && (is_uniform(b.value) || b.negate))
        return compute_2(selector, OP_MUL, minus(a), minus(b));
    return compute_2(selector, OP_MUL, a, b);
}

Term magnitude(Selector *selector, Term a)
{
    a.negate = false;
    if (!is_uniform(a.value) && selector->graph->limits->abs_modifier) {
        selector->step++;
        return (Term){a.value, .absolute = true};
    }
    if (graph_is(selector->graph, VS_11))
        return compute_2(selector, OP_MAX, a, minus(a));
    return compute_1(selector, OP_ABS, a);
}

Value *move(Selector *selector, Term term, Web *web, int lane)
{
    Node *node = add_node(selector, OP_MOV);
    node->sources[node->source_count++] = term_source(term);
    Value *result = node_add_result(selector->graph, node, web, lane);
    result->finite = term.value->finite;
    return result;
}

Value *unmodified(Selector *selector, Term term)
{
    if (term.negate || term.absolute)
        return move(selector, term, NULL, selector->lane);
    selector->step++;
    return term.value;
}

Source vector_source(Selector *selector, const Term *terms, int count)
{
    Source source = term_source(terms[0]);
    int step = selector->step;
    bool agree = true;
    for (int i = 1; i < count; i++)
        agree &= terms[i].negate == source.negate && terms[i].absolute == source.absolute;
    if (!agree)
        source.negate = source.absolute = false;
    source.count = (uint8_t)count;
    for (int i = 0; i < count; i++) {
        selector->step = step;
        selector->lane = i;
        source.values[i] = agree ? terms[i].value : unmodified(selector, terms[i]);
    }
    selector->lane = 0;
    selector->step = step + 1;
    return source;
}
