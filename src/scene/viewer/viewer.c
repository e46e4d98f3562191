/* Opening and closing viewers, and the outside of a frame. */
#include "scene/viewer/viewer.h"

#include "assets/words.h"
#include "base/log.h"

#include <effigy/scene.h>

enum { DEFAULT_SAMPLES = 4 };

static efg_light lamp_toward(const vec3 way, const vec3 color)
{
    enum { DISTANCE = 4, RANGE = 10 };
    efg_light light = {.type = EFG_LIGHT_SPOT, .diffuse[3] = 1, .range = RANGE, .phi = GLM_PIf / 3};
    for (int i = 0; i < 3; i++) {
        light.diffuse[i] = color[i];
        light.position[i] = way[i] * DISTANCE;
        light.direction[i] = -way[i];
    }
    return light;
}

static efg_viewer_settings default_settings(void)
{
    static const vec3 WHITE = {1, 1, 1}, DUSK = {0.2F, 0.22F, 0.3F};
    return (efg_viewer_settings){.technique = EFG_AUTOMATIC,
                                 .pass = EFG_AUTOMATIC,
                                 .shape = EFG_AUTOMATIC,
                                 .camera = {.eye = {0, 0.6F, -3.5F}, .degrees = 40},
                                 .lights = {lamp_toward((vec3){TO_KEY_LIGHT}, WHITE),
                                            lamp_toward((vec3){0.8F, -0.36F, -0.48F}, DUSK),
                                            lamp_toward((vec3){0.48F, 0.6F, 0.64F}, DUSK)},
                                 .ambient = {0.25F, 0.25F, 0.28F, 1},
                                 .background = {0.2F, 0.2F, 0.24F, 1},
                                 .time = 1,
                                 .elapsed = 1.0F / 30,
                                 .mouse = {0.5F, 0.5F},
                                 .mouse_down = true};
}

void *viewer_resize(const efg_viewer *viewer, void *memory, size_t size)
{
    memory = memory_resize(&viewer->allocator, memory, size);
    if (!memory)
        log_report(viewer->log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
    return memory;
}

void *viewer_allocate(const efg_viewer *viewer, size_t count, size_t size)
{
    void *memory = viewer_resize(viewer, NULL, MAX(count, 1) * size);
    return memory ? memset(memory, 0, MAX(count, 1) * size) : NULL;
}

static efg_viewer *new_viewer(efg_device *device, const efg_viewer_options *options)
{
    efg_viewer *viewer =
        viewer_allocate(&(efg_viewer){.allocator = options->load.allocator, .log = options->log}, 1, sizeof *viewer);
    if (!viewer)
        return NULL;
    viewer->device = device;
    viewer->allocator = options->load.allocator;
    viewer->log = options->log;
    viewer->settings = default_settings();
    viewer->camera = viewer->settings.camera;
    return viewer;
}

static efg_viewer *kept_if(bool succeeded, efg_viewer *viewer)
{
    if (!succeeded)
        efg_viewer_destroy(viewer);
    return succeeded ? viewer : NULL;
}

/* ---- Effects and descriptors ---- */

static void tell_of_file(const efg_load_options *options, const char *path)
{
    if (options->on_file)
        options->on_file(options->user, path);
}

static void tell_of_annotated_files(const efg_viewer *viewer, const efg_load_options *options)
{
    const efg_host *host = viewer->host;
    for (int i = 0; options->on_file && i < host->textures.count; i++) {
        efg_blob path;
        if (efg_find_texture_file(viewer->effect, host->textures.items[i].param, &host->options.images, &path, NULL))
            tell_of_file(options, path.data);
        efg_blob_free(&path);
    }
}

static bool obey_descriptor(efg_viewer *viewer, const efg_descriptor *descriptor, const efg_load_options *options)
{
    if (!efg_descriptor_apply(descriptor, viewer->instance, NULL, NULL, viewer->log))
        return false;
    efg_descriptor_info info = efg_describe_descriptor(descriptor);
    if (info.technique)
        viewer->settings.technique = efg_get_technique(viewer->instance);
    for (int i = 0; i < info.variable_count; i++) {
        const efg_variable *variable = &info.variables[i];
        if (variable->type != EFG_VARIABLE_TEXTURE || !variable->text)
            continue;
        tell_of_file(options, variable->text);
        Given given = {.param = efg_variable_param(variable, viewer->effect), .is_owned = true};
        given.texture = efg_texture_load(viewer->device, variable->text, &viewer->host->options.images, viewer->log);
        if (!given.texture || !give_texture(viewer, given, NULL))
            return false;
    }
    return true;
}

static bool take_effect(efg_viewer *viewer, const efg_effect *effect, const efg_descriptor *descriptor,
                        const efg_load_options *options)
{
    viewer->effect = effect;
    viewer->instance = efg_instance_create(effect);
    if (!viewer->instance) {
        log_report(viewer->log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
        return false;
    }
    viewer->feed = efg_feed_create(effect, &(efg_feed_options){descriptor, true, viewer->allocator}, viewer->log);
    efg_host_options hosting = {{.reader = options->reader, .allocator = viewer->allocator}, viewer->log};
    viewer->host = viewer->feed ? efg_host_create(viewer->device, viewer->instance, viewer->feed, &hosting) : NULL;
    if (!viewer->host)
        return false;
    int most_passes = 0;
    for (int i = 0; i < efg_technique_count(effect); i++)
        most_passes = MAX(most_passes, efg_describe_technique(effect, i).passes);
    viewer->shots = viewer_allocate(viewer, (size_t)most_passes, sizeof *viewer->shots);
    viewer->were_read = viewer_allocate(viewer, (size_t)efg_param_count(effect), sizeof *viewer->were_read);
    viewer->are_used = viewer_allocate(viewer, (size_t)efg_param_count(effect), sizeof *viewer->are_used);
    viewer->planned = -1;
    efg_feed_apply(viewer->feed, viewer->instance, NULL, EFG_FED_GUESS);
    tell_of_annotated_files(viewer, options);
    return viewer->shots && viewer->were_read && viewer->are_used &&
           (!descriptor || obey_descriptor(viewer, descriptor, options));
}

efg_viewer *efg_viewer_create(efg_device *device, const efg_effect *effect, const efg_descriptor *descriptor,
                              const efg_viewer_options *options)
{
    efg_viewer_options given = options ? *options : (efg_viewer_options){0};
    efg_viewer *viewer = effect ? new_viewer(device, &given) : NULL;
    return kept_if(viewer && take_effect(viewer, effect, descriptor, &given.load), viewer);
}

static efg_effect *load_effect_file(const char *path, const efg_viewer_options *options)
{
    efg_effect *effect = efg_effect_load(path, &options->load, options->log);
    efg_effect *procedural = effect && options->computes_textures ? load_procedural(effect, path, options) : NULL;
    if (procedural)
        efg_effect_free(effect);
    return procedural ? procedural : effect;
}

efg_viewer *efg_viewer_open(efg_device *device, const char *path, const efg_viewer_options *options)
{
    efg_viewer_options given = options ? *options : (efg_viewer_options){0};
    if (ends_with_word(path, ".lua")) {
        efg_viewer *viewer = new_viewer(device, &given);
        return kept_if(viewer && open_scene(viewer, path, &given), viewer);
    }
    efg_descriptor *descriptor = NULL;
    efg_effect *effect;
    if (ends_with_word(path, ".xml")) {
        tell_of_file(&given.load, path);
        descriptor =
            efg_descriptor_load(path, &(efg_descriptor_options){given.load.reader, given.load.allocator}, given.log);
        effect = descriptor ? efg_descriptor_load_effect(descriptor, &given.load, given.log) : NULL;
    } else {
        effect = load_effect_file(path, &given);
    }
    efg_viewer *viewer = efg_viewer_create(device, effect, descriptor, &given);
    efg_effect_free(effect);
    efg_descriptor_free(descriptor);
    return viewer;
}

static void destroy_targets(efg_viewer *viewer)
{
    for (int i = 0; i < COUNT_OF(viewer->targets); i++) {
        efg_texture_destroy(viewer->targets[i].colors[0].texture);
        efg_texture_destroy(viewer->targets[i].depth.texture);
        viewer->targets[i] = (efg_targets){0};
    }
}

void efg_viewer_destroy(efg_viewer *viewer)
{
    if (!viewer)
        return;
    efg_scene_destroy(viewer->scene);
    destroy_targets(viewer);
    for (int i = 0; i < viewer->given_count; i++)
        if (viewer->given[i].is_owned)
            efg_texture_destroy(viewer->given[i].texture);
    for (int i = 0; i < MESHES_KEPT; i++)
        efg_mesh_destroy(viewer->meshes[i].mesh);
    for (int i = 0; i < SHAPE_COUNT; i++)
        efg_model_free(&viewer->shapes[i]);
    free_scenery(&viewer->scenery);
    efg_host_destroy(viewer->host);
    efg_feed_free(viewer->feed);
    efg_instance_free(viewer->instance);
    efg_allocator allocator = viewer->allocator;
    memory_free(&allocator, viewer->given);
    memory_free(&allocator, viewer->shots);
    memory_free(&allocator, viewer->were_read);
    memory_free(&allocator, viewer->are_used);
    memory_free(&allocator, viewer);
}

/* ---- Settings and frames ---- */

efg_viewer_settings *efg_viewer_settings_of(efg_viewer *viewer)
{
    return &viewer->settings;
}

efg_viewer_info efg_describe_viewer(const efg_viewer *viewer)
{
    return (efg_viewer_info){viewer->instance,       viewer->feed,  viewer->host,  viewer->scene,
                             viewer->take.technique, viewer->draws, viewer->camera};
}

bool efg_viewer_set_registers(efg_viewer *viewer, efg_stage stage, int first, const float *values, int count)
{
    if (stage > EFG_STAGE_PIXEL || first < 0 || count < 0 || first > FLOAT_REGISTERS - count) {
        log_report(viewer->log, EFG_ERROR, NULL, CODE_BAD_CALL, "the registers are not within c0 to c255");
        return false;
    }
    for (int i = 0; i < count; i++, values += 4) {
        memcpy(viewer->registers[stage][first + i], values, sizeof(vec4));
        viewer->has_register[stage][first + i] = true;
    }
    return true;
}

static bool needs_take(const efg_viewer *viewer)
{
    const efg_viewer_settings *now = &viewer->settings, *then = &viewer->chosen_for;
    return !viewer->has_take || now->technique != then->technique || now->pass != then->pass ||
           now->shape != then->shape || now->model != then->model;
}

static bool draw_effect(efg_viewer *viewer, efg_surface target)
{
    efg_rect size = size_of_surface(target);
    int samples = MIN(viewer->settings.samples > 0 ? viewer->settings.samples : DEFAULT_SAMPLES,
                      efg_describe_device(viewer->device).max_samples);
    if (size.width != viewer->width || size.height != viewer->height || samples != viewer->samples)
        destroy_targets(viewer);
    viewer->samples = samples;
    viewer->width = size.width;
    viewer->height = size.height;
    if (!(needs_take(viewer) ? find_take(viewer) : draw_take(viewer, viewer->take)))
        return false;
    return efg_copy_pixels(efg_get_targets(viewer->device).colors[0], (efg_rect){0}, target, (efg_rect){0}, false);
}

bool efg_viewer_draw(efg_viewer *viewer)
{
    efg_targets targets = efg_get_targets(viewer->device);
    if (!targets.colors[0].texture) {
        log_report(viewer->log, EFG_ERROR, NULL, CODE_BAD_CALL, "there is no target to draw to");
        return false;
    }
    if (viewer->scene)
        return draw_scene_frame(viewer);
    if (!efg_save_states(viewer->device))
        return false;
    bool drawn = draw_effect(viewer, targets.colors[0]);
    efg_restore_states(viewer->device);
    return efg_set_targets(viewer->device, &targets) && drawn;
}
