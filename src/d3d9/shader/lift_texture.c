/* The texture instructions. In ps_1_x the destination's number is the stage, which gives the sampler and, before
 * ps_1_4, the coordinate. The kind of texture is whatever is bound, so a sample there has three lanes. */
#include "d3d9/shader/lifter.h"

static efg_texture_kind kind_of_unit(const Lifter *lifter, int unit)
{
    for (int i = 0; i < lifter->shader->samplers.count; i++)
        if (lifter->shader->samplers.items[i].unit == unit)
            return lifter->shader->samplers.items[i].kind;
    return EFG_TEXTURE_2D;
}

static void lift_kill(Lifter *lifter, const Instruction *instruction)
{
    IrBuilder *builder = lifter->builder;
    Profile profile = lifter->program.profile;
    int mask = profile_in(profile, PS_1) ? MASK_XYZ : instruction->dest.mask;
    IrVec value = profile_in(profile, PS_11_13) ? lift_input(lifter, EFG_USAGE_TEXCOORD, instruction->dest.index, 4)
                                                : lift_register(lifter, &instruction->dest);
    value = lanes_in_mask(value, mask);
    if (instruction->predicate.kind)
        value = ir_select(builder, lift_source(lifter, &instruction->predicate, mask), value, ir_number(builder, 0));
    ir_kill(builder, value);
}

/* ---- Shader models 2 and 3 ---- */

/* Hand-written code gives a 2D texture a third lane only to compare depths; a compiler leaves anything there. */
static bool may_compare(const Lifter *lifter, IrLane third)
{
    const IrInstr *def = ir_def(lifter->builder->shader, third);
    return !lifter->loaded->table.creator && def->op == IR_INPUT && ir_component(third) < def->semantic.width;
}

static IrVec lift_load(Lifter *lifter, const Instruction *instruction)
{
    static const IrOp OPS[OPCODE_COUNT] = {[OP_TEXLD] = IR_SAMPLE,
                                           [OP_TEXLDP] = IR_SAMPLE_PROJ,
                                           [OP_TEXLDB] = IR_SAMPLE_BIAS,
                                           [OP_TEXLDL] = IR_SAMPLE_LOD,
                                           [OP_TEXLDD] = IR_SAMPLE_GRAD};
    const Operand *sources = instruction->sources;
    IrOp op = OPS[instruction->opcode];
    efg_texture_kind kind = kind_of_unit(lifter, sources[1].index);
    int lanes = kind == EFG_TEXTURE_2D ? MASK_XY : MASK_XYZ;
    IrVec args[4] = {ir_number(lifter->builder, sources[1].index), lift_source(lifter, &sources[0], MASK_XYZW)};
    if (op == IR_SAMPLE || op == IR_SAMPLE_GRAD)
        args[1] = lanes_in_mask(args[1], op == IR_SAMPLE && may_compare(lifter, args[1].lanes[2]) ? MASK_XYZ : lanes);
    for (int i = 2; i < IR_OP_INFO[op].arg_count; i++)
        args[i] = lift_source(lifter, &sources[i], lanes);
    return lanes_swizzled(ir_sample(lifter->builder, op, kind, args), sources[1].swizzle);
}

/* ---- ps_1_x ---- */

static IrVec sample_stage(Lifter *lifter, int stage, IrVec coordinate)
{
    for (int lane = 0; lane < 3; lane++)
        if (!coordinate.lanes[lane])
            coordinate.lanes[lane] = ir_constant(lifter->builder, 0);
    IrVec args[] = {ir_number(lifter->builder, stage), lanes_in_mask(coordinate, MASK_XYZ)};
    return ir_sample(lifter->builder, IR_SAMPLE, kind_of_unit(lifter, stage), args);
}

static IrVec stage_coordinate(Lifter *lifter, int stage, const char *lanes)
{
    return ir_swizzle(lift_input(lifter, EFG_USAGE_TEXCOORD, stage, 4), lanes);
}

/* Each of ps_1_x's divisions gives 1 where the divisor is 0. */
static IrVec divide(IrBuilder *builder, IrVec value, IrLane divisor)
{
    IrVec quotient = ir_binary(builder, IR_DIV, value, ir_scalar(divisor));
    return ir_select(builder, ir_to_bool(builder, ir_scalar(divisor)), quotient, ir_number(builder, 1));
}

/* texdepth and texm3x2depth, which leave nothing in their destination. */
static IrVec write_depth(Lifter *lifter, IrVec fraction)
{
    IrBuilder *builder = lifter->builder;
    IrVec depth = divide(builder, ir_scalar(fraction.lanes[0]), fraction.lanes[1]);
    ir_store(builder, lifter->variables[REG_DEPTH], ir_unary(builder, IR_SAT, depth));
    return (IrVec){{0}};
}

IrVec lift_bump(Lifter *lifter, int stage, IrVec base, IrVec offset)
{
    IrBuilder *builder = lifter->builder;
    IrVec matrix = ir_state(builder, LIFT_STATE_BUMP_MATRIX + stage);
    base = ir_mad(builder, ir_swizzle(matrix, "xy"), ir_swizzle(offset, "x"), base);
    return ir_mad(builder, ir_swizzle(matrix, "zw"), ir_swizzle(offset, "y"), base);
}

static IrVec lift_bumped(Lifter *lifter, const Instruction *instruction, IrVec source)
{
    IrBuilder *builder = lifter->builder;
    int stage = instruction->dest.index;
    IrVec color = sample_stage(lifter, stage, lift_bump(lifter, stage, stage_coordinate(lifter, stage, "xy"), source));
    if (instruction->opcode == OP_TEXBEM)
        return color;
    IrVec terms = ir_state(builder, LIFT_STATE_BUMP_LUMINANCE + stage);
    return ir_mul(builder, color,
                  ir_mad(builder, ir_swizzle(source, "z"), ir_swizzle(terms, "x"), ir_swizzle(terms, "y")));
}

static IrVec reflect_eye(Lifter *lifter, const Instruction *instruction, IrVec normal)
{
    IrBuilder *builder = lifter->builder;
    IrVec eye = {{0}};
    if (instruction->opcode == OP_TEXM3X3SPEC)
        eye = lift_source(lifter, &instruction->sources[1], MASK_XYZ);
    else
        for (int row = 0; row < 3; row++)
            eye.lanes[row] = stage_coordinate(lifter, MAX(instruction->dest.index - 2 + row, 0), "w").lanes[0];
    IrVec along = ir_dot(builder, normal, eye);
    along = ir_binary(builder, IR_DIV, along, ir_dot(builder, normal, normal));
    return ir_sub(builder, ir_mul(builder, normal, ir_add(builder, along, along)), eye);
}

/* The instructions that take the dot product of their stage's coordinate and their source. */
static IrVec lift_row(Lifter *lifter, const Instruction *instruction, IrVec source)
{
    IrBuilder *builder = lifter->builder;
    int stage = instruction->dest.index;
    IrVec dot = ir_dot(builder, stage_coordinate(lifter, stage, "xyz"), ir_swizzle(source, "xyz"));
    IrVec rows = {{lifter->rows[0], lifter->rows[1], dot.lanes[0]}};
    switch (instruction->opcode) {
    case OP_TEXDP3:
        return ir_splat(dot.lanes[0], 4);
    case OP_TEXDP3TEX:
        return sample_stage(lifter, stage, dot);
    case OP_TEXM3X2TEX:
        return sample_stage(lifter, stage, ir_swizzle(rows, "yz"));
    case OP_TEXM3X2DEPTH:
        return write_depth(lifter, ir_swizzle(rows, "yz"));
    case OP_TEXM3X3:
        return ir_concat(rows, ir_number(builder, 1));
    case OP_TEXM3X3TEX:
        return sample_stage(lifter, stage, rows);
    case OP_TEXM3X3SPEC:
    case OP_TEXM3X3VSPEC:
        return sample_stage(lifter, stage, reflect_eye(lifter, instruction, rows));
    default: /* a pad */
        lifter->rows[0] = lifter->rows[1];
        lifter->rows[1] = dot.lanes[0];
        return (IrVec){{0}};
    }
}

/* The source of texld or texcrd in ps_1_4. */
static IrVec project(IrBuilder *builder, Modifier modifier, IrVec source)
{
    if (modifier != MODIFIER_DIVIDE_Z && modifier != MODIFIER_DIVIDE_W)
        return source;
    IrVec divided = divide(builder, ir_swizzle(source, "xy"), source.lanes[modifier == MODIFIER_DIVIDE_Z ? 2 : 3]);
    return ir_concat(divided, ir_splat(ir_constant(builder, 1), 2));
}

static IrVec lift_stage(Lifter *lifter, const Instruction *instruction)
{
    IrBuilder *builder = lifter->builder;
    int stage = instruction->dest.index;
    IrVec source = {{0}};
    if (OPCODE_INFO[instruction->opcode].sources)
        source = project(builder, instruction->sources[0].modifier,
                         lift_source(lifter, &instruction->sources[0], MASK_XYZW));
    switch (instruction->opcode) {
    case OP_TEX:
        return sample_stage(lifter, stage, stage_coordinate(lifter, stage, "xyz"));
    case OP_TEXCOORD:
        return ir_concat(ir_unary(builder, IR_SAT, stage_coordinate(lifter, stage, "xyz")), ir_number(builder, 1));
    case OP_TEXCRD:
        return source;
    case OP_TEXLD_14:
    case OP_TEXREG2RGB:
        return sample_stage(lifter, stage, source);
    case OP_TEXREG2AR:
        return sample_stage(lifter, stage, ir_swizzle(source, "wx"));
    case OP_TEXREG2GB:
        return sample_stage(lifter, stage, ir_swizzle(source, "yz"));
    case OP_TEXBEM:
    case OP_TEXBEML:
        return lift_bumped(lifter, instruction, source);
    case OP_TEXDEPTH:
        return write_depth(lifter, lift_register(lifter, &instruction->dest));
    default:
        return lift_row(lifter, instruction, source);
    }
}

IrVec lift_texture(Lifter *lifter, const Instruction *instruction)
{
    if (instruction->opcode == OP_TEXKILL) {
        lift_kill(lifter, instruction);
        return (IrVec){{0}};
    }
    IrVec value = takes_sampler(instruction->opcode) ? lift_load(lifter, instruction) : lift_stage(lifter, instruction);
    return lanes_in_mask(value, instruction->dest.mask);
}
