/* The stage on which a viewer shows an effect: all that a game would supply. */
#ifndef SCENE_VIEWER_VIEWER_H
#define SCENE_VIEWER_VIEWER_H

#include "scene/host/codes.h"
#include "scene/host/host.h"

#include <effigy/viewer.h>

enum { SHAPE_COUNT = EFG_SHAPE_PLANE + 1, MOST_USES = 64, MESHES_KEPT = 8, FLOAT_REGISTERS = 256 };

/* Where a pass's vertices lie. */
typedef enum Space {
    SPACE_WORLD,  /* before the camera */
    SPACE_CLIP,   /* a quad from -1 to 1, which the vertex shader's matrices leave there */
    SPACE_PIXELS, /* a quad measured in pixels, for a vertex shader that expects that */
    SPACE_SCREEN, /* the same, already transformed, for a pass with no vertex shader */
    SPACE_BUFFER  /* the quad of a script's Draw=Buffer */
} Space;

/* What stands before the camera if no mesh is chosen: one shape, or a group of them, perhaps on a floor. */
typedef enum Props { PROPS_SHAPE, PROPS_GROUP, PROPS_GROUP_ON_FLOOR, PROPS_COUNT } Props;

/* A way to draw the effect. */
typedef struct Take {
    int technique, space;
    bool is_scripted;
    bool is_ground; /* the solid is the plane */
    bool is_wide;   /* the camera stands further away, and sees more */
    bool is_far;    /* the camera stands twice as far away, with a narrower view */
    bool is_near;   /* the lights stand nearer, with wider cones */
    bool is_dim;    /* the vertex colour and the third texture coordinate are less than 1 */
    bool has_past;  /* a few earlier frames are drawn before the first, as the script reads what they leave */
} Take;

/* All that a mesh's vertices depend on. */
typedef struct Dressing {
    const efg_model *model;
    const efg_vertex *vertices;
    efg_bounds bounds;
    Space space;
    int width, height;
    bool fits_view;                  /* the model is brought before the camera, whatever its units */
    bool takes_frame_as_coordinates; /* the tangent and binormal are texture coordinates 1 and 2 */
    bool takes_directions;           /* texture coordinates look at the +z face of a cube */
    bool shifts_itself;              /* the vertex shader makes up for Direct3D's pixel centres */
    bool shows_all_coordinates;      /* u runs from 0 to 1 across the front of the sphere, and not all round it */
    bool is_dim;
} Dressing;

/* How a pixel shader reads its textures. Each number has a bit for each unit. */
typedef struct Sampling {
    unsigned at_all, several_times;
    unsigned by_angle;          /* as a table, at the cosine between two directions */
    unsigned alpha_in_color;    /* its alpha changes the red, green or blue that is drawn */
    unsigned alpha_as_exponent; /* as RGBE has it */
    bool cuts;                  /* the shader drops pixels */
} Sampling;

/* How one pass is drawn. */
typedef struct Shot {
    const efg_shader *shaders[2];
    bool is_studied, reads_normal, reads_frame_as_coordinates; /* the last two are of `shaders` */
    Sampling sampling;
    efg_shape shape;
    efg_orbit camera;
    const Input *carrier; /* the matrix that takes the whole camera, in a shader that has none meant for it */
    Dressing dressing;
} Shot;

/* A unit that a pass samples. Either parameter may be 0. */
typedef struct Slot {
    int unit;
    efg_texture_kind kind;
    efg_param sampler, texture;
} Slot;

/* What a slot was given in the last frame. */
typedef struct Use {
    Slot slot;
    efg_texture *texture;
    StandIn role;       /* STAND_IN_COUNT if it is no stand-in */
    const char *reason; /* for a stand-in; may be null */
} Use;

/* A texture from the program or the descriptor. */
typedef struct Given {
    efg_param param; /* 0 if it is for `unit` */
    int unit;
    efg_texture *texture;
    char name[128];
    bool is_owned, was_used;
} Given;

/* The viewer's own effect, for the scene that a post-process takes. */
typedef struct Scenery {
    efg_instance *instance;
    efg_feed *feed;
    efg_model groups[PROPS_COUNT];
} Scenery;

struct efg_viewer {
    efg_device *device;
    efg_allocator allocator;
    efg_log *log;
    efg_viewer_settings settings;
    efg_orbit camera; /* of the last frame */

    struct efg_scene *scene;
    int scene_samples;
    uint64_t scene_camera, free_camera; /* entities */

    const efg_effect *effect;
    efg_instance *instance;
    efg_feed *feed;
    efg_host *host;
    bool *were_read; /* for each top-level parameter, by a shader of the last frame */
    bool *are_used;  /* likewise, by the technique of the shots */
    Shot *shots;     /* room for the longest technique */

    Take take;
    efg_viewer_settings chosen_for; /* the settings with which `take` was found */
    bool has_take, is_blank;
    efg_light lights[EFG_VIEWER_LIGHTS]; /* as the take has them */
    int planned;                         /* the technique of the shots, or -1 */
    bool projects_from_light;            /* it reads what a light projects */
    bool drew_picture;                   /* the last script drew to more than its own targets */
    int draws;

    int width, height, samples; /* of the targets */
    efg_targets targets[2];     /* plain and multisampled; each is made when it is first needed */
    float registers[2][FLOAT_REGISTERS][4];
    bool has_register[2][FLOAT_REGISTERS];

    Given *given;
    Use uses[MOST_USES];
    int given_count, use_count;

    efg_model shapes[SHAPE_COUNT];
    Scenery scenery;
    struct {
        Dressing dressing;
        efg_mesh *mesh;
    } meshes[MESHES_KEPT];
    int next_mesh;
};

/* viewer.c */

/* As realloc. Null on failure, which is logged. */
void *viewer_resize(const efg_viewer *viewer, void *memory, size_t size);

/* Zeros. Likewise. */
void *viewer_allocate(const efg_viewer *viewer, size_t count, size_t size);

/* shots.c */

bool shader_reads(const efg_shader *shader, const Input *input);

/* Plans the first `count` passes of the current technique. False on failure. */
bool plan_shots(efg_viewer *viewer, Take take, int count);

/* The shot of the scene that a scene effect wraps. */
bool plan_scenery(efg_viewer *viewer, Shot *shot);

/* reads.c */

/* Marks each top-level parameter that a technique can read in its states or as its shaders' constants. */
void mark_parameters_read(const efg_effect *effect, int technique, bool *marks);

/* sampling.c */

/* Zeros on failure. */
Sampling study_sampling(const efg_viewer *viewer, const efg_shader *const shaders[2]);

/* procedural.c */

/* The effect's file, loaded again so that it computes textures whose files are lacking. Null if it cannot. */
efg_effect *load_procedural(const efg_effect *effect, const char *path, const efg_viewer_options *options);

/* meshes.c */

/* Null on failure. */
const efg_model *shape_model(efg_viewer *viewer, efg_shape shape);
bool draw_dressed(efg_viewer *viewer, const Dressing *dressing);

/* scenery.c */

/* Null on failure. */
const efg_model *group_model(efg_viewer *viewer, Props props);
bool draw_scenery(efg_viewer *viewer, const efg_surroundings *surroundings);
void free_scenery(Scenery *scenery);

/* textures.c */

bool give_texture(efg_viewer *viewer, Given given, const char *name);

/* Applies a pass with a texture for each sampler that it reads. */
bool apply_with_textures(efg_viewer *viewer, const Shot *shot, int pass);

/* What the program gives to a sampler of the pixel shader; null if nothing. */
efg_texture *texture_given_for(const efg_viewer *viewer, const Shot *shot, int unit);

/* frames.c */

efg_surroundings surroundings_for(const efg_viewer *viewer, const efg_orbit *camera);

/* Sets one pair of the viewer's own targets and the default states. `cleared` is as for efg_clear. */
bool begin_frame(efg_viewer *viewer, bool smooth, unsigned cleared);

/* Sets what fixed function and bare assembly draw with. */
void feed_device(efg_viewer *viewer, Space space, const efg_surroundings *surroundings);

/* Feeds the instance, and applies a pass with its textures. */
bool apply_shot(efg_viewer *viewer, const Shot *shot, int pass, const efg_surroundings *surroundings);

/* Draws into the viewer's own targets, and leaves them set. */
bool draw_take(efg_viewer *viewer, Take take);

/* scripted.c */

/* As draw_take. If the scripts draw only to their own targets, those are shown. */
bool draw_scripted(efg_viewer *viewer, Take take);

/* Whether the last frame read what the one before it would have left in a target. */
bool looks_back(const efg_viewer *viewer);

/* takes.c */

bool needs_script(const efg_viewer *viewer, int technique);

/* Finds the first way in which the effect shows, and leaves that frame drawn. */
bool find_take(efg_viewer *viewer);

/* scenes.c */

bool open_scene(efg_viewer *viewer, const char *path, const efg_viewer_options *options);
bool draw_scene_frame(efg_viewer *viewer);

#endif
