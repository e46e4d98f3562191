/* MojoShader, in two ways: with the calls that FNA makes for each draw, and with the fewest that it can do with. In
 * both, the pass stays begun and the matrices are transposed beforehand. */
#include "bench.h"

#include <epoxy/egl.h>
#include <mojoshader.h>
#include <stdio.h>
#include <string.h>

static MOJOSHADER_glContext *context;
static MOJOSHADER_effect *effect;
static const MOJOSHADER_effectParam *transform, *color;
static GLuint vertex_array;
static Object transposed[OBJECTS];

static void *find_function(const char *name, void *user)
{
    (void)user;
    return (void *)eglGetProcAddress(name);
}

static void *compile_shader(const char *entry, const unsigned char *tokens, unsigned size,
                            const MOJOSHADER_swizzle *swizzles, unsigned swizzle_count,
                            const MOJOSHADER_samplerMap *samplers, unsigned sampler_count)
{
    (void)entry;
    return MOJOSHADER_glCompileShader(tokens, size, swizzles, swizzle_count, samplers, sampler_count);
}

static const MOJOSHADER_effectParam *find_parameter(const char *name)
{
    for (int i = 0; i < effect->param_count; i++)
        if (strcmp(effect->params[i].value.name, name) == 0)
            return &effect->params[i];
    return NULL;
}

static bool fail(const char *why)
{
    fprintf(stderr, "error: MojoShader: %s\n", why);
    return false;
}

bool mojoshader_start(Scene *scene)
{
    static const MOJOSHADER_effectShaderContext BACK_END = {
        .compileShader = compile_shader,
        .shaderAddRef = (MOJOSHADER_shaderAddRefFunc)MOJOSHADER_glShaderAddRef,
        .deleteShader = (MOJOSHADER_deleteShaderFunc)MOJOSHADER_glDeleteShader,
        .getParseData = (MOJOSHADER_getParseDataFunc)MOJOSHADER_glGetShaderParseData,
        .bindShaders = (MOJOSHADER_bindShadersFunc)MOJOSHADER_glBindShaders,
        .getBoundShaders = (MOJOSHADER_getBoundShadersFunc)MOJOSHADER_glGetBoundShaders,
        .mapUniformBufferMemory = MOJOSHADER_glMapUniformBufferMemory,
        .unmapUniformBufferMemory = MOJOSHADER_glUnmapUniformBufferMemory,
        .getError = MOJOSHADER_glGetError};
    context = MOJOSHADER_glCreateContext(MOJOSHADER_PROFILE_GLSL120, find_function, NULL, NULL, NULL, NULL);
    if (!context)
        return fail(MOJOSHADER_glGetError());
    MOJOSHADER_glMakeContextCurrent(context);
    effect = MOJOSHADER_compileEffect((const unsigned char *)scene->binary.data, (unsigned)scene->binary.size, NULL, 0,
                                      NULL, 0, &BACK_END);
    if (effect->error_count)
        return fail(effect->errors[0].error);
    transform = find_parameter("Transform");
    color = find_parameter("Color");
    if (!transform || !color)
        return fail("the binary is not one of objects.fx");
    vertex_array = make_vertex_array(scene);
    memcpy(transposed, scene->objects, sizeof transposed);
    for (int i = 0; i < OBJECTS; i++)
        for (int at = 0; at < 16; at++)
            transposed[i].matrix[at] = scene->objects[i].matrix[at % 4 * 4 + at / 4];
    return true;
}

static void make_ready(void)
{
    MOJOSHADER_glSetVertexAttribute(MOJOSHADER_USAGE_POSITION, 0, 3, MOJOSHADER_ATTRIBUTE_FLOAT, 0, 0, NULL);
    MOJOSHADER_glProgramReady();
    MOJOSHADER_glProgramViewportInfo(WIDTH, HEIGHT, WIDTH, HEIGHT, 0);
}

static void draw_objects(const Scene *scene, void (*before_each_draw)(void))
{
    MOJOSHADER_effectStateChanges changes;
    unsigned passes;
    glBindVertexArray(vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, scene->vertex_buffer);
    MOJOSHADER_effectBegin(effect, &passes, 0, &changes);
    MOJOSHADER_effectBeginPass(effect, 0);
    make_ready();
    for (const Object *object = transposed; object < transposed + OBJECTS; object++) {
        MOJOSHADER_effectSetRawValueHandle(transform, object->matrix, 0, sizeof object->matrix);
        MOJOSHADER_effectSetRawValueHandle(color, object->color, 0, sizeof object->color);
        MOJOSHADER_effectCommitChanges(effect);
        before_each_draw();
        glDrawElements(GL_TRIANGLES, QUAD_INDICES, GL_UNSIGNED_SHORT, NULL);
    }
    MOJOSHADER_effectEndPass(effect);
    MOJOSHADER_effectEnd(effect);
    MOJOSHADER_glBindProgram(NULL);
}

void mojoshader_draw_as_fna(const Scene *scene)
{
    draw_objects(scene, make_ready);
}

void mojoshader_draw_with_fewest_calls(const Scene *scene)
{
    draw_objects(scene, MOJOSHADER_glProgramReady);
}

void mojoshader_stop(void)
{
    if (effect)
        MOJOSHADER_deleteEffect(effect);
    if (context)
        MOJOSHADER_glDestroyContext(context);
}
