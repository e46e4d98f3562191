/* The arithmetic instructions, as Microsoft's shader reference defines them. */
#include "d3d9/shader/lifter.h"

/* The operation of each instruction that is just one. */
static const IrOp DIRECT[OPCODE_COUNT] = {
    [OP_ADD] = IR_ADD,   [OP_MUL] = IR_MUL,  [OP_MIN] = IR_MIN,  [OP_MAX] = IR_MAX,   [OP_SLT] = IR_LT,
    [OP_SGE] = IR_GE,    [OP_FRC] = IR_FRAC, [OP_ABS] = IR_ABS,  [OP_DSX] = IR_DDX,   [OP_DSY] = IR_DDY,
    [OP_RCP] = IR_RCP,   [OP_RSQ] = IR_RSQ,  [OP_EXP] = IR_EXP2, [OP_EXPP] = IR_EXP2, [OP_LOG] = IR_LOG2,
    [OP_LOGP] = IR_LOG2, [OP_POW] = IR_POW};

static const double LARGEST_LIT_POWER = 127.9961;

IrVec lift_comparison(Lifter *lifter, const Instruction *instruction, int mask)
{
    static const IrOp OPS[] = {[COMPARE_GT] = IR_LT, [COMPARE_EQ] = IR_EQ, [COMPARE_GE] = IR_GE,
                               [COMPARE_LT] = IR_LT, [COMPARE_NE] = IR_NE, [COMPARE_LE] = IR_GE};
    bool swapped = instruction->comparison == COMPARE_GT || instruction->comparison == COMPARE_LE;
    IrVec first = lift_source(lifter, &instruction->sources[swapped], mask);
    IrVec second = lift_source(lifter, &instruction->sources[!swapped], mask);
    return ir_binary(lifter->builder, OPS[instruction->comparison], first, second);
}

/* expp of vs_1_1: 2 to the floor, the fraction, 2 to the power, and 1. */
static IrVec split_exponential(IrBuilder *builder, IrVec power)
{
    IrVec whole = ir_unary(builder, IR_EXP2, ir_unary(builder, IR_FLOOR, power));
    IrVec fraction = ir_unary(builder, IR_FRAC, power), full = ir_unary(builder, IR_EXP2, power);
    return (IrVec){{whole.lanes[0], fraction.lanes[0], full.lanes[0], ir_constant(builder, 1)}};
}

static IrVec lift_lanewise(Lifter *lifter, const Instruction *instruction)
{
    IrBuilder *builder = lifter->builder;
    Opcode opcode = instruction->opcode;
    int mask = instruction->dest.mask;
    IrVec args[3] = {{{0}}};
    for (int i = 0; i < OPCODE_INFO[opcode].sources; i++)
        args[i] = lift_source(lifter, &instruction->sources[i], opcode_is(opcode, OPCODE_SCALAR) ? MASK_W : mask);
    if (opcode == OP_EXPP && lifter->program.profile == PROFILE_VS_1_1)
        return lanes_in_mask(split_exponential(builder, args[0]), mask);
    switch (opcode) {
    case OP_MOV: /* vs_1_1's hardware rounds an address down */
        return instruction->dest.kind == REG_ADDRESS ? ir_unary(builder, IR_FLOOR, args[0]) : args[0];
    case OP_MOVA:
        return ir_round(builder, args[0]);
    case OP_SUB:
        return ir_sub(builder, args[0], args[1]);
    case OP_MAD:
        return ir_mad(builder, args[0], args[1], args[2]);
    case OP_LRP:
        return ir_lerp(builder, args[2], args[1], args[0]);
    case OP_CMP:
        return ir_select(builder, ir_binary(builder, IR_GE, args[0], ir_number(builder, 0)), args[1], args[2]);
    case OP_CND:
        return ir_select(builder, ir_binary(builder, IR_LT, ir_number(builder, 0.5), args[0]), args[1], args[2]);
    default:
        return ir_lanewise(builder, DIRECT[opcode], args);
    }
}

static IrVec lift_dot(Lifter *lifter, const Operand *a, const Operand *b, int mask)
{
    IrVec first = lift_source(lifter, a, mask), second = lift_source(lifter, b, mask);
    return ir_dot(lifter->builder, first, second);
}

static IrVec lift_matrix(Lifter *lifter, const Instruction *instruction)
{
    int columns = instruction->opcode == OP_M4X4 || instruction->opcode == OP_M4X3 ? MASK_XYZW : MASK_XYZ;
    IrVec result = ir_splat(ir_undefined(lifter->builder), 4);
    Operand row = instruction->sources[1];
    for (int i = 0; i < instruction_source_span(instruction, 1); i++, row.index++)
        result.lanes[i] = lift_dot(lifter, &instruction->sources[0], &row, columns).lanes[0];
    return result;
}

static IrVec lift_lit(Lifter *lifter, const Operand *source)
{
    IrBuilder *builder = lifter->builder;
    IrVec terms = lift_source(lifter, source, MASK_XYZW);
    IrVec power = ir_binary(builder, IR_MAX, ir_scalar(terms.lanes[3]), ir_number(builder, -LARGEST_LIT_POWER));
    power = ir_binary(builder, IR_MIN, power, ir_number(builder, LARGEST_LIT_POWER));
    return ir_lit(builder, terms.lanes[0], terms.lanes[1], power.lanes[0]);
}

/* The instructions whose lanes each have a meaning of their own. Gives all four. */
static IrVec lift_vector(Lifter *lifter, const Instruction *instruction)
{
    IrBuilder *builder = lifter->builder;
    const Operand *sources = instruction->sources;
    IrVec nothing = ir_splat(ir_undefined(builder), 2);
    if (opcode_is(instruction->opcode, OPCODE_MATRIX))
        return lift_matrix(lifter, instruction);
    if (instruction->opcode == OP_LIT)
        return lift_lit(lifter, &sources[0]);
    if (instruction->opcode == OP_SINCOS || instruction->opcode == OP_SINCOS_2) {
        IrVec angle = lift_source(lifter, &sources[0], MASK_W), cosine = ir_unary(builder, IR_COS, angle);
        return ir_concat(ir_concat(cosine, ir_unary(builder, IR_SIN, angle)), nothing);
    }
    IrVec a = lift_source(lifter, &sources[0], MASK_XYZW), b = lift_source(lifter, &sources[1], MASK_XYZW);
    if (instruction->opcode == OP_CRS)
        return ir_concat(ir_cross(builder, ir_swizzle(a, "xyz"), ir_swizzle(b, "xyz")), ir_swizzle(nothing, "x"));
    if (instruction->opcode == OP_BEM)
        return ir_concat(lift_bump(lifter, instruction->dest.index, ir_swizzle(a, "xy"), ir_swizzle(b, "xy")), nothing);
    IrVec distance = ir_mul(builder, ir_swizzle(a, "y"), ir_swizzle(b, "y")); /* dst */
    return (IrVec){{ir_constant(builder, 1), distance.lanes[0], a.lanes[2], b.lanes[3]}};
}

IrVec lift_arithmetic(Lifter *lifter, const Instruction *instruction)
{
    IrBuilder *builder = lifter->builder;
    const Operand *sources = instruction->sources;
    int mask = instruction->dest.mask;
    switch (instruction->opcode) {
    case OP_DP3:
        return lift_dot(lifter, &sources[0], &sources[1], MASK_XYZ);
    case OP_DP4:
        return lift_dot(lifter, &sources[0], &sources[1], MASK_XYZW);
    case OP_DP2ADD: {
        IrVec dot = lift_dot(lifter, &sources[0], &sources[1], MASK_XY);
        return ir_add(builder, dot, lift_source(lifter, &sources[2], MASK_W));
    }
    case OP_NRM: {
        IrVec scale = ir_unary(builder, IR_RSQ, lift_dot(lifter, &sources[0], &sources[0], MASK_XYZ));
        return ir_mul(builder, lift_source(lifter, &sources[0], mask), scale);
    }
    case OP_SGN:
        return ir_unary(builder, IR_SIGN, lift_source(lifter, &sources[0], mask));
    case OP_SETP:
        return lift_comparison(lifter, instruction, mask);
    default:
        if (opcode_is(instruction->opcode, OPCODE_LANEWISE | OPCODE_SCALAR))
            return lift_lanewise(lifter, instruction);
        return lanes_in_mask(lift_vector(lifter, instruction), mask);
    }
}
