/* An effect as source text. */
#ifndef EMIT_DECOMPILE_H
#define EMIT_DECOMPILE_H

#include "effect/model.h"

/* Writes a shader as a value, such as an asm block, with no semicolon. Lines after the first start at `indent` spaces.
 */
typedef void ShaderWriter(void *user, Buffer *text, const Shader *shader, int indent);

/* With `write_shader`, that writes every shader. Without, shaders become HLSL functions. */
void decompile_effect(Job *job, Buffer *text, const Effect *effect, ShaderWriter *write_shader, void *user);

#endif
