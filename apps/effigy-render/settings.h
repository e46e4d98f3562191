/* What the command line of `effigy render` asks for. */
#ifndef RENDER_SETTINGS_H
#define RENDER_SETTINGS_H

#include "common/choices.h"

#include <effigy/viewer.h>

typedef struct Settings {
    const char *output;
    int width, height;
    int shape;        /* an efg_shape, or NOT_CHOSEN */
    const char *mesh; /* a file, which takes the place of the shape */
    efg_orbit camera;
    bool has_camera;
    float background[4];
    int background_numbers; /* how many were given; with 4, the picture keeps its alpha */
    float time;
    int frames, frames_per_second;
    bool probes;
    int probed[2];
} Settings;

/* settings.c */

/* Checks all that can be checked before anything is loaded. */
Settings read_settings(const Arguments *arguments);

/* The file for a frame; null if that frame is not written. Free it. */
char *frame_path(const Settings *settings, int frame);

/* probing.c. These exit on failure. */

/* After the size has been read. */
void read_probe_option(const Arguments *arguments, Settings *settings);

void draw_probed(const Settings *settings, efg_device *device, efg_viewer *viewer, efg_log *log);

/* assignments.c. These exit on failure. */

void obey_set_options(const Arguments *arguments, efg_viewer *viewer, efg_log *log);
void obey_texture_options(const Arguments *arguments, efg_device *device, efg_viewer *viewer, efg_log *log);

#endif
