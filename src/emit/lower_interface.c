/* What a lowered program takes from outside: only what is still read once dead code is gone, packed with no gaps. */
#include "emit/lowering.h"

#include <stdlib.h>

static void mark_arguments(bool *needed, const IrInstr *instr)
{
    for (int arg = 0; arg < instr->arg_count; arg++)
        for (int i = 0; i < 4; i++)
            needed[instr->args[arg].lanes[i] >> 2] = true;
}

static void unlink_unneeded(IrBlock *block, const bool *needed)
{
    IrInstr **link = &block->first;
    block->last = NULL;
    for (IrInstr *instr = block->first; instr; instr = instr->next) {
        if (!needed[instr->id])
            continue;
        *link = block->last = instr;
        link = &instr->next;
        for (int i = 0; i < 2 && (instr->op == IR_IF || instr->op == IR_LOOP); i++)
            unlink_unneeded(&instr->flow->blocks[i], needed);
    }
    *link = NULL;
}

void lower_sweep(Arena *arena, IrShader *shader)
{
    bool *needed = NEW_ARRAY(arena, bool, shader->count);
    for (uint32_t id = 1; id < shader->count; id++)
        if (shader->instrs[id]->op == IR_LOOP)
            mark_arguments(needed, shader->instrs[id]);
    for (uint32_t id = shader->count - 1; id > 0; id--) {
        IrInstr *instr = shader->instrs[id];
        needed[id] |= !instr->width || instr->op == IR_JOIN;
        if (needed[id])
            mark_arguments(needed, instr);
        else
            *instr = (IrInstr){IR_UNDEFINED, id, .width = 1, .next = instr->next};
    }
    unlink_unneeded(&shader->body, needed);
}

void lower_settle_varyings(Arena *arena, Program *program, IrShader *pixel)
{
    const uint32_t *uses = ir_count_uses(arena, pixel);
    const Varying *offered = program->varyings.items;
    memset(&program->varyings, 0, sizeof program->varyings);
    for (uint32_t id = 1; id < pixel->count; id++) {
        IrInstr *input = pixel->instrs[id];
        if (input->op != IR_INPUT || input->semantic.usage != LOWERED_VARYING)
            continue;
        Varying varying = offered[input->semantic.index];
        varying.semantic.width = 4;
        while (varying.semantic.width > 1 && !uses[ir_lane(input, varying.semantic.width - 1)])
            varying.semantic.width--;
        input->semantic.index = program->varyings.count;
        LIST_PUSH(arena, program->varyings, varying);
    }
}

/* One instruction's need of constants. */
typedef struct Need {
    ConstantRange range;
    IrInstr *instr;
} Need;

typedef LIST(Need) Needs;

static int compare_needs(const void *a, const void *b)
{
    const ConstantRange *first = &((const Need *)a)->range, *second = &((const Need *)b)->range;
    return first->source != second->source ? (int)first->source - (int)second->source : first->first - second->first;
}

static bool is_in_record(const RecordKey *key, efg_stage stage, ConstantRange range)
{
    for (const RegisterSpan *span = key->spans[stage]; span < key->spans[stage] + LOWER_RECORD_SPANS; span++)
        if (range.source != FROM_STATE && span->first < range.first + range.count && range.first < span->end)
            return true;
    return false;
}

static void gather_needs(Arena *arena, const RecordKey *key, IrShader *shader, Needs *shared, Needs *own)
{
    ConstantSource registers = shader->stage == EFG_STAGE_VERTEX ? FROM_VERTEX_REGISTERS : FROM_PIXEL_REGISTERS;
    for (uint32_t id = 1; id < shader->count; id++) {
        IrInstr *instr = shader->instrs[id];
        if (instr->op != IR_REGISTER && instr->op != IR_REGISTER_AT && instr->op != IR_STATE)
            continue;
        int count = instr->op == IR_REGISTER_AT ? instr->read.limit - instr->read.slot : 1;
        ConstantRange range = {instr->op == IR_STATE ? FROM_STATE : registers, instr->read.slot, count, 0};
        Needs *needs = is_in_record(key, shader->stage, range) ? own : shared;
        instr->read.parameter = needs == own ? LOWERED_IN_RECORD : NO_PARAMETER;
        LIST_PUSH(arena, *needs, (Need){range, instr});
    }
}

/* Returns how many vectors they come to. */
static int pack_needs(Arena *arena, ConstantRanges *ranges, Needs needs)
{
    int size = 0;
    if (needs.count)
        qsort(needs.items, (size_t)needs.count, sizeof *needs.items, compare_needs);
    ConstantRange *last = NULL;
    for (int i = 0; i < needs.count; i++) {
        ConstantRange range = needs.items[i].range;
        if (!last || last->source != range.source || range.first > last->first + last->count) {
            range.at = size;
            LIST_PUSH(arena, *ranges, range);
            last = &ranges->items[ranges->count - 1];
        }
        last->count = MAX(last->count, range.first + range.count - last->first);
        size = last->at + last->count;

        IrInstr *instr = needs.items[i].instr;
        instr->op = instr->op == IR_STATE ? IR_REGISTER : instr->op;
        instr->read.slot = last->at + range.first - last->first;
        instr->read.limit = instr->read.slot + range.count;
    }
    return size;
}

static void note_samples(const IrShader *shader, const IrInstr *samples[LOWER_SAMPLERS])
{
    for (uint32_t id = 1; id < shader->count; id++) {
        const IrInstr *instr = shader->instrs[id];
        if (ir_op_is(instr->op, IR_SAMPLES))
            samples[(int)ir_def(shader, instr->args[0].lanes[0])->constant] = instr;
    }
}

void lower_settle_interface(Arena *arena, Program *program, const LowerKey *key, IrShader *vertex, IrShader *pixel)
{
    for (uint32_t id = 1; id < vertex->count; id++)
        if (vertex->instrs[id]->op == IR_INPUT)
            LIST_PUSH(arena, program->attributes, vertex->instrs[id]->semantic);

    const IrInstr *samples[LOWER_SAMPLERS] = {0};
    note_samples(vertex, samples);
    note_samples(pixel, samples);
    for (int i = 0; i < LOWER_SAMPLERS; i++) {
        if (!samples[i])
            continue;
        bool compare = samples[i]->texture == EFG_TEXTURE_2D && (key->samplers[i].flags & LOWER_COMPARE);
        LIST_PUSH(arena, program->samplers, (ProgramSampler){i, samples[i]->texture, compare});
    }

    Needs shared = {0}, own = {0};
    gather_needs(arena, &key->records, pixel, &shared, &own);
    program->records = key->records;
    program->pixel_reads_record = own.count > 0;
    gather_needs(arena, &key->records, vertex, &shared, &own);
    program->constant_count = pack_needs(arena, &program->ranges, shared);
    program->record_size = pack_needs(arena, &program->record_ranges, own);
}
