/* Scenes: entities with components, and the engine that draws them. Link `effigy-scene`. See docs/scenes.md.
 *
 *     efg_scene *scene = efg_scene_load(device, "scene.lua", &(efg_scene_options){.log = &log});
 *     efg_set_targets(device, &targets);
 *     efg_scene_update(scene, seconds);
 *     efg_scene_draw(scene, NULL);
 *
 * Space is left-handed with y up, angles are in degrees, and a matrix is row by row. A scene is for the thread that
 * draws. A call that fails says why in the scene's log, or if the fault is the device's, in that one's. A scene that
 * has run out of memory can only be destroyed. */
#ifndef EFFIGY_SCENE_H
#define EFFIGY_SCENE_H

#include <effigy/resources.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct efg_scene efg_scene;
typedef struct efg_scene_mesh efg_scene_mesh;
typedef struct efg_scene_material efg_scene_material;

/* ---- Scenes ---- */

typedef struct efg_scene_options {
    efg_log *log; /* must outlast the scene */
    /* Of the scene's own resource manager. Its `effects` and `limits` serve the scene's file too, and the
     * `user` and `folders` of their reader must outlast the scene. */
    efg_resources_options resources;
    /* Where a user's versions of the engine's files are, such as Types.h. By default it is the scene file's folder. */
    const char *folder;
} efg_scene_options;

/* An empty scene. The device must outlast it. Null on failure. */
efg_scene *efg_scene_create(efg_device *device, const efg_scene_options *options);

/* Runs a Lua file, waits for all that it names, and updates to time 0. Null if any of it fails. */
efg_scene *efg_scene_load(efg_device *device, const char *path, const efg_scene_options *options);

/* Null is fine. */
void efg_scene_destroy(efg_scene *scene);

efg_resources *efg_scene_resources(const efg_scene *scene);

/* Waits for the meshes, effects and textures that are loading. False if any fails, or a material does not fit. */
bool efg_scene_wait(efg_scene *scene);

/* The text of one of the engine's own files, such as "Types.h"; null if there is none. It lasts for ever. */
const char *efg_engine_file(const char *name);

typedef enum efg_pipeline {
    EFG_PIPELINE_PLAIN,   /* each object once, straight into the target */
    EFG_PIPELINE_FORWARD, /* a pass for each light, added up in HDR and tone-mapped */
    EFG_PIPELINE_DEFERRED /* surfaces into several targets, then each light over those, and tone-mapped */
} efg_pipeline;

typedef enum efg_filtering { EFG_FILTERING_ANISOTROPIC, EFG_FILTERING_LINEAR, EFG_FILTERING_POINT } efg_filtering;

typedef struct efg_scene_settings {
    efg_pipeline pipeline;
    float background[4], ambient[3];
    float exposure; /* 0 is 1 */
    float glow;     /* how much light spreads round bright places */
    int samples;    /* above 1, edges are smoothed: by multisampling, or where shaders read targets, by a filter */
    efg_filtering filtering;
    bool linear_textures;  /* colour textures are not sRGB */
    int shadow_size;       /* texels along a cascade's side; 0 is 1024 */
    int cascades;          /* 1 to 4; 0 is 4 */
    float shadow_distance; /* from the camera; 0 is its far plane */
    bool show_targets;     /* preview the intermediate targets along the bottom edge */
} efg_scene_settings;

/* To read and to change between frames. */
efg_scene_settings *efg_scene_settings_of(efg_scene *scene);

/* ---- Meshes and materials. They last as long as the scene, and entities share them. Null on failure. ---- */

/* A file, or the name of a built-in shape. */
efg_scene_mesh *efg_scene_add_mesh(efg_scene *scene, const char *path);

/* Takes the model over, even on failure, and leaves it empty. */
efg_scene_mesh *efg_scene_add_model(efg_scene *scene, efg_model *model);

const efg_model *efg_scene_mesh_model(const efg_scene_mesh *mesh);

typedef struct efg_material_options {
    const char *effect;         /* an effect in any form, or a descriptor; null is the engine's Standard.fx */
    const char *vertex, *pixel; /* or else loose shaders, of which a null one is the fixed-function stage */
    const char *const *defines;
    int define_count;
    const char *technique;
    bool blended; /* a lit material that lets what is behind it through */
} efg_material_options;

/* An instance of an effect, which follows the effect's file. */
efg_scene_material *efg_scene_add_material(efg_scene *scene, const efg_material_options *options);

/* These work by name, even before the effect has loaded; a wrong name is reported once it has. */
bool efg_material_set_floats(efg_scene_material *material, const char *name, const float *values, int count);
bool efg_material_set_texture(efg_scene_material *material, const char *name, const char *path);

/* The texture is what `painter` draws on a quad that fills it. It is drawn again when the painter's effect changes. */
bool efg_material_paint_texture(efg_scene_material *material, const char *name, efg_scene_material *painter, int width,
                                int height);

/* To read and set values on. An update may replace it; the live instance, which loose shaders lack, stays. */
efg_instance *efg_material_instance(const efg_scene_material *material);
efg_live *efg_material_live(const efg_scene_material *material);

/* Adds a DXSAS scene effect to those that the picture goes through, after tone mapping. */
bool efg_scene_add_post(efg_scene *scene, efg_scene_material *material);

/* Whether the engine sets this parameter as it draws. */
bool efg_material_is_fed(const efg_scene_material *material, efg_param param);

/* ---- Entities ---- */

/* 0 is none. Every call accepts that, and an entity that has been removed: getters give zeros, and setters false. */
typedef uint64_t efg_entity;

/* At the origin, with no parent and no other component. The name, which may be null, is copied. */
efg_entity efg_entity_add(efg_scene *scene, const char *name);

/* With its children. */
void efg_entity_remove(efg_scene *scene, efg_entity entity);

/* Every entity in turn: 0 gives the first, and the last gives 0. */
efg_entity efg_next_entity(const efg_scene *scene, efg_entity entity);

/* The first with that name. It looks at each in turn, so keep what it gives. */
efg_entity efg_find_entity(const efg_scene *scene, const char *name);

/* Scaled, then turned about z, x and y in that order, then moved. Cameras and lights face along z. */
typedef struct efg_placement {
    float position[3], rotation[3];
    float scale[3]; /* three zeros are three ones */
} efg_placement;

typedef struct efg_drawable {
    efg_scene_mesh *mesh;
    efg_scene_material *material;
    int subset;   /* counted from 1; 0 is the whole mesh */
    float margin; /* how far, in the mesh's units, its vertex shader may move it out of its bounds */
    bool hidden, no_shadow;
} efg_drawable;

typedef struct efg_scene_camera {
    float field_of_view;         /* from top to bottom; 0 is 45 */
    float height;                /* if not 0, the view is orthographic and this high */
    float near_plane, far_plane; /* 0 is 0.1, and 1000 */
} efg_scene_camera;

typedef enum efg_lamp_kind { EFG_LAMP_POINT, EFG_LAMP_SPOT, EFG_LAMP_DIRECTIONAL } efg_lamp_kind;

/* A light. (efg_light is the fixed-function pipeline's.) */
typedef struct efg_lamp {
    efg_lamp_kind kind;
    float color[3];                 /* linear, and may be above 1 */
    float range;                    /* where it has faded to nothing; 0 is 10 */
    float inner_angle, outer_angle; /* across a spot's cone: it fades between them; an outer 0 is 60 */
    bool shadows;                   /* the first directional light that asks has them */
} efg_lamp;

typedef struct efg_key {
    float time;
    efg_placement placement;
} efg_key;

/* Movement as a function of time. Keys stand in for the entity's placement; spin and sway are added to it. */
typedef struct efg_animation {
    float spin[3];                      /* degrees a second */
    float sway[3], period[3], phase[3]; /* along each axis, sway * sin(360 * time / period + phase) */
    const efg_key *keys;                /* in order of time, and joined by straight lines */
    int key_count;
    bool once; /* stay at the last key; by default the keys repeat */
} efg_animation;

/* Each copies its component. A null one takes it away. */
bool efg_entity_place(efg_scene *scene, efg_entity entity, const efg_placement *placement);
bool efg_entity_set_drawable(efg_scene *scene, efg_entity entity, const efg_drawable *drawable);
bool efg_entity_set_camera(efg_scene *scene, efg_entity entity, const efg_scene_camera *camera);
bool efg_entity_set_lamp(efg_scene *scene, efg_entity entity, const efg_lamp *lamp);
bool efg_entity_set_animation(efg_scene *scene, efg_entity entity, const efg_animation *animation);

/* Its placement is then within the parent's. It fails for a loop, and past 256 generations. */
bool efg_entity_set_parent(efg_scene *scene, efg_entity entity, efg_entity parent);

/* Turns a placement so that it faces a point, upright. */
void efg_look_at(efg_placement *placement, const float target[3]);

/* Pointers are null for what it lacks, and last until the scene is next changed. */
typedef struct efg_entity_info {
    const char *name; /* "" if it has none; null if there is no such entity */
    efg_entity parent;
    efg_placement placement;
    float world[16];   /* as of the last update */
    efg_bounds bounds; /* of its mesh in the world, likewise */
    const efg_drawable *drawable;
    const efg_scene_camera *camera;
    const efg_lamp *lamp;
    const efg_animation *animation;
} efg_entity_info;

efg_entity_info efg_describe_entity(const efg_scene *scene, efg_entity entity);

/* ---- A program's own components ---- */

typedef struct efg_component_type {
    size_t size;
    /* Either may be null. `update` is called for each entity that has one, first in each efg_scene_update. */
    void (*update)(void *user, efg_scene *scene, efg_entity entity, void *component, double time);
    void (*destroy)(void *user, void *component); /* must not use the scene */
    void *user;
} efg_component_type;

/* The type's number, from 1; 0 on failure. */
int efg_scene_define_component(efg_scene *scene, const efg_component_type *type);

/* Gives the entity's component, which starts as zeros if it is new. It never moves, and is aligned to 8 bytes. */
void *efg_component_add(efg_scene *scene, efg_entity entity, int type);
void *efg_component_of(const efg_scene *scene, efg_entity entity, int type);
void efg_component_remove(efg_scene *scene, efg_entity entity, int type);

/* Reads the numbers that a scene file gave an entity under `data`, and gives how many there are. */
int efg_entity_data(const efg_scene *scene, efg_entity entity, const char *name, float *values, int count);

/* ---- Frames ---- */

/* Takes in what has loaded, and puts everything where it is at `time`, in seconds. Time may go in any direction. */
bool efg_scene_update(efg_scene *scene, double time);

/* The camera that is drawn from: the first that was set, unless another is chosen. A loaded scene always has one. */
efg_entity efg_scene_get_camera(const efg_scene *scene);
bool efg_scene_choose_camera(efg_scene *scene, efg_entity entity);

/* That camera's matrices, for a picture so many times as wide as it is high. */
void efg_scene_view(const efg_scene *scene, float aspect, float view[16], float projection[16]);

typedef struct efg_frame_options {
    bool immediate; /* draw each object by itself, with no instancing */
} efg_frame_options;

/* Draws the scene as of the last update over the whole of the device's first target. It needs no depth surface, and
 * leaves the device's targets and states as they were. */
bool efg_scene_draw(efg_scene *scene, const efg_frame_options *options);

typedef struct efg_frame_counts {
    int objects, visible, lights; /* those with a mesh; those of them in view; the lights in view */
    int commands, draws;          /* what was queued, and the draws that it became */
    double prepare_ms;            /* spent culling, setting parameters, queueing and sorting */
} efg_frame_counts;

/* Of the last frame. */
efg_frame_counts efg_scene_counts(const efg_scene *scene);

typedef struct efg_scene_target {
    const char *name;     /* "light", "albedo", "normals", "distance", "shadows", "glow"; null past the last */
    efg_texture *texture; /* lasts until the next frame */
    float low, high;      /* a fair range to preview it with */
} efg_scene_target;

/* The intermediate targets of the last frame, from index 0. */
efg_scene_target efg_scene_target_at(const efg_scene *scene, int index);

/* ---- Queries, as of the last update ---- */

typedef struct efg_ray {
    float origin[3], direction[3];
} efg_ray;

/* Through a point of the picture, whose top left is (0, 0) and bottom right (1, 1). */
efg_ray efg_scene_ray(const efg_scene *scene, float aspect, float x, float y);

/* The entity whose triangles the ray meets first, or 0. `distance`, which may be null, is in lengths of its direction.
 */
efg_entity efg_scene_pick(efg_scene *scene, efg_ray ray, float *distance);

/* Each writes up to `most` entities, and gives how many there are: those whose bounds may be seen through a matrix,
 * and the lights that reach an entity's bounds, strongest first. */
int efg_scene_find_visible(efg_scene *scene, const float view_projection[16], efg_entity *entities, int most);
int efg_scene_find_lights(efg_scene *scene, efg_entity entity, efg_entity *lights, int most);

#ifdef __cplusplus
}
#endif

#endif
