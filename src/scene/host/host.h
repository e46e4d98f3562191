/* A host: an instance's scripts, and the textures that were made for it. */
#ifndef SCENE_HOST_HOST_H
#define SCENE_HOST_HOST_H

#include "scene/host/feed.h"
#include "scene/host/script.h"

enum { TEXTURE_KINDS = 3, SPARE_DEPTHS = 4 };

/* A top-level texture parameter. */
typedef struct HostedTexture {
    efg_param param;
    efg_texture *texture; /* the host's own: a target, or what the annotations name */
    efg_texture *lent;    /* the stand-in that the instance was given */
    bool is_target, is_depth;
    bool was_sought;
    efg_log failure; /* why the annotations gave nothing */
} HostedTexture;

struct efg_host {
    Arena arena;
    efg_device *device;
    efg_instance *instance;
    const efg_effect *effect;
    const efg_feed *feed;
    efg_host_options options;
    Scripts scripts;
    LIST(HostedTexture) textures;
    efg_texture *stand_ins[STAND_IN_COUNT][TEXTURE_KINDS];
    efg_texture *spare_depths[SPARE_DEPTHS]; /* for colour targets that the script's depth target does not fit */
    int next_spare;
    efg_param pulse;
    bool is_fresh, was_cut_short;

    /* If it is set, it applies each pass that draws a buffer, and all textures but the targets are left to its owner.
     */
    bool (*apply_for_buffer)(void *user, int pass, const efg_surroundings *surroundings);
    void *owner;
};

/* textures.c */

/* Null if the parameter is no top-level texture. */
HostedTexture *hosted_texture(const efg_host *host, efg_param param);

/* What its annotations name, which is sought once. */
efg_texture *annotated_texture(efg_host *host, HostedTexture *hosted);

/* By the names and annotations of a texture and a sampler, of which either may be 0; STAND_IN_COLOR if none tells. */
StandIn stand_in_role(const efg_effect *effect, efg_param texture, efg_param sampler);

/* Null on failure, which is logged. The size is of the test picture. */
efg_texture *stand_in_texture(efg_host *host, StandIn role, efg_texture_kind kind, int width, int height);

/* Why a texture parameter has no texture, or null if it asks for none. */
const char *texture_failure(const efg_host *host, efg_param param);
void warn_of_stand_in(const efg_effect *effect, efg_log *log, const char *name, const char *reason, StandIn role);

/* targets.c */

/* Makes the targets that the current technique needs for a picture of this size, and sets them in the instance. */
bool prepare_targets(efg_host *host, int width, int height);
void drop_target(efg_host *host, HostedTexture *hosted);

/* Sets what a script has chosen, leaving out or replacing the surfaces that cannot go with the first. */
bool set_chosen_targets(efg_host *host, efg_targets chosen);

efg_rect size_of_surface(efg_surface surface);

#endif
