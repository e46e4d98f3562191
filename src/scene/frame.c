/* A frame from start to end, and what the renderer keeps between frames. */
#include "base/job.h"
#include "base/log.h"
#include "scene/renderer.h"

enum { PIXEL_SAMPLERS = 16 };

static const char *const EFFECT_FILES[ENGINE_EFFECTS] = {
    [ENGINE_TONE_MAP] = "ToneMap.fx", [ENGINE_SHADOW] = "Shadow.fx", [ENGINE_DEFERRED] = "Deferred.fx"};

bool start_renderer(efg_scene *scene)
{
    Renderer *renderer = scene->renderer = NEW(&scene->arena, Renderer);
    for (int i = 0; i < 2; i++)
        if (!(renderer->queues[i] = efg_queue_create(scene->device, &(efg_queue_options){.no_instancing = i == 1})))
            return false;
    renderer->blank = efg_texture_create(scene->device, &(efg_image){.width = 1, .height = 1}, NULL);
    efg_model model;
    if (!renderer->blank || !efg_model_of_shape(EFG_SHAPE_QUAD, &model, scene->log))
        return false;
    renderer->quad = (Drawn){.world = GLM_MAT4_IDENTITY_INIT, .mesh = scene->meshes.count};
    return efg_scene_add_model(scene, &model);
}

void free_renderer(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    if (!renderer)
        return;
    for (int i = 0; i < TARGET_COUNT; i++)
        efg_texture_destroy(renderer->targets[i].texture);
    efg_texture_destroy(renderer->blank);
    efg_queue_destroy(renderer->queues[0]);
    efg_queue_destroy(renderer->queues[1]);
}

/* ---- The engine's effects ---- */

const char *standard_effect_path(efg_scene *scene)
{
    if (!scene->renderer->standard_path)
        scene->renderer->standard_path = engine_effect_path(scene, "Standard.fx");
    return scene->renderer->standard_path;
}

static bool needs_effect(const efg_scene *scene, int effect)
{
    efg_pipeline pipeline = scene->settings.pipeline;
    return effect == ENGINE_DEFERRED ? pipeline == EFG_PIPELINE_DEFERRED : pipeline != EFG_PIPELINE_PLAIN;
}

void request_engine_effects(efg_scene *scene)
{
    for (int i = 0; i < ENGINE_EFFECTS; i++) {
        efg_scene_material **material = &scene->renderer->own_materials[i];
        if (*material || !needs_effect(scene, i))
            continue;
        *material = add_material(scene, &(efg_material_options){.effect = engine_effect_path(scene, EFFECT_FILES[i])});
        (*material)->is_engines = true;
    }
}

/* These have no stand-in. */
static bool wait_for_engine_effects(efg_scene *scene)
{
    request_engine_effects(scene);
    take_news(scene);
    for (int i = 0; i < ENGINE_EFFECTS; i++) {
        if (!needs_effect(scene, i) || is_loaded(scene->renderer->own_materials[i]))
            continue;
        efg_resources_wait(scene->resources);
        take_news(scene);
        if (!is_loaded(scene->renderer->own_materials[i])) {
            log_report(scene->log, EFG_ERROR, EFFECT_FILES[i], CODE_SCENE_NAME,
                       "the scene cannot be drawn without this");
            return false;
        }
    }
    return true;
}

int engine_technique(const efg_scene_material *material, const char *name)
{
    int technique = efg_find_technique(material->shared->effect, name);
    if (technique < 0 && !material->scene->renderer->has_failed)
        log_report(material->scene->log, EFG_ERROR, efg_file_at(material->shared->effect, 0), CODE_SCENE_NAME,
                   "the engine needs the technique '%s'", name);
    material->scene->renderer->has_failed |= technique < 0;
    return technique;
}

void set_engine_texture(const efg_scene_material *material, const char *name, efg_texture *texture)
{
    efg_set_texture(material->instance, efg_find_param(material->shared->effect, name), texture);
}

/* ---- A frame ---- */

static void set_starting_states(const efg_scene *scene)
{
    efg_reset_states(scene->device);
    efg_set_render_state(scene->device, EFG_RS_ZENABLE, true);
    for (int unit = 0; unit < PIXEL_SAMPLERS; unit++)
        efg_set_sampler_state(scene->device, unit, EFG_SAMP_MIPFILTER,
                              scene->settings.filtering == EFG_FILTERING_POINT ? EFG_FILTER_POINT : EFG_FILTER_LINEAR);
}

/* After those that it reads. */
static void paint_with(efg_scene *scene, efg_scene_material *painter)
{
    if (!painter || !painter->must_paint)
        return;
    painter->must_paint = false;
    for (const Setting *setting = painter->settings; setting; setting = setting->next)
        paint_with(scene, setting->painter);
    for (const Painting *painting = painter->paintings; painting; painting = painting->next) {
        set_frame_targets(scene, painting->texture, NULL);
        efg_clear(scene->device, EFG_CLEAR_COLOR, NULL, 0, 0);
        stage_quad(scene, painter, NULL);
    }
}

static void paint_textures(efg_scene *scene)
{
    scene->renderer->camera = efg_view_of((float *)GLM_MAT4_IDENTITY, (float *)GLM_MAT4_IDENTITY);
    for (int i = 0; i < scene->materials.count; i++)
        paint_with(scene, scene->materials.items[i]);
    scene->renderer->must_paint = false;
}

static void aim_camera(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    mat4 view, projection;
    efg_scene_view(scene, (float)renderer->width / (float)renderer->height, (float *)view, (float *)projection);
    renderer->camera = efg_view_of((float *)view, (float *)projection);
}

static void find_visible(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    start_preparing(renderer);
    Frustum frustum = frustum_of(renderer->camera.view_projection);
    kd_find_in_frustum(&scene->objects, &frustum, &renderer->visible);
    kd_find_in_frustum(&scene->lights, &frustum, &renderer->lamps);
    renderer->counts.objects = scene->object_count;
    renderer->counts.visible = renderer->visible.count;
    renderer->counts.lights = renderer->lamps.count + scene->suns.count;
    stop_preparing(renderer);
}

static bool take_size(Renderer *renderer, efg_surface target)
{
    if (!target.texture)
        return false;
    efg_image image = efg_describe_texture(target.texture);
    renderer->width = MAX(image.width >> target.level, 1);
    renderer->height = MAX(image.height >> target.level, 1);
    return true;
}

/* A shader that reads the frame's targets cannot tell one sample from another. */
static int count_samples(const efg_scene *scene)
{
    bool is_read = scene->settings.pipeline == EFG_PIPELINE_DEFERRED;
    for (int i = 0; scene->settings.pipeline == EFG_PIPELINE_FORWARD && i < scene->effects.count; i++)
        is_read |= scene->effects.items[i]->reads_color_buffer;
    int samples = MIN(scene->settings.samples, efg_describe_device(scene->device).max_samples);
    return is_read ? 1 : MAX(samples, 1);
}

/* To the current first target. */
static void draw_picture(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    efg_pipeline pipeline = scene->settings.pipeline;
    efg_targets given = efg_get_targets(scene->device);
    if (!take_size(renderer, given.colors[0]))
        return;
    renderer->samples = count_samples(scene);
    set_starting_states(scene);
    aim_camera(scene);
    if (pipeline != EFG_PIPELINE_PLAIN)
        run_shadow_stages(scene);
    efg_texture *color = frame_target(scene, pipeline == EFG_PIPELINE_PLAIN ? TARGET_PICTURE : TARGET_LIGHT);
    set_frame_targets(scene, color, frame_target(scene, TARGET_DEPTH));
    if (renderer->has_failed)
        return;
    efg_clear(scene->device, EFG_CLEAR_ALL, scene->settings.background, 1, 0);
    find_visible(scene);
    if (pipeline == EFG_PIPELINE_DEFERRED)
        run_deferred_stages(scene);
    run_forward_stages(scene);
    if (pipeline != EFG_PIPELINE_PLAIN)
        draw_tone_mapped(scene, given.colors[0]);
    else if (!efg_copy_pixels((efg_surface){.texture = color}, (efg_rect){0}, given.colors[0], (efg_rect){0}, false))
        renderer->has_failed = true;
    efg_set_targets(scene->device, &given);
}

static bool draw_for_posts(void *user, const efg_surroundings *surroundings)
{
    (void)surroundings;
    efg_scene *scene = user;
    GUARD(scene, false);
    draw_picture(scene);
    return !scene->renderer->has_failed;
}

/* The chain calls back, so nothing may allocate after it. */
static void draw_through_posts(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    efg_host *hosts[MOST_POSTS];
    int count = 0;
    for (int i = 0; i < scene->posts.count; i++)
        if (is_loaded(scene->posts.items[i]))
            hosts[count++] = host_for(studied(scene->posts.items[i]));
    aim_camera(scene);
    stage_begin(scene, &renderer->camera);
    efg_surroundings surroundings = renderer->surroundings;
    if (!efg_host_run_chain(hosts, count, &surroundings, &(efg_host_calls){.scene = draw_for_posts, .user = scene}))
        renderer->has_failed = true;
}

static void start_frame(efg_scene *scene, const efg_frame_options *options)
{
    Renderer *renderer = scene->renderer;
    renderer->queue = renderer->queues[options && options->immediate];
    renderer->lane = efg_queue_lane(renderer->queue, 0);
    renderer->shadows = (Shadows){.sun = NO_ENTITY, .size = 1};
    renderer->counts = (efg_frame_counts){0};
    renderer->has_failed = false;
    for (int i = 0; i < TARGET_COUNT; i++)
        renderer->targets[i].is_used = false;
}

static bool draw_frame(efg_scene *scene, const efg_targets *targets)
{
    GUARD(scene, false);
    if (!wait_for_engine_effects(scene))
        return false;
    efg_reset_states(scene->device);
    if (scene->renderer->must_paint) {
        paint_textures(scene);
        efg_set_targets(scene->device, targets);
    }
    if (scene->posts.count)
        draw_through_posts(scene);
    else
        draw_picture(scene);
    return !scene->renderer->has_failed;
}

bool efg_scene_draw(efg_scene *scene, const efg_frame_options *options)
{
    efg_targets targets = efg_get_targets(scene->device);
    if (!take_size(scene->renderer, targets.colors[0])) {
        log_report(scene->log, EFG_ERROR, NULL, CODE_BAD_CALL, "a scene needs a target to be drawn to");
        return false;
    }
    if (!efg_save_states(scene->device))
        return false;
    start_frame(scene, options);
    bool is_drawn = draw_frame(scene, &targets);
    efg_queue_clear(scene->renderer->queue);
    efg_set_targets(scene->device, &targets);
    if (is_drawn && scene->settings.show_targets && take_size(scene->renderer, targets.colors[0]))
        show_targets(scene);
    efg_restore_states(scene->device);
    return is_drawn && !scene->renderer->has_failed;
}

efg_frame_counts efg_scene_counts(const efg_scene *scene)
{
    return scene->renderer->counts;
}
