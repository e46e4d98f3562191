/* Many copies of a small mesh as one, made when first needed and again when its buffers have been written. */
#include "render/mesh.h"

enum { MOST_VERTICES = 32, MOST_INDICES = 192 };

static_assert(MOST_VERTICES * MESH_COPIES <= UINT16_MAX, "indices are of 2 bytes");

static bool is_small_list(const efg_mesh *mesh, const GpuDraw *draw)
{
    bool is_list =
        draw->primitive == EFG_TRIANGLE_LIST || draw->primitive == EFG_LINE_LIST || draw->primitive == EFG_POINT_LIST;
    for (int i = 0; i < EFG_MAX_STREAMS; i++) /* vertices that overlap would reach into the next copy */
        if (mesh->geometry.streams[i].stride < efg_vertex_size(&mesh->geometry.declaration, i))
            return false;
    return is_list && mesh->vertex_count <= MOST_VERTICES && draw->count > 0 && draw->count <= MOST_INDICES &&
           draw->count % (mesh->traits.dimensions + 1) == 0;
}

static uint64_t version_of(const efg_geometry *geometry)
{
    uint64_t version = geometry->indices.buffer ? geometry->indices.buffer->version : 0;
    for (int i = 0; i < EFG_MAX_STREAMS; i++)
        version += geometry->streams[i].buffer ? geometry->streams[i].buffer->version : 0;
    return version;
}

static efg_buffer *repeat_vertices(const efg_mesh *mesh, efg_stream stream)
{
    size_t size = (size_t)mesh->vertex_count * (size_t)stream.stride, total = size * MESH_COPIES;
    efg_buffer *buffer = efg_buffer_create(mesh->device, NULL, total, &(efg_buffer_options){.unfilled = true});
    if (!buffer)
        return NULL;
    gpu_buffer_copy(mesh->device->gpu, buffer->gpu, 0, stream.buffer->gpu, stream.offset,
                    MIN(size, stream.buffer->size - stream.offset));
    for (; size < total; size *= 2)
        gpu_buffer_copy(mesh->device->gpu, buffer->gpu, size, buffer->gpu, 0, MIN(size, total - size));
    return buffer;
}

static void repeat_indices(const efg_mesh *mesh, const GpuDraw *draw, uint16_t *indices)
{
    const efg_buffer *buffer = mesh->geometry.indices.buffer;
    size_t count = (size_t)draw->count;
    for (size_t i = 0; i < count; i++)
        indices[i] =
            (uint16_t)(buffer ? index_at(buffer->indices + draw->start, draw->index_size, i) + draw->base_vertex
                              : draw->start + i);
    for (size_t i = count; i < count * MESH_COPIES; i++)
        indices[i] = (uint16_t)(indices[i - count] + mesh->vertex_count);
}

static efg_mesh *make_copies(const efg_mesh *mesh, const GpuDraw *draw)
{
    size_t size = (size_t)draw->count * MESH_COPIES * sizeof(uint16_t);
    uint16_t *indices = device_resize(mesh->device, NULL, size);
    if (!indices)
        return NULL;
    repeat_indices(mesh, draw, indices);
    efg_geometry geometry = {draw->primitive, mesh->geometry.declaration, .indices = {.data = indices, .size = size}};
    for (int i = 0; i < EFG_MAX_STREAMS; i++) {
        efg_stream stream = mesh->geometry.streams[i];
        if (stream.buffer)
            geometry.streams[i] = (efg_stream){repeat_vertices(mesh, stream), .stride = stream.stride};
    }
    efg_mesh *copies = efg_mesh_create(mesh->device, &geometry);
    for (int i = 0; i < EFG_MAX_STREAMS; i++)
        efg_buffer_destroy(geometry.streams[i].buffer);
    memory_free(&mesh->device->allocator, indices);
    return copies;
}

efg_mesh *mesh_copies(efg_mesh *mesh, const GpuDraw *draw)
{
    if (!is_small_list(mesh, draw))
        return NULL;
    uint64_t version = version_of(&mesh->geometry);
    if (!mesh->copies || mesh->copied_version != version) {
        efg_mesh_destroy(mesh->copies);
        mesh->copies = make_copies(mesh, draw);
        mesh->copied_version = version;
    }
    return mesh->copies;
}
