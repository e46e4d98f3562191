/* Gives the parameters that a shader reads their registers. */
#ifndef EFFECT_BIND_H
#define EFFECT_BIND_H

#include "effect/model.h"

/* The parameter's register(...) of one set that holds for a profile; null if there is none. If there are two, the
 * job fails; with a null job, the last holds. */
const RegisterRequest *requested_register(Job *job, const Parameter *parameter, Profile profile, char set);

/* Fills in `samplers`, and sets the shader's `ir` to one that samples registers: the given one changed, or a copy.
 * All is made in `work`. */
void bind_samplers(Job *job, Arena *work, const Effect *effect, Shader *shader, IrShader *ir);

/* Fills in `constants`, in `work`, in the order of the parameters. */
void bind_constants(Job *job, Arena *work, const Effect *effect, Shader *shader);

#endif
