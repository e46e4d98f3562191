/* Static control flow, and the unrolling and flattening of whatever else the profile cannot run.
 *
 * Int and bool registers hold only literals and parameters, as under fxc. A preshader could compute others,
 * but not every loader would run it. */
#include "d3d9/codegen/counting.h"

#include "d3d9/codegen/passes.h"
#include "ir/evaluate.h"

/* A number has an int or bool register to itself if all before it in its parameter are scalars too. */
static Home static_home(const Graph *graph, const IrShader *shader, IrLane lane, efg_type base)
{
    const IrInstr *def = ir_def(shader, lane);
    Home none = {.parameter = NO_PARAMETER};
    if (def->op != IR_PARAM || ir_component(lane) || def->read.slot >= graph->limits->registers[REG_INT])
        return none;
    const Type *type = graph->shader->effect->parameters.items[def->read.parameter].type;
    int slot = def->read.slot;
    if (type_component_at(type, slot, 0) != slot || type_place(type, slot).base != base ||
        (base == EFG_TYPE_BOOL && type->shape != EFG_CLASS_SCALAR))
        return none;
    return (Home){def->read.parameter, slot, .limit = slot + 1};
}

Home find_switch(const Graph *graph, const IrShader *shader, IrLane condition, bool *opposite)
{
    *opposite = ir_op_of(shader, condition) == IR_NOT;
    return static_home(graph, shader, *opposite ? ir_operand(shader, condition, 0) : condition, EFG_TYPE_BOOL);
}

/* ---- Loops ---- */

static bool is_join_of(const IrShader *shader, IrLane lane, const IrInstr *loop)
{
    const IrInstr *def = ir_def(shader, lane);
    return def->op == IR_JOIN && def->join.owner == loop && def->block == &loop->flow->blocks[0];
}

/* The loop's first statement, if it is an `if` that does nothing but leave with the variables as they are. */
static const IrInstr *opening_test(const IrShader *shader, const IrInstr *loop)
{
    const IrInstr *test = loop->flow->blocks[0].first;
    while (!ir_op_is(test->op, IR_STATEMENT))
        test = test->next;
    if (test->op != IR_IF)
        return NULL;
    const IrInstr *leave = test->flow->blocks[0].first, *stay = test->flow->blocks[1].first;
    if (leave->op != IR_BREAK || stay->op != IR_YIELD || stay->arg_count)
        return NULL;
    for (int arg = 0; arg < leave->arg_count; arg++)
        for (int i = 0; i < 4 && leave->args[arg].lanes[i]; i++) {
            IrLane lane = leave->args[arg].lanes[i];
            bool is_same =
                is_join_of(shader, lane, loop) && ir_def(shader, lane)->join.index == arg && ir_component(lane) == i;
            if (!is_same && ir_op_of(shader, lane) != IR_UNDEFINED)
                return NULL;
        }
    return test;
}

/* Whether the lane is a variable of the loop that starts at a constant and goes up or down by one each round. */
static bool read_counter(const IrShader *shader, const IrInstr *loop, IrLane lane, Counting *counting)
{
    const IrInstr *end = loop->flow->blocks[0].last;
    if (!is_join_of(shader, lane, loop) || end->op != IR_YIELD)
        return false;
    int arg = ir_def(shader, lane)->join.index;
    IrLane next = end->args[arg].lanes[ir_component(lane)];
    if (!ir_is_constant(shader, loop->args[arg].lanes[ir_component(lane)], &counting->start) ||
        ir_op_of(shader, next) != IR_ADD)
        return false;
    int side = ir_operand(shader, next, 0) != lane;
    counting->counter = lane;
    return ir_operand(shader, next, side) == lane &&
           ir_is_constant(shader, ir_operand(shader, next, !side), &counting->step);
}

/* More than MAX_ROUNDS if the comparison does not come true by then. */
static int count_rounds(const Counting *counting, IrOp op, int side, double bound, bool opposite)
{
    int rounds = 0;
    for (double at = counting->start; rounds <= MAX_ROUNDS; at += counting->step, rounds++)
        if ((ir_compute(op, side ? bound : at, side ? at : bound, 0) != 0) != opposite)
            break;
    return rounds;
}

Counting find_counting(const Graph *graph, const IrShader *shader, const IrInstr *loop)
{
    int most = loop->flow->max_rounds ? MIN(loop->flow->max_rounds, MAX_ROUNDS) : MAX_ROUNDS;
    Counting none = {.rounds = most, .count = {.parameter = NO_PARAMETER}}, counting = none;
    counting.test = opening_test(shader, loop);
    if (!counting.test)
        return none;
    IrLane condition = counting.test->args[0].lanes[0];
    bool opposite = ir_op_of(shader, condition) == IR_NOT;
    condition = opposite ? ir_operand(shader, condition, 0) : condition;
    IrOp op = ir_op_of(shader, condition);
    if (op < IR_LT || op > IR_NE)
        return none;
    int side = !is_join_of(shader, ir_operand(shader, condition, 0), loop);
    IrLane bound = ir_operand(shader, condition, !side);
    double number;
    if (!read_counter(shader, loop, ir_operand(shader, condition, side), &counting))
        return none;
    if (ir_is_constant(shader, bound, &number)) {
        counting.rounds = count_rounds(&counting, op, side, number, opposite);
        counting.rounds = loop->flow->max_rounds ? MIN(counting.rounds, loop->flow->max_rounds) : counting.rounds;
        return counting.rounds <= MAX_ROUNDS ? counting : none;
    }
    counting.count = static_home(graph, shader, bound, EFG_TYPE_INT);
    bool counts_up_to_bound = !side && op == (opposite ? IR_LT : IR_GE) && counting.start == 0 && counting.step == 1;
    return counting.count.parameter != NO_PARAMETER && counts_up_to_bound && !loop->flow->max_rounds ? counting : none;
}

/* ---- What has to go ---- */

typedef struct Fitter {
    const Graph *graph;
    const IrShader *shader;
    bool only_looks; /* the shader is not ours to mark */
    bool changed;
} Fitter;

typedef struct Contents {
    bool gradient; /* of something computed, which only static control flow may hold */
    int breaks;    /* out of the loop around */
} Contents;

static bool needs_computed_gradient(const IrShader *shader, const IrInstr *instr)
{
    if (!ir_op_is(instr->op, IR_GRADIENT))
        return false;
    IrVec vec = instr->args[ir_op_is(instr->op, IR_SAMPLES) ? 1 : 0];
    for (int i = 0; i < 4 && vec.lanes[i]; i++)
        if (ir_op_of(shader, vec.lanes[i]) != IR_INPUT || vec.lanes[i] >> 2 != vec.lanes[0] >> 2)
            return true;
    return false;
}

static bool can_stay(const Fitter *fitter, const IrInstr *instr, Contents inside)
{
    const Graph *graph = fitter->graph;
    bool can_be_dynamic = graph->limits->dynamic_depth && !inside.gradient, opposite;
    if (instr->op == IR_IF)
        return can_be_dynamic || inside.breaks ||
               find_switch(graph, fitter->shader, instr->args[0].lanes[0], &opposite).parameter != NO_PARAMETER;
    Counting counting = find_counting(graph, fitter->shader, instr);
    if (counting.test)
        return can_be_dynamic || inside.breaks == 1;
    return can_be_dynamic &&
           ir_count_rounds(graph->job, graph->arena, fitter->shader, instr, IR_MAX_UNROLLED_ROUNDS) <= MAX_ROUNDS;
}

static Contents mark_block(Fitter *fitter, const IrBlock *block)
{
    Contents all = {0};
    IR_EACH (instr, block) {
        Contents inside = {needs_computed_gradient(fitter->shader, instr), instr->op == IR_BREAK};
        bool is_flow = instr->op == IR_IF || instr->op == IR_LOOP;
        for (int i = 0; is_flow && i < (instr->op == IR_IF ? 2 : 1); i++) {
            Contents arm = mark_block(fitter, &instr->flow->blocks[i]);
            inside.gradient |= arm.gradient;
            inside.breaks += arm.breaks;
        }
        if (is_flow && instr->flow->hint != IR_HINT_FLAT && !can_stay(fitter, instr, inside)) {
            if (!fitter->only_looks)
                instr->flow->hint = IR_HINT_FLAT;
            fitter->changed = true;
        }
        all.gradient |= inside.gradient;
        all.breaks += instr->op == IR_LOOP ? 0 : inside.breaks;
    }
    return all;
}

/* Whether the effect's own optimising, which knows no profile, may have left too much. */
static bool may_need_straightening(const Graph *graph, const IrShader *shader, const IrTarget *target)
{
    bool has_flow = false, has_offset = false;
    for (uint32_t id = 1; id < shader->count; id++) {
        IrOp op = shader->instrs[id]->op;
        has_flow |= op == IR_IF || op == IR_LOOP;
        has_offset |= op == IR_PARAM_AT;
    }
    Fitter fitter = {graph, shader, .only_looks = true};
    if (!has_flow)
        return false;
    if (target->no_branches || target->no_varying_branches || target->flatten_cost > 0 ||
        (has_offset && target->no_relative_reads))
        return true;
    mark_block(&fitter, &shader->body);
    return fitter.changed;
}

const IrShader *fit_control_flow(const Graph *graph, IrTarget target)
{
    enum { MOST_ROUNDS = 3 };
    const Limits *limits = graph->limits;
    const IrShader *shader = shader_ir(graph->job, graph->arena, graph->shader);
    target.no_branches |= !limits->static_depth;
    target.no_loops |= !limits->loop_depth;
    target.no_varying_branches = target.no_varying_loops = !limits->dynamic_depth;
    target.no_relative_reads = graph_is(graph, PS_ALL);
    Fitter fitter = {.graph = graph, .changed = may_need_straightening(graph, shader, &target)};
    for (int round = 0; round < MOST_ROUNDS && fitter.changed; round++) {
        fitter.shader = shader = ir_optimize(graph->job, graph->arena, shader, &target);
        fitter.changed = false;
        mark_block(&fitter, &shader->body);
    }
    return shader;
}
