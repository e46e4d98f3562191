/* For the targets whose input becomes an effect. */
#ifndef TESTS_FUZZ_EFFECTS_H
#define TESTS_FUZZ_EFFECTS_H

#include "fuzz/target.h"

#include <effigy/effect.h>

/* Reflects it, applies its passes, translates its shaders, lists it, decompiles it and writes it. Any of those may
 * fail, but what is written must load again. */
void use_effect(const efg_effect *effect, efg_log *log);

/* Loads the input, with no other file to be found, and uses it. False if it does not load. */
bool load_and_use(const Input *input);

/* For an input of another target's format, on which a fuzzer should spend no time. Returns false. */
bool refuse_format(const Input *input);

/* The effect of source that has no faults, for making samples. */
efg_effect *sample_effect(const char *source);

#endif
