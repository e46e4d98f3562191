/* Copying values. Control flow is in copy_flow.c. */
#include "ir/building.h"
#include "ir/copier.h"
#include "ir/evaluate.h"

IrVec copy_lanes(const Copier *copier, IrVec vec)
{
    const IrLane *map = copier->map;
    return (IrVec){{map[vec.lanes[0]], map[vec.lanes[1]], map[vec.lanes[2]], map[vec.lanes[3]]}};
}

IrVec ir_copy_instr(IrBuilder *builder, const IrInstr *instr, const IrVec *args)
{
    if (ir_op_is(instr->op, IR_LANEWISE))
        return ir_lanewise(builder, instr->op, args);
    switch (instr->op) {
    case IR_UNDEFINED:
        return ir_scalar(ir_undefined(builder));
    case IR_CONSTANT:
        return ir_number(builder, instr->constant);
    case IR_INPUT:
        return ir_input(builder, instr->semantic);
    case IR_PARAM:
    case IR_REGISTER:
    case IR_STATE:
        return ir_read(builder, instr->op, instr->read, 0);
    case IR_PARAM_AT:
        return ir_read(builder, IR_PARAM, instr->read, args[0].lanes[0]);
    case IR_REGISTER_AT:
        return ir_read(builder, IR_REGISTER, instr->read, args[0].lanes[0]);
    case IR_DOT:
        return ir_dot(builder, args[0], args[1]);
    case IR_NOISE:
        return ir_noise(builder, args[0]);
    case IR_PICK:
        return ir_pick(builder, args[0].lanes[0], args + 1, instr->arg_count - 1);
    case IR_KILL:
        ir_kill(builder, args[0]);
        return (IrVec){{0}};
    case IR_OUTPUT:
        ir_output(builder, instr->semantic, args[0]);
        return (IrVec){{0}};
    default:
        return ir_sample(builder, instr->op, instr->texture, args);
    }
}

IrVec copy_with_args(Copier *copier, const IrInstr *instr, const IrVec *args)
{
    IrVec result = {{0}};
    if (copier->replace && copier->replace(copier->data, copier->builder, instr, args, &result))
        return result;
    return ir_copy_instr(copier->builder, instr, args);
}

/* Whether the copy is simply one of the pick's elements. Unrolled loops make many such, so they must be cheap. */
static bool copy_settled_pick(Copier *copier, const IrInstr *pick)
{
    double index;
    if (!ir_is_constant(copier->builder->shader, copier->map[pick->args[0].lanes[0]], &index))
        return false;
    IrVec element = pick->args[1 + ir_nearest_index(index, pick->arg_count - 1)];
    for (int i = 0; i < pick->width; i++)
        copier->map[ir_lane(pick, i)] = copier->map[element.lanes[i]];
    return true;
}

/* Copies the live lanes of a lanewise instruction, with their facts, past the builder's folding and sharing. */
static void copy_verbatim(Copier *copier, const IrInstr *instr)
{
    IrInstr *copy = build_empty_lanewise(copier->builder, instr->op);
    copy->pos = instr->pos;
    copy->name = instr->name;
    for (int i = 0; i < instr->width; i++) {
        IrLane lane = ir_lane(instr, i), operands[3];
        if (!copier->live[lane])
            continue;
        ir_operands(instr, i, operands);
        for (int arg = 0; arg < 3; arg++)
            operands[arg] = copier->map[operands[arg]];
        copier->map[lane] = build_add_lane(copier->builder, copy, operands, &copier->from->facts[lane]);
    }
}

void copy_value(Copier *copier, const IrInstr *instr)
{
    IrBuilder *builder = copier->builder;
    const bool *live = &copier->live[ir_lane(instr, 0)];
    if (!ir_any_lane(copier->live, instr) || (instr->op == IR_PICK && copy_settled_pick(copier, instr)))
        return;
    if (copier->verbatim && ir_op_is(instr->op, IR_LANEWISE) && instr->op != IR_COPY) {
        copy_verbatim(copier, instr);
        return;
    }
    builder->pos = instr->pos;
    if (instr->op == IR_CONSTANT) {
        copier->map[ir_lane(instr, 0)] = ir_constant(builder, instr->constant);
        return;
    }
    bool narrows = ir_op_is(instr->op, IR_LANEWISE) || instr->op == IR_PICK;
    int components[4], width = 0;
    for (int i = 0; i < instr->width; i++)
        if (live[i] || !narrows)
            components[width++] = i;
    IrVec few[4], *args = instr->arg_count <= 4 ? few : NEW_ARRAY(builder->arena, IrVec, instr->arg_count);
    for (int arg = 0; arg < instr->arg_count; arg++) {
        IrVec old = instr->args[arg];
        if (width < instr->width && (instr->op != IR_PICK || arg > 0))
            for (int i = 0; i < 4; i++)
                old.lanes[i] = i < width ? old.lanes[components[i]] : 0;
        args[arg] = copy_lanes(copier, old);
    }
    uint32_t first_new = builder->shader->count;
    IrVec result = copy_with_args(copier, instr, args);
    for (int i = 0; i < width; i++) {
        IrLane lane = result.lanes[i];
        copier->map[ir_lane(instr, components[i])] = lane;
        if (instr->name && lane >> 2 >= first_new && ir_def(builder->shader, lane)->block)
            builder->shader->instrs[lane >> 2]->name = instr->name;
    }
}

void copy_shader(Copier *copier)
{
    Arena *arena = copier->builder->arena;
    build_spend(copier->builder, STEPS_PER_LANE * (uint64_t)copier->from->count);
    if (!copier->live)
        copier->live = ir_find_live(arena, copier->from);
    copier->map = NEW_ARRAY(arena, IrLane, ir_lane_count(copier->from));
    for (uint32_t id = 1; id < copier->from->count; id++)
        if (!copier->from->instrs[id]->block)
            copy_value(copier, copier->from->instrs[id]);
    copy_block(copier, &copier->from->body);
}

void ir_copy(IrBuilder *builder, const IrShader *shader, IrReplacer *replace, void *data)
{
    copy_shader(&(Copier){builder, shader, .replace = replace, .data = data});
}

IrShader *ir_prune(Job *job, Arena *arena, const IrShader *shader)
{
    IrBuilder *builder = ir_builder(job, arena, shader->stage);
    builder->rewrites = IR_REWRITE_NONE;
    copy_shader(&(Copier){builder, shader, .verbatim = true});
    return ir_finish(builder, "prune");
}
