/* Preshader code that is being made: arithmetic on runs of cells, each result in new temporaries. */
#ifndef D3D9_CONTAINER_PRESHADER_CODER_H
#define D3D9_CONTAINER_PRESHADER_CODER_H

#include "d3d9/container/preshader_code.h"

/* Start one as {.arena = arena}. */
typedef struct Coder {
    Arena *arena;
    LIST(double) literals;
    LIST(Step) steps;
    int temp_count;
} Coder;

/* `width` consecutive cells. Beside a wider value, one of a single cell is repeated. */
typedef struct Value {
    Cell cell;
    int width;
} Value;

/* D3DX has this many temporary cells, and takes higher numbers to mean the same ones again. */
enum { MAX_PRESHADER_TEMPS = 256 };

/* How many cells from its destination a step may change: MojoShader writes a dot to as many as it reads. */
static inline int step_spoilt_width(const Step *step)
{
    return step->op == STEP_DOT ? step->width : step_dest_width(step);
}

static inline Step *last_step(const Coder *coder)
{
    return &coder->steps.items[coder->steps.count - 1];
}

/* Whether it has more steps than a comment can hold, so that there is no use in going on. */
static inline bool is_too_long(const Coder *coder)
{
    return coder->steps.count > MAX_COMMENT_SIZE / SMALLEST_STEP;
}

/* The instruction that does the same. There must be one. */
StepOp step_for(IrOp op);

Value code_literals(Coder *coder, const double *numbers, int width);
Value code_literal(Coder *coder, double number);
Value code_temp(Coder *coder, int width);
void code_move(Coder *coder, Cell dest, Value value);

/* A value of one cell as one of `width`. Any other must have that width already. */
Value code_widened(Coder *coder, Value value, int width);

Value code_step(Coder *coder, StepOp op, const Value *sources);
Value code_unary(Coder *coder, StepOp op, Value a);
Value code_absolute(Coder *coder, Value a);

/* Any lanewise operation but a gradient. A root, logarithm or power is of a number that is not negative. */
Value code_lanewise(Coder *coder, IrOp op, const Value *args);

/* Element `number` if the index has reached it, or else what was chosen so far. */
Value code_choice(Coder *coder, Value index, int number, Value element, Value so_far);

/* Renumbers the temporary cells to lie below MAX_PRESHADER_TEMPS. False if they cannot. */
bool code_reuse_temps(Coder *coder);

#endif
