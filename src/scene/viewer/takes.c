/* Finding a way to draw in which an effect shows. */
#include "base/log.h"
#include "scene/viewer/search.h"

enum { MOST_TECHNIQUES_TRIED = 8 };

/* Each try starts afresh, so that the last is as a first frame. */
static bool draw_afresh(efg_viewer *viewer, Take take)
{
    efg_host_reset(viewer->host);
    return draw_take(viewer, take);
}

/* What a failed try says is dropped: if it is the best, it fails again. One that is past a limit, or has no memory,
 * ends the search. */
static bool draw_quietly(Search *search, Take take)
{
    efg_viewer *viewer = search->viewer;
    efg_log *log = viewer->log;
    if (!log)
        return draw_afresh(viewer, take);
    efg_log earlier = *log;
    *log = (efg_log){.allocator = earlier.allocator};
    bool drawn = draw_afresh(viewer, take);
    search->is_stopped = !drawn && tells_of_shortage(log);
    for (int i = 0; (drawn || search->is_stopped) && i < log->count; i++)
        efg_log_add(&earlier, &log->messages[i]);
    efg_log_free(log);
    *log = earlier;
    return drawn;
}

float try_take(Search *search, Take take)
{
    Picture *picture = &search->tried;
    search->is_best_drawn = false;
    if (search->is_stopped || !draw_quietly(search, take) ||
        !efg_read_pixels(efg_get_targets(search->viewer->device).colors[0], (efg_rect){0}, EFG_FORMAT_A8B8G8R8,
                         picture->pixels))
        return picture->coverage = -1;
    size_t covered = 0;
    for (size_t pixel = 0; pixel < picture->count; pixel++)
        covered += is_covered(picture, pixel);
    return picture->coverage = (float)covered / (float)picture->count;
}

void keep_take(Search *search, Take take)
{
    Picture spare = search->kept;
    search->kept = search->tried;
    search->tried = spare;
    search->best = take;
    search->is_best_drawn = search->kept.coverage >= 0;
    search->looks_back = search->is_best_drawn && looks_back(search->viewer);
}

/* Keeps the take that has covered most. Gives this one's coverage. */
static float weigh(Search *search, Take take)
{
    float coverage = try_take(search, take);
    if (search->best.technique < 0 || coverage > search->kept.coverage)
        keep_take(search, take);
    return coverage;
}

bool needs_script(const efg_viewer *viewer, int technique)
{
    const Scripts *scripts = &viewer->host->scripts;
    return viewer->settings.pass < 0 &&
           (!scripts->techniques[technique].is_plain || scripts->order != EFG_ORDER_STANDARD);
}

/* If a script shows nothing, its passes are drawn without it. */
static bool technique_shows(Search *search, int technique)
{
    static const int SPACES[] = {EFG_AUTOMATIC, SPACE_CLIP, SPACE_WORLD, SPACE_PIXELS};
    efg_viewer *viewer = search->viewer;
    const efg_viewer_settings *settings = &viewer->settings;
    float scripted =
        needs_script(viewer, technique) ? weigh(search, (Take){technique, EFG_AUTOMATIC, .is_scripted = true}) : 0;
    if (scripted < 0 || scripted >= LEAST_COVERAGE)
        return scripted > 0;
    bool is_fixed = settings->has_camera || settings->model || settings->shape > EFG_SHAPE_QUAD;
    for (int i = 0; i < (is_fixed ? 1 : COUNT_OF(SPACES)); i++) {
        float coverage = weigh(search, (Take){.technique = technique, .space = SPACES[i]});
        if (coverage < 0 || coverage >= LEAST_COVERAGE)
            return coverage > 0;
    }
    return false;
}

static bool has_work(const efg_viewer *viewer, int technique)
{
    efg_technique_info info = efg_describe_technique(viewer->effect, technique);
    if (viewer->settings.pass >= 0 || !info.name)
        return info.name && viewer->settings.pass < info.passes;
    return info.passes || !viewer->host->scripts.techniques[technique].is_plain;
}

/* The technique that the global script names first goes before the rest. */
static void search_techniques(Search *search)
{
    efg_viewer *viewer = search->viewer;
    int asked = viewer->settings.technique, first = asked >= 0 ? asked : MAX(viewer->host->scripts.first_technique, 0);
    int end = asked >= 0 ? 0 : efg_technique_count(viewer->effect);
    for (int i = -1, tried = 0; i < end && tried < MOST_TECHNIQUES_TRIED; i++) {
        int technique = i < 0 ? first : i;
        if (i == first || !has_work(viewer, technique))
            continue;
        if (technique_shows(search, technique)) {
            try_variations(search);
            return;
        }
        tried++;
    }
}

static bool draw_best(Search *search)
{
    efg_viewer *viewer = search->viewer;
    if (search->best.technique < 0) {
        log_report(viewer->log, EFG_ERROR, efg_file_at(viewer->effect, 0), CODE_NOTHING_SHOWS,
                   "there is no pass to draw");
        return false;
    }
    search->best.has_past = search->looks_back;
    return (search->is_best_drawn && !search->looks_back) || draw_afresh(viewer, search->best);
}

static Picture new_picture(const efg_viewer *viewer)
{
    Picture picture = {.width = (size_t)viewer->width,
                       .count = (size_t)viewer->width * (size_t)viewer->height,
                       .channels = viewer->settings.keeps_alpha ? 4 : 3};
    for (int i = 0; i < COUNT_OF(picture.background); i++)
        picture.background[i] = glm_clamp_zo(viewer->settings.background[i]) * UINT8_MAX;
    picture.pixels = viewer_resize(viewer, NULL, 4 * picture.count);
    return picture;
}

bool find_take(efg_viewer *viewer)
{
    Search search = {viewer, .best.technique = -1, .kept = new_picture(viewer), .tried = new_picture(viewer)};
    search.is_stopped = !search.kept.pixels || !search.tried.pixels;
    search_techniques(&search);
    viewer->has_take = !search.is_stopped && draw_best(&search);
    viewer->take = search.best;
    viewer->chosen_for = viewer->settings;
    viewer->is_blank = search.kept.coverage <= 0;
    memory_free(&viewer->allocator, search.kept.pixels);
    memory_free(&viewer->allocator, search.tried.pixels);
    return viewer->has_take;
}
