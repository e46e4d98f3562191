/* Shaders that come from no effect are given one. */
#ifndef EFFECT_LOOSE_PASS_H
#define EFFECT_LOOSE_PASS_H

#include "effect/model.h"

/* Adds a technique of one pass, both nameless, that assigns the shaders. A null or texture shader is left out. */
void effect_add_loose_pass(Job *job, Effect *effect, const Shader *const *shaders, int count);

#endif
