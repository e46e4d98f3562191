/* Hosting other people's effects: feeding their parameters, and running their DXSAS 0.8 scripts. Link `effigy-scene`.
 *
 * Space is left-handed with y up. A matrix is row by row, and a row vector is multiplied by it on its right. */
#ifndef EFFIGY_HOST_H
#define EFFIGY_HOST_H

#include <effigy/assets.h>
#include <effigy/descriptor.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What an effect is told. Plain data, which owns nothing. ---- */

/* Made by efg_view_of, so that no draw has to invert the camera. */
typedef struct efg_view {
    float view[16], projection[16], view_projection[16];
    float view_inverse[16], projection_inverse[16], view_projection_inverse[16];
} efg_view;

efg_view efg_view_of(const float view[16], const float projection[16]);

typedef struct efg_surroundings {
    float time, elapsed; /* in seconds: now, and since the frame before */
    int width, height;   /* of the picture */
    float mouse[2];      /* from 0 to 1, from the top left */
    bool mouse_down;

    efg_view camera;

    /* In world space. Of each, the type, diffuse colour, position, direction, range and phi count. With no lights,
     * light parameters and the ambient colour are left alone; with too few, the other lights are black. */
    const efg_light *lights;
    int light_count;
    float ambient[4];

    const float *world; /* the object's matrix; null is the identity */
} efg_surroundings;

/* ---- Feeding parameters by semantic, annotation or name ---- */

typedef struct efg_feed efg_feed;

/* What a parameter's value follows. */
enum {
    EFG_FED_FRAME = 1,
    EFG_FED_CAMERA = 2,
    EFG_FED_LIGHTS = 4,
    EFG_FED_OBJECT = 8,
    EFG_FED_LIVE = 15,
    EFG_FED_GUESS = 16, /* nothing: it is a plain material or amount, in place of a default of zero, to set once */
    EFG_FED_ALL = 31
};

typedef struct efg_feed_options {
    const efg_descriptor *descriptor; /* its semantics count, and its values are kept; not needed afterwards */
    bool keeps_light_defaults; /* feed a light only where its default is zero, or a semantic asks for its place */
    efg_allocator allocator;
} efg_feed_options;

/* Works out once what each parameter asks for. It serves every instance of the effect, which must outlast it, and any
 * number of threads may apply it at once. Null if there is no memory, or past a limit. */
efg_feed *efg_feed_create(const efg_effect *effect, const efg_feed_options *options, efg_log *log);
void efg_feed_free(efg_feed *feed);

/* From now on, leaves a parameter, element or member with the value that the program gives it. */
void efg_feed_keep(efg_feed *feed, efg_param param);

/* Sets the parameters that follow any of `what`. It looks nothing up and allocates nothing. For EFG_FED_GUESS alone,
 * `surroundings` may be null. */
void efg_feed_apply(const efg_feed *feed, efg_instance *instance, const efg_surroundings *surroundings, unsigned what);

/* All that a parameter or any part of it follows; with 0, all that any parameter does. A display shows one that has
 * any of EFG_FED_LIVE as read-only. */
unsigned efg_feed_follows(const efg_feed *feed, efg_param param);

/* ---- DXSAS ---- */

typedef enum efg_script_class { EFG_SCRIPT_OBJECT, EFG_SCRIPT_SCENE, EFG_SCRIPT_SCENE_OR_OBJECT } efg_script_class;
typedef enum efg_script_order { EFG_ORDER_STANDARD, EFG_ORDER_PREPROCESS, EFG_ORDER_POSTPROCESS } efg_script_order;

/* The scripts, render targets and textures of one instance on one device. It follows the device's rule for threads. */
typedef struct efg_host efg_host;

typedef struct efg_host_options {
    efg_image_options images; /* for texture files, which are read as late as the first draw that needs them; its
                               * allocator serves the host */
    efg_log *log;             /* must outlast the host */
} efg_host_options;

/* Reads the scripts, with a warning for each command that it must pass over, and moves an instance that is at technique
 * 0 to the one that the global script names first. The device, the instance and the feed must outlast it. Null if there
 * is no memory, or past a limit. */
efg_host *efg_host_create(efg_device *device, efg_instance *instance, const efg_feed *feed,
                          const efg_host_options *options);

/* Destroys the textures that it made, and takes them from the instance. Null is fine. */
void efg_host_destroy(efg_host *host);

/* Of the instance's current technique. */
typedef struct efg_host_info {
    efg_script_class script_class;
    efg_script_order order;
    bool is_plain;    /* it only draws geometry, pass by pass, to the current targets: it needs no efg_host_run */
    bool wraps_scene; /* it has ScriptExternal */
} efg_host_info;

efg_host_info efg_describe_host(const efg_host *host);

/* Sets each texture that the current technique uses and the instance lacks: to the file or texture shader that its
 * annotations name, or else, with a warning, to a stand-in. Clones made afterwards share them. Running does this.
 * False if there is no memory, or past a limit. */
bool efg_host_set_textures(efg_host *host);

/* Whether the host sets this texture parameter to a render target or depth target of its own. */
bool efg_host_is_target(const efg_host *host, efg_param texture);

/* What a script asks of the program. False stops the script. Either function may be null. */
typedef struct efg_host_calls {
    /* Draw=Geometry, or Draw=Scene if `whole_scene`. For each object, call efg_host_apply with these surroundings and
     * the object's world matrix, and draw it. The camera may be a light's. */
    bool (*draw)(void *user, efg_host *host, int pass, const efg_surroundings *surroundings, bool whole_scene);
    /* ScriptExternal: draw the scene, with its own effects, to the current targets. States are put back after it. */
    bool (*scene)(void *user, const efg_surroundings *surroundings);
    void *user;
} efg_host_calls;

/* Feeds the instance and applies a pass. */
bool efg_host_apply(efg_host *host, int pass, const efg_surroundings *surroundings);

/* Runs the current technique for one frame. The current targets are the script's default ones, and they and all states
 * are left as they were. An effect of class object does not clear them. Render targets keep their pixels from frame to
 * frame, until the picture's size changes. A frame that would go past a limit fails before it draws. */
bool efg_host_run(efg_host *host, const efg_surroundings *surroundings, const efg_host_calls *calls);

/* Runs scene effects as a chain: those that preprocess in turn, then the scene, which each that postprocesses takes
 * from the one before it. With no hosts, it draws the scene. */
bool efg_host_run_chain(efg_host *const *hosts, int count, const efg_surroundings *surroundings,
                        const efg_host_calls *calls);

/* Forgets earlier frames: render targets are cleared, and the next frame has the reset pulse. */
void efg_host_reset(efg_host *host);

#ifdef __cplusplus
}
#endif

#endif
