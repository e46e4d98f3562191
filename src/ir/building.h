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

/* What building adds to the job's work. */
enum { STEPS_PER_BUILDER = 256, STEPS_PER_INSTR = 24, STEPS_PER_LANE = 6, STEPS_PER_ARGUMENT = 4, STEPS_PER_NOTE = 24 };

static inline void build_spend(IrBuilder *builder, uint64_t steps)
{
    job_spend(builder->job, steps, builder->pos);
}

void build_grow_tables(IrBuilder *builder);

/* An instruction with an id, in no block, whose arguments and facts are yet to be set. */
static inline IrInstr *build_instr(IrBuilder *builder, IrOp op, int width, int arg_count)
{
    IrShader *shader = builder->shader;
    build_spend(builder, STEPS_PER_INSTR + STEPS_PER_ARGUMENT * (uint64_t)arg_count);
    if (shader->count == builder->state->capacity)
        build_grow_tables(builder);
    IrInstr *instr = arena_take(builder->arena, sizeof *instr + (size_t)arg_count * sizeof(IrVec));
    *instr = (IrInstr){op, shader->count, width, arg_count, .pos = builder->pos};
    return shader->instrs[shader->count++] = instr;
}

static inline void block_append(IrBlock *block, IrInstr *instr)
{
    instr->block = block;
    *(block->last ? &block->last->next : &block->first) = instr;
    block->last = instr;
}

/* A lanewise instruction with no lanes yet, where the builder stands. */
static inline IrInstr *build_empty_lanewise(IrBuilder *builder, IrOp op)
{
    IrInstr *instr = build_instr(builder, op, 0, IR_OP_INFO[op].arg_count);
    for (int arg = 0; arg < instr->arg_count; arg++)
        instr->args[arg] = (IrVec){{0}};
    block_append(builder->state->block, instr);
    return instr;
}

/* Widens such an instruction by a lane. The operands that it does not take are no lane. */
static inline IrLane build_add_lane(IrBuilder *builder, IrInstr *instr, const IrLane operands[3], const IrFacts *facts)
{
    int component = instr->width++;
    for (int arg = 0; arg < 3 && operands[arg]; arg++)
        instr->args[arg].lanes[component] = operands[arg];
    IrLane lane = ir_lane(instr, component);
    builder->shader->facts[lane] = *facts;
    return lane;
}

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
