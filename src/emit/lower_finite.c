/* Direct3D's arithmetic in terms of IEEE's: zero times anything is zero, and roots, logarithms and powers take
 * magnitudes. */
#include "emit/lowering.h"
#include "ir/series.h"

#include <float.h>

static const double TURN = 6.283185307179586;

/* What a bounded source gives for infinity. The first is small enough to be cubed. */
static const double HUGE_QUOTIENT = 0x1p40, HUGE_POWER = 0x1p100;

static bool is_square(const IrInstr *instr)
{
    return (instr->op == IR_MUL || instr->op == IR_DOT) && ir_same(instr->args[0], instr->args[1]);
}

static bool may_be_zero(const IrShader *shader, IrVec vec)
{
    for (int i = 0; i < ir_width(vec); i++)
        if (lane_may_be_zero(shader, vec.lanes[i]))
            return true;
    return false;
}

static bool both_may_be_zero(const Lowering *lowering, const IrInstr *instr)
{
    return may_be_zero(lowering->source.ir, instr->args[0]) && may_be_zero(lowering->source.ir, instr->args[1]);
}

static bool may_be_negative(const IrShader *shader, IrVec vec)
{
    for (int i = 0; i < ir_width(vec); i++)
        if (shader->facts[vec.lanes[i]].low < 0 && !is_square(ir_def(shader, vec.lanes[i])))
            return true;
    return false;
}

static IrVec is_zero(IrBuilder *builder, IrVec value)
{
    return ir_binary(builder, IR_EQ, value, ir_number(builder, 0));
}

static IrVec zero_where_zero(IrBuilder *builder, IrVec test, IrVec value)
{
    return ir_select(builder, is_zero(builder, test), ir_number(builder, 0), value);
}

static IrVec replace_zero(IrBuilder *builder, IrVec value, double replacement)
{
    return ir_select(builder, is_zero(builder, value), ir_number(builder, replacement), value);
}

static IrVec lower_product(IrBuilder *builder, IrOp op, int guards, IrVec a, IrVec b)
{
    IrVec first = guards & GUARD_FIRST ? zero_where_zero(builder, b, a) : a;
    IrVec second = guards & GUARD_SECOND ? zero_where_zero(builder, a, b) : b;
    return op == IR_DOT ? ir_dot(builder, first, second) : ir_mul(builder, first, second);
}

static bool is_comparison(const IrShader *shader, IrVec vec)
{
    for (int i = 0; i < ir_width(vec); i++)
        if (ir_op_of(shader, vec.lanes[i]) < IR_LT || ir_op_of(shader, vec.lanes[i]) > IR_OR)
            return false;
    return true;
}

/* Where a factor is a comparison, the product is a choice, which needs no guard. */
static bool lower_masking(IrBuilder *builder, const IrVec *args, IrVec *result)
{
    for (int mask = 0; mask < 2; mask++) {
        if (is_comparison(builder->shader, args[mask])) {
            *result = ir_select(builder, args[mask], args[!mask], ir_number(builder, 0));
            return true;
        }
    }
    return false;
}

/* 0 to the power 0 is 1. A GPU takes a logarithm anyway, and a bound on that costs less than a test of the exponent. */
static IrVec lower_power(Lowering *lowering, const IrInstr *instr, IrVec base, IrVec exponent)
{
    IrBuilder *builder = lowering->builder;
    if (!both_may_be_zero(lowering, instr))
        return ir_binary(builder, IR_POW, base, exponent);
    if (lowering->key->native_power)
        return ir_select(builder, is_zero(builder, exponent), ir_number(builder, 1),
                         ir_binary(builder, IR_POW, base, exponent));
    IrVec logarithm = ir_binary(builder, IR_MAX, ir_unary(builder, IR_LOG2, base), ir_number(builder, -HUGE_POWER));
    return ir_unary(builder, IR_EXP2, ir_mul(builder, logarithm, exponent));
}

static IrVec lower_of_magnitude(Lowering *lowering, const IrInstr *instr, const IrVec *args)
{
    IrBuilder *builder = lowering->builder;
    const IrShader *source = lowering->source.ir;
    IrVec a = may_be_negative(source, instr->args[0]) ? ir_unary(builder, IR_ABS, args[0]) : args[0];
    bool zero = may_be_zero(source, instr->args[0]), is_bounded = lowering->hazards[instr->id] & BOUNDED;
    if (instr->op == IR_POW) {
        IrVec power = lower_power(lowering, instr, a, args[1]);
        return is_bounded ? ir_binary(builder, IR_MIN, power, ir_number(builder, HUGE_POWER)) : power;
    }
    if (instr->op == IR_LOG2 && is_bounded)
        return ir_binary(builder, IR_MAX, ir_unary(builder, IR_LOG2, a), ir_number(builder, -HUGE_QUOTIENT));
    /* As in normalize: for a root that is only multiplied, one bound is cheaper than guarding all that follows. */
    if (instr->op == IR_RSQ && zero && !(lowering->hazards[instr->id] & NOT_ONLY_FACTOR))
        a = ir_binary(builder, IR_MAX, a, ir_number(builder, 2 * FLT_MIN));
    else if (instr->op == IR_RSQ && is_bounded)
        a = replace_zero(builder, a, 1 / HUGE_QUOTIENT / HUGE_QUOTIENT);
    return ir_unary(builder, instr->op, a);
}

static IrVec clamp_between(IrBuilder *builder, IrVec value, double low, double high)
{
    value = ir_binary(builder, IR_MAX, value, ir_number(builder, low));
    return ir_binary(builder, IR_MIN, value, ir_number(builder, high));
}

/* The angle of the origin is 0. */
static IrVec lower_angle(IrBuilder *builder, IrVec y, IrVec x)
{
    IrVec off_origin = ir_select(builder, is_zero(builder, y), ir_number(builder, 1), x);
    return ir_binary(builder, IR_ATAN2, y, ir_select(builder, is_zero(builder, x), off_origin, x));
}

/* Direct3D divides by multiplying with the reciprocal, so both 0 / 0 and infinity / infinity are 0. */
static IrVec lower_quotient(Lowering *lowering, const IrInstr *instr, IrVec a, IrVec b)
{
    IrBuilder *builder = lowering->builder;
    int hazards = lowering->hazards[instr->id];
    b = hazards & BOUNDED ? replace_zero(builder, b, 1 / HUGE_QUOTIENT) : b;
    if (hazards & GUARDS)
        return lower_product(builder, IR_MUL, GUARDS, a, ir_unary(builder, IR_RCP, b));
    IrVec quotient = ir_binary(builder, IR_DIV, a, b);
    return !(hazards & BOUNDED) && both_may_be_zero(lowering, instr) ? zero_where_zero(builder, a, quotient) : quotient;
}

static IrVec sum_series(IrBuilder *builder, IrVec x, const double *coefficients, int count)
{
    IrVec sum = ir_number(builder, coefficients[0]);
    for (int i = 1; i < count; i++)
        sum = ir_mad(builder, x, sum, ir_number(builder, coefficients[i]));
    return sum;
}

/* The angle plus `phase` turns and less half a turn, between -pi and pi. As under fxc, a constant factor of the angle
 * goes into the first step. */
static IrVec reduce_angle(IrBuilder *builder, IrVec angle, double phase)
{
    const IrShader *shader = builder->shader;
    IrVec scale = {{0}};
    for (int i = 0; i < ir_width(angle); i++) {
        double factor = 1;
        for (int side = 0; side < 2 && factor == 1 && ir_op_of(shader, angle.lanes[i]) == IR_MUL; side++)
            if (ir_is_constant(shader, ir_operand(shader, angle.lanes[i], side), &factor))
                angle.lanes[i] = ir_operand(shader, angle.lanes[i], !side);
        scale.lanes[i] = ir_constant(builder, factor * (float)(1 / TURN));
    }
    IrVec part = ir_unary(builder, IR_FRAC, ir_mad(builder, angle, scale, ir_number(builder, phase)));
    return ir_mad(builder, part, ir_number(builder, TURN), ir_number(builder, -TURN / 2));
}

/* A hash shows every bit of a sine, so it has the pattern that it has in Direct3D only if the sine is worked out as fxc
 * does it: by the instruction for a lone angle, and by the series for several. */
static IrVec lower_hashed_sine(IrBuilder *builder, const IrInstr *instr, IrVec angle)
{
    if (instr->width == 1)
        return ir_unary(builder, instr->op, reduce_angle(builder, angle, 0.5));
    IrVec x = reduce_angle(builder, angle, instr->op == IR_SIN ? 0.25 : 0.5);
    return sum_series(builder, ir_mul(builder, x, x), COSINE_SERIES, COUNT_OF(COSINE_SERIES));
}

/* As fxc has it, which goes on past -1 and 1 where GLSL's is undefined. */
static IrVec arc_cosine(IrBuilder *builder, IrVec x)
{
    IrVec size = ir_unary(builder, IR_ABS, x);
    IrVec angle = sum_series(builder, size, ARC_COSINE_SERIES, COUNT_OF(ARC_COSINE_SERIES));
    IrVec rest = ir_unary(builder, IR_ABS, ir_sub(builder, ir_number(builder, 1), size));
    angle = ir_mul(builder, angle, ir_unary(builder, IR_SQRT, rest));
    IrVec negative = ir_binary(builder, IR_LT, x, ir_number(builder, 0));
    return ir_select(builder, negative, ir_sub(builder, ir_number(builder, TURN / 2), angle), angle);
}

static IrVec lower_pick(Lowering *lowering, const IrInstr *instr, const IrVec *args)
{
    IrFacts facts = lowering->source.ir->facts[instr->args[0].lanes[0]];
    int count = instr->arg_count - 1;
    IrVec index = args[0];
    if (facts.low < 0 || facts.high >= (float)count)
        index = clamp_between(lowering->builder, index, 0, count - 1);
    return ir_pick(lowering->builder, index.lanes[0], args + 1, count);
}

bool lower_arithmetic(Lowering *lowering, const IrInstr *instr, const IrVec *args, IrVec *result)
{
    IrBuilder *builder = lowering->builder;
    const IrShader *source = lowering->source.ir;
    int guards = lowering->hazards[instr->id] & GUARDS;
    switch (instr->op) {
    case IR_MUL:
    case IR_DOT:
        if (instr->op == IR_MUL && lower_masking(builder, args, result))
            return true;
        if (guards)
            *result = lower_product(builder, instr->op, guards, args[0], args[1]);
        return guards != 0;
    case IR_DIV:
        *result = lower_quotient(lowering, instr, args[0], args[1]);
        return true;
    case IR_RCP:
        if (!(lowering->hazards[instr->id] & BOUNDED))
            return false;
        *result = ir_unary(builder, IR_RCP, replace_zero(builder, args[0], 1 / HUGE_QUOTIENT));
        return true;
    case IR_ATAN2:
        if (!both_may_be_zero(lowering, instr))
            return false;
        *result = lower_angle(builder, args[0], args[1]);
        return true;
    case IR_RSQ:
    case IR_SQRT:
    case IR_LOG2:
    case IR_POW:
        *result = lower_of_magnitude(lowering, instr, args);
        return true;
    case IR_SIN:
    case IR_COS:
        if (!(lowering->hazards[instr->id] & AMPLIFIED) || ir_is_uniform(source, instr->args[0].lanes[0]) ||
            source->facts[instr->args[0].lanes[0]].high < TURN)
            return false;
        *result = lower_hashed_sine(builder, instr, args[0]);
        return true;
    case IR_ASIN:
    case IR_ACOS:
        *result = arc_cosine(builder, args[0]);
        if (instr->op == IR_ASIN)
            *result = ir_sub(builder, ir_number(builder, TURN / 4), *result);
        return true;
    case IR_PICK:
        *result = lower_pick(lowering, instr, args);
        return true;
    case IR_NOISE:
        *result = ir_number(builder, 0); /* as in any shader but a texture shader */
        return true;
    default:
        return false;
    }
}
