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

static void write_literals(Buffer *body, const Selection *selection)
{
    int count = (selection->literals.count + 3) / 4 * 4;
    buffer_u32(body, (uint32_t)count);
    for (int i = 0; i < count; i++) {
        uint64_t bits = 0;
        if (i < selection->literals.count)
            memcpy(&bits, &selection->literals.items[i], sizeof bits);
        buffer_u32(body, (uint32_t)bits);
        buffer_u32(body, (uint32_t)(bits >> 32));
    }
}

static void write_steps(Buffer *body, const Selection *selection)
{
    buffer_u32(body, (uint32_t)selection->steps.count);
    for (int i = 0; i < selection->steps.count; i++)
        step_encode(body, &selection->steps.items[i]);
    buffer_u32(body, 0xF0F0F0F0);
    buffer_u32(body, 0x0F0F0F0F);
}

/* False if a part is too long for its comment, or it keeps too many numbers at once. */
static bool write_code(Buffer *bytes, const Effect *effect, const IrShader *shader, Results results, uint32_t version)
{
    Selection selection = preshader_select(bytes->arena, effect, shader, results, version);
    if (selection.has_too_many_temps)
        return false;
    selection.inputs.target = "tx";
    selection.inputs.version = version;
    selection.inputs.flags = TABLE_FLAGS;
    Buffer body = {.arena = bytes->arena};
    buffer_u32(bytes, version);
    constant_table_write(&body, &selection.inputs);
    bool fits = flush_comment(bytes, COMMENT_CONSTANT_TABLE, &body);
    if (version == PRESHADER_VERSION) {
        write_output_map(&body, results);
        flush_comment(bytes, COMMENT_OUTPUTS, &body);
    }
    write_literals(&body, &selection);
    fits &= flush_comment(bytes, COMMENT_LITERALS, &body);
    write_steps(&body, &selection);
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

Comment preshader_write(Job *job, Arena *arena, const Effect *effect, const IrShader *shader,
                        const PreshaderOutput *outputs, int count)
{
    (void)job;
    Results results = {0};
    for (int i = 0; i < count; i++)
        add_results(arena, &results, outputs[i].value, register_cell(outputs[i].target));
    Buffer bytes = {.arena = arena};
    bool fits = write_code(&bytes, effect, shader, results, PRESHADER_VERSION);
    return (Comment){COMMENT_PRESHADER, bytes.data, fits ? bytes.size : MAX_COMMENT_SIZE + 1, 0};
}

/* ---- Whole programs ---- */

static bool runs_on_cpu(const IrInstr *instr)
{
    if (instr->op == IR_INPUT)
        return instr->semantic.usage == EFG_USAGE_POSITION || instr->semantic.usage == EFG_USAGE_PSIZE;
    return preshader_can_compute(instr) || instr->op == IR_NOISE || instr->op == IR_OUTPUT;
}

/* The program as straight-line code that holds only what preshader code can say. */
static const IrShader *straighten(Job *job, const IrShader *program, SourcePos pos, const char *what)
{
    program = ir_optimize(job, &job->scratch, program, &(IrTarget){.no_branches = true, .no_loops = true});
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

static void write_program(Job *job, Buffer *bytes, const Effect *effect, const IrShader *program, const int *places,
                          int count, uint32_t version, SourcePos pos)
{
    const char *what = version == TEXTURE_SHADER_VERSION ? "a texture shader" : "a state's expression";
    program = straighten(job, program, pos, what);
    Results results = {0};
    IR_EACH (instr, &program->body) {
        if (instr->op != IR_OUTPUT)
            continue;
        for (int i = 0, number = instr->semantic.index * 4; i < ir_width(instr->args[0]) && number < count; i++)
            LIST_PUSH(bytes->arena, results, (Result){instr->args[0].lanes[i], {BANK_FLOAT, places[number++]}});
    }
    if (!write_code(bytes, effect, program, results, version))
        job_fail(job, pos, CODE_LIMIT,
                 "%s is too large: its code must fit in %d bytes, and keep at most %d numbers at once", what,
                 MAX_COMMENT_SIZE, MAX_PRESHADER_TEMPS);
}

void expression_write(Job *job, Buffer *bytes, const Effect *effect, const IrShader *program, const int *places,
                      int count, SourcePos pos)
{
    write_program(job, bytes, effect, program, places, count, EXPRESSION_VERSION, pos);
}

void texture_shader_write(Job *job, Buffer *bytes, const Shader *shader)
{
    write_program(job, bytes, shader->effect, shader_ir(job, &job->scratch, shader), (const int[]){0, 1, 2, 3}, 4,
                  TEXTURE_SHADER_VERSION, shader->pos);
}
