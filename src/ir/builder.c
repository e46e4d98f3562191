/* Making values: each is folded, rewritten or found among earlier work before an instruction is spent on it. */
#include "ir/building.h"
#include "ir/evaluate.h"
#include "ir/facts.h"
#include "ir/work.h"

#include <assert.h>
#include <math.h>

enum { FIRST_CAPACITY = 128, FIRST_KNOWN_CAPACITY = 256 };

void build_grow_tables(IrBuilder *builder)
{
    IrShader *shader = builder->shader;
    size_t old = builder->state->capacity, new = MAX(old * 2, FIRST_CAPACITY);
    if (old >= IR_MAX_INSTRUCTIONS)
        job_fail(builder->job, builder->pos, CODE_LIMIT,
                 "with calls inlined and loops unrolled, the shader passes the limit of %d operations",
                 IR_MAX_INSTRUCTIONS);
    shader->instrs = arena_grow(builder->arena, shader->instrs, old * sizeof(IrInstr *), new * sizeof(IrInstr *));
    shader->facts = arena_grow(builder->arena, shader->facts, old * sizeof(IrFacts[4]), new * sizeof(IrFacts[4]));
    builder->state->capacity = (uint32_t) new;
}

IrBuilder *ir_builder(Job *job, Arena *arena, efg_stage stage)
{
    IrBuilder *builder = NEW(arena, IrBuilder);
    *builder = (IrBuilder){job, arena, NEW(arena, IrShader), .state = NEW(arena, IrBuilderState)};
    IrShader *shader = builder->shader;
    *shader = (IrShader){stage, .body.open = true, .count = 1};
    builder->state->block = &shader->body;
    builder->state->known = NEW_ARRAY(arena, Known, FIRST_KNOWN_CAPACITY);
    builder->state->known_capacity = FIRST_KNOWN_CAPACITY;
    build_grow_tables(builder);
    build_spend(builder, STEPS_PER_BUILDER);
    shader->instrs[0] = NULL;
    shader->facts[0] = (IrFacts){.flags = IR_WHOLE | IR_UNIFORM, .traits = TRAIT_CONSTANT};
    return builder;
}

IrShader *ir_finish(IrBuilder *builder, const char *pass)
{
    assert(!builder->state->frames.count);
#ifdef NDEBUG
    (void)pass;
#else
    ir_validate(builder->job, builder->shader, pass);
#endif
    return builder->shader;
}

/* ---- The table of known work ---- */

static void grow_known(IrBuilder *builder)
{
    IrBuilderState *state = builder->state;
    const Known *old = state->known, *end = old + state->known_capacity;
    state->known_capacity *= 4;
    state->known = NEW_ARRAY(builder->arena, Known, state->known_capacity);
    for (uint32_t mask = state->known_capacity - 1; old < end; old++) {
        if (!old->lane)
            continue;
        uint32_t at = old->hash;
        while (state->known[at & mask].lane)
            at++;
        state->known[at & mask] = *old;
    }
}

/* Leaves room for the lanes of one more instruction. */
static inline void reserve_known(IrBuilder *builder)
{
    if (builder->state->known_count >= builder->state->known_capacity / 2)
        grow_known(builder);
}

static void remember(IrBuilderState *state, Known *entry, uint32_t hash, IrLane lane)
{
    state->known_count += !entry->lane;
    *entry = (Known){hash, lane};
}

/* For an instruction that is not lanewise: an equal one that is in sight, or else a new one. */
static IrInstr *find_or_build(IrBuilder *builder, const IrInstr *wanted, const IrVec *args)
{
    IrBuilderState *state = builder->state;
    build_spend(builder, STEPS_PER_LANE + STEPS_PER_ARGUMENT * (uint64_t)wanted->arg_count);
    reserve_known(builder);
    uint32_t hash = ir_hash_work(wanted, args);
    Known *entry;
    for (uint32_t at = hash; (entry = &state->known[at & (state->known_capacity - 1)])->lane; at++) {
        build_spend(builder, 1);
        if (entry->hash != hash || !ir_same_work(ir_def(builder->shader, entry->lane), wanted, args))
            continue;
        if (build_can_see(builder, entry->lane))
            return builder->shader->instrs[entry->lane >> 2];
        break;
    }
    IrInstr *instr = build_instr(builder, wanted->op, wanted->width, wanted->arg_count);
    uint32_t id = instr->id;
    *instr = *wanted;
    instr->id = id;
    instr->pos = builder->pos;
    for (int i = 0; i < wanted->arg_count; i++)
        instr->args[i] = args[i];
    if (!ir_op_is(instr->op, IR_LEAF))
        block_append(state->block, instr);
    facts_derive(builder->shader, instr);
    remember(state, entry, hash, ir_lane(instr, 0));
    return instr;
}

/* ---- Leaves ---- */

IrLane ir_undefined(IrBuilder *builder)
{
    if (!builder->state->undefined)
        builder->state->undefined = ir_lane(find_or_build(builder, &(IrInstr){IR_UNDEFINED, .width = 1}, NULL), 0);
    return builder->state->undefined;
}

IrLane ir_constant(IrBuilder *builder, double value)
{
    bool is_small = value >= 0 && value < SMALL_CONSTANTS && value == (int)value;
    IrLane lane = 0, *kept = is_small ? &builder->state->small_constants[(int)value] : &lane;
    if (!*kept) {
        IrInstr wanted = {IR_CONSTANT, .width = 1, .constant = value == 0 ? 0 : value};
        *kept = ir_lane(find_or_build(builder, &wanted, NULL), 0);
    }
    return *kept;
}

IrVec ir_input(IrBuilder *builder, IrSemantic semantic)
{
    IrInstr *input = find_or_build(builder, &(IrInstr){IR_INPUT, .width = 4, .semantic = semantic}, NULL);
    input->semantic.width = MAX(input->semantic.width, semantic.width);
    input->semantic.centroid |= semantic.centroid;
    return ir_result(input);
}

IrVec ir_state(IrBuilder *builder, int index)
{
    return ir_read(builder, IR_STATE, (IrRead){.slot = index, .type = EFG_TYPE_FLOAT}, 0);
}

/* Takes a whole constant out of an offset and into the slot, as far as the slot stays within the limit. */
static IrLane fold_offset(IrBuilder *builder, IrRead *read, IrLane offset)
{
    const IrShader *shader = builder->shader;
    double known = 0;
    if (shader->facts[offset].traits & TRAIT_CONSTANT) {
        ir_is_constant(shader, offset, &known);
        read->slot = ir_nearest_index(read->slot + round(known), read->limit);
        return 0;
    }
    for (int side = 0; side < 2 && ir_op_of(shader, offset) == IR_ADD; side++) {
        if (ir_is_constant(shader, ir_operand(shader, offset, side), &known) && known == floor(known) && known > 0 &&
            read->slot + known < read->limit) {
            read->slot += (int)known;
            return ir_operand(shader, offset, !side);
        }
    }
    return offset;
}

IrVec ir_read(IrBuilder *builder, IrOp op, IrRead read, IrLane offset)
{
    if (offset && (offset = fold_offset(builder, &read, offset)))
        op = op == IR_PARAM ? IR_PARAM_AT : IR_REGISTER_AT;
    IrVec arg = ir_scalar(offset);
    return ir_result(find_or_build(builder, &(IrInstr){op, .width = 4, .arg_count = offset != 0, .read = read}, &arg));
}

/* ---- Lanewise operations ---- */

/* No lane and the undefined lane count as 0. */
static double constant_value(const IrShader *shader, IrLane lane)
{
    return shader->facts[lane].op == IR_CONSTANT ? ir_def(shader, lane)->constant : 0;
}

/* The lane's value, if constants or ranges settle it; otherwise no lane. */
static IrLane fold_lane(IrBuilder *builder, IrOp op, IrLane a, IrLane b, IrLane c, IrFacts *facts)
{
    const IrShader *shader = builder->shader;
    const IrFacts *x = &shader->facts[a], *y = &shader->facts[b];
    if (op == IR_COPY)
        return a;
    if (op == IR_SELECT && x->traits & TRAIT_CONSTANT)
        return x->traits & TRAIT_ZERO ? c : b;
    if (x->traits & y->traits & shader->facts[c].traits & TRAIT_CONSTANT)
        return ir_constant(builder, ir_compute(op, constant_value(shader, a), constant_value(shader, b), 0));
    *facts = facts_of_op(shader, op, a, b, c);
    if (builder->rewrites == IR_REWRITE_NONE)
        return 0;
    if ((op == IR_MIN || op == IR_MAX) && (x->high <= y->low || y->high <= x->low))
        return (x->high <= y->low) == (op == IR_MIN) ? a : b;
    return facts->low == facts->high && facts->flags & IR_WHOLE ? ir_constant(builder, facts->low) : 0;
}

static bool computes(const IrShader *shader, IrLane lane, IrOp op, IrLane a, IrLane b, IrLane c)
{
    const IrInstr *def = ir_def(shader, lane);
    if (def->op != op)
        return false;
    IrLane has[3];
    ir_operands(def, ir_component(lane), has);
    return ((has[0] == a && has[1] == b) || (ir_op_is(op, IR_COMMUTES) && has[0] == b && has[1] == a)) && has[2] == c;
}

/* The lane that already holds this work, or a new one of `*instr`, which is made when first needed. */
static IrLane find_or_add_lane(IrBuilder *builder, IrInstr **instr, IrOp op, const IrLane operands[3],
                               const IrFacts *facts)
{
    IrBuilderState *state = builder->state;
    IrLane a = operands[0], b = operands[1], c = operands[2];
    bool swap = a < b && ir_op_is(op, IR_COMMUTES);
    uint32_t hash = (uint32_t)ir_mix(op + ((uint64_t)c << 8), swap ? b : a, swap ? a : b);
    Known *entry;
    for (uint32_t at = hash; (entry = &state->known[at & (state->known_capacity - 1)])->lane; at++) {
        if (entry->hash != hash || !computes(builder->shader, entry->lane, op, a, b, c))
            continue;
        if (build_can_see(builder, entry->lane))
            return entry->lane;
        break;
    }
    if (!*instr)
        *instr = build_empty_lanewise(builder, op);
    IrLane lane = build_add_lane(builder, *instr, operands, facts);
    remember(state, entry, hash, lane);
    return lane;
}

/* All three arguments are as wide as the result, or empty. */
static IrVec build_lanewise(IrBuilder *builder, IrOp op, const IrVec args[3], int width)
{
    IrVec result = {{0}};
    IrFacts facts[4];
    int open_lanes = 0;
    build_spend(builder, STEPS_PER_LANE * (uint64_t)width);
    for (int i = 0; i < width; i++) {
        result.lanes[i] = fold_lane(builder, op, args[0].lanes[i], args[1].lanes[i], args[2].lanes[i], &facts[i]);
        open_lanes += !result.lanes[i];
    }
    if (!open_lanes)
        return result;
    build_spend(builder, 2 * STEPS_PER_LANE * (uint64_t)open_lanes);
    if (builder->rewrites != IR_REWRITE_NONE)
        rewrite_lanes(builder, op, args, width, &result);
    reserve_known(builder);
    IrInstr *instr = NULL;
    for (int i = 0; i < width; i++) {
        const IrLane operands[3] = {args[0].lanes[i], args[1].lanes[i], args[2].lanes[i]};
        if (!result.lanes[i])
            result.lanes[i] = find_or_add_lane(builder, &instr, op, operands, &facts[i]);
    }
    return result;
}

IrVec ir_lanewise(IrBuilder *builder, IrOp op, const IrVec *args)
{
    assert(ir_op_is(op, IR_LANEWISE));
    IrVec wide[3] = {{{0}}};
    int count = IR_OP_INFO[op].arg_count, width = 1;
    for (int i = 0; i < count; i++)
        if (args[i].lanes[1])
            width = ir_width(args[i]);
    for (int i = 0; i < count; i++) {
        wide[i] = args[i].lanes[1] ? args[i] : ir_splat(args[i].lanes[0], width);
        assert(ir_width(wide[i]) == width);
    }
    return build_lanewise(builder, op, wide, width);
}

IrVec ir_unary(IrBuilder *builder, IrOp op, IrVec a)
{
    assert(IR_OP_INFO[op].arg_count == 1);
    return ir_lanewise(builder, op, &a);
}

IrVec ir_binary(IrBuilder *builder, IrOp op, IrVec a, IrVec b)
{
    assert(IR_OP_INFO[op].arg_count == 2);
    return ir_lanewise(builder, op, (IrVec[]){a, b});
}

IrVec ir_select(IrBuilder *builder, IrVec condition, IrVec if_true, IrVec if_false)
{
    return ir_lanewise(builder, IR_SELECT, (IrVec[]){condition, if_true, if_false});
}

/* ---- Other values ---- */

IrVec ir_dot(IrBuilder *builder, IrVec a, IrVec b)
{
    const IrShader *shader = builder->shader;
    int width = MAX(ir_width(a), ir_width(b)), count = 0, common = TRAIT_CONSTANT;
    IrVec args[2] = {{{0}}};
    double sum = 0;
    for (int i = 0; i < width; i++) {
        IrLane x = a.lanes[a.lanes[1] ? i : 0], y = b.lanes[b.lanes[1] ? i : 0];
        if ((shader->facts[x].traits | shader->facts[y].traits) & TRAIT_ZERO)
            continue;
        common &= shader->facts[x].traits & shader->facts[y].traits;
        sum += constant_value(shader, x) * constant_value(shader, y);
        args[0].lanes[count] = x;
        args[1].lanes[count++] = y;
    }
    if (common)
        return ir_number(builder, sum);
    if (count == 1)
        return ir_mul(builder, args[0], args[1]);
    if (args[0].lanes[0] > args[1].lanes[0] && !ir_is_uniform(shader, args[1].lanes[0])) /* a . b is b . a */
        return ir_result(
            find_or_build(builder, &(IrInstr){IR_DOT, .width = 1, .arg_count = 2}, (IrVec[]){args[1], args[0]}));
    return ir_result(find_or_build(builder, &(IrInstr){IR_DOT, .width = 1, .arg_count = 2}, args));
}

IrVec ir_noise(IrBuilder *builder, IrVec point)
{
    return ir_result(find_or_build(builder, &(IrInstr){IR_NOISE, .width = 1, .arg_count = 1}, &point));
}

IrVec ir_pick(IrBuilder *builder, IrLane index, const IrVec *elements, int count)
{
    if (builder->shader->facts[index].traits & TRAIT_CONSTANT)
        return elements[ir_nearest_index(constant_value(builder->shader, index), count)];
    build_spend(builder, STEPS_PER_ARGUMENT * (uint64_t)count);
    IrVec result = elements[0], *args = NEW_ARRAY(builder->arena, IrVec, count + 1);
    int components[4], width = 0;
    for (int i = 0; i < ir_width(result); i++) {
        int differing = 1;
        while (differing < count && elements[differing].lanes[i] == result.lanes[i])
            differing++;
        if (differing == count)
            continue;
        for (int element = 0; element < count; element++)
            args[element + 1].lanes[width] = elements[element].lanes[i];
        components[width++] = i;
    }
    if (!width)
        return result;
    args[0] = ir_scalar(index);
    const IrInstr *pick = find_or_build(builder, &(IrInstr){IR_PICK, .width = width, .arg_count = count + 1}, args);
    for (int i = 0; i < width; i++)
        result.lanes[components[i]] = ir_lane(pick, i);
    return result;
}

IrVec ir_sample(IrBuilder *builder, IrOp op, efg_texture_kind texture, const IrVec *args)
{
    assert(ir_op_is(op, IR_SAMPLES));
    IrInstr wanted = {op, .width = 4, .arg_count = IR_OP_INFO[op].arg_count, .texture = texture};
    return ir_result(find_or_build(builder, &wanted, args));
}

/* ---- Statements ---- */

/* `a < 0 ? -1 : 0` is below 0 just where a is. */
static IrLane simplest_to_kill_on(const IrShader *shader, IrLane lane)
{
    if (ir_op_of(shader, lane) != IR_SELECT)
        return lane;
    IrLane condition = ir_operand(shader, lane, 0);
    bool same = ir_op_of(shader, condition) == IR_GE && ir_equals(shader, ir_operand(shader, condition, 1), 0) &&
                shader->facts[ir_operand(shader, lane, 1)].low >= 0 &&
                shader->facts[ir_operand(shader, lane, 2)].high < 0;
    return same ? ir_operand(shader, condition, 0) : lane;
}

void ir_kill(IrBuilder *builder, IrVec value)
{
    IrVec tested = {{0}};
    for (int i = 0, count = 0; i < ir_width(value); i++) {
        IrLane lane = simplest_to_kill_on(builder->shader, value.lanes[i]);
        bool repeats = lane == tested.lanes[0] || lane == tested.lanes[1] || lane == tested.lanes[2];
        if (builder->shader->facts[lane].low < 0 && !repeats)
            tested.lanes[count++] = lane;
    }
    if (tested.lanes[0])
        find_or_build(builder, &(IrInstr){IR_KILL, .arg_count = 1}, &tested);
}

void ir_output(IrBuilder *builder, IrSemantic semantic, IrVec value)
{
    IrInstr *output = build_instr(builder, IR_OUTPUT, 0, 1);
    output->semantic = semantic;
    output->args[0] = value;
    block_append(builder->state->block, output);
}
