/* Meshes: geometry that has been checked, with all its streams in buffers. */
#include "render/mesh.h"

#include <limits.h>

enum { MAX_STRIDE = 2048 };

static bool check_element(efg_device *device, const efg_vertex_element *element, int number)
{
    if (!is_element_type(element->type) || (unsigned)element->stream >= EFG_MAX_STREAMS ||
        (unsigned)element->usage >= EFG_USAGE_VPOS || (unsigned)element->index >= SEMANTIC_INDICES ||
        (unsigned)element->offset >= MAX_STRIDE)
        return device_fail(device, CODE_BAD_CALL, "element %d of the declaration has a field out of range", number);
    return true;
}

static bool learn_traits(efg_device *device, const efg_geometry *geometry, VertexTraits *traits)
{
    const efg_declaration *declaration = &geometry->declaration;
    if ((unsigned)geometry->primitive > EFG_POINT_LIST)
        return device_fail(device, CODE_BAD_CALL, "there is no primitive type %d", (int)geometry->primitive);
    if (declaration->count < 1 || declaration->count > EFG_MAX_ELEMENTS)
        return device_fail(device, CODE_BAD_CALL, "a declaration has 1 to %d elements, not %d", EFG_MAX_ELEMENTS,
                           declaration->count);
    traits->dimensions = geometry->primitive == EFG_POINT_LIST ? 0 : geometry->primitive >= EFG_LINE_LIST ? 1 : 2;
    for (int i = 0; i < declaration->count; i++) {
        const efg_vertex_element *element = &declaration->elements[i];
        if (!check_element(device, element, i))
            return false;
        const ElementInfo *info = &ELEMENT_INFO[element->type];
        if (element->type == EFG_ELEMENT_D3DCOLOR && !gpu_reads_bgra(device->gpu))
            traits->bgra_inputs[element->usage] |= 1U << element->index;
        if (info->scalar >= SCALAR_UNSIGNED_10)
            traits->xyz_inputs[element->usage] |= 1U << element->index;
        if (element->usage == EFG_USAGE_BLENDINDICES && !element->index)
            traits->fixed.color_indices = element->type == EFG_ELEMENT_D3DCOLOR;
        fixed_inputs_add(&traits->fixed, element->usage, element->index, info->lanes);
    }
    return true;
}

/* `scratch` is the buffer to borrow, or null if the mesh is to hold its own. */
static bool take_stream(efg_device *device, const efg_stream *given, bool indices, efg_buffer *scratch,
                        efg_stream *stream)
{
    efg_buffer *buffer = given->buffer;
    if (buffer && (buffer->device != device || buffer->holds_indices != indices || given->offset > buffer->size))
        return device_fail(device, CODE_BAD_CALL,
                           "a stream starts past its buffer, or the buffer is not this device's for %s",
                           indices ? "indices" : "vertices");
    if (buffer)
        buffer->users += !scratch;
    else if (scratch)
        buffer = buffer_replace(scratch, given->data, given->size) ? scratch : NULL;
    else
        buffer = efg_buffer_create(device, given->data, given->size, &(efg_buffer_options){.indices = indices});
    *stream = (efg_stream){.buffer = buffer, .offset = given->buffer ? given->offset : 0};
    return buffer;
}

static bool take_vertices(efg_device *device, const efg_geometry *geometry, int number, bool borrows, efg_mesh *mesh)
{
    const efg_stream *given = &geometry->streams[number];
    efg_stream *stream = &mesh->geometry.streams[number];
    int size = efg_vertex_size(&geometry->declaration, number);
    if (!given->buffer && !given->data)
        return device_fail(device, CODE_BAD_CALL, "the declaration uses stream %d, which is empty", number);
    if (given->stride < 0 || MAX(given->stride, size) > MAX_STRIDE || given->per_instance < 0)
        return device_fail(device, CODE_BAD_CALL,
                           "stream %d has a stride or a frequency out of range; a stride is at most %d", number,
                           MAX_STRIDE);
    if (!take_stream(device, given, false, borrows ? device->scratch_streams[number] : NULL, stream))
        return false;
    stream->stride = given->stride ? given->stride : size;
    stream->per_instance = given->per_instance;
    size_t bytes = stream->buffer->size - stream->offset;
    int64_t entries = bytes < (size_t)size ? 0 : (int64_t)((bytes - (size_t)size) / (size_t)stream->stride) + 1;
    if (stream->per_instance)
        mesh->instance_limit = (int)MIN(mesh->instance_limit, entries * stream->per_instance);
    else
        mesh->vertex_count = (int)MIN(mesh->vertex_count, entries);
    return true;
}

static bool take_indices(efg_device *device, const efg_stream *given, bool borrows, efg_mesh *mesh)
{
    efg_stream *stream = &mesh->geometry.indices;
    int size = given->stride ? given->stride : 2;
    if ((size != 2 && size != 4) || (given->buffer && given->offset % (size_t)size))
        return device_fail(device, CODE_BAD_CALL, "indices are of 2 or 4 bytes, and start at a multiple of that");
    if (!take_stream(device, given, true, borrows ? device->scratch_indices : NULL, stream))
        return false;
    stream->stride = size;
    mesh->index_count = (int)((stream->buffer->size - stream->offset) / (size_t)size);
    return true;
}

bool mesh_fill(efg_device *device, const efg_geometry *geometry, bool borrows, efg_mesh *mesh)
{
    memset(mesh, 0, sizeof *mesh);
    mesh->device = device;
    mesh->vertex_count = mesh->instance_limit = INT_MAX;
    mesh->geometry.primitive = geometry->primitive;
    mesh->geometry.declaration = geometry->declaration;
    mesh->geometry.range = geometry->range;
    if (!learn_traits(device, geometry, &mesh->traits))
        return false;
    for (int i = 0; i < geometry->declaration.count; i++) {
        int number = geometry->declaration.elements[i].stream;
        if (!mesh->geometry.streams[number].buffer && !take_vertices(device, geometry, number, borrows, mesh))
            return false;
    }
    if (mesh->vertex_count == INT_MAX)
        return device_fail(device, CODE_BAD_CALL, "every stream is for instances, so there are no vertices");
    return (!geometry->indices.buffer && !geometry->indices.data) ||
           take_indices(device, &geometry->indices, borrows, mesh);
}

efg_mesh *efg_mesh_create(efg_device *device, const efg_geometry *geometry)
{
    if (!device_enter(device))
        return NULL;
    efg_mesh *mesh = device_resize(device, NULL, sizeof *mesh);
    if (mesh) {
        bool filled = mesh_fill(device, geometry, false, mesh);
        link_insert(&device->meshes, &mesh->link);
        if (!filled) {
            efg_mesh_destroy(mesh);
            mesh = NULL;
        }
    }
    device_leave(device);
    return mesh;
}

void efg_mesh_destroy(efg_mesh *mesh)
{
    if (!mesh || !device_enter(mesh->device))
        return;
    efg_device *device = mesh->device;
    device->ready = NULL;
    for (MeshVertices *vertices = mesh->vertices, *next; vertices; vertices = next) {
        next = vertices->next;
        gpu_vertices_destroy(device->gpu, vertices->gpu);
        memory_free(&device->allocator, vertices);
    }
    for (int i = 0; i < EFG_MAX_STREAMS; i++)
        efg_buffer_destroy(mesh->geometry.streams[i].buffer);
    efg_buffer_destroy(mesh->geometry.indices.buffer);
    efg_mesh_destroy(mesh->copies);
    link_remove(&mesh->link);
    memory_free(&device->allocator, mesh);
    device_leave(device);
}

bool meshes_create(efg_device *device)
{
    static const efg_buffer_options VERTICES = {.dynamic = true}, INDICES = {.indices = true, .dynamic = true};
    if (!device_enter(device))
        return false;
    device->missing_input = efg_buffer_create(device, NULL, sizeof(Vector), NULL);
    device->scratch_indices = efg_buffer_create(device, NULL, 0, &INDICES);
    device->rewritten_indices = gpu_buffer_create(device->gpu, INDICES);
    device->scratch_vertices = gpu_vertices_create(device->gpu);
    bool made =
        device->missing_input && device->scratch_indices && device->rewritten_indices && device->scratch_vertices;
    for (int i = 0; i < EFG_MAX_STREAMS && made; i++) {
        device->scratch_streams[i] = efg_buffer_create(device, NULL, 0, &VERTICES);
        made = device->scratch_streams[i];
    }
    device_leave(device);
    return made || device_fail(device, CODE_OUT_OF_MEMORY, "out of memory");
}

void meshes_destroy(efg_device *device)
{
    while (device->meshes.next != &device->meshes)
        efg_mesh_destroy((efg_mesh *)device->meshes.next);
    gpu_vertices_destroy(device->gpu, device->scratch_vertices);
    gpu_buffer_destroy(device->gpu, device->rewritten_indices);
    while (device->buffers.next != &device->buffers) {
        efg_buffer *buffer = (efg_buffer *)device->buffers.next;
        buffer->users = 1;
        efg_buffer_destroy(buffer);
    }
}
