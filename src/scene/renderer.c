/* What the renderer keeps from frame to frame: its queues, a quad, and materials of the engine's own effects. */
#include "scene/renderer.h"

#include "base/log.h"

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

bool wait_for_engine_effects(efg_scene *scene)
{
    request_engine_effects(scene);
    take_news(scene);
    for (int i = 0; i < ENGINE_EFFECTS; i++) {
        if (!needs_effect(scene, i) || is_loaded(scene->renderer->own_materials[i]))
            continue;
        efg_resources_wait(scene->resources);
        take_news(scene);
        if (!is_loaded(scene->renderer->own_materials[i])) {
            log_report(scene->log, EFG_ERROR, EFFECT_FILES[i], CODE_UNUSABLE_FILE,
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
