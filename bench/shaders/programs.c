/* The two programs of a pass: from the GLSL that Effigy writes, and from a file written by hand. */
#include "bench.h"

#include <effigy/emit.h>
#include <stdio.h>
#include <string.h>

enum { MOST_VECTORS = 64, LONGEST_NAME = 64 };

static void attach(GLuint program, GLenum stage, const char *head, const char *text)
{
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){head, text}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* Leaves it in use. */
static bool link_program(GLuint program)
{
    char message[1024];
    GLint linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof message, NULL, message);
    if (linked)
        glUseProgram(program);
    else
        fprintf(stderr, "error: the shaders do not link: %s\n", message);
    return linked;
}

typedef struct Constants {
    const efg_glsl *glsl;
    float values[MOST_VECTORS * 4];
} Constants;

static void take_registers(void *user, efg_stage stage, int first, const float *values, int count)
{
    Constants *constants = user;
    efg_glsl_set_registers(constants->glsl, constants->values, stage, first, values, count);
}

/* Pixel centres stay OpenGL's, as the hand-written shaders have them; the instructions that move them still run. */
static void set_constants(GLuint program, const efg_glsl *glsl, efg_instance *instance, int pass)
{
    Constants constants = {.glsl = glsl};
    efg_glsl_set_draw(glsl, constants.values, NULL);
    efg_apply_to(&(efg_state_callbacks){.constants = take_registers}, &constants, instance, pass);
    glUniform4fv(glGetUniformLocation(program, "constants"), glsl->constant_count, constants.values);
    for (const efg_glsl_sampler *sampler = glsl->samplers; sampler < glsl->samplers + glsl->sampler_count; sampler++)
        glUniform1i(glGetUniformLocation(program, sampler->name), props_unit(sampler->kind == EFG_TEXTURE_CUBE));
}

GLuint program_from_effect(efg_instance *instance, int pass, efg_log *log)
{
    efg_glsl *glsl = efg_glsl_create(efg_pass_shader(instance, pass, EFG_STAGE_VERTEX),
                                     efg_pass_shader(instance, pass, EFG_STAGE_PIXEL), NULL, log);
    if (!glsl)
        return 0;
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, "", glsl->vertex);
    attach(program, GL_FRAGMENT_SHADER, "", glsl->fragment);
    bool fits = glsl->constant_count <= MOST_VECTORS, made = fits && link_program(program);
    if (made)
        set_constants(program, glsl, instance, pass);
    if (!fits)
        fprintf(stderr, "error: the pass has more than %d constants\n", MOST_VECTORS);
    efg_glsl_free(glsl);
    return made ? program : 0;
}

static void set_uniform(GLuint program, GLuint index, const efg_instance *instance)
{
    char name[LONGEST_NAME];
    float numbers[MOST_VECTORS * 4] = {0};
    GLint count;
    GLenum type;
    glGetActiveUniform(program, index, sizeof name, NULL, &count, &type, name);
    GLint location = glGetUniformLocation(program, name);
    name[strcspn(name, "[")] = 0;
    efg_get_floats(instance, efg_find_param(efg_instance_effect(instance), name), numbers, MOST_VECTORS * 4);
    if (type == GL_SAMPLER_2D || type == GL_SAMPLER_CUBE)
        glUniform1i(location, props_unit(type == GL_SAMPLER_CUBE));
    else if (type == GL_FLOAT_MAT4)
        glUniformMatrix4fv(location, count, GL_FALSE, numbers);
    else if (type == GL_FLOAT_VEC4)
        glUniform4fv(location, count, numbers);
    else if (type == GL_FLOAT_VEC3)
        glUniform3fv(location, count, numbers);
    else if (type == GL_FLOAT_VEC2)
        glUniform2fv(location, count, numbers);
    else
        glUniform1fv(location, count, numbers);
}

GLuint program_by_hand(const efg_instance *instance, const char *path, efg_log *log)
{
    efg_blob text;
    if (!efg_read_file(path, &text, log))
        return 0;
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, "#version 330 core\n#define VERTEX\n", text.data);
    attach(program, GL_FRAGMENT_SHADER, "#version 330 core\n", text.data);
    efg_blob_free(&text);
    if (!link_program(program))
        return 0;
    GLint count;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (int i = 0; i < count; i++)
        set_uniform(program, i, instance);
    return program;
}
