/* Operands: inputs and outputs by their semantics, swizzles, masks, modifiers and predication. */
#include "d3d9/shader/lifter.h"

#include <math.h>

IrVec lanes_in_mask(IrVec vec, int mask)
{
    IrVec result = {{0}};
    for (int lane = 0, count = 0; lane < 4; lane++)
        if (mask >> lane & 1)
            result.lanes[count++] = vec.lanes[lane];
    return result;
}

static int mask_width(int mask)
{
    return mask & MASK_W ? 4 : mask & MASK_Z ? 3 : mask & MASK_Y ? 2 : 1;
}

static bool is_variable(const Lifter *lifter, RegisterKind kind)
{
    switch (kind) {
    case REG_INPUT:
    case REG_MISC:
    case REG_CONST:
    case REG_INT:
    case REG_BOOL:
    case REG_SAMPLER:
    case REG_LOOP:
    case REG_LABEL:
        return false;
    default:
        return kind != REG_TEXTURE || profile_in(lifter->program.profile, PS_11_13);
    }
}

/* ---- Inputs ---- */

IrVec lift_input(Lifter *lifter, efg_usage usage, int index, int width)
{
    return ir_input(lifter->builder, (IrSemantic){usage, index, .width = width});
}

/* What an input is if no dcl gives it a semantic. For a vertex shader, that is Direct3D 8's order of registers. */
static IrSemantic implied_semantic(const Lifter *lifter, RegisterKind kind, int index)
{
    static const IrSemantic VERTEX[] = {
        {.usage = EFG_USAGE_POSITION},         {.usage = EFG_USAGE_BLENDWEIGHT}, {.usage = EFG_USAGE_BLENDINDICES},
        {.usage = EFG_USAGE_NORMAL},           {.usage = EFG_USAGE_PSIZE},       {.usage = EFG_USAGE_COLOR},
        {.usage = EFG_USAGE_COLOR, .index = 1}};
    enum { SECOND_POSITION = 15 };
    if (kind == REG_MISC)
        return (IrSemantic){.usage = index == MISC_FACE ? EFG_USAGE_VFACE : EFG_USAGE_VPOS};
    if (profile_in(lifter->program.profile, PS_ALL))
        return (IrSemantic){.usage = kind == REG_INPUT ? EFG_USAGE_COLOR : EFG_USAGE_TEXCOORD,
                            .index = index % USAGE_INDICES};
    if (index < COUNT_OF(VERTEX))
        return VERTEX[index];
    if (index >= SECOND_POSITION)
        return (IrSemantic){.usage = index == SECOND_POSITION ? EFG_USAGE_POSITION : EFG_USAGE_NORMAL, .index = 1};
    return (IrSemantic){.usage = EFG_USAGE_TEXCOORD, .index = index - COUNT_OF(VERTEX)};
}

static void declare_input(Lifter *lifter, const Instruction *dcl)
{
    const Operand *dest = &dcl->dest;
    IrSemantic semantic = {.usage = dcl->declaration.usage, .index = dcl->declaration.usage_index};
    if (dest->kind != REG_INPUT || profile_in(lifter->program.profile, PS_2))
        semantic = implied_semantic(lifter, dest->kind, dest->index);
    semantic.width = semantic.usage == EFG_USAGE_VFACE ? 1 : mask_width(dest->mask);
    semantic.centroid = dcl->centroid;
    IrVec input = ir_input(lifter->builder, semantic), *value = &lifter->values[dest->kind][dest->index];
    for (int lane = 0; lane < 4; lane++)
        if (dest->mask >> lane & 1 || !value->lanes[lane])
            value->lanes[lane] = input.lanes[semantic.usage == EFG_USAGE_VFACE ? 0 : lane];
}

void lift_declarations(Lifter *lifter)
{
    IrBuilder *builder = lifter->builder;
    lifter->counts[REG_ADDRESS] = lifter->counts[REG_PREDICATE] = 1;
    if (profile_in(lifter->program.profile, PS_1)) {
        lifter->counts[REG_TEMP] = MAX(lifter->counts[REG_TEMP], 1);
        lifter->counts[REG_DEPTH] = 1;
        lifter->rows[0] = lifter->rows[1] = ir_undefined(builder);
    }
    for (RegisterKind kind = REG_TEMP; kind < REG_KIND_COUNT; kind++) {
        if (kind == REG_INPUT || kind == REG_TEXTURE || kind == REG_MISC)
            lifter->values[kind] = NEW_ARRAY(builder->arena, IrVec, lifter->counts[kind]);
        for (int i = 0; is_variable(lifter, kind) && i < lifter->counts[kind]; i++)
            lifter->variables[kind] = ir_variable(builder, 4, NULL) - (IrVariable)i;
    }
    ir_store(builder, lifter->variables[REG_ADDRESS], ir_splat(ir_constant(builder, 0), 4));
    ir_store(builder, lifter->variables[REG_PREDICATE], ir_splat(ir_constant(builder, 0), 4));
    for (int i = 0; i < lifter->program.instructions.count; i++) {
        const Instruction *instruction = &lifter->program.instructions.items[i];
        if (instruction->opcode == OP_DCL && lifter->values[instruction->dest.kind])
            declare_input(lifter, instruction);
    }
}

static IrVec read_input(Lifter *lifter, RegisterKind kind, int index)
{
    IrVec *value = &lifter->values[kind][index];
    if (!value->lanes[0]) {
        IrSemantic semantic = implied_semantic(lifter, kind, index);
        *value = lift_input(lifter, semantic.usage, semantic.index, 4);
    }
    return *value;
}

/* ---- Sources ---- */

static IrLane read_address(Lifter *lifter, const Operand *operand)
{
    IrBuilder *builder = lifter->builder;
    if (operand->relative == REG_ADDRESS)
        return ir_load(builder, lifter->variables[REG_ADDRESS]).lanes[operand->relative_lane];
    for (const Loop *loop = lifter->loop; loop; loop = loop->outer)
        if (loop->step)
            return ir_load(builder, loop->counter).lanes[0];
    return ir_constant(builder, 0);
}

static IrVec pick_input(Lifter *lifter, int index, IrLane offset)
{
    IrBuilder *builder = lifter->builder;
    IrVec inputs[MOST_INPUTS];
    int count = lifter->counts[REG_INPUT] - index;
    for (int i = 0; i < count; i++) {
        inputs[i] = lifter->values[REG_INPUT][index + i];
        if (!inputs[i].lanes[0])
            inputs[i] = ir_splat(ir_constant(builder, 0), 4);
    }
    return ir_pick(builder, offset, inputs, count);
}

IrVec lift_register(Lifter *lifter, const Operand *operand)
{
    RegisterKind kind = operand->kind;
    if (is_variable(lifter, kind))
        return ir_load(lifter->builder, lifter->variables[kind] + operand->index);
    IrLane offset = operand->relative ? read_address(lifter, operand) : 0;
    if (kind == REG_CONST || kind == REG_INT || kind == REG_BOOL)
        return lift_constant(lifter, kind, operand->index, offset);
    return offset ? pick_input(lifter, operand->index, offset) : read_input(lifter, kind, operand->index);
}

/* _dz and _dw are left to the texture instructions. */
static IrVec apply_modifier(IrBuilder *builder, Modifier modifier, IrVec value)
{
    switch (modifier) {
    case MODIFIER_NEGATE:
        return ir_unary(builder, IR_NEG, value);
    case MODIFIER_BIAS:
        return ir_add(builder, value, ir_number(builder, -0.5));
    case MODIFIER_SIGN:
        return ir_mad(builder, value, ir_number(builder, 2), ir_number(builder, -1));
    case MODIFIER_COMPLEMENT:
        return ir_sub(builder, ir_number(builder, 1), value);
    case MODIFIER_DOUBLE:
        return ir_mul(builder, value, ir_number(builder, 2));
    case MODIFIER_ABS:
        return ir_unary(builder, IR_ABS, value);
    case MODIFIER_NOT:
        return ir_unary(builder, IR_NOT, value);
    case MODIFIER_BIAS_NEGATE:
    case MODIFIER_SIGN_NEGATE:
    case MODIFIER_DOUBLE_NEGATE:
    case MODIFIER_ABS_NEGATE: /* each follows its positive form */
        return ir_unary(builder, IR_NEG, apply_modifier(builder, modifier - 1, value));
    default:
        return value;
    }
}

IrVec lanes_swizzled(IrVec vec, int swizzle)
{
    return (IrVec){{vec.lanes[swizzle_lane(swizzle, 0)], vec.lanes[swizzle_lane(swizzle, 1)],
                    vec.lanes[swizzle_lane(swizzle, 2)], vec.lanes[swizzle_lane(swizzle, 3)]}};
}

IrVec lift_source(Lifter *lifter, const Operand *source, int mask)
{
    IrVec value = lanes_in_mask(lanes_swizzled(lift_register(lifter, source), source->swizzle), mask);
    return source->modifier ? apply_modifier(lifter->builder, source->modifier, value) : value;
}

/* ---- Destinations ---- */

/* `condition` may be empty. */
static void store(Lifter *lifter, IrVariable variable, int mask, IrVec value, IrVec condition)
{
    IrBuilder *builder = lifter->builder;
    if (condition.lanes[0])
        value = ir_select(builder, condition, value, lanes_in_mask(ir_load(builder, variable), mask));
    IrVec spread = {{0}};
    for (int lane = 0, count = 0; lane < 4; lane++)
        if (mask >> lane & 1)
            spread.lanes[lane] = value.lanes[value.lanes[1] ? count++ : 0];
    ir_store(builder, variable, spread);
}

void lift_write(Lifter *lifter, const Instruction *instruction, IrVec value)
{
    IrBuilder *builder = lifter->builder;
    const Operand *dest = &instruction->dest;
    if (!value.lanes[0])
        return;
    if (instruction->shift)
        value = ir_mul(builder, value, ir_number(builder, ldexp(1, instruction->shift)));
    if (instruction->saturate)
        value = ir_unary(builder, IR_SAT, value);
    IrVec condition =
        instruction->predicate.kind ? lift_source(lifter, &instruction->predicate, dest->mask) : (IrVec){{0}};
    if (!dest->relative) {
        store(lifter, lifter->variables[dest->kind] + dest->index, dest->mask, value, condition);
        return;
    }
    IrVec offset = ir_scalar(read_address(lifter, dest));
    for (int i = dest->index; i < lifter->counts[dest->kind]; i++) {
        IrVec chosen = ir_binary(builder, IR_EQ, offset, ir_number(builder, i - dest->index));
        store(lifter, lifter->variables[dest->kind] + (IrVariable)i, dest->mask, value,
              condition.lanes[0] ? ir_binary(builder, IR_AND, condition, chosen) : chosen);
    }
}

/* ---- Outputs ---- */

static void write_output(Lifter *lifter, RegisterKind kind, int index, int mask, IrSemantic semantic)
{
    IrBuilder *builder = lifter->builder;
    IrVec value = ir_load(builder, lifter->variables[kind] + (IrVariable)index);
    IrLane undefined = ir_undefined(builder);
    int written = 0;
    for (int lane = 0; lane < 4; lane++) {
        if (mask >> lane & 1 && value.lanes[lane] != undefined)
            written |= 1 << lane;
        else
            value.lanes[lane] = undefined;
    }
    if (semantic.usage == EFG_USAGE_PSIZE && semantic.index == 0)
        written &= MASK_X;
    if (written)
        ir_output(builder, semantic, lanes_in_mask(value, (1 << mask_width(written)) - 1));
}

static void write_numbered(Lifter *lifter, RegisterKind kind, efg_usage usage, int mask)
{
    for (int i = 0; i < lifter->counts[kind]; i++)
        write_output(lifter, kind, i, mask, (IrSemantic){.usage = usage, .index = i});
}

static void write_declared(Lifter *lifter)
{
    uint16_t done[EFG_USAGE_SAMPLE + 1] = {0};
    for (int i = 0; i < lifter->program.instructions.count; i++) {
        const Instruction *dcl = &lifter->program.instructions.items[i];
        if (dcl->opcode != OP_DCL || dcl->dest.kind != REG_OUTPUT)
            continue;
        IrSemantic semantic = {.usage = dcl->declaration.usage, .index = dcl->declaration.usage_index};
        if (!(done[semantic.usage] >> semantic.index & 1))
            write_output(lifter, REG_OUTPUT, dcl->dest.index, dcl->dest.mask, semantic);
        done[semantic.usage] |= (uint16_t)(1 << semantic.index);
    }
}

void lift_outputs(Lifter *lifter)
{
    static const efg_usage RASTER_USAGES[] = {EFG_USAGE_POSITION, EFG_USAGE_FOG, EFG_USAGE_PSIZE};
    if (profile_in(lifter->program.profile, PS_1))
        write_output(lifter, REG_TEMP, 0, MASK_XYZW, (IrSemantic){.usage = EFG_USAGE_COLOR});
    for (int i = 0; i < lifter->counts[REG_RASTER]; i++)
        write_output(lifter, REG_RASTER, i, i == RASTER_POSITION ? MASK_XYZW : MASK_X,
                     (IrSemantic){.usage = RASTER_USAGES[i]});
    write_numbered(lifter, REG_COLOR_OUT, EFG_USAGE_COLOR, MASK_XYZW);
    write_numbered(lifter, REG_COORD_OUT, EFG_USAGE_TEXCOORD, MASK_XYZW);
    write_numbered(lifter, REG_TARGET, EFG_USAGE_COLOR, MASK_XYZW);
    write_numbered(lifter, REG_DEPTH, EFG_USAGE_DEPTH, MASK_X);
    if (lifter->counts[REG_OUTPUT])
        write_declared(lifter);
}
