/* Loading checks a shader's tokens and works out its bindings, and leaves the rest until its IR is asked for. */
#include "d3d9/shader/load.h"

#include "d3d9/container/preshader.h"
#include "d3d9/shader/lift.h"

enum { PIXEL_SAMPLERS = 16, VERTEX_SAMPLERS = 4 };

/* ---- Constants ---- */

/* Where the stage keeps the constant's registers, or -1 if a binding cannot put its parameter there. */
static int stage_register(const TableConstant *constant)
{
    static const int RANGES[][2] = {[SET_BOOL] = {IR_BOOL_REGISTERS, IR_REGISTER_COUNT},
                                    [SET_INT] = {IR_INT_REGISTERS, IR_BOOL_REGISTERS},
                                    [SET_FLOAT] = {IR_FLOAT_REGISTERS, IR_INT_REGISTERS}};
    int first = RANGES[constant->set][0] + constant->first;
    return constant->same_slots && first + constant->count <= RANGES[constant->set][1] ? first : -1;
}

typedef struct Binder {
    Job *job;
    const Effect *effect;
    Shader *shader;
    int *bound; /* by parameter, how many of its slots some binding has */
    int next_spare;
} Binder;

/* A constant that has no place among Direct3D's registers gets one beyond them. */
static void bind_table(Binder *binder, const ConstantTable *table, bool in_registers)
{
    for (int i = 0; i < table->constants.count; i++) {
        const TableConstant *constant = &table->constants.items[i];
        if (constant->set == SET_SAMPLER || !constant->count)
            continue;
        int parameter = constant->parameter, first = in_registers ? stage_register(constant) : -1;
        int count = constant->same_slots ? constant->count : binder->effect->parameters.items[parameter].type->slots;
        if (first < 0) {
            if (count <= binder->bound[parameter])
                continue;
            first = binder->next_spare;
            binder->next_spare += count;
            if (binder->next_spare > MAX_TYPE_SIZE)
                job_fail(binder->job, constant->pos, CODE_LIMIT, "the shader reads over %d registers", MAX_TYPE_SIZE);
        }
        binder->bound[parameter] = MAX(binder->bound[parameter], count);
        LIST_PUSH(&binder->job->result, binder->shader->constants, (ConstantBinding){parameter, first, count});
    }
}

/* ---- Samplers ---- */

static efg_texture_kind kind_of_sampler(efg_type type)
{
    return type == EFG_TYPE_SAMPLER_CUBE ? EFG_TEXTURE_CUBE
           : type == EFG_TYPE_SAMPLER_3D ? EFG_TEXTURE_VOLUME
                                         : EFG_TEXTURE_2D;
}

static void bind_samplers(Job *job, const Effect *effect, Shader *shader, const BytecodeProgram *program,
                          const ConstantTable *table)
{
    SamplerBinding units[PIXEL_SAMPLERS];
    unsigned used = 0;
    for (int i = 0; i < table->constants.count; i++) {
        const TableConstant *constant = &table->constants.items[i];
        for (int n = 0; constant->set == SET_SAMPLER && n < constant->count && constant->first + n < PIXEL_SAMPLERS;
             n++) {
            int unit = constant->first + n, object = effect->parameters.items[constant->parameter].first_object + n;
            units[unit] = (SamplerBinding){unit, object, kind_of_sampler(constant->type->base)};
            used |= 1U << unit;
        }
    }
    for (int i = 0; i < program->instructions.count; i++) {
        const Instruction *instruction = &program->instructions.items[i];
        bool declares = instruction->opcode == OP_DCL && instruction->dest.kind == REG_SAMPLER;
        if (!declares && !opcode_is(instruction->opcode, OPCODE_SAMPLES))
            continue;
        int unit = takes_sampler(instruction->opcode) ? instruction->sources[1].index : instruction->dest.index;
        if (unit >= VERTEX_SAMPLERS && profile_in(program->profile, VS_ALL))
            job_fail(job, instruction->pos, CODE_LIMIT, "a vertex shader has only %d samplers", VERTEX_SAMPLERS);
        if (!(used >> unit & 1))
            units[unit] = (SamplerBinding){unit, NO_OBJECT, EFG_TEXTURE_2D};
        if (declares)
            units[unit].kind = instruction->declaration.texture;
        used |= 1U << unit;
    }
    for (int unit = 0; unit < (profile_in(program->profile, VS_ALL) ? VERTEX_SAMPLERS : PIXEL_SAMPLERS); unit++)
        if (used >> unit & 1)
            LIST_PUSH(&job->result, shader->samplers, units[unit]);
}

/* ---- Loading ---- */

static const uint32_t *copy_tokens(Arena *arena, Reader code)
{
    uint32_t *tokens = arena_take(arena, code.size);
    for (uint32_t *token = tokens; reader_left(&code); token++)
        *token = read_u32(&code);
    return tokens;
}

static const Shader *add_shader(Job *job, Arena *work, Effect *effect, const BytecodeProgram *program,
                                LoadedShader *loaded)
{
    Shader shader = {.profile = program->profile,
                     .pos = program->pos,
                     .tokens = copy_tokens(&job->result, loaded->code),
                     .token_count = (int)(loaded->code.size / 4),
                     .lift = shader_lift,
                     .lift_data = loaded};
    Profile target = loaded->table.target ? profile_named(loaded->table.target) : PROFILE_NONE;
    if (target && version_token(target) == program->version)
        shader.profile = target;
    loaded->code.job = loaded->preshader.job = NULL;

    Binder binder = {job, effect, &shader, NEW_ARRAY(work, int, effect->parameters.count), IR_REGISTER_COUNT};
    bind_table(&binder, &loaded->table, true);
    bind_table(&binder, &loaded->preshader_inputs, false);
    bind_samplers(job, effect, &shader, program, &loaded->table);
    return effect_add_bound_shader(job, effect, shader);
}

static const Shader *load(Linker *linker, Reader *code, bool alone)
{
    Job *job = linker->job;
    if (!linker->work)
        linker->work = job_new_arena(job);
    arena_reset(linker->work);
    Reader start = *code;
    BytecodeProgram program = program_decode(linker->work, code);
    LoadedShader *loaded = NEW(&job->result, LoadedShader);
    loaded->code = read_part(&start, code->at - start.at, code->what);

    const Comment *comment = program_find_comment(&program, COMMENT_CONSTANT_TABLE);
    if (comment) {
        Reader table = comment_reader(job, comment, "the constant table");
        loaded->table = constant_table_read(&job->result, &table, alone);
    }
    comment = program_find_comment(&program, COMMENT_PRESHADER);
    if (comment) {
        loaded->preshader = comment_reader(job, comment, "the preshader");
        loaded->preshader_inputs = preshader_check(&job->result, loaded->preshader, alone);
    }
    if (alone) {
        linker_add_parameters(linker, &loaded->table);
        linker_add_parameters(linker, &loaded->preshader_inputs);
    }
    linker_link(linker, &loaded->table);
    linker_link(linker, &loaded->preshader_inputs);
    linker_keep_registers(linker, &loaded->table, program.profile, alone);
    return add_shader(job, linker->work, linker->effect, &program, loaded);
}

const Shader *shader_load(Linker *linker, Reader *code)
{
    return load(linker, code, false);
}

const Shader *shader_load_alone(Job *job, Effect *effect, Reader *code)
{
    return load(linker_create(job, effect), code, true);
}

const Shader *shader_load_program(Job *job, Effect *effect, const BytecodeProgram *program)
{
    Buffer bytes = {.arena = &job->result};
    program_encode(&bytes, program);
    LoadedShader *loaded = NEW(&job->result, LoadedShader);
    loaded->code = (Reader){job, (const unsigned char *)bytes.data, bytes.size, .what = "the shader"};
    return add_shader(job, &job->scratch, effect, program, loaded);
}

bool is_shader_binary(const void *data, size_t size)
{
    Reader reader = {.data = data, .size = size};
    return size >= 4 && profile_of_version(read_u32(&reader)) != PROFILE_NONE;
}
