/* Showing an effect, a pair of shaders, a descriptor or a scene with no game around it, as `effigy render` does: the
 * viewer supplies a mesh, a camera, lights, values and stand-in textures. Link `effigy-scene`.
 *
 * A viewer follows its device's rules: one thread at a time, and in the caller's context, between efg_begin and
 * efg_end. */
#ifndef EFFIGY_VIEWER_H
#define EFFIGY_VIEWER_H

#include <effigy/host.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct efg_viewer efg_viewer;

/* ---- Opening ---- */

typedef struct efg_viewer_options {
    efg_load_options load; /* its reader, on_file and allocator also serve descriptors, scenes and textures; what
                            * the reader points to must outlast the viewer */
    efg_log *log;          /* for opening and drawing; must outlast the viewer */

    /* If an effect's texture files are lacking and it can compute them under a macro such as PROCEDURAL_TEXTURE,
     * efg_viewer_open defines that, with a warning. The effect's parameters may then be other ones. */
    bool computes_textures;
} efg_viewer_options;

/* A name that ends in .lua is a scene, and one that ends in .xml a descriptor; the rest is for efg_effect_load. The
 * device must outlast the viewer. Null on failure. */
efg_viewer *efg_viewer_open(efg_device *device, const char *path, const efg_viewer_options *options);

/* An effect that is loaded already, such as a pair or one compiled on another thread, with its descriptor or null. The
 * viewer needs neither afterwards. */
efg_viewer *efg_viewer_create(efg_device *device, const efg_effect *effect, const efg_descriptor *descriptor,
                              const efg_viewer_options *options);

/* Null is fine. */
void efg_viewer_destroy(efg_viewer *viewer);

/* ---- Settings ---- */

typedef struct efg_orbit {
    float eye[3], target[3];
    float degrees; /* seen across the picture's shorter side */
} efg_orbit;

enum { EFG_VIEWER_LIGHTS = 3, EFG_AUTOMATIC = -1 };

/* Of these, a scene takes the camera, the samples and the time. */
typedef struct efg_viewer_settings {
    int technique;          /* or EFG_AUTOMATIC: the first that shows */
    int pass;               /* to draw alone and with no script; or EFG_AUTOMATIC: all */
    int shape;              /* an efg_shape; or EFG_AUTOMATIC: what suits each pass */
    const efg_model *model; /* if not null, in place of the shape; fitted to the view unless there is a camera */
    bool has_camera;
    efg_orbit camera;
    efg_light lights[EFG_VIEWER_LIGHTS]; /* key, fill and back; each has both a position and a direction */
    float ambient[4], background[4];
    bool keeps_alpha;       /* a change of alpha alone counts as showing */
    int samples;            /* for each pixel of a solid; 0 is 4, or what a scene says */
    bool fixed_function[2]; /* by efg_stage: draw meshes without that shader */
    bool immediate;         /* of a scene alone: see efg_frame_options */
    float time, elapsed;
    float mouse[2];
    bool mouse_down;
} efg_viewer_settings;

/* The viewer's own, which start with the defaults. Change them at will between frames. */
efg_viewer_settings *efg_viewer_settings_of(efg_viewer *viewer);

/* ---- Parameters and textures. A scene has no instance, feed or host. ---- */

typedef struct efg_viewer_info {
    efg_instance *instance; /* set values in it */
    efg_feed *feed;         /* tells which of them are fed; efg_feed_keep stops that */
    efg_host *host;
    struct efg_scene *scene; /* null unless the file is one */
    int technique;           /* of the last frame */
    int draws;               /* likewise */
    efg_orbit camera;        /* likewise */
} efg_viewer_info;

efg_viewer_info efg_describe_viewer(const efg_viewer *viewer);

/* Gives a texture to a texture or sampler parameter, or with parameter 0 to a unit, over any annotation or render
 * target. The viewer does not own it; null takes it back. `name`, for messages, is copied and may be null. */
bool efg_viewer_set_texture(efg_viewer *viewer, efg_param param, int unit, efg_texture *texture, const char *name);

/* The texture that a texture or sampler parameter had in the last frame, perhaps a stand-in; null if none read it. */
efg_texture *efg_viewer_get_texture(const efg_viewer *viewer, efg_param param);

/* Sets constant registers for every frame, as efg_set_float_registers does. */
bool efg_viewer_set_registers(efg_viewer *viewer, efg_stage stage, int first, const float *values, int count);

/* ---- Drawing ---- */

/* Draws a frame over the whole of the current first target, which needs no depth surface, and leaves states and targets
 * as they were. The first frame, and the first after a change of technique, pass or mesh, waits for the GPU, as it
 * tries ways to draw until the effect shows. */
bool efg_viewer_draw(efg_viewer *viewer);

/* Warns of what the last frame lacked: textures for which it used stand-ins, parameters that were read and left at
 * zero, a blank picture. */
void efg_viewer_warn(const efg_viewer *viewer, efg_log *log);

/* " NAME=VALUE" for each parameter that the last frame read and that follows any of `what`: see EFG_FED_ALL. */
bool efg_viewer_list_fed(const efg_viewer *viewer, unsigned what, efg_blob *text);

#ifdef __cplusplus
}
#endif

#endif
