/* Finding a way to draw in which an effect shows. */
#include "base/log.h"
#include "scene/viewer/viewer.h"

#include <stdlib.h>

enum { MOST_TECHNIQUES_TRIED = 8 };

/* The share of the picture that must differ from the background for an effect to count as showing. */
#define LEAST_COVERAGE 0.005F
#define LEAST_MEASURE 0.05F

typedef struct Search {
    efg_viewer *viewer;
    uint8_t *pixels;
    Take best;
    float coverage; /* of the best; -1 if it failed */
} Search;

static size_t pixel_count(const Search *search)
{
    return (size_t)search->viewer->width * (size_t)search->viewer->height;
}

/* Each try starts afresh, so that the last is as a first frame. */
static bool try_take(Search *search, Take take)
{
    efg_viewer *viewer = search->viewer;
    efg_host_reset(viewer->host);
    return draw_take(viewer, take) && efg_read_pixels(efg_get_targets(viewer->device).colors[0], (efg_rect){0},
                                                      EFG_FORMAT_A8B8G8R8, search->pixels);
}

/* What a failed try says is dropped: if it is the best, it fails again. */
static bool try_quietly(Search *search, Take take)
{
    efg_log *log = search->viewer->log;
    if (!log)
        return try_take(search, take);
    efg_log earlier = *log;
    *log = (efg_log){.allocator = earlier.allocator};
    bool drawn = try_take(search, take);
    for (int i = 0; drawn && i < log->count; i++)
        efg_log_add(&earlier, &log->messages[i]);
    efg_log_free(log);
    *log = earlier;
    return drawn;
}

static bool is_covered(const Search *search, size_t pixel)
{
    const efg_viewer_settings *settings = &search->viewer->settings;
    bool differs = false;
    for (size_t i = 0; i < (settings->keeps_alpha ? 4 : 3); i++)
        differs |= fabsf((float)search->pixels[4 * pixel + i] - glm_clamp_zo(settings->background[i]) * 255) > 1;
    return differs;
}

static float coverage_of(const Search *search)
{
    size_t count = pixel_count(search), covered = 0;
    for (size_t pixel = 0; pixel < count; pixel++)
        covered += is_covered(search, pixel);
    return (float)covered / (float)count;
}

/* Keeps the take that has covered most. Gives this one's coverage. */
static float weigh(Search *search, Take take)
{
    float coverage = try_quietly(search, take) ? coverage_of(search) : -1;
    if (search->best.technique < 0 || coverage > search->coverage) {
        search->best = take;
        search->coverage = coverage;
    }
    return coverage;
}

bool needs_script(const efg_viewer *viewer, int technique)
{
    const Scripts *scripts = &viewer->host->scripts;
    return viewer->settings.pass < 0 &&
           (!scripts->techniques[technique].is_plain || scripts->order != EFG_ORDER_STANDARD);
}

/* A script may draw only to targets that are for other effects, and its passes are then drawn without it. */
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

/* ---- Variations, of which one is kept only if it makes a poor picture much better ---- */

/* The share of what is drawn that is bright. */
static float share_lit(const Search *search)
{
    size_t count = pixel_count(search), lit = 0;
    for (const uint8_t *pixel = search->pixels; pixel < search->pixels + 4 * count; pixel += 4)
        lit += MAX(pixel[0], MAX(pixel[1], pixel[2])) > UINT8_MAX * 2 / 5;
    return (float)lit / (float)count / search->coverage;
}

static size_t count_unlike(const Search *search, const uint8_t *color)
{
    size_t unlike = 0;
    for (const uint8_t *pixel = search->pixels; pixel < search->pixels + 4 * pixel_count(search); pixel += 4)
        unlike += abs(pixel[0] - color[0]) > 2 || abs(pixel[1] - color[1]) > 2 || abs(pixel[2] - color[2]) > 2;
    return unlike;
}

static float picture_detail(const Search *search)
{
    return count_unlike(search, search->pixels) ? 1 : 0;
}

/* Whether much of what is drawn differs from the middle of the picture. */
static float mesh_detail(const Search *search)
{
    size_t width = (size_t)search->viewer->width, middle = (size_t)search->viewer->height / 2 * width + width / 2;
    float alike = 1 - (float)count_unlike(search, search->pixels + 4 * middle) / (float)pixel_count(search);
    return fabsf(alike / search->coverage - 1) > 0.1F ? 1 : 0;
}

/* Whether what is drawn is more than a level sliver: it is at least a third as high as its widest row. */
static float mesh_height(const Search *search)
{
    size_t width = (size_t)search->viewer->width, rows = 0, widest = 0;
    for (size_t start = 0; start < pixel_count(search); start += width) {
        size_t covered = 0;
        for (size_t x = 0; x < width; x++)
            covered += is_covered(search, start + x);
        rows += covered > 0;
        widest = MAX(widest, covered);
    }
    return 3 * rows >= widest ? 1 : 0;
}

/* Whether what is drawn stays clear of the picture's edges. A tall picture may cut a sphere's sides, which is fine. */
static float mesh_fit(const Search *search)
{
    size_t width = (size_t)search->viewer->width, count = pixel_count(search);
    bool is_cut = false;
    for (size_t x = 0; x < width; x++)
        is_cut |= is_covered(search, x) || is_covered(search, count - 1 - x);
    for (size_t start = 0; start < count && count <= width * width; start += width)
        is_cut |= is_covered(search, start) || is_covered(search, start + width - 1);
    return is_cut ? 0 : 1;
}

/* Sets a flag of the best take, and draws that take. False on failure. */
static bool try_variation(Search *search, bool *flag, float (*measure)(const Search *search))
{
    float before = measure(search);
    if (before >= LEAST_MEASURE)
        return true;
    *flag = true;
    if (try_quietly(search, search->best) && coverage_of(search) >= LEAST_COVERAGE && measure(search) > 2 * before) {
        search->coverage = coverage_of(search);
        return true;
    }
    *flag = false;
    return try_take(search, search->best);
}

/* Effects for particles often take the vertex colour or a third coordinate for an age, and are gone at 1. Fog and depth
 * show only at a distance, and a light that fades only nearby. Water and terrain set the height of each vertex, which
 * flattens a sphere, and other shaders swell it. */
static bool try_variations(Search *search)
{
    const efg_viewer *viewer = search->viewer;
    unsigned follows = efg_feed_follows(viewer->feed, 0);
    bool can_move = (follows & EFG_FED_CAMERA) && !viewer->settings.has_camera && search->coverage < 1;
    return try_variation(search, &search->best.is_dim, picture_detail) &&
           (!can_move || try_variation(search, &search->best.is_ground, mesh_height)) &&
           (!can_move || try_variation(search, &search->best.is_wide, mesh_fit)) &&
           (!can_move || try_variation(search, &search->best.is_far, mesh_detail)) &&
           (!(follows & EFG_FED_LIGHTS) || try_variation(search, &search->best.is_near, share_lit));
}

/* ---- Techniques ---- */

static bool has_work(const efg_viewer *viewer, int technique)
{
    efg_technique_info info = efg_describe_technique(viewer->effect, technique);
    if (viewer->settings.pass >= 0 || !info.name)
        return info.name && viewer->settings.pass < info.passes;
    return info.passes || !viewer->host->scripts.techniques[technique].is_plain;
}

/* The technique that the global script names first goes before the rest. */
static bool search_techniques(Search *search)
{
    efg_viewer *viewer = search->viewer;
    int asked = viewer->settings.technique, first = asked >= 0 ? asked : MAX(viewer->host->scripts.first_technique, 0);
    for (int i = -1, tried = 0; i < (asked >= 0 ? 0 : efg_technique_count(viewer->effect)); i++) {
        int technique = i < 0 ? first : i;
        if (i == first || !has_work(viewer, technique))
            continue;
        if (technique_shows(search, technique))
            return try_variations(search);
        if (++tried == MOST_TECHNIQUES_TRIED)
            break;
    }
    if (search->best.technique >= 0)
        return try_take(search, search->best);
    log_report(viewer->log, EFG_ERROR, efg_file_at(viewer->effect, 0), CODE_NOTHING_SHOWS, "there is no pass to draw");
    return false;
}

bool find_take(efg_viewer *viewer)
{
    Search search = {.viewer = viewer, .best.technique = -1};
    search.pixels = viewer_allocate(viewer, pixel_count(&search), 4);
    viewer->has_take = search.pixels && search_techniques(&search);
    viewer->take = search.best;
    viewer->chosen_for = viewer->settings;
    viewer->is_blank = search.coverage <= 0;
    memory_free(&viewer->allocator, search.pixels);
    return viewer->has_take;
}
