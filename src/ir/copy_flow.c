/* Copying ifs and loops: as they are, or flattened and unrolled.
 *
 * Straightened code always runs, so the scopes around it decide what counts: a value is chosen by a select, and a kill
 * or a break is put under the conditions that led to it. */
#include "ir/building.h"
#include "ir/copier.h"
#include "ir/facts.h"

typedef enum ScopeKind { FLAT_ARM, KEPT_LOOP, FLAT_LOOP } ScopeKind;

/* The lanes of a join that are copied, and what stands for them. */
typedef struct Passing {
    const IrInstr *carried, *after; /* the joins in and after the loop; an if has only the second */
    int components[4], width;
    IrVariable variable; /* where control flow is kept */
    IrVec value, result; /* where it is not: so far, and on leaving a loop */
} Passing;

typedef struct Passings {
    Passing *items;
    int count;
} Passings;

struct Scope {
    Scope *outer;
    ScopeKind kind;
    IrLane condition; /* of an arm: its if's; of a flat loop: whether it has been left */
    bool negated;     /* the code counts where the condition does not hold */
    Passings passings;
    const IrInstr *kept_break; /* of a flat loop that is not unrolled */
};

static Scope *innermost_loop(const Copier *copier)
{
    Scope *scope = copier->scope;
    while (scope && scope->kind == FLAT_ARM)
        scope = scope->outer;
    return scope;
}

bool copy_flattens_breaks(const Copier *copier)
{
    const Scope *loop = innermost_loop(copier);
    return loop && loop->kind == FLAT_LOOP;
}

/* Whether code at this place counts, as far as the scopes inside `outermost` go. */
static IrVec reaches_here(const Copier *copier, const Scope *scope, const Scope *outermost)
{
    IrBuilder *builder = copier->builder;
    build_spend(builder, 1);
    if (scope == outermost)
        return ir_number(builder, 1);
    IrVec outer = reaches_here(copier, scope->outer, outermost), condition = ir_scalar(scope->condition);
    if (scope->kind == KEPT_LOOP)
        return outer;
    if (scope->negated)
        condition = ir_unary(builder, IR_NOT, condition);
    return ir_equals(builder->shader, outer.lanes[0], 1) ? condition : ir_binary(builder, IR_AND, outer, condition);
}

/* ---- Joins ---- */

/* Whether a loop passes a lane around and out unchanged. */
static bool is_invariant(const IrInstr *loop, const IrInstr *carried, int component)
{
    const IrInstr *end = loop->flow->blocks[0].last;
    bool same = end->args[carried->join.index].lanes[component] == ir_lane(carried, component);
    for (int i = 0; same && i < loop->flow->break_count; i++)
        same = loop->flow->breaks[i]->args[carried->join.index].lanes[component] == ir_lane(carried, component);
    return same;
}

static Passings find_passings(Copier *copier, const IrInstr *owner)
{
    int count = 0;
    for (const IrInstr *join = owner->next; join && join->op == IR_JOIN; join = join->next)
        count++;
    build_spend(copier->builder, (uint64_t)count * (STEPS_PER_NOTE + (uint64_t)owner->flow->break_count));
    Passings passings = {NEW_ARRAY(copier->builder->arena, Passing, count), 0};
    const IrInstr *carried = owner->op == IR_LOOP ? owner->flow->blocks[0].first : NULL;
    for (const IrInstr *after = owner->next; count--; after = after->next, carried = carried ? carried->next : NULL) {
        Passing passing = {carried, .after = after};
        for (int i = 0; i < after->width; i++) {
            if (!copier->live[ir_lane(after, i)] && !(carried && copier->live[ir_lane(carried, i)]))
                continue;
            if (carried && is_invariant(owner, carried, i))
                copier->map[ir_lane(carried, i)] = copier->map[ir_lane(after, i)] =
                    copier->map[owner->args[after->join.index].lanes[i]];
            else
                passing.components[passing.width++] = i;
        }
        if (passing.width)
            passings.items[passings.count++] = passing;
    }
    return passings;
}

/* What a loop, a yield or a break gives to a join. */
static IrVec passed_value(const Copier *copier, const IrInstr *giver, const Passing *passing)
{
    IrVec value = {{0}};
    for (int i = 0; i < passing->width; i++)
        value.lanes[i] = copier->map[giver->args[passing->after->join.index].lanes[passing->components[i]]];
    return value;
}

static void map_join(Copier *copier, const IrInstr *join, const Passing *passing, IrVec value)
{
    for (int i = 0; i < passing->width; i++) {
        copier->map[ir_lane(join, passing->components[i])] = value.lanes[i];
        IrInstr *def = copier->builder->shader->instrs[value.lanes[i] >> 2];
        if (!def->name && def->block)
            def->name = join->name;
    }
}

static void make_variables(Copier *copier, Passings passings)
{
    for (Passing *passing = passings.items; passing < passings.items + passings.count; passing++)
        passing->variable = ir_variable(copier->builder, passing->width, passing->after->name);
}

static void store_passed(Copier *copier, const IrInstr *giver, Passings passings)
{
    for (const Passing *passing = passings.items; passing < passings.items + passings.count; passing++)
        ir_store(copier->builder, passing->variable, passed_value(copier, giver, passing));
}

static void load_joins(Copier *copier, Passings passings, bool carried)
{
    for (const Passing *passing = passings.items; passing < passings.items + passings.count; passing++)
        map_join(copier, carried ? passing->carried : passing->after, passing,
                 ir_load(copier->builder, passing->variable));
}

static void keep_passed(const Copier *copier, const IrInstr *giver, Passings passings)
{
    for (Passing *passing = passings.items; passing < passings.items + passings.count; passing++)
        passing->value = passed_value(copier, giver, passing);
}

/* ---- Ifs ---- */

static bool keep_if(Copier *copier, const IrInstr *instr, IrLane condition, Passings passings)
{
    bool broke[2];
    make_variables(copier, passings);
    ir_if(copier->builder, condition, instr->flow->hint);
    for (int arm = 0; arm < 2; arm++) {
        if (arm)
            ir_else(copier->builder);
        const IrBlock *block = &instr->flow->blocks[arm];
        if (!(broke[arm] = copy_block(copier, block)))
            store_passed(copier, block->last, passings);
    }
    copier->builder->pos = instr->pos;
    ir_end_if(copier->builder);
    load_joins(copier, passings, false);
    return broke[0] && broke[1];
}

static bool copy_arm_alone(Copier *copier, const IrBlock *block, Passings passings)
{
    if (copy_block(copier, block))
        return true;
    for (const Passing *passing = passings.items; passing < passings.items + passings.count; passing++)
        map_join(copier, passing->after, passing, passed_value(copier, block->last, passing));
    return false;
}

static bool flatten_if(Copier *copier, const IrInstr *instr, IrLane condition, Passings passings)
{
    Scope scope = {copier->scope, FLAT_ARM, .condition = condition};
    const IrBlock *blocks = instr->flow->blocks;
    copier->scope = &scope;
    bool then_broke = copy_block(copier, &blocks[0]);
    if (!then_broke)
        keep_passed(copier, blocks[0].last, passings);
    scope.negated = true;
    bool else_broke = copy_block(copier, &blocks[1]);
    copier->scope = scope.outer;
    copier->builder->pos = instr->pos;
    for (const Passing *passing = passings.items; passing < passings.items + passings.count; passing++) {
        IrVec value = then_broke ? ir_splat(ir_undefined(copier->builder), passing->width) : passing->value;
        if (!else_broke) {
            IrVec other = passed_value(copier, blocks[1].last, passing);
            value = then_broke ? other : ir_select(copier->builder, ir_scalar(condition), value, other);
        }
        map_join(copier, passing->after, passing, value);
    }
    return false;
}

static bool copy_if(Copier *copier, const IrInstr *instr)
{
    IrLane condition = copier->map[instr->args[0].lanes[0]];
    Passings passings = find_passings(copier, instr);
    int traits = copier->builder->shader->facts[condition].traits;
    copier->builder->pos = instr->pos;
    if (traits & TRAIT_CONSTANT)
        return copy_arm_alone(copier, &instr->flow->blocks[(traits & TRAIT_ZERO) != 0], passings);
    if (copier->flattens && copier->flattens(copier, instr))
        return flatten_if(copier, instr, condition, passings);
    return keep_if(copier, instr, condition, passings);
}

/* ---- Loops ---- */

/* Each `value` is the loop's result, unless the loop has been left before. */
static void offer_results(Copier *copier, const Scope *loop)
{
    for (Passing *passing = loop->passings.items; passing < loop->passings.items + loop->passings.count; passing++)
        passing->result = ir_select(copier->builder, ir_scalar(loop->condition), passing->result, passing->value);
}

static void copy_break(Copier *copier, const IrInstr *instr)
{
    IrBuilder *builder = copier->builder;
    Scope *loop = innermost_loop(copier);
    builder->pos = instr->pos;
    build_spend(builder, STEPS_PER_LANE * (uint64_t)loop->passings.count);
    IrVec taken = reaches_here(copier, copier->scope, loop);
    if (loop->kind == FLAT_LOOP && instr != loop->kept_break) {
        keep_passed(copier, instr, loop->passings);
        offer_results(copier, loop);
        bool first = ir_equals(builder->shader, loop->condition, 0);
        loop->condition = (first ? taken : ir_binary(builder, IR_OR, ir_scalar(loop->condition), taken)).lanes[0];
        return;
    }
    bool guarded = copier->scope != loop;
    if (guarded)
        ir_if(builder, taken.lanes[0], IR_HINT_NONE);
    store_passed(copier, instr, loop->passings);
    ir_break(builder);
    if (guarded)
        ir_end_if(builder);
}

/* A loop that the source would have skipped might never end, so it is left at once. */
static void leave_if_skipped(Copier *copier, const IrInstr *loop)
{
    IrVec wanted = reaches_here(copier, copier->scope, NULL);
    const IrShader *shader = copier->builder->shader;
    if (copier->loops_end || ir_equals(shader, wanted.lanes[0], 1))
        return;
    build_spend(copier->builder, ir_loop_size(loop));
    if (ir_has_gradient(&loop->flow->blocks[0]) ||
        ir_count_rounds(copier->builder->job, copier->builder->arena, copier->from, loop, IR_MAX_UNROLLED_ROUNDS) >= 0)
        return;
    ir_break_if(copier->builder, ir_unary(copier->builder, IR_NOT, wanted).lanes[0]);
}

static void keep_loop(Copier *copier, const IrInstr *loop, Passings passings)
{
    const IrBlock *body = &loop->flow->blocks[0];
    make_variables(copier, passings);
    store_passed(copier, loop, passings);
    ir_loop(copier->builder, loop->flow->hint, loop->flow->max_rounds);
    load_joins(copier, passings, true);
    leave_if_skipped(copier, loop);
    Scope scope = {copier->scope, KEPT_LOOP, .passings = passings};
    copier->scope = &scope;
    if (!copy_block(copier, body))
        store_passed(copier, body->last, passings);
    copier->scope = scope.outer;
    copier->builder->pos = loop->pos;
    ir_end_loop(copier->builder);
    load_joins(copier, passings, false);
}

/* Its first break opens the body. The others set a flag, and put their values by until the loop has ended. */
static void keep_first_break(Copier *copier, const IrInstr *loop, Passings passings)
{
    IrBuilder *builder = copier->builder;
    IrVariable left = ir_variable(builder, 1, NULL), results = left + 1;
    make_variables(copier, passings);
    make_variables(copier, passings); /* the first set is `results` */
    ir_store(builder, left, ir_number(builder, 0));
    store_passed(copier, loop, passings);
    ir_loop(builder, loop->flow->hint, 0);
    load_joins(copier, passings, true);
    Scope scope = {copier->scope, FLAT_LOOP, ir_load(builder, left).lanes[0], true, passings, loop->flow->breaks[0]};
    for (int i = 0; i < passings.count; i++)
        passings.items[i].result = ir_load(builder, results + (IrVariable)i);
    copier->scope = &scope;
    bool always_breaks = copy_block(copier, &loop->flow->blocks[0]);
    if (!always_breaks)
        store_passed(copier, loop->flow->blocks[0].last, passings);
    copier->scope = scope.outer;
    ir_store(builder, left, ir_scalar(scope.condition));
    for (int i = 0; i < passings.count; i++)
        ir_store(builder, results + (IrVariable)i, passings.items[i].result);
    if (always_breaks)
        ir_break(builder);
    ir_end_loop(builder);
    for (int i = 0; i < passings.count; i++)
        map_join(copier, passings.items[i].after, &passings.items[i],
                 ir_select(builder, ir_load(builder, left), ir_load(builder, results + (IrVariable)i),
                           ir_load(builder, passings.items[i].variable)));
}

static void unroll_loop(Copier *copier, const IrInstr *loop, Passings passings, int rounds)
{
    const IrBlock *body = &loop->flow->blocks[0];
    Scope scope = {copier->scope, FLAT_LOOP, ir_constant(copier->builder, 0), true, .passings = passings};
    Passing *end = passings.items + passings.count;
    copier->scope = &scope;
    keep_passed(copier, loop, passings);
    for (Passing *passing = passings.items; passing < end; passing++)
        passing->result = passing->value;
    bool broke = false;
    for (int round = 0; round < rounds && !broke; round++) {
        for (const Passing *passing = passings.items; passing < end; passing++)
            map_join(copier, passing->carried, passing, passing->value);
        if (copier->visited > IR_MAX_UNROLLING_WORK)
            job_fail(copier->builder->job, loop->pos, CODE_LIMIT, "unrolling this loop passes the limit of %d steps",
                     IR_MAX_UNROLLING_WORK);
        if (!(broke = copy_block(copier, body)))
            keep_passed(copier, body->last, passings);
    }
    if (!broke)
        offer_results(copier, &scope);
    copier->scope = scope.outer;
    for (const Passing *passing = passings.items; passing < end; passing++)
        map_join(copier, passing->after, passing, passing->result);
}

static void copy_loop(Copier *copier, const IrInstr *loop)
{
    Passings passings = find_passings(copier, loop);
    int rounds = copier->unrolls ? copier->unrolls(copier, loop) : KEEP_LOOP;
    copier->builder->pos = loop->pos;
    if (rounds == KEEP_LOOP)
        keep_loop(copier, loop, passings);
    else if (rounds == KEEP_FIRST_BREAK)
        keep_first_break(copier, loop, passings);
    else
        unroll_loop(copier, loop, passings, rounds);
}

static void copy_kill(Copier *copier, const IrInstr *kill)
{
    IrBuilder *builder = copier->builder;
    builder->pos = kill->pos;
    IrVec counts = reaches_here(copier, copier->scope, NULL), value = copy_lanes(copier, kill->args[0]);
    value = ir_select(builder, counts, value, ir_number(builder, 0));
    copy_with_args(copier, kill, &value);
}

bool copy_block(Copier *copier, const IrBlock *block)
{
    IR_EACH (instr, block) {
        copier->visited++;
        build_spend(copier->builder, STEPS_PER_ARGUMENT);
        bool live = copier->live[ir_lane(instr, 0)];
        switch (instr->op) {
        case IR_JOIN:
        case IR_YIELD:
            break;
        case IR_IF:
            if (live && copy_if(copier, instr))
                return true;
            break;
        case IR_LOOP:
            if (live)
                copy_loop(copier, instr);
            break;
        case IR_BREAK:
            copy_break(copier, instr);
            return true;
        case IR_KILL:
            copy_kill(copier, instr);
            break;
        default:
            copy_value(copier, instr);
        }
    }
    return false;
}
