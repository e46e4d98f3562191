/* The pixel tests with an outside witness: FNA's loader, MojoShader, reads our binary, runs its preshaders and
 * translates its shaders. It draws in a context of its own, to and from the device's textures.
 *
 * The device still supplies filters and address modes. A test of any other state, or of a fixed-function stage, is
 * skipped. */
#include "runner.h"

#include "base/names.h"

#include <effigy/bytecode.h>
#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <mojoshader.h>
#include <stdlib.h>

enum { PIXEL_UNITS = 16 };

/* Stands in where a pass sets no vertex shader. */
static const char PASS_THROUGH[] =
    "void main(inout float4 p : POSITION, inout float4 c[2] : COLOR, inout float4 t[8] : TEXCOORD) {}";

typedef struct Draw {
    Run *run;
    Command *command;
    int pass;
    efg_geometry geometry;
    efg_texture *textures[PIXEL_UNITS];
    GLuint texture_names[PIXEL_UNITS], target_names[EFG_MAX_TARGETS], depth_name;
    efg_image target;
    bool is_model_3;
    efg_blob binary;
    efg_bytecode pass_through;
} Draw;

/* ---- What can be drawn this way ---- */

static void skip_unless(bool holds)
{
    if (!holds)
        skip();
}

static bool has_default_render_states(const efg_device *device)
{
    static const struct {
        efg_render_state state;
        uint32_t value;
        const char *kind;
    } DEFAULTS[] = {
#define X(name, spelling, number, values, initial) {EFG_RS_##name, initial, #values},
        EFG_RENDER_STATES(X)
#undef X
    };
    for (int i = 0; i < COUNT_OF(DEFAULTS); i++) {
        uint32_t value =
            same_word(DEFAULTS[i].kind, "FLOAT") ? efg_float_state((float)DEFAULTS[i].value) : DEFAULTS[i].value;
        if (efg_get_render_state(device, DEFAULTS[i].state) != value)
            return false;
    }
    return true;
}

static bool is_plain_geometry(const efg_geometry *geometry)
{
    for (int i = 0; i < geometry->declaration.count; i++) {
        efg_vertex_element element = geometry->declaration.elements[i];
        if (element.type > EFG_ELEMENT_FLOAT4 || element.usage == EFG_USAGE_POSITIONT)
            return false;
    }
    return geometry->primitive <= EFG_TRIANGLE_FAN;
}

static bool is_plain_sampler(const efg_device *device, int unit)
{
    return !efg_get_sampler_state(device, unit, EFG_SAMP_BORDERCOLOR) &&
           !efg_get_sampler_state(device, unit, EFG_SAMP_MIPMAPLODBIAS) &&
           !efg_get_sampler_state(device, unit, EFG_SAMP_MAXMIPLEVEL) &&
           !efg_get_sampler_state(device, unit, EFG_SAMP_SRGBTEXTURE) &&
           efg_get_sampler_state(device, unit, EFG_SAMP_MAXANISOTROPY) == 1;
}

/* The OpenGL name of a texture, which must be no depth map. */
static GLuint plain_texture(efg_texture *texture)
{
    efg_format_info format;
    if (!texture)
        return 0;
    skip_unless(efg_describe_format(efg_describe_texture(texture).format, &format) && !format.is_depth);
    return efg_gl_texture_name(texture);
}

/* ---- Gathering from Effigy ---- */

static void on_texture(void *user, int unit, efg_texture *texture)
{
    skip_unless(unit < PIXEL_UNITS);
    ((Draw *)user)->textures[unit] = texture;
}

/* Runs again the commands of this name that came before the draw. */
static void replay(Draw *draw, const char *name, void (*perform)(Draw *draw, Command *command))
{
    for (const Command *earlier = draw->run->script.items; earlier < draw->command; earlier++) {
        Command command = *earlier;
        command.next = 0;
        if (take_if(&command, name))
            perform(draw, &command);
    }
}

static void perform_bind(Draw *draw, Command *command)
{
    const char *unit = take_word(command);
    on_texture(draw, *unit == 's' ? (int)strtol(unit + 1, NULL, 10) : PIXEL_UNITS, take_texture(draw->run, command));
}

static void gather_textures(Draw *draw)
{
    Run *run = draw->run;
    replay(draw, "bind", perform_bind);
    efg_apply_to(&(efg_state_callbacks){.texture = on_texture}, draw, run->instance, draw->pass);
    for (int i = 0; i < PIXEL_UNITS; i++) {
        draw->texture_names[i] = plain_texture(draw->textures[i]);
        skip_unless(is_plain_sampler(run->device, i));
    }
    efg_targets targets = efg_get_targets(run->device);
    for (int i = 0; i < EFG_MAX_TARGETS; i++)
        draw->target_names[i] = plain_texture(targets.colors[i].texture);
    draw->target = efg_describe_texture(targets.colors[0].texture);
    draw->depth_name = efg_gl_texture_name(targets.depth.texture);
}

/* What efg_write_xnb warns of, MojoShader cannot do. */
static void gather_binaries(Draw *draw)
{
    Run *run = draw->run;
    int messages = run->log->count;
    efg_blob xnb;
    if (!efg_write_xnb(run->effect, NULL, &xnb, run->log))
        command_fail(draw->command, "there is no binary:\n%s", efg_log_text(run->log));
    efg_blob_free(&xnb);
    skip_unless(run->log->count == messages);
    assert_true(efg_write_fxb(run->effect, NULL, &draw->binary, NULL));
    if (efg_pass_shader(run->instance, draw->pass, EFG_STAGE_VERTEX))
        return;
    efg_load_options options = {.profile = draw->is_model_3 ? "vs_3_0" : "vs_2_0"};
    efg_effect *effect = efg_effect_load_memory(PASS_THROUGH, strlen(PASS_THROUGH), NULL, &options, NULL);
    assert_true(efg_shader_bytecode(efg_shader_at(effect, 0), NULL, &draw->pass_through, NULL));
    efg_effect_free(effect);
}

/* Writes a parameter as FNA does, straight into the registers that MojoShader keeps for it. Returns where it ended. */
static unsigned copy_value(const Run *run, efg_param param, const MOJOSHADER_effectValue *value, unsigned at)
{
    efg_param_info info = efg_describe_param(run->effect, param);
    for (int i = 0; i < (info.elements ? info.elements : info.members); i++)
        at = copy_value(run, (info.elements ? efg_element : efg_member_at)(run->effect, param, i), value, at);
    if (info.elements || info.shape > EFG_CLASS_MATRIX_COLUMNS)
        return at;
    float floats[16];
    int32_t ints[16];
    efg_get_floats(run->instance, param, floats, 16);
    efg_get_ints(run->instance, param, ints, 16);
    for (int i = 0; i < info.components; i++) {
        int row = i / info.columns, column = i % info.columns;
        unsigned place = at + (unsigned)(info.column_major ? column * 4 + row : row * 4 + column);
        if (place >= value->value_count)
            continue;
        if (value->type.parameter_type == MOJOSHADER_SYMTYPE_INT ||
            value->type.parameter_type == MOJOSHADER_SYMTYPE_BOOL)
            value->valuesI[place] = ints[i];
        else
            value->valuesF[place] = floats[i];
    }
    return at + 4 * (unsigned)(info.column_major ? info.columns : info.rows);
}

/* ---- OpenGL ---- */

static void bind_targets(const Draw *draw)
{
    GLuint framebuffer;
    GLenum buffers[EFG_MAX_TARGETS];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (GLenum i = 0; i < EFG_MAX_TARGETS; i++) {
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, draw->target_names[i], 0);
        buffers[i] = draw->target_names[i] ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    }
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, draw->depth_name, 0);
    glDrawBuffers(EFG_MAX_TARGETS, buffers);
    glViewportIndexedf(0, 0.5F, 0.5F, (float)draw->target.width, (float)draw->target.height); /* Direct3D's centres */
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glClampColor(GL_CLAMP_VERTEX_COLOR, !draw->is_model_3);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
}

static void bind_texture(const Draw *draw, int unit)
{
    static const GLint ADDRESSES[] = {
        0, GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE, GL_CLAMP_TO_BORDER, GL_MIRROR_CLAMP_TO_EDGE};
    static const GLint FILTERS[3][2] = {{GL_NEAREST, GL_LINEAR},
                                        {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
                                        {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};
    uint32_t states[EFG_SAMP_MIPFILTER + 1];
    for (efg_sampler_state state = EFG_SAMP_ADDRESSU; state <= EFG_SAMP_MIPFILTER; state++)
        states[state] = efg_get_sampler_state(draw->run->device, unit, state);
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, ADDRESSES[states[EFG_SAMP_ADDRESSU]]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, ADDRESSES[states[EFG_SAMP_ADDRESSV]]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_R, ADDRESSES[states[EFG_SAMP_ADDRESSW]]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, FILTERS[0][states[EFG_SAMP_MAGFILTER] > 1]);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        FILTERS[MIN(states[EFG_SAMP_MIPFILTER], 2)][states[EFG_SAMP_MINFILTER] > 1]);
    glSamplerParameteri(sampler, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    glBindSampler((GLuint)unit, sampler);
    glBindTextureUnit((GLuint)unit, draw->texture_names[unit]);
}

static void draw_geometry(const Draw *draw)
{
    static const GLenum PRIMITIVES[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN};
    const efg_geometry *geometry = &draw->geometry;
    int stride = efg_vertex_size(&geometry->declaration, 0);
    for (int i = 0; i < geometry->declaration.count; i++) {
        efg_vertex_element element = geometry->declaration.elements[i];
        MOJOSHADER_glSetVertexAttribute((MOJOSHADER_usage)element.usage, element.index, element.type + 1,
                                        MOJOSHADER_ATTRIBUTE_FLOAT, false, (unsigned)stride,
                                        (const char *)geometry->streams[0].data + element.offset);
    }
    MOJOSHADER_glProgramReady();
    MOJOSHADER_glProgramViewportInfo(draw->target.width, draw->target.height, draw->target.width, draw->target.height,
                                     true);
    glDrawArrays(PRIMITIVES[geometry->primitive], 0, (GLsizei)(geometry->streams[0].size / (size_t)stride));
    glFinish();
}

/* ---- MojoShader ---- */

/* Turns a vertex shader's picture over, as FNA's build of MojoShader does, since a texture's first row is its top. */
static void shader_source(GLuint shader, GLsizei count, const GLchar *const *texts, const GLint *lengths)
{
    const char *text = texts[0], *entry = strstr(text, "void main()");
    if (!strstr(text, "gl_Position")) {
        glShaderSource(shader, count, texts, lengths);
        return;
    }
    const GLchar *parts[] = {text, "#define main place\n", entry,
                             "#undef main\nvoid main() { place(); gl_Position.y = -gl_Position.y; }\n"};
    glShaderSource(shader, COUNT_OF(parts), parts, (GLint[]){(GLint)(entry - text), -1, -1, -1});
}

static void *look_up(const char *name, void *user)
{
    (void)user;
    return strcmp(name, "glShaderSource") == 0 ? (void *)shader_source : (void *)eglGetProcAddress(name);
}

static void *compile_shader(const char *entry, const unsigned char *tokens, const unsigned size,
                            const MOJOSHADER_swizzle *swizzles, const unsigned swizzle_count,
                            const MOJOSHADER_samplerMap *samplers, const unsigned sampler_count)
{
    (void)entry;
    return MOJOSHADER_glCompileShader(tokens, size, swizzles, swizzle_count, samplers, sampler_count);
}

static void perform_register(Draw *draw, Command *command)
{
    float *floats[2];
    int *ints[2];
    unsigned char *bools[2];
    MOJOSHADER_glMapUniformBufferMemory(&floats[0], &ints[0], &bools[0], &floats[1], &ints[1], &bools[1]);
    int stage = choose_word(command, take_word(command), (const char *[]){"vs", "ps"}, 2);
    const char *name = take_word(command);
    long first = strtol(name + 1, NULL, 10);
    Numbers numbers = take_numbers(&draw->run->arena, command);
    for (int i = 0; i < numbers.count; i++) {
        if (*name == 'c')
            floats[stage][first * 4 + i] = (float)numbers.items[i];
        else if (*name == 'i')
            ints[stage][first * 4 + i] = (int)numbers.items[i];
        else
            bools[stage][first + i] = numbers.items[i] != 0;
    }
    MOJOSHADER_glUnmapUniformBufferMemory();
}

/* Returns MojoShader's complaint, or null. */
static const char *draw_effect(Draw *draw)
{
    const MOJOSHADER_effectShaderContext back_end = {compile_shader,
                                                     (MOJOSHADER_shaderAddRefFunc)MOJOSHADER_glShaderAddRef,
                                                     (MOJOSHADER_deleteShaderFunc)MOJOSHADER_glDeleteShader,
                                                     (MOJOSHADER_getParseDataFunc)MOJOSHADER_glGetShaderParseData,
                                                     (MOJOSHADER_bindShadersFunc)MOJOSHADER_glBindShaders,
                                                     (MOJOSHADER_getBoundShadersFunc)MOJOSHADER_glGetBoundShaders,
                                                     MOJOSHADER_glMapUniformBufferMemory,
                                                     MOJOSHADER_glUnmapUniformBufferMemory,
                                                     .getError = MOJOSHADER_glGetError};
    Run *run = draw->run;
    MOJOSHADER_effect *effect = MOJOSHADER_compileEffect((const void *)draw->binary.data, (unsigned)draw->binary.size,
                                                         NULL, 0, NULL, 0, &back_end);
    if (effect->error_count)
        return effect->errors[0].error;
    for (int i = 0; i < effect->param_count; i++)
        copy_value(run, efg_param_at(run->effect, i), &effect->params[i].value, 0);
    MOJOSHADER_glShader *vertex = NULL, *pixel = NULL, *stand_in = NULL;
    if (draw->pass_through.size)
        stand_in = compile_shader(NULL, (const void *)draw->pass_through.tokens, (unsigned)draw->pass_through.size,
                                  NULL, 0, NULL, 0);
    MOJOSHADER_effectStateChanges changes = {0};
    MOJOSHADER_effectSetTechnique(effect, &effect->techniques[efg_get_technique(run->instance)]);
    MOJOSHADER_effectBegin(effect, &(unsigned){0}, false, &changes);
    MOJOSHADER_effectBeginPass(effect, (unsigned)draw->pass);
    MOJOSHADER_glGetBoundShaders(&vertex, &pixel);
    if (stand_in && pixel)
        MOJOSHADER_glBindShaders(stand_in, pixel);
    MOJOSHADER_glGetBoundShaders(&vertex, &pixel);
    const char *complaint = vertex && pixel ? NULL : arena_format(&run->arena, "%s", MOJOSHADER_glGetError());
    if (!complaint)
        draw_geometry(draw);
    MOJOSHADER_effectEndPass(effect);
    MOJOSHADER_effectEnd(effect);
    MOJOSHADER_glBindShaders(NULL, NULL);
    if (stand_in)
        MOJOSHADER_glDeleteShader(stand_in);
    MOJOSHADER_deleteEffect(effect);
    return complaint;
}

/* Each draw has fresh contexts, so that nothing is left from the last. */
static const char *draw_in_own_context(Draw *draw)
{
    efg_finish(draw->run->device);
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, eglGetCurrentContext(), NULL);
    assert_non_null(context);
    efg_end(draw->run->device);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    MOJOSHADER_glContext *mojoshader =
        MOJOSHADER_glCreateContext(MOJOSHADER_PROFILE_GLSL120, look_up, NULL, NULL, NULL, NULL);
    assert_non_null(mojoshader);
    MOJOSHADER_glMakeContextCurrent(mojoshader);
    bind_targets(draw);
    for (int unit = 0; unit < PIXEL_UNITS; unit++)
        if (draw->texture_names[unit])
            bind_texture(draw, unit);
    replay(draw, "register", perform_register);
    const char *complaint = draw_effect(draw);
    MOJOSHADER_glDestroyContext(mojoshader);
    assert_true(efg_begin(draw->run->device));
    eglDestroyContext(display, context);
    return complaint;
}

/* ---- The route ---- */

static void command_draw(Run *run, Command *command)
{
    Draw draw = {run, command, .geometry = run_geometry(run)};
    if (at_number(command))
        draw.pass = take_int(command);
    else if (*peek_word(command))
        draw.pass = efg_find_pass(run->effect, efg_get_technique(run->instance), take_word(command));
    assert_true(efg_apply(run->device, run->instance, draw.pass));
    const efg_shader *pixel = efg_pass_shader(run->instance, draw.pass, EFG_STAGE_PIXEL);
    skip_unless(pixel && has_default_render_states(run->device) && is_plain_geometry(&draw.geometry));
    draw.is_model_3 = efg_describe_shader(pixel).major == 3;
    gather_textures(&draw);
    gather_binaries(&draw);
    const char *complaint = draw_in_own_context(&draw);
    efg_blob_free(&draw.binary);
    efg_bytecode_free(&draw.pass_through);
    if (complaint)
        command_fail(command, "MojoShader says: %s", complaint);
}

static bool intercept(Run *run, Command *command)
{
    static const char *const LEFT_TO_RUNNER[] = {"set",       "register", "state", "reset", "texture",
                                                 "bind",      "target",   "clear", "quad",  "vertices",
                                                 "technique", "expect",   "skip",  "refuse"};
    if (take_if(command, "draw")) {
        command_draw(run, command);
        return true;
    }
    for (int i = 0; i < COUNT_OF(LEFT_TO_RUNNER); i++)
        if (same_word(peek_word(command), LEFT_TO_RUNNER[i]) && !strstr(command->text, "samples"))
            return false;
    skip();
    return true;
}

int main(int argc, char **argv)
{
    return run_pixel_tests(&(Route){.name = "mojoshader", .device.software = true, .intercept = intercept}, argc, argv);
}
