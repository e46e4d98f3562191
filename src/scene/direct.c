/* An effect with a script, or with no vertex shader, depends on more than its instance. So it cannot be queued, and is
 * drawn at the end of its stage, from far to near. */
#include "scene/renderer.h"

#include <stdlib.h>

typedef struct Scripted {
    efg_scene *scene;
    const Visit *visit;
} Scripted;

static void set_fixed_function(efg_device *device, const efg_surroundings *surroundings)
{
    static const efg_material WHITE = {.diffuse = {1, 1, 1, 1}, .ambient = {1, 1, 1, 1}};
    efg_set_transform(device, EFG_TRANSFORM_WORLD, surroundings->world);
    efg_set_transform(device, EFG_TRANSFORM_VIEW, surroundings->camera.view);
    efg_set_transform(device, EFG_TRANSFORM_PROJECTION, surroundings->camera.projection);
    efg_set_material(device, &WHITE);
    efg_set_render_state(device, EFG_RS_LIGHTING, surroundings->light_count > 0);
    efg_set_render_state(device, EFG_RS_NORMALIZENORMALS, true);
    for (int i = 0; i < surroundings->light_count; i++) {
        efg_set_light(device, i, &surroundings->lights[i]);
        efg_enable_light(device, i, true);
    }
}

static bool draw_mesh(efg_scene *scene, const Visit *visit)
{
    const Drawn *object = object_of(scene, visit);
    const efg_scene_mesh *mesh = scene->meshes.items[object->mesh];
    const efg_range *range = range_of(mesh, object->subset);
    scene->renderer->counts.commands++;
    scene->renderer->counts.draws++;
    return range ? efg_draw_range(scene->device, mesh->mesh, *range) : efg_draw(scene->device, mesh->mesh);
}

static bool draw_for_script(void *user, efg_host *host, int pass, const efg_surroundings *given, bool whole_scene)
{
    (void)whole_scene;
    const Scripted *scripted = user;
    efg_surroundings surroundings = *given;
    surroundings.world = scripted->scene->renderer->surroundings.world;
    return efg_host_apply(host, pass, &surroundings) && draw_mesh(scripted->scene, scripted->visit);
}

static bool draw_directly(efg_scene *scene, const Visit *visit)
{
    const efg_scene_material *material = visit->material;
    const efg_surroundings *surroundings = &scene->renderer->surroundings;
    stage_feed(scene, visit);
    if (!efg_save_states(scene->device))
        return false;
    set_fixed_function(scene->device, surroundings);
    bool is_drawn = !material->is_scripted ||
                    efg_host_run(host_for(material), surroundings,
                                 &(efg_host_calls){.draw = draw_for_script, .user = &(Scripted){scene, visit}});
    for (int pass = 0; !material->is_scripted && pass < efg_pass_count(material->instance); pass++)
        is_drawn &= efg_apply(scene->device, material->instance, pass) && draw_mesh(scene, visit);
    efg_restore_states(scene->device);
    return is_drawn;
}

static int compare_far_first(const void *a, const void *b)
{
    const Visit *first = a, *second = b;
    if (first->depth != second->depth)
        return first->depth > second->depth ? -1 : 1;
    return first->object.id != second->object.id ? first->object.id - second->object.id
                                                 : first->is_later - second->is_later;
}

void draw_direct_visits(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    if (renderer->direct.count > 1)
        qsort(renderer->direct.items, (size_t)renderer->direct.count, sizeof(Visit), compare_far_first);
    for (int i = 0; i < renderer->direct.count; i++)
        renderer->has_failed |= !draw_directly(scene, &renderer->direct.items[i]);
}
