/* Taking a context's state over from the caller, and handing it back. */
#include "render/gl/gl.h"

/* Which contexts have a state. */
typedef enum Where { EVERYWHERE, DESKTOP, COMPATIBILITY, FIXED_RESTART, SRGB_CONTROL, WITH_FEATURE } Where;

typedef struct Switch {
    GLenum capability;
    Where where;
    uint32_t feature;
} Switch;

/* Each is off once the state is taken over, until a pipeline turns it on. */
static const Switch SWITCHES[] = {
    {GL_BLEND, EVERYWHERE, 0},
    {GL_CULL_FACE, EVERYWHERE, 0},
    {GL_DEPTH_TEST, EVERYWHERE, 0},
    {GL_DITHER, EVERYWHERE, 0},
    {GL_POLYGON_OFFSET_FILL, EVERYWHERE, 0},
    {GL_RASTERIZER_DISCARD, EVERYWHERE, 0},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, EVERYWHERE, 0},
    {GL_SAMPLE_COVERAGE, EVERYWHERE, 0},
    {GL_SCISSOR_TEST, EVERYWHERE, 0},
    {GL_STENCIL_TEST, EVERYWHERE, 0},
    {GL_COLOR_LOGIC_OP, DESKTOP, 0},
    {GL_DEPTH_CLAMP, DESKTOP, 0},
    {GL_LINE_SMOOTH, DESKTOP, 0},
    {GL_POLYGON_SMOOTH, DESKTOP, 0},
    {GL_PRIMITIVE_RESTART, DESKTOP, 0},
    {GL_PROGRAM_POINT_SIZE, DESKTOP, 0},
    {GL_SAMPLE_ALPHA_TO_ONE, DESKTOP, 0},
    {GL_TEXTURE_CUBE_MAP_SEAMLESS, DESKTOP, 0},
    {GL_ALPHA_TEST, COMPATIBILITY, 0},
    {GL_POINT_SPRITE, COMPATIBILITY, 0},
    {GL_PRIMITIVE_RESTART_FIXED_INDEX, FIXED_RESTART, 0},
    {GL_FRAMEBUFFER_SRGB, SRGB_CONTROL, 0},
    {GL_POLYGON_OFFSET_LINE, WITH_FEATURE, EFG_FEATURE_FILL_MODES},
    {GL_POLYGON_OFFSET_POINT, WITH_FEATURE, EFG_FEATURE_FILL_MODES},
    {GL_MULTISAMPLE, WITH_FEATURE, EFG_FEATURE_SINGLE_SAMPLE},
    {GL_SAMPLE_MASK, WITH_FEATURE, EFG_FEATURE_SAMPLE_MASK},
    {GL_CLIP_DISTANCE0, WITH_FEATURE, EFG_FEATURE_CLIP_PLANES},
    {GL_CLIP_DISTANCE1, WITH_FEATURE, EFG_FEATURE_CLIP_PLANES},
    {GL_CLIP_DISTANCE2, WITH_FEATURE, EFG_FEATURE_CLIP_PLANES},
    {GL_CLIP_DISTANCE3, WITH_FEATURE, EFG_FEATURE_CLIP_PLANES},
    {GL_CLIP_DISTANCE4, WITH_FEATURE, EFG_FEATURE_CLIP_PLANES},
    {GL_CLIP_DISTANCE5, WITH_FEATURE, EFG_FEATURE_CLIP_PLANES},
    {GL_CLIP_DISTANCE6, WITH_FEATURE, EFG_FEATURE_CLIP_PLANES},
    {GL_CLIP_DISTANCE7, WITH_FEATURE, EFG_FEATURE_CLIP_PLANES},
};

/* With the values that the back end needs. */
static const struct {
    GLenum name;
    GLint value;
    Where where;
} PIXEL_STORES[] = {
    {GL_PACK_ALIGNMENT, 1, EVERYWHERE},      {GL_PACK_ROW_LENGTH, 0, EVERYWHERE},
    {GL_PACK_SKIP_PIXELS, 0, EVERYWHERE},    {GL_PACK_SKIP_ROWS, 0, EVERYWHERE},
    {GL_UNPACK_ALIGNMENT, 1, EVERYWHERE},    {GL_UNPACK_ROW_LENGTH, 0, EVERYWHERE},
    {GL_UNPACK_SKIP_PIXELS, 0, EVERYWHERE},  {GL_UNPACK_SKIP_ROWS, 0, EVERYWHERE},
    {GL_UNPACK_IMAGE_HEIGHT, 0, EVERYWHERE}, {GL_UNPACK_SKIP_IMAGES, 0, EVERYWHERE},
    {GL_PACK_SWAP_BYTES, 0, DESKTOP},        {GL_UNPACK_SWAP_BYTES, 0, DESKTOP},
};

static const struct {
    GLenum target, binding;
} BUFFERS[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},           {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING}, {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},       {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
};

static const GLenum TEXTURE_BINDINGS[TEXTURE_KINDS] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_CUBE_MAP,
                                                       GL_TEXTURE_BINDING_3D};

enum { MAX_DRAW_BUFFERS = 8 };

typedef struct SavedBlock {
    GLint64 buffer, start, size;
} SavedBlock;

typedef struct SavedBindings {
    GLint program, vertex_array, drawing, reading, renderbuffer, buffers[COUNT_OF(BUFFERS)];
    SavedBlock blocks[BLOCK_BINDINGS];
    GLint active_texture, textures[UNIT_COUNT][TEXTURE_KINDS], samplers[UNIT_COUNT];
    GLint buffer_texture; /* of the spare unit */
} SavedBindings;

typedef struct SavedStencil {
    GLint function, reference, fail, depth_fail, pass;
    GLint64 read_mask, write_mask;
} SavedStencil;

typedef struct SavedOutput {
    GLint source[2], target[2], equation[2], depth_function, depth_mask, sample_mask;
    GLfloat blend_color[4], clear_color[4];
    SavedStencil stencil[2];
    int draw_buffers; /* that have a mask and a blend switch of their own */
    GLint masks[MAX_DRAW_BUFFERS][4];
    bool blends[MAX_DRAW_BUFFERS];
} SavedOutput;

typedef struct SavedRaster {
    GLint viewport[4], scissor[4], cull_face, front_face, polygon_mode[2];
    GLint provoking_vertex, sprite_origin, clip_origin, clip_depth;
    GLfloat depth_range[2], offset_factor, offset_units, line_width;
} SavedRaster;

struct CallerState {
    bool switches[COUNT_OF(SWITCHES)];
    GLint pixel_stores[COUNT_OF(PIXEL_STORES)];
    SavedBindings bindings;
    SavedOutput output;
    SavedRaster raster;
};

static bool exists(const Gpu *gpu, Where where, uint32_t feature)
{
    switch (where) {
    case DESKTOP:
        return !gpu->es;
    case COMPATIBILITY:
        return gpu->compatibility;
    case FIXED_RESTART:
        return gpu->es || gpu->version >= 43;
    case SRGB_CONTROL:
        return gpu->controls_srgb_writes;
    case WITH_FEATURE:
        return gl_has(gpu, feature);
    default:
        return true;
    }
}

static void set_clip_control(const Gpu *gpu, GLenum origin, GLenum depth)
{
    if (gpu->es)
        glClipControlEXT(origin, depth);
    else
        glClipControl(origin, depth);
}

static void save_bindings(SavedBindings *saved)
{
    saved->program = gl_integer(GL_CURRENT_PROGRAM);
    saved->vertex_array = gl_integer(GL_VERTEX_ARRAY_BINDING);
    saved->drawing = gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    saved->reading = gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    saved->renderbuffer = gl_integer(GL_RENDERBUFFER_BINDING);
    for (int i = 0; i < COUNT_OF(BUFFERS); i++)
        saved->buffers[i] = gl_integer(BUFFERS[i].binding);
    for (int i = 0; i < BLOCK_BINDINGS; i++) {
        glGetInteger64i_v(GL_UNIFORM_BUFFER_BINDING, i, &saved->blocks[i].buffer);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_START, i, &saved->blocks[i].start);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, i, &saved->blocks[i].size);
    }
    saved->active_texture = gl_integer(GL_ACTIVE_TEXTURE);
}

static bool holds_records(const Gpu *gpu, int unit)
{
    return unit == SPARE_UNIT && gl_has(gpu, EFG_FEATURE_SHARED_MEMORY);
}

static void restore_bindings(const Gpu *gpu, const SavedBindings *saved)
{
    /* What the caller had deleted while it was bound went when we unbound it. */
    glUseProgram(glIsProgram(saved->program) ? saved->program : 0);
    glBindVertexArray(saved->vertex_array);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, saved->drawing);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, saved->reading);
    glBindRenderbuffer(GL_RENDERBUFFER, saved->renderbuffer);
    for (int i = 0; i < BLOCK_BINDINGS; i++) {
        SavedBlock block = saved->blocks[i];
        if (block.buffer && block.size)
            glBindBufferRange(GL_UNIFORM_BUFFER, i, (GLuint)block.buffer, block.start, block.size);
        else
            glBindBufferBase(GL_UNIFORM_BUFFER, i, (GLuint)block.buffer);
    }
    for (int i = 0; i < COUNT_OF(BUFFERS); i++)
        glBindBuffer(BUFFERS[i].target, saved->buffers[i]);
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        if (!gpu->units[unit].is_taken)
            continue;
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindSampler(unit, saved->samplers[unit]);
        for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
            GLuint texture = saved->textures[unit][kind];
            glBindTexture(GL_TEXTURE_TARGETS[kind], texture && glIsTexture(texture) ? texture : 0);
        }
        if (holds_records(gpu, unit))
            glBindTexture(GL_TEXTURE_BUFFER, glIsTexture(saved->buffer_texture) ? saved->buffer_texture : 0);
    }
    glActiveTexture(saved->active_texture);
}

static SavedStencil save_stencil(bool back)
{
    SavedStencil saved = {.function = gl_integer(back ? GL_STENCIL_BACK_FUNC : GL_STENCIL_FUNC),
                          .reference = gl_integer(back ? GL_STENCIL_BACK_REF : GL_STENCIL_REF),
                          .fail = gl_integer(back ? GL_STENCIL_BACK_FAIL : GL_STENCIL_FAIL),
                          .depth_fail = gl_integer(back ? GL_STENCIL_BACK_PASS_DEPTH_FAIL : GL_STENCIL_PASS_DEPTH_FAIL),
                          .pass = gl_integer(back ? GL_STENCIL_BACK_PASS_DEPTH_PASS : GL_STENCIL_PASS_DEPTH_PASS)};
    glGetInteger64v(back ? GL_STENCIL_BACK_VALUE_MASK : GL_STENCIL_VALUE_MASK, &saved.read_mask);
    glGetInteger64v(back ? GL_STENCIL_BACK_WRITEMASK : GL_STENCIL_WRITEMASK, &saved.write_mask);
    return saved;
}

static void restore_stencil(GLenum face, const SavedStencil *saved)
{
    glStencilFuncSeparate(face, saved->function, saved->reference, (GLuint)saved->read_mask);
    glStencilOpSeparate(face, saved->fail, saved->depth_fail, saved->pass);
    glStencilMaskSeparate(face, (GLuint)saved->write_mask);
}

static void save_output(const Gpu *gpu, SavedOutput *saved)
{
    *saved = (SavedOutput){.source = {gl_integer(GL_BLEND_SRC_RGB), gl_integer(GL_BLEND_SRC_ALPHA)},
                           .target = {gl_integer(GL_BLEND_DST_RGB), gl_integer(GL_BLEND_DST_ALPHA)},
                           .equation = {gl_integer(GL_BLEND_EQUATION_RGB), gl_integer(GL_BLEND_EQUATION_ALPHA)},
                           .depth_function = gl_integer(GL_DEPTH_FUNC),
                           .depth_mask = gl_integer(GL_DEPTH_WRITEMASK),
                           .stencil = {save_stencil(false), save_stencil(true)}};
    glGetFloatv(GL_BLEND_COLOR, saved->blend_color);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, saved->clear_color);
    glGetIntegerv(GL_COLOR_WRITEMASK, saved->masks[0]);
    if (gl_has(gpu, EFG_FEATURE_SAMPLE_MASK))
        glGetIntegeri_v(GL_SAMPLE_MASK_VALUE, 0, &saved->sample_mask);
    if (gl_has(gpu, EFG_FEATURE_TARGET_MASKS))
        saved->draw_buffers = gl_integer(GL_MAX_DRAW_BUFFERS);
    saved->draw_buffers = MIN(saved->draw_buffers, MAX_DRAW_BUFFERS);
    for (int i = 1; i < saved->draw_buffers; i++) {
        glGetIntegeri_v(GL_COLOR_WRITEMASK, i, saved->masks[i]);
        saved->blends[i] = glIsEnabledi(GL_BLEND, i);
    }
}

static void restore_output(const Gpu *gpu, const SavedOutput *saved)
{
    glBlendFuncSeparate(saved->source[0], saved->target[0], saved->source[1], saved->target[1]);
    glBlendEquationSeparate(saved->equation[0], saved->equation[1]);
    glBlendColor(saved->blend_color[0], saved->blend_color[1], saved->blend_color[2], saved->blend_color[3]);
    glClearColor(saved->clear_color[0], saved->clear_color[1], saved->clear_color[2], saved->clear_color[3]);
    glDepthFunc(saved->depth_function);
    glDepthMask(saved->depth_mask);
    restore_stencil(GL_FRONT, &saved->stencil[0]);
    restore_stencil(GL_BACK, &saved->stencil[1]);
    glColorMask(saved->masks[0][0], saved->masks[0][1], saved->masks[0][2], saved->masks[0][3]);
    if (gl_has(gpu, EFG_FEATURE_SAMPLE_MASK))
        glSampleMaski(0, saved->sample_mask);
    for (int i = 1; i < saved->draw_buffers; i++) {
        glColorMaski(i, saved->masks[i][0], saved->masks[i][1], saved->masks[i][2], saved->masks[i][3]);
        if (saved->blends[i])
            glEnablei(GL_BLEND, i);
        else
            glDisablei(GL_BLEND, i);
    }
}

static void save_raster(const Gpu *gpu, SavedRaster *saved)
{
    glGetIntegerv(GL_VIEWPORT, saved->viewport);
    glGetIntegerv(GL_SCISSOR_BOX, saved->scissor);
    glGetFloatv(GL_DEPTH_RANGE, saved->depth_range);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &saved->offset_factor);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &saved->offset_units);
    glGetFloatv(GL_LINE_WIDTH, &saved->line_width);
    saved->cull_face = gl_integer(GL_CULL_FACE_MODE);
    saved->front_face = gl_integer(GL_FRONT_FACE);
    if (gl_has(gpu, EFG_FEATURE_FILL_MODES))
        glGetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    if (gl_has(gpu, EFG_FEATURE_FIRST_VERTEX))
        saved->provoking_vertex = gl_integer(GL_PROVOKING_VERTEX);
    if (gl_has(gpu, EFG_FEATURE_DEPTH_RANGE)) {
        saved->clip_origin = gl_integer(GL_CLIP_ORIGIN);
        saved->clip_depth = gl_integer(GL_CLIP_DEPTH_MODE);
    }
    if (!gpu->es)
        saved->sprite_origin = gl_integer(GL_POINT_SPRITE_COORD_ORIGIN);
}

static void restore_raster(const Gpu *gpu, const SavedRaster *saved)
{
    glViewport(saved->viewport[0], saved->viewport[1], saved->viewport[2], saved->viewport[3]);
    glScissor(saved->scissor[0], saved->scissor[1], saved->scissor[2], saved->scissor[3]);
    gl_set_depth_range(gpu, saved->depth_range);
    glPolygonOffset(saved->offset_factor, saved->offset_units);
    glLineWidth(saved->line_width);
    glCullFace(saved->cull_face);
    glFrontFace(saved->front_face);
    if (gl_has(gpu, EFG_FEATURE_FILL_MODES))
        gl_set_polygon_mode(gpu, saved->polygon_mode[0]);
    if (gl_has(gpu, EFG_FEATURE_FIRST_VERTEX))
        glProvokingVertex(saved->provoking_vertex);
    if (gl_has(gpu, EFG_FEATURE_DEPTH_RANGE))
        set_clip_control(gpu, saved->clip_origin, saved->clip_depth);
    if (!gpu->es)
        glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, saved->sprite_origin);
}

CallerState *caller_state_create(Gpu *gpu)
{
    return gl_allocate(gpu, sizeof(CallerState));
}

void caller_state_save(const Gpu *gpu, CallerState *state)
{
    for (int i = 0; i < COUNT_OF(SWITCHES); i++)
        if (exists(gpu, SWITCHES[i].where, SWITCHES[i].feature))
            state->switches[i] = glIsEnabled(SWITCHES[i].capability);
    for (int i = 0; i < COUNT_OF(PIXEL_STORES); i++)
        if (exists(gpu, PIXEL_STORES[i].where, 0))
            state->pixel_stores[i] = gl_integer(PIXEL_STORES[i].name);
    save_bindings(&state->bindings);
    save_output(gpu, &state->output);
    save_raster(gpu, &state->raster);
}

void caller_state_restore(const Gpu *gpu, const CallerState *state)
{
    for (int i = 0; i < COUNT_OF(SWITCHES); i++)
        if (exists(gpu, SWITCHES[i].where, SWITCHES[i].feature))
            gl_switch(SWITCHES[i].capability, state->switches[i]);
    for (int i = 0; i < COUNT_OF(PIXEL_STORES); i++)
        if (exists(gpu, PIXEL_STORES[i].where, 0))
            glPixelStorei(PIXEL_STORES[i].name, state->pixel_stores[i]);
    restore_bindings(gpu, &state->bindings);
    restore_output(gpu, &state->output);
    restore_raster(gpu, &state->raster);
}

static void reset_bindings(Gpu *gpu)
{
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, gpu->framebuffer = gpu->drawing);
    glBindVertexArray(gpu->vertex_array = gpu->no_vertices);
    glUseProgram(gpu->program = 0);
    gpu->active_unit = -1;
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        gpu->units[unit].is_taken = false;
        gpu->units[unit].texture = NULL;
    }
}

void gl_take_unit(Gpu *gpu, int unit)
{
    if (gpu->caller) {
        SavedBindings *saved = &gpu->caller->bindings;
        saved->samplers[unit] = gl_integer(GL_SAMPLER_BINDING);
        if (holds_records(gpu, unit))
            saved->buffer_texture = gl_integer(GL_TEXTURE_BINDING_BUFFER);
        for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
            saved->textures[unit][kind] = gl_integer(TEXTURE_BINDINGS[kind]);
            glBindTexture(GL_TEXTURE_TARGETS[kind], 0);
        }
    }
    glBindSampler(unit, gpu->units[unit].sampler);
    gpu->units[unit].is_taken = true;
}

void gl_take_over(Gpu *gpu)
{
    for (int i = 0; i < COUNT_OF(SWITCHES); i++)
        if (exists(gpu, SWITCHES[i].where, SWITCHES[i].feature))
            glDisable(SWITCHES[i].capability);
    for (int i = 0; i < COUNT_OF(PIXEL_STORES); i++)
        if (exists(gpu, PIXEL_STORES[i].where, 0))
            glPixelStorei(PIXEL_STORES[i].name, PIXEL_STORES[i].value);
    glLineWidth(1);
    if (!gpu->es) {
        glEnable(GL_PROGRAM_POINT_SIZE);
        glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT);
    }
    if (gpu->compatibility)
        glEnable(GL_POINT_SPRITE);
    if (gl_has(gpu, EFG_FEATURE_FIRST_VERTEX))
        glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    if (gl_has(gpu, EFG_FEATURE_DEPTH_RANGE))
        set_clip_control(gpu, GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    reset_bindings(gpu);
    gpu->pipeline_is_known = false;
}
