/* The course of the lowering: the pixel stage first, since what it reads decides what the vertex stage must write. */
#include "emit/lowering.h"

/* Direct3D ends any loop after this many rounds, so no shader can hang. Counted loops may be longer: fxc nests or
 * unrolls them. */
enum { MOST_ROUNDS = 255, MOST_COUNTED_ROUNDS = 4096, TEXTURE_COORDINATES = 8 };

static void pass_through(IrBuilder *builder, efg_usage usage, int count)
{
    for (int index = 0; index < count; index++) {
        IrSemantic semantic = {usage, index, 4, false};
        ir_output(builder, semantic, ir_input(builder, semantic));
    }
}

static const IrShader *pass_through_stage(Job *job, Arena *arena, efg_stage stage)
{
    IrBuilder *builder = ir_builder(job, arena, stage);
    pass_through(builder, EFG_USAGE_COLOR, stage == EFG_STAGE_VERTEX ? 2 : 1);
    if (stage == EFG_STAGE_VERTEX) {
        pass_through(builder, EFG_USAGE_POSITION, 1);
        pass_through(builder, EFG_USAGE_TEXCOORD, TEXTURE_COORDINATES);
    }
    return ir_finish(builder, "pass through");
}

/* A parameter may lie in several register sets. Its longest binding serves every read. */
static const int *index_bindings(Arena *arena, const Shader *shader)
{
    if (!shader || !shader->constants.count)
        return NULL;
    const ConstantBinding *constants = shader->constants.items;
    int *bindings = NEW_ARRAY(arena, int, shader->effect->parameters.count);
    for (int i = 0; i < shader->constants.count; i++) {
        int *best = &bindings[constants[i].parameter];
        if (!*best || constants[i].count > constants[*best - 1].count)
            *best = i + 1;
    }
    return bindings;
}

/* Reads the register at `offset` from `read.slot`, or zeros if that is outside `first` to `read.limit`. */
static IrVec read_within(IrBuilder *builder, IrRead read, int first, IrVec offset)
{
    IrFacts facts = builder->shader->facts[offset.lanes[0]];
    bool may_be_above = facts.high >= (float)(read.limit - read.slot);
    if (!may_be_above)
        read.limit = read.slot + (int)MAX(facts.high, 0) + 1;
    if (facts.low < 0 && read.slot > first) {
        offset = ir_add(builder, offset, ir_number(builder, read.slot - first));
        read.slot = first;
    }
    IrVec safe = facts.low < 0 ? ir_binary(builder, IR_MAX, offset, ir_number(builder, 0)) : offset;
    if (may_be_above)
        safe = ir_binary(builder, IR_MIN, safe, ir_number(builder, read.limit - 1 - read.slot));
    IrVec value = ir_read(builder, IR_REGISTER, read, safe.lanes[0]);
    if (ir_same(safe, offset))
        return value;
    return ir_select(builder, ir_binary(builder, IR_EQ, safe, offset), value, ir_number(builder, 0));
}

static IrVec lower_read(Lowering *lowering, const IrInstr *instr, const IrVec *args)
{
    IrBuilder *builder = lowering->builder;
    IrRead read = {.slot = instr->read.slot, .limit = instr->read.limit, .type = instr->read.type};
    int first = 0, end = MAX(read.slot + 1, read.limit);
    if (instr->op != IR_REGISTER_AT) {
        int place = lowering->bindings ? lowering->bindings[instr->read.parameter] : 0;
        ConstantBinding binding = place ? lowering->source.shader->constants.items[place - 1] : (ConstantBinding){0};
        if (read.slot >= binding.count)
            return ir_splat(ir_constant(builder, 0), 4);
        first = binding.first_register;
        end = first + MIN(end, binding.count);
        read.slot += first;
    }
    if (instr->op == IR_PARAM)
        return ir_read(builder, IR_REGISTER, (IrRead){.slot = read.slot, .type = read.type}, 0);
    read.limit = end;
    return read_within(builder, read, first, args[0]);
}

/* A killed pixel goes on serving its neighbours' gradients in Direct3D, but not in GLSL. */
static bool has_gradient_after_kill(const IrShader *shader)
{
    bool killed = false, gradient = false;
    for (uint32_t id = 1; id < shader->count; id++) {
        const IrInstr *instr = shader->instrs[id];
        if (instr->op == IR_KILL) {
            killed = true;
            for (const IrBlock *block = instr->block; gradient && block->owner; block = block->owner->block)
                if (block->owner->op == IR_LOOP)
                    return true;
        } else if (ir_op_is(instr->op, IR_GRADIENT)) {
            if (killed)
                return true;
            gradient = true;
        }
    }
    return false;
}

static void defer_kill(Lowering *lowering, IrVec value)
{
    IrVec least = ir_load(lowering->builder, lowering->least_killed);
    for (int i = 0; i < ir_width(value); i++)
        least = ir_binary(lowering->builder, IR_MIN, least, one_lane(value, i));
    ir_store(lowering->builder, lowering->least_killed, least);
}

static bool replace(void *data, IrBuilder *builder, const IrInstr *instr, const IrVec *args, IrVec *result)
{
    Lowering *lowering = data;
    switch (instr->op) {
    case IR_INPUT:
        *result = builder->shader->stage == EFG_STAGE_VERTEX ? lower_vertex_input(lowering, instr->semantic)
                                                             : lower_pixel_input(lowering, instr->semantic);
        return true;
    case IR_PARAM:
    case IR_PARAM_AT:
    case IR_REGISTER_AT:
        *result = lower_read(lowering, instr, args);
        return true;
    case IR_OUTPUT:
        LIST_PUSH(lowering->arena, lowering->outputs, (Output){instr->semantic, args[0]});
        return true;
    case IR_KILL:
        if (lowering->defers_kills)
            defer_kill(lowering, args[0]);
        return lowering->defers_kills;
    case IR_DDY:
        if (lowering->key->bottom_up)
            *result = ir_unary(builder, IR_NEG, ir_unary(builder, IR_DDY, args[0]));
        return lowering->key->bottom_up;
    default:
        if (!ir_op_is(instr->op, IR_SAMPLES))
            return lower_arithmetic(lowering, instr, args, result);
        *result = lower_sample(lowering, instr, args);
        return true;
    }
}

/* A loop of bytecode opens by comparing its counter with its count, so it needs no trial run. */
static bool is_counted(const Lowering *lowering, const IrShader *shader, const IrInstr *loop)
{
    if (!lowering->source.shader || !lowering->source.shader->tokens)
        return ir_count_rounds(lowering->job, lowering->arena, shader, loop, MOST_COUNTED_ROUNDS) >= 0;
    const IrInstr *test = loop->flow->blocks[0].first;
    while (test->width)
        test = test->next;
    IrLane condition = test->op == IR_IF ? test->args[0].lanes[0] : 0;
    return condition && ir_op_of(shader, condition) == IR_GE &&
           shader->facts[ir_operand(shader, condition, 1)].high <= MOST_ROUNDS;
}

static void bound_loops(const Lowering *lowering, IrShader *shader)
{
    for (uint32_t id = 1; id < shader->count; id++) {
        IrInstr *instr = shader->instrs[id];
        if (instr->op == IR_LOOP && !instr->flow->max_rounds && !is_counted(lowering, shader, instr))
            instr->flow->max_rounds = MOST_ROUNDS;
    }
}

static IrShader *lower_stage(Lowering lowering, LowerStage source, void (*epilogue)(Lowering *))
{
    IrBuilder *builder = ir_builder(lowering.job, lowering.arena, source.ir->stage);
    builder->rewrites = IR_REWRITE_NONE; /* the rules hold for Direct3D's arithmetic, and would undo the guards */
    lowering.source = source;
    lowering.builder = builder;
    lowering.hazards = lower_find_hazards(lowering.arena, source.ir);
    lowering.bindings = index_bindings(lowering.arena, source.shader);
    lowering.defers_kills = has_gradient_after_kill(source.ir);
    if (lowering.defers_kills) {
        lowering.least_killed = ir_variable(builder, 1, NULL);
        ir_store(builder, lowering.least_killed, ir_number(builder, 0));
    }
    ir_copy(builder, source.ir, replace, &lowering);
    if (lowering.defers_kills)
        ir_kill(builder, ir_load(builder, lowering.least_killed));
    epilogue(&lowering);
    IrShader *shader = ir_finish(builder, "lower");
    bound_loops(&lowering, shader);
    lower_sweep(lowering.arena, shader);
    return shader;
}

Program *lower_program(Job *job, Arena *arena, LowerStage vertex, LowerStage pixel, const LowerKey *key)
{
    if (!vertex.ir)
        vertex = (LowerStage){pass_through_stage(job, arena, EFG_STAGE_VERTEX), NULL};
    if (!pixel.ir)
        pixel = (LowerStage){pass_through_stage(job, arena, EFG_STAGE_PIXEL), NULL};
    Program *program = NEW(arena, Program);
    Lowering shared = {.job = job, .arena = arena, .key = key, .program = program, .vertex = vertex.ir};
    shared.shader_model_3 = pixel.shader && pixel.shader->profile == PROFILE_PS_3_0;

    IrShader *lowered_pixel = lower_stage(shared, pixel, lower_pixel_epilogue);
    lower_settle_varyings(arena, program, lowered_pixel);
    IrShader *lowered_vertex = lower_stage(shared, vertex, lower_vertex_epilogue);
    lower_settle_interface(arena, program, key, lowered_vertex, lowered_pixel);
    program->vertex = lowered_vertex;
    program->pixel = lowered_pixel;
    return program;
}
