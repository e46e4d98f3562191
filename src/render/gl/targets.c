/* Framebuffers: what is drawn to, and clearing, copying and reading it. */
#include "render/gl/gl.h"

#include <stdio.h>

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

static void bind_drawing(Gpu *gpu, GLuint framebuffer)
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
    bind_drawing(gpu, gpu->drawing);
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
    bind_drawing(gpu, first->name);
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
    unsigned drawn = gpu->framebuffer == gpu->drawing ? gpu->drawn : 1;
    for (int i = 0; i < EFG_MAX_TARGETS; i++)
        if ((what & EFG_CLEAR_COLOR) && (drawn >> i & 1))
            glClearBufferfv(GL_COLOR, i, color);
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

static GpuTargets one_target(GpuSurface surface)
{
    return format_is_depth(surface.texture->shape.storage) ? (GpuTargets){.depth = surface}
                                                           : (GpuTargets){.colors = {surface}};
}

static void blit(Gpu *gpu, const GpuCopy *copy, bool from_samples)
{
    efg_rect from = copy->from_rect, to = copy->to_rect;
    const Format *format = copy->to.texture->shape.storage;
    GLbitfield what = !format_is_depth(format)         ? GL_COLOR_BUFFER_BIT
                      : format->flags & FORMAT_STENCIL ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT
                                                       : GL_DEPTH_BUFFER_BIT;
    GpuTargets targets = one_target(copy->to);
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

/* ---- Copies that convert are draws, so that they see a texture as a shader does. ---- */

static const char COPIER_VERTEX[] = "%s\n"
                                    "uniform vec4 area;\n"
                                    "out vec2 at;\n"
                                    "void main() {\n"
                                    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
                                    "    at = area.xy + corner * area.zw;\n"
                                    "    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);\n"
                                    "}\n";

/* `place` is the level, and the face or the slice's coordinate. */
static const char COPIER_PIXEL[] = "%s\n"
                                   "precision highp float;\n"
                                   "uniform highp sampler%s source;\n"
                                   "uniform vec2 place;\n"
                                   "in vec2 at;\n"
                                   "out vec4 color;\n"
                                   "vec3 direction(vec2 p) {\n"
                                   "    return vec3[](vec3(1, -p.y, -p.x), vec3(-1, -p.y, p.x), vec3(p.x, 1, p.y),\n"
                                   "                  vec3(p.x, -1, -p.y), vec3(p.x, -p.y, 1), vec3(-p.x, -p.y, -1))\n"
                                   "        [int(place.y)];\n"
                                   "}\n"
                                   "void main() { color = textureLod(source, %s, place.x); }\n";

static const Copier *use_copier(Gpu *gpu, efg_texture_kind kind)
{
    static const char *const SAMPLERS[] = {"2D", "Cube", "3D"};
    static const char *const COORDINATES[] = {"at", "direction(at * 2.0 - 1.0)", "vec3(at, place.y)"};
    enum { ROOM = 64 };
    Copier *copier = &gpu->copiers[kind];
    if (!copier->program) {
        const char *version = gpu->es ? "#version 300 es" : "#version 330 core";
        char vertex[sizeof COPIER_VERTEX + ROOM], pixel[sizeof COPIER_PIXEL + ROOM];
        snprintf(vertex, sizeof vertex, COPIER_VERTEX, version);
        snprintf(pixel, sizeof pixel, COPIER_PIXEL, version, SAMPLERS[kind], COORDINATES[kind]);
        copier->program = gl_link(vertex, pixel, NULL, 0);
        if (!copier->program)
            return NULL;
        copier->area = glGetUniformLocation(copier->program, "area");
        copier->place = glGetUniformLocation(copier->program, "place");
        gl_use_program(gpu, copier->program);
        glUniform1i(glGetUniformLocation(copier->program, "source"), SPARE_UNIT);
    }
    gl_use_program(gpu, copier->program);
    return copier;
}

bool gpu_convert(Gpu *gpu, const GpuCopy *copy)
{
    const TextureShape *shape = &copy->from.texture->shape;
    const Copier *copier = use_copier(gpu, shape->kind);
    GpuTargets targets = one_target(copy->to);
    if (!copier || !gpu_set_targets(gpu, &targets))
        return false;
    uint8_t filter = copy->smooth ? EFG_FILTER_LINEAR : EFG_FILTER_POINT;
    Sampling sampling = {.address = {EFG_ADDRESS_CLAMP, EFG_ADDRESS_CLAMP, EFG_ADDRESS_CLAMP},
                         .mag_filter = filter,
                         .min_filter = filter,
                         .mip_filter = copy->from.level ? EFG_FILTER_POINT : EFG_FILTER_NONE};
    Pipeline pipeline = gl_plain_pipeline(copy->to_rect);
    gpu_set_pipeline(gpu, &pipeline);
    gpu_set_sampler(gpu, SPARE_UNIT, copy->from.texture, &sampling);

    efg_rect from = copy->from_rect;
    int level = copy->from.level;
    float width = (float)MAX(shape->width >> level, 1), height = (float)MAX(shape->height >> level, 1);
    float layer = (float)copy->from.layer;
    glUniform4f(copier->area, (float)from.x / width, (float)(copy->turn_over ? from.y + from.height : from.y) / height,
                (float)from.width / width, (float)(copy->turn_over ? -from.height : from.height) / height);
    glUniform2f(copier->place, (float)level,
                shape->kind == EFG_TEXTURE_VOLUME ? (layer + 0.5f) / (float)MAX(shape->depth >> level, 1) : layer);
    gl_bind_vertex_array(gpu, gpu->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return true;
}
