/* A feed is the list of an effect's numbers, each with what it asks for. */
#ifndef SCENE_HOST_FEED_H
#define SCENE_HOST_FEED_H

#include "base/source.h"
#include "scene/host/conventions.h"
#include "scene/host/views.h"

typedef enum Frame { FRAME_WORLD, FRAME_VIEW, FRAME_OBJECT } Frame;

/* A parameter or member that is a number, vector or matrix, or an array of them. */
typedef struct Input {
    efg_param param;
    int root; /* the index of its top-level parameter */
    efg_param_info info;
    const char *path;
    unsigned follows; /* 0 if it is not fed */

    const Convention *convention; /* unless it is a matrix */
    unsigned parts;               /* of a matrix */
    bool is_of_light;
    LightName light; /* of its first element */
    Frame frame;     /* in which it wants a place or a direction */
    int unit;        /* the n of a name such as uImageSize1, or -1 */

    bool is_kept;        /* in whole or in part */
    bool *kept_elements; /* of an array that is fed */
} Input;

struct efg_feed {
    Arena arena;
    const efg_effect *effect;
    LIST(Input) inputs;
    int *first_inputs; /* of each top-level parameter, by its index, and then the count of all */
    LIST(Input *) fed; /* those that have followed anything */
    int first_light;   /* the lowest number by which the effect names a light */
    int light_slots;   /* how many lights it has room for */
};

static inline bool is_matrix(const Input *input)
{
    return input->info.shape == EFG_CLASS_MATRIX_ROWS;
}

bool holds_zeros(const efg_instance *instance, const Input *input);

/* For a message about the effect as a whole, in a job that has its sources. */
SourcePos start_of_effect(const efg_effect *effect);

/* A string annotation; null if there is none. */
const char *annotation_text(const efg_effect *effect, efg_param annotation);

void feed_input(const efg_feed *feed, efg_instance *instance, const Input *input, const efg_surroundings *surroundings);

#endif
