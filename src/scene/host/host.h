/* A host: an instance's scripts, and the textures that were made for it. */
#ifndef SCENE_HOST_HOST_H
#define SCENE_HOST_HOST_H

#include "scene/host/feed.h"
#include "scene/host/script.h"

enum { TEXTURE_KINDS = 3, SPARE_DEPTHS = 4, MOST_DRAWS = 2048, MOST_TEXTURES = 1024 };

/* A top-level texture parameter. */
typedef struct HostedTexture {
    efg_param param;
    efg_texture *texture; /* the host's own: a target, or what the annotations name */
    efg_texture *lent;    /* the stand-in that the instance was given */
    bool is_target, is_depth;
    bool was_drawn, was_read_undrawn; /* a target, so far in this frame; its owner notes the second */
    bool was_sought;
    bool is_refused; /* it is past a limit, or there was no memory for it, so no stand-in will do */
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
    bool is_fresh;       /* no frame has run since the targets were made */
    int width, height;   /* of the picture that they were made for */
    size_t loaded_bytes; /* of the textures that annotations gave */

    /* If set, it applies each pass that draws a buffer, and all textures but the targets are left to its owner. */
    bool (*apply_for_buffer)(void *user, int pass, const efg_surroundings *surroundings);
    void *owner;
};

/* walk.c */

/* What a frame's scripts do. Its draws include clears and scenes. */
typedef struct Tally {
    int64_t commands, draws, scenes;
} Tally;

typedef struct Walk {
    efg_host *host;
    /* Gets each command but those for loops, techniques and passes. False stops the walk. It may be null. */
    bool (*obey)(void *user, const Command *command, int pass);
    void *user;
    int technique; /* the instance's own */
    Tally tally;
} Walk;

/* If not, that is logged. */
bool is_within_limits(const efg_host *host, Tally tally);

/* The value of a command's argument. */
void argument_numbers(const efg_host *host, const Command *command, float *numbers, int count);

/* Set the fields down to `user`. False if it was stopped, or went past a limit. */
bool walk_frame(Walk *walk);

/* Feeds the instance for a frame, and counts what that frame would do. False past a limit. */
bool rehearse(efg_host *host, const efg_surroundings *surroundings, Tally *tally);

/* textures.c */

/* Fills in the host's `textures`, and fails the job past a limit. */
void list_textures(Job *job, efg_host *host);

/* Null if the parameter is no top-level texture. */
HostedTexture *hosted_texture(const efg_host *host, efg_param param);

/* Whether a failure was for a limit or for want of memory, so that nothing else is to be tried in its place. */
bool tells_of_shortage(const efg_log *log);

/* What its annotations name, which is sought once. Null if there is none; if it `is_refused`, that is logged. */
efg_texture *annotated_texture(efg_host *host, HostedTexture *hosted);

/* By the names and annotations of a texture and a sampler, of which either may be 0; STAND_IN_COLOR if none tells. */
StandIn stand_in_role(const efg_effect *effect, efg_param texture, efg_param sampler);

/* Null on failure, which is logged. The size is of the test picture. */
efg_texture *stand_in_texture(efg_host *host, StandIn role, efg_texture_kind kind, int width, int height);

/* Why a texture parameter has no texture, or null if it asks for none. */
const char *texture_failure(const efg_host *host, efg_param param);
void warn_of_stand_in(const efg_effect *effect, efg_log *log, const char *name, const char *reason, StandIn role);

/* targets.c */

/* Makes the targets for a picture of this size, and sets them in the instance for a new frame. */
bool prepare_targets(efg_host *host, int width, int height);

/* Destroys the host's own texture, and takes it or its stand-in from the instance. */
void drop_texture(efg_host *host, HostedTexture *hosted);

/* Sets what a script has chosen, leaving out or replacing the surfaces that cannot go with the first. */
bool set_chosen_targets(efg_host *host, efg_targets chosen);

efg_rect size_of_surface(efg_surface surface);

#endif
