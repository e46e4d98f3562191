/* One lane of each lanewise operation, in the instructions that the profile has.
 *
 * Pixel shaders choose by the sign of a number, with cmp. A bool there is a cmp between 1 and 0, but what chooses by
 * that bool looks through to the number, and mostly leaves the bool unused. Vertex shaders compare with slt and sge,
 * and choose by multiplying. */
#include "d3d9/codegen/selector.h"

#include <math.h>

static bool has_cmp(const Selector *selector)
{
    return graph_is(selector->graph, PS_ALL);
}

static bool is_number(const Selector *selector, Term term, double number)
{
    return value_equals(selector->graph, term.value, number);
}

/* Null unless the term is the unmodified result of such a node. */
static const Node *defined_by(Term term, Opcode opcode)
{
    const Node *def = term.value->def;
    return def && def->opcode == opcode && !term.negate && !term.absolute ? def : NULL;
}

/* ---- Conditions ---- */

Test test_of(Selector *selector, Term condition)
{
    const Node *def = defined_by(condition, OP_CMP);
    for (int below = 0; def && below < 2; below++)
        if (is_number(selector, source_term(&def->sources[1]), !below) &&
            is_number(selector, source_term(&def->sources[2]), below))
            return (Test){source_term(&def->sources[0]), below};
    return (Test){minus(condition), true};
}

static Term by_test(Selector *selector, Test test, Term if_true, Term if_false)
{
    return compute(selector, OP_CMP,
                   (Term[]){test.sign, test.below ? if_false : if_true, test.below ? if_true : if_false});
}

static Term truth(Selector *selector, Test test)
{
    return by_test(selector, test, literal(selector, 1), literal(selector, 0));
}

/* A choice between a number below zero and one that is not has the sign of what it chooses by. */
Test simplified(const Selector *selector, Test test)
{
    const Node *def = test.sign.value->def;
    double first, second, sign = test.sign.negate ? -1 : 1;
    if (!def || def->opcode != OP_CMP || test.sign.absolute ||
        !value_is_literal(selector->graph, def->sources[1].values[0], &first) ||
        !value_is_literal(selector->graph, def->sources[2].values[0], &second) ||
        (first * sign < 0) == (second * sign < 0))
        return test;
    return (Test){source_term(&def->sources[0]), test.below != (first * sign < 0)};
}

Term compare(Selector *selector, IrOp op, Term a, Term b)
{
    bool below = op == IR_LT || op == IR_NE;
    if (op == IR_EQ || op == IR_NE) {
        a = minus(magnitude(selector, sum(selector, a, minus(b))));
        b = has_cmp(selector) ? literal(selector, 0) : minus(a);
    }
    if (!has_cmp(selector))
        return compute_2(selector, below ? OP_SLT : OP_SGE, a, b);
    return truth(selector, simplified(selector, (Test){sum(selector, a, minus(b)), below}));
}

static Term negation(Selector *selector, Term a)
{
    if (has_cmp(selector)) {
        Test test = test_of(selector, a);
        return truth(selector, (Test){test.sign, !test.below});
    }
    const Node *def = defined_by(a, OP_SLT) ? defined_by(a, OP_SLT) : defined_by(a, OP_SGE);
    if (!def)
        return sum(selector, minus(a), literal(selector, 1));
    return compute_2(selector, def->opcode == OP_SLT ? OP_SGE : OP_SLT, source_term(&def->sources[0]),
                     source_term(&def->sources[1]));
}

/* Where `a` does not settle the matter, the sign that `b` goes by does. */
static Term logical(Selector *selector, IrOp op, Term a, Term b)
{
    if (!has_cmp(selector))
        return compute_2(selector, op == IR_AND ? OP_MUL : OP_MAX, a, b);
    Test first = test_of(selector, a), second = test_of(selector, b);
    if (first.below == second.below) {
        Opcode opcode = (op == IR_AND) == first.below ? OP_MAX : OP_MIN;
        return truth(selector, (Test){compute_2(selector, opcode, first.sign, second.sign), first.below});
    }
    Term settled = literal(selector, (op == IR_OR) == second.below ? -1 : 0);
    first.below ^= op == IR_OR;
    return truth(selector, (Test){by_test(selector, first, second.sign, settled), second.below});
}

Term choose(Selector *selector, Term condition, Term if_true, Term if_false)
{
    if (has_cmp(selector))
        return by_test(selector, test_of(selector, condition), if_true, if_false);
    if (is_number(selector, if_true, 0))
        return product(selector, negation(selector, condition), if_false);
    return sum(selector, product(selector, condition, sum(selector, if_true, minus(if_false))), if_false);
}

/* ---- Numbers ---- */

static Term saturated(Selector *selector, Term a, const IrFacts *facts)
{
    if (selector->graph->limits->saturate) {
        Value *result = move(selector, a, NULL, selector->lane);
        result->def->saturate = true;
        return plain(result);
    }
    if (facts->low < 0)
        a = compute_2(selector, OP_MAX, a, literal(selector, 0));
    return facts->high > 1 ? compute_2(selector, OP_MIN, a, literal(selector, 1)) : a;
}

/* In vs_1_1, frc writes y, or x and y. Two lanes of one operation share it. */
Term fraction(Selector *selector, Term a)
{
    Graph *graph = selector->graph;
    if (!graph_is(graph, VS_11) || is_uniform(a.value))
        return compute_1(selector, OP_FRC, a);
    Value *value = unmodified(selector, a);
    Node *node = selector->step < selector->steps.count ? selector->steps.items[selector->step].last : NULL;
    if (node && node->opcode == OP_FRC && node->result_count == 1) {
        node->sources[0].values[node->sources[0].count++] = value;
        selector->step++;
        return plain(node_add_result(graph, node, node->results[0]->web, 0));
    }
    node = add_node(selector, OP_FRC);
    node->sources[node->source_count++] = scalar_source(value);
    Value *result = node_add_result(graph, node, NULL, 1);
    result->web->pinned = true;
    return plain(result);
}

static Term rounded_down(Selector *selector, Term a)
{
    return sum(selector, a, minus(fraction(selector, a)));
}

static Term sign_of(Selector *selector, Term a)
{
    Term zero = literal(selector, 0);
    if (has_cmp(selector))
        return by_test(selector, (Test){minus(a), true}, literal(selector, 1),
                       by_test(selector, (Test){a, true}, literal(selector, -1), zero));
    Term above = compare(selector, IR_LT, minus(a), a);
    return sum(selector, above, minus(compare(selector, IR_LT, a, minus(a))));
}

static Term truncated(Selector *selector, Term a)
{
    Term size = magnitude(selector, a);
    if (has_cmp(selector)) {
        Term whole = rounded_down(selector, size);
        return by_test(selector, (Test){a, true}, minus(whole), whole);
    }
    Term part = fraction(selector, size), half = literal(selector, 0.5);
    Term side = sum(selector, compare(selector, IR_LT, a, minus(a)), minus(half));
    return sum(selector, product(selector, sum(selector, part, part), side), a);
}

/* rsq, log and pow take the magnitude themselves. */
static Term unsigned_term(Term a)
{
    const Node *def = a.value->def;
    return plain(def && def->opcode == OP_ABS ? def->sources[0].values[0] : a.value);
}

/* In vs_1_1, log and exp take ten slots each. No value if the exponent is not a whole number that takes fewer. */
static Term power_by_squaring(Selector *selector, Term base, Term exponent)
{
    enum { LARGEST_EXPONENT = 1024 };
    double number;
    Term result = literal(selector, 1);
    if (!value_is_literal(selector->graph, exponent.value, &number) || number != floor(number) || number < 1 ||
        number > LARGEST_EXPONENT)
        return (Term){0};
    base = (int)number % 2 ? magnitude(selector, base) : base;
    for (int rest = (int)number; rest; rest /= 2, base = product(selector, base, base))
        if (rest % 2)
            result = product(selector, result, base);
    return result;
}

/* The three steps can be packed with other work, but only pow itself makes 1 of 0 to the power 0 on every device. */
static Term power(Selector *selector, Term base, Term exponent, bool alone)
{
    Graph *graph = selector->graph;
    base = unsigned_term(base);
    Term squared = graph_is(graph, VS_11) ? power_by_squaring(selector, base, exponent) : (Term){0};
    if (squared.value)
        return squared;
    if (alone && !graph_is(graph, VS_11) && !is_uniform(base.value) && !value_is_literal(graph, exponent.value, NULL))
        return compute_2(selector, OP_POW, base, exponent);
    return compute_1(selector, OP_EXP, product(selector, compute_1(selector, OP_LOG, base), exponent));
}

/* ---- lit ---- */

/* The a of 0 < a, or no lane. With `opposite`, of 0 >= a. */
static IrLane tested_positive(const IrShader *shader, IrLane lane, bool opposite)
{
    bool matches =
        ir_op_of(shader, lane) == (opposite ? IR_GE : IR_LT) && ir_equals(shader, ir_operand(shader, lane, 0), 0);
    return matches ? ir_operand(shader, lane, 1) : 0;
}

/* The highlight of ir_lit. No value if the select is not that. */
static Term highlight(Selector *selector, IrLane select)
{
    const IrShader *shader = selector->shader;
    IrLane condition = ir_operand(shader, select, 0);
    bool opposite = ir_equals(shader, ir_operand(shader, select, 1), 0);
    IrLane raised = ir_operand(shader, select, 1 + opposite);
    if (!graph_is(selector->graph, VS_11 | VS_2) || ir_op_of(shader, raised) != IR_POW ||
        !ir_equals(shader, ir_operand(shader, select, 2 - opposite), 0))
        return (Term){0};
    IrLane base = ir_operand(shader, raised, 0);
    bool is_lit_anyway = graph_is(selector->graph, VS_11) && tested_positive(shader, condition, opposite) == base;
    Term facing = is_lit_anyway ? term_of(selector, base) : (Term){0};
    for (int side = 0; !opposite && ir_op_of(shader, condition) == IR_AND && side < 2; side++)
        if (tested_positive(shader, ir_operand(shader, condition, side), false) == base) {
            IrLane other = ir_operand(shader, condition, !side), light = tested_positive(shader, other, false);
            facing = term_of(selector, light ? light : other);
        }
    if (!facing.value)
        return facing;
    Value *values[3] = {unmodified(selector, facing)};
    values[1] = unmodified(selector, term_of(selector, base));
    values[2] = unmodified(selector, term_of(selector, ir_operand(shader, raised, 1)));
    Node *node = add_node(selector, OP_LIT);
    node->sources[node->source_count++] = (Source){{values[0], values[1], values[1], values[2]}, .count = 4};
    return plain(add_pinned_results(selector, node, 4)[2]);
}

/* ---- Operations ---- */

static Term selected(Selector *selector, const IrInstr *instr, const Term *args)
{
    Term lit = highlight(selector, ir_lane(instr, selector->lane));
    return lit.value ? lit : choose(selector, args[0], args[1], args[2]);
}

Term select_lane(Selector *selector, const IrInstr *instr, const Term *args)
{
    static const Opcode OPCODES[IR_OP_COUNT] = {
        [IR_RCP] = OP_RCP, [IR_EXP2] = OP_EXP, [IR_DDX] = OP_DSX, [IR_DDY] = OP_DSY,
        [IR_ADD] = OP_ADD, [IR_MIN] = OP_MIN,  [IR_MAX] = OP_MAX};
    Term a = args[0], b = args[1];
    switch (instr->op) {
    case IR_COPY:
        return a;
    case IR_NEG:
        return minus(a);
    case IR_ABS:
        return magnitude(selector, a);
    case IR_SAT:
        return saturated(selector, a, &selector->shader->facts[instr->args[0].lanes[selector->lane]]);
    case IR_SIGN:
        return sign_of(selector, a);
    case IR_FRAC:
        return fraction(selector, a);
    case IR_FLOOR:
        return rounded_down(selector, a);
    case IR_TRUNC:
        return truncated(selector, a);
    case IR_RSQ:
        return compute_1(selector, OP_RSQ, unsigned_term(a));
    case IR_SQRT:
        return compute_1(selector, OP_RCP, compute_1(selector, OP_RSQ, unsigned_term(a)));
    case IR_LOG2:
        return compute_1(selector, OP_LOG, unsigned_term(a));
    case IR_SIN:
    case IR_COS:
        return sine(selector, instr->op, a, instr->width == 1);
    case IR_ASIN:
        return arc_sine(selector, a);
    case IR_ACOS:
        return arc_cosine(selector, a);
    case IR_ATAN:
        return arc_tangent(selector, a, literal(selector, 1));
    case IR_ATAN2:
        return arc_tangent(selector, a, b);
    case IR_MUL:
        return product(selector, a, b);
    case IR_DIV:
        return product(selector, a, compute_1(selector, OP_RCP, b));
    case IR_POW:
        return power(selector, a, b, instr->width == 1);
    case IR_LT:
    case IR_GE:
    case IR_EQ:
    case IR_NE:
        return compare(selector, instr->op, a, b);
    case IR_NOT:
        return negation(selector, a);
    case IR_AND:
    case IR_OR:
        return logical(selector, instr->op, a, b);
    case IR_SELECT:
        return selected(selector, instr, args);
    default:
        return instr->arg_count == 1 ? compute_1(selector, OPCODES[instr->op], a)
                                     : compute_2(selector, OPCODES[instr->op], a, b);
    }
}
