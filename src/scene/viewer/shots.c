/* Which mesh and camera suit a pass, judged by what its vertex shader reads. */
#include "effect/model.h"
#include "scene/viewer/viewer.h"

#include <effigy/emit.h>

#define DEGREES 40.0F

static efg_orbit camera_for(efg_shape shape, Props props)
{
    static const vec3 EYES[] = {[EFG_SHAPE_QUAD] = {0, 0, -2.7474774F}, /* where it just fills the picture */
                                [EFG_SHAPE_SPHERE] = {0, 0.6F, -3.5F},
                                [EFG_SHAPE_CUBE] = {2.6F, 2.2F, -4.2F},
                                [EFG_SHAPE_TORUS] = {0, 2.2F, -2.6F},
                                [EFG_SHAPE_PLANE] = {1.4F, 2.8F, -2.8F}};
    static const vec3 GROUP_EYE = {0.5F, 2.1F, -3.7F};
    const float *eye = props == PROPS_SHAPE ? EYES[shape] : GROUP_EYE;
    return (efg_orbit){.eye = {eye[0], eye[1], eye[2]}, .degrees = DEGREES};
}

bool shader_reads(const efg_shader *shader, const Input *input)
{
    for (int i = 0; shader && i < shader->constants.count; i++)
        if (shader->constants.items[i].parameter == input->root)
            return true;
    return false;
}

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
    shot->is_studied = true;
    shot->reads_normal = usages >> EFG_USAGE_NORMAL & 1;
    shot->reads_frame_as_coordinates = shot->reads_normal && !(usages >> EFG_USAGE_TANGENT & 1) && (sets & 6) == 6;
}

/* How well a matrix would serve as the whole camera. */
static int fitness(const Input *input)
{
    if (!input)
        return 0;
    return input->parts & MATRIX_PROJECTION ? 4 : input->parts & MATRIX_VIEW ? 3 : input->parts ? 1 : 2;
}

/* Gives the parts of the matrices that the vertex shader reads. */
static unsigned study_constants(const efg_feed *feed, Shot *shot)
{
    unsigned parts = 0;
    for (int i = 0; i < feed->fed.count; i++) {
        const Input *input = feed->fed.items[i];
        if (!shader_reads(shot->shaders[EFG_STAGE_VERTEX], input))
            continue;
        if (!is_matrix(input)) {
            shot->dressing.shifts_itself |= input->convention->source >= SOURCE_SIZE;
        } else if (!(input->parts & MATRIX_INVERSE) && input->info.rows == 4) {
            parts |= input->parts;
            if (input->follows && input->info.columns == 4 && fitness(input) > fitness(shot->carrier))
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

static void study_technique(efg_viewer *viewer, int technique)
{
    viewer->planned = technique;
    memset(viewer->are_used, 0, (size_t)efg_param_count(viewer->effect) * sizeof *viewer->are_used);
    mark_parameters_read(viewer->effect, technique, viewer->are_used);
    viewer->projects_from_light = false;
    for (int i = 0; i < viewer->feed->fed.count; i++) {
        const Input *input = viewer->feed->fed.items[i];
        viewer->projects_from_light |=
            input->is_of_light && (input->parts & MATRIX_PROJECTION) && viewer->are_used[input->root];
    }
}

/* An effect that draws from a light needs something to cast a shadow on, and a scene effect, a scene. */
static Props props_for(const efg_viewer *viewer)
{
    if (viewer->settings.model || viewer->settings.shape >= 0)
        return PROPS_SHAPE;
    if (viewer->projects_from_light)
        return PROPS_GROUP_ON_FLOOR;
    efg_host_info info = efg_describe_host(viewer->host);
    return info.wraps_scene || info.script_class == EFG_SCRIPT_SCENE || info.order != EFG_ORDER_STANDARD ? PROPS_GROUP
                                                                                                         : PROPS_SHAPE;
}

static bool faces_away(const efg_model *model, const float eye[3])
{
    for (const efg_vertex *vertex = model->vertices; vertex < model->vertices + model->vertex_count; vertex++)
        if (vertex->normal[0] * eye[0] + vertex->normal[1] * eye[1] + vertex->normal[2] * eye[2] > 0)
            return false;
    return true;
}

/* A flat model is seen from its front. */
static efg_orbit choose_camera(const efg_viewer *viewer, efg_shape shape, Props props)
{
    if (viewer->settings.has_camera)
        return viewer->settings.camera;
    efg_orbit camera = camera_for(shape, props);
    if (viewer->settings.model && faces_away(viewer->settings.model, camera.eye))
        glm_vec3_negate(camera.eye);
    if (viewer->take.is_wide)
        glm_vec3_scale(camera.eye, 1.6F, camera.eye);
    if (viewer->take.is_far) {
        glm_vec3_scale(camera.eye, 2, camera.eye);
        camera.degrees /= 2;
    }
    return camera;
}

/* Chooses the shape, the camera and the model. */
static bool furnish(efg_viewer *viewer, Shot *shot, bool is_solid, Props props)
{
    const efg_viewer_settings *settings = &viewer->settings;
    efg_shape solid = viewer->take.is_ground ? EFG_SHAPE_PLANE : EFG_SHAPE_SPHERE;
    shot->shape = settings->model                                         ? EFG_SHAPE_CUBE
                  : settings->shape >= 0 && settings->shape < SHAPE_COUNT ? (efg_shape)settings->shape
                  : is_solid                                              ? solid
                                                                          : EFG_SHAPE_QUAD;
    shot->camera = choose_camera(viewer, shot->shape, props);
    const efg_model *model = settings->model        ? settings->model
                             : props != PROPS_SHAPE ? group_model(viewer, props)
                                                    : shape_model(viewer, shot->shape);
    if (!model)
        return false;
    shot->dressing.is_dim = viewer->take.is_dim;
    shot->dressing.model = model;
    shot->dressing.vertices = model->vertices;
    shot->dressing.bounds = model->bounds;
    shot->dressing.width = viewer->width;
    shot->dressing.height = viewer->height;
    shot->dressing.fits_view = settings->model && !settings->has_camera;
    return true;
}

bool plan_scenery(efg_viewer *viewer, Shot *shot)
{
    *shot = (Shot){0};
    return furnish(viewer, shot, true, props_for(viewer));
}

/* A script says itself which passes draw a quad, so the rest draw a solid, with the matrices that they ask for. */
static bool plan_shot(efg_viewer *viewer, Shot *shot, Take take, Props props)
{
    const efg_viewer_settings *settings = &viewer->settings;
    const efg_shader *vertex = shot->shaders[EFG_STAGE_VERTEX], *pixel = shot->shaders[EFG_STAGE_PIXEL];
    Dressing *dressing = &shot->dressing;
    *dressing = (Dressing){0};
    shot->carrier = NULL;
    bool has_camera = take.is_scripted, is_solid = !pixel;
    if (vertex) {
        if (!shot->is_studied)
            study_attributes(shot);
        has_camera |= (study_constants(viewer->feed, shot) & MATRIX_CAMERA) == MATRIX_CAMERA;
        is_solid = shot->reads_normal && (shot->carrier || !efg_describe_shader(vertex).entry);
    }
    if (!furnish(viewer, shot, take.space >= 0 ? take.space == SPACE_WORLD : is_solid || has_camera, props))
        return false;
    if (shot->shape != EFG_SHAPE_QUAD || (take.space < 0 && (has_camera || (settings->has_camera && shot->carrier))))
        dressing->space = SPACE_WORLD;
    else
        dressing->space = !vertex ? SPACE_SCREEN : take.space == SPACE_PIXELS ? SPACE_PIXELS : SPACE_CLIP;
    if (has_camera || dressing->space != SPACE_WORLD)
        shot->carrier = NULL;
    dressing->fits_view &= has_camera || !vertex || shot->carrier;
    dressing->takes_frame_as_coordinates = shot->reads_frame_as_coordinates;
    dressing->takes_directions = !vertex && samples_only_cubes(pixel);
    return true;
}

static bool samples(const efg_shader *shader)
{
    return shader && efg_describe_shader(shader).samplers;
}

/* With no texture to wrap round the sphere, a pattern that a shader computes had better lie where it is seen. */
static void spread_coordinates(efg_viewer *viewer, int count)
{
    for (const Shot *shot = viewer->shots; shot < viewer->shots + count; shot++)
        if (!shot->shaders[EFG_STAGE_PIXEL] || samples(shot->shaders[EFG_STAGE_PIXEL]) ||
            samples(shot->shaders[EFG_STAGE_VERTEX]))
            return;
    for (Shot *shot = viewer->shots; shot < viewer->shots + count; shot++)
        shot->dressing.shows_all_coordinates =
            viewer->settings.shape < 0 && shot->dressing.model == &viewer->shapes[EFG_SHAPE_SPHERE];
}

bool plan_shots(efg_viewer *viewer, Take take, int count)
{
    if (take.technique != viewer->planned)
        study_technique(viewer, take.technique);
    const efg_shader *shaders[2] = {0};
    Props props = take.is_scripted ? props_for(viewer) : PROPS_SHAPE;
    for (int pass = 0; pass < count; pass++) {
        efg_pass_info info = efg_describe_pass(viewer->effect, take.technique, pass);
        for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++)
            if (info.sets_shader[stage])
                shaders[stage] = efg_pass_shader(viewer->instance, pass, stage);
        Shot *shot = &viewer->shots[pass];
        if (shot->shaders[0] != shaders[0] || shot->shaders[1] != shaders[1])
            *shot = (Shot){.shaders = {shaders[0], shaders[1]}, .sampling = study_sampling(viewer, shaders)};
        if (!plan_shot(viewer, shot, take, props))
            return false;
    }
    spread_coordinates(viewer, count);
    return true;
}
