/* The intermediate targets of a frame. They are kept for the next, unless their shape changes. */
#include "scene/renderer.h"

#include <effigy/preview.h>

static const struct {
    const char *name;
    efg_format format;
    bool is_multisampled, has_levels;
    float low, high;
} KINDS[TARGET_COUNT] = {
    [TARGET_ALBEDO] = {.name = "albedo", .format = EFG_FORMAT_A8B8G8R8, .high = 1},
    [TARGET_NORMALS] = {.name = "normals", .format = EFG_FORMAT_A16B16G16R16F, .low = -1, .high = 1},
    [TARGET_DISTANCE] = {.name = "distance", .format = EFG_FORMAT_R32F},
    [TARGET_SHADOWS] = {.name = "shadows", .format = EFG_FORMAT_D24X8, .high = 1},
    [TARGET_LIGHT] = {.name = "light", .format = EFG_FORMAT_A16B16G16R16F, .is_multisampled = true, .high = 1},
    [TARGET_GLOW] = {.name = "glow", .format = EFG_FORMAT_A16B16G16R16F, .high = 0.5f},
    [TARGET_BRIGHT] = {.format = EFG_FORMAT_A16B16G16R16F, .has_levels = true},
    [TARGET_COLOR_BUFFER] = {.format = EFG_FORMAT_A16B16G16R16F},
    [TARGET_PICTURE] = {.format = EFG_FORMAT_A8B8G8R8, .is_multisampled = true},
    [TARGET_DEPTH] = {.format = EFG_FORMAT_D24S8, .is_multisampled = true},
};

efg_texture *use_target(efg_scene *scene, Target target, int width, int height)
{
    Renderer *renderer = scene->renderer;
    efg_texture **texture = &renderer->targets[target].texture;
    efg_image image = *texture ? efg_describe_texture(*texture) : (efg_image){0};
    int samples = KINDS[target].is_multisampled ? renderer->samples : 1;
    if (image.width != width || image.height != height || renderer->targets[target].samples != samples) {
        efg_texture_destroy(*texture);
        image = (efg_image){.format = KINDS[target].format, .width = width, .height = height};
        efg_texture_options options = {.target = true, .samples = samples, .make_levels = KINDS[target].has_levels};
        *texture = efg_texture_create(scene->device, &image, &options);
    }
    renderer->targets[target].samples = samples;
    renderer->targets[target].is_used = *texture;
    renderer->has_failed |= !*texture;
    return *texture;
}

efg_texture *frame_target(efg_scene *scene, Target target)
{
    return use_target(scene, target, scene->renderer->width, scene->renderer->height);
}

void set_frame_targets(efg_scene *scene, efg_texture *color, efg_texture *depth)
{
    scene->renderer->has_failed |=
        !efg_set_targets(scene->device, &(efg_targets){{{.texture = color}}, {.texture = depth}});
}

static float farthest_distance(const efg_scene *scene)
{
    efg_bounds all = kd_bounds(&scene->objects);
    all = box_transformed(&all, 0, (vec4 *)scene->renderer->camera.view);
    return glm_clamp(all.max[2], FLT_EPSILON, lens_of(scene).far_plane);
}

efg_scene_target efg_scene_target_at(const efg_scene *scene, int index)
{
    const Renderer *renderer = scene->renderer;
    for (int target = 0; target <= TARGET_GLOW; target++)
        if (renderer->targets[target].is_used && index-- == 0)
            return (efg_scene_target){KINDS[target].name, renderer->targets[target].texture, KINDS[target].low,
                                      target == TARGET_DISTANCE ? farthest_distance(scene) : KINDS[target].high};
    return (efg_scene_target){0};
}

void show_targets(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    int gap = MAX(renderer->width / 160, 1), slots = TARGET_GLOW + 1;
    int height = (renderer->width - gap * (slots + 1)) / slots * renderer->height / renderer->width;
    efg_rect rect = {gap, renderer->height - gap - height, 0, height};
    efg_scene_target target;
    for (int i = 0; height > 0 && (target = efg_scene_target_at(scene, i)).name; i++) {
        efg_image image = efg_describe_texture(target.texture);
        efg_preview_options options = {.channels =
                                           image.format == EFG_FORMAT_R32F ? EFG_CHANNEL_RED : EFG_CHANNELS_COLOR,
                                       .low = target.low,
                                       .high = target.high};
        rect.width = MAX(height * image.width / image.height, 1);
        renderer->has_failed |= !efg_preview(target.texture, rect, &options);
        rect.x += rect.width + gap;
    }
}
