/* Materials, and the effects that they are instances of. */
#ifndef SCENE_MATERIALS_H
#define SCENE_MATERIALS_H

#include "scene/host/feed.h"
#include "scene/world.h"

/* The variables of Types.h that have no semantic for the host to feed them by. */
/* clang-format off */
#define ENGINE_VARIABLES(X) \
    X(HDR_BLEND, "bHDRBlend") \
    X(SOURCE_BLEND, "SourceBlend") \
    X(DEST_BLEND, "DestBlend") \
    X(USE_SRGB, "useSRGB") \
    X(FILTER, "texFilter") \
    X(ANISOTROPY, "maxAnisotropy") \
    X(COLOR_BUFFER, "tColorBuffer") \
    X(PIXEL_SIZE, "PixelSize") \
    X(AMBIENT, "AmbientColor") \
    X(LIGHT_COLOR, "LightColor") \
    X(LIGHT_POSITION, "LightPosition") \
    X(LIGHT_DIRECTION, "LightDirection") \
    X(LIGHT_RANGE, "LightRange") \
    X(LIGHT_CONE, "LightCone") \
    X(LIGHT_CASCADES, "LightCascades") \
    X(LIGHT_RECT, "LightRect") \
    X(LIGHT_DEPTH, "LightDepth") \
    X(SHADOW_MAP, "tShadowMap") \
    X(SHADOW_MATRIX, "mShadow") \
    X(SHADOW_CASCADES, "ShadowCascades") \
    X(SHADOW_SIZE, "ShadowSize")
/* clang-format on */

#define AS_VARIABLE(name, text) VARIABLE_##name,
typedef enum Variable { ENGINE_VARIABLES(AS_VARIABLE) VARIABLE_COUNT } Variable;

/* An effect, and all that its materials share. */
struct SharedEffect {
    efg_resource *resource; /* null for loose shaders, whose effect is its own */
    efg_effect *own_effect;
    const efg_effect *effect;
    int version;
    efg_feed *feed, *quick_feed; /* the latter leaves alone what no technique reads */
    unsigned follows;
    efg_param world;                     /* a parameter that takes an object's matrix as it is, or 0 */
    LIST(const Input *) object_inputs;   /* the others of `quick_feed` that differ from object to object */
    bool reads_color_buffer;             /* in any technique */
    efg_param variables[VARIABLE_COUNT]; /* zeros unless it includes Types.h */

    /* One host runs the scripts of all its materials, and loads the textures that they leave unset. */
    efg_instance *hosted;
    efg_host *host; /* null if the host has refused this version, whose materials are then not drawn */
    LIST(efg_texture *) lent;
};

/* What was asked of a material by name. */
typedef struct Setting {
    struct Setting *next;
    const char *name;
    int mention;
    bool is_texture, is_checked;
    efg_resource *file;
    efg_scene_material *painter;
    efg_texture *painted;
} Setting;

/* A texture that a material draws. */
typedef struct Painting {
    struct Painting *next;
    efg_texture *texture;
} Painting;

struct efg_scene_material {
    efg_instance *instance;
    SharedEffect *shared;
    int stamp; /* of the stage that it was last fed for */
    int fed_light;
    bool was_later;

    /* What follows from its technique. */
    int technique, surface_technique, shadow_technique; /* -1 for none */
    bool is_lit;                                        /* it can add a light to those before */
    bool reads_light, reads_color_buffer, is_scripted, is_fixed_function;

    bool is_blended, is_engines; /* the latter if the renderer sets all its textures */
    int index, version;
    efg_scene *scene;
    efg_live *live;
    const char *wanted_technique;
    Setting *settings;
    Painting *paintings;
    bool must_paint;
    int mention;
};

/* shared_effects.c */

/* Null if loose shaders fail to load. */
SharedEffect *shared_effect_for(efg_scene *scene, const efg_material_options *options);

/* False if the host refuses its present version. */
bool follow_shared_effect(efg_scene *scene, SharedEffect *shared);
void free_shared_effect(SharedEffect *shared);

/* techniques.c */

bool is_texture_param(const efg_effect *effect, efg_param param);

/* Works out what follows from the instance's technique, and fills the textures that it leaves unset. */
void study_technique(efg_scene_material *material);

/* Gives the effect's host the material's technique and values. */
efg_host *host_for(const efg_scene_material *material);

/* materials.c */

efg_scene_material *add_material(efg_scene *scene, const efg_material_options *given);

/* Null if nothing was asked by that name. */
Setting *find_setting(const efg_scene_material *material, const char *name);

/* If not, it says so. */
bool is_own_material(const efg_scene *scene, const efg_scene_material *material);

/* False if any names what its effect lacks. */
bool follow_materials(efg_scene *scene);
void free_materials(efg_scene *scene);

static inline efg_scene_material *material_of(const efg_scene *scene, KdPlace object)
{
    return scene->materials.items[drawn_at(object)->material];
}

/* Whether its effect has loaded, and can be drawn. */
static inline bool is_loaded(const efg_scene_material *material)
{
    return material->shared->version > 0 && material->shared->host;
}

#endif
