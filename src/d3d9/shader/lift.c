/* The lifter's walk: instructions in order, with blocks as the IR's own and subroutines inlined. */
#include "d3d9/shader/lifter.h"

static void lift_routine(Lifter *lifter, const Instruction *first);

static IrLane lift_condition(Lifter *lifter, const Instruction *instruction)
{
    if (instruction->comparison)
        return lift_comparison(lifter, instruction, MASK_X).lanes[0];
    return lift_source(lifter, &instruction->sources[instruction->opcode == OP_CALLNZ], MASK_X).lanes[0];
}

static void open_loop(Lifter *lifter, const Instruction *instruction)
{
    IrBuilder *builder = lifter->builder;
    bool counts = instruction->opcode == OP_LOOP;
    IrVec control = lift_register(lifter, &instruction->sources[counts]);
    Loop *loop = NEW(builder->arena, Loop);
    *loop = (Loop){.outer = lifter->loop, .round = ir_variable(builder, 1, NULL)};
    lifter->loop = loop;
    ir_store(builder, loop->round, ir_number(builder, 0));
    if (counts) {
        loop->step = control.lanes[2];
        /* The usual loop needs only one counter. */
        bool usual = ir_equals(builder->shader, control.lanes[1], 0) && ir_equals(builder->shader, loop->step, 1);
        loop->counter = usual ? loop->round : ir_variable(builder, 1, NULL);
        ir_store(builder, loop->counter, ir_scalar(control.lanes[1]));
    }
    ir_loop(builder, IR_HINT_KEEP, 0);
    ir_break_if(builder,
                ir_binary(builder, IR_GE, ir_load(builder, loop->round), ir_scalar(control.lanes[0])).lanes[0]);
}

static void advance(IrBuilder *builder, IrVariable variable, IrLane step)
{
    ir_store(builder, variable, ir_add(builder, ir_load(builder, variable), ir_scalar(step)));
}

static void close_loop(Lifter *lifter)
{
    IrBuilder *builder = lifter->builder;
    const Loop *loop = lifter->loop;
    advance(builder, loop->round, ir_constant(builder, 1));
    if (loop->step && loop->counter != loop->round)
        advance(builder, loop->counter, loop->step);
    ir_end_loop(builder);
    lifter->loop = loop->outer;
}

static void lift_call(Lifter *lifter, const Instruction *call)
{
    IrBuilder *builder = lifter->builder;
    if (call->opcode == OP_CALLNZ)
        ir_if(builder, lift_condition(lifter, call), IR_HINT_KEEP);
    lift_routine(lifter, lifter->labels[call->sources[0].index] + 1);
    if (call->opcode == OP_CALLNZ)
        ir_end_if(builder);
}

static void lift_flow(Lifter *lifter, const Instruction *instruction)
{
    IrBuilder *builder = lifter->builder;
    lifter->has_flow = true;
    switch (instruction->opcode) {
    case OP_IF:
    case OP_IFC:
        ir_if(builder, lift_condition(lifter, instruction), IR_HINT_KEEP);
        break;
    case OP_ELSE:
        ir_else(builder);
        break;
    case OP_ENDIF:
        ir_end_if(builder);
        break;
    case OP_LOOP:
    case OP_REP:
        open_loop(lifter, instruction);
        break;
    case OP_ENDLOOP:
    case OP_ENDREP:
        close_loop(lifter);
        break;
    case OP_BREAK:
        ir_break(builder);
        break;
    case OP_BREAKC:
    case OP_BREAKP:
        ir_break_if(builder, lift_condition(lifter, instruction));
        break;
    default:
        lift_call(lifter, instruction);
    }
}

static bool computes(Opcode opcode)
{
    return opcode_is(opcode, OPCODE_WRITES | OPCODE_DECLARES) == OPCODE_WRITES;
}

static IrVec lift_value(Lifter *lifter, const Instruction *instruction)
{
    return opcode_is(instruction->opcode, OPCODE_TEXTURE) ? lift_texture(lifter, instruction)
                                                          : lift_arithmetic(lifter, instruction);
}

static void lift_routine(Lifter *lifter, const Instruction *first)
{
    IrBuilder *builder = lifter->builder;
    const Instruction *end = lifter->program.instructions.items + lifter->program.instructions.count;
    for (const Instruction *instruction = first; instruction < end && instruction->opcode != OP_RET; instruction++) {
        builder->pos = instruction->pos ? instruction->pos : lifter->shader->pos;
        if (opcode_is(instruction->opcode, OPCODE_FLOW))
            lift_flow(lifter, instruction);
        if (!computes(instruction->opcode))
            continue;
        IrVec value = lift_value(lifter, instruction);
        /* Both halves of a pair read before either writes. */
        bool paired = instruction + 1 < end && instruction[1].coissue && computes(instruction[1].opcode);
        IrVec second = paired ? lift_value(lifter, instruction + 1) : value;
        lift_write(lifter, instruction, value);
        if (paired)
            lift_write(lifter, ++instruction, second);
    }
}

static void count_register(Lifter *lifter, const Operand *operand, int span)
{
    lifter->counts[operand->kind] = MAX(lifter->counts[operand->kind], operand->index + span);
}

static void survey_registers(Lifter *lifter)
{
    const Instruction *instructions = lifter->program.instructions.items;
    int count = lifter->program.instructions.count;
    for (int i = 0; i < count; i++) {
        count_register(lifter, &instructions[i].dest, 1);
        for (int source = 0; source < OPCODE_INFO[instructions[i].opcode].sources; source++)
            count_register(lifter, &instructions[i].sources[source], instruction_source_span(&instructions[i], source));
    }
    lifter->labels = NEW_ARRAY(lifter->builder->arena, const Instruction *, lifter->counts[REG_LABEL]);
    for (int i = 0; lifter->counts[REG_LABEL] && i < count; i++)
        if (instructions[i].opcode == OP_LABEL)
            lifter->labels[instructions[i].sources[0].index] = &instructions[i];
}

BytecodeProgram shader_program(Job *job, Arena *arena, const Shader *shader)
{
    Reader code = ((const LoadedShader *)shader->lift_data)->code;
    code.job = job;
    return program_decode_again(arena, &code);
}

const IrShader *shader_lift(Job *job, Arena *arena, const Shader *shader)
{
    Lifter lifter = {.builder = ir_builder(job, arena, shader_stage(shader)),
                     shader,
                     shader->lift_data,
                     shader_program(job, arena, shader)};
    lifter.builder->rewrites = IR_REWRITE_RECOVER;
    lifter.builder->pos = shader->pos;

    survey_registers(&lifter);
    lift_declarations(&lifter);
    lift_immediates(&lifter);
    if (lifter.program.instructions.count)
        lift_routine(&lifter, lifter.program.instructions.items);
    lift_outputs(&lifter);
    IrShader *ir = ir_finish(lifter.builder, "lift");
    return lifter.has_flow ? ir_optimize(job, arena, ir, &(IrTarget){.rewrites = IR_REWRITE_RECOVER}) : ir;
}
