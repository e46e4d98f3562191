/* A frame from start to end. */
#include "base/job.h"
#include "base/log.h"
#include "scene/renderer.h"

enum { PIXEL_SAMPLERS = 16 };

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
