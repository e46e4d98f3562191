/* The built-in meshes. Each is made of patches: grids over the unit square of texture coordinates. */
#include "base/job.h"
#include "base/log.h"

#include <effigy/assets.h>
#include <math.h>

#define PI 3.14159265358979323846F

/* Sets all of a vertex from its `uv`. */
typedef void PlaceVertex(efg_vertex *vertex, int patch);

typedef struct Shape {
    int patches, columns, rows;
    PlaceVertex *place;
} Shape;

static void set_vector(float *vector, float x, float y, float z)
{
    vector[0] = x;
    vector[1] = y;
    vector[2] = z;
}

static void place_on_cube(efg_vertex *vertex, int face)
{
    static const struct {
        float normal[3], tangent[3], binormal[3];
    } FACES[] = {
        {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}},  {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}, {{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}},
        {{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}}, {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    };
    for (int axis = 0; axis < 3; axis++) {
        vertex->normal[axis] = FACES[face].normal[axis];
        vertex->tangent[axis] = FACES[face].tangent[axis];
        vertex->binormal[axis] = FACES[face].binormal[axis];
        vertex->position[axis] = vertex->normal[axis] + vertex->tangent[axis] * (2 * vertex->uv[0] - 1) +
                                 vertex->binormal[axis] * (2 * vertex->uv[1] - 1);
    }
}

static void place_on_quad(efg_vertex *vertex, int patch)
{
    place_on_cube(vertex, patch);
    vertex->position[2] = 0;
}

/* The middle of the texture faces -z, and the seam +z. */
static void place_on_sphere(efg_vertex *vertex, int patch)
{
    (void)patch;
    float longitude = 2 * PI * (vertex->uv[0] - 0.5F), from_pole = PI * vertex->uv[1];
    float x = sinf(longitude), z = -cosf(longitude), ring = sinf(from_pole), y = cosf(from_pole);
    set_vector(vertex->position, x * ring, y, z * ring);
    set_vector(vertex->normal, x * ring, y, z * ring);
    set_vector(vertex->tangent, -z, 0, x);
    set_vector(vertex->binormal, x * y, -ring, z * y);
}

static const Shape SHAPES[] = {
    [EFG_SHAPE_QUAD] = {1, 1, 1, place_on_quad},
    [EFG_SHAPE_SPHERE] = {1, 128, 64, place_on_sphere},
    [EFG_SHAPE_CUBE] = {6, 1, 1, place_on_cube},
};

static void fill_shape(const Shape *shape, efg_vertex *vertices, uint16_t *indices)
{
    int count = 0, across = shape->columns + 1;
    for (int patch = 0; patch < shape->patches; patch++) {
        for (int row = 0; row <= shape->rows; row++) {
            for (int column = 0; column <= shape->columns; column++, count++) {
                vertices[count] =
                    (efg_vertex){.color = {1, 1, 1, 1},
                                 .uv = {(float)column / (float)shape->columns, (float)row / (float)shape->rows}};
                shape->place(&vertices[count], patch);
                const int corners[] = {0, 1, across, across, 1, across + 1};
                for (int i = 0; i < COUNT_OF(corners) && row < shape->rows && column < shape->columns; i++)
                    *indices++ = (uint16_t)(count + corners[i]);
            }
        }
    }
}

static const efg_declaration DECLARATION = {
    6,
    {{0, offsetof(efg_vertex, position), EFG_ELEMENT_FLOAT3, EFG_USAGE_POSITION, 0},
     {0, offsetof(efg_vertex, normal), EFG_ELEMENT_FLOAT3, EFG_USAGE_NORMAL, 0},
     {0, offsetof(efg_vertex, tangent), EFG_ELEMENT_FLOAT3, EFG_USAGE_TANGENT, 0},
     {0, offsetof(efg_vertex, binormal), EFG_ELEMENT_FLOAT3, EFG_USAGE_BINORMAL, 0},
     {0, offsetof(efg_vertex, color), EFG_ELEMENT_FLOAT4, EFG_USAGE_COLOR, 0},
     {0, offsetof(efg_vertex, uv), EFG_ELEMENT_FLOAT2, EFG_USAGE_TEXCOORD, 0}}};

bool efg_model_of_shape(efg_shape shape, efg_model *model, efg_log *log)
{
    *model = (efg_model){0};
    if ((unsigned)shape >= COUNT_OF(SHAPES)) {
        log_report(log, EFG_ERROR, NULL, CODE_BAD_CALL, "there is no shape %d", (int)shape);
        return false;
    }
    const Shape *grid = &SHAPES[shape];
    size_t vertices_size = sizeof(efg_vertex) * (size_t)(grid->patches * (grid->columns + 1) * (grid->rows + 1));
    size_t indices_size = sizeof(uint16_t) * (size_t)(grid->patches * grid->columns * grid->rows * 6);
    char *memory = memory_resize(&model->memory.allocator, NULL, vertices_size + indices_size);
    if (!memory) {
        log_report(log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
        return false;
    }
    fill_shape(grid, (void *)memory, (void *)(memory + vertices_size));
    model->memory = (efg_blob){.data = memory, .size = vertices_size + indices_size};
    model->geometry = (efg_geometry){.declaration = DECLARATION,
                                     .streams = {{.data = memory, .size = vertices_size}},
                                     .indices = {.data = memory + vertices_size, .size = indices_size}};
    return true;
}

void efg_model_free(efg_model *model)
{
    efg_blob_free(&model->memory);
    *model = (efg_model){0};
}
