/* Forward lighting: an object is drawn once for each light that reaches it.
 *
 * The passes go in rounds: every object's first light, then the second of each that has one, and so on. A pixel shows
 * one opaque object, so it changes at most once in a round, and one copy of the target serves a whole round as the
 * colour buffer. What is unlit or blended comes last. */
#include "base/job.h"
#include "base/log.h"
#include "scene/renderer.h"

enum { MOST_PAIRS = 1 << 23 };

/* Of an object in view and a light near it. They are counted only if there could be too many. */
static bool has_too_many_pairs(efg_scene *scene)
{
    const Ids *visible = &scene->renderer->visible;
    if ((int64_t)visible->count * (kd_count(&scene->lights) + scene->suns.count) <= MOST_PAIRS)
        return false;
    int64_t pairs = (int64_t)visible->count * scene->suns.count;
    for (int i = 0; i < visible->count && pairs <= MOST_PAIRS; i++) {
        kd_find_in_box(&scene->lights, &scene->entities.items[visible->items[i]].bounds, &scene->reaching);
        pairs += scene->reaching.count;
    }
    return pairs > MOST_PAIRS;
}

static bool takes_rounds(const efg_scene *scene, const efg_scene_material *material)
{
    return material->is_lit && !material->is_blended && scene->settings.pipeline != EFG_PIPELINE_PLAIN;
}

/* Moves from `visible` to `lit` what takes rounds. */
static void find_lit_objects(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    int kept = 0;
    renderer->lit.count = renderer->lights.count = 0;
    for (int i = 0; i < renderer->visible.count; i++) {
        int index = walk(scene, &renderer->visible, i);
        if (!takes_rounds(scene, studied(material_of(scene, index)))) {
            renderer->visible.items[kept++] = index;
            continue;
        }
        find_reaching_lights(scene, &scene->entities.items[index].bounds);
        LIST_PUSH(&scene->arena, renderer->lit, (LitObject){index, renderer->lights.count, scene->reaching.count});
        for (int light = 0; light < scene->reaching.count; light++)
            LIST_PUSH(&scene->arena, renderer->lights, scene->reaching.items[light]);
    }
    renderer->visible.count = kept;
}

static void draw_round(efg_scene *scene, int round)
{
    Renderer *renderer = scene->renderer;
    int kept = 0;
    stage_begin(scene, &renderer->camera);
    for (int i = 0; i < renderer->lit.count; i++) {
        LitObject object = renderer->lit.items[i];
        efg_scene_material *material = material_of(scene, object.entity);
        int light = object.light_count ? renderer->lights.items[object.first_light + round] : NO_ENTITY;
        stage_visit(scene, &(Visit){object.entity, material, material->technique, light, round > 0,
                                    .order = EFG_ORDER_BY_STATE});
        if (round + 1 < object.light_count)
            renderer->lit.items[kept++] = object;
    }
    renderer->lit.count = kept;
    stage_end(scene);
}

/* With all its lights in a row if it can add them, or else with the strongest. */
static void visit_whole(efg_scene *scene, int index)
{
    Renderer *renderer = scene->renderer;
    efg_scene_material *material = studied(material_of(scene, index));
    Visit next = {index, material, material->technique, NO_ENTITY,
                  .order = material->is_blended ? EFG_ORDER_BACK_TO_FRONT : EFG_ORDER_AUTOMATIC};
    renderer->lights.count = 0;
    if (material->reads_light) {
        find_reaching_lights(scene, &scene->entities.items[index].bounds);
        int most = material->is_lit && scene->settings.pipeline != EFG_PIPELINE_PLAIN ? scene->reaching.count : 1;
        for (int i = 0; i < MIN(most, scene->reaching.count); i++)
            LIST_PUSH(&scene->arena, renderer->lights, scene->reaching.items[i]);
    }
    for (int i = 0; i < MAX(renderer->lights.count, 1); i++, next.is_later = true) {
        next.light = renderer->lights.count ? renderer->lights.items[i] : NO_ENTITY;
        stage_visit(scene, &next);
    }
}

void run_forward_stages(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    const Ids *visible = &renderer->visible;
    if (has_too_many_pairs(scene)) {
        log_report(scene->log, EFG_ERROR, NULL, CODE_LIMIT,
                   "a frame has at most %d pairs of an object and a light that reaches it", MOST_PAIRS);
        renderer->has_failed = true;
        return;
    }
    if (scene->settings.pipeline != EFG_PIPELINE_PLAIN) {
        start_preparing(renderer);
        find_lit_objects(scene);
        stop_preparing(renderer);
        for (int round = 0; renderer->lit.count; round++)
            draw_round(scene, round);
    }
    stage_begin(scene, &renderer->camera);
    for (int i = 0; i < visible->count; i++)
        visit_whole(scene, walk(scene, visible, i));
    stage_end(scene);
}
