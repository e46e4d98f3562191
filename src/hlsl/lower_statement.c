/* Statements and inlined calls.
 *
 * The IR has `break` but no `continue` or `return`. Those set a variable, and what follows is built under a test of it;
 * or, where one arm of an `if` always jumps, in the other arm. A switch is a loop of one round. */
#include "hlsl/lower.h"

/* How control can leave a statement, but for a break. The last two reach its end with their variable set. */
enum { FLOW_ON = 1, FLOW_RETURNED = 2, FLOW_CONTINUED = 4, FLOW_SKIPPING = FLOW_RETURNED | FLOW_CONTINUED };

/* After so many jumps in one list, the arms that they left open are closed where that is possible. */
enum { MAX_OPEN_ARMS = 32 };

/* A loop or a switch. */
typedef struct Repeat Repeat;
struct Repeat {
    Repeat *outer;
    bool is_switch;
    IrVariable continued; /* of a loop that has a continue */
    int exits;            /* the flows with which breaks leave it */
};

struct Frame {
    const Function *function;
    Repeat *repeat;
    const IrLane *result; /* of a function that returns only at its end */
    const Path *result_cells;
    IrVariable returned;
};

static int lower_statements(Lowerer *lowerer, const Statement *list);

static IrVariable new_flag(IrBuilder *builder, const char *name)
{
    IrVariable flag = ir_variable(builder, 1, name);
    ir_store(builder, flag, ir_number(builder, 0));
    return flag;
}

static Repeat *innermost_loop(const Frame *frame)
{
    Repeat *loop = frame->repeat;
    while (loop->is_switch)
        loop = loop->outer;
    return loop;
}

/* Whether the jump that `flow` names was taken: with IR_NE. With IR_EQ, whether it was not. */
static IrLane test_jump(Lowerer *lowerer, int flow, IrOp op)
{
    IrBuilder *builder = lowerer->builder;
    IrVariable flag = flow & FLOW_RETURNED ? lowerer->frame->returned : innermost_loop(lowerer->frame)->continued;
    return ir_binary(builder, op, ir_load(builder, flag), ir_number(builder, 0)).lanes[0];
}

/* Carries a return or a continue out of the loop or switch that it must leave, if any. Gives the flow that is left. */
static int pass_jump_on(Lowerer *lowerer, int jump, bool is_certain)
{
    Repeat *repeat = lowerer->frame->repeat;
    if (!repeat || (jump == FLOW_CONTINUED && !repeat->is_switch))
        return jump;
    repeat->exits |= jump;
    if (is_certain)
        ir_break(lowerer->builder);
    else
        ir_break_if(lowerer->builder, test_jump(lowerer, jump, IR_NE));
    return 0;
}

static IrLane lower_condition(Lowerer *lowerer, const Expression *condition)
{
    return lower_as(lowerer, condition, scalar_type(&lowerer->unit->types, SCALAR_BOOL))[0];
}

/* ---- if ---- */

static bool are_opposite(const IrShader *shader, IrLane a, IrLane b)
{
    IrOp first = ir_op_of(shader, a), second = ir_op_of(shader, b);
    if (first == IR_NOT)
        return ir_operand(shader, a, 0) == b;
    return ((first == IR_LT && second == IR_GE) || (first == IR_EQ && second == IR_NE)) &&
           ir_operand(shader, a, 0) == ir_operand(shader, b, 0) && ir_operand(shader, a, 1) == ir_operand(shader, b, 1);
}

/* Whether a condition is constant, or is settled by an `if` around it: `if (x > 0) ... else if (x <= 0) ...`. */
static bool is_settled(Lowerer *lowerer, IrLane condition, bool *holds)
{
    const IrShader *shader = lowerer->builder->shader;
    *holds = !ir_equals(shader, condition, 0);
    for (const Known *known = lowerer->known; known; known = known->outer) {
        IrLane other = known->condition;
        spend_steps(lowerer, 2);
        if (other == condition || are_opposite(shader, other, condition) || are_opposite(shader, condition, other)) {
            *holds = known->holds == (other == condition);
            return true;
        }
    }
    return ir_is_constant(shader, condition, NULL);
}

/* The ifs that a list of statements has left open, so as to build the rest of itself inside them. */
typedef struct OpenArms {
    int count;
    int skipping; /* the jumps that their other arms took */
} OpenArms;

/* Gives the flow of what is being built, which leaves out an arm that it adds to `open`. */
static int lower_if(Lowerer *lowerer, const Statement *statement, OpenArms *open)
{
    IrBuilder *builder = lowerer->builder;
    IrLane condition = lower_condition(lowerer, statement->expression);
    bool holds = false;
    if (is_settled(lowerer, condition, &holds))
        return lower_statements(lowerer, holds ? statement->body : statement->otherwise);

    Known *known = NEW(lowerer->arena, Known);
    *known = (Known){condition, true, lowerer->known};
    lowerer->known = known;
    builder->pos = statement->pos;
    ir_if(builder, condition, statement->hint);
    int first = lower_statements(lowerer, statement->body);
    known->holds = false;
    ir_else(builder);
    int second = lower_statements(lowerer, statement->otherwise);
    if (first && !(first & FLOW_ON) && (second & FLOW_ON)) {
        open->count++;
        open->skipping |= first;
        return second;
    }
    ir_end_if(builder);
    lowerer->known = known->outer;
    return first | second;
}

/* ---- Loops and switches ---- */

static void begin_repeat(Lowerer *lowerer, Repeat *repeat, const Statement *statement, IrHint hint)
{
    *repeat = (Repeat){.outer = lowerer->frame->repeat, .is_switch = statement->kind == STATEMENT_SWITCH};
    lowerer->frame->repeat = repeat;
    for (int i = 0; statement->outer_variables && i < statement->outer_variables->count; i++)
        bind_variable(lowerer, statement->outer_variables->items[i], NULL);
    lowerer->builder->pos = statement->pos;
    ir_loop(lowerer->builder, hint, statement->max_rounds);
}

static int end_repeat(Lowerer *lowerer, const Repeat *repeat)
{
    ir_end_loop(lowerer->builder);
    lowerer->frame->repeat = repeat->outer;
    int flow = repeat->exits & FLOW_ON;
    if (repeat->exits & FLOW_RETURNED)
        flow |= pass_jump_on(lowerer, FLOW_RETURNED, repeat->exits == FLOW_RETURNED);
    if (repeat->exits & FLOW_CONTINUED)
        flow |= pass_jump_on(lowerer, FLOW_CONTINUED, !(repeat->exits & FLOW_ON));
    return repeat->exits ? flow : FLOW_ON;
}

/* False if the loop is sure to end here. */
static bool lower_loop_test(Lowerer *lowerer, const Expression *test)
{
    IrBuilder *builder = lowerer->builder;
    IrLane condition = test ? lower_condition(lowerer, test) : 0;
    if (!test || ir_equals(builder->shader, condition, 1))
        return true;
    lowerer->frame->repeat->exits |= FLOW_ON;
    ir_break_if(builder, ir_unary(builder, IR_NOT, ir_scalar(condition)).lanes[0]);
    return !ir_equals(builder->shader, condition, 0);
}

static int lower_loop(Lowerer *lowerer, const Statement *statement)
{
    Repeat loop;
    bool tests_first = statement->kind == STATEMENT_LOOP;
    begin_repeat(lowerer, &loop, statement, statement->hint);
    if (statement->max_rounds)
        loop.exits |= FLOW_ON;
    if (!tests_first || lower_loop_test(lowerer, statement->expression)) {
        if (statement->is_continued)
            loop.continued = new_flag(lowerer->builder, "continued");
        bool reaches_end = lower_statements(lowerer, statement->body) != 0;
        if (reaches_end && !tests_first)
            lower_loop_test(lowerer, statement->expression);
        else if (reaches_end && statement->step)
            lower_value(lowerer, statement->step);
    }
    return end_repeat(lowerer, &loop);
}

static int lower_switch(Lowerer *lowerer, const Statement *statement)
{
    IrBuilder *builder = lowerer->builder;
    const DataType *whole = scalar_type(&lowerer->unit->types, SCALAR_INT);
    IrVec selector = ir_scalar(lower_as(lowerer, statement->expression, whole)[0]), matches = ir_number(builder, 0);
    const Statement *fallback = NULL;
    bool is_default = false, is_decided = false;
    Repeat repeat;
    begin_repeat(lowerer, &repeat, statement, IR_HINT_FLAT);
    for (const Statement *branch = statement->body; branch && !is_decided; branch = branch->next) {
        spend_steps(lowerer, STEPS_PER_LOWERED_NODE);
        is_default |= !branch->expression;
        if (branch->expression) {
            IrVec label = ir_scalar(lower_as(lowerer, branch->expression, whole)[0]);
            matches = ir_binary(builder, IR_OR, matches, ir_binary(builder, IR_EQ, selector, label));
        }
        if (!branch->body)
            continue;
        is_decided = ir_equals(builder->shader, matches.lanes[0], 1);
        if (is_default || is_decided) {
            fallback = branch->body;
        } else if (!ir_equals(builder->shader, matches.lanes[0], 0)) {
            ir_if(builder, matches.lanes[0], statement->hint);
            lower_statements(lowerer, branch->body);
            ir_end_if(builder);
        }
        is_default = false;
        matches = ir_number(builder, 0);
    }
    if (lower_statements(lowerer, fallback)) {
        repeat.exits |= FLOW_ON;
        ir_break(builder);
    }
    return end_repeat(lowerer, &repeat);
}

/* ---- Simple statements ---- */

static int lower_return(Lowerer *lowerer, const Statement *statement)
{
    Frame *frame = lowerer->frame;
    const DataType *type = frame->function->result;
    if (statement->expression)
        frame->result = lower_as(lowerer, statement->expression, type);
    if (!frame->function->returns_early)
        return FLOW_RETURNED;
    write_path(lowerer, frame->result_cells, type, frame->result);
    ir_store(lowerer->builder, frame->returned, ir_number(lowerer->builder, 1));
    return pass_jump_on(lowerer, FLOW_RETURNED, true);
}

static void lower_declaration(Lowerer *lowerer, Variable *variable)
{
    if (variable->is_outer) {
        if (variable->initializer)
            write_path(lowerer, variable->home, variable->type,
                       lower_as(lowerer, variable->initializer, variable->type));
        return;
    }
    /* Its initialiser can name it. */
    const Path unset = {.kind = PATH_NOWHERE, .variable = variable};
    variable->home = &unset;
    bind_variable(lowerer, variable,
                  variable->initializer ? capture_value(lowerer, variable->initializer, variable->type) : NULL);
}

void lower_kill(Lowerer *lowerer, IrVec value)
{
    IrBuilder *builder = lowerer->builder;
    bool can_kill = false;
    for (int i = 0; i < ir_width(value); i++)
        can_kill |= builder->shader->facts[value.lanes[i]].low < 0;
    if (builder->shader->stage == EFG_STAGE_PIXEL)
        ir_kill(builder, value);
    else if (can_kill)
        job_error(lowerer->job, builder->pos, CODE_WRONG_STAGE, "only a pixel shader can discard or clip");
}

static int lower_statement(Lowerer *lowerer, const Statement *statement, OpenArms *open)
{
    IrBuilder *builder = lowerer->builder;
    switch (statement->kind) {
    case STATEMENT_DECLARE:
        lower_declaration(lowerer, statement->variable);
        return FLOW_ON;
    case STATEMENT_BLOCK:
        return lower_statements(lowerer, statement->body);
    case STATEMENT_IF:
        return lower_if(lowerer, statement, open);
    case STATEMENT_LOOP:
    case STATEMENT_DO:
        return lower_loop(lowerer, statement);
    case STATEMENT_SWITCH:
        return lower_switch(lowerer, statement);
    case STATEMENT_BREAK:
        lowerer->frame->repeat->exits |= FLOW_ON;
        ir_break(builder);
        return 0;
    case STATEMENT_CONTINUE:
        ir_store(builder, innermost_loop(lowerer->frame)->continued, ir_number(builder, 1));
        return pass_jump_on(lowerer, FLOW_CONTINUED, true);
    case STATEMENT_RETURN:
        return lower_return(lowerer, statement);
    case STATEMENT_DISCARD:
        lower_kill(lowerer, ir_number(builder, -1));
        return FLOW_ON;
    default:
        lower_value(lowerer, statement->expression);
        return FLOW_ON;
    }
}

static void close_arms(Lowerer *lowerer, OpenArms *open, int keep, const Known *known)
{
    for (; open->count > keep; open->count--)
        ir_end_if(lowerer->builder);
    lowerer->known = known;
}

static int lower_statements(Lowerer *lowerer, const Statement *list)
{
    const Known *known = lowerer->known;
    OpenArms open = {0, 0};
    int flow = FLOW_ON, holding_variables = 0; /* so many of the open arms must stay so */
    for (const Statement *statement = list; statement && (flow & FLOW_ON); statement = statement->next) {
        if (open.count - holding_variables > MAX_OPEN_ARMS) {
            close_arms(lowerer, &open, holding_variables, known);
            flow |= open.skipping;
        }
        if (flow & FLOW_SKIPPING) {
            ir_if(lowerer->builder, test_jump(lowerer, flow, IR_EQ), IR_HINT_NONE);
            open.count++;
            open.skipping |= flow & FLOW_SKIPPING;
        }
        if (statement->kind == STATEMENT_DECLARE || statement->outer_variables)
            holding_variables = open.count;
        go_deeper(lowerer, statement->pos);
        flow = lower_statement(lowerer, statement, &open);
        lowerer->depth--;
    }
    close_arms(lowerer, &open, 0, known);
    return flow | open.skipping;
}

/* ---- Calls ---- */

/* The result of a function whose end can be reached with no return. */
static const IrLane *result_or_fault(Lowerer *lowerer, const Frame *frame)
{
    const Function *function = frame->function;
    Fault fault = {function->pos, CODE_MISSING_RETURN, "'", function->name->text,
                   "': not all control paths return a value"};
    IrLane *lanes = repeated_lane(lowerer, make_fault(lowerer, fault), function->result->size);
    if (function->returns_early) {
        IrVec returned = ir_scalar(test_jump(lowerer, FLOW_RETURNED, IR_NE));
        for (int i = 0; i < function->result->size; i++)
            lanes[i] = ir_select(lowerer->builder, returned, ir_scalar(frame->result[i]), ir_scalar(lanes[i])).lanes[0];
    }
    return lanes;
}

const Function *current_function(const Lowerer *lowerer)
{
    return lowerer->frame ? lowerer->frame->function : NULL;
}

const IrLane *lower_body(Lowerer *lowerer, Function *function, SourcePos call)
{
    if (!function->is_defined)
        job_fail(lowerer->job, call, CODE_NO_BODY, "function '%s' missing implementation", function->name->text);
    Frame frame = {.function = function}, *outer = lowerer->frame;
    if (function->returns_early) {
        frame.result_cells = new_cells(lowerer, NULL, function->result);
        frame.returned = new_flag(lowerer->builder, "returned");
    }
    if (lowerer->watcher)
        watch_call(lowerer, function);
    lowerer->frame = &frame;
    function->is_active = true;
    int flow = lower_statements(lowerer, function->body);
    if (function->returns_early)
        frame.result = read_as_it_is(lowerer, frame.result_cells, function->result);
    if ((flow & FLOW_ON) && function->result->size)
        frame.result = result_or_fault(lowerer, &frame);
    function->is_active = false;
    lowerer->frame = outer;
    return frame.result;
}

static void copy_out(Lowerer *lowerer, const Function *function, const Variable *parameter, const Expression *argument,
                     const Path *target)
{
    const IrLane *lanes = read_as_it_is(lowerer, parameter->home, parameter->type);
    bool is_unset = false;
    for (int i = 0; i < parameter->type->size; i++)
        is_unset |= lanes[i] == lowerer->undefined;
    if (is_unset && !(parameter->modifiers & MODIFIER_IN))
        job_error(lowerer->job, parameter->pos, CODE_OUTPUT_UNSET,
                  "'%s': output parameter '%s' not completely initialized", function->name->text,
                  parameter->name->text);
    write_target(lowerer, argument, target, convert_lanes(lowerer, lanes, parameter->type, argument->type));
}

static bool is_copied_out(const Function *function, int index)
{
    const Variable *parameter = function->parameters.items[index];
    return (parameter->modifiers & MODIFIER_OUT) || (function->has_self && index == 0 && parameter->is_written);
}

typedef struct Argument {
    Path *value; /* null for an output */
    Path target; /* of an output */
} Argument;

const IrLane *lower_call(Lowerer *lowerer, const Expression *call)
{
    Function *function = call->function;
    if (function->is_active)
        job_fail(lowerer->job, call->pos, CODE_UNSUPPORTED, "'%s': recursive functions not allowed",
                 function->name->text);
    Argument *arguments = arena_take(lowerer->arena, (size_t)call->argument_count * sizeof *arguments);
    for (int i = 0; i < call->argument_count; i++) {
        const Variable *parameter = function->parameters.items[i];
        const Expression *given = call->arguments[i];
        arguments[i].value = is_copied_out(function, i) ? NULL : capture_value(lowerer, given, parameter->type);
        if (arguments[i].value)
            continue;
        find_path(lowerer, given, &arguments[i].target);
        if (parameter->modifiers & MODIFIER_IN) {
            const IrLane *lanes = read_path(lowerer, &arguments[i].target, given->type, given->pos);
            arguments[i].value = path_of_lanes(lowerer, convert_lanes(lowerer, lanes, given->type, parameter->type));
        }
    }
    for (int i = 0; i < call->argument_count; i++)
        bind_variable(lowerer, function->parameters.items[i], arguments[i].value);
    const IrLane *result = lower_body(lowerer, function, call->pos);
    for (int i = 0; i < call->argument_count; i++)
        if (is_copied_out(function, i))
            copy_out(lowerer, function, function->parameters.items[i], call->arguments[i], &arguments[i].target);
    return result;
}
