/* Preshader code to IR. Each bank that can be written is an array of lanes, which the instructions update in turn. */
#include "d3d9/container/preshader_code.h"
#include "d3d9/shader/link.h"

/* An index into literals or temporaries reaches at most so many registers. */
enum { MAX_INDEXED_REGISTERS = 256 };

typedef struct Lifter {
    IrBuilder *builder;
    ConstantSource inputs;
    Steps steps;
    IrLane *temps;
    IrVec *registers;
} Lifter;

/* Registers that no parameter fills hold zeros. */
static IrLane read_input(Lifter *lifter, int offset, IrLane index)
{
    IrLane lane = constant_read(&lifter->inputs, SET_FLOAT, offset / 4, index).lanes[offset % 4];
    return lane ? lane : ir_constant(lifter->builder, 0);
}

static IrLane *written_lane(Lifter *lifter, Cell cell)
{
    if (cell.bank == BANK_TEMP)
        return &lifter->temps[cell.offset];
    return &lifter->registers[cell_register(cell)].lanes[cell.offset % 4];
}

static IrLane read_cell(Lifter *lifter, Cell cell)
{
    if (cell.bank == BANK_LITERAL)
        return ir_constant(lifter->builder, steps_literal(&lifter->steps, cell.offset));
    if (cell.bank == BANK_INPUT)
        return read_input(lifter, cell.offset, 0);
    if (cell.bank == BANK_VARYING)
        job_fail(lifter->builder->job, lifter->builder->pos, CODE_DAMAGED, "only a texture shader can read a position");
    IrLane lane = *written_lane(lifter, cell);
    return lane ? lane : ir_constant(lifter->builder, 0);
}

static IrLane read_indexed(Lifter *lifter, Cell cell, Cell index_cell)
{
    IrBuilder *builder = lifter->builder;
    IrLane index = read_cell(lifter, index_cell);
    if (!(builder->shader->facts[index].flags & IR_WHOLE))
        index = ir_round(builder, ir_scalar(index)).lanes[0];
    if (cell.bank == BANK_INPUT)
        return read_input(lifter, cell.offset, index);
    IrVec elements[MAX_INDEXED_REGISTERS];
    int count = 0;
    for (; count < COUNT_OF(elements) && cell.offset < lifter->steps.bank_sizes[cell.bank]; cell.offset += 4)
        elements[count++] = ir_scalar(read_cell(lifter, cell));
    spend_on_choices(builder, count);
    return ir_pick(builder, index, elements, count).lanes[0];
}

static IrVec read_source(Lifter *lifter, const Step *step, int source)
{
    StepOperand operand = step->sources[source];
    int width = step_source_width(step, source);
    IrVec value = {{0}};
    for (int i = 0; i < width; i++, operand.cell.offset++)
        value.lanes[i] =
            operand.index.bank ? read_indexed(lifter, operand.cell, operand.index) : read_cell(lifter, operand.cell);
    return width < step->width ? ir_splat(value.lanes[0], step->width) : value;
}

static IrVec dot_of_numbers(IrBuilder *builder, const IrVec *sources, int width)
{
    IrVec a = {{0}}, b = {{0}};
    for (int i = 0; i < width; i++) {
        a.lanes[i] = sources[i].lanes[0];
        b.lanes[i] = sources[width + i].lanes[0];
    }
    return ir_dot(builder, a, b);
}

static IrVec compute(IrBuilder *builder, const Step *step, const IrVec *sources)
{
    switch (step->op) {
    case STEP_MOV:
        return sources[0];
    case STEP_CMP:
        return ir_select(builder, ir_binary(builder, IR_GE, sources[0], ir_number(builder, 0)), sources[1], sources[2]);
    case STEP_MOVC:
        return ir_select(builder, ir_to_bool(builder, sources[0]), sources[1], sources[2]);
    case STEP_DOT:
        return ir_dot(builder, sources[0], sources[1]);
    case STEP_NOISE:
        return ir_noise(builder, sources[0]);
    case STEP_DOT_ANY:
        return dot_of_numbers(builder, sources, step->source_count / 2);
    default:
        return ir_lanewise(builder, STEP_INFO[step->op].same, sources);
    }
}

static void write_dest(Lifter *lifter, const Step *step, IrVec value)
{
    if (step->dest.bank == BANK_BOOL)
        value = ir_to_bool(lifter->builder, value);
    else if (step->dest.bank == BANK_INT)
        value = ir_round(lifter->builder, value);
    for (int i = 0; i < step_dest_width(step); i++)
        *written_lane(lifter, (Cell){step->dest.bank, step->dest.offset + i}) = value.lanes[i];
}

void preshader_lift(IrBuilder *builder, const Effect *effect, const ConstantTable *inputs, Reader code,
                    IrVec registers[IR_REGISTER_COUNT])
{
    Lifter lifter = {builder, constant_source(builder, effect, inputs), steps_open(code), .registers = registers};
    lifter.temps = NEW_ARRAY(builder->arena, IrLane, lifter.steps.bank_sizes[BANK_TEMP]);
    for (int i = 0; i < lifter.steps.count; i++) {
        Step step;
        IrVec sources[MAX_STEP_SOURCES] = {0};
        builder->pos = reader_pos(&lifter.steps.code);
        steps_next(&lifter.steps, &step);
        for (int source = 0; source < step.source_count; source++)
            sources[source] = read_source(&lifter, &step, source);
        write_dest(&lifter, &step, compute(builder, &step, sources));
    }
}
