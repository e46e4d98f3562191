/* Which mesh suits a pass, judged by what its vertex shader reads, and that mesh with every input that it might read.
 */
#include "stage.h"

#include <effigy/emit.h>
#include <math.h>
#include <stdlib.h>

enum { CAMERA_PARTS = MATRIX_VIEW | MATRIX_PROJECTION, COORDINATE_SETS = 8 };

#define DIMMING 0.4F

typedef struct Vertex {
    float position[4], coordinates[4], weights[4], zeros[4];
    efg_vertex shape;
} Vertex;

/* Tangents had no usage of their own in Direct3D 8, and came as the texture coordinates 1 and 2. */
static void study_attributes(Shot *shot)
{
    efg_glsl *glsl = efg_glsl_create(shot->shaders[EFG_STAGE_VERTEX], shot->shaders[EFG_STAGE_PIXEL], NULL, NULL);
    unsigned usages = 0, sets = 0;
    for (int i = 0; glsl && i < glsl->attribute_count; i++) {
        usages |= 1U << glsl->attributes[i].usage;
        sets |= glsl->attributes[i].usage == EFG_USAGE_TEXCOORD ? 1U << glsl->attributes[i].index : 0;
    }
    efg_glsl_free(glsl);
    shot->reads_normal = usages >> EFG_USAGE_NORMAL & 1;
    shot->takes_frame_as_coordinates = shot->reads_normal && !(usages >> EFG_USAGE_TANGENT & 1) && (sets & 6) == 6;
}

/* How well a matrix would serve as the whole camera. */
static int fitness(const Input *input)
{
    if (!input)
        return 0;
    return input->parts & MATRIX_PROJECTION ? 4 : input->parts & MATRIX_VIEW ? 3 : input->parts ? 1 : 2;
}

/* Gives the parts of the matrices that the vertex shader reads. */
static unsigned study_constants(const Stage *stage, Shot *shot)
{
    unsigned parts = 0;
    for (const Input *input = stage->inputs; input < stage->inputs + stage->input_count; input++) {
        if (!input->is_fed || !shader_reads(shot->shaders[EFG_STAGE_VERTEX], input))
            continue;
        if (!is_matrix(input)) {
            shot->shifts_itself |= input->convention->source >= SOURCE_SIZE;
        } else if (!(input->parts & MATRIX_INVERSE) && input->info.rows == 4) {
            parts |= input->parts;
            if (input->info.columns == 4 && fitness(input) > fitness(shot->carrier))
                shot->carrier = input;
        }
    }
    return parts;
}

static bool samples_only_cubes(const efg_shader *shader)
{
    int count = shader ? efg_describe_shader(shader).samplers : 0;
    for (int i = 0; i < count; i++)
        if (efg_shader_sampler_at(shader, i).kind != EFG_TEXTURE_CUBE)
            return false;
    return count > 0;
}

Shot plan_shot(const Stage *stage, const efg_shader *shaders[2], int space)
{
    const Settings *settings = &stage->settings;
    const efg_shader *vertex = shaders[EFG_STAGE_VERTEX];
    Shot shot = {.shaders = {vertex, shaders[EFG_STAGE_PIXEL]}};
    bool has_camera = false, is_solid = !shaders[EFG_STAGE_PIXEL];
    if (vertex) {
        study_attributes(&shot);
        has_camera = (study_constants(stage, &shot) & CAMERA_PARTS) == CAMERA_PARTS;
        is_solid = has_camera || (shot.reads_normal && (shot.carrier || !efg_describe_shader(vertex).entry));
    }
    if (space != NOT_CHOSEN)
        is_solid = space == SPACE_WORLD;
    shot.shape = settings->shape != NOT_CHOSEN ? (efg_shape)settings->shape
                 : is_solid                    ? EFG_SHAPE_SPHERE
                                               : EFG_SHAPE_QUAD;
    shot.camera = settings->has_camera ? settings->camera : camera_for(shot.shape);
    if (shot.shape != EFG_SHAPE_QUAD || (space == NOT_CHOSEN && (has_camera || (settings->has_camera && shot.carrier))))
        shot.space = SPACE_WORLD;
    else
        shot.space = !vertex ? SPACE_SCREEN : space == SPACE_PIXELS ? SPACE_PIXELS : SPACE_CLIP;
    if (has_camera || shot.space != SPACE_WORLD)
        shot.carrier = NULL;
    shot.fits_mesh = settings->mesh && !settings->has_camera && (has_camera || !vertex || shot.carrier);
    shot.takes_directions = !vertex && samples_only_cubes(shaders[EFG_STAGE_PIXEL]);
    return shot;
}

/* Direct3D's pixel centres lie on whole coordinates, so a quad moves half a pixel to put a texel on each. A vertex
 * shader that reads the picture's size is taken to do that itself. */
static Vertex make_vertex(const Settings *settings, const Shot *shot, const efg_vertex *given)
{
    Vertex vertex = {.position = {given->position[0], given->position[1], given->position[2], 1},
                     .coordinates = {given->uv[0], given->uv[1], shot->is_dim ? DIMMING : 1, 1},
                     .weights = {1},
                     .shape = *given};
    if (shot->takes_directions) {
        vertex.coordinates[0] = given->position[0];
        vertex.coordinates[1] = given->position[1];
    }
    for (int i = 0; shot->is_dim && i < COUNT_OF(vertex.shape.color); i++)
        vertex.shape.color[i] *= DIMMING;
    const float sides[] = {(float)settings->width, (float)settings->height};
    float shift = shot->shifts_itself ? 0 : 0.5F;
    for (int axis = 0; axis < 2 && shot->space != SPACE_WORLD; axis++) {
        float pixel = given->uv[axis] * sides[axis] - shift;
        vertex.position[axis] =
            shot->space != SPACE_CLIP ? pixel : (2 * pixel / sides[axis] - 1) * (axis ? -1.0F : 1.0F);
    }
    return vertex;
}

static efg_declaration declare(const Shot *shot)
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
            COORDINATES[shot->takes_frame_as_coordinates && set < COUNT_OF(COORDINATES) ? set : 0];
        declaration.elements[declaration.count++].index = set;
    }
    if (shot->space == SPACE_SCREEN)
        declaration.elements[0].usage = EFG_USAGE_POSITIONT;
    return declaration;
}

/* Centres a mesh, and makes it as wide from corner to corner as the cube. */
static void fit_to_view(Vertex *vertices, size_t count, efg_bounds bounds)
{
    Vector size = {bounds.max[0] - bounds.min[0], bounds.max[1] - bounds.min[1], bounds.max[2] - bounds.min[2]};
    float scale = dot(size, size) > 0 ? 2 * sqrtf(3 / dot(size, size)) : 1;
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            vertices[i].position[axis] =
                (vertices[i].position[axis] - (bounds.min[axis] + bounds.max[axis]) / 2) * scale;
}

bool draw_shot(Stage *stage, const Shot *shot)
{
    efg_model model = {0};
    if (!stage->settings.mesh && !efg_model_of_shape(shot->shape, &model, &stage->log))
        return false;
    efg_geometry geometry = stage->settings.mesh ? stage->model.geometry : model.geometry;
    const efg_vertex *given = geometry.streams[0].data;
    size_t count = geometry.streams[0].size / sizeof *given;
    Vertex *vertices = allocate(count, sizeof *vertices);
    for (size_t i = 0; i < count; i++)
        vertices[i] = make_vertex(&stage->settings, shot, &given[i]);
    if (shot->fits_mesh)
        fit_to_view(vertices, count, stage->model.bounds);
    geometry.declaration = declare(shot);
    geometry.streams[0] = (efg_stream){.data = vertices, .size = count * sizeof *vertices, .stride = sizeof *vertices};
    bool drawn = efg_draw_geometry(stage->device, &geometry);
    free(vertices);
    efg_model_free(&model);
    return drawn;
}
