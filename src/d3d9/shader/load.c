/* Loading checks a shader's tokens and works out its bindings, and leaves the rest until its IR is asked for. */
#include "d3d9/shader/load.h"

#include "d3d9/container/preshader.h"
#include "d3d9/shader/lift.h"

#include <effigy/states.h>

/* What inlining a call costs for each instruction, of the allowance. */
enum { INSTRUCTION_SIZE = 4 };

/* ---- Constants ---- */

/* Where the stage keeps the constant's registers, or -1 if a binding cannot put its parameter there. */
static int first_register(const TableConstant *constant)
{
    bool fits = constant->same_slots && stage_register(constant->set, constant->first + constant->count - 1) >= 0;
    return fits ? stage_register(constant->set, constant->first) : -1;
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
        int parameter = constant->parameter, first = in_registers ? first_register(constant) : -1;
        int count = constant->same_slots ? constant->count : binder->effect->parameters.items[parameter].type->slots;
        if (first < 0) {
            if (count <= binder->bound[parameter])
                continue;
            first = binder->next_spare;
            binder->next_spare += count;
            if (binder->next_spare > MAX_TYPE_SIZE)
                job_fail(binder->job, constant->pos, CODE_LIMIT, "the shader reads more than the limit of %d registers",
                         MAX_TYPE_SIZE);
        }
        binder->bound[parameter] = MAX(binder->bound[parameter], count);
        LIST_PUSH(&binder->job->result, binder->shader->constants, (ConstantBinding){parameter, first, count});
    }
}

static void bind_tables(Linker *linker, Shader *shader, const LoadedShader *loaded)
{
    if (!linker->bound_slots)
        linker->bound_slots = NEW_ARRAY(&linker->job->scratch, int, linker->effect->parameters.count);
    Binder binder = {linker->job, linker->effect, shader, linker->bound_slots, IR_REGISTER_COUNT};
    bind_table(&binder, &loaded->table, true);
    bind_table(&binder, &loaded->preshader_inputs, false);
    for (int i = 0; i < shader->constants.count; i++)
        linker->bound_slots[shader->constants.items[i].parameter] = 0;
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
    SamplerBinding units[EFG_PIXEL_SAMPLERS];
    unsigned used = 0;
    for (int i = 0; i < table->constants.count; i++) {
        const TableConstant *constant = &table->constants.items[i];
        for (int n = 0; constant->set == SET_SAMPLER && n < constant->count && constant->first + n < EFG_PIXEL_SAMPLERS;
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
        if (unit >= EFG_VERTEX_SAMPLERS && profile_in(program->profile, VS_ALL))
            job_fail(job, instruction->pos, CODE_LIMIT, "a vertex shader has only %d samplers", EFG_VERTEX_SAMPLERS);
        if (!(used >> unit & 1))
            units[unit] = (SamplerBinding){unit, NO_OBJECT, EFG_TEXTURE_2D};
        if (declares)
            units[unit].kind = instruction->declaration.texture;
        used |= 1U << unit;
    }
    for (int unit = 0; unit < (profile_in(program->profile, VS_ALL) ? EFG_VERTEX_SAMPLERS : EFG_PIXEL_SAMPLERS); unit++)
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

/* All but the bindings of its constants. */
static Shader make_shader(Job *job, const Effect *effect, const BytecodeProgram *program, LoadedShader *loaded)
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
    bind_samplers(job, effect, &shader, program, &loaded->table);
    return shader;
}

static void read_comments(Linker *linker, const BytecodeProgram *program, bool with_defaults, LoadedShader *loaded)
{
    Job *job = linker->job;
    const Comment *table = program_find_comment(program, COMMENT_CONSTANT_TABLE);
    const Comment *preshader = program_find_comment(program, COMMENT_PRESHADER);
    if (table)
        loaded->table = constant_table_read(&job->result, comment_reader(job, table, "the constant table"),
                                            with_defaults, &linker->allowance);
    if (preshader) {
        loaded->preshader = comment_reader(job, preshader, "the preshader");
        loaded->preshader_inputs = preshader_check(&job->result, loaded->preshader, with_defaults, &linker->allowance);
    }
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
    spend_bytes(&linker->allowance, program.pos,
                (size_t)program_count_inlined(job, linker->work, &program) * INSTRUCTION_SIZE);
    read_comments(linker, &program, alone, loaded);
    if (alone) {
        linker_add_parameters(linker, &loaded->table);
        linker_add_parameters(linker, &loaded->preshader_inputs);
    }
    linker_link(linker, &loaded->table);
    linker_link(linker, &loaded->preshader_inputs);
    linker_keep_registers(linker, &loaded->table, program.profile, alone);
    Shader shader = make_shader(job, linker->effect, &program, loaded);
    bind_tables(linker, &shader, loaded);
    return effect_add_bound_shader(job, linker->effect, shader);
}

const Shader *shader_load(Linker *linker, Reader *code)
{
    return load(linker, code, false);
}

const Shader *shader_load_alone(Effect *effect, Reader *code)
{
    return load(linker_create(effect, allowance_for(code)), code, true);
}

const Shader *shader_load_program(Job *job, Effect *effect, const BytecodeProgram *program)
{
    program_count_inlined(job, &job->scratch, program);
    Buffer bytes = {.arena = &job->scratch};
    program_encode(&bytes, program);
    LoadedShader *loaded = NEW(&job->result, LoadedShader);
    loaded->code = (Reader){job, arena_copy(&job->result, bytes.data, bytes.size), bytes.size, .what = "the shader"};
    return effect_add_bound_shader(job, effect, make_shader(job, effect, program, loaded));
}

bool is_shader_binary(const void *data, size_t size)
{
    Reader reader = {.data = data, .size = size};
    return size >= 4 && profile_of_version(read_u32(&reader)) != PROFILE_NONE;
}
