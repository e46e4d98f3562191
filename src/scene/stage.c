/* Feeding a material for an object, and queueing it. */
#include "assets/clock.h"
#include "scene/renderer.h"

#include <limits.h>

void start_preparing(Renderer *renderer)
{
    renderer->started = milliseconds_now();
}

void stop_preparing(Renderer *renderer)
{
    renderer->counts.prepare_ms += milliseconds_now() - renderer->started;
}

void stage_begin(efg_scene *scene, const efg_view *camera)
{
    Renderer *renderer = scene->renderer;
    efg_texture *target = efg_get_targets(scene->device).colors[0].texture;
    efg_image image = target ? efg_describe_texture(target) : (efg_image){.width = 1, .height = 1};
    renderer->surroundings = (efg_surroundings){.time = (float)scene->time,
                                                .elapsed = (float)scene->elapsed,
                                                .width = image.width,
                                                .height = image.height,
                                                .mouse = {0.5f, 0.5f},
                                                .camera = *camera};
    glm_vec4(scene->settings.ambient, 1, renderer->surroundings.ambient);
    renderer->stamp = renderer->stamp % (INT_MAX - 1) + 1;
    renderer->wants_color_buffer = false;
    renderer->direct.count = 0;
    start_preparing(renderer);
}

/* ---- Feeding ---- */

/* The strongest that reach the object, for an effect that asks for lights in its own way. */
static void gather_lights(efg_scene *scene, const Visit *visit)
{
    efg_light *lights = scene->renderer->gathered_lights;
    efg_surroundings *surroundings = &scene->renderer->surroundings;
    scene->reaching.count = 0;
    if (visit->object.leaf)
        find_reaching_lights(scene, box_at(visit->object));
    surroundings->lights = lights;
    surroundings->light_count = MIN(scene->reaching.count, EFG_LIGHTS);
    for (int i = 0; i < surroundings->light_count; i++)
        lights[i] = light_of(&scene->entities.items[scene->reaching.items[i]]);
}

static void feed_light(const efg_scene *scene, const Visit *visit)
{
    visit->material->fed_light = visit->light;
    visit->material->was_later = visit->is_later;
    if (visit->material->shared->variables[VARIABLE_HDR_BLEND])
        set_light_variables(scene, visit);
}

/* What is the same for all of a material's objects in a stage. */
static void feed_first(efg_scene *scene, const Visit *visit)
{
    efg_scene_material *material = visit->material;
    material->stamp = scene->renderer->stamp;
    efg_feed_apply(material->shared->quick_feed, material->instance, &scene->renderer->surroundings, EFG_FED_LIVE);
    if (material->shared->variables[VARIABLE_HDR_BLEND])
        set_stage_variables(scene, material);
    feed_light(scene, visit);
}

static void feed_color_buffer(efg_scene *scene, const Visit *visit)
{
    scene->renderer->wants_color_buffer |= visit->is_later;
    efg_set_texture(visit->material->instance, visit->material->shared->variables[VARIABLE_COLOR_BUFFER],
                    visit->is_later ? frame_target(scene, TARGET_COLOR_BUFFER) : scene->renderer->blank);
}

static inline void feed(efg_scene *scene, const Visit *visit, const Drawn *object)
{
    Renderer *renderer = scene->renderer;
    const efg_scene_material *material = visit->material;
    const SharedEffect *shared = material->shared;
    renderer->surroundings.world = (const float *)object->world;
    renderer->surroundings.light_count = 0;
    if (shared->follows & EFG_FED_LIGHTS || material->is_fixed_function)
        gather_lights(scene, visit);
    if (material->stamp != renderer->stamp)
        feed_first(scene, visit);
    else if (visit->light != material->fed_light || visit->is_later != material->was_later)
        feed_light(scene, visit);
    if (material->reads_color_buffer)
        feed_color_buffer(scene, visit);
    if (shared->world)
        efg_set_matrix(material->instance, shared->world, (const float *)object->world);
    for (int i = 0; i < shared->object_inputs.count; i++)
        feed_input(shared->quick_feed, material->instance, shared->object_inputs.items[i], &renderer->surroundings);
}

void stage_feed(efg_scene *scene, const Visit *visit)
{
    feed(scene, visit, object_of(scene, visit));
}

/* ---- Queueing ---- */

static inline float depth_of(const efg_scene *scene, const Drawn *object)
{
    const float *view = scene->renderer->surroundings.camera.view, *at = object->world[3];
    float depth = at[0] * view[2] + at[1] * view[6] + at[2] * view[10] + view[14];
    return isnan(depth) ? 0 : depth;
}

static void put_off(efg_scene *scene, Visit visit)
{
    visit.depth = depth_of(scene, object_of(scene, &visit));
    LIST_PUSH(&scene->arena, scene->renderer->direct, visit);
    scene->renderer->wants_color_buffer |= visit.material->reads_color_buffer && visit.is_later;
}

void stage_visit(efg_scene *scene, const Visit *visit)
{
    const efg_scene_material *material = visit->material;
    if (!material->shared->host)
        return;
    bool is_own_technique = visit->technique == material->technique;
    if (is_own_technique && (material->is_scripted || material->is_fixed_function)) {
        put_off(scene, *visit);
        return;
    }
    const Drawn *object = object_of(scene, visit);
    const efg_scene_mesh *mesh = scene->meshes.items[object->mesh];
    efg_queued_draw draw = {.instance = material->instance,
                            .mesh = mesh->mesh,
                            .range = range_of(mesh, object->subset),
                            .order = visit->order,
                            .depth = depth_of(scene, object)};
    feed(scene, visit, object);
    if (!is_own_technique)
        efg_set_technique(material->instance, visit->technique);
    efg_enqueue(scene->renderer->lane, &draw);
    if (!is_own_technique)
        efg_set_technique(material->instance, material->technique);
}

void stage_end(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    stop_preparing(renderer);
    if (renderer->wants_color_buffer)
        renderer->has_failed |=
            !efg_copy_pixels(efg_get_targets(scene->device).colors[0], (efg_rect){0},
                             (efg_surface){.texture = frame_target(scene, TARGET_COLOR_BUFFER)}, (efg_rect){0}, false);
    renderer->has_failed |= !efg_queue_draw(renderer->queue);
    efg_queue_counts counts = efg_describe_queue(renderer->queue);
    renderer->counts.commands += counts.draws;
    renderer->counts.draws += counts.batches;
    renderer->counts.prepare_ms += counts.sort_ms;
    draw_direct_visits(scene);
}

void stage_quad(efg_scene *scene, efg_scene_material *material, const char *technique)
{
    int number = technique ? engine_technique(material, technique) : studied(material)->technique;
    stage_begin(scene, &scene->renderer->camera);
    if (number >= 0)
        stage_visit(scene, &(Visit){{0}, studied(material), number, NO_ENTITY, .order = EFG_ORDER_AS_QUEUED});
    stage_end(scene);
}
