/* What can be known of a lane without running the shader. */
#ifndef IR_FACTS_H
#define IR_FACTS_H

#include "ir/ir.h"

/* Bits of IrFacts.traits: what a rule can ask of a lane. */
enum {
    TRAIT_WHOLE = IR_WHOLE,
    TRAIT_UNIFORM = IR_UNIFORM,
    TRAIT_VARYING = 1 << 2,
    TRAIT_NOT_NEGATIVE = 1 << 3,
    TRAIT_NOT_POSITIVE = 1 << 4,
    TRAIT_AT_MOST_ONE = 1 << 5,
    TRAIT_CONSTANT = 1 << 6,
    TRAIT_NOT_CONSTANT = 1 << 7,
    TRAIT_ONE = 1 << 8,
    TRAIT_MINUS_ONE = 1 << 9,
    TRAIT_TWO = 1 << 10,
    TRAIT_HALF = 1 << 11,
    TRAIT_ZERO = 1 << 12,
    TRAIT_LIMIT = 1 << 13, /* above them all */
    TRAIT_BOOL = TRAIT_WHOLE | TRAIT_NOT_NEGATIVE | TRAIT_AT_MOST_ONE
};

typedef struct Range {
    double low, high;
} Range;

static inline Range facts_range(const IrFacts *facts)
{
    return (Range){facts->low, facts->high};
}

static inline Range range_union(Range a, Range b)
{
    return (Range){MIN(a.low, b.low), MAX(a.high, b.high)};
}

/* Holds every result of a lanewise operation on numbers from these ranges. */
Range range_of_op(IrOp op, Range a, Range b, Range c);

/* For a lanewise operation on these lanes; those that it does not take are no lane. */
IrFacts facts_of_op(const IrShader *shader, IrOp op, IrLane a, IrLane b, IrLane c);

/* Sets the facts of each lane of an instruction from its arguments. Nothing is known yet of a carried join. */
void facts_derive(IrShader *shader, const IrInstr *instr);

/* Works out a finished loop's facts afresh, now that what it carries is known. */
void facts_settle_loop(IrShader *shader, const IrInstr *loop);

/* Whether some pixels may leave a loop before others. */
bool loop_varies(const IrShader *shader, const IrInstr *loop);

#endif
