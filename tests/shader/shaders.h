/* Shaders for the tests of this folder. */
#ifndef TESTS_SHADER_SHADERS_H
#define TESTS_SHADER_SHADERS_H

#include "d3d9/shader/program.h"
#include "support/test.h"

/* Assembles text in which `|` stands for the end of a line. */
BytecodeProgram assemble_text(Job *job, const char *text);

Reader reader_of_bytes(Job *job, const void *data, size_t size);

/* What Microsoft's compiler makes of this, for ps_3_0:
 *
 *     struct S { float2 a; bool b; row_major float2x3 m; };
 *     S s = { 1, 2, 1, 3, 4, 5, 6, 7, 8 };
 *     int n = 3;
 *     bool q[2] = { 1, 0 };
 *     float2x3 k : register(c9) = { 1, 2, 3, 4, 5, 6 };
 *     sampler t;
 *     float4 main() : COLOR
 *     {
 *         float4 r = s.a.x + s.m._23 + k._11;
 *         [loop] for (int i = 0; i < n; i++) r *= r;
 *         [branch] if (q[1]) r += tex2Dlod(t, r);
 *         return r;
 *     }
 */
Buffer compiled_sample(Job *job);

#endif
