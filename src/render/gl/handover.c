/* Taking a context's state over from the caller, and handing it back.
 *
 * Each call of OpenGL costs far more than the back end's own work, so state is taken part by part, as it is needed. */
#include "render/gl/gl.h"

/* With the values that the back end needs. OpenGL ES lacks the last two. */
static const struct {
    GLenum name;
    GLint value;
} PIXEL_STORES[] = {
    {GL_PACK_ALIGNMENT, 1},      {GL_PACK_ROW_LENGTH, 0},    {GL_PACK_SKIP_PIXELS, 0},   {GL_PACK_SKIP_ROWS, 0},
    {GL_UNPACK_ALIGNMENT, 1},    {GL_UNPACK_ROW_LENGTH, 0},  {GL_UNPACK_SKIP_PIXELS, 0}, {GL_UNPACK_SKIP_ROWS, 0},
    {GL_UNPACK_IMAGE_HEIGHT, 0}, {GL_UNPACK_SKIP_IMAGES, 0}, {GL_PACK_SWAP_BYTES, 0},    {GL_UNPACK_SWAP_BYTES, 0},
};

static const struct {
    GLenum target, binding;
} BUFFERS[] = {
    {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
};

static const GLenum TEXTURE_BINDINGS[TEXTURE_KINDS] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_CUBE_MAP,
                                                       GL_TEXTURE_BINDING_3D};

enum { MAX_DRAW_BUFFERS = 8 };

typedef struct SavedBlock {
    GLint64 buffer, start, size;
} SavedBlock;

typedef struct SavedStencil {
    GLint function, reference, fail, depth_fail, pass;
    GLint64 read_mask, write_mask;
} SavedStencil;

struct CallerState {
    GLint program, vertex_array, drawing;

    GLint active_texture, textures[UNIT_COUNT][TEXTURE_KINDS], samplers[UNIT_COUNT];
    GLint buffer_texture;

    GLint buffers[COUNT_OF(BUFFERS)];
    SavedBlock blocks[BLOCK_BINDINGS];

    GLint pixel_stores[COUNT_OF(PIXEL_STORES)], pack_buffer, unpack_buffer, reading, renderbuffer;

    Switches switches;
    GLint viewport[4], front_face, polygon_mode[2], provoking_vertex, clip_origin, clip_depth;
    GLfloat depth_range[2];

    GLint masks[MAX_DRAW_BUFFERS][4];
    bool blends[MAX_DRAW_BUFFERS];

    GLint sprite_origin;
    GLfloat line_width;

    GLint source[2], target[2], equation[2];
    GLfloat blend_color[4];
    GLint depth_function, depth_mask;
    GLfloat offset_factor, offset_units;
    SavedStencil stencil[2];
    GLint scissor[4], cull_face, sample_mask;
    GLfloat clear_color[4];
};

/* ---- Bindings ---- */

static void take_bindings(Gpu *gpu, CallerState *saved)
{
    gpu->program = 0; /* none of ours */
    saved->program = gl_integer(GL_CURRENT_PROGRAM);
    gpu->vertex_array = saved->vertex_array = gl_integer(GL_VERTEX_ARRAY_BINDING);
    gpu->framebuffer = saved->drawing = gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
}

/* What the caller had deleted while it was bound went when we unbound it. */
static void return_bindings(Gpu *gpu, const CallerState *saved)
{
    glUseProgram(glIsProgram(saved->program) ? saved->program : 0);
    gl_bind_vertex_array(gpu, saved->vertex_array);
    gl_bind_drawing(gpu, saved->drawing);
}

static void take_units(Gpu *gpu, CallerState *saved)
{
    saved->active_texture = gl_integer(GL_ACTIVE_TEXTURE);
    gpu->active_unit = saved->active_texture - GL_TEXTURE0;
}

void gl_take_unit(Gpu *gpu, int unit)
{
    CallerState *saved = gpu->caller;
    saved->samplers[unit] = gl_integer(GL_SAMPLER_BINDING);
    for (int kind = 0; kind < TEXTURE_KINDS; kind++) {
        saved->textures[unit][kind] = gl_integer(TEXTURE_BINDINGS[kind]);
        if (saved->textures[unit][kind])
            glBindTexture(GL_TEXTURE_TARGETS[kind], 0);
    }
    glBindSampler(unit, gpu->units[unit].sampler);
    gpu->units[unit].is_taken = true;
}

static void return_texture(GLenum target, GLuint texture)
{
    glBindTexture(target, texture && glIsTexture(texture) ? texture : 0);
}

static void return_units(Gpu *gpu, const CallerState *saved)
{
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        if (!gpu->units[unit].is_taken)
            continue;
        gl_activate_unit(gpu, unit);
        glBindSampler(unit, saved->samplers[unit]);
        for (int kind = 0; kind < TEXTURE_KINDS; kind++)
            return_texture(GL_TEXTURE_TARGETS[kind], saved->textures[unit][kind]);
    }
    gl_activate_unit(gpu, saved->active_texture - GL_TEXTURE0);
}

static void take_buffer_texture(Gpu *gpu, CallerState *saved)
{
    gl_activate_unit(gpu, SPARE_UNIT);
    saved->buffer_texture = gl_integer(GL_TEXTURE_BINDING_BUFFER);
}

static void return_buffer_texture(Gpu *gpu, const CallerState *saved)
{
    gl_activate_unit(gpu, SPARE_UNIT);
    return_texture(GL_TEXTURE_BUFFER, saved->buffer_texture);
}

static void take_buffers(Gpu *gpu, CallerState *saved)
{
    (void)gpu;
    for (int i = 0; i < COUNT_OF(BUFFERS); i++)
        saved->buffers[i] = gl_integer(BUFFERS[i].binding);
    for (int i = 0; i < BLOCK_BINDINGS; i++) {
        glGetInteger64i_v(GL_UNIFORM_BUFFER_BINDING, i, &saved->blocks[i].buffer);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_START, i, &saved->blocks[i].start);
        glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, i, &saved->blocks[i].size);
    }
}

static void return_buffers(Gpu *gpu, const CallerState *saved)
{
    (void)gpu;
    for (int i = 0; i < BLOCK_BINDINGS; i++) {
        SavedBlock block = saved->blocks[i];
        if (block.buffer && block.size)
            glBindBufferRange(GL_UNIFORM_BUFFER, i, (GLuint)block.buffer, block.start, block.size);
        else
            glBindBufferBase(GL_UNIFORM_BUFFER, i, (GLuint)block.buffer);
    }
    for (int i = 0; i < COUNT_OF(BUFFERS); i++)
        glBindBuffer(BUFFERS[i].target, saved->buffers[i]);
}

static int pixel_store_count(const Gpu *gpu)
{
    return COUNT_OF(PIXEL_STORES) - (gpu->es ? 2 : 0);
}

static void take_transfers(Gpu *gpu, CallerState *saved)
{
    for (int i = 0; i < pixel_store_count(gpu); i++) {
        saved->pixel_stores[i] = gl_integer(PIXEL_STORES[i].name);
        glPixelStorei(PIXEL_STORES[i].name, PIXEL_STORES[i].value);
    }
    saved->pack_buffer = gl_integer(GL_PIXEL_PACK_BUFFER_BINDING);
    saved->unpack_buffer = gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING);
    saved->reading = gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    saved->renderbuffer = gl_integer(GL_RENDERBUFFER_BINDING);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

static void return_transfers(Gpu *gpu, const CallerState *saved)
{
    for (int i = 0; i < pixel_store_count(gpu); i++)
        glPixelStorei(PIXEL_STORES[i].name, saved->pixel_stores[i]);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, saved->pack_buffer);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, saved->unpack_buffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, saved->reading);
    glBindRenderbuffer(GL_RENDERBUFFER, saved->renderbuffer);
}

/* ---- What bears on any draw ---- */

static void set_clip_control(const Gpu *gpu, GLenum origin, GLenum depth)
{
    if (gpu->es)
        glClipControlEXT(origin, depth);
    else
        glClipControl(origin, depth);
}

static void take_raster(Gpu *gpu, CallerState *saved)
{
    gl_read_switches(gpu);
    saved->switches = gpu->switches_on;
    glGetIntegerv(GL_VIEWPORT, saved->viewport);
    glGetFloatv(GL_DEPTH_RANGE, saved->depth_range);
    saved->front_face = gl_integer(GL_FRONT_FACE);
    if (gl_has(gpu, EFG_FEATURE_FILL_MODES))
        glGetIntegerv(GL_POLYGON_MODE, saved->polygon_mode);
    if (gl_has(gpu, EFG_FEATURE_FIRST_VERTEX)) {
        saved->provoking_vertex = gl_integer(GL_PROVOKING_VERTEX);
        glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    }
    if (gl_has(gpu, EFG_FEATURE_DEPTH_RANGE)) {
        saved->clip_origin = gl_integer(GL_CLIP_ORIGIN);
        saved->clip_depth = gl_integer(GL_CLIP_DEPTH_MODE);
        set_clip_control(gpu, GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
}

static void return_raster(Gpu *gpu, const CallerState *saved)
{
    gl_set_switches(gpu, saved->switches);
    glViewport(saved->viewport[0], saved->viewport[1], saved->viewport[2], saved->viewport[3]);
    gl_set_depth_range(gpu, saved->depth_range);
    glFrontFace(saved->front_face);
    if (gl_has(gpu, EFG_FEATURE_FILL_MODES))
        gl_set_polygon_mode(gpu, saved->polygon_mode[0]);
    if (gl_has(gpu, EFG_FEATURE_FIRST_VERTEX))
        glProvokingVertex(saved->provoking_vertex);
    if (gl_has(gpu, EFG_FEATURE_DEPTH_RANGE))
        set_clip_control(gpu, saved->clip_origin, saved->clip_depth);
}

/* How many draw buffers have a mask and a blend switch of their own. */
static int separate_outputs(const Gpu *gpu)
{
    return MIN(gpu->separate_outputs, MAX_DRAW_BUFFERS);
}

/* Leaves every draw buffer's blend switch as the common one, which in NVIDIA's driver need not be the first's. */
static void take_outputs(Gpu *gpu, CallerState *saved)
{
    bool blends = gpu->switches_on & SWITCH_BIT(SWITCH_BLEND);
    if (!separate_outputs(gpu))
        glGetIntegerv(GL_COLOR_WRITEMASK, saved->masks[0]);
    for (int i = 0; i < separate_outputs(gpu); i++) {
        glGetIntegeri_v(GL_COLOR_WRITEMASK, i, saved->masks[i]);
        saved->blends[i] = glIsEnabledi(GL_BLEND, i);
        if (saved->blends[i] != blends)
            (blends ? glEnablei : glDisablei)(GL_BLEND, i);
    }
}

static void return_outputs(Gpu *gpu, const CallerState *saved)
{
    bool blends = saved->switches & SWITCH_BIT(SWITCH_BLEND);
    gl_set_switches(gpu, saved->switches);
    glColorMask(saved->masks[0][0], saved->masks[0][1], saved->masks[0][2], saved->masks[0][3]);
    for (int i = 0; i < separate_outputs(gpu); i++) {
        if (memcmp(saved->masks[i], saved->masks[0], sizeof saved->masks[0]) != 0)
            glColorMaski(i, saved->masks[i][0], saved->masks[i][1], saved->masks[i][2], saved->masks[i][3]);
        if (saved->blends[i] != blends)
            (blends ? glDisablei : glEnablei)(GL_BLEND, i);
    }
}

/* ---- What bears only on some ---- */

static void take_points_and_lines(Gpu *gpu, CallerState *saved)
{
    glGetFloatv(GL_LINE_WIDTH, &saved->line_width);
    glLineWidth(1);
    if (!gpu->es) {
        saved->sprite_origin = gl_integer(GL_POINT_SPRITE_COORD_ORIGIN);
        glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT);
    }
}

static void return_points_and_lines(Gpu *gpu, const CallerState *saved)
{
    glLineWidth(saved->line_width);
    if (!gpu->es)
        glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, saved->sprite_origin);
}

static void take_blending(Gpu *gpu, CallerState *saved)
{
    (void)gpu;
    for (int alpha = 0; alpha < 2; alpha++) {
        saved->source[alpha] = gl_integer(alpha ? GL_BLEND_SRC_ALPHA : GL_BLEND_SRC_RGB);
        saved->target[alpha] = gl_integer(alpha ? GL_BLEND_DST_ALPHA : GL_BLEND_DST_RGB);
        saved->equation[alpha] = gl_integer(alpha ? GL_BLEND_EQUATION_ALPHA : GL_BLEND_EQUATION_RGB);
    }
    glGetFloatv(GL_BLEND_COLOR, saved->blend_color);
}

static void return_blending(Gpu *gpu, const CallerState *saved)
{
    (void)gpu;
    glBlendFuncSeparate(saved->source[0], saved->target[0], saved->source[1], saved->target[1]);
    glBlendEquationSeparate(saved->equation[0], saved->equation[1]);
    glBlendColor(saved->blend_color[0], saved->blend_color[1], saved->blend_color[2], saved->blend_color[3]);
}

static void take_depth(Gpu *gpu, CallerState *saved)
{
    (void)gpu;
    saved->depth_function = gl_integer(GL_DEPTH_FUNC);
    saved->depth_mask = gl_integer(GL_DEPTH_WRITEMASK);
}

static void return_depth(Gpu *gpu, const CallerState *saved)
{
    (void)gpu;
    glDepthFunc(saved->depth_function);
    glDepthMask(saved->depth_mask);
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

static void return_stencil(GLenum face, const SavedStencil *saved)
{
    glStencilFuncSeparate(face, saved->function, saved->reference, (GLuint)saved->read_mask);
    glStencilOpSeparate(face, saved->fail, saved->depth_fail, saved->pass);
    glStencilMaskSeparate(face, (GLuint)saved->write_mask);
}

static void take_extras(Gpu *gpu, CallerState *saved)
{
    saved->stencil[0] = save_stencil(false);
    saved->stencil[1] = save_stencil(true);
    glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &saved->offset_factor);
    glGetFloatv(GL_POLYGON_OFFSET_UNITS, &saved->offset_units);
    glGetIntegerv(GL_SCISSOR_BOX, saved->scissor);
    glGetFloatv(GL_COLOR_CLEAR_VALUE, saved->clear_color);
    if (gl_has(gpu, EFG_FEATURE_SAMPLE_MASK))
        glGetIntegeri_v(GL_SAMPLE_MASK_VALUE, 0, &saved->sample_mask);
}

static void return_extras(Gpu *gpu, const CallerState *saved)
{
    return_stencil(GL_FRONT, &saved->stencil[0]);
    return_stencil(GL_BACK, &saved->stencil[1]);
    glPolygonOffset(saved->offset_factor, saved->offset_units);
    glScissor(saved->scissor[0], saved->scissor[1], saved->scissor[2], saved->scissor[3]);
    glClearColor(saved->clear_color[0], saved->clear_color[1], saved->clear_color[2], saved->clear_color[3]);
    if (gl_has(gpu, EFG_FEATURE_SAMPLE_MASK))
        glSampleMaski(0, saved->sample_mask);
}

static void take_culling(Gpu *gpu, CallerState *saved)
{
    (void)gpu;
    saved->cull_face = gl_integer(GL_CULL_FACE_MODE);
}

static void return_culling(Gpu *gpu, const CallerState *saved)
{
    (void)gpu;
    glCullFace(saved->cull_face);
}

/* ---- All parts ---- */

static const struct {
    void (*take)(Gpu *gpu, CallerState *saved);
    void (*hand_back)(Gpu *gpu, const CallerState *saved);
} PARTS[PART_COUNT] = {
    [PART_BINDINGS] = {take_bindings, return_bindings},
    [PART_UNITS] = {take_units, return_units},
    [PART_BUFFER_TEXTURE] = {take_buffer_texture, return_buffer_texture},
    [PART_BUFFERS] = {take_buffers, return_buffers},
    [PART_TRANSFERS] = {take_transfers, return_transfers},
    [PART_RASTER] = {take_raster, return_raster},
    [PART_OUTPUTS] = {take_outputs, return_outputs},
    [PART_POINTS_AND_LINES] = {take_points_and_lines, return_points_and_lines},
    [PART_BLENDING] = {take_blending, return_blending},
    [PART_DEPTH] = {take_depth, return_depth},
    [PART_CULLING] = {take_culling, return_culling},
    [PART_EXTRAS] = {take_extras, return_extras},
};

CallerState *caller_state_create(Gpu *gpu)
{
    return gl_allocate(gpu, sizeof(CallerState));
}

void gl_take_over(Gpu *gpu)
{
    gpu->taken = 0;
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        gpu->units[unit].is_taken = false;
        gpu->units[unit].texture = NULL;
    }
    gl_take(gpu, PART_BINDINGS);
}

void gl_take_anew(Gpu *gpu, StatePart part)
{
    gpu->taken |= 1U << part;
    PARTS[part].take(gpu, gpu->caller);
}

void gl_hand_back(Gpu *gpu)
{
    for (int part = PART_COUNT - 1; part >= 0; part--)
        if (gpu->taken >> part & 1)
            PARTS[part].hand_back(gpu, gpu->caller);
}
