/* Only instructions that both D3DX and MojoShader run properly are chosen: no div, movc or d3ds_dotswiz. Where the two
 * disagree on an instruction, the code is right under both. */
#include "d3d9/container/preshader_coder.h"

#include <float.h>

/* ---- Instructions ---- */

/* A run of cells stays within a register. */
static int fit_in_register(int offset, int width)
{
    return offset % 4 + width > 4 ? (offset + 3) / 4 * 4 : offset;
}

Value code_literals(Coder *coder, const double *numbers, int width)
{
    int offset = fit_in_register(coder->literals.count, width);
    while (coder->literals.count < offset)
        LIST_PUSH(coder->arena, coder->literals, 0);
    for (int i = 0; i < width; i++)
        LIST_PUSH(coder->arena, coder->literals, numbers[i]);
    return (Value){{BANK_LITERAL, offset}, width};
}

static Value repeated_literal(Coder *coder, double number, int width)
{
    return code_literals(coder, (double[]){number, number, number, number}, width);
}

Value code_literal(Coder *coder, double number)
{
    return repeated_literal(coder, number, 1);
}

Value code_temp(Coder *coder, int width)
{
    int offset = fit_in_register(coder->temp_count, width);
    coder->temp_count = offset + width;
    return (Value){{BANK_TEMP, offset}, width};
}

void code_move(Coder *coder, Cell dest, Value value)
{
    Step step = {STEP_MOV, value.width, .source_count = 1, .sources = {{.cell = value.cell}}, .dest = dest};
    LIST_PUSH(coder->arena, coder->steps, step);
}

static Value binary(Coder *coder, StepOp op, Value a, Value b);

Value code_widened(Coder *coder, Value value, int width)
{
    if (value.width == width)
        return value;
    if (value.cell.bank == BANK_LITERAL)
        return repeated_literal(coder, coder->literals.items[value.cell.offset], width);
    return binary(coder, STEP_MUL, value, repeated_literal(coder, 1, width));
}

/* D3DX runs these properly only one number at a time. */
static bool is_scalar_op(StepOp op)
{
    return op == STEP_RCP || (op >= STEP_EXP && op <= STEP_ATAN) || op == STEP_ATAN2;
}

static void push_for_each_number(Coder *coder, Step step)
{
    int width = step.width;
    step.width = 1;
    for (int number = 0; number < width; number++, step.dest.offset++) {
        LIST_PUSH(coder->arena, coder->steps, step);
        for (int i = step.first_repeats; i < step.source_count; i++)
            step.sources[i].cell.offset++;
    }
}

Value code_step(Coder *coder, StepOp op, const Value *sources)
{
    Step step = {op, 1, .source_count = STEP_INFO[op].sources};
    for (int i = 0; i < step.source_count; i++)
        step.width = MAX(step.width, sources[i].width);
    step.first_repeats = step.source_count == 2 && op != STEP_DOT && sources[0].width == 1;
    for (int i = 0; i < step.source_count; i++)
        step.sources[i].cell = code_widened(coder, sources[i], step_source_width(&step, i)).cell;
    Value result = {code_temp(coder, step_spoilt_width(&step)).cell, step_dest_width(&step)};
    step.dest = result.cell;
    if (is_scalar_op(op))
        push_for_each_number(coder, step);
    else
        LIST_PUSH(coder->arena, coder->steps, step);
    return result;
}

Value code_unary(Coder *coder, StepOp op, Value a)
{
    return code_step(coder, op, (Value[3]){a});
}

static Value binary(Coder *coder, StepOp op, Value a, Value b)
{
    bool swap = b.width < a.width && ir_op_is(STEP_INFO[op].same, IR_COMMUTES);
    return code_step(coder, op, (Value[3]){swap ? b : a, swap ? a : b});
}

static Value if_not_negative(Coder *coder, Value tested, Value then, Value otherwise)
{
    return code_step(coder, STEP_CMP, (Value[3]){tested, then, otherwise});
}

/* ---- Lanewise operations. No call has two arguments that emit, as C leaves their order open. ---- */

static Value subtract(Coder *coder, Value a, Value b)
{
    return binary(coder, STEP_ADD, a, code_unary(coder, STEP_NEG, b));
}

Value code_absolute(Coder *coder, Value a)
{
    return binary(coder, STEP_MAX, a, code_unary(coder, STEP_NEG, a));
}

static Value round_down(Coder *coder, Value a)
{
    return subtract(coder, a, code_unary(coder, STEP_FRC, a));
}

static Value round_to_zero(Coder *coder, Value a)
{
    Value up = binary(coder, STEP_ADD, a, code_unary(coder, STEP_FRC, code_unary(coder, STEP_NEG, a)));
    return if_not_negative(coder, a, round_down(coder, a), up);
}

/* The logarithm of zero is zero in D3DX, which would make pow(0, 2) one. */
static Value logarithm(Coder *coder, Value size)
{
    Value lowest = code_literal(coder, -FLT_MAX), log = code_unary(coder, STEP_LOG, size);
    return if_not_negative(coder, code_unary(coder, STEP_NEG, size), lowest, log);
}

/* The base of exp and log is 2 in D3DX and e in MojoShader. This converts between that base and 2. */
static Value log_of_two(Coder *coder)
{
    return code_unary(coder, STEP_LOG, code_literal(coder, 2));
}

static Value binary_logarithm(Coder *coder, Value size)
{
    Value scale = code_unary(coder, STEP_RCP, log_of_two(coder));
    return binary(coder, STEP_MUL, scale, logarithm(coder, size));
}

/* Compares both ways round, and joins the two answers. */
static Value compare_both_ways(Coder *coder, StepOp compare, StepOp join, Value a, Value b)
{
    Value forwards = binary(coder, compare, a, b);
    return binary(coder, join, forwards, binary(coder, compare, b, a));
}

static Value sign(Coder *coder, Value a)
{
    Value zero = code_literal(coder, 0), positive = binary(coder, STEP_LT, zero, a);
    return subtract(coder, positive, binary(coder, STEP_LT, a, zero));
}

static Value saturate(Coder *coder, Value a)
{
    Value floored = binary(coder, STEP_MAX, code_literal(coder, 0), a);
    return binary(coder, STEP_MIN, code_literal(coder, 1), floored);
}

StepOp step_for(IrOp op)
{
    StepOp step = STEP_MOV;
    while (STEP_INFO[step].same != op)
        step++;
    return step;
}

Value code_lanewise(Coder *coder, IrOp op, const Value *args)
{
    Value a = args[0], b = args[1];
    switch (op) {
    case IR_ABS:
        return code_absolute(coder, a);
    case IR_SAT:
        return saturate(coder, a);
    case IR_SIGN:
        return sign(coder, a);
    case IR_FLOOR:
        return round_down(coder, a);
    case IR_TRUNC:
        return round_to_zero(coder, a);
    case IR_SQRT:
        return code_unary(coder, STEP_RCP, code_unary(coder, STEP_RSQ, a));
    case IR_EXP2:
        return code_unary(coder, STEP_EXP, binary(coder, STEP_MUL, log_of_two(coder), a));
    case IR_LOG2:
        return binary_logarithm(coder, a);
    case IR_NOT:
        return binary(coder, STEP_GE, code_literal(coder, 0), a);
    case IR_DIV:
        return binary(coder, STEP_MUL, a, code_unary(coder, STEP_RCP, b));
    case IR_POW:
        return code_unary(coder, STEP_EXP, binary(coder, STEP_MUL, logarithm(coder, a), b));
    case IR_EQ:
        return compare_both_ways(coder, STEP_GE, STEP_MIN, a, b);
    case IR_NE:
        return compare_both_ways(coder, STEP_LT, STEP_MAX, a, b);
    case IR_AND:
        return binary(coder, STEP_MIN, a, b);
    case IR_OR:
        return binary(coder, STEP_MAX, a, b);
    case IR_SELECT:
        return if_not_negative(coder, code_unary(coder, STEP_NEG, a), args[2], b);
    default:
        return STEP_INFO[step_for(op)].sources == 2 ? binary(coder, step_for(op), a, b)
                                                    : code_unary(coder, step_for(op), a);
    }
}

Value code_choice(Coder *coder, Value index, int number, Value element, Value so_far)
{
    Value past = binary(coder, STEP_ADD, index, repeated_literal(coder, 0.5 - number, element.width));
    return if_not_negative(coder, past, element, so_far);
}
