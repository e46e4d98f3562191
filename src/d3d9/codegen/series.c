/* Trigonometry. The polynomials have the coefficients that fxc's do, so that both give the same numbers. */
#include "ir/series.h"
#include "d3d9/codegen/selector.h"

#define PI 3.14159265358979323846

static Term polynomial(Selector *selector, Term x, const double *coefficients, int count)
{
    Term result = literal(selector, coefficients[0]);
    for (int i = 1; i < count; i++)
        result = sum(selector, product(selector, x, result), literal(selector, coefficients[i]));
    return result;
}

/* ---- Sine and cosine ---- */

/* Takes uniform factors and addends of the angle into the step that turns it into turns. */
static Term turns_of(Selector *selector, Term angle, double phase, bool exact)
{
    enum { MOST_TAKEN = 16 };
    Term scale = literal(selector, 0.5 / PI), offset = literal(selector, phase);
    for (int taken = 0; taken < MOST_TAKEN && !exact && !angle.absolute && angle.value->def; taken++) {
        const Node *def = angle.value->def;
        if ((def->opcode != OP_ADD && def->opcode != OP_MUL) || !is_uniform(def->sources[1].values[0]))
            break;
        int step = selector->step;
        scale = angle.negate ? minus(scale) : scale;
        Term scaled = product(selector, source_term(&def->sources[1]), scale);
        if (def->opcode == OP_ADD)
            offset = sum(selector, offset, scaled);
        else
            scale = scaled;
        angle = source_term(&def->sources[0]);
        selector->step = step;
    }
    return sum(selector, product(selector, angle, scale), offset);
}

/* The angle plus `phase` turns and less half a turn, between -pi and pi. */
static Term reduced(Selector *selector, Term angle, double phase, bool exact)
{
    Term part = fraction(selector, turns_of(selector, angle, phase, exact));
    return sum(selector, product(selector, part, literal(selector, 2 * PI)), literal(selector, -PI));
}

/* Before shader model 3, sincos spoils z as well. */
static const Node *sincos_of(Selector *selector, Term angle)
{
    Graph *graph = selector->graph;
    const Value *known = angle.value->copy;
    if (known && !known->def->block->close && known->def->group <= graph->group_count + selector->step) {
        selector->step++;
        return known->def;
    }
    Node *node = add_node(selector, graph_is(graph, VS_3 | PS_3) ? OP_SINCOS : OP_SINCOS_2);
    node->sources[node->source_count++] = term_source(angle);
    angle.value->copy = add_pinned_results(selector, node, node->opcode == OP_SINCOS ? 2 : 3)[0];
    return node;
}

/* The series is shorter than sincos, and packs with others. But a hash such as frac(sin(x) * 43758.5) gives fxc's
 * pattern only if every bit of the sine agrees, so while there is room a lone angle takes sincos, as under fxc. */
Term sine(Selector *selector, IrOp op, Term angle, bool alone)
{
    bool exact = !selector->graph->strategy.terse;
    if (exact && alone && !graph_is(selector->graph, VS_11))
        return plain(sincos_of(selector, reduced(selector, angle, 0.5, true))->results[op == IR_SIN]);
    Term x = reduced(selector, angle, op == IR_SIN ? 0.25 : 0.5, exact);
    return polynomial(selector, product(selector, x, x), COSINE_SERIES, COUNT_OF(COSINE_SERIES));
}

/* ---- Inverses ---- */

static Term is_negative(Selector *selector, Term a)
{
    return compare(selector, IR_LT, a, literal(selector, 0));
}

/* The arc cosine of |a|. */
static Term acute_angle(Selector *selector, Term a)
{
    Term size = magnitude(selector, a), rest = sum(selector, minus(size), literal(selector, 1));
    Term root = compute_1(selector, OP_RCP, compute_1(selector, OP_RSQ, rest));
    return product(selector, polynomial(selector, size, ARC_COSINE_SERIES, COUNT_OF(ARC_COSINE_SERIES)), root);
}

/* `angle`, or `mirror` less it if the condition holds. */
static Term mirrored(Selector *selector, Term condition, Term angle, double mirror)
{
    if (graph_is(selector->graph, PS_ALL))
        return choose(selector, condition, sum(selector, minus(angle), literal(selector, mirror)), angle);
    Term change = sum(selector, product(selector, angle, literal(selector, -2)), literal(selector, mirror));
    return sum(selector, product(selector, condition, change), angle);
}

Term arc_cosine(Selector *selector, Term a)
{
    Term angle = acute_angle(selector, a);
    return mirrored(selector, is_negative(selector, a), angle, PI);
}

Term arc_sine(Selector *selector, Term a)
{
    Term angle = sum(selector, minus(acute_angle(selector, a)), literal(selector, PI / 2));
    return mirrored(selector, is_negative(selector, a), angle, 0);
}

Term arc_tangent(Selector *selector, Term y, Term x)
{
    Term rise = magnitude(selector, y), run = magnitude(selector, x);
    Term scale = compute_1(selector, OP_RCP, compute_2(selector, OP_MAX, rise, run));
    Term slope = product(selector, compute_2(selector, OP_MIN, rise, run), scale);
    Term series =
        polynomial(selector, product(selector, slope, slope), ARC_TANGENT_SERIES, COUNT_OF(ARC_TANGENT_SERIES));
    Term angle = product(selector, slope, series);
    angle = mirrored(selector, compare(selector, IR_LT, run, rise), angle, PI / 2);
    angle = mirrored(selector, is_negative(selector, x), angle, PI);
    return mirrored(selector, is_negative(selector, y), angle, 0);
}
