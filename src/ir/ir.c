/* Questions about whole shaders, and exact copies of them. */

#include "ir/work.h"

const IrOpInfo IR_OP_INFO[IR_OP_COUNT] = {
#define X(name, spelling, arg_count, flags) {spelling, arg_count, flags},
    IR_OPS(X)
#undef X
};

IrVec ir_swizzle(IrVec vec, const char *letters)
{
    IrVec result = {{0}};
    for (int i = 0; letters[i]; i++)
        result.lanes[i] = vec.lanes[letters[i] == 'w' ? 3 : letters[i] - 'x'];
    return result;
}

IrVec ir_concat(IrVec a, IrVec b)
{
    for (int at = ir_width(a), i = 0; at < 4; at++, i++)
        a.lanes[at] = b.lanes[i];
    return a;
}

bool ir_has_gradient(const IrBlock *block)
{
    IR_EACH (instr, block) {
        bool nests = instr->op == IR_IF || instr->op == IR_LOOP;
        if (ir_op_is(instr->op, IR_GRADIENT) ||
            (nests && (ir_has_gradient(&instr->flow->blocks[0]) || ir_has_gradient(&instr->flow->blocks[1]))))
            return true;
    }
    return false;
}

uint32_t *ir_count_uses(Arena *arena, const IrShader *shader)
{
    uint32_t *uses = NEW_ARRAY(arena, uint32_t, ir_lane_count(shader));
    for (uint32_t id = 1; id < shader->count; id++) {
        const IrInstr *instr = shader->instrs[id];
        for (int arg = 0; arg < instr->arg_count; arg++)
            for (int i = 0; i < 4; i++)
                uses[instr->args[arg].lanes[i]]++;
    }
    uses[0] = 0;
    return uses;
}

static IrInstr *counterpart(const IrShader *clone, const IrInstr *instr)
{
    return instr ? clone->instrs[instr->id] : NULL;
}

static void relink_block(Arena *arena, const IrShader *clone, IrBlock *block);

static void relink_flow(Arena *arena, const IrShader *clone, IrInstr *instr)
{
    IrFlow *flow = instr->flow = arena_copy(arena, instr->flow, sizeof *flow);
    flow->breaks = arena_copy(arena, flow->breaks, (size_t)flow->break_count * sizeof *flow->breaks);
    for (int i = 0; i < flow->break_count; i++)
        flow->breaks[i] = counterpart(clone, flow->breaks[i]);
    relink_block(arena, clone, &flow->blocks[0]);
    relink_block(arena, clone, &flow->blocks[1]);
}

static void relink_block(Arena *arena, const IrShader *clone, IrBlock *block)
{
    block->first = counterpart(clone, block->first);
    block->last = counterpart(clone, block->last);
    block->owner = counterpart(clone, block->owner);
    for (IrInstr *instr = block->first; instr; instr = instr->next) {
        instr->next = counterpart(clone, instr->next);
        instr->block = block;
        if (instr->op == IR_JOIN)
            instr->join.owner = counterpart(clone, instr->join.owner);
        else if (instr->op == IR_IF || instr->op == IR_LOOP)
            relink_flow(arena, clone, instr);
    }
}

IrShader *ir_clone(Arena *arena, const IrShader *shader)
{
    IrShader *clone = arena_copy(arena, shader, sizeof *shader);
    clone->facts = arena_copy(arena, shader->facts, ir_lane_count(shader) * sizeof *shader->facts);
    clone->instrs = NEW_ARRAY(arena, IrInstr *, shader->count);
    for (uint32_t id = 1; id < shader->count; id++) {
        const IrInstr *instr = shader->instrs[id];
        clone->instrs[id] = arena_copy(arena, instr, sizeof *instr + (size_t)instr->arg_count * sizeof(IrVec));
    }
    relink_block(arena, clone, &clone->body);
    return clone;
}

IrDetail ir_detail(const IrInstr *instr)
{
    IrDetail detail = {{0}};
    switch (instr->op) {
    case IR_CONSTANT:
        memcpy(detail.words, &instr->constant, sizeof instr->constant);
        return detail;
    case IR_INPUT:
    case IR_OUTPUT:
        return (IrDetail){{instr->semantic.usage, instr->semantic.index}};
    case IR_PARAM:
    case IR_REGISTER:
    case IR_STATE:
        return (IrDetail){{instr->read.parameter, instr->read.slot}};
    case IR_PARAM_AT:
    case IR_REGISTER_AT:
        return (IrDetail){{instr->read.parameter, instr->read.slot, instr->read.limit}};
    case IR_JOIN:
        return (IrDetail){{instr->join.owner->id, instr->join.index}};
    case IR_IF:
    case IR_LOOP:
        return (IrDetail){{instr->flow->hint, instr->flow->max_rounds}};
    default:
        return ir_op_is(instr->op, IR_SAMPLES) ? (IrDetail){{instr->texture}} : detail;
    }
}

bool ir_same_work(const IrInstr *a, const IrInstr *b, const IrVec *b_args)
{
    if (a->op != b->op || a->arg_count != b->arg_count)
        return false;
    IrDetail details[] = {ir_detail(a), ir_detail(b)};
    return memcmp(&details[0], &details[1], sizeof *details) == 0 &&
           (!a->arg_count || memcmp(a->args, b_args, (size_t)a->arg_count * sizeof(IrVec)) == 0);
}

static uint32_t id_of(const IrInstr *instr)
{
    return instr ? instr->id : 0;
}

bool ir_identical(const IrShader *a, const IrShader *b)
{
    if (a->stage != b->stage || a->count != b->count)
        return false;
    for (uint32_t id = 1; id < a->count; id++) {
        const IrInstr *x = a->instrs[id], *y = b->instrs[id];
        if (!ir_same_work(x, y, y->args) || id_of(x->next) != id_of(y->next))
            return false;
        if (x->op == IR_INPUT &&
            (x->semantic.width != y->semantic.width || x->semantic.centroid != y->semantic.centroid))
            return false;
    }
    return true;
}

uint32_t ir_hash_work(const IrInstr *instr, const IrVec *args)
{
    IrDetail detail = ir_detail(instr);
    uint64_t hash = ir_mix(instr->op + ((uint64_t)detail.words[2] << 8), detail.words[0], detail.words[1]);
    for (int i = 0; i < instr->arg_count; i++)
        hash = ir_mix(ir_mix(hash, args[i].lanes[0], args[i].lanes[1]), args[i].lanes[2], args[i].lanes[3]);
    return (uint32_t)hash;
}

uint32_t ir_hash(const IrShader *shader)
{
    uint64_t hash = shader->stage;
    for (uint32_t id = 1; id < shader->count; id++)
        hash = ir_mix(hash, ir_hash_work(shader->instrs[id], shader->instrs[id]->args), 0);
    return (uint32_t)hash;
}
