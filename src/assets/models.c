/* From a draft to a model, which lies in one block of memory. */
#include "assets/models.h"

#include "assets/codes.h"

typedef struct Modelling {
    Draft (*read)(Job *job, const void *data);
    const void *data;
    efg_model *model;
} Modelling;

static const efg_declaration DECLARATION = {
    6,
    {{0, offsetof(efg_vertex, position), EFG_ELEMENT_FLOAT3, EFG_USAGE_POSITION, 0},
     {0, offsetof(efg_vertex, normal), EFG_ELEMENT_FLOAT3, EFG_USAGE_NORMAL, 0},
     {0, offsetof(efg_vertex, tangent), EFG_ELEMENT_FLOAT3, EFG_USAGE_TANGENT, 0},
     {0, offsetof(efg_vertex, binormal), EFG_ELEMENT_FLOAT3, EFG_USAGE_BINORMAL, 0},
     {0, offsetof(efg_vertex, color), EFG_ELEMENT_FLOAT4, EFG_USAGE_COLOR, 0},
     {0, offsetof(efg_vertex, uv), EFG_ELEMENT_FLOAT2, EFG_USAGE_TEXCOORD, 0}}};

void check_mesh_size(Job *job, size_t vertices, size_t triangles)
{
    if (vertices > MAX_VERTICES || triangles > MAX_TRIANGLES)
        job_fail(job, job->sources.count ? job->sources.items[0]->start : 0, CODE_LIMIT,
                 "the mesh has %zu vertices and %zu triangles, and the limits are %d and %d", vertices, triangles,
                 MAX_VERTICES, MAX_TRIANGLES);
}

Draft start_draft(Job *job, size_t vertices, size_t triangles)
{
    check_mesh_size(job, vertices, triangles);
    return (Draft){.vertices = arena_take(&job->scratch, vertices * sizeof(efg_vertex)),
                   .indices = arena_take(&job->scratch, triangles * 3 * sizeof(uint32_t))};
}

int find_bad_index(const Draft *draft, int first)
{
    for (int i = first; i < draft->index_count; i++)
        if (draft->indices[i] >= (uint32_t)draft->vertex_count)
            return i;
    return -1;
}

static efg_model_material white_material(void)
{
    return (efg_model_material){"", {.diffuse = {1, 1, 1, 1}, .ambient = {1, 1, 1, 1}}, {{0}}};
}

static efg_bounds bounds_of(const Draft *draft)
{
    efg_bounds bounds;
    for (int axis = 0; axis < 3; axis++)
        bounds.min[axis] = bounds.max[axis] = draft->vertices[0].position[axis];
    for (int i = 1; i < draft->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            bounds.min[axis] = MIN(bounds.min[axis], draft->vertices[i].position[axis]);
            bounds.max[axis] = MAX(bounds.max[axis], draft->vertices[i].position[axis]);
        }
    }
    return bounds;
}

/* Appends to the block. Until that has its memory, this only measures. */
static void *pack(efg_blob *block, const void *data, size_t size)
{
    size_t at = block->size;
    block->size += (size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
    return block->data && data ? memcpy(block->data + at, data, size) : NULL;
}

static const char *pack_text(efg_blob *block, const char *text)
{
    return pack(block, text, text ? strlen(text) + 1 : 0);
}

static const efg_model_material *pack_materials(efg_blob *block, const Draft *draft)
{
    efg_model_material *materials =
        pack(block, draft->materials.items, (size_t)draft->materials.count * sizeof *materials);
    for (int i = 0; i < draft->materials.count; i++) {
        efg_model_material material = draft->materials.items[i];
        material.name = pack_text(block, material.name);
        for (efg_map *map = material.maps; map < material.maps + EFG_MAP_KINDS; map++) {
            map->path = pack_text(block, map->path);
            map->data = pack(block, map->data, map->size);
        }
        if (materials)
            materials[i] = material;
    }
    return materials;
}

static efg_model pack_model(efg_blob block, const Draft *draft)
{
    size_t vertices_size = (size_t)draft->vertex_count * sizeof(efg_vertex);
    size_t indices_size = (size_t)draft->index_count * sizeof(uint32_t);
    efg_model model = {.vertex_count = draft->vertex_count,
                       .index_count = draft->index_count,
                       .subset_count = draft->subsets.count,
                       .material_count = draft->materials.count};
    model.vertices = pack(&block, draft->vertices, vertices_size);
    model.indices = pack(&block, draft->indices, indices_size);
    model.subsets = pack(&block, draft->subsets.items, (size_t)draft->subsets.count * sizeof(efg_subset));
    model.materials = pack_materials(&block, draft);
    model.geometry =
        (efg_geometry){.declaration = DECLARATION,
                       .streams = {{.data = model.vertices, .size = vertices_size}},
                       .indices = {.data = model.indices, .size = indices_size, .stride = sizeof(uint32_t)}};
    model.memory = block;
    return model;
}

efg_model finish_model(Job *job, Draft *draft)
{
    job_stop_on_error(job);
    complete_frames(job, draft);
    if (!draft->subsets.count)
        LIST_PUSH(&job->scratch, draft->subsets, (efg_subset){.range = {.count = draft->index_count}});
    if (!draft->materials.count)
        LIST_PUSH(&job->scratch, draft->materials, white_material());
    char *memory = memory_resize(&job->allocator, NULL, pack_model((efg_blob){0}, draft).memory.size);
    if (!memory)
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    efg_model model = pack_model((efg_blob){.data = memory, .allocator = job->allocator}, draft);
    model.bounds = bounds_of(draft);
    return model;
}

static void make_model(Job *job, void *data)
{
    const Modelling *modelling = data;
    Draft draft = modelling->read(job, modelling->data);
    *modelling->model = finish_model(job, &draft);
}

bool run_model_job(Job *job, Draft (*read)(Job *job, const void *data), const void *data, efg_model *model)
{
    *model = (efg_model){0};
    bool made = job_run(job, make_model, &(Modelling){read, data, model});
    arena_free(&job->result);
    return made;
}

static Draft copy_triangles(Job *job, const void *data)
{
    const efg_model *given = data;
    if (given->vertex_count < 1 || given->index_count < 3 || given->index_count % 3)
        job_fail(job, 0, CODE_BAD_CALL, "a model needs vertices, and three indices for each of its triangles");
    Draft draft = start_draft(job, (size_t)given->vertex_count, (size_t)given->index_count / 3);
    draft.vertex_count = given->vertex_count;
    draft.index_count = given->index_count;
    memcpy(draft.vertices, given->vertices, (size_t)draft.vertex_count * sizeof *draft.vertices);
    memcpy(draft.indices, given->indices, (size_t)draft.index_count * sizeof *draft.indices);
    int bad = find_bad_index(&draft, 0);
    if (bad >= 0)
        job_fail(job, 0, CODE_BAD_INDEX, "triangle %d has the index %u, and the mesh has %d vertices", bad / 3,
                 draft.indices[bad], draft.vertex_count);
    return draft;
}

bool efg_model_create(const efg_vertex *vertices, int vertex_count, const uint32_t *indices, int index_count,
                      efg_model *model, efg_log *log)
{
    efg_model given = {
        .vertices = vertices, .vertex_count = vertex_count, .indices = indices, .index_count = index_count};
    return run_model_job(&(Job){.log = log}, copy_triangles, &given, model);
}

void efg_model_free(efg_model *model)
{
    efg_blob_free(&model->memory);
    *model = (efg_model){0};
}
