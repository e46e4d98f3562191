/* Buffers, vertex arrays and draw calls. */
#include "render/gl/gl.h"

struct GpuBuffer {
    GLuint name;
    GLenum usage;
};

struct GpuVertices {
    GLuint name;
    int enabled; /* attributes */
};

static const GLenum SCALARS[] = {[SCALAR_FLOAT] = GL_FLOAT,
                                 [SCALAR_HALF] = GL_HALF_FLOAT,
                                 [SCALAR_UBYTE] = GL_UNSIGNED_BYTE,
                                 [SCALAR_SHORT] = GL_SHORT,
                                 [SCALAR_USHORT] = GL_UNSIGNED_SHORT,
                                 [SCALAR_UNSIGNED_10] = GL_UNSIGNED_INT_2_10_10_10_REV,
                                 [SCALAR_SIGNED_10] = GL_INT_2_10_10_10_REV};

static const GLenum PRIMITIVES[] = {
    [EFG_TRIANGLE_LIST] = GL_TRIANGLES, [EFG_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP, [EFG_TRIANGLE_FAN] = GL_TRIANGLE_FAN,
    [EFG_LINE_LIST] = GL_LINES,         [EFG_LINE_STRIP] = GL_LINE_STRIP,         [EFG_POINT_LIST] = GL_POINTS};

void gl_bind_vertex_array(Gpu *gpu, GLuint vertex_array)
{
    if (gpu->vertex_array != vertex_array)
        glBindVertexArray(vertex_array);
    gpu->vertex_array = vertex_array;
}

GpuBuffer *gpu_buffer_create(Gpu *gpu, efg_buffer_options options)
{
    GpuBuffer *buffer = gl_allocate(gpu, sizeof *buffer);
    if (!buffer)
        return NULL;
    buffer->usage = options.dynamic ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
    glGenBuffers(1, &buffer->name);
    if (options.indices) { /* a driver may take a buffer's first binding as what it is for */
        gl_bind_vertex_array(gpu, gpu->no_vertices);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->name);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    }
    return buffer;
}

void gpu_buffer_destroy(Gpu *gpu, GpuBuffer *buffer)
{
    if (buffer && !gpu->abandoned)
        glDeleteBuffers(1, &buffer->name);
    memory_free(&gpu->allocator, buffer);
}

void gpu_buffer_replace(Gpu *gpu, GpuBuffer *buffer, const void *data, size_t size)
{
    gl_bind_buffer(gpu, GL_COPY_WRITE_BUFFER, buffer->name);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, data, buffer->usage);
}

void gpu_buffer_write(Gpu *gpu, GpuBuffer *buffer, size_t offset, const void *data, size_t size)
{
    gl_bind_buffer(gpu, GL_COPY_WRITE_BUFFER, buffer->name);
    glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
}

void gpu_buffer_copy(Gpu *gpu, GpuBuffer *to, size_t to_offset, const GpuBuffer *from, size_t from_offset, size_t size)
{
    gl_bind_buffer(gpu, GL_COPY_READ_BUFFER, from->name);
    gl_bind_buffer(gpu, GL_COPY_WRITE_BUFFER, to->name);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset, (GLintptr)to_offset,
                        (GLsizeiptr)size);
}

bool gpu_reads_bgra(const Gpu *gpu)
{
    return !gpu->es;
}

GpuVertices *gpu_vertices_create(Gpu *gpu)
{
    GpuVertices *vertices = gl_allocate(gpu, sizeof *vertices);
    if (vertices)
        glGenVertexArrays(1, &vertices->name);
    return vertices;
}

void gpu_vertices_destroy(Gpu *gpu, GpuVertices *vertices)
{
    if (vertices && !gpu->abandoned) {
        if (gpu->vertex_array == vertices->name)
            gl_bind_vertex_array(gpu, gpu->no_vertices);
        glDeleteVertexArrays(1, &vertices->name);
    }
    memory_free(&gpu->allocator, vertices);
}

static void set_attribute(Gpu *gpu, int location, const GpuAttribute *attribute)
{
    const ElementInfo *info = &ELEMENT_INFO[attribute->type];
    GLint lanes = attribute->type == EFG_ELEMENT_D3DCOLOR && gpu_reads_bgra(gpu) ? GL_BGRA
                  : info->scalar >= SCALAR_UNSIGNED_10                           ? 4
                                                                                 : info->lanes;
    gl_bind_buffer(gpu, GL_ARRAY_BUFFER, attribute->buffer->name);
    glVertexAttribPointer(location, lanes, SCALARS[info->scalar], info->normalized, attribute->stride,
                          (const void *)attribute->offset);
    glVertexAttribDivisor(location, attribute->per_instance);
}

void gpu_set_vertices(Gpu *gpu, GpuVertices *vertices, const VertexLayout *layout)
{
    gl_bind_vertex_array(gpu, vertices->name);
    if (!layout)
        return;
    for (int location = 0; location < layout->count; location++)
        set_attribute(gpu, location, &layout->attributes[location]);
    while (vertices->enabled < layout->count)
        glEnableVertexAttribArray(vertices->enabled++);
    while (vertices->enabled > layout->count)
        glDisableVertexAttribArray(--vertices->enabled);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, layout->indices ? layout->indices->name : 0);
}

void gpu_draw(const Gpu *gpu, const GpuDraw *draw)
{
    GLenum mode = PRIMITIVES[draw->primitive], type = draw->index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    const void *start = (const void *)draw->start;
    if (!draw->index_size && draw->instances == 1)
        glDrawArrays(mode, (GLint)draw->start, draw->count);
    else if (!draw->index_size)
        glDrawArraysInstanced(mode, (GLint)draw->start, draw->count, draw->instances);
    else if (!gl_has(gpu, EFG_FEATURE_BASE_VERTEX) && draw->instances == 1)
        glDrawElements(mode, draw->count, type, start);
    else if (!gl_has(gpu, EFG_FEATURE_BASE_VERTEX))
        glDrawElementsInstanced(mode, draw->count, type, start, draw->instances);
    else if (draw->instances == 1)
        glDrawElementsBaseVertex(mode, draw->count, type, start, draw->base_vertex);
    else
        glDrawElementsInstancedBaseVertex(mode, draw->count, type, start, draw->instances, draw->base_vertex);
}
