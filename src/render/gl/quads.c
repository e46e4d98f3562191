/* The back end's own draws: copies that convert, which see a texture as a shader does, and a probe of depth bias. */
#include "render/gl/gl.h"

#include <math.h>
#include <stdio.h>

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

static void draw_quad(Gpu *gpu)
{
    gl_bind_vertex_array(gpu, gpu->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

bool gpu_convert(Gpu *gpu, const GpuCopy *copy)
{
    const TextureShape *shape = &copy->from.texture->shape;
    const Copier *copier = use_copier(gpu, shape->kind);
    GpuTargets targets = gpu_one_target(copy->to, copy->to.texture->shape.storage);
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
    draw_quad(gpu);
    return true;
}

/* Draws at a depth of a half with a polygon offset, and gives how much that added, as a power of two; 0 on failure. */
static float probe_offset(Gpu *gpu, const Format *format, float units)
{
    const Format *bytes = format_find(EFG_FORMAT_A8B8G8R8);
    TextureShape shape = {EFG_TEXTURE_2D, format, format, 1, 1, 1, 1, 1, USE_DRAW, false};
    GpuCopy copy = {
        .from.texture = gpu_texture_create(gpu, &shape), .from_rect = {0, 0, 1, 1}, .to_rect = {0, 0, 1, 1}};
    shape.format = shape.storage = bytes;
    copy.to.texture = gpu_texture_create(gpu, &shape);
    uint8_t pixel[4] = {0};
    if (copy.from.texture && copy.to.texture && use_copier(gpu, EFG_TEXTURE_2D) &&
        gpu_set_targets(gpu, &(GpuTargets){.depth = copy.from})) {
        Pipeline pipeline = gl_plain_pipeline(copy.from_rect);
        pipeline.tests_depth = true;
        pipeline.depth_range[0] = pipeline.depth_range[1] = 0.5f;
        pipeline.depth_bias[1] = units;
        gl_set_pipeline(gpu, &pipeline);
        draw_quad(gpu);
        if (gpu_convert(gpu, &copy))
            gpu_read(gpu, copy.to, copy.to_rect, pixel);
    }
    gpu_texture_destroy(gpu, copy.from.texture);
    gpu_texture_destroy(gpu, copy.to.texture);
    return pixel[0] > 128 ? exp2f(roundf(log2f((float)pixel[0] / 255 - 0.5f))) : 0;
}

float gl_offset_units(Gpu *gpu)
{
    const GpuTexture *depth = gpu->framebuffer == gpu->drawing ? gpu->attached.depth.texture : NULL;
    const Format *format = depth ? depth->shape.storage : format_find(EFG_FORMAT_D24S8);
    int bits = format->channels[0].bits;
    float *units = &gpu->offset_units[bits / 8 - 2];
    if (*units == 0) {
        GpuTargets targets = gpu->attached;
        GLuint framebuffer = gpu->framebuffer, program = gpu->program, vertex_array = gpu->vertex_array;
        float steps = (float)(1 << MIN(bits, 24)), added = probe_offset(gpu, format, steps / 16);
        *units = added > 0 ? steps / 16 / added : steps;
        gpu_set_targets(gpu, &targets);
        gl_bind_drawing(gpu, framebuffer);
        gl_use_program(gpu, program);
        gl_bind_vertex_array(gpu, vertex_array);
    }
    return *units;
}
