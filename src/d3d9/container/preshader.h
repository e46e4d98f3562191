/* Preshaders: arithmetic on parameters alone, which D3DX runs on the CPU to fill a shader's constant registers.
 *
 * A preshader is straight-line code of any length. It lies in a comment of its shader, and has a constant table of
 * its own for the parameters that it reads. The same code computes states and fills textures. */
#ifndef D3D9_CONTAINER_PRESHADER_H
#define D3D9_CONTAINER_PRESHADER_H

#include "d3d9/shader/constant_table.h"
#include "d3d9/shader/program.h"

/* ---- Writing ---- */

/* Whether a preshader can compute this instruction, given that it can compute the arguments: constants, parameters
 * (at an offset too), dot, pick and all that is lanewise but gradients. Joins it cannot: flatten and unroll first. */
bool preshader_can_compute(const IrInstr *instr);

/* One register for a preshader to fill. */
typedef struct PreshaderOutput {
    int target;  /* numbered as in ir.h: a float, int or bool register */
    IrVec value; /* lanes of the shader; a hole is left unwritten. A bool has x alone, a loop's int its count in x. */
} PreshaderOutput;

/* Fills the empty `bytes` with a PRES comment that computes the outputs, whose targets differ, from what they depend on
 * in `shader`. It goes after the shader's constant table, which lists only the parameters that the shader itself still
 * reads. False if a comment cannot hold it. */
bool preshader_write(Buffer *bytes, const Effect *effect, const IrShader *shader, const PreshaderOutput *outputs,
                     int count);

/* Number n of the `count` results of `ir` goes to lane `places[n]` of the output registers. */
typedef struct CpuProgram {
    const Effect *effect;
    const IrShader *ir;
    const int *places;
    int count;
    int spare_input; /* see fna_spare_input */
    SourcePos pos;
} CpuProgram;

/* Appends the code of a state's expression, or of the index that selects a shader. */
void expression_write(Job *job, Arena *work, Buffer *bytes, const CpuProgram *expression);

/* Appends a tx_1_0 shader. */
void texture_shader_write(Job *job, Arena *work, Buffer *bytes, const Shader *shader);

/* ---- Reading. `code` is a PRES comment after its tag, which may be empty, or a whole expression. ---- */

/* Checks every token, and gives the table of inputs, not yet linked, as constant_table_read does. */
ConstantTable preshader_check(Arena *arena, Reader code, bool with_defaults, Allowance *allowance);

/* Builds checked code as IR where the builder stands. `inputs` is its table, linked. Each lane that it writes is set in
 * `registers`; the rest are left alone. */
void preshader_lift(IrBuilder *builder, const Effect *effect, const ConstantTable *inputs, Reader code,
                    IrVec registers[IR_REGISTER_COUNT]);

/* Its table and instructions as text. In a shader's listing, where `indent` is as for program_list, all is comment. */
void preshader_list(Arena *work, Buffer *text, Reader code, int indent);

int preshader_count_instructions(Reader code);

#endif
