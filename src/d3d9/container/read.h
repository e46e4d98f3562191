/* Compiled effects and shaders, read into the effect model. */
#ifndef D3D9_CONTAINER_READ_H
#define D3D9_CONTAINER_READ_H

#include "effect/model.h"

/* Whether a file starts as a binary does, of a kind that binary_read either reads or can name in its refusal. */
bool is_binary(const SourceFile *file);

/* Reads fx_2_0 (bare, behind XNA's header, or in an .xnb) or a single shader. The latter becomes an effect of one
 * technique and one pass, with the parameters of its constant tables. Shaders keep their tokens, and are lifted to IR
 * only when shader_ir asks. The effect is in the job's result, for the caller to seal. */
Effect *binary_read(Job *job, const SourceFile *file);

#endif
