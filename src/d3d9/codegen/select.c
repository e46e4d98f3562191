/* Turns IR instructions into nodes. An instruction whose arguments are all uniform is copied to the preshader's IR
 * instead, so the nodes read only the last results of such work. */
#include "d3d9/codegen/codes.h"
#include "d3d9/codegen/passes.h"
#include "d3d9/codegen/selector.h"
#include "d3d9/container/preshader.h"

static Term leaf_term(Selector *selector, const IrInstr *instr, int lane)
{
    switch (instr->op) {
    case IR_CONSTANT:
        return literal(selector, instr->constant);
    case IR_INPUT:
        return input_term(selector, instr, lane);
    case IR_PARAM:
        return parameter_term(selector, instr->read, lane);
    default:
        return literal(selector, 0);
    }
}

static void set_term(Selector *selector, IrLane lane, Term term)
{
    const IrFacts *facts = &selector->shader->facts[lane];
    selector->terms[lane] = term;
    if (!is_uniform(term.value) && !term.negate && !term.absolute) {
        term.value->unit |= facts->low >= 0 && facts->high <= 1;
        term.value->finite |= term.value->unit && term.value->def && term.value->def->saturate;
    }
}

void select_leaf(Selector *selector, IrLane lane)
{
    set_term(selector, lane, leaf_term(selector, ir_def(selector->shader, lane), ir_component(lane)));
}

/* ---- Hoisting ---- */

/* In the preshader a constant keeps all its digits. */
static IrLane hoisted_lane(Selector *selector, IrLane lane)
{
    double number;
    if (ir_is_constant(selector->shader, lane, &number))
        return ir_constant(selector->graph->uniforms, number);
    return uniform_lane(selector->graph, term_of(selector, lane).value);
}

static bool hoist_whole(Selector *selector, const IrInstr *instr)
{
    Graph *graph = selector->graph;
    if (!preshader_can_compute(instr) || (instr->op == IR_PARAM_AT && !can_hoist(graph, instr->read.parameter)))
        return false;
    for (int arg = 0; arg < instr->arg_count; arg++)
        for (int i = 0; i < 4 && instr->args[arg].lanes[i]; i++)
            if (!is_uniform(term_of(selector, instr->args[arg].lanes[i]).value))
                return false;
    IrVec *args = NEW_ARRAY(graph->arena, IrVec, instr->arg_count);
    for (int arg = 0; arg < instr->arg_count; arg++)
        for (int i = 0; i < 4 && instr->args[arg].lanes[i]; i++)
            args[arg].lanes[i] = hoisted_lane(selector, instr->args[arg].lanes[i]);
    IrVec result = ir_copy_instr(graph->uniforms, instr, args);
    for (int i = 0; i < instr->width; i++)
        selector->terms[ir_lane(instr, i)] = plain(uniform_value(graph, result.lanes[i]));
    return true;
}

static void hoist_lanes(Selector *selector, const IrInstr *instr, const int *lanes, int count)
{
    IrVec args[3] = {0};
    for (int arg = 0; arg < instr->arg_count; arg++)
        for (int i = 0; i < count; i++)
            args[arg].lanes[i] = hoisted_lane(selector, instr->args[arg].lanes[lanes[i]]);
    IrVec result = ir_lanewise(selector->graph->uniforms, instr->op, args);
    for (int i = 0; i < count; i++)
        selector->terms[ir_lane(instr, lanes[i])] = plain(uniform_value(selector->graph, result.lanes[i]));
}

static void select_lanewise(Selector *selector, const IrInstr *instr)
{
    int hoisted[4], hoisted_count = 0;
    for (int i = 0; i < instr->width; i++) {
        if (!selector->live[ir_lane(instr, i)])
            continue;
        Term args[3] = {0};
        bool uniform = true;
        for (int arg = 0; arg < instr->arg_count; arg++) {
            args[arg] = term_of(selector, instr->args[arg].lanes[i]);
            uniform &= is_uniform(args[arg].value);
        }
        begin_lane(selector, i);
        if (uniform && instr->op != IR_NEG && preshader_can_compute(instr))
            hoisted[hoisted_count++] = i;
        else
            set_term(selector, ir_lane(instr, i), select_lane(selector, instr, args));
    }
    if (hoisted_count)
        hoist_lanes(selector, instr, hoisted, hoisted_count);
}

/* ---- Textures ---- */

/* A lane that nothing reads repeats the first. */
static Source coordinate_source(Selector *selector, IrVec vec, int count)
{
    Source source = {.count = (uint8_t)count};
    int step = selector->step;
    for (int i = 0; i < count; i++) {
        IrLane lane = vec.lanes[i];
        selector->step = step;
        selector->lane = i;
        if (lane && (i == 0 || ir_op_of(selector->shader, lane) != IR_UNDEFINED))
            source.values[i] = unmodified(selector, term_of(selector, lane));
        else
            source.values[i] = source.values[0];
    }
    selector->step = step + 1;
    return source;
}

static void select_sample(Selector *selector, const IrInstr *instr)
{
    static const Opcode OPCODES[] = {OP_TEXLD, OP_TEXLDP, OP_TEXLDB, OP_TEXLDL, OP_TEXLDD};
    Opcode opcode = OPCODES[instr->op - IR_SAMPLE];
    Source sources[3];
    double unit = 0;
    for (int i = 1; i < instr->arg_count; i++) {
        int count = MAX(ir_width(instr->args[i]), instr->texture == EFG_TEXTURE_2D ? 2 : 3);
        sources[i - 1] = coordinate_source(selector, instr->args[i], count);
    }
    ir_is_constant(selector->shader, instr->args[0].lanes[0], &unit);
    Node *node = add_node(selector, opcode);
    node->index = (int)unit;
    node->source_count = (uint8_t)(instr->arg_count - 1);
    memcpy(node->sources, sources, sizeof *sources * node->source_count);
    add_pinned_results(selector, node, 4);
    for (int i = 0; i < 4; i++)
        selector->terms[ir_lane(instr, i)] = plain(node->results[i]);
}

/* Only the sign counts, so a choice between -1 and 0 by a sign is that sign. No value if the lane never kills. */
static Term killing_sign(Selector *selector, IrLane lane)
{
    Term term = term_of(selector, lane);
    Test test = simplified(selector, (Test){term, true});
    if (selector->shader->facts[lane].low >= 0)
        return (Term){0};
    return test.below ? test.sign : term;
}

/* An earlier kill with lanes to spare waits for this one. */
static void take_earlier_kill(Selector *selector, Source *source)
{
    Node *earlier = selector->last_kill;
    if (!earlier || earlier->block != selector->model.block || selector->model.block->parent)
        return;
    const Source *lanes = &earlier->sources[0];
    int count = 4;
    while (count > 1 && lanes->values[count - 1] == lanes->values[count - 2])
        count--;
    if (source->count + count > 4)
        return;
    for (int i = 0; i < count; i++)
        source->values[source->count++] = lanes->values[i];
    node_remove(earlier);
}

static void select_kill(Selector *selector, const IrInstr *instr)
{
    Source source = {0};
    for (int i = 0; i < 4 && instr->args[0].lanes[i]; i++) {
        Term sign = killing_sign(selector, instr->args[0].lanes[i]);
        begin_lane(selector, i);
        if (sign.value)
            source.values[source.count++] = unmodified(selector, sign);
    }
    if (!source.count)
        return;
    take_earlier_kill(selector, &source);
    for (; source.count < 4; source.count++)
        source.values[source.count] = source.values[source.count - 1];
    selector->step = 1;
    Node *node = selector->last_kill = add_node(selector, OP_TEXKILL);
    node->sources[node->source_count++] = source;
}

/* ---- Instructions ---- */

void select_instruction(Selector *selector, const IrInstr *instr)
{
    if (ir_op_is(instr->op, IR_LANEWISE))
        select_lanewise(selector, instr);
    else if (ir_op_is(instr->op, IR_SAMPLES))
        select_sample(selector, instr);
    else if (instr->op == IR_OUTPUT)
        select_output(selector, instr);
    else if (instr->op == IR_KILL)
        select_kill(selector, instr);
    else if (hoist_whole(selector, instr))
        return;
    else if (instr->op == IR_DOT)
        select_dot(selector, instr);
    else if (instr->op == IR_PICK)
        select_pick(selector, instr);
    else if (instr->op == IR_PARAM_AT)
        select_parameter_at(selector, instr);
    else
        graph_refuse(selector->graph, instr->pos, CODE_NOT_IN_PROFILE,
                     arena_format(selector->graph->arena, "a vertex or pixel shader cannot compute %s",
                                  IR_OP_INFO[instr->op].spelling));
    finish_lanes(selector);
}

/* vFace costs an instruction, which must stand before any control flow. */
static void read_face(Selector *selector)
{
    const IrShader *shader = selector->shader;
    for (uint32_t id = 1; id < shader->count && graph_is(selector->graph, PS_3); id++) {
        const IrInstr *instr = shader->instrs[id];
        for (int i = 0; instr->op == IR_INPUT && instr->semantic.usage == EFG_USAGE_VFACE && i < 4; i++) {
            begin_lane(selector, 0);
            term_of(selector, ir_lane(instr, i));
        }
    }
    finish_lanes(selector);
}

void select_nodes(Graph *graph, const IrShader *shader)
{
    uint32_t capacity = 64;
    while (capacity < 4 * shader->count)
        capacity *= 2;
    Selector selector = {.graph = graph,
                         .shader = shader,
                         .live = ir_find_live(graph->arena, shader),
                         .terms = NEW_ARRAY(graph->arena, Term, ir_lane_count(shader)),
                         .model = {.block = &graph->body},
                         .recent = NEW_ARRAY(graph->arena, Node *, capacity),
                         .recent_mask = capacity - 1};
    read_face(&selector);
    select_block(&selector, &shader->body);
    if (graph->has_flow)
        graph_prune_variables(graph);
    graph_prune(graph);
}
