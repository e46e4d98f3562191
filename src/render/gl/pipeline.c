/* Blend, depth, stencil and raster state: mapped through tables, and sent to OpenGL only where it has changed. */
#include "render/gl/gl.h"

/* Each is indexed by Direct3D's number. Entry 0 serves a state whose test is off. */
static const GLenum COMPARISONS[] = {GL_ALWAYS,  GL_NEVER,    GL_LESS,   GL_EQUAL, GL_LEQUAL,
                                     GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS};
static const GLenum STENCIL_OPERATIONS[] = {GL_KEEP, GL_KEEP,   GL_ZERO,      GL_REPLACE,  GL_INCR,
                                            GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
static const GLenum BLEND_OPERATIONS[] = {GL_FUNC_ADD, GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT,
                                          GL_MIN,      GL_MAX};
static const GLenum FILL_MODES[] = {GL_FILL, GL_POINT, GL_LINE, GL_FILL};
static const GLenum BLEND_FACTORS[] = {
    [EFG_BLEND_ZERO] = GL_ZERO,
    [EFG_BLEND_ONE] = GL_ONE,
    [EFG_BLEND_SRCCOLOR] = GL_SRC_COLOR,
    [EFG_BLEND_INVSRCCOLOR] = GL_ONE_MINUS_SRC_COLOR,
    [EFG_BLEND_SRCALPHA] = GL_SRC_ALPHA,
    [EFG_BLEND_INVSRCALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [EFG_BLEND_DESTALPHA] = GL_DST_ALPHA,
    [EFG_BLEND_INVDESTALPHA] = GL_ONE_MINUS_DST_ALPHA,
    [EFG_BLEND_DESTCOLOR] = GL_DST_COLOR,
    [EFG_BLEND_INVDESTCOLOR] = GL_ONE_MINUS_DST_COLOR,
    [EFG_BLEND_SRCALPHASAT] = GL_SRC_ALPHA_SATURATE,
    [EFG_BLEND_BLENDFACTOR] = GL_CONSTANT_COLOR,
    [EFG_BLEND_INVBLENDFACTOR] = GL_ONE_MINUS_CONSTANT_COLOR,
};

/* Stores a value, and says whether OpenGL must be given it. */
static bool renew(void *known, const void *wanted, size_t size, bool is_unknown)
{
    bool differs = is_unknown || memcmp(known, wanted, size) != 0;
    memcpy(known, wanted, size);
    return differs;
}

#define CHANGED(field) renew(&gpu->pipeline.field, &wanted->field, sizeof wanted->field, is_new)

static bool is_biased(const Pipeline *pipeline)
{
    return pipeline->depth_bias[0] != 0 || pipeline->depth_bias[1] != 0;
}

static Switches switches_of(const Pipeline *wanted)
{
#define IF(condition, name) ((Switches)(bool)(condition) << SWITCH_##name)
    bool biased = is_biased(wanted), points = wanted->draws_points_or_lines;
    return IF(wanted->blends, BLEND) | IF(wanted->dithers, DITHER) | IF(wanted->writes_srgb, FRAMEBUFFER_SRGB) |
           IF(wanted->tests_depth, DEPTH_TEST) | IF(wanted->tests_stencil, STENCIL_TEST) |
           IF(biased, POLYGON_OFFSET_FILL) | IF(biased, POLYGON_OFFSET_LINE) | IF(biased, POLYGON_OFFSET_POINT) |
           IF(wanted->scissors, SCISSOR_TEST) | IF(wanted->cull_mode > EFG_CULL_NONE, CULL_FACE) |
           IF(!wanted->single_sample, MULTISAMPLE) | IF(wanted->dropped_samples, SAMPLE_MASK) |
           IF(points, PROGRAM_POINT_SIZE) | IF(points, POINT_SPRITE) |
           (Switches)wanted->clip_planes << SWITCH_CLIP_DISTANCE0;
#undef IF
}

static void set_raster(Gpu *gpu, const Pipeline *wanted)
{
    bool is_new = gl_take(gpu, PART_RASTER);
    if (CHANGED(viewport))
        glViewport(wanted->viewport.x, wanted->viewport.y, wanted->viewport.width, wanted->viewport.height);
    if (CHANGED(depth_range))
        gl_set_depth_range(gpu, wanted->depth_range);
    if (CHANGED(bottom_up))
        glFrontFace(wanted->bottom_up ? GL_CW : GL_CCW);
    if (CHANGED(fill_mode) && gl_has(gpu, EFG_FEATURE_FILL_MODES))
        gl_set_polygon_mode(gpu, FILL_MODES[wanted->fill_mode]);
}

static void set_outputs(Gpu *gpu, const Pipeline *wanted)
{
    bool is_new = gl_take(gpu, PART_OUTPUTS);
    unsigned drawn = 0, common = 0;
    for (int i = 0; i < EFG_MAX_TARGETS; i++) {
        drawn |= (wanted->write_masks[i] != 0) << i;
        common |= wanted->write_masks[i];
    }
    gl_choose_draw_buffers(gpu, drawn);
    if (!CHANGED(write_masks))
        return;
    glColorMask(common & 1, common >> 1 & 1, common >> 2 & 1, common >> 3 & 1);
    for (int i = 0; i < EFG_MAX_TARGETS; i++) {
        unsigned mask = wanted->write_masks[i];
        if (mask && mask != common)
            glColorMaski(i, mask & 1, mask >> 1 & 1, mask >> 2 & 1, mask >> 3 & 1);
    }
}

static void set_blending(Gpu *gpu, const Pipeline *wanted)
{
    bool is_new = gl_take(gpu, PART_BLENDING);
    const BlendFunction *color = &wanted->blend[0], *alpha = &wanted->blend[1];
    if (CHANGED(blend)) {
        glBlendFuncSeparate(BLEND_FACTORS[color->source], BLEND_FACTORS[color->target], BLEND_FACTORS[alpha->source],
                            BLEND_FACTORS[alpha->target]);
        glBlendEquationSeparate(BLEND_OPERATIONS[color->operation], BLEND_OPERATIONS[alpha->operation]);
    }
    if (CHANGED(blend_factor)) {
        float factor[4];
        color_unpack(wanted->blend_factor, factor);
        glBlendColor(factor[0], factor[1], factor[2], factor[3]);
    }
}

static void set_depth(Gpu *gpu, const Pipeline *wanted)
{
    bool is_new = gl_take(gpu, PART_DEPTH);
    if (CHANGED(writes_depth))
        glDepthMask(wanted->writes_depth);
    if (CHANGED(depth_function))
        glDepthFunc(COMPARISONS[wanted->depth_function]);
}

static void set_culling(Gpu *gpu, const Pipeline *wanted)
{
    bool is_new = gl_take(gpu, PART_CULLING);
    if (CHANGED(cull_mode))
        glCullFace(wanted->cull_mode == EFG_CULL_CW ? GL_FRONT : GL_BACK);
}

static void set_stencil(Gpu *gpu, const Pipeline *wanted, bool is_new)
{
    if (CHANGED(stencil_write_mask))
        glStencilMask(wanted->stencil_write_mask);
    bool changed = CHANGED(stencil);
    changed |= CHANGED(stencil_reference);
    changed |= CHANGED(stencil_read_mask);
    for (int i = 0; changed && i < 2; i++) {
        const StencilFace *face = &wanted->stencil[i];
        GLenum side = i ? GL_BACK : GL_FRONT;
        glStencilFuncSeparate(side, COMPARISONS[face->function], wanted->stencil_reference, wanted->stencil_read_mask);
        glStencilOpSeparate(side, STENCIL_OPERATIONS[face->fail], STENCIL_OPERATIONS[face->depth_fail],
                            STENCIL_OPERATIONS[face->pass]);
    }
}

static void set_extras(Gpu *gpu, const Pipeline *wanted)
{
    bool is_new = gl_take(gpu, PART_EXTRAS);
    set_stencil(gpu, wanted, is_new);
    if (CHANGED(depth_bias))
        glPolygonOffset(wanted->depth_bias[0], wanted->depth_bias[1]);
    if (CHANGED(scissor))
        glScissor(wanted->scissor.x, wanted->scissor.y, wanted->scissor.width, wanted->scissor.height);
    if (CHANGED(dropped_samples) && gl_has(gpu, EFG_FEATURE_SAMPLE_MASK))
        glSampleMaski(0, ~wanted->dropped_samples);
}

/* What is switched off is left as it is. */
void gl_set_pipeline(Gpu *gpu, const Pipeline *pipeline)
{
    set_raster(gpu, pipeline);
    set_outputs(gpu, pipeline);
    gl_set_switches(gpu, switches_of(pipeline));
    if (pipeline->draws_points_or_lines)
        gl_take(gpu, PART_POINTS_AND_LINES);
    if (pipeline->blends)
        set_blending(gpu, pipeline);
    if (pipeline->tests_depth || pipeline->clears)
        set_depth(gpu, pipeline);
    if (pipeline->cull_mode > EFG_CULL_NONE)
        set_culling(gpu, pipeline);
    if (pipeline->tests_stencil || is_biased(pipeline) || pipeline->scissors || pipeline->dropped_samples ||
        pipeline->clears)
        set_extras(gpu, pipeline);
}

void gpu_set_pipeline(Gpu *gpu, const Pipeline *pipeline)
{
    Pipeline in_units = *pipeline;
    if (pipeline->depth_bias[1] != 0)
        in_units.depth_bias[1] *= gl_offset_units(gpu);
    gl_set_pipeline(gpu, &in_units);
}

Pipeline gl_plain_pipeline(efg_rect rect)
{
    return (Pipeline){.viewport = rect,
                      .scissor = rect,
                      .depth_range = {0, 1},
                      .write_masks = {WRITE_ALL, WRITE_ALL, WRITE_ALL, WRITE_ALL},
                      .stencil_write_mask = 255,
                      .writes_depth = true,
                      .clears = true};
}

void gl_set_depth_range(const Gpu *gpu, const float range[2])
{
    if (gpu->es)
        glDepthRangef(range[0], range[1]);
    else
        glDepthRange(range[0], range[1]);
}

void gl_set_polygon_mode(const Gpu *gpu, GLenum mode)
{
    if (gpu->es)
        glPolygonModeNV(GL_FRONT_AND_BACK, mode);
    else
        glPolygonMode(GL_FRONT_AND_BACK, mode);
}
