/* The intermediate representation: SSA, with structured control flow and values of up to four lanes.
 *
 * An argument is not a value but a list of lanes, each from any value. So there are no moves, swizzles or
 * constructors: float3(a.y, b.x, 1) is just those three lanes. Folding, sharing and removal work lane by lane, while
 * instructions keep the vector shape that the source gave them. There is no memory, and there are no calls.
 *
 * Values cross control flow through joins. A join with `join.index` k is argument k of whichever way was taken:
 *
 *     if c                          loop a0, a1          the first values of the joins in its body
 *         ...                           j0 = join 0      they open the body, one for each argument
 *         yield a0                      j1 = join 1
 *     else                              if c
 *         ...                               break b0, b1
 *         yield b0                      else
 *     j = join 0                            yield
 *                                       ...
 *                                       yield n0, n1     the values for the next round
 *                                   r0 = join 0          they follow the loop, one for each argument,
 *                                   r1 = join 1          and take the values of the break
 *
 * So joins k in and after a loop can share one variable. The arguments of a yield or a break are assigned all at once.
 * Each nested block ends with a yield or a break. A value is usable after its definition, in its own block and in
 * those inside it. */
#ifndef IR_IR_H
#define IR_IR_H

#include "base/buffer.h"
#include "base/job.h"
#include "ir/ops.h"

#include <effigy/types.h>

/* An instruction's id times four, plus the lane. 0 is no lane. It can index an array of ir_lane_count entries. */
typedef uint32_t IrLane;

/* One to four lanes, then zeros. */
typedef struct IrVec {
    IrLane lanes[4];
} IrVec;

/* A stage's constant registers, as one range. A bool register is lane x of its entry. Shaders drawn straight from
 * source may use any number of entries from IR_REGISTER_COUNT on. */
enum {
    IR_FLOAT_REGISTERS = 0,  /* c0 to c255 */
    IR_INT_REGISTERS = 256,  /* i0 to i15 */
    IR_BOOL_REGISTERS = 272, /* b0 to b15 */
    IR_REGISTER_COUNT = 288
};

/* A program that is no shader, such as a state's expression, gives its numbers in order, four to an output, to
 * this usage with the indices 0, 1 and so on. */
#define IR_USAGE_RESULT EFG_USAGE_COLOR

typedef struct IrSemantic {
    efg_usage usage;
    int index;
    int width; /* of an input: the lanes that were declared */
    bool centroid;
} IrSemantic;

typedef struct IrRead {
    int parameter; /* its index in the effect */
    int slot;      /* within the parameter (see effect/type.h), or the register */
    int limit;     /* of a read at an offset: slot plus offset is below this, unless the shader reads out of range */
    efg_type type; /* bool, int or float: what is known of the numbers */
} IrRead;

typedef enum IrHint {
    IR_HINT_NONE,
    IR_HINT_FLAT, /* [flatten], [unroll] */
    IR_HINT_KEEP  /* [branch], [loop], or real control flow in bytecode */
} IrHint;

typedef struct IrInstr IrInstr;

typedef struct IrBlock {
    IrInstr *first, *last;
    IrInstr *owner; /* the if or loop; null for a shader's body */
    bool open;      /* to the builder, which is still inside it */
} IrBlock;

typedef struct IrFlow {
    IrBlock blocks[2]; /* then and else, or a loop's body alone */
    IrHint hint;
    int max_rounds; /* [unroll(n)]: a loop's body runs at most n times, whatever its breaks say. 0 for no such limit. */
    IrInstr **breaks; /* of a loop, in order */
    int break_count;
} IrFlow;

struct IrInstr {
    IrOp op;
    uint32_t id;
    int width; /* 0 for a statement */
    int arg_count;
    SourcePos pos;
    const char *name; /* of the variable that it was first stored in; null if none */
    IrInstr *next;
    IrBlock *block; /* null for a leaf */
    union {
        double constant; /* a double, as fxc folds in doubles and an int has 32 bits */
        IrSemantic semantic;
        IrRead read;
        efg_texture_kind texture;
        IrFlow *flow;
        struct {
            IrInstr *owner; /* the if or loop */
            int index;
        } join;
    };
    IrVec args[];
};

enum {
    IR_WHOLE = 1 << 0,  /* a whole number */
    IR_UNIFORM = 1 << 1 /* the same for every vertex and pixel of a draw, in a given round of the loops around it */
};

/* What is known of a lane, worked out as it is built. */
typedef struct IrFacts {
    float low, high; /* may be infinite */
    uint8_t flags;
    uint8_t op;      /* these two are for matching rules */
    uint16_t traits; /* see facts.h */
} IrFacts;

typedef struct IrShader {
    efg_stage stage;
    IrBlock body;
    IrInstr **instrs; /* by id, leaves too, each after its arguments but for those of a loop. Entry 0 is null. */
    IrFacts *facts;   /* by lane */
    uint32_t count;   /* of `instrs` */
} IrShader;

#define IR_EACH(instr, block) for (const IrInstr *instr = (block)->first; instr; instr = instr->next)

static inline IrLane ir_lane(const IrInstr *instr, int component)
{
    return instr->id << 2 | (uint32_t)component;
}

static inline int ir_component(IrLane lane)
{
    return (int)(lane & 3);
}

static inline const IrInstr *ir_def(const IrShader *shader, IrLane lane)
{
    return shader->instrs[lane >> 2];
}

static inline IrOp ir_op_of(const IrShader *shader, IrLane lane)
{
    return ir_def(shader, lane)->op;
}

/* For a lane of a lanewise instruction, the lane that it takes from argument `arg`. */
static inline IrLane ir_operand(const IrShader *shader, IrLane lane, int arg)
{
    return ir_def(shader, lane)->args[arg].lanes[lane & 3];
}

/* What one lane of a lanewise instruction takes from each argument; no lane for those that it does not have. */
static inline void ir_operands(const IrInstr *instr, int component, IrLane operands[3])
{
    operands[0] = instr->args[0].lanes[component];
    operands[1] = instr->arg_count > 1 ? instr->args[1].lanes[component] : 0;
    operands[2] = instr->arg_count > 2 ? instr->args[2].lanes[component] : 0;
}

static inline size_t ir_lane_count(const IrShader *shader)
{
    return (size_t)shader->count * 4;
}

/* Whether a table by lane, such as that of the live ones, holds any lane of an instruction. */
static inline bool ir_any_lane(const bool *table, const IrInstr *instr)
{
    static const bool NONE[4] = {false};
    return memcmp(&table[ir_lane(instr, 0)], NONE, sizeof NONE) != 0;
}

static inline int ir_width(IrVec vec)
{
    return (vec.lanes[0] != 0) + (vec.lanes[1] != 0) + (vec.lanes[2] != 0) + (vec.lanes[3] != 0);
}

static inline IrVec ir_scalar(IrLane lane)
{
    return (IrVec){{lane}};
}

static inline IrVec ir_splat(IrLane lane, int width)
{
    return (IrVec){{lane, width > 1 ? lane : 0, width > 2 ? lane : 0, width > 3 ? lane : 0}};
}

/* All the lanes of an instruction's result. */
static inline IrVec ir_result(const IrInstr *instr)
{
    IrVec vec = {{0}};
    for (int i = 0; i < instr->width; i++)
        vec.lanes[i] = ir_lane(instr, i);
    return vec;
}

/* `letters` are one to four of xyzw. */
IrVec ir_swizzle(IrVec vec, const char *letters);

/* The lanes of `a`, then those of `b`. */
IrVec ir_concat(IrVec a, IrVec b);

static inline bool ir_same(IrVec a, IrVec b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* `value` may be null. */
static inline bool ir_is_constant(const IrShader *shader, IrLane lane, double *value)
{
    const IrInstr *def = ir_def(shader, lane);
    if (def->op == IR_CONSTANT && value)
        *value = def->constant;
    return def->op == IR_CONSTANT;
}

static inline bool ir_equals(const IrShader *shader, IrLane lane, double value)
{
    const IrInstr *def = ir_def(shader, lane);
    return def->op == IR_CONSTANT && def->constant == value;
}

static inline bool ir_is_uniform(const IrShader *shader, IrLane lane)
{
    return shader->facts[lane].flags & IR_UNIFORM;
}

static inline bool ir_is_bool(const IrShader *shader, IrLane lane)
{
    const IrFacts *facts = &shader->facts[lane];
    return (facts->flags & IR_WHOLE) && facts->low >= 0 && facts->high <= 1;
}

/* Whether a join opens a loop's body, as against following an if or a loop. */
static inline bool ir_is_carried(const IrInstr *join)
{
    return join->block->owner == join->join.owner;
}

/* How many ids follow a loop's own up to the end of its body. All that is inside it has one of them. */
static inline uint32_t ir_loop_size(const IrInstr *loop)
{
    return loop->flow->blocks[0].last->id - loop->id;
}

/* Whether anything in a block, at any depth, reads neighbouring pixels. */
bool ir_has_gradient(const IrBlock *block);

/* For each lane, how many arguments name it. */
uint32_t *ir_count_uses(Arena *arena, const IrShader *shader);

/* A copy with no spare room. Names are not copied. */
IrShader *ir_clone(Arena *arena, const IrShader *shader);

/* Whether two shaders are the same instruction for instruction, apart from names and positions; and a hash to match. */
bool ir_identical(const IrShader *a, const IrShader *b);
uint32_t ir_hash(const IrShader *shader);

/* The usage as HLSL spells it: "TEXCOORD". */
const char *ir_usage_name(efg_usage usage);

void ir_print(Buffer *text, const IrShader *shader);

/* Fails the job with an internal error that names `pass` if the shader breaks a rule of this file or of ops.h.
 * In a debug build, ir_finish calls it. */
void ir_validate(Job *job, const IrShader *shader, const char *pass);

#endif
