/* The one evaluator: it folds constants, and runs initialisers, state expressions, preshaders and texture shaders. */
#ifndef IR_EVALUATE_H
#define IR_EVALUATE_H

#include "ir/ir.h"

/* Zero times anything is zero, even times infinity. */
static inline double ir_times(double a, double b)
{
    return a == 0 || b == 0 ? 0 : a * b;
}

/* One lane of a lanewise operation. Arguments that the operation lacks are ignored. Gradients are 0. */
double ir_compute(IrOp op, double a, double b, double c);

/* Which of `count` elements any number stands for as an index. */
int ir_nearest_index(double index, int count);

double ir_compute_noise(const double *point, int dimensions);

/* The world outside a program. A null function reads zeros, or ignores what it is given. */
typedef struct IrEnvironment {
    /* For an input, parameter, register or state. `slot` includes any offset, and is within the read's limit. */
    void (*read)(void *user, const IrInstr *instr, int slot, double value[4]);
    /* `coordinate` is padded with zeros. */
    void (*sample)(void *user, const IrInstr *instr, int sampler, const double coordinate[4], double value[4]);
    void (*output)(void *user, const IrInstr *instr, const double value[4]);
    void *user;
    /* If not null, a budget for any number of runs. Each takes a step for every instruction that the shader has and for
     * every one that it runs, and is IR_TOO_LONG if there are too few. */
    uint64_t *steps_left;
} IrEnvironment;

typedef enum IrOutcome { IR_FINISHED, IR_KILLED, IR_TOO_LONG } IrOutcome;

enum { IR_MAX_EVALUATED_ROUNDS = 1 << 20 };

/* How many doubles ir_evaluate needs to work in. */
size_t ir_workspace_size(const IrShader *shader);

/* Allocates nothing. */
IrOutcome ir_evaluate(const IrShader *shader, const IrEnvironment *environment, double *workspace);

#endif
