/* The one way to make IR.
 *
 * The builder folds constants, applies the rewrites of rules.c and reuses equal work, all lane by lane, so what it
 * returns may be lanes of older instructions. It also turns variables into SSA. `builder->shader` can be read at any
 * time, to ask whether a lane is constant, say. */
#ifndef IR_BUILDER_H
#define IR_BUILDER_H

#include "ir/ir.h"

/* Past these the job fails. All building also counts towards the job's work. */
enum { IR_MAX_INSTRUCTIONS = 1 << 20, IR_MAX_NESTING = 256 };

typedef enum IrRewrites {
    IR_REWRITE_ALL,     /* as fxc does: also those that change rounding, or a result that is not finite */
    IR_REWRITE_EXACT,   /* only those that keep every result */
    IR_REWRITE_RECOVER, /* the exact ones, and those that undo what a compiler has expanded: for bytecode */
    IR_REWRITE_NONE     /* constants are still folded, and equal work shared */
} IrRewrites;

typedef struct IrBuilderState IrBuilderState;

typedef struct IrBuilder {
    Job *job;
    Arena *arena; /* holds the shader and the builder's own tables */
    IrShader *shader;
    SourcePos pos;       /* set it at will: new instructions get it */
    IrRewrites rewrites; /* likewise */
    IrBuilderState *state;
} IrBuilder;

IrBuilder *ir_builder(Job *job, Arena *arena, efg_stage stage);

/* `pass` names the caller, for the validator. */
IrShader *ir_finish(IrBuilder *builder, const char *pass);

/* ---- Leaves ---- */

IrLane ir_undefined(IrBuilder *builder);
IrLane ir_constant(IrBuilder *builder, double value);

/* A constant as one lane. */
static inline IrVec ir_number(IrBuilder *builder, double value)
{
    return ir_scalar(ir_constant(builder, value));
}

/* Four lanes each. An input that is asked for again keeps the larger width. */
IrVec ir_input(IrBuilder *builder, IrSemantic semantic);
IrVec ir_state(IrBuilder *builder, int index);

/* `op` is IR_PARAM or IR_REGISTER. `offset` is a whole number of slots, or no lane. */
IrVec ir_read(IrBuilder *builder, IrOp op, IrRead read, IrLane offset);

/* ---- Arithmetic. Beside a wider argument, one of a single lane is repeated. ---- */

IrVec ir_unary(IrBuilder *builder, IrOp op, IrVec a);
IrVec ir_binary(IrBuilder *builder, IrOp op, IrVec a, IrVec b);
IrVec ir_select(IrBuilder *builder, IrVec condition, IrVec if_true, IrVec if_false);

/* Any lanewise operation, with its arguments in an array. */
IrVec ir_lanewise(IrBuilder *builder, IrOp op, const IrVec *args);

/* Of one to four lanes each; one lane. */
IrVec ir_dot(IrBuilder *builder, IrVec a, IrVec b);
IrVec ir_noise(IrBuilder *builder, IrVec point);

/* Element `index` of `count` equally wide ones. To write at an index, select into each element. */
IrVec ir_pick(IrBuilder *builder, IrLane index, const IrVec *elements, int count);

/* `args` as ops.h gives them for `op`. */
IrVec ir_sample(IrBuilder *builder, IrOp op, efg_texture_kind texture, const IrVec *args);

/* ---- Common compounds. Back ends recognise these shapes, so front ends should not spell them another way. ---- */

IrVec ir_add(IrBuilder *builder, IrVec a, IrVec b);
IrVec ir_sub(IrBuilder *builder, IrVec a, IrVec b); /* a + -b */
IrVec ir_mul(IrBuilder *builder, IrVec a, IrVec b);
IrVec ir_scale(IrBuilder *builder, IrVec a, double factor);
IrVec ir_mad(IrBuilder *builder, IrVec a, IrVec b, IrVec c);  /* a * b + c */
IrVec ir_lerp(IrBuilder *builder, IrVec a, IrVec b, IrVec t); /* t * (b + -a) + a */
IrVec ir_length(IrBuilder *builder, IrVec a);                 /* sqrt(dot(a, a)) */
IrVec ir_normalize(IrBuilder *builder, IrVec a);              /* a * rsq(dot(a, a)) */
IrVec ir_cross(IrBuilder *builder, IrVec a, IrVec b);
IrVec ir_reflect(IrBuilder *builder, IrVec incident, IrVec normal);
IrVec ir_ceil(IrBuilder *builder, IrVec a);
IrVec ir_round(IrBuilder *builder, IrVec a);
IrVec ir_to_bool(IrBuilder *builder, IrVec a); /* a != 0 */
IrVec ir_lit(IrBuilder *builder, IrLane n_dot_l, IrLane n_dot_h, IrLane power);

/* ---- Statements ---- */

void ir_kill(IrBuilder *builder, IrVec value);
void ir_output(IrBuilder *builder, IrSemantic semantic, IrVec value);

/* ---- Variables and control flow ---- */

/* One to four lanes that can be assigned, undefined at first. A variable ends with the block that it was made in. */
typedef uint32_t IrVariable;

/* `name` may be null, and must last as long as the IR. Variables made one after another have consecutive numbers. */
IrVariable ir_variable(IrBuilder *builder, int width, const char *name);

/* One that has held zeros since the shader began and lasts to its end, wherever the builder stands. */
IrVariable ir_outermost_variable(IrBuilder *builder, int width);

IrVec ir_load(IrBuilder *builder, IrVariable id);

/* Where `value` has no lane, the variable keeps its own; here alone a vector may have such holes. */
void ir_store(IrBuilder *builder, IrVariable id, IrVec value);

/* ir_else is optional. Both arms are built even if the bool is constant, so a caller that can skip one should. */
void ir_if(IrBuilder *builder, IrLane condition, IrHint hint);
void ir_else(IrBuilder *builder);
void ir_end_if(IrBuilder *builder);

/* Repeats until a break. Inside, a variable from outside is not known to be constant until the shader is optimised.
 * There is no continue or return: guard what follows with a variable, which the optimiser sees through. */
void ir_loop(IrBuilder *builder, IrHint hint, int max_rounds);
void ir_end_loop(IrBuilder *builder);

/* Leaves the innermost loop. What is built after it in the same block is dropped. */
void ir_break(IrBuilder *builder);
void ir_break_if(IrBuilder *builder, IrLane condition);

#endif
