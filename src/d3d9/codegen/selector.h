/* What the files that turn IR into nodes share.
 *
 * They work one lane at a time. The nth node that each lane of an IR instruction asks for joins the same group, so
 * that lanes which are written one after another still come out side by side. */
#ifndef D3D9_CODEGEN_SELECTOR_H
#define D3D9_CODEGEN_SELECTOR_H

#include "d3d9/codegen/graph.h"

/* A value as an operand. A uniform has no modifiers. */
typedef struct Term {
    Value *value;
    bool negate, absolute;
} Term;

typedef struct Step {
    Node *first, *last;
} Step;

typedef struct Loop Loop;

typedef struct Selector {
    Graph *graph;
    const IrShader *shader;
    const bool *live; /* by lane */
    Term *terms;      /* by lane */

    Node model; /* where new nodes stand */
    int lane;   /* that new results would like */
    LIST(Step) steps;
    int step;

    IrRead last_read; /* and its lanes in Graph.uniforms, as a slot is mostly read several times in a row */
    IrVec last_slot;

    Node **recent; /* by a hash of what they compute */
    uint32_t recent_mask;
    Node *last_kill;
    Loop *loop; /* the innermost */
} Selector;

/* ---- terms.c ---- */

static inline Term plain(Value *value)
{
    return (Term){.value = value};
}

static inline Term literal(Selector *selector, double number)
{
    return plain(literal_value(selector->graph, number));
}

static inline Term minus(Term term)
{
    if (is_uniform(term.value))
        return plain(term.value->opposite);
    term.negate = !term.negate;
    return term;
}

static inline Source term_source(Term term)
{
    return (Source){.values = {term.value}, .count = 1, .negate = term.negate, .absolute = term.absolute};
}

static inline Term source_term(const Source *source)
{
    return (Term){source->values[0], source->negate, source->absolute};
}

static inline bool same_term(Term a, Term b)
{
    return a.value == b.value && a.negate == b.negate && a.absolute == b.absolute;
}

/* Starts the nodes of another lane of the current instruction. */
static inline void begin_lane(Selector *selector, int lane)
{
    selector->lane = lane;
    selector->step = 0;
}

/* Adds the nodes of all lanes to the graph. */
void finish_lanes(Selector *selector);

/* The lane's next node, with no sources or results yet. */
Node *add_node(Selector *selector, Opcode opcode);

/* Gives a node results in the first lanes of a register, and returns them. */
Value **add_pinned_results(Selector *selector, Node *node, int count);

/* An instruction on one lane. It is folded if it can be, or is one that has been made before. */
Term compute(Selector *selector, Opcode opcode, const Term *terms);
Term compute_1(Selector *selector, Opcode opcode, Term a);
Term compute_2(Selector *selector, Opcode opcode, Term a, Term b);
Term sum(Selector *selector, Term a, Term b);
Term product(Selector *selector, Term a, Term b);
Term magnitude(Selector *selector, Term a);

/* A mov to `web`, or to a new temporary. */
Value *move(Selector *selector, Term term, Web *web, int lane);

/* The term's value, moved first if it has a modifier. */
Value *unmodified(Selector *selector, Term term);

/* Up to four terms as one source. Their values may still lie in different webs. */
Source vector_source(Selector *selector, const Term *terms, int count);

/* ---- select.c ---- */

/* Constants, inputs and parameters get their terms when they are first read. */
void select_leaf(Selector *selector, IrLane lane);

static inline Term term_of(Selector *selector, IrLane lane)
{
    if (!selector->terms[lane].value)
        select_leaf(selector, lane);
    return selector->terms[lane];
}

void select_instruction(Selector *selector, const IrInstr *instr);

/* ---- arithmetic.c ---- */

/* What holds if `sign` is below zero; or, unless `below`, if it is not. */
typedef struct Test {
    Term sign;
    bool below;
} Test;

Test test_of(Selector *selector, Term condition);
Test simplified(const Selector *selector, Test test);
Term compare(Selector *selector, IrOp op, Term a, Term b);
Term choose(Selector *selector, Term condition, Term if_true, Term if_false);
Term fraction(Selector *selector, Term a);
Term select_lane(Selector *selector, const IrInstr *instr, const Term *args);

/* ---- series.c ---- */

/* `op` is IR_SIN or IR_COS. */
Term sine(Selector *selector, IrOp op, Term angle, bool alone);
Term arc_cosine(Selector *selector, Term a);
Term arc_sine(Selector *selector, Term a);
Term arc_tangent(Selector *selector, Term y, Term x);

/* ---- products.c ---- */

void select_dot(Selector *selector, const IrInstr *instr);

/* ---- arrays.c ---- */

void select_pick(Selector *selector, const IrInstr *instr);
void select_parameter_at(Selector *selector, const IrInstr *instr);
Term parameter_term(Selector *selector, IrRead read, int lane);

/* Whether the preshader may read a parameter. */
bool can_hoist(const Graph *graph, int parameter);

/* ---- interface.c ---- */

Term input_term(Selector *selector, const IrInstr *instr, int lane);
void select_output(Selector *selector, const IrInstr *instr);

/* ---- flow.c ---- */

void select_block(Selector *selector, const IrBlock *block);

/* Whether `offset` can be aL, which it then is. */
bool use_loop_counter(Selector *selector, IrLane offset);

#endif
