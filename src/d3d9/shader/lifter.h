/* What the lifter's files share. Each register that can be written is a variable of the builder's. */
#ifndef D3D9_SHADER_LIFTER_H
#define D3D9_SHADER_LIFTER_H

#include "d3d9/shader/lift.h"
#include "d3d9/shader/link.h"

enum { MOST_INPUTS = 32 };

typedef struct Loop Loop;

typedef struct Lifter {
    IrBuilder *builder;
    const Shader *shader;
    const LoadedShader *loaded;
    BytecodeProgram program;

    int counts[REG_KIND_COUNT];           /* one more than the highest index that is named */
    IrVariable variables[REG_KIND_COUNT]; /* the first of a kind that can be written */
    IrVec *values[REG_KIND_COUNT];        /* of a kind that cannot; an entry is empty until it is known */
    bool *is_immediate;                   /* by float register: def or the preshader sets it */

    ConstantSource constants;

    const Instruction **labels;
    Loop *loop; /* the innermost */
    bool has_flow;

    IrLane rows[2]; /* what the last two texm3x?pad computed */
} Lifter;

struct Loop {
    Loop *outer;
    IrVariable round, counter;
    IrLane step; /* of aL; no lane in a rep */
};

/* ---- lift_registers.c ---- */

void lift_declarations(Lifter *lifter);
void lift_outputs(Lifter *lifter);

IrVec lift_input(Lifter *lifter, efg_usage usage, int index, int width);

/* The register's four lanes, with no swizzle or modifier. */
IrVec lift_register(Lifter *lifter, const Operand *operand);

/* The lanes in `mask`, side by side, after the swizzle and the modifier. */
IrVec lift_source(Lifter *lifter, const Operand *source, int mask);

/* `value` has a lane for each of the destination's mask, side by side, or one for all. */
void lift_write(Lifter *lifter, const Instruction *instruction, IrVec value);

/* The lanes of `vec` that are in `mask`, side by side. */
IrVec lanes_in_mask(IrVec vec, int mask);
IrVec lanes_swizzled(IrVec vec, int swizzle);

/* ---- lift_constants.c ---- */

void lift_immediates(Lifter *lifter);

/* `offset` is a whole number to add to the index, or no lane. */
IrVec lift_constant(Lifter *lifter, RegisterKind kind, int index, IrLane offset);

/* ---- Instructions. Each gives a value for lift_write, or an empty one. ---- */

IrVec lift_arithmetic(Lifter *lifter, const Instruction *instruction);
IrVec lift_texture(Lifter *lifter, const Instruction *instruction);

/* The two sources, compared as the instruction says. */
IrVec lift_comparison(Lifter *lifter, const Instruction *instruction, int mask);

/* `base` moved by `offset` times the stage's bump matrix; two lanes each. */
IrVec lift_bump(Lifter *lifter, int stage, IrVec base, IrVec offset);

#endif
