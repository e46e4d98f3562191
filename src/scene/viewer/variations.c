/* Variations of a take that shows, of which one is kept only if it makes a poor picture much better. */
#include "scene/viewer/search.h"

#include <stdlib.h>

/* A picture that measures less is a poor one. */
#define LEAST_MEASURE 0.05F

/* A picture that is filled may have a few pixels that happen to be of the background's colour. */
#define FULL_COVERAGE 0.99F

typedef float Measure(const Picture *picture);

/* ---- Measures ---- */

/* The share of what is drawn that is bright. */
static float share_lit(const Picture *picture)
{
    size_t lit = 0;
    for (const uint8_t *pixel = picture->pixels; pixel < picture->pixels + 4 * picture->count; pixel += 4)
        lit += MAX(pixel[0], MAX(pixel[1], pixel[2])) > UINT8_MAX * 2 / 5;
    return (float)lit / (float)picture->count / picture->coverage;
}

static bool are_alike(const uint8_t *a, const uint8_t *b)
{
    return abs(a[0] - b[0]) <= 2 && abs(a[1] - b[1]) <= 2 && abs(a[2] - b[2]) <= 2;
}

/* One flat colour is poor, and two are little better. */
static float picture_detail(const Picture *picture)
{
    const uint8_t *second = NULL;
    for (const uint8_t *pixel = picture->pixels; pixel < picture->pixels + 4 * picture->count; pixel += 4) {
        if (are_alike(pixel, picture->pixels))
            continue;
        if (second && !are_alike(pixel, second))
            return 1;
        second = second ? second : pixel;
    }
    return second ? LEAST_MEASURE / 2 : 0;
}

/* Whether much of what is drawn differs from the middle of the picture. */
static float mesh_detail(const Picture *picture)
{
    size_t width = picture->width, alike = 0;
    const uint8_t *middle = picture->pixels + 4 * (picture->count / width / 2 * width + width / 2);
    for (size_t pixel = 0; pixel < picture->count; pixel++)
        alike += are_alike(picture->pixels + 4 * pixel, middle);
    return fabsf((float)alike / (float)picture->count / picture->coverage - 1) > 0.1F ? 1 : 0;
}

/* Whether what is drawn is more than a level sliver: it is at least a third as high as its widest row. */
static float mesh_height(const Picture *picture)
{
    size_t rows = 0, widest = 0;
    for (size_t start = 0; start < picture->count; start += picture->width) {
        size_t covered = 0;
        for (size_t x = 0; x < picture->width; x++)
            covered += is_covered(picture, start + x);
        rows += covered > 0;
        widest = MAX(widest, covered);
    }
    return 3 * rows >= widest ? 1 : 0;
}

/* Whether what is drawn stays clear of the picture's edges. A tall picture may cut a sphere's sides, which is fine. */
static float mesh_fit(const Picture *picture)
{
    size_t width = picture->width, count = picture->count;
    bool is_cut = false;
    for (size_t x = 0; x < width; x++)
        is_cut |= is_covered(picture, x) || is_covered(picture, count - 1 - x);
    for (size_t start = 0; start < count && count <= width * width; start += width)
        is_cut |= is_covered(picture, start) || is_covered(picture, start + width - 1);
    return is_cut ? 0 : 1;
}

/* ---- Trying ---- */

/* `flag` is one of the best take's. */
static void try_variation(Search *search, bool *flag, Measure *measure)
{
    float before = measure(&search->kept);
    if (before >= LEAST_MEASURE)
        return;
    *flag = true;
    *flag = try_take(search, search->best) >= LEAST_COVERAGE && measure(&search->tried) > 2 * before;
    if (*flag)
        keep_take(search, search->best);
}

/* Effects for particles often take the vertex colour or a third coordinate for an age, and are gone at 1; a filter may
 * likewise leave nothing of a scene whose alpha is 1. Water and terrain set the height of each vertex, which flattens
 * a sphere, and other shaders swell it. Fog and depth show only at a distance, and a light that fades only nearby. */
void try_variations(Search *search)
{
    const efg_viewer *viewer = search->viewer;
    Take *best = &search->best;
    unsigned follows = efg_feed_follows(viewer->feed, 0);
    bool can_move = (follows & EFG_FED_CAMERA) && !viewer->settings.has_camera && search->kept.coverage < FULL_COVERAGE;
    try_variation(search, &best->is_dim, picture_detail);
    if (can_move) {
        try_variation(search, &best->is_ground, mesh_height);
        try_variation(search, &best->is_wide, mesh_fit);
        try_variation(search, &best->is_far, mesh_detail);
    }
    if (follows & EFG_FED_LIGHTS)
        try_variation(search, &best->is_near, share_lit);
}
