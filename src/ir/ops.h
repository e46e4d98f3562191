/* The operations of the IR, each with Direct3D 9's meaning.
 *
 * Every lane is a real number: a bool is 0 or 1, and an int is a whole number. Zero times anything is zero. */
#ifndef IR_OPS_H
#define IR_OPS_H

enum {
    IR_LEAF = 1 << 0,     /* has no arguments and stands in no block: usable everywhere */
    IR_LANEWISE = 1 << 1, /* result and arguments are equally wide, and lane i depends on lanes i alone */
    IR_COMMUTES = 1 << 2,
    IR_GRADIENT = 1 << 3, /* reads neighbouring pixels */
    IR_SAMPLES = 1 << 4,
    IR_STATEMENT = 1 << 5, /* has no result */
    IR_MAKES_WHOLE = 1 << 6,
    IR_KEEPS_WHOLE = 1 << 7, /* whole arguments give a whole result */
    IR_ANY_COUNT = -1
};

/* X(name, spelling, argument count, flags). The fields named are those of IrInstr. */
/* clang-format off */
#define IR_OPS(X) \
    X(UNDEFINED,   "undefined", 0, IR_LEAF) /* whatever value is handiest; 0 where one has to be chosen */ \
    X(CONSTANT,    "constant",  0, IR_LEAF) /* one lane: `constant` */ \
    X(INPUT,       "input",     0, IR_LEAF) /* four lanes: `semantic` */ \
    X(PARAM,       "param",     0, IR_LEAF) /* four lanes: `read.slot` of parameter `read.parameter` */ \
    X(REGISTER,    "register",  0, IR_LEAF) /* four lanes: the stage's constant register `read.slot` */ \
    X(STATE,       "state",     0, IR_LEAF) /* four lanes: number `read.slot` of the values that a device supplies */ \
    X(PARAM_AT,    "param_at",    1, 0) /* as PARAM, at `read.slot` plus a whole number of slots */ \
    X(REGISTER_AT, "register_at", 1, 0) /* as REGISTER, likewise */ \
    X(COPY,   "copy",   1, IR_LANEWISE | IR_KEEPS_WHOLE) /* never in optimised code */ \
    X(NEG,    "neg",    1, IR_LANEWISE | IR_KEEPS_WHOLE) \
    X(ABS,    "abs",    1, IR_LANEWISE | IR_KEEPS_WHOLE) \
    X(SAT,    "sat",    1, IR_LANEWISE | IR_KEEPS_WHOLE) \
    X(SIGN,   "sign",   1, IR_LANEWISE | IR_MAKES_WHOLE) \
    X(FRAC,   "frac",   1, IR_LANEWISE) /* a - floor(a) */ \
    X(FLOOR,  "floor",  1, IR_LANEWISE | IR_MAKES_WHOLE) /* ceil(a) is -floor(-a), and round(a) is floor(a + 0.5) */ \
    X(TRUNC,  "trunc",  1, IR_LANEWISE | IR_MAKES_WHOLE) \
    X(RCP,    "rcp",    1, IR_LANEWISE) \
    X(RSQ,    "rsq",    1, IR_LANEWISE) /* of |a| */ \
    X(SQRT,   "sqrt",   1, IR_LANEWISE) /* of |a| */ \
    X(EXP2,   "exp2",   1, IR_LANEWISE) \
    X(LOG2,   "log2",   1, IR_LANEWISE) /* of |a| */ \
    X(SIN,    "sin",    1, IR_LANEWISE) /* of any angle */ \
    X(COS,    "cos",    1, IR_LANEWISE) \
    X(ASIN,   "asin",   1, IR_LANEWISE) \
    X(ACOS,   "acos",   1, IR_LANEWISE) \
    X(ATAN,   "atan",   1, IR_LANEWISE) \
    X(NOT,    "not",    1, IR_LANEWISE | IR_MAKES_WHOLE) /* of a bool */ \
    X(DDX,    "ddx",    1, IR_LANEWISE | IR_GRADIENT) \
    X(DDY,    "ddy",    1, IR_LANEWISE | IR_GRADIENT) /* downwards */ \
    X(ADD,    "add",    2, IR_LANEWISE | IR_COMMUTES | IR_KEEPS_WHOLE) /* a - b is a + -b */ \
    X(MUL,    "mul",    2, IR_LANEWISE | IR_COMMUTES | IR_KEEPS_WHOLE) \
    X(DIV,    "div",    2, IR_LANEWISE) /* 0 / 0 is 0, as 0 * rcp(0) is */ \
    X(MIN,    "min",    2, IR_LANEWISE | IR_COMMUTES | IR_KEEPS_WHOLE) \
    X(MAX,    "max",    2, IR_LANEWISE | IR_COMMUTES | IR_KEEPS_WHOLE) \
    X(POW,    "pow",    2, IR_LANEWISE) /* of |a| */ \
    X(ATAN2,  "atan2",  2, IR_LANEWISE) /* y, x */ \
    X(LT,     "lt",     2, IR_LANEWISE | IR_MAKES_WHOLE) \
    X(GE,     "ge",     2, IR_LANEWISE | IR_MAKES_WHOLE) \
    X(EQ,     "eq",     2, IR_LANEWISE | IR_COMMUTES | IR_MAKES_WHOLE) \
    X(NE,     "ne",     2, IR_LANEWISE | IR_COMMUTES | IR_MAKES_WHOLE) \
    X(AND,    "and",    2, IR_LANEWISE | IR_COMMUTES | IR_MAKES_WHOLE) /* of bools */ \
    X(OR,     "or",     2, IR_LANEWISE | IR_COMMUTES | IR_MAKES_WHOLE) /* of bools */ \
    X(SELECT, "select", 3, IR_LANEWISE) /* a bool, the value if it holds, the value if not */ \
    X(DOT,    "dot",    2, IR_COMMUTES) /* one lane, from two arguments of two to four */ \
    X(NOISE,  "noise",  1, 0) /* one lane, from one to four: Perlin noise, for texture shaders */ \
    X(PICK,   "pick",   IR_ANY_COUNT, 0) /* a whole number i, then elements: element i, or any if there is none */ \
    /* Samples give four lanes. Argument 0 is the sampler: a constant in optimised code, and the sampler's register \
     * once a shader is bound. Argument 1 is the coordinate; a third lane for a 2D texture is the depth to compare. */ \
    X(SAMPLE,      "sample",      2, IR_SAMPLES | IR_GRADIENT) /* two or three lanes */ \
    X(SAMPLE_PROJ, "sample_proj", 2, IR_SAMPLES | IR_GRADIENT) /* four lanes: the last divides the others */ \
    X(SAMPLE_BIAS, "sample_bias", 2, IR_SAMPLES | IR_GRADIENT) /* four lanes: the last is the bias */ \
    X(SAMPLE_LOD,  "sample_lod",  2, IR_SAMPLES) /* four lanes: the last is the level */ \
    X(SAMPLE_GRAD, "sample_grad", 4, IR_SAMPLES) /* as SAMPLE, then the derivatives in x and y */ \
    X(JOIN,   "join",   0, 0) /* where paths meet: see ir.h */ \
    X(IF,     "if",     1, IR_STATEMENT) /* one bool */ \
    X(LOOP,   "loop",   IR_ANY_COUNT, IR_STATEMENT) \
    X(YIELD,  "yield",  IR_ANY_COUNT, IR_STATEMENT) \
    X(BREAK,  "break",  IR_ANY_COUNT, IR_STATEMENT) \
    X(KILL,   "kill",   1, IR_STATEMENT) /* drops the pixel if any lane is below 0 */ \
    X(OUTPUT, "output", 1, IR_STATEMENT) /* to `semantic`, once, outside control flow; undefined lanes go unwritten */
/* clang-format on */

typedef enum IrOp {
#define X(name, spelling, arg_count, flags) IR_##name,
    IR_OPS(X)
#undef X
        IR_OP_COUNT
} IrOp;

typedef struct IrOpInfo {
    const char *spelling;
    int arg_count, flags;
} IrOpInfo;

extern const IrOpInfo IR_OP_INFO[IR_OP_COUNT];

static inline int ir_op_is(IrOp op, int flags)
{
    return IR_OP_INFO[op].flags & flags;
}

#endif
