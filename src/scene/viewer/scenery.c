/* The scene that a viewer gives to a scene effect: a few shapes joined into one model, and an effect to draw them. */
#include "scene/viewer/viewer.h"
#include "scenery.fx.h"

#include <cglm/affine.h>

enum { GROUP_PIECES = 4, FLOOR = GROUP_PIECES, SPARKS = 3 };
enum { PASS_OBJECTS, PASS_SPARKS };

/* The last of a group stands far behind the rest, for effects of depth. The floor takes its place. */
static const struct {
    efg_shape shape;
    vec3 position, axis;
    float scale, degrees;
    vec4 color;
} PIECES[] = {
    {EFG_SHAPE_SPHERE, {-0.55F, 0.02F, -0.35F}, {0, 1, 0}, 0.62F, 0, {0.9F, 0.15F, 0.1F, 1}},
    {EFG_SHAPE_CUBE, {0.75F, -0.25F, -0.45F}, {0, 1, 0}, 0.35F, 35, {0.1F, 0.3F, 0.95F, 1}},
    {EFG_SHAPE_TORUS, {0.3F, 0.25F, 0.8F}, {1, 0, 0}, 0.8F, -60, {0.15F, 0.75F, 0.15F, 1}},
    {EFG_SHAPE_CUBE, {-1.7F, -1.3F, 5.4F}, {0, 1, 0}, 1.35F, 0, {0.66F, 0.66F, 0.66F, 1}},
    {EFG_SHAPE_PLANE, {0, -0.6F, 0}, {0, 1, 0}, 3, 0, {0.7F, 0.65F, 0.55F, 1}},
};

/* Each piece, and each face of the cube, has a part of the texture to itself, for effects that draw in its space. */
static void unwrap(efg_vertex *vertex, int piece)
{
    for (int axis = 0; PIECES[piece].shape == EFG_SHAPE_CUBE && axis < 3; axis++) {
        if (fabsf(vertex->normal[axis]) > 0.5F) {
            vertex->uv[0] = (vertex->uv[0] + (float)axis) / 3;
            vertex->uv[1] = (vertex->uv[1] + (vertex->normal[axis] > 0 ? 1.0F : 0)) / 2;
        }
    }
    int quarter = MIN(piece, GROUP_PIECES - 1);
    vertex->uv[0] = (vertex->uv[0] + (quarter % 2 ? 1.0F : 0)) / 2;
    vertex->uv[1] = (vertex->uv[1] + (quarter / 2 ? 1.0F : 0)) / 2;
}

static efg_vertex placed(efg_vertex vertex, int piece)
{
    unwrap(&vertex, piece);
    float *const vectors[] = {vertex.position, vertex.normal, vertex.tangent, vertex.binormal};
    vec3 axis = {PIECES[piece].axis[0], PIECES[piece].axis[1], PIECES[piece].axis[2]};
    for (int i = 0; i < COUNT_OF(vectors); i++)
        glm_vec3_rotate(vectors[i], glm_rad(PIECES[piece].degrees), axis);
    for (int i = 0; i < 3; i++)
        vertex.position[i] = vertex.position[i] * PIECES[piece].scale + PIECES[piece].position[i];
    memcpy(vertex.color, PIECES[piece].color, sizeof vertex.color);
    return vertex;
}

static bool join_pieces(efg_viewer *viewer, Props props, efg_model *group)
{
    const int pieces[GROUP_PIECES] = {0, 1, 2, props == PROPS_GROUP_ON_FLOOR ? FLOOR : 3};
    int vertex_count = 0, index_count = 0;
    for (const int *piece = pieces; piece < pieces + GROUP_PIECES; piece++) {
        const efg_model *model = shape_model(viewer, PIECES[*piece].shape);
        if (!model)
            return false;
        vertex_count += model->vertex_count;
        index_count += model->index_count;
    }
    efg_vertex *vertices = viewer_allocate(viewer, (size_t)vertex_count, sizeof *vertices), *vertex = vertices;
    uint32_t *indices = viewer_allocate(viewer, (size_t)index_count, sizeof *indices), *index = indices;
    for (const int *piece = pieces; vertices && indices && piece < pieces + GROUP_PIECES; piece++) {
        const efg_model *model = &viewer->shapes[PIECES[*piece].shape];
        for (int i = 0; i < model->index_count; i++)
            *index++ = model->indices[i] + (uint32_t)(vertex - vertices);
        for (int i = 0; i < model->vertex_count; i++)
            *vertex++ = placed(model->vertices[i], *piece);
    }
    bool joined =
        vertices && indices && efg_model_create(vertices, vertex_count, indices, index_count, group, viewer->log);
    memory_free(&viewer->allocator, vertices);
    memory_free(&viewer->allocator, indices);
    return joined;
}

const efg_model *group_model(efg_viewer *viewer, Props props)
{
    efg_model *group = &viewer->scenery.groups[props];
    return group->vertices || join_pieces(viewer, props, group) ? group : NULL;
}

static bool load_effect(efg_viewer *viewer)
{
    Scenery *scenery = &viewer->scenery;
    efg_effect *effect = efg_effect_load_memory(SCENERY_SOURCE, sizeof SCENERY_SOURCE - 1, "scenery.fx",
                                                &(efg_load_options){.allocator = viewer->allocator}, viewer->log);
    efg_instance_free(scenery->instance);
    scenery->instance = efg_instance_create(effect);
    if (scenery->instance)
        scenery->feed = efg_feed_create(effect, &(efg_feed_options){.allocator = viewer->allocator}, viewer->log);
    efg_effect_free(effect);
    return scenery->feed;
}

/* Each vertex is a corner of its square, and the spark's angle. */
static bool draw_sparks(efg_viewer *viewer)
{
    static const float CORNERS[][2] = {{-1, -1}, {-1, 1}, {1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    float vertices[SPARKS][COUNT_OF(CORNERS)][3];
    for (int spark = 0; spark < SPARKS; spark++)
        for (int i = 0; i < COUNT_OF(CORNERS); i++)
            glm_vec3_copy((vec3){CORNERS[i][0], CORNERS[i][1], -0.6F - 1.5F * (float)spark}, vertices[spark][i]);
    efg_geometry geometry = {.streams = {{.data = vertices, .size = sizeof vertices}}};
    efg_declare(&geometry.declaration, 0, EFG_ELEMENT_FLOAT3, EFG_USAGE_POSITION, 0);
    return efg_apply(viewer->device, viewer->scenery.instance, PASS_SPARKS) &&
           efg_draw_geometry(viewer->device, &geometry);
}

bool draw_scenery(efg_viewer *viewer, const efg_surroundings *surroundings)
{
    Scenery *scenery = &viewer->scenery;
    Shot shot;
    if (!(scenery->feed || load_effect(viewer)) || !plan_scenery(viewer, &shot) || !efg_save_states(viewer->device))
        return false;
    viewer->draws++;
    efg_feed_apply(scenery->feed, scenery->instance, surroundings, EFG_FED_LIVE);
    bool drawn = efg_apply(viewer->device, scenery->instance, PASS_OBJECTS) && draw_dressed(viewer, &shot.dressing) &&
                 (shot.dressing.model != &scenery->groups[PROPS_GROUP] || draw_sparks(viewer));
    efg_restore_states(viewer->device);
    return drawn;
}

void free_scenery(Scenery *scenery)
{
    for (int i = 0; i < PROPS_COUNT; i++)
        efg_model_free(&scenery->groups[i]);
    efg_feed_free(scenery->feed);
    efg_instance_free(scenery->instance);
}
