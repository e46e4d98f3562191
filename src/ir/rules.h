/* Rewrites as data. Private to this folder and its tests. */
#ifndef IR_RULES_H
#define IR_RULES_H

#include "ir/facts.h"

enum { RULE_VARIABLES = 5 };

/* An operation's bit in a signature lies above the traits. The last operations, which no rule names, have none. */
#define OP_BIT(op) ((uint64_t)TRAIT_LIMIT << (op))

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
    return OP_BIT(facts->op) | facts->traits;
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
