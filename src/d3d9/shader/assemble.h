/* Shader assembly, as the preprocessor leaves it, becomes a program. */
#ifndef D3D9_SHADER_ASSEMBLE_H
#define D3D9_SHADER_ASSEMBLE_H

#include "d3d9/shader/program.h"
#include "effect/model.h"
#include "hlsl/token.h"

/* Whether preprocessed text starts with a version, as assembly does. */
bool is_assembly(const Token *tokens, int count);

/* `tokens` are a whole file's, or those between the braces of an asm block; `pos` is where they start. The program is
 * in the job's scratch. Several errors may be reported, and then the job stops. */
BytecodeProgram assemble(Job *job, const Token *tokens, int count, SourcePos pos);

/* Assembles, warns of any rule that Direct3D 9 would refuse the shader for, and adds it to the effect. */
const Shader *assemble_shader(Job *job, Effect *effect, const Token *tokens, int count, SourcePos pos);

#endif
