/* The effect model as Direct3D 9 binaries. */
#ifndef D3D9_CONTAINER_WRITE_H
#define D3D9_CONTAINER_WRITE_H

#include "d3d9/codegen/codegen.h"

/* Appends a shader's bytecode: the tokens that it came with, or else its IR compiled in `work`, which is then reset. */
void shader_write(Job *job, Arena *work, Buffer *bytes, const Shader *shader, const CodegenOptions *options);

/* Appends the effect as fx_2_0. Each shader is compiled once, however often it is stored. */
void effect_write(Job *job, Buffer *bytes, const Effect *effect, const CodegenOptions *options);

#endif
