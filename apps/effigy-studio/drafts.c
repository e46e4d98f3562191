/* Drafts. Where a frame is slow, as it is in software, a change shows first in a smaller and plainer picture, and the
 * full one follows. Nothing can cut a frame short, so a moving picture stays a draft while more changes are likely. */
#include "studio.h"

#include <math.h>

enum {
    SLOW_MS = 35,  /* a full frame that takes longer has drafts */
    DRAFT_MS = 30, /* what a full frame would take at a draft's size */
    FRESH_MS = 12, /* the same after a load, when the driver has its compiling to do as well */
    LEAST_SHRINK = 2,
    FIRST_SHRINK = 3, /* before any frame has been timed */
    MOST_SHRINK = 6,
    LONGEST_REST_MS = 150,
    TOUCH_MICROSECONDS = 250000,            /* that drafts go on for after a key or a drag, */
    EDIT_MICROSECONDS = 20 * G_USEC_PER_SEC /* and in a moving picture, after an edit */
};

void expect_input(Studio *studio)
{
    studio->stage.drafts.input_until = g_get_monotonic_time() + TOUCH_MICROSECONDS;
}

void expect_edits(Studio *studio)
{
    studio->stage.drafts.edits_until = g_get_monotonic_time() + EDIT_MICROSECONDS;
}

void end_drafts(Studio *studio)
{
    studio->stage.drafts.input_until = studio->stage.drafts.edits_until = 0;
}

/* A script's targets would lose what earlier frames left in them, if their size changed. */
static bool wants_draft(const Studio *studio)
{
    const Stage *stage = &studio->stage;
    const efg_host *host = describe_stage(studio).host;
    gint64 now = g_get_monotonic_time();
    return (!host || efg_describe_host(host).is_plain) && (stage->is_fresh || now < stage->drafts.input_until ||
                                                           (is_moving(studio) && now < stage->drafts.edits_until));
}

int draft_shrink(const Studio *studio, efg_rect size)
{
    double full_ms = studio->stage.drafts.pixel_ms * size.width * size.height;
    if (!wants_draft(studio) || (full_ms > 0 && full_ms < SLOW_MS))
        return 1;
    double shrink = round(sqrt(full_ms / (studio->stage.is_fresh ? FRESH_MS : DRAFT_MS)));
    return full_ms > 0 ? (int)CLAMP(shrink, LEAST_SHRINK, MOST_SHRINK) : FIRST_SHRINK;
}

/* While edits are expected, the processors are left to the editor for two thirds of the time. */
gint64 time_after_draft(const Studio *studio)
{
    const Stage *stage = &studio->stage;
    gint64 now = g_get_monotonic_time();
    if (!is_moving(studio))
        return MAX(now, stage->drafts.input_until);
    return now + (gint64)(MIN(2 * stage->frame_ms, LONGEST_REST_MS) * 1000);
}

/* The first full frame of a version may include the driver's compiling, so it can only lower the figure. */
void time_full_frame(Stage *stage)
{
    Drafts *drafts = &stage->drafts;
    double pixel_ms = stage->frame_ms / stage->size.width / stage->size.height;
    if (drafts->timed_version == stage->version || drafts->pixel_ms == 0 || pixel_ms < drafts->pixel_ms)
        drafts->pixel_ms = pixel_ms;
    drafts->timed_version = stage->version;
}

static bool has_few_entities(const efg_scene *scene)
{
    enum { FEW = 200 };
    int count = 0;
    for (efg_entity entity = 0; count <= FEW && (entity = efg_next_entity(scene, entity));)
        count++;
    return count <= FEW;
}

/* Besides pixels, this saves the driver's compiling: each filter, and instancing, make more code for it. */
bool draw_scene_draft(efg_viewer *viewer, efg_scene *scene)
{
    enum { SHADOW_SIZE = 384 };
    efg_scene_settings *settings = efg_scene_settings_of(scene), own = *settings;
    settings->filtering = EFG_FILTERING_POINT;
    settings->shadow_size = SHADOW_SIZE;
    settings->cascades = 1;
    efg_viewer_settings_of(viewer)->immediate = has_few_entities(scene);
    bool drawn = efg_viewer_draw(viewer);
    *settings = own;
    return drawn;
}
