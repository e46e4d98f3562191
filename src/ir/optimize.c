/* The optimiser's pipeline, and its choice of which ifs and loops to straighten. The builder does the rest. */
#include "ir/copier.h"
#include "ir/facts.h"
#include "ir/rounds.h"

enum {
    DEFAULT_FLATTEN_COST = 24,
    DEFAULT_UNROLL_COST = 64,
    INDEXING_UNROLL_FACTOR = 128, /* indexing a local array is dear in a loop, and free once it is unrolled */
    MAX_STRAIGHTENINGS = 3
};

enum {
    HAS_GRADIENT = 1 << 0,
    HAS_BREAK = 1 << 1, /* out of the block */
    HAS_LOOP = 1 << 2,
    HAS_COMPUTED_SAMPLER = 1 << 3,
    HAS_RELATIVE_READ = 1 << 4,
    HAS_INDEXING = 1 << 5
};

/* Of the live code in a block, at any depth. */
typedef struct Contents {
    int cost, flags;
} Contents;

typedef struct Straightener {
    IrTarget target;
    Contents *contents; /* by the id of an if or a loop */
    RoundCounter *counter;
    bool changed;
} Straightener;

/* Writing to an array at a counter compares it with each index. */
static bool is_index_test(const IrShader *shader, const IrInstr *instr)
{
    return instr->op == IR_EQ && ir_is_constant(shader, instr->args[1].lanes[0], NULL) &&
           ir_is_uniform(shader, instr->args[0].lanes[0]);
}

static Contents contents_of_instr(const IrShader *shader, const IrInstr *instr, bool in_loop)
{
    int flags = ir_op_is(instr->op, IR_GRADIENT) ? HAS_GRADIENT : 0;
    if (ir_op_is(instr->op, IR_SAMPLES))
        return (Contents){2,
                          flags | (ir_is_constant(shader, instr->args[0].lanes[0], NULL) ? 0 : HAS_COMPUTED_SAMPLER)};
    switch (instr->op) {
    case IR_PARAM_AT:
    case IR_REGISTER_AT:
        return (Contents){1, ir_is_uniform(shader, instr->args[0].lanes[0]) ? HAS_RELATIVE_READ : 0};
    case IR_PICK:
        return (Contents){1, ir_is_uniform(shader, instr->args[0].lanes[0]) ? HAS_INDEXING : 0};
    case IR_BREAK:
        return (Contents){0, HAS_BREAK};
    case IR_NEG:
    case IR_ABS:
    case IR_SAT:
    case IR_COPY:
    case IR_JOIN:
    case IR_YIELD:
        return (Contents){0, 0};
    default: /* what is uniform outside loops can be computed ahead */
        return (Contents){in_loop || !instr->width || !ir_is_uniform(shader, ir_lane(instr, 0)), flags};
    }
}

static Contents survey_block(const Copier *copier, const IrBlock *block, bool in_loop)
{
    Straightener *straightener = copier->data;
    Contents all = {0};
    int index_tests = 0;
    IR_EACH (instr, block) {
        if (!ir_any_lane(copier->live, instr))
            continue;
        Contents one;
        if (instr->op == IR_IF || instr->op == IR_LOOP) {
            Contents first = survey_block(copier, &instr->flow->blocks[0], in_loop || instr->op == IR_LOOP);
            Contents second = survey_block(copier, &instr->flow->blocks[1], in_loop);
            one = straightener->contents[instr->id] = (Contents){first.cost + second.cost, first.flags | second.flags};
            one.cost++;
            if (instr->op == IR_LOOP)
                one.flags = (one.flags & ~HAS_BREAK) | HAS_LOOP;
        } else {
            one = contents_of_instr(copier->from, instr, in_loop);
            index_tests += is_index_test(copier->from, instr);
        }
        all = (Contents){all.cost + one.cost, all.flags | one.flags};
    }
    if (index_tests > 1)
        all.flags |= HAS_INDEXING;
    return all;
}

static int cost_limit(int given, int by_default)
{
    return given ? given : by_default;
}

static bool flattens(Copier *copier, const IrInstr *instr)
{
    Straightener *straightener = copier->data;
    const IrTarget *target = &straightener->target;
    Contents contents = straightener->contents[instr->id];
    IrLane condition = instr->args[0].lanes[0];
    bool varies =
        !ir_is_uniform(copier->from, condition) && !ir_is_uniform(copier->builder->shader, copier->map[condition]);
    bool must = target->no_branches || (varies && (target->no_varying_branches || contents.flags & HAS_GRADIENT)) ||
                (contents.flags & HAS_BREAK && copy_flattens_breaks(copier));
    bool pays = instr->flow->hint == IR_HINT_NONE && !(contents.flags & HAS_LOOP) &&
                contents.cost <= cost_limit(target->flatten_cost, DEFAULT_FLATTEN_COST);
    return must || pays || instr->flow->hint == IR_HINT_FLAT;
}

static bool must_unroll(const Copier *copier, const IrInstr *loop)
{
    const Straightener *straightener = copier->data;
    const IrTarget *target = &straightener->target;
    int flags = straightener->contents[loop->id].flags;
    return target->no_loops || loop->flow->hint == IR_HINT_FLAT || loop->flow->max_rounds ||
           flags & HAS_COMPUTED_SAMPLER || (target->no_relative_reads && flags & HAS_RELATIVE_READ) ||
           ((target->no_varying_loops || flags & HAS_GRADIENT) && loop_varies(copier->from, loop));
}

/* The most rounds for which unrolling pays. */
static int rounds_worth_unrolling(const Straightener *straightener, const IrInstr *loop)
{
    Contents contents = straightener->contents[loop->id];
    int budget = cost_limit(straightener->target.unroll_cost, DEFAULT_UNROLL_COST);
    if (loop->flow->hint == IR_HINT_KEEP)
        return 0;
    if (contents.flags & HAS_INDEXING)
        budget = MAX(budget, DEFAULT_UNROLL_COST) * INDEXING_UNROLL_FACTOR;
    else if (contents.flags & HAS_LOOP)
        return 1;
    return MIN(MAX(budget / MAX(contents.cost, 1), 1), IR_MAX_UNROLLED_ROUNDS);
}

/* Whether a loop would be the same for every vertex if it had only its first break, which stands in an if of its own
 * at the top of the body. */
static bool is_counted_with_early_exits(const IrShader *shader, const IrInstr *loop)
{
    const IrInstr *test = loop->flow->break_count > 1 ? loop->flow->breaks[0]->block->owner : loop;
    return test != loop && test->block->owner == loop && ir_is_uniform(shader, test->args[0].lanes[0]) &&
           loop->flow->blocks[0].last->op == IR_YIELD;
}

static int unrolls(Copier *copier, const IrInstr *loop)
{
    Straightener *straightener = copier->data;
    if (!straightener->counter)
        straightener->counter = round_counter(copier->builder->job, copier->builder->arena, copier->from,
                                              copier->builder->shader, copier->map);
    bool must = must_unroll(copier, loop);
    int max_rounds = loop->flow->max_rounds;
    int limit = max_rounds ? max_rounds - 1
                : must     ? IR_MAX_UNROLLED_ROUNDS
                           : rounds_worth_unrolling(straightener, loop);
    int copies = rounds_to_break(straightener->counter, loop, limit) + 1;
    if (!copies && must)
        copies = max_rounds ? max_rounds : MAX(rounds_to_overrun(straightener->counter, loop, limit), 0);
    if (!copies && straightener->target.no_varying_loops && is_counted_with_early_exits(copier->from, loop))
        copies = KEEP_FIRST_BREAK;
    straightener->changed |= copies > 0;
    return copies;
}

static void check_samplers(Job *job, const IrShader *shader)
{
    for (uint32_t id = 1; id < shader->count; id++) {
        const IrInstr *instr = shader->instrs[id];
        if (ir_op_is(instr->op, IR_SAMPLES) && !ir_is_constant(shader, instr->args[0].lanes[0], NULL))
            job_fail(job, instr->pos, CODE_SAMPLER_NOT_CONSTANT,
                     "which sampler this reads must be known when the shader is compiled");
    }
}

static bool has_flow(const IrShader *shader)
{
    IR_EACH (instr, &shader->body)
        if (instr->op == IR_IF || instr->op == IR_LOOP)
            return true;
    return false;
}

/* Returns whether a loop was unrolled, after which there may be more to do. */
static bool straighten(Job *job, Arena *arena, const IrShader **shader, const IrTarget *target)
{
    Straightener straightener = {*target, .contents = NEW_ARRAY(arena, Contents, (*shader)->count)};
    Copier copier = {ir_builder(job, arena, (*shader)->stage),
                     *shader,
                     ir_find_live(arena, *shader),
                     .flattens = flattens,
                     .unrolls = unrolls,
                     .data = &straightener,
                     .loops_end = target->no_varying_loops};
    copier.builder->rewrites = target->rewrites;
    survey_block(&copier, &(*shader)->body, false);
    copy_shader(&copier);
    *shader = ir_finish(copier.builder, "straighten");
    return straightener.changed;
}

IrShader *ir_optimize(Job *job, Arena *arena, const IrShader *shader, const IrTarget *target)
{
    static const IrTarget DEFAULTS = {0};
    for (int i = 0; i < MAX_STRAIGHTENINGS && has_flow(shader); i++)
        if (!straighten(job, arena, &shader, target ? target : &DEFAULTS))
            break;
    IrShader *result = ir_prune(job, arena, shader);
    check_samplers(job, result);
    return result;
}
