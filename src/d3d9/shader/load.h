/* Shader tokens become shaders of an effect. They are checked and bound at once, and lifted to IR on demand. */
#ifndef D3D9_SHADER_LOAD_H
#define D3D9_SHADER_LOAD_H

#include "d3d9/shader/link.h"
#include "d3d9/shader/program.h"

/* Reads one shader, with any constant table and preshader, and adds it to the linker's effect. The reader's data must
 * last as long as the effect. */
const Shader *shader_load(Linker *linker, Reader *code);

/* Whether the bytes start as a vertex or pixel shader does. */
bool is_shader_binary(const void *data, size_t size);

/* Adds a shader that stands alone, and a parameter for each constant of its table that the effect lacks. */
const Shader *shader_load_alone(Effect *effect, Reader *code);

/* Adds a program that has no comments and has passed program_check_form. */
const Shader *shader_load_program(Job *job, Effect *effect, const BytecodeProgram *program);

#endif
