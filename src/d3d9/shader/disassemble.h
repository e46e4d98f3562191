/* Shaders as text, in the form of Microsoft's listings. */
#ifndef D3D9_SHADER_DISASSEMBLE_H
#define D3D9_SHADER_DISASSEMBLE_H

#include "d3d9/shader/constant_table.h"
#include "d3d9/shader/program.h"

/* The constant table as comments, any preshader, the instructions and the count of slots. Every line but an empty one
 * starts with `indent` spaces more than it would alone. A damaged comment fails the job. */
void program_list(Job *job, Arena *work, Buffer *text, const BytecodeProgram *program, int indent);

/* The opening comments of a listing: creator, parameters, registers and defaults. */
void constant_table_list(Buffer *text, const ConstantTable *table, int indent);

/* Of what is no struct, as in HLSL and with no array size: "float4x3". */
const char *type_in_hlsl(Arena *arena, const Type *type);

/* As Microsoft's C library writes "%.*g". */
void number_list(Buffer *text, double value, int precision);

/* "r3", "oPos". */
void register_list(Buffer *text, RegisterKind kind, int index);

#endif
