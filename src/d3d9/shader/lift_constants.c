/* Constant registers. What the shader sets itself comes first, then what its table names, then the device's own. */
#include "d3d9/container/preshader.h"
#include "d3d9/shader/lifter.h"

static RegisterSet set_of(RegisterKind kind)
{
    return kind == REG_CONST ? SET_FLOAT : kind == REG_INT ? SET_INT : SET_BOOL;
}

/* What a register of this kind makes of the numbers that it is given. */
static IrVec convert(const Lifter *lifter, RegisterKind kind, IrVec value)
{
    IrBuilder *builder = lifter->builder;
    if (kind == REG_BOOL)
        return ir_splat(ir_to_bool(builder, ir_scalar(value.lanes[0])).lanes[0], 4);
    if (kind == REG_INT)
        return ir_unary(builder, IR_TRUNC, value);
    if (!profile_in(lifter->program.profile, PS_1))
        return value;
    return ir_binary(builder, IR_MIN, ir_binary(builder, IR_MAX, value, ir_number(builder, -1)), ir_number(builder, 1));
}

/* ---- Immediates ---- */

static void set_immediate(Lifter *lifter, RegisterKind kind, int index, IrVec value)
{
    for (int lane = 0; lane < 4; lane++)
        if (!value.lanes[lane])
            value.lanes[lane] = ir_constant(lifter->builder, kind == REG_INT ? spare_int_lane(lane) : 0);
    lifter->counts[kind] = MAX(lifter->counts[kind], index + 1);
    lifter->values[kind][index] = convert(lifter, kind, value);
    if (kind == REG_CONST)
        lifter->is_immediate[index] = true;
}

static void run_preshader(Lifter *lifter)
{
    IrVec *registers = NEW_ARRAY(lifter->builder->arena, IrVec, IR_REGISTER_COUNT);
    Reader code = lifter->loaded->preshader;
    code.job = lifter->builder->job;
    preshader_lift(lifter->builder, lifter->shader->effect, &lifter->loaded->preshader_inputs, code, registers);
    for (RegisterSet set = SET_BOOL; set <= SET_FLOAT; set++)
        for (int i = 0; stage_register(set, i) >= 0; i++)
            if (ir_width(registers[stage_register(set, i)]))
                set_immediate(lifter, kind_of_set(set), i, registers[stage_register(set, i)]);
}

void lift_immediates(Lifter *lifter)
{
    Arena *arena = lifter->builder->arena;
    bool has_preshader = lifter->loaded->preshader.size;
    int floats = MAX(lifter->counts[REG_CONST], has_preshader ? IR_INT_REGISTERS : 0);
    lifter->values[REG_CONST] = NEW_ARRAY(arena, IrVec, floats);
    lifter->is_immediate = NEW_ARRAY(arena, bool, floats);
    lifter->values[REG_INT] = NEW_ARRAY(arena, IrVec, REGISTER_INFO[REG_INT].most);
    lifter->values[REG_BOOL] = NEW_ARRAY(arena, IrVec, REGISTER_INFO[REG_BOOL].most);
    lifter->constants = constant_source(lifter->builder, lifter->shader->effect, &lifter->loaded->table);
    if (has_preshader)
        run_preshader(lifter);
    for (int i = 0; i < lifter->program.instructions.count; i++) {
        const Instruction *instruction = &lifter->program.instructions.items[i];
        IrVec value = {{0}};
        for (int lane = 0; lane < defined_values(instruction->opcode); lane++)
            value.lanes[lane] =
                ir_constant(lifter->builder, instruction->opcode == OP_DEF ? (double)instruction->reals[lane]
                                                                           : (double)instruction->wholes[lane]);
        if (value.lanes[0])
            set_immediate(lifter, instruction->dest.kind, instruction->dest.index, value);
    }
}

/* ---- Reads ---- */

/* The compiler lays an array of literals or of preshader results in consecutive registers. */
static IrVec pick_immediate(Lifter *lifter, int index, IrLane offset)
{
    IrBuilder *builder = lifter->builder;
    int first = index, end = index;
    while (first > 0 && lifter->is_immediate[first - 1] && builder->shader->facts[offset].low < (float)(first - index))
        first--;
    while (end < lifter->counts[REG_CONST] && lifter->is_immediate[end])
        end++;
    spend_on_choices(builder, end - first);
    IrVec at = ir_add(builder, ir_scalar(offset), ir_number(builder, index - first));
    return ir_pick(builder, at.lanes[0], lifter->values[REG_CONST] + first, end - first);
}

/* With no table to give the bounds of an array, a read may reach any register, and so any def. */
static IrVec read_anywhere(Lifter *lifter, int index, IrLane offset)
{
    IrBuilder *builder = lifter->builder;
    IrRead read = {.slot = MIN(index, IR_INT_REGISTERS - 1), .limit = IR_INT_REGISTERS, .type = EFG_TYPE_FLOAT};
    IrVec value = ir_read(builder, IR_REGISTER, read, offset);
    spend_on_choices(builder, lifter->counts[REG_CONST]);
    for (int i = 0; i < lifter->counts[REG_CONST]; i++)
        if (lifter->is_immediate[i])
            value = ir_select(builder, ir_binary(builder, IR_EQ, ir_scalar(offset), ir_number(builder, i - index)),
                              lifter->values[REG_CONST][i], value);
    return value;
}

static IrVec read_relatively(Lifter *lifter, int index, IrLane offset)
{
    if (lifter->is_immediate[index] && lifter->loaded->table.creator)
        return pick_immediate(lifter, index, offset);
    IrVec named = constant_read(&lifter->constants, SET_FLOAT, index, offset);
    return named.lanes[0] ? named : read_anywhere(lifter, index, offset);
}

static IrVec read_directly(Lifter *lifter, RegisterKind kind, int index)
{
    IrBuilder *builder = lifter->builder;
    RegisterSet set = set_of(kind);
    IrVec named = constant_read(&lifter->constants, set, index, 0);
    if (named.lanes[0])
        return named;
    int slot = stage_register(set, index);
    if (slot < 0)
        return ir_splat(ir_constant(builder, 0), 4);
    return ir_read(builder, IR_REGISTER, (IrRead){.slot = slot, .type = type_of_set(set)}, 0);
}

IrVec lift_constant(Lifter *lifter, RegisterKind kind, int index, IrLane offset)
{
    if (offset)
        return convert(lifter, kind, read_relatively(lifter, index, offset));
    IrVec *known = &lifter->values[kind][index];
    if (known->lanes[0])
        return *known;
    IrVec value = read_directly(lifter, kind, index), converted = convert(lifter, kind, value);
    if (ir_same(value, converted)) /* leaves, which any block can use */
        *known = value;
    return converted;
}
