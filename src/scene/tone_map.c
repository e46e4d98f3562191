/* From the HDR target to the picture, by the techniques of ToneMap.fx. */
#include "scene/renderer.h"

static void set_number(const efg_scene_material *material, const char *name, float value)
{
    efg_set_float(material->instance, efg_find_param(material->shared->effect, name), value);
}

static void run(efg_scene *scene, const char *technique, efg_texture *from, efg_surface to)
{
    efg_scene_material *material = scene->renderer->own_materials[ENGINE_TONE_MAP];
    set_engine_texture(material, "tSource", from);
    scene->renderer->has_failed |= !efg_set_targets(scene->device, &(efg_targets){.colors = {to}});
    if (!scene->renderer->has_failed)
        stage_quad(scene, material, technique);
}

static efg_texture *draw_glow(efg_scene *scene, efg_texture *light)
{
    int width = MAX(scene->renderer->width / 4, 1), height = MAX(scene->renderer->height / 4, 1);
    efg_texture *bright = use_target(scene, TARGET_BRIGHT, width, height);
    efg_texture *glow = use_target(scene, TARGET_GLOW, width, height);
    run(scene, "Bright", light, (efg_surface){.texture = bright});
    run(scene, "Spread", bright, (efg_surface){.texture = glow});
    return glow;
}

void draw_tone_mapped(efg_scene *scene, efg_surface to)
{
    const efg_scene_settings *settings = &scene->settings;
    const efg_scene_material *material = scene->renderer->own_materials[ENGINE_TONE_MAP];
    efg_texture *light = frame_target(scene, TARGET_LIGHT);
    set_number(material, "Exposure", settings->exposure != 0 ? settings->exposure : 1);
    set_number(material, "Glow", settings->glow);
    set_engine_texture(material, "tGlow", settings->glow > 0 ? draw_glow(scene, light) : scene->renderer->blank);
    if (settings->samples > 1 && scene->renderer->samples == 1) {
        efg_texture *picture = frame_target(scene, TARGET_PICTURE);
        run(scene, "ToneMap", light, (efg_surface){.texture = picture});
        run(scene, "Smooth", picture, to);
    } else {
        run(scene, "ToneMap", light, to);
    }
}
