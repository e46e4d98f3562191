/* Where entities are at a time. Only the animated and the changed are visited, with what is within them. */
#include "scene/materials.h"

enum { MOVERS_AT_ONCE = 64 };

static const double TURN = 2 * GLM_PI;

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

static void find_placement(const Entity *entity, double time, efg_placement *placement)
{
    const efg_animation *animation = entity->animation;
    *placement = animation && animation->key_count ? between_keys(animation, time) : entity->placement;
    for (int axis = 0; animation && axis < 3; axis++) {
        if (animation->spin[axis] != 0)
            placement->rotation[axis] += (float)fmod(animation->spin[axis] * time, 360);
        if (animation->sway[axis] != 0) {
            double turns = animation->period[axis] != 0 ? time / animation->period[axis] : 0;
            turns += animation->phase[axis] / 360.0;
            placement->position[axis] += animation->sway[axis] * sinf((float)(TURN * (turns - floor(turns))));
        }
    }
}

static void file_away(efg_scene *scene, int index)
{
    Entity *entity = &scene->entities.items[index];
    const efg_drawable *drawable = &entity->drawable;
    entity->bounds = drawable->mesh ? box_transformed(&drawable->mesh->model->bounds, drawable->margin, entity->world)
                                    : (efg_bounds){0};
    if (drawable->mesh && !drawable->hidden) {
        Drawn *drawn = kd_put(&scene->objects, index, &entity->bounds);
        memcpy(drawn->world, entity->world, sizeof drawn->world);
        drawn->mesh = drawable->mesh->index;
        drawn->material = drawable->material->index;
        drawn->subset = drawable->subset;
        drawn->no_shadow = drawable->no_shadow;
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
    efg_placement placement;
    find_placement(entity, scene->time, &placement);
    matrix_of_placement(&placement, entity->world);
    if (entity->parent != NO_ENTITY)
        glm_mat4_mul(all[entity->parent].world, entity->world, entity->world);
    entity->moved_in = scene->updates;
    file_away(scene, index);
    for (int child = entity->first_child; child != NO_ENTITY; child = all[child].next_sibling)
        move_family(scene, child);
}

/* From the eldest above it that must move too. */
static void move_once(efg_scene *scene, int index)
{
    const Entity *all = scene->entities.items;
    if (!all[index].serial || all[index].moved_in == scene->updates)
        return;
    for (int above = all[index].parent; above != NO_ENTITY; above = all[above].parent)
        index = all[above].is_stale || all[above].animation ? above : index;
    move_family(scene, index);
}

static void prefetch_movers(const efg_scene *scene, const int *ids, int count)
{
    const Entity *all = scene->entities.items;
    for (int i = 0; i < count; i++)
        prefetch_bytes(&all[ids[i]], offsetof(Entity, next_sibling));
    kd_prefetch(&scene->objects, ids, count);
    for (int i = 0; i < count; i++)
        if (all[ids[i]].animation)
            prefetch_bytes(all[ids[i]].animation, sizeof(efg_animation));
}

/* The entity at a place in a list that is being walked. */
static int walk_movers(const efg_scene *scene, const Ids *ids, int at)
{
    if (at % MOVERS_AT_ONCE == 0)
        prefetch_movers(scene, ids->items + at, MIN(MOVERS_AT_ONCE, ids->count - at));
    return ids->items[at];
}

void move_entities(efg_scene *scene)
{
    Entity *all = scene->entities.items;
    scene->updates++;
    for (int i = 0; i < scene->stale.count; i++) {
        int index = walk_movers(scene, &scene->stale, i);
        move_once(scene, index);
        all[index].is_stale = false;
    }
    scene->stale.count = 0;

    int kept = 0;
    for (int i = 0; i < scene->animated.count; i++) {
        int index = walk_movers(scene, &scene->animated, i);
        all[index].is_listed_as_animated = all[index].animation;
        if (all[index].animation) {
            scene->animated.items[kept++] = index;
            move_once(scene, index);
        }
    }
    scene->animated.count = kept;
}
