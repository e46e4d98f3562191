/* Interval arithmetic, and which lanes are whole or uniform. */
#include "ir/facts.h"

#include "ir/evaluate.h"

#include <math.h>

enum { MAX_SETTLING_ROUNDS = 8, ALL_FLAGS = IR_WHOLE | IR_UNIFORM };

#define HALF_PI 1.5707964 /* rounded up, as a bound must be */
#define ANY ((Range){-INFINITY, INFINITY})

static Range magnitude(Range a)
{
    return (Range){MAX(MAX(a.low, -a.high), 0), MAX(-a.low, a.high)};
}

static bool is_zero(Range a)
{
    return a.low == 0 && a.high == 0;
}

static inline Range sum_of(Range a, Range b)
{
    Range sum = {a.low + b.low, a.high + b.high};
    return sum.low <= sum.high ? sum : ANY;
}

static Range product(Range a, Range b)
{
    double p = ir_times(a.low, b.low), q = ir_times(a.low, b.high), r = ir_times(a.high, b.low),
           s = ir_times(a.high, b.high);
    return (Range){MIN(MIN(p, q), MIN(r, s)), MAX(MAX(p, q), MAX(r, s))};
}

static Range reciprocal(Range a)
{
    if (a.low >= 0)
        return (Range){1 / fabs(a.high), 1 / fabs(a.low)};
    return a.high < 0 ? (Range){1 / a.high, 1 / a.low} : ANY;
}

static Range rising(IrOp op, Range a)
{
    return (Range){ir_compute(op, a.low, 0, 0), ir_compute(op, a.high, 0, 0)};
}

static Range truth(bool always, bool never)
{
    return (Range){always, !never};
}

static Range range_of_unary(IrOp op, Range a)
{
    switch (op) {
    case IR_COPY:
        return a;
    case IR_NEG:
        return (Range){-a.high, -a.low};
    case IR_ABS:
        return magnitude(a);
    case IR_SAT:
    case IR_SIGN:
    case IR_FLOOR:
    case IR_TRUNC:
    case IR_EXP2:
        return rising(op, a);
    case IR_SQRT:
    case IR_LOG2:
        return rising(op, magnitude(a));
    case IR_RCP:
        return reciprocal(a);
    case IR_RSQ:
        return reciprocal(rising(IR_SQRT, magnitude(a)));
    case IR_FRAC:
        return (Range){0, 1};
    case IR_SIN:
    case IR_COS:
        return (Range){-1, 1};
    case IR_ASIN:
    case IR_ATAN:
        return (Range){-HALF_PI, HALF_PI};
    case IR_ACOS:
        return (Range){0, 2 * HALF_PI};
    case IR_NOT:
        return truth(is_zero(a), a.low > 0);
    default:
        return ANY;
    }
}

Range range_of_op(IrOp op, Range a, Range b, Range c)
{
    switch (op) {
    case IR_ADD:
        return sum_of(a, b);
    case IR_MUL:
        return product(a, b);
    case IR_DIV:
        return product(a, reciprocal(b));
    case IR_MIN:
        return (Range){MIN(a.low, b.low), MIN(a.high, b.high)};
    case IR_MAX:
        return (Range){MAX(a.low, b.low), MAX(a.high, b.high)};
    case IR_POW:
        return (Range){0, magnitude(a).high <= 1 && b.low >= 0 ? 1 : INFINITY};
    case IR_ATAN2:
        return (Range){-2 * HALF_PI, 2 * HALF_PI};
    case IR_LT:
        return truth(a.high < b.low, a.low >= b.high);
    case IR_GE:
        return truth(a.low >= b.high, a.high < b.low);
    case IR_EQ:
        return truth(false, a.high < b.low || b.high < a.low);
    case IR_NE:
        return truth(a.high < b.low || b.high < a.low, false);
    case IR_AND:
        return truth(a.low > 0 && b.low > 0, a.high <= 0 || b.high <= 0);
    case IR_OR:
        return truth(a.low > 0 || b.low > 0, a.high <= 0 && b.high <= 0);
    case IR_SELECT:
        return a.low > 0 ? b : a.high <= 0 ? c : range_union(b, c);
    default:
        return range_of_unary(op, a);
    }
}

static inline IrFacts make_facts(IrOp op, Range range, int flags)
{
    float low = (float)range.low, high = (float)range.high;
    int traits = flags | (flags & IR_UNIFORM ? 0 : TRAIT_VARYING) | (low >= 0 ? TRAIT_NOT_NEGATIVE : 0) |
                 (high <= 0 ? TRAIT_NOT_POSITIVE : 0) | (high <= 1 ? TRAIT_AT_MOST_ONE : 0) | TRAIT_NOT_CONSTANT;
    return (IrFacts){low, high, (uint8_t)flags, (uint8_t)op, (uint16_t)traits};
}

static IrFacts facts_of_constant(IrOp op, double value)
{
    IrFacts facts =
        make_facts(op, isnan(value) ? ANY : (Range){value, value}, IR_UNIFORM | (value == floor(value) ? IR_WHOLE : 0));
    facts.traits ^= TRAIT_NOT_CONSTANT | TRAIT_CONSTANT | (value == 0 ? TRAIT_ZERO : 0) | (value == 1 ? TRAIT_ONE : 0) |
                    (value == -1 ? TRAIT_MINUS_ONE : 0) | (value == 2 ? TRAIT_TWO : 0) |
                    (value == 0.5 ? TRAIT_HALF : 0);
    return facts;
}

static Range product_of_lanes(const IrShader *shader, IrLane a, IrLane b)
{
    Range first = facts_range(&shader->facts[a]), second = facts_range(&shader->facts[b]);
    return a == b ? product(magnitude(first), magnitude(first)) : product(first, second);
}

static bool is_unbounded(const IrFacts *facts)
{
    return facts->low == -INFINITY && facts->high == INFINITY;
}

/* The commonest case, which needs no arithmetic: a sum or a product that might be any number, as one of its operands
 * might. */
static inline bool stays_unbounded(IrOp op, const IrFacts *x, const IrFacts *y)
{
    if (op == IR_MUL && x != y)
        return is_unbounded(x) ? !is_zero(facts_range(y)) : is_unbounded(y) && !is_zero(facts_range(x));
    return op == IR_ADD && (is_unbounded(x) || is_unbounded(y));
}

/* The facts of no lane have every flag, so they take none away. */
IrFacts facts_of_op(const IrShader *shader, IrOp op, IrLane a, IrLane b, IrLane c)
{
    const IrFacts *x = &shader->facts[a], *y = &shader->facts[b], *z = &shader->facts[c];
    int flags = x->flags & y->flags & z->flags;
    if (op == IR_SELECT)
        flags |= y->flags & z->flags & IR_WHOLE;
    else if (ir_op_is(op, IR_MAKES_WHOLE))
        flags |= IR_WHOLE;
    else if (!ir_op_is(op, IR_KEEPS_WHOLE))
        flags &= ~IR_WHOLE;
    if (stays_unbounded(op, x, y))
        return make_facts(op, ANY, flags);
    return make_facts(op,
                      op == IR_MUL ? product_of_lanes(shader, a, b)
                                   : range_of_op(op, facts_range(x), facts_range(y), facts_range(z)),
                      flags);
}

static IrFacts facts_of_dot(const IrShader *shader, const IrInstr *instr)
{
    Range sum = {0, 0};
    int flags = ALL_FLAGS;
    for (int i = 0; i < 4 && instr->args[0].lanes[i]; i++) {
        IrLane a = instr->args[0].lanes[i], b = instr->args[1].lanes[i];
        const IrFacts *x = &shader->facts[a], *y = &shader->facts[b];
        sum = stays_unbounded(IR_MUL, x, y) ? ANY : sum_of(sum, product_of_lanes(shader, a, b));
        flags &= x->flags & y->flags;
    }
    return make_facts(IR_DOT, sum, flags);
}

static IrFacts facts_of_read(const IrShader *shader, const IrInstr *instr)
{
    int flags = !instr->arg_count || ir_is_uniform(shader, instr->args[0].lanes[0]) ? IR_UNIFORM : 0;
    if (instr->read.type == EFG_TYPE_BOOL)
        return make_facts(instr->op, (Range){0, 1}, flags | IR_WHOLE);
    return make_facts(instr->op, ANY, flags | (instr->read.type == EFG_TYPE_INT ? IR_WHOLE : 0));
}

/* What holds for all of the lanes that have been merged in. */
typedef struct Merge {
    Range range;
    int flags;
} Merge;

static Merge start_merge(bool uniform_choice)
{
    return (Merge){{INFINITY, -INFINITY}, uniform_choice ? ALL_FLAGS : IR_WHOLE};
}

static void merge_lane(Merge *merge, const IrShader *shader, IrLane lane)
{
    merge->range = range_union(merge->range, facts_range(&shader->facts[lane]));
    merge->flags &= shader->facts[lane].flags;
}

static IrFacts merged_facts(IrOp op, Merge merge)
{
    return make_facts(op, merge.range.low <= merge.range.high ? merge.range : ANY, merge.flags);
}

static IrFacts facts_of_pick(const IrShader *shader, const IrInstr *instr, int component)
{
    Merge merge = start_merge(ir_is_uniform(shader, instr->args[0].lanes[0]));
    for (int i = 1; i < instr->arg_count; i++)
        merge_lane(&merge, shader, instr->args[i].lanes[component]);
    return merged_facts(IR_PICK, merge);
}

bool loop_varies(const IrShader *shader, const IrInstr *loop)
{
    for (int i = 0; i < loop->flow->break_count; i++)
        for (const IrInstr *at = loop->flow->breaks[i]->block->owner; at != loop; at = at->block->owner)
            if (!ir_is_uniform(shader, at->args[0].lanes[0]))
                return true;
    return false;
}

static IrFacts facts_of_join(const IrShader *shader, const IrInstr *join, int component)
{
    const IrInstr *owner = join->join.owner;
    if (!owner || ir_is_carried(join))
        return make_facts(IR_JOIN, ANY, 0);
    const IrFlow *flow = owner->flow;
    int index = join->join.index;
    Merge merge =
        start_merge(owner->op == IR_IF ? ir_is_uniform(shader, owner->args[0].lanes[0]) : !loop_varies(shader, owner));
    for (int i = 0; i < flow->break_count; i++)
        merge_lane(&merge, shader, flow->breaks[i]->args[index].lanes[component]);
    for (int i = 0; i < 2; i++) { /* the optimiser may end a loop at its yield: see max_rounds */
        const IrInstr *last = flow->blocks[i].last;
        if (last && last->op == IR_YIELD)
            merge_lane(&merge, shader, last->args[index].lanes[component]);
    }
    return merged_facts(IR_JOIN, merge);
}

static IrFacts facts_of_lane(const IrShader *shader, const IrInstr *instr, int component)
{
    if (ir_op_is(instr->op, IR_LANEWISE)) {
        IrLane operands[3];
        ir_operands(instr, component, operands);
        return facts_of_op(shader, instr->op, operands[0], operands[1], operands[2]);
    }
    return instr->op == IR_PICK ? facts_of_pick(shader, instr, component) : facts_of_join(shader, instr, component);
}

static IrFacts facts_of_all_lanes(const IrShader *shader, const IrInstr *instr)
{
    switch (instr->op) {
    case IR_UNDEFINED:
        return facts_of_constant(IR_UNDEFINED, 0);
    case IR_CONSTANT:
        return facts_of_constant(IR_CONSTANT, instr->constant);
    case IR_PARAM:
    case IR_REGISTER:
    case IR_STATE:
    case IR_PARAM_AT:
    case IR_REGISTER_AT:
        return facts_of_read(shader, instr);
    case IR_DOT:
        return facts_of_dot(shader, instr);
    default:
        return make_facts(instr->op, ANY, 0);
    }
}

void facts_derive(IrShader *shader, const IrInstr *instr)
{
    IrFacts *facts = &shader->facts[ir_lane(instr, 0)];
    if (ir_op_is(instr->op, IR_LANEWISE) || instr->op == IR_PICK || instr->op == IR_JOIN) {
        for (int i = 0; i < instr->width; i++)
            facts[i] = facts_of_lane(shader, instr, i);
        return;
    }
    IrFacts shared = facts_of_all_lanes(shader, instr);
    for (int i = 0; i < instr->width; i++)
        facts[i] = shared;
}

/* ---- Loops: assume the best of what they carry, and give way until the assumption holds. ---- */

typedef enum Settling { ASSUME_FIRST_VALUES, GIVE_WAY, ASSUME_NOTHING } Settling;

/* Bounds give way in large steps, so that there are few rounds. Returns whether anything changed. */
static bool give_way(IrShader *shader, IrLane carried, IrLane incoming)
{
    IrFacts *facts = &shader->facts[carried], old = *facts, new = shader->facts[incoming];
    Range range = facts_range(facts);
    if (new.low < old.low)
        range.low = new.low >= 0 ? 0 : -INFINITY;
    if (new.high > old.high)
        range.high = new.high <= 1 ? 1 : INFINITY;
    *facts = make_facts(IR_JOIN, range, old.flags & new.flags);
    return facts->low != old.low || facts->high != old.high || facts->flags != old.flags;
}

static bool settle_block(IrShader *shader, const IrBlock *block, Settling settling);

static bool settle_loop(IrShader *shader, const IrInstr *loop, Settling settling)
{
    const IrBlock *body = &loop->flow->blocks[0];
    bool changed = false;
    for (const IrInstr *join = body->first; join->op == IR_JOIN; join = join->next) {
        for (int i = 0; i < join->width; i++) {
            IrLane first = loop->args[join->join.index].lanes[i];
            IrFacts start = shader->facts[first], *facts = &shader->facts[ir_lane(join, i)];
            if (settling == GIVE_WAY)
                changed |= give_way(shader, ir_lane(join, i), first);
            else if (settling == ASSUME_FIRST_VALUES)
                *facts = make_facts(IR_JOIN, facts_range(&start), start.flags);
            else
                *facts = make_facts(IR_JOIN, ANY, 0);
        }
    }
    changed |= settle_block(shader, body, settling);
    for (const IrInstr *join = body->first; join->op == IR_JOIN && body->last->op == IR_YIELD; join = join->next)
        for (int i = 0; i < join->width; i++)
            changed |= give_way(shader, ir_lane(join, i), body->last->args[join->join.index].lanes[i]);
    return changed;
}

static bool settle_block(IrShader *shader, const IrBlock *block, Settling settling)
{
    bool changed = false;
    IR_EACH (instr, block) {
        if (instr->op == IR_LOOP) {
            changed |= settle_loop(shader, instr, settling);
        } else if (instr->op == IR_IF) {
            changed |= settle_block(shader, &instr->flow->blocks[0], settling);
            changed |= settle_block(shader, &instr->flow->blocks[1], settling);
        } else if (instr->op != IR_JOIN || !ir_is_carried(instr)) {
            facts_derive(shader, instr);
        }
    }
    return changed;
}

void facts_settle_loop(IrShader *shader, const IrInstr *loop)
{
    for (int round = 0; round < MAX_SETTLING_ROUNDS; round++)
        if (!settle_loop(shader, loop, round ? GIVE_WAY : ASSUME_FIRST_VALUES))
            return;
    settle_loop(shader, loop, ASSUME_NOTHING);
}
