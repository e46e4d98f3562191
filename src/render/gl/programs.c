/* Programs: a lowered pair of shaders, written as GLSL and linked, with its constants in one array. */
#include "base/log.h"
#include "emit/glsl.h"
#include "render/gl/gl.h"

#include <stdio.h>

/* Drivers keep literals and values of their own among the uniforms. */
enum { RESERVED_VECTORS = 64 };

/* Twice the instructions that any Direct3D 9 device takes. A driver's compiler cannot be stopped once it has begun. */
enum { MOST_OPERATIONS = 1 << 16 };

static bool compile(GLuint program, GLenum stage, const char *text, char *message, int message_size)
{
    GLuint shader = glCreateShader(stage);
    GLint compiled = GL_FALSE;
    glShaderSource(shader, 1, &text, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled && message)
        glGetShaderInfoLog(shader, message_size, NULL, message);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

GLuint gl_link(const char *vertex_text, const char *pixel_text, char *message, int message_size)
{
    GLuint program = glCreateProgram();
    GLint linked = GL_FALSE;
    if (compile(program, GL_VERTEX_SHADER, vertex_text, message, message_size) &&
        compile(program, GL_FRAGMENT_SHADER, pixel_text, message, message_size)) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (!linked && message)
            glGetProgramInfoLog(program, message_size, NULL, message);
    }
    if (linked)
        return program;
    glDeleteProgram(program);
    return 0;
}

void gl_use_program(Gpu *gpu, GLuint program)
{
    if (gpu->program != program)
        glUseProgram(program);
    gpu->program = program;
}

static const char *stage_text(Job *job, const Program *program, efg_stage stage, GlslOptions options)
{
    Buffer text = {.arena = &job->scratch};
    glsl_write(&text, program, stage, options);
    return buffer_string(&text);
}

static GLint numbered_location(GLuint program, const char *format, int number)
{
    char name[64];
    snprintf(name, sizeof name, format, number);
    return glGetUniformLocation(program, name);
}

static void check_size(Job *job, const IrShader *shader)
{
    int count = 0;
    for (uint32_t id = 1; id < shader->count; id++) {
        const IrInstr *instr = shader->instrs[id];
        count += instr->op == IR_PICK ? instr->arg_count : !ir_op_is(instr->op, IR_LEAF);
    }
    if (count > MOST_OPERATIONS)
        job_fail(job, 0, CODE_LIMIT, "the %s shader has %d operations, and one that is drawn has at most %d",
                 shader->stage == EFG_STAGE_VERTEX ? "vertex" : "pixel", count, MOST_OPERATIONS);
}

static void check_limits(Job *job, const Program *program, GlslOptions options)
{
    check_size(job, program->vertex);
    check_size(job, program->pixel);
    int most =
        options.constants_in_block ? gl_integer(GL_MAX_UNIFORM_BLOCK_SIZE) / VECTOR_SIZE : program->constant_count;
    if (program->constant_count > most)
        job_fail(job, 0, CODE_UNSUPPORTED, "the shaders read %d constant vectors, and this device has room for %d",
                 program->constant_count, most);
    if (program->record_size > options.record_room / 2)
        job_fail(job, 0, CODE_UNSUPPORTED, "each instance has %d vectors, and this device has room for %d",
                 program->record_size, options.record_room / 2);
    if (program->attributes.count > GPU_MAX_ATTRIBUTES)
        job_fail(job, 0, CODE_UNSUPPORTED, "the vertex shader reads %d inputs, and this device has %d",
                 program->attributes.count, GPU_MAX_ATTRIBUTES);
}

static void connect_records(GpuProgram *made, const Program *program)
{
    made->record_size = program->record_size;
    if (program->records.in_place) {
        glUniform1i(glGetUniformLocation(made->name, GLSL_RECORDS), SPARE_UNIT);
        made->spacing = glGetUniformLocation(made->name, GLSL_RECORD_SPACING);
        made->places = glGetUniformLocation(made->name, GLSL_RECORD_PLACES);
        return;
    }
    GLuint block = glGetUniformBlockIndex(made->name, GLSL_RECORD_BLOCK);
    if (block != GL_INVALID_INDEX)
        glUniformBlockBinding(made->name, block, RECORDS_BINDING);
}

GpuProgram *gpu_program_create(Job *job, Gpu *gpu, const Program *program)
{
    int count = program->constant_count;
    GlslOptions options = {.es = gpu->es,
                           .constants_in_block = count > gpu->uniform_vectors - RESERVED_VECTORS,
                           .record_room = gpu_record_room(gpu)};
    check_limits(job, program, options);
    const char *vertex_text = stage_text(job, program, EFG_STAGE_VERTEX, options);
    const char *pixel_text = stage_text(job, program, EFG_STAGE_PIXEL, options);
    const void *zeros = options.constants_in_block ? arena_zeroed(&job->scratch, (size_t)count, VECTOR_SIZE) : NULL;

    char message[LONGEST_MESSAGE / 2] = "";
    GLuint name = gl_link(vertex_text, pixel_text, message, sizeof message);
    if (!name)
        job_fail(job, 0, CODE_DRIVER_REFUSED, "the driver refused the shaders: %s", message);
    GpuProgram *made = gl_allocate(gpu, sizeof *made + (size_t)count * sizeof(GLint));
    if (!made) {
        glDeleteProgram(name);
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    }
    made->name = name;
    gl_use_program(gpu, name);
    for (int i = 0; i < program->samplers.count; i++) {
        int sampler = program->samplers.items[i].sampler;
        glUniform1i(numbered_location(name, GLSL_SAMPLER, sampler), sampler);
    }
    if (program->record_size)
        connect_records(made, program);
    for (int i = 0; i < count && !zeros; i++)
        made->locations[i] = numbered_location(name, GLSL_CONSTANTS "[%d]", i);
    if (zeros) {
        glGenBuffers(1, &made->block);
        gl_bind_buffer(gpu, GL_UNIFORM_BUFFER, made->block);
        glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)count * VECTOR_SIZE, zeros, GL_DYNAMIC_DRAW);
    }
    return made;
}

/* NVIDIA's OpenGL ES can feed no coordinates to a program that is made just after a recently drawn one is deleted. */
static void retire(Gpu *gpu, GLuint program)
{
    glDeleteProgram(gpu->retired[gpu->oldest_retired]);
    gpu->retired[gpu->oldest_retired] = program;
    gpu->oldest_retired = (gpu->oldest_retired + 1) % RETIRED_PROGRAMS;
}

void gpu_program_destroy(Gpu *gpu, GpuProgram *program)
{
    if (program && !gpu->abandoned) {
        if (gpu->program == program->name)
            gl_use_program(gpu, 0);
        retire(gpu, program->name);
        glDeleteBuffers(1, &program->block);
    }
    memory_free(&gpu->allocator, program);
}

void gpu_set_program(Gpu *gpu, GpuProgram *program)
{
    gl_use_program(gpu, program->name);
    if (program->block) {
        gl_take(gpu, PART_BUFFERS);
        glBindBufferBase(GL_UNIFORM_BUFFER, CONSTANTS_BINDING, program->block);
    }
}

void gpu_set_constants(Gpu *gpu, const GpuProgram *program, int first, int count, const float *values)
{
    if (!program->block) {
        glUniform4fv(program->locations[first], count, values);
        return;
    }
    gl_bind_buffer(gpu, GL_UNIFORM_BUFFER, program->block);
    glBufferSubData(GL_UNIFORM_BUFFER, (GLintptr)first * VECTOR_SIZE, (GLsizeiptr)count * VECTOR_SIZE, values);
}
