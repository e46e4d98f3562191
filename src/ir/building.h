/* The builder's insides. Private to this folder. */
#ifndef IR_BUILDING_H
#define IR_BUILDING_H

#include "ir/builder.h"

/* An entry of the table of work done so far. */
typedef struct Known {
    uint32_t hash;
    IrLane lane; /* of an instruction that is not lanewise, lane 0 */
} Known;

enum { SMALL_CONSTANTS = 32 };

typedef struct Variable Variable;
typedef struct Frame Frame;

struct IrBuilderState {
    uint32_t capacity; /* of the shader's tables, in instructions */
    IrBlock *block;    /* where instructions go */
    Known *known;
    uint32_t known_count, known_capacity;
    IrLane undefined, small_constants[SMALL_CONSTANTS]; /* asked for too often to look up */
    int rewrite_depth;

    LIST(Variable) variables;
    LIST(Frame) frames; /* the open ifs and loops, outermost first */
    int loop_depth;
};

/* An instruction with an id, in no block, whose arguments and facts are yet to be set. */
IrInstr *build_instr(IrBuilder *builder, IrOp op, int width, int arg_count);

void block_append(IrBlock *block, IrInstr *instr);

/* Whether a lane can be used where the builder stands. */
static inline bool build_can_see(const IrBuilder *builder, IrLane lane)
{
    const IrBlock *block = ir_def(builder->shader, lane)->block;
    return !block || block->open;
}

/* Applies rules to the lanes of a lanewise operation that are still missing from `result`, and fills in those that
 * some rule fits. */
void rewrite_lanes(IrBuilder *builder, IrOp op, const IrVec *args, int width, IrVec *result);

#endif
