/* What a pass can reach: its assignments, their shaders, and the states of the samplers of both. */
#ifndef EFFECT_WALK_H
#define EFFECT_WALK_H

#include "effect/model.h"
#include "effect/states.h"

/* Any function may be null. */
typedef struct Walker {
    /* `index` is the assignment's own or, for a sampler's state, the unit. */
    void (*assignment)(void *data, const Assignment *assignment, int index);
    void (*shader)(void *data, const Shader *shader);
    bool every_choice; /* go into each element of an array that a state chooses from */
    void *data;
} Walker;

/* In the order in which the pass is applied. */
void walk_pass(const Effect *effect, const Pass *pass, const Walker *walker);

/* Null if the state is not assigned. */
const Assignment *last_assignment(const Assignments *states, int state);

/* Null for NO_OBJECT, and for an object that is no shader. */
static inline const Shader *object_shader(const Effect *effect, int object)
{
    return object == NO_OBJECT ? NULL : effect->objects.items[object].shader;
}

/* The unit as a device numbers it. */
static inline int sampler_unit(const Shader *shader, const SamplerBinding *binding)
{
    return binding->unit + (shader_stage(shader) == EFG_STAGE_VERTEX ? EFG_VERTEX_SAMPLER_0 : 0);
}

#endif
