/* Preshaders: arithmetic on parameters alone, which D3DX runs on the CPU to fill a shader's constant registers.
 *
 * A preshader is straight-line code on doubles, with no limit on its length. It lies in a comment of its shader, and
 * has a constant table of its own for the parameters that it reads. The same code computes states and fills textures.
 */
#ifndef D3D9_CONTAINER_PRESHADER_H
#define D3D9_CONTAINER_PRESHADER_H

#include "base/reader.h"
#include "effect/model.h"

/* The first word of the comment: "PRES". */
enum { PRESHADER_TAG = 0x53455250 };

/* Whether a preshader can compute this instruction, given that it can compute the arguments: constants, parameters
 * (at an offset too), dot, pick and all that is lanewise but gradients. Joins it cannot: flatten and unroll first. */
bool preshader_can_compute(const IrInstr *instr);

/* One register for a preshader to fill. */
typedef struct PreshaderOutput {
    int target;  /* numbered as in ir.h: a float, int or bool register */
    IrVec value; /* lanes of the shader; a hole is left unwritten. A bool has x alone, a loop's int its count in x. */
} PreshaderOutput;

/* Appends to `code` a whole PRES comment, with its comment token, that computes the outputs from what they depend on in
 * `shader`. It goes right after the version token, before the shader's constant table, which lists only the parameters
 * that the shader itself still reads. Returns false, with nothing appended, if it is too long for a comment (128 KiB):
 * then hoist less. It works in the buffer's arena. */
bool preshader_write(Job *job, Buffer *code, const Effect *effect, const IrShader *shader,
                     const PreshaderOutput *outputs, int count);

/* Builds a preshader as IR where the builder stands, reading the effect's parameters with IR_PARAM and IR_PARAM_AT.
 * `code` is the comment after its tag. Each lane that it writes is set in `registers`; the rest are left alone. */
void preshader_lift(IrBuilder *builder, const Effect *effect, Reader code, IrVec registers[IR_REGISTER_COUNT]);

#endif
