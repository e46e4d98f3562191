/* Branches and loops as nodes. Each lane of each join is a variable: a web of its own, to which every way in moves. */
#include "d3d9/codegen/counting.h"
#include "d3d9/codegen/selector.h"

#include <math.h>

/* By the index of the join, then by lane. */
typedef struct Variables {
    Web *(*webs)[4];
    int count;
} Variables;

struct Loop {
    Loop *outer;
    bool is_innermost; /* so that no other loop takes aL over */
    Counting counting;
    Variables variables;
    Block *block;
    Node *opening;
};

/* A node that stands alone. */
static Node *add_fence(Selector *selector, Opcode opcode)
{
    finish_lanes(selector);
    Node *node = add_node(selector, opcode);
    finish_lanes(selector);
    return node;
}

static Control *new_control(Graph *graph, Control control)
{
    return arena_copy(graph->arena, &control, sizeof control);
}

/* ---- Variables ---- */

static bool is_join_for(const IrInstr *instr, const IrInstr *owner)
{
    return instr && instr->op == IR_JOIN && instr->join.owner == owner;
}

static void declare_variables(Selector *selector, Variables *variables, const IrInstr *join, const IrInstr *owner)
{
    for (; is_join_for(join, owner); join = join->next)
        for (int i = 0; i < join->width; i++)
            if (selector->live[ir_lane(join, i)] && !variables->webs[join->join.index][i])
                variables->webs[join->join.index][i] = web_create(selector->graph, REG_TEMP);
}

static Variables variables_of(Selector *selector, const IrInstr *owner)
{
    Variables variables = {.count = owner->op == IR_LOOP ? owner->arg_count : 0};
    for (const IrInstr *join = owner->next; is_join_for(join, owner); join = join->next)
        variables.count = MAX(variables.count, join->join.index + 1);
    variables.webs = arena_zeroed(selector->graph->arena, (size_t)variables.count, sizeof *variables.webs);
    declare_variables(selector, &variables, owner->next, owner);
    declare_variables(selector, &variables, owner->flow->blocks[0].first, owner);
    return variables;
}

static void define_joins(Selector *selector, const Variables *variables, const IrInstr *join, const IrInstr *owner)
{
    for (; is_join_for(join, owner); join = join->next)
        for (int i = 0; i < join->width; i++)
            if (selector->live[ir_lane(join, i)])
                selector->terms[ir_lane(join, i)] = plain(node_add_result(selector->graph, add_fence(selector, OP_NOP),
                                                                          variables->webs[join->join.index][i], i));
}

/* What a way in gives a variable; no value if it may keep whatever it has. A loop must set all that it reads. */
static Term passed_term(Selector *selector, const IrInstr *instr, int arg, int lane, const Web *variable)
{
    IrLane passed = instr->args[arg].lanes[lane];
    if (!variable || !passed || !selector->live[passed])
        return variable && instr->op == IR_LOOP ? literal(selector, 0) : (Term){0};
    if (ir_op_of(selector->shader, passed) == IR_UNDEFINED && instr->op != IR_LOOP)
        return (Term){0};
    Term term = term_of(selector, passed);
    const Web *home = term.value->web;
    if (address_of(term.value)) /* the address may be a variable too */
        return plain(move(selector, term, NULL, lane));
    bool is_variable = term.value->def && term.value->def->opcode == OP_NOP;
    return is_variable && home != variable ? plain(move(selector, term, NULL, lane)) : term;
}

/* All variables change at once, so what comes from another variable is first set aside. */
static void pass_arguments(Selector *selector, const Variables *variables, const IrInstr *instr)
{
    int count = MIN(variables->count, instr->arg_count);
    Term(*terms)[4] = arena_zeroed(selector->graph->arena, (size_t)count, sizeof *terms);
    for (int arg = 0; arg < count; arg++, finish_lanes(selector))
        for (int i = 0; i < 4; i++) {
            begin_lane(selector, i);
            terms[arg][i] = passed_term(selector, instr, arg, i, variables->webs[arg][i]);
        }
    for (int arg = 0; arg < count; arg++, finish_lanes(selector))
        for (int i = 0; i < 4; i++) {
            Term term = terms[arg][i];
            begin_lane(selector, i);
            if (term.value && (term.value->web != variables->webs[arg][i] || term.negate || term.absolute))
                terms[arg][i] = plain(move(selector, term, variables->webs[arg][i], i));
        }
    for (int arg = 0; arg < count; arg++)
        for (int i = 0; i < 4; i++)
            if (terms[arg][i].value) {
                Node *node = add_fence(selector, OP_NOP);
                node->sources[node->source_count++] = term_source(terms[arg][i]);
            }
}

/* ---- Blocks ---- */

static Block *select_nested(Selector *selector, Block *block, const IrBlock *source, const Variables *variables)
{
    const IrInstr *end = source->last;
    block->parent = selector->model.block;
    block->breaks = end->op == IR_BREAK;
    selector->model.block = block;
    if (block->is_loop)
        define_joins(selector, variables, source->first, source->owner);
    select_block(selector, source);
    pass_arguments(selector, block->breaks ? &selector->loop->variables : variables, end);
    if (block->breaks)
        add_fence(selector, OP_BREAK);
    selector->model.block = block->parent;
    return block;
}

static void open_comparison(Selector *selector, Comparison comparison, Term a, Term b)
{
    Node *node = add_fence(selector, OP_IFC);
    node->index = (int)comparison;
    node->sources[0] = term_source(a);
    node->sources[1] = term_source(b);
    node->source_count = 2;
}

static void open_branch(Selector *selector, IrLane condition)
{
    static const Comparison COMPARISONS[][2] = {
        {COMPARE_LT, COMPARE_GE}, {COMPARE_GE, COMPARE_LT}, {COMPARE_EQ, COMPARE_NE}, {COMPARE_NE, COMPARE_EQ}};
    const IrShader *shader = selector->shader;
    Graph *graph = selector->graph;
    bool opposite;
    Home home = find_switch(graph, shader, condition, &opposite);
    if (home.parameter != NO_PARAMETER) {
        add_fence(selector, OP_IF)->control = new_control(graph, (Control){home, .opposite = opposite});
        return;
    }
    if (!graph->limits->dynamic_depth)
        graph_refuse(graph, selector->model.pos, CODE_CANNOT_UNROLL,
                     arena_format(graph->arena, "%s cannot branch on a condition that the shader computes",
                                  PROFILE_INFO[graph->profile].spelling));
    Term term = term_of(selector, condition);
    IrLane inner = opposite ? ir_operand(shader, condition, 0) : condition;
    IrOp op = ir_op_of(shader, inner);
    if (op >= IR_LT && op <= IR_NE && !is_uniform(term.value)) {
        open_comparison(selector, COMPARISONS[op - IR_LT][opposite], term_of(selector, ir_operand(shader, inner, 0)),
                        term_of(selector, ir_operand(shader, inner, 1)));
    } else {
        Test test = test_of(selector, term);
        open_comparison(selector, test.below ? COMPARE_LT : COMPARE_GE, test.sign, minus(test.sign));
    }
}

static void select_if(Selector *selector, const IrInstr *instr)
{
    Arena *arena = selector->graph->arena;
    Variables variables = variables_of(selector, instr);
    open_branch(selector, instr->args[0].lanes[0]);
    Block *first = select_nested(selector, NEW(arena, Block), &instr->flow->blocks[0], &variables);
    first->close = add_fence(selector, OP_ELSE);
    first->other = select_nested(selector, NEW(arena, Block), &instr->flow->blocks[1], &variables);
    first->other->close = add_fence(selector, OP_ENDIF);
    define_joins(selector, &variables, instr->next, instr);
}

/* ---- Loops ---- */

static bool holds_loop(const IrBlock *block)
{
    IR_EACH (instr, block)
        if (instr->op == IR_LOOP ||
            (instr->op == IR_IF && (holds_loop(&instr->flow->blocks[0]) || holds_loop(&instr->flow->blocks[1]))))
            return true;
    return false;
}

/* MojoShader translates `loop` rightly only if its count is a literal and its step is one. */
bool use_loop_counter(Selector *selector, IrLane offset)
{
    Loop *loop = selector->loop;
    const Counting *counting = loop && loop->is_innermost && loop->counting.test ? &loop->counting : NULL;
    if (!counting || offset != counting->counter || counting->count.parameter != NO_PARAMETER || counting->step != 1 ||
        counting->start < 0 || counting->start > MAX_ROUNDS || counting->start != floor(counting->start))
        return false;
    loop->opening->opcode = OP_LOOP;
    loop->opening->control->start = (int)counting->start;
    loop->opening->control->step = 1;
    return true;
}

static void select_loop(Selector *selector, const IrInstr *instr)
{
    Graph *graph = selector->graph;
    Loop loop = {.outer = selector->loop,
                 .is_innermost = !holds_loop(&instr->flow->blocks[0]),
                 .counting = find_counting(graph, selector->shader, instr),
                 .variables = variables_of(selector, instr),
                 .block = NEW(graph->arena, Block)};
    if (!graph->limits->loop_depth || (!loop.counting.test && !graph->limits->dynamic_depth))
        graph_refuse(graph, instr->pos, CODE_CANNOT_UNROLL,
                     arena_format(graph->arena, "this loop cannot be unrolled, and %s cannot run it as it is",
                                  PROFILE_INFO[graph->profile].spelling));
    loop.block->is_loop = true;
    pass_arguments(selector, &loop.variables, instr);
    loop.opening = add_fence(selector, OP_REP);
    loop.opening->control = new_control(graph, (Control){loop.counting.count, .rounds = loop.counting.rounds});
    selector->loop = &loop;
    select_nested(selector, loop.block, &instr->flow->blocks[0], &loop.variables);
    selector->loop = loop.outer;
    loop.block->close = add_fence(selector, loop.opening->opcode == OP_LOOP ? OP_ENDLOOP : OP_ENDREP);
    define_joins(selector, &loop.variables, instr->next, instr);
}

void select_block(Selector *selector, const IrBlock *block)
{
    IR_EACH (instr, block) {
        if (instr->op == IR_JOIN || instr->op == IR_YIELD || instr->op == IR_BREAK ||
            !ir_any_lane(selector->live, instr) || (selector->loop && instr == selector->loop->counting.test))
            continue;
        selector->model.pos = instr->pos;
        selector->graph->has_flow |= instr->op == IR_IF || instr->op == IR_LOOP;
        if (instr->op == IR_IF)
            select_if(selector, instr);
        else if (instr->op == IR_LOOP)
            select_loop(selector, instr);
        else
            select_instruction(selector, instr);
    }
}
