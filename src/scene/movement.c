/* Where entities are at a time. Only the animated and the changed are visited, with what is within them. */
#include "scene/materials.h"

static const double TURN = 2 * GLM_PI;

static float scale_along(const efg_placement *placement, int axis)
{
    const float *scale = placement->scale;
    return scale[0] != 0 || scale[1] != 0 || scale[2] != 0 ? scale[axis] : 1;
}

static efg_placement between_keys(const efg_animation *animation, double time)
{
    const efg_key *keys = animation->keys;
    int low = 0, high = animation->key_count - 1;
    double length = (double)keys[high].time - keys[0].time;
    if (!animation->once && length > 0)
        time -= length * floor((time - keys[0].time) / length);
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(keys[middle].time <= time ? &low : &high) = middle;
    }
    double span = (double)keys[high].time - keys[low].time;
    float part = span > 0 ? glm_clamp_zo((float)((time - keys[low].time) / span)) : (float)(time >= keys[high].time);
    const efg_placement *from = &keys[low].placement, *to = &keys[high].placement;
    efg_placement mixed;
    for (int axis = 0; axis < 3; axis++) {
        mixed.position[axis] = glm_lerp(from->position[axis], to->position[axis], part);
        mixed.rotation[axis] = glm_lerp(from->rotation[axis], to->rotation[axis], part);
        mixed.scale[axis] = fmaxf(FLT_MIN, fabsf(glm_lerp(scale_along(from, axis), scale_along(to, axis), part)));
        mixed.scale[axis] = copysignf(mixed.scale[axis], scale_along(part < 0.5f ? from : to, axis));
    }
    return mixed;
}

static efg_placement placement_at(const Entity *entity, double time)
{
    const efg_animation *animation = entity->animation;
    efg_placement placement = animation && animation->key_count ? between_keys(animation, time) : entity->placement;
    for (int axis = 0; animation && axis < 3; axis++) {
        if (animation->spin[axis] != 0)
            placement.rotation[axis] += (float)fmod(animation->spin[axis] * time, 360);
        if (animation->sway[axis] != 0) {
            double turns = animation->period[axis] != 0 ? time / animation->period[axis] : 0;
            turns += animation->phase[axis] / 360.0;
            placement.position[axis] += animation->sway[axis] * sinf((float)(TURN * (turns - floor(turns))));
        }
    }
    return placement;
}

static void file_away(efg_scene *scene, int index)
{
    Entity *entity = &scene->entities.items[index];
    const efg_drawable *drawable = &entity->drawable;
    entity->bounds = drawable->mesh ? box_transformed(&drawable->mesh->model->bounds, drawable->margin, entity->world)
                                    : (efg_bounds){0};
    if (drawable->mesh && !drawable->hidden) {
        Drawn *object = &scene->drawn.items[index];
        *object =
            (Drawn){.mesh = drawable->mesh->index, drawable->material->index, drawable->subset, drawable->no_shadow};
        for (int row = 0; row < 4; row++)
            glm_vec3_copy(entity->world[row], object->world[row]);
        kd_put(&scene->objects, index, &entity->bounds);
    }
    if (entity->has_lamp && entity->lamp.kind == EFG_LAMP_DIRECTIONAL) {
        list_sun(scene, index, true);
    } else if (entity->has_lamp) {
        efg_bounds reach = box_around(entity->world[3], range_of_lamp(&entity->lamp));
        kd_put(&scene->lights, index, &reach);
    }
}

static void move_family(efg_scene *scene, int index)
{
    Entity *all = scene->entities.items, *entity = &all[index];
    efg_placement placement = placement_at(entity, scene->time);
    matrix_of_placement(&placement, entity->world);
    if (entity->parent != NO_ENTITY)
        glm_mat4_mul(all[entity->parent].world, entity->world, entity->world);
    entity->is_stale = false;
    file_away(scene, index);
    for (int child = entity->first_child; child != NO_ENTITY; child = all[child].next_sibling)
        move_family(scene, child);
}

static void make_animated_stale(efg_scene *scene)
{
    int kept = 0;
    for (int i = 0; i < scene->animated.count; i++) {
        int index = scene->animated.items[i];
        Entity *entity = &scene->entities.items[index];
        entity->is_listed_as_animated = entity->animation;
        if (entity->animation) {
            scene->animated.items[kept++] = index;
            make_stale(scene, index);
        }
    }
    scene->animated.count = kept;
}

static void prefetch_entity(const efg_scene *scene, int index)
{
    const Entity *entity = &scene->entities.items[index];
    __builtin_prefetch(entity->world);
    __builtin_prefetch(&entity->drawable);
    __builtin_prefetch(entity->animation);
    __builtin_prefetch(&scene->drawn.items[index]);
}

void move_entities(efg_scene *scene)
{
    make_animated_stale(scene);
    kd_prefetch(&scene->objects, &scene->stale);
    Entity *all = scene->entities.items;
    for (int i = 0; i < scene->stale.count; i++) {
        prefetch_entity(scene, scene->stale.items[MIN(i + LOOK_AHEAD, scene->stale.count - 1)]);
        int eldest = scene->stale.items[i];
        all[eldest].is_stale &= all[eldest].serial != 0;
        if (!all[eldest].is_stale)
            continue;
        for (int above = all[eldest].parent; above != NO_ENTITY; above = all[above].parent)
            eldest = all[above].is_stale ? above : eldest;
        move_family(scene, eldest);
    }
    scene->stale.count = 0;
}
