#include "d3d9/container/preshader_code.h"

const StepInfo STEP_INFO[STEP_OP_COUNT] = {
#define X(name, number, spelling, sources, same) {spelling, number, sources, same},
    STEP_OPS(X)
#undef X
};

enum { OP_SHIFT = 20, OP_MASK = 0x7FF, WIDTH_MASK = 0xFFFF, SPARE_TEMPS = 64 };

#define FIRST_REPEATS 0x80000000U

int cell_register(Cell cell)
{
    return stage_register(cell.bank == BANK_BOOL  ? SET_BOOL
                          : cell.bank == BANK_INT ? SET_INT
                                                  : SET_FLOAT,
                          cell.offset / 4);
}

Cell register_cell(int target)
{
    if (target >= IR_BOOL_REGISTERS)
        return (Cell){BANK_BOOL, (target - IR_BOOL_REGISTERS) * 4};
    if (target >= IR_INT_REGISTERS)
        return (Cell){BANK_INT, (target - IR_INT_REGISTERS) * 4};
    return (Cell){BANK_FLOAT, target * 4};
}

static void take_comment(Steps *steps, Reader comment)
{
    uint32_t tag = read_u32(&comment);
    if (tag == COMMENT_CONSTANT_TABLE) {
        steps->table = read_part(&comment, reader_left(&comment), "the preshader's constant table");
    } else if (tag == COMMENT_LITERALS) {
        int count = steps->bank_sizes[BANK_LITERAL] = read_count(&comment, sizeof(double));
        steps->literals = read_part(&comment, (size_t)count * sizeof(double), comment.what);
    } else if (tag == COMMENT_STEPS) {
        steps->count = read_count(&comment, SMALLEST_STEP);
        steps->code = comment;
    }
}

Steps steps_open(Reader code)
{
    Steps steps = {0};
    if (!reader_left(&code))
        return steps;
    SourcePos pos = reader_pos(&code);
    steps.version = read_u32(&code);
    if (steps.version >> 16 != PRESHADER_VERSION >> 16 && steps.version != TEXTURE_SHADER_VERSION)
        job_fail(code.job, pos, CODE_DAMAGED, "0x%08X is not the version of a preshader", steps.version);
    while (reader_left(&code)) {
        uint32_t token = read_u32(&code);
        if ((token & 0xFFFF) != COMMENT_TOKEN)
            break;
        if (token >> 16)
            take_comment(&steps, read_part(&code, (size_t)(token >> 16) * 4, "the preshader"));
    }
    steps.bank_sizes[BANK_INPUT] = 4 << 16;
    steps.bank_sizes[BANK_VARYING] = steps.version == TEXTURE_SHADER_VERSION ? VARYING_NUMBERS : 0;
    steps.bank_sizes[BANK_FLOAT] = (IR_INT_REGISTERS - IR_FLOAT_REGISTERS) * 4;
    steps.bank_sizes[BANK_INT] = (IR_BOOL_REGISTERS - IR_INT_REGISTERS) * 4;
    steps.bank_sizes[BANK_BOOL] = (IR_REGISTER_COUNT - IR_BOOL_REGISTERS) * 4;
    steps.bank_sizes[BANK_TEMP] = steps.count * 4 + SPARE_TEMPS; /* an instruction fills at most one register */
    return steps;
}

static Cell read_cell(Steps *steps, int width)
{
    SourcePos pos = reader_pos(&steps->code);
    uint32_t bank = read_u32(&steps->code), offset = read_u32(&steps->code);
    if (bank >= BANK_COUNT || (int64_t)offset + width > steps->bank_sizes[bank])
        job_fail(steps->code.job, pos, CODE_DAMAGED, "a preshader has no number %u in bank %u", offset, bank);
    return (Cell){(Bank)bank, (int)offset};
}

static StepOperand read_operand(Steps *steps, int width)
{
    SourcePos pos = reader_pos(&steps->code);
    uint32_t index_count = read_u32(&steps->code);
    if (index_count > 1)
        job_fail(steps->code.job, pos, CODE_DAMAGED, "an operand of a preshader cannot have %u indices", index_count);
    StepOperand operand = {0};
    if (index_count)
        operand.index = read_cell(steps, 1);
    operand.cell = read_cell(steps, width);
    return operand;
}

static StepOp step_numbered(uint32_t number)
{
    switch (number) {
#define X(name, number, spelling, sources, same) \
    case number: \
        return STEP_##name;
        STEP_OPS(X)
#undef X
    default:
        return STEP_OP_COUNT;
    }
}

static bool takes_sources(StepOp op, uint32_t count)
{
    if (op == STEP_DOT_ANY)
        return count >= 2 && count <= MAX_STEP_SOURCES && count % 2 == 0;
    return count == (uint32_t)STEP_INFO[op].sources;
}

void steps_next(Steps *steps, Step *step)
{
    Job *job = steps->code.job;
    SourcePos pos = reader_pos(&steps->code);
    uint32_t token = read_u32(&steps->code), source_count = read_u32(&steps->code);
    step->op = step_numbered(token >> OP_SHIFT & OP_MASK);
    step->width = (int)(token & WIDTH_MASK);
    step->first_repeats = token & FIRST_REPEATS;
    if (step->op == STEP_OP_COUNT || step->width < 1 || step->width > 4 || !takes_sources(step->op, source_count))
        job_fail(job, pos, CODE_DAMAGED, "0x%08X with %u sources is not a preshader instruction", token, source_count);
    step->source_count = (int)source_count;
    for (int i = 0; i < step->source_count; i++)
        step->sources[i] = read_operand(steps, step_source_width(step, i));
    StepOperand dest = read_operand(steps, step_dest_width(step));
    if (dest.index.bank || dest.cell.bank < BANK_FLOAT)
        job_fail(job, pos, CODE_DAMAGED, "a preshader instruction writes to what cannot be written");
    step->dest = dest.cell;
}

double steps_literal(const Steps *steps, int offset)
{
    Reader literals = steps->literals;
    literals.at = (size_t)offset * sizeof(double);
    uint64_t bits = read_u32(&literals);
    bits |= (uint64_t)read_u32(&literals) << 32;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void encode_cell(Buffer *bytes, Cell cell)
{
    buffer_u32(bytes, cell.bank);
    buffer_u32(bytes, (uint32_t)cell.offset);
}

static void encode_operand(Buffer *bytes, StepOperand operand)
{
    buffer_u32(bytes, operand.index.bank != BANK_NONE);
    if (operand.index.bank)
        encode_cell(bytes, operand.index);
    encode_cell(bytes, operand.cell);
}

void step_encode(Buffer *bytes, const Step *step)
{
    uint32_t token = STEP_INFO[step->op].number << OP_SHIFT | (uint32_t)step->width;
    buffer_u32(bytes, step->first_repeats ? token | FIRST_REPEATS : token);
    buffer_u32(bytes, (uint32_t)step->source_count);
    for (int i = 0; i < step->source_count; i++)
        encode_operand(bytes, step->sources[i]);
    encode_operand(bytes, (StepOperand){.cell = step->dest});
}

ConstantTable preshader_check(Arena *arena, Reader code, bool with_defaults, Allowance *allowance)
{
    Steps steps = steps_open(code);
    Step step;
    for (int i = 0; i < steps.count; i++)
        steps_next(&steps, &step);
    return steps.table.size ? constant_table_read(arena, steps.table, with_defaults, allowance) : (ConstantTable){0};
}

int preshader_count_instructions(Reader code)
{
    return steps_open(code).count;
}
