/* More from the source that an effect was made of. */
#ifndef COMPILE_AGAIN_H
#define COMPILE_AGAIN_H

#include "effect/model.h"

#include <effigy/effect.h>

/* A copy of the options and their text. */
efg_load_options copy_load_options(Arena *arena, const efg_load_options *options);

const char *copy_text(Arena *arena, const char *text);
const char *const *copy_texts(Arena *arena, const char *const *texts, int count);

/* Compiles one function of the effect's source as a single shader, with the macros that the effect had. It reads no
 * file, but the text that the effect keeps. Null on failure. */
efg_effect *effect_compile_entry(const Effect *effect, const char *profile, const char *entry, efg_log *log);

#endif
