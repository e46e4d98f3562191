/* Models made into meshes with every input that a vertex shader might read. The last few are kept. */
#include "scene/viewer/viewer.h"

enum { COORDINATE_SETS = 8 };

#define DIMMING 0.4F

typedef struct Vertex {
    float position[4], coordinates[4], weights[4], zeros[4];
    efg_vertex shape;
} Vertex;

const efg_model *shape_model(efg_viewer *viewer, efg_shape shape)
{
    efg_model *model = &viewer->shapes[shape];
    return model->vertices || efg_model_of_shape(shape, model, viewer->log) ? model : NULL;
}

/* Centres a mesh, and makes it as wide from corner to corner as the cube. */
static float fitted(const efg_bounds *bounds, float place, int axis)
{
    float diagonal = glm_vec3_distance((float *)bounds->min, (float *)bounds->max);
    return (place - (bounds->min[axis] + bounds->max[axis]) / 2) * (diagonal > 0 ? 2 * sqrtf(3) / diagonal : 1);
}

static efg_vertex varied(const Dressing *dressing, efg_vertex vertex)
{
    if (dressing->shows_all_coordinates)
        vertex.uv[0] = 2 * vertex.uv[0] - 0.5F;
    for (int i = 0; dressing->is_dim && i < COUNT_OF(vertex.color); i++)
        vertex.color[i] *= DIMMING;
    for (int axis = 0; dressing->fits_view && axis < 3; axis++)
        vertex.position[axis] = fitted(&dressing->bounds, vertex.position[axis], axis);
    return vertex;
}

/* Direct3D's pixel centres lie on whole coordinates, so a quad moves half a pixel to put a texel on each. A vertex
 * shader that reads the picture's size is taken to do that itself. */
static Vertex make_vertex(const Dressing *dressing, const efg_vertex *given)
{
    Vertex vertex = {.position = {given->position[0], given->position[1], given->position[2], 1},
                     .coordinates = {given->uv[0], given->uv[1], dressing->is_dim ? DIMMING : 1, 1},
                     .weights = {1},
                     .shape = *given};
    if (dressing->takes_directions) {
        vertex.coordinates[0] = given->position[0];
        vertex.coordinates[1] = given->position[1];
    }
    const float sides[] = {(float)dressing->width, (float)dressing->height};
    float shift = dressing->shifts_itself ? 0 : 0.5F;
    for (int axis = 0; axis < 2 && dressing->space != SPACE_WORLD; axis++) {
        float pixel = given->uv[axis] * sides[axis] - shift;
        vertex.position[axis] =
            dressing->space != SPACE_CLIP ? pixel : (2 * pixel / sides[axis] - 1) * (axis ? -1.0F : 1.0F);
    }
    return vertex;
}

static efg_declaration declare(const Dressing *dressing)
{
#define ELEMENT(member, floats, usage, index) \
    { \
        0, offsetof(Vertex, member), EFG_ELEMENT_FLOAT##floats, EFG_USAGE_##usage, index \
    }
    static const efg_vertex_element ELEMENTS[] = {
        ELEMENT(position, 4, POSITION, 0),     ELEMENT(position, 4, POSITION, 1),
        ELEMENT(shape.normal, 3, NORMAL, 0),   ELEMENT(shape.normal, 3, NORMAL, 1),
        ELEMENT(shape.tangent, 3, TANGENT, 0), ELEMENT(shape.binormal, 3, BINORMAL, 0),
        ELEMENT(shape.color, 4, COLOR, 0),     ELEMENT(zeros, 4, COLOR, 1),
        ELEMENT(weights, 4, BLENDWEIGHT, 0),   ELEMENT(zeros, 4, BLENDINDICES, 0)};
    static const efg_vertex_element COORDINATES[] = {ELEMENT(coordinates, 4, TEXCOORD, 0),
                                                     ELEMENT(shape.tangent, 3, TEXCOORD, 1),
                                                     ELEMENT(shape.binormal, 3, TEXCOORD, 2)};
#undef ELEMENT
    efg_declaration declaration = {0};
    for (int i = 0; i < COUNT_OF(ELEMENTS); i++)
        declaration.elements[declaration.count++] = ELEMENTS[i];
    for (int set = 0; set < COORDINATE_SETS; set++) {
        declaration.elements[declaration.count] =
            COORDINATES[dressing->takes_frame_as_coordinates && set < COUNT_OF(COORDINATES) ? set : 0];
        declaration.elements[declaration.count++].index = set;
    }
    if (dressing->space == SPACE_SCREEN)
        declaration.elements[0].usage = EFG_USAGE_POSITIONT;
    return declaration;
}

static efg_mesh *make_mesh(const efg_viewer *viewer, const Dressing *dressing)
{
    size_t count = (size_t)dressing->model->vertex_count;
    Vertex *vertices = viewer_allocate(viewer, count, sizeof *vertices);
    if (!vertices)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        efg_vertex vertex = varied(dressing, dressing->vertices[i]);
        vertices[i] = make_vertex(dressing, &vertex);
    }
    efg_geometry geometry = dressing->model->geometry;
    geometry.declaration = declare(dressing);
    geometry.streams[0] = (efg_stream){.data = vertices, .size = count * sizeof *vertices, .stride = sizeof *vertices};
    efg_mesh *mesh = efg_mesh_create(viewer->device, &geometry);
    memory_free(&viewer->allocator, vertices);
    return mesh;
}

static bool same_dressing(const Dressing *a, const Dressing *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->bounds.min[axis] != b->bounds.min[axis] || a->bounds.max[axis] != b->bounds.max[axis])
            return false;
    return a->model == b->model && a->vertices == b->vertices && a->space == b->space &&
           (a->space == SPACE_WORLD || (a->width == b->width && a->height == b->height)) &&
           a->fits_view == b->fits_view && a->takes_frame_as_coordinates == b->takes_frame_as_coordinates &&
           a->takes_directions == b->takes_directions && a->shifts_itself == b->shifts_itself &&
           a->shows_all_coordinates == b->shows_all_coordinates && a->is_dim == b->is_dim;
}

bool draw_dressed(efg_viewer *viewer, const Dressing *dressing)
{
    int at = 0;
    while (at < MESHES_KEPT && !(viewer->meshes[at].mesh && same_dressing(&viewer->meshes[at].dressing, dressing)))
        at++;
    if (at == MESHES_KEPT) {
        at = viewer->next_mesh;
        viewer->next_mesh = (at + 1) % MESHES_KEPT;
        efg_mesh_destroy(viewer->meshes[at].mesh);
        viewer->meshes[at].mesh = make_mesh(viewer, dressing);
        viewer->meshes[at].dressing = *dressing;
    }
    return viewer->meshes[at].mesh && efg_draw(viewer->device, viewer->meshes[at].mesh);
}
