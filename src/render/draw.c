/* Draws: checking their ranges, and joining a mesh's streams to a program's inputs. */
#include "render/mesh.h"
#include "render/probe.h"

#include <limits.h>

static bool check_indices(const efg_mesh *mesh, const GpuDraw *draw)
{
    const efg_buffer *buffer = mesh->geometry.indices.buffer;
    long long base = draw->base_vertex;
    if (base >= 0 && base + buffer->largest[draw->index_size == 4] < mesh->vertex_count)
        return true;
    uint32_t least = UINT32_MAX, most = 0;
    for (size_t i = 0; i < (size_t)draw->count; i++) {
        uint32_t index = index_at(buffer->indices + draw->start, draw->index_size, i);
        least = MIN(least, index);
        most = MAX(most, index);
    }
    if (draw->count && (base + least < 0 || base + most >= mesh->vertex_count))
        return device_fail(mesh->device, CODE_BAD_CALL, "the indices name vertices %lld to %lld, of %d", base + least,
                           base + most, mesh->vertex_count);
    return true;
}

bool plan_draw(const efg_mesh *mesh, efg_range range, GpuDraw *draw)
{
    const efg_stream *indices = &mesh->geometry.indices;
    int total = indices->buffer ? mesh->index_count : mesh->vertex_count;
    if (range.first < 0 || range.count < 0 || range.count > total - range.first)
        return device_fail(mesh->device, CODE_BAD_CALL, "a range of %d from %d does not lie within %d %s", range.count,
                           range.first, total, indices->buffer ? "indices" : "vertices");
    if (range.instances < 0 || MAX(range.instances, 1) > mesh->instance_limit)
        return device_fail(mesh->device, CODE_BAD_CALL, "%d instances are asked for, and the streams have %d",
                           range.instances ? range.instances : 1, mesh->instance_limit);
    *draw = (GpuDraw){.primitive = mesh->geometry.primitive,
                      .start = (size_t)range.first,
                      .count = range.count ? range.count : total - range.first,
                      .instances = MAX(range.instances, 1)};
    if (!indices->buffer)
        return true;
    draw->index_size = indices->stride;
    draw->start = indices->offset + (size_t)range.first * (size_t)indices->stride;
    draw->base_vertex = range.base_vertex;
    return check_indices(mesh, draw);
}

static GpuAttribute find_attribute(const efg_mesh *mesh, uint8_t semantic, int first_vertex)
{
    const efg_declaration *declaration = &mesh->geometry.declaration;
    for (int i = 0; i < declaration->count; i++) {
        const efg_vertex_element *element = &declaration->elements[i];
        const efg_stream *stream = &mesh->geometry.streams[element->stream];
        if (semantic_byte(element->usage, element->index) != semantic)
            continue;
        size_t skipped = stream->per_instance ? 0 : (size_t)first_vertex * (size_t)stream->stride;
        return (GpuAttribute){stream->buffer->gpu, stream->offset + skipped + (size_t)element->offset, stream->stride,
                              stream->per_instance, element->type};
    }
    return (GpuAttribute){mesh->device->missing_input->gpu, 0, sizeof(Vector), INT_MAX, EFG_ELEMENT_FLOAT4};
}

static VertexLayout lay_out(const efg_mesh *mesh, int first_vertex)
{
    const uint8_t *semantics = mesh->device->program->inputs.semantics;
    VertexLayout layout = {.indices = mesh->geometry.indices.buffer ? mesh->geometry.indices.buffer->gpu : NULL};
    for (; layout.count < GPU_MAX_ATTRIBUTES && semantics[layout.count] != NO_SEMANTIC; layout.count++)
        layout.attributes[layout.count] = find_attribute(mesh, semantics[layout.count], first_vertex);
    return layout;
}

static bool add_vertices(efg_device *device, efg_mesh *mesh)
{
    MeshVertices *vertices = device_allocate(device, sizeof *vertices);
    GpuVertices *gpu = vertices ? gpu_vertices_create(device->gpu) : NULL;
    if (!gpu) {
        memory_free(&device->allocator, vertices);
        return device_fail(device, CODE_OUT_OF_MEMORY, "out of memory");
    }
    *vertices = (MeshVertices){device->program->inputs, gpu, mesh->vertices};
    mesh->vertices = vertices;
    VertexLayout layout = lay_out(mesh, 0);
    gpu_set_vertices(device->gpu, gpu, &layout);
    return true;
}

static bool set_vertices(efg_device *device, efg_mesh *mesh)
{
    for (const MeshVertices *vertices = mesh->vertices; vertices; vertices = vertices->next) {
        if (memcmp(&vertices->inputs, &device->program->inputs, sizeof(Inputs)) == 0) {
            gpu_set_vertices(device->gpu, vertices->gpu, NULL);
            return true;
        }
    }
    return add_vertices(device, mesh);
}

static inline bool submit(efg_device *device, const GpuDraw *draw)
{
    CachedProgram *program = device->program;
    int first = program->first_changed, count = program->end_changed - first;
    if (count > 0) {
        program->first_changed = INT_MAX;
        program->end_changed = 0;
        gpu_set_constants(device->gpu, program->gpu, first, count, program->constants[first].lanes);
    }
    gpu_draw(device->gpu, draw);
    return true;
}

static Rewrite find_rewrite(const efg_device *device, const GpuDraw *draw)
{
    Rewrite rewrite = {.fill_mode = EFG_FILL_SOLID};
    uint32_t fill_mode = device->settings.state.render[EFG_RS_FILLMODE];
    if (!device_has(device, EFG_FEATURE_FILL_MODES) && device->traits.dimensions == 2 &&
        (fill_mode == EFG_FILL_POINT || fill_mode == EFG_FILL_WIREFRAME))
        rewrite.fill_mode = (int)fill_mode;
    rewrite.first_to_end = !device_has(device, EFG_FEATURE_FIRST_VERTEX) && device->program->key.lower.flat_shading;
    rewrite.needed = rewrite.fill_mode != EFG_FILL_SOLID || rewrite.first_to_end ||
                     (draw->base_vertex < 0 && !device_has(device, EFG_FEATURE_BASE_VERTEX));
    return rewrite;
}

/* With a layout made for this draw alone. */
static bool draw_once(efg_device *device, const efg_mesh *mesh, Rewrite rewrite, GpuDraw draw)
{
    if (rewrite.needed && !rewrite_indices(mesh, rewrite, &draw))
        return false;
    int first_vertex = device_has(device, EFG_FEATURE_BASE_VERTEX) ? 0 : draw.base_vertex;
    draw.base_vertex -= first_vertex;
    VertexLayout layout = lay_out(mesh, first_vertex);
    if (rewrite.needed)
        layout.indices = device->rewritten_indices;
    gpu_set_vertices(device->gpu, device->scratch_vertices, &layout);
    return submit(device, &draw);
}

bool prepare_and_draw(efg_device *device, efg_mesh *mesh, const GpuDraw *draw, bool is_kept)
{
    if (device->probe)
        return probe_draw(device, mesh, draw, is_kept);
    device->ready = NULL;
    if (!prepare_draw(device, &mesh->traits))
        return false;
    if (!draw->count)
        return true;
    Rewrite rewrite = find_rewrite(device, draw);
    if (!is_kept || rewrite.needed || (draw->base_vertex && !device_has(device, EFG_FEATURE_BASE_VERTEX)))
        return draw_once(device, mesh, rewrite, *draw);
    if (!set_vertices(device, mesh))
        return false;
    if (draw == &mesh->draw && !device->unsent_samplers)
        device->ready = mesh;
    return submit(device, draw);
}

/* Draws take the context on trust while they are between efg_begin and efg_end, as asking for it is slow. */
bool draw_planned(efg_device *device, efg_mesh *mesh, const GpuDraw *draw)
{
    if (device->begun)
        return prepare_and_draw(device, mesh, draw, true);
    if (!device_enter(device))
        return false;
    bool drawn = prepare_and_draw(device, mesh, draw, true);
    device_leave(device);
    return drawn;
}

static bool check_mesh(efg_device *device, const efg_mesh *mesh)
{
    return (mesh && mesh->device == device) ||
           device_fail(device, CODE_BAD_CALL, "the mesh is missing, or belongs to another device");
}

OUT_OF_LINE static bool draw_other_mesh(efg_device *device, efg_mesh *mesh)
{
    if (!check_mesh(device, mesh))
        return false;
    uint64_t version = mesh->geometry.indices.buffer ? mesh->geometry.indices.buffer->version : 0;
    if (!mesh->is_checked || mesh->checked_version != version) {
        mesh->is_checked = plan_draw(mesh, mesh->geometry.range, &mesh->draw);
        mesh->checked_version = version;
    }
    return mesh->is_checked && draw_planned(device, mesh, &mesh->draw);
}

bool efg_draw(efg_device *device, const efg_mesh *mesh)
{
    if (mesh != device->ready || !mesh)
        return draw_other_mesh(device, (efg_mesh *)mesh);
    return submit(device, &mesh->draw);
}

bool efg_draw_range(efg_device *device, const efg_mesh *mesh, efg_range range)
{
    GpuDraw draw;
    return check_mesh(device, mesh) && plan_draw(mesh, range, &draw) && draw_planned(device, (efg_mesh *)mesh, &draw);
}

bool efg_draw_geometry(efg_device *device, const efg_geometry *geometry)
{
    efg_mesh mesh;
    GpuDraw draw;
    if (!device_enter(device))
        return false;
    bool drawn = mesh_fill(device, geometry, true, &mesh) && plan_draw(&mesh, geometry->range, &draw) &&
                 prepare_and_draw(device, &mesh, &draw, false);
    device_leave(device);
    return drawn;
}
