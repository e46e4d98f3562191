/* The calls of <effigy/bytecode.h>. Each is one job that writes into a buffer, which then becomes the caller's blob. */
#include "d3d9/container/preshader.h"
#include "d3d9/container/write.h"
#include "d3d9/container/xnb.h"
#include "d3d9/shader/disassemble.h"
#include "d3d9/shader/profiles.h"
#include "emit/decompile.h"

#include <effigy/bytecode.h>

typedef struct Request Request;

struct Request {
    void (*write)(Request *request, Buffer *bytes);
    const Effect *effect;
    const Shader *shader;
    efg_bytecode *bytecode;
    efg_blob *blob;
    CodegenOptions codegen;
    Job *job;
    Arena *work;
};

static void serve(Job *job, void *data)
{
    Request *request = data;
    if (!request->effect)
        job_fail(job, 0, CODE_BAD_CALL, "there is no effect or shader to write");
    request->job = job;
    request->work = job_new_arena(job);
    Buffer bytes = {.arena = &job->scratch};
    request->write(request, &bytes);
    job_stop_on_error(job);
    *request->blob = buffer_blob(&bytes);
}

static bool run(Request request, const efg_bytecode_options *options, efg_log *log)
{
    static const FlowPreference FLOWS[] = {
        [EFG_FLOW_DEFAULT] = FLOW_AS_IT_PAYS, [EFG_FLOW_AVOID] = FLOW_AVOID, [EFG_FLOW_PREFER] = FLOW_PREFER};
    const efg_bytecode_options given = options ? *options : (efg_bytecode_options){0};
    request.codegen = (CodegenOptions){.no_preshader = given.no_preshaders,
                                       .no_validation = given.no_validation,
                                       .unoptimized = given.no_optimization,
                                       .flow = FLOWS[given.flow_control <= EFG_FLOW_PREFER ? given.flow_control : 0]};
    if (request.shader)
        request.effect = request.shader->effect;
    *request.blob = (efg_blob){0};
    Job job = request.effect ? effect_job(request.effect, log) : (Job){.log = log};
    job.warnings_are_errors = given.warnings_are_errors;
    bool done = job_run(&job, serve, &request);
    arena_free(&job.result);
    return done;
}

/* ---- Effects ---- */

static void write_fxb(Request *request, Buffer *bytes)
{
    effect_write(request->job, bytes, request->effect, &request->codegen);
}

bool efg_write_fxb(const struct efg_effect *effect, const efg_bytecode_options *options, efg_blob *binary, efg_log *log)
{
    return run((Request){write_fxb, effect, .blob = binary}, options, log);
}

static void write_xnb(Request *request, Buffer *bytes)
{
    xnb_write(request->job, bytes, request->effect, &request->codegen);
}

bool efg_write_xnb(const struct efg_effect *effect, const efg_bytecode_options *options, efg_blob *binary, efg_log *log)
{
    return run((Request){write_xnb, effect, .blob = binary}, options, log);
}

/* ---- Shaders ---- */

static Reader compile_shader(Request *request, const Shader *shader)
{
    Buffer bytes = {.arena = &request->job->scratch};
    shader_write(request->job, request->work, &bytes, shader, &request->codegen);
    return (Reader){request->job, (const unsigned char *)bytes.data, bytes.size, .what = "the shader"};
}

/* Counts the instructions, and gives the constant table. */
static ConstantTable measure(Job *job, const Shader *shader, Reader code, efg_bytecode *bytecode)
{
    if (shader_stage(shader) == EFG_STAGE_TEXTURE) {
        bytecode->slots = preshader_count_instructions(code);
        return preshader_check(&job->scratch, code, false, NULL);
    }
    BytecodeProgram program = program_decode(&job->scratch, &code);
    SlotCount slots = program_count_slots(&program);
    bytecode->slots = slots.total;
    bytecode->texture_slots = slots.texture;
    int limit = profile_limits(shader->profile)->slots;
    bytecode->slot_limit = limit == UNLIMITED ? 0 : limit * (shader->profile == PROFILE_PS_1_4 ? 2 : 1);
    const Comment *comment = program_find_comment(&program, COMMENT_PRESHADER);
    if (comment)
        bytecode->preshader_instructions = preshader_count_instructions(comment_reader(job, comment, "the preshader"));
    comment = program_find_comment(&program, COMMENT_CONSTANT_TABLE);
    if (!comment)
        return (ConstantTable){0};
    return constant_table_read(&job->scratch, comment_reader(job, comment, "the constant table"), false, NULL);
}

/* One block holds the constants, then the tokens, then the names in order. */
static void write_bytecode(Request *request, Buffer *block)
{
    Reader code = compile_shader(request, request->shader);
    ConstantTable table = measure(request->job, request->shader, code, request->bytecode);
    request->bytecode->size = code.size;
    request->bytecode->constant_count = table.constants.count;
    for (int i = 0; i < table.constants.count; i++) {
        const TableConstant *row = &table.constants.items[i];
        const Type *type = row->type;
        efg_constant constant = {.set = (efg_register_set)row->set,
                                 .first_register = row->first,
                                 .register_count = row->count,
                                 .shape = type->shape,
                                 .type = type->base,
                                 .rows = type->rows,
                                 .columns = type->columns,
                                 .elements = MAX(type->elements, 1)};
        buffer_bytes(block, &constant, sizeof constant);
    }
    buffer_bytes(block, code.data, code.size);
    for (int i = 0; i < table.constants.count; i++)
        buffer_bytes(block, table.constants.items[i].name, strlen(table.constants.items[i].name) + 1);
}

bool efg_shader_bytecode(const struct efg_shader *shader, const efg_bytecode_options *options, efg_bytecode *bytecode,
                         efg_log *log)
{
    efg_bytecode made = {0};
    *bytecode = made;
    if (!run((Request){write_bytecode, .shader = shader, .bytecode = &made, .blob = &made.memory}, options, log))
        return false;
    efg_constant *constants = (void *)made.memory.data;
    made.constants = constants;
    made.tokens = (const void *)(constants + made.constant_count);
    const char *name = (const char *)made.tokens + made.size;
    for (int i = 0; i < made.constant_count; i++, name += strlen(name) + 1)
        constants[i].name = name;
    *bytecode = made;
    return true;
}

void efg_bytecode_free(efg_bytecode *bytecode)
{
    efg_blob_free(&bytecode->memory);
    *bytecode = (efg_bytecode){0};
}

/* ---- Listings ---- */

static void list_shader(Request *request, Buffer *text, const Shader *shader, int indent)
{
    Reader code = compile_shader(request, shader);
    if (shader_stage(shader) == EFG_STAGE_TEXTURE) {
        preshader_list(request->work, text, code, indent);
        return;
    }
    BytecodeProgram program = program_decode(request->work, &code);
    program_list(request->job, request->work, text, &program, indent);
    arena_reset(request->work);
}

static void write_shader_listing(Request *request, Buffer *text)
{
    list_shader(request, text, request->shader, 0);
}

bool efg_shader_listing(const struct efg_shader *shader, const efg_bytecode_options *options, efg_blob *text,
                        efg_log *log)
{
    return run((Request){write_shader_listing, .shader = shader, .blob = text}, options, log);
}

static void write_asm_block(void *request, Buffer *text, const Shader *shader, int indent)
{
    buffer_text(text, "asm {\n");
    list_shader(request, text, shader, indent + 4);
    buffer_format(text, "%*s}", indent, "");
}

static void write_effect_listing(Request *request, Buffer *text)
{
    decompile_effect(request->job, text, request->effect, write_asm_block, request);
}

bool efg_effect_listing(const struct efg_effect *effect, const efg_bytecode_options *options, efg_blob *text,
                        efg_log *log)
{
    return run((Request){write_effect_listing, effect, .blob = text}, options, log);
}
