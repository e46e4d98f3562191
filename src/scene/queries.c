/* The camera, and what the k-d trees are asked. */
#include "scene/world.h"

#include <cglm/clipspace/ortho_lh_zo.h>
#include <cglm/clipspace/persp_lh_zo.h>

efg_entity efg_scene_get_camera(const efg_scene *scene)
{
    const Entity *entity = entity_of(scene, scene->camera);
    return entity && entity->has_camera ? scene->camera : 0;
}

bool efg_scene_choose_camera(efg_scene *scene, efg_entity entity)
{
    const Entity *record = entity_of(scene, entity);
    if (!record || !record->has_camera)
        return false;
    scene->camera = entity;
    return true;
}

efg_scene_camera lens_of(const efg_scene *scene)
{
    const Entity *entity = entity_of(scene, efg_scene_get_camera(scene));
    efg_scene_camera lens = entity ? entity->camera : (efg_scene_camera){0};
    lens.field_of_view = lens.field_of_view > 0 ? fminf(lens.field_of_view, 179) : 45;
    lens.near_plane = lens.near_plane > 0 ? lens.near_plane : 0.1f;
    lens.far_plane = lens.far_plane > lens.near_plane ? lens.far_plane : fmaxf(1000, 2 * lens.near_plane);
    return lens;
}

void efg_scene_view(const efg_scene *scene, float aspect, float view[16], float projection[16])
{
    Entity *entity = entity_of(scene, efg_scene_get_camera(scene));
    view_from(entity ? entity->world : GLM_MAT4_IDENTITY, (vec4 *)view);
    efg_scene_camera lens = lens_of(scene);
    float up = lens.height / 2, right = up * aspect;
    if (up != 0)
        glm_ortho_lh_zo(-right, right, -up, up, lens.near_plane, lens.far_plane, (vec4 *)projection);
    else
        glm_perspective_lh_zo(glm_rad(lens.field_of_view), aspect, lens.near_plane, lens.far_plane, (vec4 *)projection);
}

efg_ray efg_scene_ray(const efg_scene *scene, float aspect, float x, float y)
{
    mat4 view, projection;
    efg_scene_view(scene, aspect, (float *)view, (float *)projection);
    glm_inv_tr(view);
    vec3 point = {(2 * x - 1) / projection[0][0], (1 - 2 * y) / projection[1][1], 1};
    bool is_flat = lens_of(scene).height != 0;
    efg_ray ray;
    glm_mat4_mulv3(view, is_flat ? (vec3){point[0], point[1], 0} : GLM_VEC3_ZERO, 1, ray.origin);
    glm_mat4_mulv3(view, is_flat ? GLM_ZUP : point, 0, ray.direction);
    glm_vec3_normalize(ray.direction);
    return ray;
}

static float meet_entity(void *user, int index, const efg_ray *ray)
{
    Entity *entity = &((efg_scene *)user)->entities.items[index];
    mat4 inverse;
    efg_ray local = *ray;
    glm_mat4_inv(entity->world, inverse);
    glm_mat4_mulv3(inverse, local.origin, 1, local.origin);
    glm_mat4_mulv3(inverse, local.direction, 0, local.direction);
    const efg_range *range = range_of(entity->drawable.mesh, entity->drawable.subset);
    return ray_meets_triangles(&local, entity->drawable.mesh->model, range ? *range : (efg_range){0});
}

efg_entity efg_scene_pick(efg_scene *scene, efg_ray ray, float *distance)
{
    GUARD(scene, 0);
    follow_meshes(scene);
    KdCast cast = {.ray = ray, .meet = meet_entity, .user = scene};
    kd_cast(&scene->objects, &cast);
    if (distance)
        *distance = cast.distance;
    return handle_of(scene, cast.id);
}

int efg_scene_find_visible(efg_scene *scene, const float view_projection[16], efg_entity *entities, int most)
{
    GUARD(scene, 0);
    Frustum frustum = frustum_of(view_projection);
    kd_find_in_frustum(&scene->objects, &frustum, &scene->found);
    for (int i = 0; i < MIN(most, scene->found.count); i++)
        entities[i] = handle_of(scene, scene->found.items[i].id);
    return scene->found.count;
}

float range_of_lamp(const efg_lamp *lamp)
{
    return lamp->range > 0 ? lamp->range : 10;
}

/* At the nearest point of the bounds, and whichever way a spot faces; below 0 if it does not reach them. */
static float strength_of(const Entity *light, const efg_bounds *bounds)
{
    const efg_lamp *lamp = &light->lamp;
    float part = lamp->kind == EFG_LAMP_DIRECTIONAL ? 0 : box_distance(bounds, light->world[3]) / range_of_lamp(lamp);
    float fade = 1 - part * part;
    return fade > 0 ? fade * fade * (fabsf(lamp->color[0]) + fabsf(lamp->color[1]) + fabsf(lamp->color[2])) : -1;
}

static int compare_reaches(const void *a, const void *b)
{
    const Reach *first = a, *second = b;
    if (first->strength != second->strength)
        return first->strength > second->strength ? -1 : 1;
    return first->light - second->light;
}

void find_reaching_lights(efg_scene *scene, const efg_bounds *bounds)
{
    Ids *lights = &scene->reaching;
    kd_find_in_box(&scene->lights, bounds, lights);
    for (int i = 0; i < scene->suns.count; i++)
        LIST_PUSH(&scene->arena, *lights, scene->suns.items[i]);
    scene->reaches.count = 0;
    for (int i = 0; i < lights->count; i++) {
        Reach reach = {lights->items[i], strength_of(&scene->entities.items[lights->items[i]], bounds)};
        if (reach.strength >= 0)
            LIST_PUSH(&scene->arena, scene->reaches, reach);
    }
    if (scene->reaches.count > 1)
        qsort(scene->reaches.items, (size_t)scene->reaches.count, sizeof(Reach), compare_reaches);
    for (lights->count = 0; lights->count < scene->reaches.count; lights->count++)
        lights->items[lights->count] = scene->reaches.items[lights->count].light;
}

int efg_scene_find_lights(efg_scene *scene, efg_entity entity, efg_entity *lights, int most)
{
    GUARD(scene, 0);
    const Entity *record = entity_of(scene, entity);
    if (!record)
        return 0;
    efg_bounds bounds = record->drawable.mesh ? record->bounds : box_around(record->world[3], 0);
    find_reaching_lights(scene, &bounds);
    for (int i = 0; i < MIN(most, scene->reaching.count); i++)
        lights[i] = handle_of(scene, scene->reaching.items[i]);
    return scene->reaching.count;
}
