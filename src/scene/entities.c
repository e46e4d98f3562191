/* Entities, their family trees and their built-in components. Setters only note what is stale; movement.c follows. */
#include "base/job.h"
#include "base/log.h"
#include "scene/materials.h"

Entity *entity_of(const efg_scene *scene, efg_entity handle)
{
    int index = index_of(handle);
    return index < scene->entities.count && handle && handle_of(scene, index) == handle ? &scene->entities.items[index]
                                                                                        : NULL;
}

efg_entity handle_of(const efg_scene *scene, int index)
{
    uint32_t serial = index == NO_ENTITY ? 0 : scene->entities.items[index].serial;
    return serial ? (efg_entity)serial << 32 | (uint32_t)index : 0;
}

void make_stale(efg_scene *scene, int index)
{
    if (!scene->entities.items[index].is_stale)
        LIST_PUSH(&scene->arena, scene->stale, index);
    scene->entities.items[index].is_stale = true;
}

void list_sun(efg_scene *scene, int index, bool is_sun)
{
    Ids *suns = &scene->suns;
    if (scene->entities.items[index].is_listed_as_sun == is_sun)
        return;
    if (is_sun) {
        LIST_PUSH(&scene->arena, *suns, index);
    } else {
        int at = --suns->count;
        while (suns->items[at] != index)
            at--;
        memmove(&suns->items[at], &suns->items[at + 1], (size_t)(suns->count - at) * sizeof(int));
    }
    scene->entities.items[index].is_listed_as_sun = is_sun;
}

/* ---- Adding and removing ---- */

static void grow_entities(efg_scene *scene)
{
    int capacity = MAX(2 * scene->entities.capacity, 64);
    scene->entities.items = need_memory(
        scene, memory_resize(&scene->arena.allocator, scene->entities.items, (size_t)capacity * sizeof(Entity)));
    scene->entities.capacity = capacity;
}

static int take_slot(efg_scene *scene)
{
    int index = scene->first_spare;
    if (index == NO_ENTITY) {
        if (scene->entities.count == scene->entities.capacity)
            grow_entities(scene);
        scene->entities.items[scene->entities.count] = (Entity){0};
        return scene->entities.count++;
    }
    scene->first_spare = scene->entities.items[index].next_sibling;
    return index;
}

efg_entity efg_entity_add(efg_scene *scene, const char *name)
{
    GUARD(scene, 0);
    if (scene->first_spare == NO_ENTITY && scene->entities.count == MOST_ENTITIES) {
        log_report(scene->log, EFG_ERROR, NULL, CODE_LIMIT, "a scene has at most %d entities", MOST_ENTITIES);
        return 0;
    }
    int index = take_slot(scene);
    Entity *entity = &scene->entities.items[index];
    scene->last_serial = scene->last_serial % UINT32_MAX + 1;
    entity->serial = scene->last_serial;
    entity->parent = entity->first_child = entity->next_sibling = entity->previous_sibling = NO_ENTITY;
    entity->placement = (efg_placement){.scale = {1, 1, 1}};
    glm_mat4_identity(entity->world);
    if (name && *name)
        entity->name = memcpy(scene_allocate(scene, strlen(name) + 1), name, strlen(name));
    return handle_of(scene, index);
}

static void leave_parent(efg_scene *scene, Entity *entity)
{
    Entity *all = scene->entities.items;
    if (entity->previous_sibling != NO_ENTITY)
        all[entity->previous_sibling].next_sibling = entity->next_sibling;
    else if (entity->parent != NO_ENTITY)
        all[entity->parent].first_child = entity->next_sibling;
    if (entity->next_sibling != NO_ENTITY)
        all[entity->next_sibling].previous_sibling = entity->previous_sibling;
    entity->parent = entity->next_sibling = entity->previous_sibling = NO_ENTITY;
}

void free_entity(efg_scene *scene, int index)
{
    remove_components(scene, index);
    scene_free(scene, scene->entities.items[index].name);
    scene_free(scene, scene->entities.items[index].animation);
}

/* The slot may still be in the lists of the stale and the animated, and remembers that. */
void efg_entity_remove(efg_scene *scene, efg_entity entity)
{
    Entity *record = scene->is_out_of_memory ? NULL : entity_of(scene, entity);
    if (!record)
        return;
    while (record->first_child != NO_ENTITY)
        efg_entity_remove(scene, handle_of(scene, record->first_child));
    int index = index_of(entity);
    leave_parent(scene, record);
    free_entity(scene, index);
    kd_remove(&scene->objects, index);
    kd_remove(&scene->lights, index);
    list_sun(scene, index, false);
    scene->object_count -= record->drawable.mesh != NULL;
    *record = (Entity){.next_sibling = scene->first_spare,
                       .is_stale = record->is_stale,
                       .is_listed_as_animated = record->is_listed_as_animated};
    scene->first_spare = index;
}

/* ---- Finding ---- */

efg_entity efg_next_entity(const efg_scene *scene, efg_entity entity)
{
    for (int i = entity ? index_of(entity) + 1 : 0; i < scene->entities.count; i++)
        if (scene->entities.items[i].serial)
            return handle_of(scene, i);
    return 0;
}

efg_entity efg_find_entity(const efg_scene *scene, const char *name)
{
    for (int i = 0; name && i < scene->entities.count; i++)
        if (scene->entities.items[i].name && strcmp(scene->entities.items[i].name, name) == 0)
            return handle_of(scene, i);
    return 0;
}

efg_entity_info efg_describe_entity(const efg_scene *scene, efg_entity entity)
{
    const Entity *record = entity_of(scene, entity);
    if (!record)
        return (efg_entity_info){0};
    efg_entity_info info = {.name = record->name ? record->name : "",
                            .parent = handle_of(scene, record->parent),
                            .placement = record->placement,
                            .bounds = record->bounds,
                            .drawable = record->drawable.mesh ? &record->drawable : NULL,
                            .camera = record->has_camera ? &record->camera : NULL,
                            .lamp = record->has_lamp ? &record->lamp : NULL,
                            .animation = record->animation};
    memcpy(info.world, record->world, sizeof info.world);
    return info;
}

/* ---- Setting ---- */

/* Null if there is no such entity, or no memory. */
static Entity *entity_to_change(efg_scene *scene, efg_entity handle)
{
    GUARD(scene, NULL);
    Entity *entity = entity_of(scene, handle);
    if (entity)
        make_stale(scene, index_of(handle));
    return entity;
}

bool efg_entity_place(efg_scene *scene, efg_entity entity, const efg_placement *placement)
{
    Entity *record = entity_to_change(scene, entity);
    if (record)
        record->placement = placement ? *placement : (efg_placement){0};
    return record;
}

bool efg_entity_set_drawable(efg_scene *scene, efg_entity entity, const efg_drawable *drawable)
{
    if (drawable && !(is_own_mesh(scene, drawable->mesh) && is_own_material(scene, drawable->material)))
        return false;
    Entity *record = entity_to_change(scene, entity);
    if (!record)
        return false;
    scene->object_count += (drawable != NULL) - (record->drawable.mesh != NULL);
    record->drawable = drawable ? *drawable : (efg_drawable){0};
    if (!drawable || drawable->hidden)
        kd_remove(&scene->objects, index_of(entity));
    return true;
}

bool efg_entity_set_camera(efg_scene *scene, efg_entity entity, const efg_scene_camera *camera)
{
    Entity *record = entity_of(scene, entity);
    if (!record)
        return false;
    record->has_camera = camera;
    record->camera = camera ? *camera : (efg_scene_camera){0};
    if (!efg_scene_get_camera(scene))
        scene->camera = entity;
    return true;
}

bool efg_entity_set_lamp(efg_scene *scene, efg_entity entity, const efg_lamp *lamp)
{
    Entity *record = entity_to_change(scene, entity);
    if (!record)
        return false;
    record->has_lamp = lamp;
    record->lamp = lamp ? *lamp : (efg_lamp){0};
    if (!lamp || lamp->kind == EFG_LAMP_DIRECTIONAL)
        kd_remove(&scene->lights, index_of(entity));
    if (!lamp || lamp->kind != EFG_LAMP_DIRECTIONAL)
        list_sun(scene, index_of(entity), false);
    return true;
}

static efg_animation *copy_animation(efg_scene *scene, const efg_animation *animation)
{
    int count = animation->keys ? MAX(animation->key_count, 0) : 0;
    efg_animation *copy = scene_allocate(scene, sizeof *copy + (size_t)count * sizeof(efg_key));
    *copy = *animation;
    copy->keys = count ? memcpy(copy + 1, animation->keys, (size_t)count * sizeof(efg_key)) : NULL;
    copy->key_count = count;
    return copy;
}

bool efg_entity_set_animation(efg_scene *scene, efg_entity entity, const efg_animation *animation)
{
    if (!entity_to_change(scene, entity))
        return false;
    GUARD(scene, false);
    Entity *record = entity_of(scene, entity);
    efg_animation *copy = animation ? copy_animation(scene, animation) : NULL;
    scene_free(scene, record->animation);
    record->animation = copy;
    if (!record->is_listed_as_animated)
        LIST_PUSH(&scene->arena, scene->animated, index_of(entity));
    record->is_listed_as_animated = true;
    return true;
}

static int generations_from(const Entity *all, int index)
{
    int most = 0;
    for (int child = all[index].first_child; child != NO_ENTITY; child = all[child].next_sibling) {
        int below = generations_from(all, child);
        most = MAX(most, below);
    }
    return most + 1;
}

static bool can_be_child(const efg_scene *scene, int index, int parent)
{
    const Entity *all = scene->entities.items;
    int generations = generations_from(all, index);
    for (; parent != NO_ENTITY && parent != index; parent = all[parent].parent)
        generations++;
    if (parent == index)
        log_report(scene->log, EFG_ERROR, NULL, CODE_BAD_PARENT, "an entity cannot be within itself");
    else if (generations > MOST_GENERATIONS)
        log_report(scene->log, EFG_ERROR, NULL, CODE_LIMIT, "entities nest at most %d deep", MOST_GENERATIONS);
    return parent != index && generations <= MOST_GENERATIONS;
}

bool efg_entity_set_parent(efg_scene *scene, efg_entity entity, efg_entity parent)
{
    Entity *record = entity_to_change(scene, entity), *elder = entity_of(scene, parent);
    int index = index_of(entity);
    if (!record || (parent && (!elder || !can_be_child(scene, index, index_of(parent)))))
        return false;
    leave_parent(scene, record);
    if (elder) {
        record->parent = index_of(parent);
        record->next_sibling = elder->first_child;
        if (elder->first_child != NO_ENTITY)
            scene->entities.items[elder->first_child].previous_sibling = index;
        elder->first_child = index;
    }
    return true;
}
