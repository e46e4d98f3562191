/* Where an infinity can meet a zero in a product, which Direct3D makes zero and IEEE does not.
 *
 * Infinities are traced from the operations that make them: their *sources*. Inputs, constants and texels are taken to
 * be finite, and so are sums and products of finite numbers. A guard costs more than its product, so a source gives a
 * huge number instead where nothing after it can tell, or where its infinity would need guard after guard. */
#include "emit/lowering.h"

#include <float.h>
#include <math.h>

/* After this many sweeps, whatever a loop carries counts as infinite. */
enum { MOST_SWEEPS = 8 };

/* The most guards that one infinity goes through, one after another. */
enum { LONGEST_GUARDED_WAY = 4 };

static const float LARGE_FACTOR = 32, LARGE_BOUND = 1e6f;

typedef struct Tracer {
    const IrShader *shader;
    Arena *arena;
    uint8_t *hazards;   /* by id */
    unsigned passed_by; /* sources with any of these hazards count as finite */
    bool *infinite;     /* by lane */
    uint8_t **joins;    /* by id of an if or a loop, then by join: a bit for each lane that may be infinite */
    bool give_up, again, has_source;
} Tracer;

/* ---- Forwards: what may be infinite ---- */

static bool makes_infinity(const Tracer *tracer, const IrInstr *instr, int component)
{
    const IrShader *shader = tracer->shader;
    IrLane a = instr->args[0].lanes[component];
    if (tracer->hazards[instr->id] & tracer->passed_by)
        return false;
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
        tracer->has_source |= tracer->infinite[lane];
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

static void trace(Tracer *tracer, unsigned passed_by)
{
    tracer->passed_by = passed_by;
    tracer->infinite = NEW_ARRAY(tracer->arena, bool, ir_lane_count(tracer->shader));
    tracer->joins = NEW_ARRAY(tracer->arena, uint8_t *, tracer->shader->count);
    tracer->again = true;
    for (int sweep = 0; tracer->again; sweep++) {
        tracer->again = false;
        tracer->give_up = sweep >= MOST_SWEEPS;
        trace_block(tracer, &tracer->shader->body, NULL);
    }
}

/* With `switches_only`, a factor counts as a zero only if it can be one on purpose: as a bool or a parameter can. */
static unsigned guards_of(const Tracer *tracer, const IrInstr *instr, bool switches_only)
{
    const IrShader *shader = tracer->shader;
    unsigned guards = 0;
    bool is_product = instr->op == IR_MUL || instr->op == IR_DOT;
    for (int i = 0; (is_product || instr->op == IR_DIV) && i < ir_width(instr->args[0]); i++) {
        IrLane factors[2] = {instr->args[0].lanes[i], instr->args[1].lanes[i]};
        if (!is_product && !switches_only && tracer->infinite[factors[0]] && tracer->infinite[factors[1]])
            guards |= GUARD_FIRST | GUARD_SECOND;
        for (int side = 0; is_product && side < 2 && factors[0] != factors[1]; side++) {
            IrLane other = factors[!side];
            if (tracer->infinite[factors[side]] && lane_may_be_zero(shader, other) &&
                (!switches_only || ir_is_bool(shader, other) || ir_is_uniform(shader, other)))
                guards |= side ? GUARD_SECOND : GUARD_FIRST;
        }
    }
    return guards;
}

static void add_guards(Tracer *tracer, unsigned passed_by, bool switches_only)
{
    if (passed_by != tracer->passed_by)
        trace(tracer, passed_by);
    for (uint32_t id = 1; id < tracer->shader->count; id++)
        tracer->hazards[id] |= guards_of(tracer, tracer->shader->instrs[id], switches_only);
}

/* ---- Backwards: what becomes of each infinity ---- */

typedef struct Fate {
    uint8_t guards; /* on its longest way, as far as one past the most */
    bool is_told;   /* something tells it from a huge number */
} Fate;

static bool any_infinite(const Tracer *tracer, IrVec vec)
{
    return tracer->infinite[vec.lanes[0]] || tracer->infinite[vec.lanes[1]] || tracer->infinite[vec.lanes[2]] ||
           tracer->infinite[vec.lanes[3]];
}

static bool is_large(const IrShader *shader, IrVec vec)
{
    for (int i = 0; i < ir_width(vec); i++)
        if (shader->facts[vec.lanes[i]].low > LARGE_BOUND || shader->facts[vec.lanes[i]].high < -LARGE_BOUND)
            return true;
    return false;
}

/* Whether an instruction gives much the same for a huge argument as for an infinite one. */
static bool is_blind(const Tracer *tracer, const IrInstr *instr, int arg)
{
    switch (instr->op) {
    case IR_NEG:
    case IR_ABS:
    case IR_SAT:
    case IR_SIGN:
    case IR_EXP2:
    case IR_SELECT:
    case IR_KILL:
    case IR_OUTPUT:
        return true;
    case IR_DIV:
        return arg == 0 && !any_infinite(tracer, instr->args[1]);
    case IR_ADD:
    case IR_MUL:
    case IR_DOT:
    case IR_MIN:
    case IR_MAX:
    case IR_LT:
    case IR_GE:
    case IR_EQ:
    case IR_NE:
        return !any_infinite(tracer, instr->args[!arg]) && !is_large(tracer->shader, instr->args[!arg]);
    default:
        return false;
    }
}

static void pass_fate_back(const Tracer *tracer, const IrInstr *instr, Fate *fates)
{
    Fate own = fates[instr->id];
    int guards = MIN(own.guards + (guards_of(tracer, instr, false) != 0), LONGEST_GUARDED_WAY + 1);
    for (int arg = 0; arg < instr->arg_count; arg++) {
        for (int i = 0; i < ir_width(instr->args[arg]); i++) {
            IrLane lane = instr->args[arg].lanes[i];
            Fate *fate = &fates[lane >> 2];
            if (tracer->infinite[lane])
                *fate = (Fate){(uint8_t)MAX(fate->guards, guards),
                               fate->is_told || own.is_told || !is_blind(tracer, instr, arg)};
        }
    }
}

/* A large power may be meant, and only a costly test would tell it from an infinite one. */
static unsigned choose_bound(const Tracer *tracer, const IrInstr *instr, Fate fate)
{
    bool is_source = false;
    for (int i = 0; i < instr->width && ir_op_is(instr->op, IR_LANEWISE); i++)
        is_source |= makes_infinity(tracer, instr, i);
    if (!is_source || !fate.guards || instr->op == IR_EXP2)
        return 0;
    if (!fate.is_told)
        return BOUNDED_UNSEEN;
    return fate.guards > LONGEST_GUARDED_WAY && instr->op != IR_POW ? BOUNDED_FAR : 0;
}

/* Returns the kinds of bound that there are. */
static unsigned bound_sources(Tracer *tracer)
{
    const IrShader *shader = tracer->shader;
    Fate *fates = NEW_ARRAY(tracer->arena, Fate, shader->count);
    unsigned found = 0;
    for (uint32_t id = 1; id < shader->count; id++) /* a loop comes before its arguments */
        if (shader->instrs[id]->op == IR_LOOP)
            pass_fate_back(tracer, shader->instrs[id], fates);
    for (uint32_t id = shader->count - 1; id > 0; id--) {
        pass_fate_back(tracer, shader->instrs[id], fates);
        unsigned bound = choose_bound(tracer, shader->instrs[id], fates[id]);
        tracer->hazards[id] |= bound;
        found |= bound;
    }
    return found;
}

static void note_uses(const IrShader *shader, const IrInstr *instr, uint8_t *hazards)
{
    for (int arg = 0; arg < instr->arg_count; arg++) {
        for (int i = 0; i < ir_width(instr->args[arg]); i++) {
            bool is_amplified = (instr->op == IR_MUL || instr->op == IR_DOT) &&
                                shader->facts[instr->args[!arg].lanes[i]].low >= LARGE_FACTOR;
            hazards[instr->args[arg].lanes[i] >> 2] |=
                (instr->op != IR_MUL ? NOT_ONLY_FACTOR : 0) | (is_amplified ? AMPLIFIED : 0);
        }
    }
}

const uint8_t *lower_find_hazards(Arena *arena, const IrShader *shader)
{
    Tracer tracer = {shader, arena, .hazards = NEW_ARRAY(arena, uint8_t, shader->count)};
    for (uint32_t id = 1; id < shader->count; id++)
        note_uses(shader, shader->instrs[id], tracer.hazards);
    trace(&tracer, 0);
    if (!tracer.has_source)
        return tracer.hazards;
    unsigned bounds = bound_sources(&tracer);
    if (bounds & BOUNDED_FAR) /* a power of a huge number can still overflow */
        add_guards(&tracer, bounds & BOUNDED_UNSEEN, true);
    add_guards(&tracer, bounds, false);
    return tracer.hazards;
}
