/* The built-in meshes. Each is made of patches: grids over the unit square of texture coordinates. */
#include "assets/models.h"
#include "assets/words.h"

#include <math.h>

#define PI 3.14159265358979323846F
#define TUBE_RADIUS 0.3F

/* Sets all of a vertex from its `uv`. */
typedef void PlaceVertex(efg_vertex *vertex, int patch);

typedef struct Shape {
    const char *name;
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

static void place_on_plane(efg_vertex *vertex, int patch)
{
    enum { TOP_FACE = 4 };
    place_on_cube(vertex, TOP_FACE + patch);
    vertex->position[1] = 0;
}

/* u goes round as on the sphere. v starts inside the ring, and goes over the top. */
static void place_on_torus(efg_vertex *vertex, int patch)
{
    (void)patch;
    float longitude = 2 * PI * (vertex->uv[0] - 0.5F), around = 2 * PI * vertex->uv[1];
    float x = sinf(longitude), z = -cosf(longitude), out = -cosf(around), y = sinf(around);
    float ring = 1 - TUBE_RADIUS + TUBE_RADIUS * out;
    set_vector(vertex->position, x * ring, y * TUBE_RADIUS, z * ring);
    set_vector(vertex->normal, x * out, y, z * out);
    set_vector(vertex->tangent, -z, 0, x);
    set_vector(vertex->binormal, x * y, -out, z * y);
}

static const Shape SHAPES[] = {
    [EFG_SHAPE_QUAD] = {"quad", 1, 1, 1, place_on_quad},
    [EFG_SHAPE_SPHERE] = {"sphere", 1, 128, 64, place_on_sphere},
    [EFG_SHAPE_CUBE] = {"cube", 6, 1, 1, place_on_cube},
    [EFG_SHAPE_TORUS] = {"torus", 1, 96, 48, place_on_torus},
    [EFG_SHAPE_PLANE] = {"plane", 1, 32, 32, place_on_plane},
};

static void add_patch(Draft *draft, const Shape *shape, int patch)
{
    int across = shape->columns + 1;
    const int corners[] = {0, 1, across, across, 1, across + 1};
    for (int row = 0; row <= shape->rows; row++) {
        for (int column = 0; column <= shape->columns; column++, draft->vertex_count++) {
            efg_vertex *vertex = &draft->vertices[draft->vertex_count];
            *vertex = (efg_vertex){.color = {1, 1, 1, 1},
                                   .uv = {(float)column / (float)shape->columns, (float)row / (float)shape->rows}};
            shape->place(vertex, patch);
            for (int i = 0; i < COUNT_OF(corners) && row < shape->rows && column < shape->columns; i++)
                draft->indices[draft->index_count++] = (uint32_t)(draft->vertex_count + corners[i]);
        }
    }
}

static Draft draft_shape(Job *job, const void *data)
{
    efg_shape id = *(const efg_shape *)data;
    if ((unsigned)id >= COUNT_OF(SHAPES))
        job_fail(job, 0, CODE_BAD_CALL, "there is no shape %d", (int)id);
    const Shape *shape = &SHAPES[id];
    Draft draft = start_draft(job, (size_t)shape->patches * (shape->columns + 1) * (shape->rows + 1),
                              (size_t)shape->patches * shape->columns * shape->rows * 2);
    for (int patch = 0; patch < shape->patches; patch++)
        add_patch(&draft, shape, patch);
    return draft;
}

bool efg_model_of_shape(efg_shape shape, efg_model *model, efg_log *log)
{
    return run_model_job(&(Job){.log = log}, draft_shape, &shape, model);
}

int efg_find_shape(const char *name)
{
    for (int i = 0; i < COUNT_OF(SHAPES); i++)
        if (is_word(name, SHAPES[i].name))
            return i;
    return -1;
}
