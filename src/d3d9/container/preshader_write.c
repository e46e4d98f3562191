/* The three kinds of preshader code as bytes: a shader's preshader, a state's expression and a texture shader. */
#include "d3d9/container/codes.h"
#include "d3d9/container/preshader_select.h"

/* D3DXSHADER_NO_PRESHADER: the table's program has no preshader of its own. */
enum { TABLE_FLAGS = 0x100 };

/* Appends `body` as a comment, and empties it. False if it is too long. */
static bool flush_comment(Buffer *bytes, uint32_t tag, Buffer *body)
{
    Comment comment = {tag, body->data, body->size, 0};
    body->size = 0;
    if (comment.size > MAX_COMMENT_SIZE)
        return false;
    comment_encode(bytes, &comment);
    return true;
}

static void write_ranges(Buffer *body, const bool *written, int count)
{
    size_t count_at = body->size;
    uint32_t ranges = 0;
    buffer_u32(body, 0);
    for (int first = 0, end; first < count; first = end + 1) {
        for (end = first; end < count && written[end];)
            end++;
        if (end > first) {
            buffer_u32(body, (uint32_t)first);
            buffer_u32(body, (uint32_t)(end - first));
            ranges++;
        }
    }
    buffer_patch_u32(body, count_at, ranges);
}

/* For floats, bools and ints in turn: the first register; then how far they span; then the runs that are written. */
static void write_output_map(Buffer *body, Results results)
{
    static const int SETS[3] = {IR_FLOAT_REGISTERS, IR_BOOL_REGISTERS, IR_INT_REGISTERS};
    bool written[IR_REGISTER_COUNT] = {0};
    int firsts[3] = {0}, ends[3] = {0};
    for (int i = 0; i < results.count; i++) {
        Cell cell = results.items[i].cell;
        int set = (int)cell.bank - BANK_FLOAT, index = cell.offset / 4;
        written[cell_register(cell)] = true;
        firsts[set] = ends[set] ? MIN(firsts[set], index) : index;
        ends[set] = MAX(ends[set], index + 1);
    }
    for (int set = 0; set < 3; set++)
        buffer_u32(body, (uint32_t)firsts[set]);
    for (int set = 0; set < 3; set++)
        buffer_u32(body, (uint32_t)(ends[set] - firsts[set]));
    for (int set = 0; set < 3; set++)
        write_ranges(body, written + SETS[set], ends[set]);
}

static void write_literals(Buffer *body, const Coder *code)
{
    int count = (code->literals.count + 3) / 4 * 4;
    buffer_u32(body, (uint32_t)count);
    for (int i = 0; i < count; i++) {
        uint64_t bits = 0;
        if (i < code->literals.count)
            memcpy(&bits, &code->literals.items[i], sizeof bits);
        buffer_u32(body, (uint32_t)bits);
        buffer_u32(body, (uint32_t)(bits >> 32));
    }
}

static void write_steps(Buffer *body, const Coder *code)
{
    buffer_u32(body, (uint32_t)code->steps.count);
    for (int i = 0; i < code->steps.count; i++)
        step_encode(body, &code->steps.items[i]);
    buffer_u32(body, 0xF0F0F0F0);
    buffer_u32(body, 0x0F0F0F0F);
}

/* False if a part is too long for its comment, or it keeps too many numbers at once. */
static bool write_code(Arena *work, Buffer *bytes, const Selection *selection)
{
    ConstantTable inputs;
    Coder code;
    if (!preshader_select(work, selection, &inputs, &code))
        return false;
    inputs.target = "tx";
    inputs.version = selection->version;
    inputs.flags = TABLE_FLAGS;
    Buffer body = {.arena = work};
    buffer_u32(bytes, selection->version);
    bool fits = constant_table_write(&body, &inputs);
    flush_comment(bytes, COMMENT_CONSTANT_TABLE, &body);
    if (selection->version == PRESHADER_VERSION) {
        write_output_map(&body, selection->results);
        flush_comment(bytes, COMMENT_OUTPUTS, &body);
    }
    write_literals(&body, &code);
    fits &= flush_comment(bytes, COMMENT_LITERALS, &body);
    write_steps(&body, &code);
    fits &= flush_comment(bytes, COMMENT_STEPS, &body);
    buffer_u32(bytes, END_TOKEN);
    return fits;
}

static void add_results(Arena *arena, Results *results, IrVec value, Cell first)
{
    for (int i = 0; i < 4; i++)
        if (value.lanes[i])
            LIST_PUSH(arena, *results, (Result){value.lanes[i], {first.bank, first.offset + i}});
}

bool preshader_write(Buffer *bytes, const Effect *effect, const IrShader *shader, const PreshaderOutput *outputs,
                     int count)
{
    Selection selection = {effect, shader, .version = PRESHADER_VERSION, .spare_input = NO_PARAMETER};
    for (int i = 0; i < count; i++)
        add_results(bytes->arena, &selection.results, outputs[i].value, register_cell(outputs[i].target));
    return write_code(bytes->arena, bytes, &selection) && bytes->size <= MAX_COMMENT_SIZE;
}

/* ---- Whole programs ---- */

static bool runs_on_cpu(const IrInstr *instr)
{
    if (instr->op == IR_INPUT)
        return instr->semantic.usage == EFG_USAGE_POSITION || instr->semantic.usage == EFG_USAGE_PSIZE;
    return preshader_can_compute(instr) || instr->op == IR_NOISE || instr->op == IR_OUTPUT;
}

/* The program as straight-line code that holds only what preshader code can say. */
static const IrShader *straighten(Job *job, Arena *work, const IrShader *program, SourcePos pos, const char *what)
{
    program = ir_optimize(job, work, program, &(IrTarget){.no_branches = true, .no_loops = true});
    for (uint32_t id = 1; id < program->count; id++) {
        const IrInstr *instr = program->instrs[id];
        if (instr->op == IR_LOOP)
            job_fail(job, instr->pos ? instr->pos : pos, CODE_CANNOT_UNROLL, "a loop in %s cannot be unrolled", what);
    }
    for (uint32_t id = 1; id < program->count; id++) {
        const IrInstr *instr = program->instrs[id];
        if (!runs_on_cpu(instr))
            job_fail(job, instr->pos ? instr->pos : pos, CODE_CANNOT_STORE, "%s cannot use the operation '%s'", what,
                     IR_OP_INFO[instr->op].spelling);
    }
    return program;
}

static void write_program(Job *job, Arena *work, Buffer *bytes, const CpuProgram *program, uint32_t version)
{
    const char *what = version == TEXTURE_SHADER_VERSION ? "a texture shader" : "a state's expression";
    Selection selection = {program->effect, straighten(job, work, program->ir, program->pos, what), .version = version,
                           .spare_input = program->spare_input};
    IR_EACH (instr, &selection.shader->body) {
        if (instr->op != IR_OUTPUT)
            continue;
        for (int i = 0, at = instr->semantic.index * 4; i < ir_width(instr->args[0]) && at < program->count; i++)
            LIST_PUSH(work, selection.results, (Result){instr->args[0].lanes[i], {BANK_FLOAT, program->places[at++]}});
    }
    if (!write_code(work, bytes, &selection))
        job_fail(
            job, program->pos, CODE_LIMIT,
            "%s passes a limit: its code and its table must each fit in %d bytes, and it may keep %d numbers at once",
            what, MAX_COMMENT_SIZE, MAX_PRESHADER_TEMPS);
}

void expression_write(Job *job, Arena *work, Buffer *bytes, const CpuProgram *expression)
{
    write_program(job, work, bytes, expression, EXPRESSION_VERSION);
}

void texture_shader_write(Job *job, Arena *work, Buffer *bytes, const Shader *shader)
{
    CpuProgram program = {shader->effect, shader_ir(job, work, shader), (const int[]){0, 1, 2, 3}, 4, NO_PARAMETER,
                          shader->pos};
    write_program(job, work, bytes, &program, TEXTURE_SHADER_VERSION);
}
