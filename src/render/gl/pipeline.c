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

static bool differs(const Gpu *gpu, const void *old, const void *wanted, size_t size)
{
    return !gpu->pipeline_is_known || memcmp(old, wanted, size) != 0;
}

#define CHANGED(field) differs(gpu, &gpu->pipeline.field, &wanted->field, sizeof wanted->field)

static void set_blending(const Gpu *gpu, const Pipeline *wanted)
{
    const BlendFunction *color = &wanted->blend[0], *alpha = &wanted->blend[1];
    if (CHANGED(blends))
        gl_switch(GL_BLEND, wanted->blends);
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
    if (CHANGED(dithers))
        gl_switch(GL_DITHER, wanted->dithers);
    if (CHANGED(writes_srgb) && gpu->controls_srgb_writes)
        gl_switch(GL_FRAMEBUFFER_SRGB, wanted->writes_srgb);
}

static void set_write_masks(Gpu *gpu, const Pipeline *wanted)
{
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

static void set_depth(const Gpu *gpu, const Pipeline *wanted)
{
    if (CHANGED(tests_depth))
        gl_switch(GL_DEPTH_TEST, wanted->tests_depth);
    if (CHANGED(writes_depth))
        glDepthMask(wanted->writes_depth);
    if (CHANGED(depth_function))
        glDepthFunc(COMPARISONS[wanted->depth_function]);
    if (CHANGED(depth_range))
        gl_set_depth_range(gpu, wanted->depth_range);
    if (CHANGED(depth_bias)) {
        bool biased = wanted->depth_bias[0] != 0 || wanted->depth_bias[1] != 0;
        gl_switch(GL_POLYGON_OFFSET_FILL, biased);
        if (gl_has(gpu, EFG_FEATURE_FILL_MODES)) {
            gl_switch(GL_POLYGON_OFFSET_LINE, biased);
            gl_switch(GL_POLYGON_OFFSET_POINT, biased);
        }
        glPolygonOffset(wanted->depth_bias[0], wanted->depth_bias[1]);
    }
}

static void set_stencil(const Gpu *gpu, const Pipeline *wanted)
{
    if (CHANGED(tests_stencil))
        gl_switch(GL_STENCIL_TEST, wanted->tests_stencil);
    if (CHANGED(stencil_write_mask))
        glStencilMask(wanted->stencil_write_mask);
    for (int i = 0; i < 2; i++) {
        const StencilFace *face = &wanted->stencil[i];
        GLenum side = i ? GL_BACK : GL_FRONT;
        if (CHANGED(stencil[i].function) || CHANGED(stencil_reference) || CHANGED(stencil_read_mask))
            glStencilFuncSeparate(side, COMPARISONS[face->function], wanted->stencil_reference,
                                  wanted->stencil_read_mask);
        if (CHANGED(stencil[i]))
            glStencilOpSeparate(side, STENCIL_OPERATIONS[face->fail], STENCIL_OPERATIONS[face->depth_fail],
                                STENCIL_OPERATIONS[face->pass]);
    }
}

static void set_raster(const Gpu *gpu, const Pipeline *wanted)
{
    if (CHANGED(viewport))
        glViewport(wanted->viewport.x, wanted->viewport.y, wanted->viewport.width, wanted->viewport.height);
    if (CHANGED(scissors))
        gl_switch(GL_SCISSOR_TEST, wanted->scissors);
    if (CHANGED(scissor))
        glScissor(wanted->scissor.x, wanted->scissor.y, wanted->scissor.width, wanted->scissor.height);
    if (CHANGED(bottom_up))
        glFrontFace(wanted->bottom_up ? GL_CW : GL_CCW);
    if (CHANGED(cull_mode)) {
        gl_switch(GL_CULL_FACE, wanted->cull_mode > EFG_CULL_NONE);
        glCullFace(wanted->cull_mode == EFG_CULL_CW ? GL_FRONT : GL_BACK);
    }
    if (CHANGED(fill_mode) && gl_has(gpu, EFG_FEATURE_FILL_MODES))
        gl_set_polygon_mode(gpu, FILL_MODES[wanted->fill_mode]);
    if (CHANGED(clip_planes) && gl_has(gpu, EFG_FEATURE_CLIP_PLANES))
        for (int plane = 0; plane < LOWER_CLIP_PLANES; plane++)
            gl_switch(GL_CLIP_DISTANCE0 + plane, wanted->clip_planes >> plane & 1);
    if (CHANGED(single_sample) && gl_has(gpu, EFG_FEATURE_SINGLE_SAMPLE))
        gl_switch(GL_MULTISAMPLE, !wanted->single_sample);
    if (CHANGED(dropped_samples) && gl_has(gpu, EFG_FEATURE_SAMPLE_MASK)) {
        gl_switch(GL_SAMPLE_MASK, wanted->dropped_samples != 0);
        glSampleMaski(0, ~wanted->dropped_samples);
    }
}

void gl_set_pipeline(Gpu *gpu, const Pipeline *pipeline)
{
    set_blending(gpu, pipeline);
    set_write_masks(gpu, pipeline);
    set_depth(gpu, pipeline);
    set_stencil(gpu, pipeline);
    set_raster(gpu, pipeline);
    gpu->pipeline = *pipeline;
    gpu->pipeline_is_known = true;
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
                      .writes_depth = true};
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
