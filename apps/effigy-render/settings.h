/* What the command line of `effigy render` asks for. */
#ifndef RENDER_SETTINGS_H
#define RENDER_SETTINGS_H

#include "common/choices.h"

#include <effigy/viewer.h>
#include <stdatomic.h>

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

/* outputs.c */

typedef struct OldOutput OldOutput;

/* Keeps the frames from replacing any file that is read. */
typedef struct Guard {
    OldOutput *outputs; /* the frames' files that exist already; free it */
    int count;
    atomic_int endangered; /* a frame whose file has been read, or NOT_CHOSEN */
} Guard;

/* The file for a frame; null if that frame is not written. Free it. */
char *frame_path(const Settings *settings, int frame);

void start_guard(Guard *guard, const Settings *settings);

/* For `on_read` and `on_file`, with the guard as `user`. Any thread may call it. */
void note_input(void *user, const char *path);

/* Exits if a frame would replace a file that has been read. */
void protect_inputs(const Guard *guard, const Arguments *arguments, const Settings *settings);

/* probing.c. These exit on failure. */

/* After the size has been read. */
void read_probe_option(const Arguments *arguments, Settings *settings);

void draw_probed(const Settings *settings, efg_device *device, efg_viewer *viewer, efg_log *log);

/* assignments.c. These exit on failure. */

void obey_set_options(const Arguments *arguments, efg_viewer *viewer, efg_log *log);
void obey_texture_options(const Arguments *arguments, efg_device *device, efg_viewer *viewer, efg_file_reader reader,
                          efg_log *log);

#endif
