/* Direct3D's arithmetic in terms of IEEE's: zero times anything is zero, and roots, logarithms and powers take
 * magnitudes.
 *
 * Infinities are traced from the operations that make them, so a product is guarded only where one can meet a zero.
 * Inputs, constants and texels are taken to be finite, and so are sums and products of finite numbers. */
#include "emit/lowering.h"
#include "ir/series.h"

#include <float.h>
#include <math.h>

enum {
    GUARD_FIRST = 1 << 0,  /* of a product: the first factor may be infinite where the second is zero */
    GUARD_SECOND = 1 << 1, /* and the other way round */
    NOT_ONLY_FACTOR = 1 << 2,
    AMPLIFIED = 1 << 3 /* multiplied by a large constant, as a sine is to make a hash */
};

/* After this many sweeps, whatever a loop carries counts as infinite. */
enum { MOST_SWEEPS = 8 };

static const double TURN = 6.283185307179586, LARGE_FACTOR = 32;

typedef struct Tracer {
    const IrShader *shader;
    uint8_t *hazards; /* by id */
    bool *infinite;   /* by lane */
    uint8_t **joins;  /* by id of an if or a loop, then by join: a bit for each lane that may be infinite */
    Arena *arena;
    bool give_up, again;
} Tracer;

static bool is_square(const IrInstr *instr)
{
    return (instr->op == IR_MUL || instr->op == IR_DOT) && ir_same(instr->args[0], instr->args[1]);
}

static bool lane_may_be_zero(const IrShader *shader, IrLane lane)
{
    return !(shader->facts[lane].low > 0 || shader->facts[lane].high < 0);
}

static bool may_be_zero(const IrShader *shader, IrVec vec)
{
    for (int i = 0; i < ir_width(vec); i++)
        if (lane_may_be_zero(shader, vec.lanes[i]))
            return true;
    return false;
}

static bool may_be_negative(const IrShader *shader, IrVec vec)
{
    for (int i = 0; i < ir_width(vec); i++)
        if (shader->facts[vec.lanes[i]].low < 0 && !is_square(ir_def(shader, vec.lanes[i])))
            return true;
    return false;
}

static bool makes_infinity(const Tracer *tracer, const IrInstr *instr, int component)
{
    const IrShader *shader = tracer->shader;
    IrLane a = instr->args[0].lanes[component];
    switch (instr->op) {
    case IR_RSQ:
        return (tracer->hazards[instr->id] & NOT_ONLY_FACTOR) && lane_may_be_zero(shader, a);
    case IR_RCP:
    case IR_LOG2:
        return lane_may_be_zero(shader, a);
    case IR_DIV:
        return lane_may_be_zero(shader, instr->args[1].lanes[component]);
    case IR_EXP2:
        return shader->facts[a].high >= FLT_MAX_EXP;
    case IR_POW:
        return lane_may_be_zero(shader, a) && shader->facts[instr->args[1].lanes[component]].low < 0;
    default:
        return false;
    }
}

static bool takes_infinity(const Tracer *tracer, const IrInstr *instr, int component)
{
    if (instr->op == IR_RCP || instr->op == IR_RSQ)
        return false;
    for (int arg = 0; arg < instr->arg_count; arg++)
        for (int i = 0; i < 4; i++)
            if ((i == component || instr->op == IR_DOT) && tracer->infinite[instr->args[arg].lanes[i]])
                return true;
    return false;
}

static void trace_value(Tracer *tracer, const IrInstr *instr)
{
    for (int i = 0; i < instr->width; i++) {
        IrLane lane = ir_lane(instr, i);
        IrFacts facts = tracer->shader->facts[lane];
        if (isfinite(facts.low) && isfinite(facts.high))
            continue;
        if (instr->op == IR_JOIN)
            tracer->infinite[lane] = tracer->joins[instr->join.owner->id][instr->join.index] >> i & 1;
        else
            tracer->infinite[lane] = takes_infinity(tracer, instr, i) || makes_infinity(tracer, instr, i);
    }
}

/* Passes the arguments of a loop, a yield or a break on to the joins of `owner`. */
static void trace_to_joins(Tracer *tracer, const IrInstr *instr, const IrInstr *owner)
{
    if (!tracer->joins[owner->id])
        tracer->joins[owner->id] = NEW_ARRAY(tracer->arena, uint8_t, instr->arg_count);
    uint8_t *joins = tracer->joins[owner->id];
    for (int arg = 0; arg < instr->arg_count; arg++) {
        unsigned lanes = instr == owner && tracer->give_up ? 0xf : 0;
        for (int i = 0; i < 4; i++)
            lanes |= (unsigned)tracer->infinite[instr->args[arg].lanes[i]] << i;
        tracer->again |= owner->op == IR_LOOP && instr != owner && (lanes & ~joins[arg]);
        joins[arg] |= lanes;
    }
}

static void trace_block(Tracer *tracer, const IrBlock *block, const IrInstr *loop)
{
    IR_EACH (instr, block) {
        if (instr->op == IR_IF) {
            trace_block(tracer, &instr->flow->blocks[0], loop);
            trace_block(tracer, &instr->flow->blocks[1], loop);
        } else if (instr->op == IR_LOOP) {
            trace_to_joins(tracer, instr, instr);
            trace_block(tracer, &instr->flow->blocks[0], instr);
        } else if (instr->op == IR_YIELD || instr->op == IR_BREAK) {
            trace_to_joins(tracer, instr, instr->op == IR_YIELD ? block->owner : loop);
        } else if (ir_op_is(instr->op, IR_LANEWISE) || instr->op == IR_DOT || instr->op == IR_PICK ||
                   instr->op == IR_JOIN) {
            trace_value(tracer, instr);
        }
    }
}

static void find_guards(Tracer *tracer, const IrInstr *product)
{
    for (int i = 0; i < ir_width(product->args[0]); i++) {
        IrLane a = product->args[0].lanes[i], b = product->args[1].lanes[i];
        if (product->op == IR_DIV) {
            tracer->hazards[product->id] |= tracer->infinite[a] && tracer->infinite[b] ? GUARD_FIRST | GUARD_SECOND : 0;
            continue;
        }
        if (tracer->shader->facts[a].low >= LARGE_FACTOR || tracer->shader->facts[b].low >= LARGE_FACTOR) {
            tracer->hazards[a >> 2] |= AMPLIFIED;
            tracer->hazards[b >> 2] |= AMPLIFIED;
        }
        if (a != b && tracer->infinite[a] && lane_may_be_zero(tracer->shader, b))
            tracer->hazards[product->id] |= GUARD_FIRST;
        if (a != b && tracer->infinite[b] && lane_may_be_zero(tracer->shader, a))
            tracer->hazards[product->id] |= GUARD_SECOND;
    }
}

const uint8_t *lower_find_hazards(Arena *arena, const IrShader *shader)
{
    Tracer tracer = {.shader = shader, .arena = arena, .again = true};
    tracer.hazards = NEW_ARRAY(arena, uint8_t, shader->count);
    tracer.infinite = NEW_ARRAY(arena, bool, ir_lane_count(shader));
    tracer.joins = NEW_ARRAY(arena, uint8_t *, shader->count);
    for (uint32_t id = 1; id < shader->count; id++) {
        const IrInstr *instr = shader->instrs[id];
        for (int arg = 0; instr->op != IR_MUL && arg < instr->arg_count; arg++)
            for (int i = 0; i < 4; i++)
                tracer.hazards[instr->args[arg].lanes[i] >> 2] |= NOT_ONLY_FACTOR;
    }
    for (int sweep = 0; tracer.again; sweep++) {
        tracer.again = false;
        tracer.give_up = sweep >= MOST_SWEEPS;
        trace_block(&tracer, &shader->body, NULL);
    }
    for (uint32_t id = 1; id < shader->count; id++) {
        IrOp op = shader->instrs[id]->op;
        if (op == IR_MUL || op == IR_DOT || op == IR_DIV)
            find_guards(&tracer, shader->instrs[id]);
    }
    return tracer.hazards;
}

static IrVec is_zero(IrBuilder *builder, IrVec value)
{
    return ir_binary(builder, IR_EQ, value, ir_number(builder, 0));
}

static IrVec zero_where_zero(IrBuilder *builder, IrVec test, IrVec value)
{
    return ir_select(builder, is_zero(builder, test), ir_number(builder, 0), value);
}

static IrVec lower_product(IrBuilder *builder, IrOp op, int guards, IrVec a, IrVec b)
{
    IrVec first = guards & GUARD_FIRST ? zero_where_zero(builder, b, a) : a;
    IrVec second = guards & GUARD_SECOND ? zero_where_zero(builder, a, b) : b;
    return op == IR_DOT ? ir_dot(builder, first, second) : ir_mul(builder, first, second);
}

static IrVec lower_of_magnitude(Lowering *lowering, const IrInstr *instr, const IrVec *args)
{
    IrBuilder *builder = lowering->builder;
    const IrShader *source = lowering->source.ir;
    IrVec a = may_be_negative(source, instr->args[0]) ? ir_unary(builder, IR_ABS, args[0]) : args[0];
    bool zero = may_be_zero(source, instr->args[0]);
    if (instr->op == IR_POW) {
        IrVec power = ir_binary(builder, IR_POW, a, args[1]);
        bool undefined = zero && may_be_zero(source, instr->args[1]);
        return undefined ? ir_select(builder, is_zero(builder, args[1]), ir_number(builder, 1), power) : power;
    }
    /* As in normalize: for a root that is only multiplied, one bound is cheaper than guarding all that follows. */
    if (instr->op == IR_RSQ && zero && !(lowering->hazards[instr->id] & NOT_ONLY_FACTOR))
        a = ir_binary(builder, IR_MAX, a, ir_number(builder, 2 * FLT_MIN));
    return ir_unary(builder, instr->op, a);
}

static IrVec clamp_between(IrBuilder *builder, IrVec value, double low, double high)
{
    value = ir_binary(builder, IR_MAX, value, ir_number(builder, low));
    return ir_binary(builder, IR_MIN, value, ir_number(builder, high));
}

/* The angle of the origin is 0. */
static IrVec lower_angle(IrBuilder *builder, IrVec y, IrVec x)
{
    IrVec off_origin = ir_select(builder, is_zero(builder, y), ir_number(builder, 1), x);
    return ir_binary(builder, IR_ATAN2, y, ir_select(builder, is_zero(builder, x), off_origin, x));
}

/* Direct3D divides by multiplying with the reciprocal, so both 0 / 0 and infinity / infinity are 0. */
static IrVec lower_quotient(IrBuilder *builder, int guards, IrVec a, IrVec b)
{
    if (guards)
        return lower_product(builder, IR_MUL, guards, a, ir_unary(builder, IR_RCP, b));
    return zero_where_zero(builder, a, ir_binary(builder, IR_DIV, a, b));
}

static IrVec sum_series(IrBuilder *builder, IrVec x, const double *coefficients, int count)
{
    IrVec sum = ir_number(builder, coefficients[0]);
    for (int i = 1; i < count; i++)
        sum = ir_mad(builder, x, sum, ir_number(builder, coefficients[i]));
    return sum;
}

/* The angle plus `phase` turns and less half a turn, between -pi and pi. As under fxc, a constant factor of the angle
 * goes into the first step. */
static IrVec reduce_angle(IrBuilder *builder, IrVec angle, double phase)
{
    const IrShader *shader = builder->shader;
    IrVec scale = {{0}};
    for (int i = 0; i < ir_width(angle); i++) {
        double factor = 1;
        for (int side = 0; side < 2 && factor == 1 && ir_op_of(shader, angle.lanes[i]) == IR_MUL; side++)
            if (ir_is_constant(shader, ir_operand(shader, angle.lanes[i], side), &factor))
                angle.lanes[i] = ir_operand(shader, angle.lanes[i], !side);
        scale.lanes[i] = ir_constant(builder, factor * (float)(1 / TURN));
    }
    IrVec part = ir_unary(builder, IR_FRAC, ir_mad(builder, angle, scale, ir_number(builder, phase)));
    return ir_mad(builder, part, ir_number(builder, TURN), ir_number(builder, -TURN / 2));
}

/* A hash shows every bit of a sine, so it has the pattern that it has in Direct3D only if the sine is worked out as fxc
 * does it: by the instruction for a lone angle, and by the series for several. */
static IrVec lower_hashed_sine(IrBuilder *builder, const IrInstr *instr, IrVec angle)
{
    if (instr->width == 1)
        return ir_unary(builder, instr->op, reduce_angle(builder, angle, 0.5));
    IrVec x = reduce_angle(builder, angle, instr->op == IR_SIN ? 0.25 : 0.5);
    return sum_series(builder, ir_mul(builder, x, x), COSINE_SERIES, COUNT_OF(COSINE_SERIES));
}

/* As fxc has it, which goes on past -1 and 1 where GLSL's is undefined. */
static IrVec arc_cosine(IrBuilder *builder, IrVec x)
{
    IrVec size = ir_unary(builder, IR_ABS, x);
    IrVec angle = sum_series(builder, size, ARC_COSINE_SERIES, COUNT_OF(ARC_COSINE_SERIES));
    IrVec rest = ir_unary(builder, IR_ABS, ir_sub(builder, ir_number(builder, 1), size));
    angle = ir_mul(builder, angle, ir_unary(builder, IR_SQRT, rest));
    IrVec negative = ir_binary(builder, IR_LT, x, ir_number(builder, 0));
    return ir_select(builder, negative, ir_sub(builder, ir_number(builder, TURN / 2), angle), angle);
}

static IrVec lower_pick(Lowering *lowering, const IrInstr *instr, const IrVec *args)
{
    IrFacts facts = lowering->source.ir->facts[instr->args[0].lanes[0]];
    int count = instr->arg_count - 1;
    IrVec index = args[0];
    if (facts.low < 0 || facts.high >= (float)count)
        index = clamp_between(lowering->builder, index, 0, count - 1);
    return ir_pick(lowering->builder, index.lanes[0], args + 1, count);
}

bool lower_arithmetic(Lowering *lowering, const IrInstr *instr, const IrVec *args, IrVec *result)
{
    IrBuilder *builder = lowering->builder;
    const IrShader *source = lowering->source.ir;
    int guards = lowering->hazards[instr->id] & (GUARD_FIRST | GUARD_SECOND);
    switch (instr->op) {
    case IR_MUL:
    case IR_DOT:
        if (guards)
            *result = lower_product(builder, instr->op, guards, args[0], args[1]);
        return guards != 0;
    case IR_DIV:
    case IR_ATAN2:
        if (!guards && !(may_be_zero(source, instr->args[0]) && may_be_zero(source, instr->args[1])))
            return false;
        *result = instr->op == IR_DIV ? lower_quotient(builder, guards, args[0], args[1])
                                      : lower_angle(builder, args[0], args[1]);
        return true;
    case IR_RSQ:
    case IR_SQRT:
    case IR_LOG2:
    case IR_POW:
        *result = lower_of_magnitude(lowering, instr, args);
        return true;
    case IR_SIN:
    case IR_COS:
        if (!(lowering->hazards[instr->id] & AMPLIFIED) || ir_is_uniform(source, instr->args[0].lanes[0]) ||
            source->facts[instr->args[0].lanes[0]].high < TURN)
            return false;
        *result = lower_hashed_sine(builder, instr, args[0]);
        return true;
    case IR_ASIN:
    case IR_ACOS:
        *result = arc_cosine(builder, args[0]);
        if (instr->op == IR_ASIN)
            *result = ir_sub(builder, ir_number(builder, TURN / 4), *result);
        return true;
    case IR_PICK:
        *result = lower_pick(lowering, instr, args);
        return true;
    case IR_NOISE:
        *result = ir_number(builder, 0); /* as in any shader but a texture shader */
        return true;
    default:
        return false;
    }
}
