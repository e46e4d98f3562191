/* Counts a loop's rounds by running, on ranges of numbers, just the part of it that decides. */
#include "ir/rounds.h"

#include "ir/evaluate.h"
#include "ir/facts.h"

#include <math.h>

enum { MAX_DEPTH = 100, STEPS_PER_RANGE = 4 };

typedef struct Memo {
    Range range;
    uint32_t stamp;
} Memo;

typedef struct Carried {
    IrLane lane;
    Range next;
} Carried;

struct RoundCounter {
    Job *job;
    Arena *arena;
    const IrShader *shader, *copy;
    const IrLane *map;
    Memo *memos; /* by lane, from the loop's own; good if stamped for this round */
    uint32_t memo_capacity;
    uint32_t stamp;
    const IrInstr *loop;
    LIST(Carried) carried; /* those that the deciding part reads, all of which the first round finds */
    bool first_round;
};

RoundCounter *round_counter(Job *job, Arena *arena, const IrShader *shader, const IrShader *copy, const IrLane *map)
{
    RoundCounter *counter = NEW(arena, RoundCounter);
    *counter = (RoundCounter){job, arena, shader, copy, .map = map};
    return counter;
}

static void spend(const RoundCounter *counter, uint64_t steps)
{
    job_spend(counter->job, steps, counter->loop->pos);
}

static Memo *memo_of(const RoundCounter *counter, IrLane lane)
{
    return &counter->memos[lane - ir_lane(counter->loop, 0)];
}

/* For a value that is in sight somewhere in the loop. What holds such a value from outside began before the loop. */
static bool is_inside(const RoundCounter *counter, const IrInstr *def)
{
    return def->block && def->block->owner && def->block->owner->id >= counter->loop->id;
}

static Range outside_range(const RoundCounter *counter, IrLane lane)
{
    const IrShader *shader = counter->shader;
    if (counter->map && counter->map[lane]) {
        shader = counter->copy;
        lane = counter->map[lane];
    }
    double value;
    return ir_is_constant(shader, lane, &value) ? (Range){value, value} : facts_range(&shader->facts[lane]);
}

static bool is_point(Range range)
{
    return range.low == range.high;
}

static Range range_of_lane(RoundCounter *counter, IrLane lane, int depth);

static Range range_of_lanewise(RoundCounter *counter, const IrInstr *def, int component, int depth)
{
    Range args[3] = {{0}};
    for (int i = 0; i < def->arg_count; i++)
        args[i] = range_of_lane(counter, def->args[i].lanes[component], depth);
    if (!is_point(args[0]) || !is_point(args[1]) || !is_point(args[2]))
        return range_of_op(def->op, args[0], args[1], args[2]);
    double value = ir_compute(def->op, args[0].low, args[1].low, args[2].low);
    return (Range){value, value};
}

static Range range_after_if(RoundCounter *counter, const IrInstr *join, int component, int depth)
{
    const IrInstr *owner = join->join.owner;
    Range arms[2], condition = range_of_lane(counter, owner->args[0].lanes[0], depth);
    for (int arm = 0; arm < 2; arm++) {
        const IrInstr *end = owner->flow->blocks[arm].last;
        if (end->op != IR_YIELD)
            end = owner->flow->blocks[!arm].last;
        arms[arm] = range_of_lane(counter, end->args[join->join.index].lanes[component], depth);
    }
    return range_of_op(IR_SELECT, condition, arms[0], arms[1]);
}

static Range work_out_range(RoundCounter *counter, IrLane lane, int depth)
{
    const IrInstr *def = ir_def(counter->shader, lane);
    int component = ir_component(lane);
    if (def->op == IR_JOIN && def->join.owner == counter->loop && counter->first_round) {
        LIST_PUSH(counter->arena, counter->carried, (Carried){.lane = lane});
        return outside_range(counter, counter->loop->args[def->join.index].lanes[component]);
    }
    if (depth < MAX_DEPTH && ir_op_is(def->op, IR_LANEWISE))
        return range_of_lanewise(counter, def, component, depth + 1);
    if (depth < MAX_DEPTH && def->op == IR_JOIN && def->join.owner->op == IR_IF)
        return range_after_if(counter, def, component, depth + 1);
    return facts_range(&counter->shader->facts[lane]);
}

static Range range_of_lane(RoundCounter *counter, IrLane lane, int depth)
{
    spend(counter, STEPS_PER_RANGE);
    if (!is_inside(counter, ir_def(counter->shader, lane)))
        return outside_range(counter, lane);
    Memo *memo = memo_of(counter, lane);
    if (memo->stamp != counter->stamp)
        *memo = (Memo){work_out_range(counter, lane, depth), counter->stamp};
    return memo->range;
}

/* Moves on to the next round. Returns false if it would be just like this one. */
static bool advance(RoundCounter *counter)
{
    const IrInstr *yield = counter->loop->flow->blocks[0].last;
    bool changed = false;
    for (int i = 0; i < counter->carried.count; i++) {
        IrLane lane = counter->carried.items[i].lane;
        int index = ir_def(counter->shader, lane)->join.index;
        Range next = range_of_lane(counter, yield->args[index].lanes[ir_component(lane)], 0);
        Range now = memo_of(counter, lane)->range;
        changed |= next.low != now.low || next.high != now.high;
        counter->carried.items[i].next = next;
    }
    counter->stamp++;
    counter->first_round = false;
    for (int i = 0; i < counter->carried.count; i++)
        *memo_of(counter, counter->carried.items[i].lane) = (Memo){counter->carried.items[i].next, counter->stamp};
    return changed;
}

static int count_rounds(RoundCounter *counter, const IrInstr *loop, int limit, bool (*stops)(RoundCounter *))
{
    counter->loop = loop;
    if (4 * ir_loop_size(loop) > counter->memo_capacity) {
        counter->memo_capacity = MAX(4 * ir_loop_size(loop), 2 * counter->memo_capacity);
        spend(counter, counter->memo_capacity);
        counter->memos = NEW_ARRAY(counter->arena, Memo, counter->memo_capacity);
    }
    counter->carried.count = 0;
    counter->first_round = true;
    counter->stamp++;
    for (int round = 0; round <= limit; round++) {
        spend(counter, STEPS_PER_RANGE);
        if (stops(counter))
            return round;
        if (!advance(counter))
            break;
    }
    return -1;
}

static bool surely_breaks(RoundCounter *counter)
{
    const IrFlow *flow = counter->loop->flow;
    bool any = false;
    for (int i = 0; i < flow->break_count; i++) {
        bool sure = true;
        for (const IrBlock *block = flow->breaks[i]->block; block->owner != counter->loop;
             block = block->owner->block) {
            Range condition = range_of_lane(counter, block->owner->args[0].lanes[0], 0);
            sure &= block == &block->owner->flow->blocks[0] ? condition.low > 0 : condition.high <= 0;
        }
        any |= sure;
    }
    return any;
}

static bool block_overruns(RoundCounter *counter, const IrBlock *block)
{
    bool any = false;
    IR_EACH (instr, block) {
        spend(counter, 1);
        if (instr->op == IR_IF) {
            any |= block_overruns(counter, &instr->flow->blocks[0]);
            any |= block_overruns(counter, &instr->flow->blocks[1]);
        } else if (instr->op == IR_PICK || instr->op == IR_PARAM_AT) {
            int size = instr->op == IR_PICK ? instr->arg_count - 1 : instr->read.limit - instr->read.slot;
            any |= range_of_lane(counter, instr->args[0].lanes[0], 0).low >= size;
        }
    }
    return any;
}

static bool surely_overruns(RoundCounter *counter)
{
    return block_overruns(counter, &counter->loop->flow->blocks[0]);
}

/* Whether a break hangs on a comparison with something from outside the loop that might be any number. */
static bool is_never_sure(const RoundCounter *counter, const IrInstr *leaving)
{
    bool never = false;
    for (const IrInstr *test = leaving->block->owner; test != counter->loop; test = test->block->owner) {
        spend(counter, 2 * STEPS_PER_RANGE);
        IrLane condition = test->args[0].lanes[0];
        IrOp op = ir_op_of(counter->shader, condition);
        for (int side = 0; side < 2 && (op == IR_LT || op == IR_GE); side++) {
            IrLane bound = ir_operand(counter->shader, condition, side);
            Range range = outside_range(counter, bound);
            never |= !is_inside(counter, ir_def(counter->shader, bound)) && isinf(range.low) && isinf(range.high);
        }
    }
    return never;
}

int rounds_to_break(RoundCounter *counter, const IrInstr *loop, int limit)
{
    counter->loop = loop;
    int hopeless = 0;
    for (int i = 0; i < loop->flow->break_count; i++)
        hopeless += is_never_sure(counter, loop->flow->breaks[i]);
    if (hopeless == loop->flow->break_count)
        return -1;
    return count_rounds(counter, loop, limit, surely_breaks);
}

int rounds_to_overrun(RoundCounter *counter, const IrInstr *loop, int limit)
{
    return count_rounds(counter, loop, limit, surely_overruns);
}

int ir_count_rounds(Job *job, Arena *arena, const IrShader *shader, const IrInstr *loop, int limit)
{
    return rounds_to_break(round_counter(job, arena, shader, NULL, NULL), loop, limit);
}
