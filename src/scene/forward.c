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
    const KdPlaces *visible = &scene->renderer->visible;
    if ((int64_t)visible->count * (kd_count(&scene->lights) + scene->suns.count) <= MOST_PAIRS)
        return false;
    int64_t pairs = (int64_t)visible->count * scene->suns.count;
    for (int i = 0; i < visible->count && pairs <= MOST_PAIRS; i++) {
        kd_find_in_box(&scene->lights, box_at(visible->items[i]), &scene->reaching);
        pairs += scene->reaching.count;
    }
    return pairs > MOST_PAIRS;
}

/* Where there are only directional lights, every object has those of the one before. */
static void add_lit_object(efg_scene *scene, KdPlace object, bool has_lamps)
{
    Renderer *renderer = scene->renderer;
    if (has_lamps || !renderer->lit.count) {
        find_reaching_lights(scene, box_at(object));
        for (int i = 0; i < scene->reaching.count; i++)
            LIST_PUSH(&scene->arena, renderer->lights, scene->reaching.items[i]);
    }
    int count = scene->reaching.count;
    LIST_PUSH(&scene->arena, renderer->lit, (LitObject){object, renderer->lights.count - count, count});
}

/* Moves from `visible` to `lit` what takes rounds. */
static void find_lit_objects(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
    bool has_lamps = kd_count(&scene->lights);
    int kept = 0;
    renderer->lit.count = renderer->lights.count = 0;
    for (int i = 0; i < renderer->visible.count; i++) {
        KdPlace object = walk(&renderer->visible, i);
        efg_scene_material *material = studied(material_of(scene, object));
        if (material->is_lit && !material->is_blended)
            add_lit_object(scene, object, has_lamps);
        else
            renderer->visible.items[kept++] = object;
    }
    renderer->visible.count = kept;
}

static void draw_round(efg_scene *scene, int round)
{
    Renderer *renderer = scene->renderer;
    int kept = 0;
    stage_begin(scene, &renderer->camera);
    for (int i = 0; i < renderer->lit.count; i++) {
        LitObject lit = renderer->lit.items[i];
        prefetch_bytes(drawn_at(renderer->lit.items[MIN(i + LOOK_AHEAD, renderer->lit.count - 1)].object),
                       sizeof(Drawn));
        efg_scene_material *material = material_of(scene, lit.object);
        int light = lit.light_count ? renderer->lights.items[lit.first_light + round] : NO_ENTITY;
        stage_visit(scene,
                    &(Visit){lit.object, material, material->technique, light, round > 0, .order = EFG_ORDER_BY_STATE});
        if (round + 1 < lit.light_count)
            renderer->lit.items[kept++] = lit;
    }
    renderer->lit.count = kept;
    stage_end(scene);
}

/* With all its lights in a row if it can add them, or else with the strongest. */
static void visit_with_lights(efg_scene *scene, Visit visit)
{
    Ids *lights = &scene->renderer->lights;
    find_reaching_lights(scene, box_at(visit.object));
    bool adds = visit.material->is_lit && scene->settings.pipeline != EFG_PIPELINE_PLAIN;
    lights->count = 0;
    for (int i = 0; i < scene->reaching.count && (adds || i == 0); i++)
        LIST_PUSH(&scene->arena, *lights, scene->reaching.items[i]);
    for (int i = 0; i < MAX(lights->count, 1); i++, visit.is_later = true) {
        visit.light = lights->count ? lights->items[i] : NO_ENTITY;
        stage_visit(scene, &visit);
    }
}

static void draw_the_rest(efg_scene *scene)
{
    const KdPlaces *visible = &scene->renderer->visible;
    bool has_lights = kd_count(&scene->lights) || scene->suns.count;
    stage_begin(scene, &scene->renderer->camera);
    for (int i = 0; i < visible->count; i++) {
        KdPlace object = walk(visible, i);
        efg_scene_material *material = studied(material_of(scene, object));
        Visit visit = {object, material, material->technique, NO_ENTITY,
                       .order = material->is_blended ? EFG_ORDER_BACK_TO_FRONT : EFG_ORDER_AUTOMATIC};
        if (material->reads_light && has_lights)
            visit_with_lights(scene, visit);
        else
            stage_visit(scene, &visit);
    }
    stage_end(scene);
}

void run_forward_stages(efg_scene *scene)
{
    Renderer *renderer = scene->renderer;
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
    draw_the_rest(scene);
}
