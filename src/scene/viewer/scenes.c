/* Scenes in a viewer. */
#include "base/log.h"
#include "scene/viewer/viewer.h"

bool open_scene(efg_viewer *viewer, const char *path, const efg_viewer_options *options)
{
    (void)options;
    log_report(viewer->log, EFG_ERROR, path, CODE_BAD_CALL, "this build cannot open scenes");
    return false;
}

bool draw_scene_frame(efg_viewer *viewer)
{
    return viewer->scene;
}

void close_scene(efg_viewer *viewer)
{
    viewer->scene = NULL;
}
