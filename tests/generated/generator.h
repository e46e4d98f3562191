/* Writes random, well-typed effects. */
#ifndef TESTS_GENERATED_GENERATOR_H
#define TESTS_GENERATED_GENERATOR_H

#include "base/buffer.h"

/* One pass with a vertex and a pixel shader, the same for the same seed. Steps such as floor and `<` are set off from
 * round numbers, so that a result does not hang on the last bit of a rounding. */
const char *generate_effect(Arena *arena, uint64_t seed);

#endif
