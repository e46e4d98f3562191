/* Cascaded shadow maps, side by side in one depth texture.
 *
 * A cascade is the square round a sphere that holds one slice of the camera's frustum. The sphere's size does not
 * change as the camera turns, and its centre moves by whole texels, so the edges of shadows hold still. */
#include "scene/renderer.h"

#include <cglm/clipspace/ortho_lh_zo.h>

enum { DEFAULT_SIZE = 1024, LEAST_SIZE = 32, BORDER_TEXELS = 8 };

static const float LOGARITHMIC_SHARE = 0.6f;

static int find_sun(const efg_scene *scene)
{
    for (int i = 0; i < scene->suns.count; i++)
        if (scene->entities.items[scene->suns.items[i]].lamp.shadows)
            return scene->suns.items[i];
    return NO_ENTITY;
}

/* The distance from the camera at which so many slices end. */
static float end_of_slices(const efg_scene *scene, int slices)
{
    efg_scene_camera lens = lens_of(scene);
    float wanted = scene->settings.shadow_distance, start = lens.near_plane;
    float end = wanted > start ? fminf(wanted, lens.far_plane) : lens.far_plane;
    float part = (float)slices / (float)scene->renderer->shadows.count;
    return glm_lerp(glm_lerp(start, end, part), start * powf(end / start, part),
                    lens.height != 0 ? 0 : LOGARITHMIC_SHARE);
}

/* Gives the radius. */
static float sphere_of_slice(efg_scene *scene, int slice, vec3 centre)
{
    efg_view *camera = &scene->renderer->camera;
    float start = end_of_slices(scene, slice), end = end_of_slices(scene, slice + 1);
    float corner = hypotf(1 / camera->projection[0], 1 / camera->projection[5]);
    bool is_flat = lens_of(scene).height != 0;
    float middle = is_flat ? (start + end) / 2 : fminf((start + end) / 2 * (1 + corner * corner), end);
    glm_mat4_mulv3((vec4 *)camera->view_inverse, (vec3){0, 0, middle}, 1, centre);
    return hypotf(end - middle, is_flat ? corner : corner * end);
}

static void fit_cascade(efg_scene *scene, int slice, mat4 view)
{
    Shadows *shadows = &scene->renderer->shadows;
    vec3 centre;
    float texel = 2 * sphere_of_slice(scene, slice, centre) / (float)(shadows->size - 2 * BORDER_TEXELS);
    glm_mat4_mulv3(view, centre, 1, centre);
    glm_vec4_copy((vec4){roundf(centre[0] / texel) * texel, roundf(centre[1] / texel) * texel,
                         1 / (texel * (float)shadows->size), texel},
                  shadows->cascades[slice]);
}

static void draw_casters(efg_scene *scene, const efg_view *camera)
{
    Renderer *renderer = scene->renderer;
    stage_begin(scene, camera);
    Frustum frustum = frustum_of(camera->view_projection);
    kd_find_in_frustum(&scene->objects, &frustum, &scene->found);
    for (int i = 0; i < scene->found.count; i++) {
        KdPlace object = walk(&scene->found, i);
        efg_scene_material *material = studied(material_of(scene, object));
        if (drawn_at(object)->no_shadow || material->is_blended)
            continue;
        int technique = material->shadow_technique;
        if (technique < 0) {
            material = studied(renderer->own_materials[ENGINE_SHADOW]);
            technique = material->technique;
        }
        stage_visit(scene, &(Visit){object, material, technique, NO_ENTITY, .order = EFG_ORDER_BY_STATE});
    }
    stage_end(scene);
}

static void draw_cascade(efg_scene *scene, int slice, mat4 view, float nearest, float farthest)
{
    const Shadows *shadows = &scene->renderer->shadows;
    const float *cascade = shadows->cascades[slice];
    float half = 0.5f / cascade[2];
    mat4 projection;
    glm_ortho_lh_zo(cascade[0] - half, cascade[0] + half, cascade[1] - half, cascade[1] + half, nearest, farthest,
                    projection);
    efg_view camera = efg_view_of((float *)view, (float *)projection);
    efg_rect tile = {slice % 2 * shadows->size, slice / 2 * shadows->size, shadows->size, shadows->size};
    efg_set_viewport(scene->device, tile, 0, 1);
    draw_casters(scene, &camera);
}

void run_shadow_stages(efg_scene *scene)
{
    const efg_scene_settings *settings = &scene->settings;
    Shadows *shadows = &scene->renderer->shadows;
    int sun = find_sun(scene), most_size = efg_describe_device(scene->device).max_texture_size / 2;
    if (sun == NO_ENTITY || !kd_count(&scene->objects))
        return;
    shadows->count = settings->cascades > 0 ? MIN(settings->cascades, MOST_CASCADES) : MOST_CASCADES;
    shadows->size = settings->shadow_size > 0 ? MIN(MAX(settings->shadow_size, LEAST_SIZE), most_size) : DEFAULT_SIZE;
    efg_texture *map = use_target(scene, TARGET_SHADOWS, 2 * shadows->size, 2 * shadows->size);
    if (!map)
        return;
    set_frame_targets(scene, NULL, map);
    efg_clear(scene->device, EFG_CLEAR_DEPTH, NULL, 1, 0);

    mat4 view;
    view_from(scene->entities.items[sun].world, view);
    glm_vec3_zero(view[3]);
    efg_bounds all = kd_bounds(&scene->objects);
    all = box_transformed(&all, 0, view);
    float slack = (all.max[2] - all.min[2]) / 16 + 1, nearest = all.min[2] - slack, farthest = all.max[2] + slack;
    for (int slice = 0; slice < shadows->count; slice++) {
        fit_cascade(scene, slice, view);
        draw_cascade(scene, slice, view, nearest, farthest);
    }
    glm_ortho_lh_zo(-1, 1, -1, 1, nearest, farthest, shadows->matrix);
    glm_mat4_mul(shadows->matrix, view, shadows->matrix);
    shadows->sun = sun;
}
