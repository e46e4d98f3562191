/* Framebuffers: what is drawn to, and clearing, copying and reading it. */
#include "render/gl/gl.h"

static bool same_surface(GpuSurface a, GpuSurface b)
{
    return a.texture == b.texture && a.layer == b.layer && a.level == b.level;
}

static GLenum attachment_point(const GpuTexture *texture)
{
    const Format *format = texture->shape.storage;
    return !format_is_depth(format)         ? GL_COLOR_ATTACHMENT0
           : format->flags & FORMAT_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT
                                            : GL_DEPTH_ATTACHMENT;
}

/* Of a multisampled texture, either the samples or what they resolve to. */
static void attach(GLenum framebuffer, GLenum point, GpuSurface surface, bool samples)
{
    const GpuTexture *texture = surface.texture;
    if (!texture || (samples && texture->samples))
        glFramebufferRenderbuffer(framebuffer, point, GL_RENDERBUFFER, texture ? texture->samples : 0);
    else if (texture->shape.kind == EFG_TEXTURE_VOLUME)
        glFramebufferTextureLayer(framebuffer, point, texture->name, surface.level, surface.layer);
    else
        glFramebufferTexture2D(framebuffer, point, gl_face_target(surface), texture->name, surface.level);
}

void gl_bind_drawing(Gpu *gpu, GLuint framebuffer)
{
    if (gpu->framebuffer != framebuffer)
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    gpu->framebuffer = framebuffer;
}

void gl_choose_draw_buffers(Gpu *gpu, unsigned targets)
{
    if (gpu->framebuffer != gpu->drawing)
        return;
    GLenum buffers[EFG_MAX_TARGETS];
    for (int i = 0; i < EFG_MAX_TARGETS; i++) {
        if (!gpu->attached.colors[i].texture)
            targets &= ~(1u << i);
        buffers[i] = targets >> i & 1 ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    }
    if (targets != gpu->drawn)
        glDrawBuffers(EFG_MAX_TARGETS, buffers);
    gpu->drawn = targets;
}

static bool attach_all(Gpu *gpu, const GpuTargets *targets, bool samples)
{
    bool changed = false;
    gl_bind_drawing(gpu, gpu->drawing);
    for (int i = 0; i < EFG_MAX_TARGETS; i++) {
        if (!same_surface(gpu->attached.colors[i], targets->colors[i])) {
            attach(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, targets->colors[i], samples);
            changed = true;
        }
    }
    if (!same_surface(gpu->attached.depth, targets->depth)) {
        attach(GL_DRAW_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, (GpuSurface){0}, false);
        if (targets->depth.texture)
            attach(GL_DRAW_FRAMEBUFFER, attachment_point(targets->depth.texture), targets->depth, samples);
        changed = true;
    }
    gpu->attached = *targets;
    if (changed) {
        gl_choose_draw_buffers(gpu, ~0u);
        gpu->complete = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    }
    return gpu->complete;
}

bool gpu_set_targets(Gpu *gpu, const GpuTargets *targets)
{
    const GpuTexture *first = targets->colors[0].texture;
    if (!first || !first->is_framebuffer)
        return attach_all(gpu, targets, true);
    gl_bind_drawing(gpu, first->name);
    return true;
}

void gl_detach(Gpu *gpu, const GpuTexture *texture)
{
    bool attached = gpu->attached.depth.texture == texture;
    for (int i = 0; i < EFG_MAX_TARGETS; i++)
        attached |= gpu->attached.colors[i].texture == texture;
    if (attached || texture->is_framebuffer)
        attach_all(gpu, &(GpuTargets){0}, true);
}

void gpu_clear(Gpu *gpu, unsigned what, efg_rect rect, const float color[4], float depth, int stencil)
{
    Pipeline pipeline = gl_plain_pipeline(rect);
    pipeline.scissors = true;
    gpu_set_pipeline(gpu, &pipeline);
    if (what & EFG_CLEAR_COLOR) { /* Mesa's glClearBuffer passes over a surface that has no back buffer */
        glClearColor(color[0], color[1], color[2], color[3]);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    if ((what & EFG_CLEAR_DEPTH) && (what & EFG_CLEAR_STENCIL))
        glClearBufferfi(GL_DEPTH_STENCIL, 0, depth, stencil);
    else if (what & EFG_CLEAR_DEPTH)
        glClearBufferfv(GL_DEPTH, 0, &depth);
    else if (what & EFG_CLEAR_STENCIL)
        glClearBufferiv(GL_STENCIL, 0, &stencil);
}

static void start_reading(Gpu *gpu, GpuSurface surface, bool samples)
{
    const GpuTexture *texture = surface.texture;
    gl_take(gpu, PART_TRANSFERS);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, texture->is_framebuffer ? texture->name : gpu->reading);
    if (texture->is_framebuffer)
        return;
    attach(GL_READ_FRAMEBUFFER, attachment_point(texture), surface, samples);
    glReadBuffer(format_is_depth(texture->shape.storage) ? GL_NONE : GL_COLOR_ATTACHMENT0);
}

static void stop_reading(const GpuTexture *texture)
{
    if (!texture->is_framebuffer)
        attach(GL_READ_FRAMEBUFFER, attachment_point(texture), (GpuSurface){0}, false);
}

void gpu_read(Gpu *gpu, GpuSurface surface, efg_rect rect, void *pixels)
{
    GLenum type = format_is_float32(surface.texture->shape.storage) ? GL_FLOAT : GL_UNSIGNED_BYTE;
    start_reading(gpu, surface, false);
    glReadPixels(rect.x, rect.y, rect.width, rect.height, GL_RGBA, type, pixels);
    stop_reading(surface.texture);
}

static void blit(Gpu *gpu, const GpuCopy *copy, bool from_samples)
{
    efg_rect from = copy->from_rect, to = copy->to_rect;
    const Format *format = copy->to.texture->shape.storage;
    GLbitfield what = !format_is_depth(format)         ? GL_COLOR_BUFFER_BIT
                      : format->flags & FORMAT_STENCIL ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT
                                                       : GL_DEPTH_BUFFER_BIT;
    GpuTargets targets = gpu_one_target(copy->to, format);
    Pipeline pipeline = gl_plain_pipeline(to);
    attach_all(gpu, &targets, false);
    gpu_set_pipeline(gpu, &pipeline);
    start_reading(gpu, copy->from, from_samples);
    glBlitFramebuffer(from.x, from.y, from.x + from.width, from.y + from.height, to.x,
                      copy->turn_over ? to.y + to.height : to.y, to.x + to.width,
                      copy->turn_over ? to.y : to.y + to.height, what, GL_NEAREST);
    stop_reading(copy->from.texture);
}

void gpu_copy(Gpu *gpu, const GpuCopy *copy)
{
    blit(gpu, copy, false);
}

void gpu_resolve(Gpu *gpu, GpuTexture *texture)
{
    efg_rect whole = {0, 0, texture->shape.width, texture->shape.height};
    GpuCopy copy = {.from = {.texture = texture}, .to = {.texture = texture}, .from_rect = whole, .to_rect = whole};
    /* `attached` does not tell a texture from its samples. */
    gl_detach(gpu, texture);
    blit(gpu, &copy, true);
    gl_detach(gpu, texture);
}
