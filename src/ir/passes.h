/* Passes over the IR. None changes its input: each builds a new shader in `arena`, along with its own tables. */
#ifndef IR_PASSES_H
#define IR_PASSES_H

#include "ir/builder.h"

/* fxc's codes. */
enum { CODE_SAMPLER_NOT_CONSTANT = 3512, CODE_CANNOT_UNROLL = 3511 };

/* A loop with more rounds is not unrolled, as under fxc. Past the other limit the job fails. */
enum { IR_MAX_UNROLLED_ROUNDS = 1024, IR_MAX_UNROLLING_WORK = 1 << 23 };

/* What the code's next user cannot run, or would rather not. Zero keeps control flow wherever it is legal and likely to
 * pay. Whatever is asked, gradients and sampler indices leave control flow that varies, as they do under fxc. */
typedef struct IrTarget {
    IrRewrites rewrites;
    bool no_branches;         /* flatten every if, except one that only breaks */
    bool no_varying_branches; /* flatten those on a condition that is not uniform */
    bool no_loops;            /* unroll every loop */
    bool no_varying_loops;    /* unroll those with a break that is not uniform, or else keep only the first break */
    bool no_relative_reads;   /* unroll loops that read constants at an offset which unrolling makes constant */
    int flatten_cost;         /* an if with no hint is flattened up to this many instructions; 0 is 24, -1 is never */
    int unroll_cost;          /* a loop with no hint is unrolled up to this many in all; 0 is 64, -1 is never */
} IrTarget;

/* Folds, unrolls, flattens and removes dead lanes. A loop with no bound stays, whatever the target: it is for a back
 * end to refuse. A sampler that is not constant in the end is an error. `target` may be null. */
IrShader *ir_optimize(Job *job, Arena *arena, const IrShader *shader, const IrTarget *target);

/* Removes dead instructions and lanes, and does no more. */
IrShader *ir_prune(Job *job, Arena *arena, const IrShader *shader);

/* For each lane, whether any output or kill depends on it. A statement's is its lane 0. */
bool *ir_find_live(Arena *arena, const IrShader *shader);

/* Likewise, whether any of the given lanes does. That takes in control flow, such as the tests that end a loop. */
bool *ir_find_deciding(Arena *arena, const IrShader *shader, const IrLane *lanes, int count);

/* Lets a pass replace instructions as they are copied. It is called for each live instruction but constants, joins and
 * control flow, with the arguments already in the new shader, and for a lanewise one only the lanes that are live.
 * It builds a replacement of as many lanes and returns true, or returns false to have the instruction copied.
 * Leaves come first, before any other instruction. */
typedef bool IrReplacer(void *data, IrBuilder *builder, const IrInstr *instr, const IrVec *args, IrVec *result);

/* Copies the live part of a shader to where the builder stands. This is how to write a pass, and how to inline one
 * program in another. `replace` may be null. */
void ir_copy(IrBuilder *builder, const IrShader *shader, IrReplacer *replace, void *data);

/* Builds an instruction like `instr`, which is no join or control flow, on other arguments. */
IrVec ir_copy_instr(IrBuilder *builder, const IrInstr *instr, const IrVec *args);

/* How many rounds a loop completes before a break is sure to be taken; -1 if that is unknown, or over `limit`. */
int ir_count_rounds(Job *job, Arena *arena, const IrShader *shader, const IrInstr *loop, int limit);

#endif
