/* The components that a program defines, and the numbers that a scene file has for them. */
#include "scene/world.h"

int efg_scene_define_component(efg_scene *scene, const efg_component_type *type)
{
    GUARD(scene, 0);
    LIST_PUSH(&scene->arena, scene->components, (Components){.type = *type});
    return scene->components.count;
}

static Components *components_for(const efg_scene *scene, efg_entity entity, int type)
{
    return type > 0 && type <= scene->components.count && entity_of(scene, entity) ? &scene->components.items[type - 1]
                                                                                   : NULL;
}

void *efg_component_of(const efg_scene *scene, efg_entity entity, int type)
{
    const Components *components = components_for(scene, entity, type);
    return components && index_of(entity) < components->of.count ? components->of.items[index_of(entity)] : NULL;
}

void *efg_component_add(efg_scene *scene, efg_entity entity, int type)
{
    GUARD(scene, NULL);
    Components *components = components_for(scene, entity, type);
    if (!components)
        return NULL;
    while (components->of.count <= index_of(entity))
        LIST_PUSH(&scene->arena, components->of, NULL);
    void **component = &components->of.items[index_of(entity)];
    if (!*component)
        *component = scene_allocate(scene, components->type.size);
    return *component;
}

static void remove_component(const efg_scene *scene, Components *components, int index)
{
    if (index >= components->of.count || !components->of.items[index])
        return;
    if (components->type.destroy)
        components->type.destroy(components->type.user, components->of.items[index]);
    scene_free(scene, components->of.items[index]);
    components->of.items[index] = NULL;
}

void efg_component_remove(efg_scene *scene, efg_entity entity, int type)
{
    Components *components = components_for(scene, entity, type);
    if (components)
        remove_component(scene, components, index_of(entity));
}

void remove_components(efg_scene *scene, int index)
{
    for (int type = 0; type < scene->components.count; type++)
        remove_component(scene, &scene->components.items[type], index);
}

/* An update may add and remove anything, so nothing is held across one. */
void update_components(efg_scene *scene)
{
    for (int number = 0; number < scene->components.count; number++) {
        efg_component_type type = scene->components.items[number].type;
        for (int i = 0; type.update && i < scene->components.items[number].of.count; i++) {
            void *component = scene->components.items[number].of.items[i];
            if (component)
                type.update(type.user, scene, handle_of(scene, i), component, scene->time);
        }
    }
}

bool add_datum(efg_scene *scene, efg_entity entity, const char *name, const float *values, int count)
{
    GUARD(scene, false);
    Datum **first = &entity_of(scene, entity)->data;
    Datum datum = {*first, arena_string(&scene->arena, name, strlen(name)),
                   arena_copy(&scene->arena, values, (size_t)count * sizeof *values), count};
    *first = arena_copy(&scene->arena, &datum, sizeof datum);
    return true;
}

int efg_entity_data(const efg_scene *scene, efg_entity entity, const char *name, float *values, int count)
{
    const Entity *record = entity_of(scene, entity);
    const Datum *datum = record && name ? record->data : NULL;
    while (datum && strcmp(datum->name, name) != 0)
        datum = datum->next;
    for (int i = 0; datum && i < MIN(count, datum->count); i++)
        values[i] = datum->values[i];
    return datum ? datum->count : 0;
}
