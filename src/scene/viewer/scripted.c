/* A frame as an effect's scripts draw it. */
#include "scene/viewer/viewer.h"

#include <effigy/preview.h>

enum { MOST_EARLIER_FRAMES = 12 };

/* ---- What the host asks for ---- */

static void note_target(efg_viewer *viewer)
{
    viewer->drew_picture |= efg_get_targets(viewer->device).colors[0].texture == viewer->targets[0].colors[0].texture;
}

/* A global script may run several techniques, and the shots are those of one. */
static Shot *scripted_shot(efg_viewer *viewer, int pass)
{
    Take take = viewer->take;
    take.technique = efg_get_technique(viewer->instance);
    if (take.technique != viewer->take.technique && !plan_shots(viewer, take, efg_pass_count(viewer->instance)))
        return NULL;
    viewer->take = take;
    note_target(viewer);
    return &viewer->shots[pass];
}

static bool draw_geometry(void *user, efg_host *host, int pass, const efg_surroundings *surroundings, bool whole_scene)
{
    (void)host;
    (void)whole_scene;
    const Shot *shot = scripted_shot(user, pass);
    return shot && apply_shot(user, shot, pass, surroundings) && draw_dressed(user, &shot->dressing);
}

static bool apply_for_buffer(void *user, int pass, const efg_surroundings *surroundings)
{
    const Shot *planned = scripted_shot(user, pass);
    if (!planned)
        return false;
    Shot shot = *planned;
    shot.dressing.space = SPACE_BUFFER;
    return apply_shot(user, &shot, pass, surroundings);
}

static bool draw_external(void *user, const efg_surroundings *surroundings)
{
    note_target(user);
    return draw_scenery(user, surroundings);
}

/* ---- Targets in place of a picture ---- */

/* In the middle of a cell of the picture, with its own proportions. Depth spans its own range. */
static bool show_target(const HostedTexture *hosted, efg_rect cell)
{
    efg_rect size = size_of_surface((efg_surface){.texture = hosted->texture});
    float scale = fminf((float)cell.width / (float)size.width, (float)cell.height / (float)size.height);
    int width = MAX((int)((float)size.width * scale), 1), height = MAX((int)((float)size.height * scale), 1);
    efg_rect rect = {cell.x + (cell.width - width) / 2, cell.y + (cell.height - height) / 2, width, height};
    efg_preview_options options = {.channels = EFG_CHANNELS_COLOR};
    return (!hosted->is_depth || efg_find_range(hosted->texture, &options, &options.low, &options.high)) &&
           efg_preview(hosted->texture, rect, &options);
}

static bool show_targets(efg_viewer *viewer)
{
    const efg_host *host = viewer->host;
    int count = 0, shown = 0;
    for (int i = 0; i < host->textures.count; i++)
        count += host->textures.items[i].was_drawn;
    int columns = MAX((int)ceilf(sqrtf((float)count)), 1), rows = MAX((count + columns - 1) / columns, 1);
    int width = viewer->width / columns, height = viewer->height / rows;
    for (int i = 0; i < host->textures.count; i++) {
        efg_rect cell = {shown % columns * width, shown / columns * height, width, height};
        if (host->textures.items[i].was_drawn && !show_target(&host->textures.items[i], cell))
            return false;
        shown += host->textures.items[i].was_drawn;
    }
    return true;
}

/* ---- Frames ---- */

/* A scene effect that heeds the reset pulse may add to its picture from frame to frame, as a paint program does. */
static bool begin_scripted_frame(efg_viewer *viewer)
{
    efg_host *host = viewer->host;
    efg_host_info info = efg_describe_host(host);
    bool owns_picture = host->pulse && info.script_class == EFG_SCRIPT_SCENE && info.order == EFG_ORDER_STANDARD;
    if (owns_picture && !viewer->targets[0].colors[0].texture)
        efg_host_reset(host);
    return begin_frame(viewer, false,
                       owns_picture && !host->is_fresh ? EFG_CLEAR_DEPTH | EFG_CLEAR_STENCIL : EFG_CLEAR_ALL);
}

static bool run_scripts(efg_viewer *viewer, Take take, int frames_ago)
{
    Shot scenery;
    if (!plan_shots(viewer, take, efg_pass_count(viewer->instance)) || !plan_scenery(viewer, &scenery) ||
        !begin_scripted_frame(viewer))
        return false;
    viewer->camera = scenery.camera;
    viewer->drew_picture = false;
    efg_surroundings surroundings = surroundings_for(viewer, &scenery.camera);
    surroundings.time -= (float)frames_ago * surroundings.elapsed;
    feed_device(viewer, SPACE_WORLD, &surroundings);
    efg_host *host = viewer->host;
    efg_host_calls calls = {draw_geometry, draw_external, viewer};
    host->apply_for_buffer = apply_for_buffer;
    host->owner = viewer;
    bool drawn = efg_describe_host(host).order == EFG_ORDER_STANDARD
                     ? efg_host_run(host, &surroundings, &calls)
                     : efg_host_run_chain(&host, 1, &surroundings, &calls);
    viewer->take = take;
    return drawn;
}

bool looks_back(const efg_viewer *viewer)
{
    const efg_host *host = viewer->host;
    for (int i = 0; viewer->take.is_scripted && i < host->textures.count; i++)
        if (host->textures.items[i].was_read_undrawn && host->textures.items[i].was_drawn)
            return true;
    return false;
}

/* None of them lies before the time 0. */
static int earlier_frames(const efg_viewer_settings *settings)
{
    float frames = settings->elapsed > 0 ? roundf(settings->time / settings->elapsed) : 0;
    return frames > 0 ? (int)fminf(frames, MOST_EARLIER_FRAMES) : 0;
}

bool draw_scripted(efg_viewer *viewer, Take take)
{
    for (int ago = take.has_past && viewer->host->is_fresh ? earlier_frames(&viewer->settings) : 0; ago >= 0; ago--)
        if (!run_scripts(viewer, take, ago))
            return false;
    return viewer->drew_picture || show_targets(viewer);
}
