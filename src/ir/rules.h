/* Rewrites as data. Private to this folder and its tests. */
#ifndef IR_RULES_H
#define IR_RULES_H

#include "ir/facts.h"

enum { TERM_TRAITS_SHIFT = 48, RULE_VARIABLES = 5 };

typedef enum TermKind { TERM_NONE, TERM_VARIABLE, TERM_NUMBER, TERM_OP } TermKind;

/* A pattern for one lane, or how to build one. */
typedef struct Term {
    uint64_t needs; /* bits that the lane's signature must have */
    TermKind kind;
    union {
        int variable; /* where one stands twice in a pattern, both places hold the same lane */
        float number;
        IrOp op;
    };
    const struct Term *args;
} Term;

/* A bit for the lane's operation, and its traits. */
static inline uint64_t lane_signature(const IrFacts *facts)
{
    return (uint64_t)1 << (facts->op < TERM_TRAITS_SHIFT ? facts->op : IR_COPY) | (uint64_t)facts->traits
                                                                                      << TERM_TRAITS_SHIFT;
}

typedef struct Rule {
    Term args[3]; /* tried in both orders where the operation commutes, as are those within them */
    Term result;
    bool exact;    /* for all numbers, infinite ones too */
    uint8_t modes; /* a bit for each IrRewrites that uses it */
} Rule;

typedef struct RuleList {
    const Rule *rules;
    int count;
} RuleList;

/* The first rule that fits a lane wins. */
extern const RuleList IR_RULES[IR_OP_COUNT];

#endif
