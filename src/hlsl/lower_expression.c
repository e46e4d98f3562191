/* Operators and conversions, with the arithmetic that fxc gives them. */
#include "hlsl/intrinsics.h"
#include "hlsl/lower.h"

#include <math.h>

static bool come_together(IrLane a, IrLane b)
{
    return a != b && a >> 2 == b >> 2;
}

Pieces split_value(const IrShader *shader, const DataType *type, const IrLane *const *operands, int operand_count)
{
    int rows = type->rows, columns = type->columns;
    if (rows <= 1 || columns == 1)
        return (Pieces){1, type->size, 1, 0};
    for (int i = 0; i < operand_count; i++) {
        /* A variable that has crossed control flow is always in rows, which says nothing. */
        if (ir_op_of(shader, operands[i][0]) == IR_JOIN)
            continue;
        if (come_together(operands[i][0], operands[i][1]))
            break;
        if (come_together(operands[i][0], operands[i][columns]))
            return (Pieces){columns, rows, columns, 1};
    }
    return (Pieces){rows, columns, 1, columns};
}

/* ---- Conversions ---- */

static IrVec wrap_constants(IrBuilder *builder, IrVec value, Scalar scalar)
{
    double number = 0;
    for (int i = 0; i < 4 && value.lanes[i]; i++)
        if (ir_is_constant(builder->shader, value.lanes[i], &number) && wrap_to_32_bits(number, scalar) != number)
            value.lanes[i] = ir_constant(builder, wrap_to_32_bits(number, scalar));
    return value;
}

static bool changes_numbers(Scalar from, Scalar to)
{
    return from != to && !is_real(to) && from != SCALAR_BOOL;
}

static void convert_numbers(Lowerer *lowerer, IrLane *lanes, int count, Scalar from, Scalar to)
{
    IrBuilder *builder = lowerer->builder;
    for (int i = 0; i < count && changes_numbers(from, to); i += 4) {
        int width = MIN(count - i, 4);
        IrVec value = gather(lanes + i, width, 1);
        if (to == SCALAR_BOOL)
            value = ir_to_bool(builder, value);
        else if (is_real(from))
            value = ir_unary(builder, to == SCALAR_UINT ? IR_FLOOR : IR_TRUNC, value);
        scatter(lanes + i, width, 1, to == SCALAR_BOOL ? value : wrap_constants(builder, value, to));
    }
}

enum { NOT_A_NUMBER = SCALAR_COUNT };

/* The kind of each of a list of lanes, which are converted in place. A number that is cast to an object gives NULL. */
typedef struct Recasting {
    Lowerer *lowerer;
    IrLane *lanes;
    uint8_t *scalars;
} Recasting;

static void note_scalars(void *data, const DataType *leaf, int offset)
{
    memset(((Recasting *)data)->scalars + offset, leaf->has_objects ? NOT_A_NUMBER : (int)leaf->scalar,
           (size_t)leaf->size);
}

static void recast_leaf(void *data, const DataType *leaf, int offset)
{
    const Recasting *recasting = data;
    if (leaf->has_objects && recasting->scalars[offset] != NOT_A_NUMBER)
        recasting->lanes[offset] = ir_constant(recasting->lowerer->builder, NO_OBJECT);
    for (int start = offset, end = offset; is_numeric(leaf) && start < offset + leaf->size; start = end) {
        while (end < offset + leaf->size && recasting->scalars[end] == recasting->scalars[start])
            end++;
        convert_numbers(recasting->lowerer, recasting->lanes + start, end - start, recasting->scalars[start],
                        leaf->scalar);
    }
}

static const IrLane *convert_aggregate(Lowerer *lowerer, const IrLane *lanes, const DataType *from, const DataType *to)
{
    int size = MAX(from->size, to->size);
    Recasting recasting = {lowerer, new_lanes(lowerer, size), arena_take(lowerer->arena, (size_t)size)};
    visit_value(lowerer, from, 0, note_scalars, &recasting);
    for (int i = 0; i < to->size; i++) {
        recasting.lanes[i] = lanes[from->size == 1 ? 0 : i];
        recasting.scalars[i] = recasting.scalars[from->size == 1 ? 0 : i];
    }
    visit_value(lowerer, to, 0, recast_leaf, &recasting);
    return recasting.lanes;
}

const IrLane *convert_lanes(Lowerer *lowerer, const IrLane *lanes, const DataType *from, const DataType *to)
{
    if (!is_numeric(from) || !is_numeric(to))
        return to->form >= FORM_OBJECT || from == to ? lanes : convert_aggregate(lowerer, lanes, from, to);
    if (from->size == to->size && !changes_numbers(from->scalar, to->scalar))
        return lanes;
    IrLane *result = new_lanes(lowerer, to->size);
    int distinct = MIN(from->size, to->size);
    for (int i = 0; i < distinct; i++)
        result[i] = lanes[source_component(from, to, i)];
    convert_numbers(lowerer, result, distinct, from->scalar, to->scalar);
    for (int i = distinct; i < to->size; i++)
        result[i] = result[0];
    return result;
}

static const IrLane *lower_list(Lowerer *lowerer, const Expression *list)
{
    int size = list->type->size;
    bool is_real_throughout = is_numeric(list->type) && is_real(list->type->scalar);
    Recasting recasting = {lowerer, new_lanes(lowerer, size), arena_take(lowerer->arena, (size_t)size)};
    for (int i = 0, offset = 0; i < list->argument_count; i++) {
        const Expression *item = list->arguments[i];
        const IrLane *lanes = lower_value(lowerer, item);
        if (!is_real_throughout)
            visit_value(lowerer, item->type, offset, note_scalars, &recasting);
        for (int k = 0; k < item->type->size; k++)
            recasting.lanes[offset++] = lanes[k];
    }
    if (!is_real_throughout)
        visit_value(lowerer, list->type, 0, recast_leaf, &recasting);
    return recasting.lanes;
}

IrLane lower_index(Lowerer *lowerer, const Expression *index)
{
    IrLane lane = lower_value(lowerer, index)[0];
    if (!is_real(index->type->scalar) && !ir_is_constant(lowerer->builder->shader, lane, NULL))
        return lane;
    return ir_unary(lowerer->builder, IR_FLOOR, ir_scalar(lane)).lanes[0];
}

/* ---- Operators ---- */

static double compute_bits(TokenKind operation, double a, double b, Scalar scalar)
{
    uint32_t left = (uint32_t)wrap_to_32_bits(a, SCALAR_UINT), right = (uint32_t)wrap_to_32_bits(b, SCALAR_UINT);
    if (operation == TOKEN_SHIFT_RIGHT)
        return floor(ldexp(a, -(int)(right & 31)));
    uint32_t bits = operation == TOKEN_AMPERSAND ? left & right
                    : operation == TOKEN_BAR     ? left | right
                    : operation == TOKEN_CARET   ? left ^ right
                                                 : left << (right & 31);
    bool is_signed = scalar == SCALAR_INT || (scalar == SCALAR_LITERAL_INT && (a < 0 || b < 0));
    return is_signed ? wrap_to_32_bits(bits, SCALAR_INT) : bits;
}

/* No shader of Direct3D 9 has bit operations, so they are for constants alone. */
static IrVec operate_on_bits(Lowerer *lowerer, TokenKind operation, IrVec a, IrVec b, Scalar scalar)
{
    IrBuilder *builder = lowerer->builder;
    double left = 0, right = 0;
    for (int i = 0; i < ir_width(a); i++) {
        if (!ir_is_constant(builder->shader, a.lanes[i], &left) ||
            !ir_is_constant(builder->shader, b.lanes[i], &right)) {
            Fault fault = {builder->pos, CODE_BIT_OPERATION, "bitwise operations work only on literal values", "", ""};
            return ir_splat(make_fault(lowerer, fault), ir_width(a));
        }
        a.lanes[i] = ir_constant(builder, compute_bits(operation, left, right, scalar));
    }
    return a;
}

static bool are_constant(const IrBuilder *builder, IrVec a, IrVec b)
{
    for (int i = 0; i < 4 && a.lanes[i]; i++)
        if (!ir_is_constant(builder->shader, a.lanes[i], NULL) || !ir_is_constant(builder->shader, b.lanes[i], NULL))
            return false;
    return true;
}

static IrVec whole_quotient(IrBuilder *builder, IrVec a, IrVec b, Scalar scalar)
{
    return ir_unary(builder, scalar == SCALAR_UINT ? IR_FLOOR : IR_TRUNC, ir_binary(builder, IR_DIV, a, b));
}

/* It has the sign of `a`. For floats it is built as fxc builds it, with the same rounding. */
static IrVec remainder_of(IrBuilder *builder, IrVec a, IrVec b, Scalar scalar)
{
    if (!is_real(scalar) || are_constant(builder, a, b))
        return ir_sub(builder, a, ir_mul(builder, b, whole_quotient(builder, a, b, scalar)));
    IrVec same_sign = ir_binary(builder, IR_GE, ir_mul(builder, a, b), ir_number(builder, 0));
    IrVec divisor = ir_select(builder, same_sign, b, ir_unary(builder, IR_NEG, b));
    return ir_mul(builder, ir_unary(builder, IR_FRAC, ir_binary(builder, IR_DIV, a, divisor)), divisor);
}

static IrVec operate(Lowerer *lowerer, TokenKind operation, IrVec a, IrVec b, Scalar scalar)
{
    IrBuilder *builder = lowerer->builder;
    switch (operation) {
    case TOKEN_PLUS:
        return ir_add(builder, a, b);
    case TOKEN_MINUS:
        return ir_sub(builder, a, b);
    case TOKEN_STAR:
        return ir_mul(builder, a, b);
    case TOKEN_SLASH:
        return is_real(scalar) ? ir_binary(builder, IR_DIV, a, b) : whole_quotient(builder, a, b, scalar);
    case TOKEN_PERCENT:
        return remainder_of(builder, a, b, scalar);
    case TOKEN_LESS:
        return ir_binary(builder, IR_LT, a, b);
    case TOKEN_GREATER:
        return ir_binary(builder, IR_LT, b, a);
    case TOKEN_GREATER_EQUAL:
        return ir_binary(builder, IR_GE, a, b);
    case TOKEN_LESS_EQUAL:
        return ir_binary(builder, IR_GE, b, a);
    case TOKEN_EQUAL:
        return ir_binary(builder, IR_EQ, a, b);
    case TOKEN_NOT_EQUAL:
        return ir_binary(builder, IR_NE, a, b);
    case TOKEN_AND:
        return ir_binary(builder, IR_AND, a, b);
    case TOKEN_OR:
        return ir_binary(builder, IR_OR, a, b);
    default:
        return operate_on_bits(lowerer, operation, a, b, scalar);
    }
}

static const IrLane *combine(Lowerer *lowerer, const Expression *expression, const IrLane *left, const IrLane *right)
{
    const DataType *type = expression->operand_type;
    const IrLane *operands[] = {left, right};
    Pieces pieces = split_value(lowerer->builder->shader, type, operands, 2);
    IrLane *result = new_lanes(lowerer, type->size);
    lowerer->builder->pos = expression->pos;
    for (int i = 0, at = 0; i < pieces.count; i++, at += pieces.stride) {
        IrVec value = operate(lowerer, expression->operation, gather(left + at, pieces.width, pieces.step),
                              gather(right + at, pieces.width, pieces.step), type->scalar);
        scatter(result + at, pieces.width, pieces.step,
                is_real(type->scalar) ? value : wrap_constants(lowerer->builder, value, type->scalar));
    }
    return result;
}

/* A long chain such as a + b + c + ... leans left, and is walked without recursion. */
static const IrLane *lower_binary(Lowerer *lowerer, const Expression *expression)
{
    int length = 1;
    for (const Expression *link = expression; link->left->kind == EXPRESSION_BINARY; link = link->left)
        length++;
    const Expression **chain = arena_take(lowerer->arena, (size_t)length * sizeof *chain);
    for (int i = 0; i < length; i++, expression = expression->left)
        chain[i] = expression;
    const IrLane *value = lower_value(lowerer, expression);
    while (length--) {
        const Expression *link = chain[length];
        if (link->left->type != link->operand_type)
            value = convert_lanes(lowerer, value, link->left->type, link->operand_type);
        value = combine(lowerer, link, value, lower_as(lowerer, link->right, link->operand_type));
    }
    return value;
}

static const IrLane *lower_unary(Lowerer *lowerer, const Expression *expression)
{
    IrBuilder *builder = lowerer->builder;
    const DataType *type = expression->type;
    const IrLane *operand = lower_as(lowerer, expression->left, type);
    if (expression->operation == TOKEN_PLUS)
        return operand;
    Pieces pieces = split_value(lowerer->builder->shader, type, &operand, 1);
    IrLane *result = new_lanes(lowerer, type->size);
    builder->pos = expression->pos;
    for (int i = 0, at = 0; i < pieces.count; i++, at += pieces.stride) {
        IrVec value = gather(operand + at, pieces.width, pieces.step);
        if (expression->operation == TOKEN_TILDE)
            value = operate_on_bits(lowerer, TOKEN_CARET, value, ir_splat(ir_constant(builder, -1), pieces.width),
                                    type->scalar);
        else
            value = ir_unary(builder, expression->operation == TOKEN_NOT ? IR_NOT : IR_NEG, value);
        scatter(result + at, pieces.width, pieces.step, value);
    }
    return result;
}

/* Both values are always computed, as with && and ||. */
static const IrLane *lower_conditional(Lowerer *lowerer, const Expression *expression)
{
    const DataType *type = expression->type, *test = expression->condition->type;
    const IrLane *condition =
        lower_as(lowerer, expression->condition, with_scalar(&lowerer->unit->types, test, SCALAR_BOOL));
    const IrLane *values[2];
    values[0] = lower_as(lowerer, expression->left, type);
    values[1] = lower_as(lowerer, expression->right, type);
    Pieces pieces = split_value(lowerer->builder->shader, type, values, 2);
    IrLane *result = new_lanes(lowerer, type->size);
    lowerer->builder->pos = expression->pos;
    for (int i = 0, at = 0; i < pieces.count; i++, at += pieces.stride) {
        IrVec holds = test->size == 1 ? ir_scalar(condition[0]) : gather(condition + at, pieces.width, pieces.step);
        scatter(result + at, pieces.width, pieces.step,
                ir_select(lowerer->builder, holds, gather(values[0] + at, pieces.width, pieces.step),
                          gather(values[1] + at, pieces.width, pieces.step)));
    }
    return result;
}

static const IrLane *lower_assignment(Lowerer *lowerer, const Expression *expression)
{
    const DataType *type = expression->type;
    bool is_plain = expression->operation == TOKEN_ASSIGN;
    Path path;
    find_path(lowerer, expression->left, &path);
    const IrLane *value = lower_as(lowerer, expression->right, is_plain ? type : expression->operand_type), *old = NULL;
    if (!is_plain) {
        old = read_path(lowerer, &path, type, expression->left->pos);
        value = combine(lowerer, expression, convert_lanes(lowerer, old, type, expression->operand_type), value);
        value = convert_lanes(lowerer, value, expression->operand_type, type);
    }
    write_target(lowerer, expression->left, &path, value);
    return expression->kind == EXPRESSION_POSTFIX ? old : value;
}

static const IrLane *lower_part(Lowerer *lowerer, const Expression *expression)
{
    Path path;
    find_path(lowerer, expression, &path);
    return read_path(lowerer, &path, expression->type, expression->pos);
}

static const IrLane *lower_intrinsic(Lowerer *lowerer, const Expression *call)
{
    const IrLane *values[MAX_INTRINSIC_ARGUMENTS] = {NULL};
    for (int i = 0; i < call->argument_count; i++)
        if (call->intrinsic->takes[i] != 'o')
            values[i] = lower_value(lowerer, call->arguments[i]);
    return apply_intrinsic(lowerer, call, values);
}

static const IrLane *lower_by_kind(Lowerer *lowerer, const Expression *expression)
{
    switch ((ExpressionKind)expression->kind) {
    case EXPRESSION_NUMBER:
        return repeated_lane(lowerer, ir_constant(lowerer->builder, expression->number), 1);
    case EXPRESSION_CAST:
        return lower_as(lowerer, expression->left, expression->type);
    case EXPRESSION_UNARY:
        return lower_unary(lowerer, expression);
    case EXPRESSION_BINARY:
        return lower_binary(lowerer, expression);
    case EXPRESSION_ASSIGN:
    case EXPRESSION_POSTFIX:
        return lower_assignment(lowerer, expression);
    case EXPRESSION_CONDITIONAL:
        return lower_conditional(lowerer, expression);
    case EXPRESSION_SEQUENCE:
        lower_value(lowerer, expression->left);
        return lower_value(lowerer, expression->right);
    case EXPRESSION_LIST:
        return lower_list(lowerer, expression);
    case EXPRESSION_CALL:
        return lower_call(lowerer, expression);
    case EXPRESSION_INTRINSIC:
        return lower_intrinsic(lowerer, expression);
    case EXPRESSION_FOREIGN:
        job_fail(lowerer->job, expression->pos, CODE_WRONG_STAGE, "%s needs shader model 4 or later", expression->what);
    default:
        return lower_part(lowerer, expression);
    }
}

const IrLane *lower_value(Lowerer *lowerer, const Expression *expression)
{
    go_deeper(lowerer, expression->pos);
    const IrLane *lanes = lower_by_kind(lowerer, expression);
    lowerer->depth--;
    return lanes;
}
