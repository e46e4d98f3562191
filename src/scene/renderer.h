/* Drawing a scene. A frame is a series of stages: each chooses targets and a camera, queues draws, and ends by drawing
 * the queue. */
#ifndef SCENE_RENDERER_H
#define SCENE_RENDERER_H

#include "scene/materials.h"

#include <effigy/queue.h>

/* Those up to TARGET_GLOW are for users to see. */
typedef enum Target {
    TARGET_ALBEDO,
    TARGET_NORMALS,
    TARGET_DISTANCE,
    TARGET_SHADOWS,
    TARGET_LIGHT,
    TARGET_GLOW,
    TARGET_BRIGHT,
    TARGET_COLOR_BUFFER,
    TARGET_PICTURE,
    TARGET_DEPTH,
    TARGET_COUNT
} Target;

typedef enum EngineEffect { ENGINE_TONE_MAP, ENGINE_SHADOW, ENGINE_DEFERRED, ENGINE_EFFECTS } EngineEffect;

enum { MOST_CASCADES = 4 };

/* How many objects ahead of a loop their memory is asked for. */
enum { LOOK_AHEAD = 12 };

typedef struct Shadows {
    int sun; /* NO_ENTITY if there are none */
    int count, size;
    vec4 matrix[4];               /* from the world to x and y across the light, and a depth from 0 to 1 */
    vec4 cascades[MOST_CASCADES]; /* each one's centre in x and y, 1 over its width, and the width of a texel */
} Shadows;

/* One object to draw, with one light. */
typedef struct Visit {
    KdPlace object; /* with no leaf, a quad that fills the target */
    efg_scene_material *material;
    int technique;
    int light;     /* NO_ENTITY for none */
    bool is_later; /* than the object's first light */
    efg_order order;
    float depth; /* set only for those that are drawn directly */
} Visit;

/* An object, and its lights in `lights`. */
typedef struct LitObject {
    KdPlace object;
    int first_light, light_count;
} LitObject;

struct Renderer {
    efg_queue *queues[2], *queue; /* with instancing and without, and the one of this frame */
    efg_lane *lane;
    Drawn quad;
    efg_texture *blank;
    const char *standard_path;
    efg_scene_material *own_materials[ENGINE_EFFECTS];
    bool must_paint;

    struct {
        efg_texture *texture;
        int samples;
        bool is_used;
    } targets[TARGET_COUNT];

    /* The frame. */
    int width, height, samples;
    bool has_failed;
    efg_view camera;
    Shadows shadows;
    efg_frame_counts counts;
    KdPlaces visible, lamps; /* in view */
    Ids lights;              /* of the objects in `lit`, or of the one that is being queued */
    LIST(LitObject) lit;

    /* The stage. */
    efg_surroundings surroundings;
    efg_light gathered_lights[EFG_LIGHTS]; /* that it points to */
    int stamp;
    double started;
    bool wants_color_buffer;
    LIST(Visit) direct; /* what cannot be queued */
};

/* renderer.c */

bool start_renderer(efg_scene *scene);
void free_renderer(efg_scene *scene);
const char *standard_effect_path(efg_scene *scene);

/* Those that the settings call for. */
void request_engine_effects(efg_scene *scene);

/* Requests them, and waits, as they have no stand-ins. False if one cannot be had. */
bool wait_for_engine_effects(efg_scene *scene);

/* If a user's version of an effect lacks it, the frame fails, and this is -1. */
int engine_technique(const efg_scene_material *material, const char *name);
void set_engine_texture(const efg_scene_material *material, const char *name, efg_texture *texture);

/* targets.c */

/* Makes it if it has another shape. If that fails, so does the frame, and this is null. */
efg_texture *use_target(efg_scene *scene, Target target, int width, int height);

/* At the frame's size. */
efg_texture *frame_target(efg_scene *scene, Target target);

void set_frame_targets(efg_scene *scene, efg_texture *color, efg_texture *depth);
void show_targets(efg_scene *scene);

/* stage.c */

void start_preparing(Renderer *renderer);
void stop_preparing(Renderer *renderer);

void stage_begin(efg_scene *scene, const efg_view *camera);
void stage_visit(efg_scene *scene, const Visit *visit);
void stage_end(efg_scene *scene);

/* Gives the material the values that stage_visit would queue. */
void stage_feed(efg_scene *scene, const Visit *visit);

static inline const Drawn *object_of(const efg_scene *scene, const Visit *visit)
{
    return visit->object.leaf ? drawn_at(visit->object) : &scene->renderer->quad;
}

/* The material, ready for its technique to be asked about. */
static inline efg_scene_material *studied(efg_scene_material *material)
{
    if (material->technique != efg_get_technique(material->instance))
        study_technique(material);
    return material;
}

/* An object of a list that is being walked. */
static inline KdPlace walk(const KdPlaces *objects, int at)
{
    prefetch_bytes(drawn_at(objects->items[MIN(at + LOOK_AHEAD, objects->count - 1)]), sizeof(Drawn));
    return objects->items[at];
}

/* A whole stage: a technique, or with null the material's own, over all of the targets. */
void stage_quad(efg_scene *scene, efg_scene_material *material, const char *technique);

/* direct.c */

void draw_direct_visits(efg_scene *scene);

/* variables.c */

void set_stage_variables(const efg_scene *scene, const efg_scene_material *material);
void set_light_variables(const efg_scene *scene, const Visit *visit);
efg_light light_of(const Entity *entity);

/* The pipelines. The first two draw `visible` to the current targets; the second leaves in it what it cannot draw. */

void run_forward_stages(efg_scene *scene);
void run_deferred_stages(efg_scene *scene);
void run_shadow_stages(efg_scene *scene);
void draw_tone_mapped(efg_scene *scene, efg_surface to);

#endif
