/* Sampler registers, exactly as fxc gives them, since games bind textures by number.
 *
 * A sampler array takes registers up to its last element in use. Every register(sN) is kept clear for the whole of its
 * array, whether the shader uses it or not. The other samplers then take the lowest registers that they fit in, longer
 * arrays first and otherwise in the order of their declarations. */
#include "effect/bind.h"
#include "effect/codes.h"
#include "ir/facts.h"

#include <effigy/states.h>

/* The objects of one parameter, or one sampler that belongs to none. */
typedef struct Group {
    const Parameter *parameter; /* may be null */
    int first_object, count;
    uint32_t used; /* a bit for each element */
    efg_texture_kind kinds[EFG_PIXEL_SAMPLERS];
    int unit; /* -1 until it has one */
    SourcePos pos;
} Group;

typedef struct Binder {
    Job *job;
    const Effect *effect;
    const Shader *shader;
    int unit_count;
    Group groups[EFG_PIXEL_SAMPLERS];
    int group_count;
    uint32_t reserved, sampled; /* a bit for each unit */
} Binder;

static const char *group_name(const Group *group)
{
    return group->parameter ? group->parameter->name : "sampler_state";
}

static _Noreturn void fail_out_of_units(const Binder *binder, const Group *group)
{
    job_fail(binder->job, group->pos, CODE_OUT_OF_SAMPLERS, "no sampler register is left for '%s': %s has %d",
             group_name(group), PROFILE_INFO[binder->shader->profile].spelling, binder->unit_count);
}

static uint32_t unit_mask(int first, int count)
{
    return first >= EFG_PIXEL_SAMPLERS ? 0 : ((1U << MIN(count, EFG_PIXEL_SAMPLERS)) - 1) << first;
}

static int sampled_object(const Binder *binder, const IrShader *ir, const IrInstr *instr, IrLane lane)
{
    double object = -1;
    ir_is_constant(ir, lane, &object);
    if (!(object >= 0 && object < binder->effect->objects.count) ||
        !is_sampler_type(binder->effect->objects.items[(int)object].type))
        job_fail(binder->job, instr->pos, CODE_NO_SUCH_SAMPLER, "the sampler is not set, or is outside its array");
    return (int)object;
}

static Group *group_of(Binder *binder, int object, SourcePos pos)
{
    Group group = {.first_object = object, .unit = -1, .pos = pos};
    int parameter = binder->effect->objects.items[object].parameter;
    if (parameter != NO_PARAMETER) {
        group.parameter = &binder->effect->parameters.items[parameter];
        group.first_object = group.parameter->first_object;
        group.pos = group.parameter->pos;
    }
    for (int i = 0; i < binder->group_count; i++)
        if (binder->groups[i].first_object == group.first_object)
            return &binder->groups[i];
    if (binder->group_count == COUNT_OF(binder->groups))
        fail_out_of_units(binder, &group);
    binder->groups[binder->group_count] = group;
    return &binder->groups[binder->group_count++];
}

static void note_sample(Binder *binder, const IrInstr *instr)
{
    int object = sampled_object(binder, binder->shader->ir, instr, instr->args[0].lanes[0]);
    Group *group = group_of(binder, object, instr->pos);
    int element = object - group->first_object;
    if (element >= binder->unit_count)
        fail_out_of_units(binder, group);
    if (group->used >> element & 1 && group->kinds[element] != instr->texture)
        job_fail(binder->job, instr->pos, CODE_SAMPLER_MISMATCH, "sampler '%s' is used for two kinds of texture",
                 group_name(group));
    for (int i = 0; i < binder->unit_count; i++)
        if (i == element || !group->used)
            group->kinds[i] = instr->texture;
    group->used |= 1U << element;
    group->count = MAX(group->count, element + 1);
}

static bool request_applies(const RegisterRequest *request, Profile profile)
{
    bool is_vertex = PROFILE_INFO[profile].stage == EFG_STAGE_VERTEX;
    return (is_vertex ? request->vertex : request->pixel) && (!request->profile || request->profile == profile);
}

const RegisterRequest *requested_register(Job *job, const Parameter *parameter, Profile profile, char set)
{
    const RegisterRequest *found = NULL;
    for (int i = 0; i < parameter->registers.count; i++) {
        const RegisterRequest *request = &parameter->registers.items[i];
        if (request->set != set || !request_applies(request, profile))
            continue;
        if (found && job)
            job_fail(job, parameter->pos, CODE_REGISTER_GIVEN_TWICE, "'%s' is bound to both %c%d and %c%d in %s",
                     parameter->name, set, found->index, set, request->index, PROFILE_INFO[profile].spelling);
        found = request;
    }
    return found;
}

static void reserve_requests(Binder *binder)
{
    const Effect *effect = binder->effect;
    for (int i = 0; i < effect->with_registers.count; i++) {
        const Parameter *parameter = &effect->parameters.items[effect->with_registers.items[i]];
        const RegisterRequest *request = requested_register(NULL, parameter, binder->shader->profile, 's');
        if (request && is_sampler_type(parameter->type->base))
            binder->reserved |= unit_mask(request->index, parameter->type->objects);
    }
}

static void place_as_requested(Binder *binder, Group *group)
{
    Profile profile = binder->shader->profile;
    const Parameter *parameter = group->parameter;
    const RegisterRequest *request = requested_register(binder->job, parameter, profile, 's');
    if (!request) {
        if (is_sampler_type(parameter->type->base) && requested_register(NULL, parameter, profile, 'c'))
            job_fail(binder->job, group->pos, CODE_BAD_REGISTER, "sampler '%s' needs an s register", parameter->name);
        return;
    }
    if (request->index > binder->unit_count - group->count)
        job_fail(binder->job, group->pos, CODE_BAD_REGISTER, "'%s' does not fit at s%d: %s has %d sampler registers",
                 parameter->name, request->index, PROFILE_INFO[profile].spelling, binder->unit_count);
    if (binder->sampled & group->used << request->index)
        job_fail(binder->job, group->pos, CODE_REGISTERS_OVERLAP, "'%s' at s%d overlaps another sampler in use",
                 parameter->name, request->index);
    group->unit = request->index;
    binder->sampled |= group->used << group->unit;
    binder->reserved |= unit_mask(group->unit, group->count);
}

static void place_lowest(Binder *binder, Group *group)
{
    for (group->unit = 0; binder->reserved & unit_mask(group->unit, group->count);)
        group->unit++;
    if (group->unit + group->count > binder->unit_count)
        fail_out_of_units(binder, group);
    binder->reserved |= unit_mask(group->unit, group->count);
}

static bool goes_before(const Group *a, const Group *b)
{
    return a->count != b->count ? a->count > b->count : a->first_object < b->first_object;
}

static void place_groups(Binder *binder)
{
    Group *groups = binder->groups;
    for (int i = 1; i < binder->group_count; i++)
        for (int k = i; k > 0 && goes_before(&groups[k], &groups[k - 1]); k--) {
            Group moved = groups[k];
            groups[k] = groups[k - 1];
            groups[k - 1] = moved;
        }
    reserve_requests(binder);
    for (int i = 0; i < binder->group_count; i++)
        if (groups[i].parameter)
            place_as_requested(binder, &groups[i]);
    for (int i = 0; i < binder->group_count; i++)
        if (groups[i].unit < 0)
            place_lowest(binder, &groups[i]);
}

/* A sampler in use wins over an unused element of an array that covers the same unit. */
static const Group *group_at(const Binder *binder, int unit)
{
    const Group *found = NULL;
    for (const Group *group = binder->groups; group < binder->groups + binder->group_count; group++) {
        int element = unit - group->unit;
        if (element >= 0 && element < group->count && (!found || group->used >> element & 1))
            found = group;
    }
    return found;
}

/* ---- From objects to units ---- */

static int unit_of(Binder *binder, const IrShader *ir, const IrInstr *sample, IrLane lane)
{
    int object = sampled_object(binder, ir, sample, lane);
    const Group *group = group_of(binder, object, sample->pos);
    return group->unit + object - group->first_object;
}

typedef struct SamplerConstant {
    IrLane lane;
    int unit;
} SamplerConstant;

/* The constant that names a sampler can simply be changed, unless it is also a number in the shader's arithmetic. */
static bool renumber_in_place(Binder *binder, Arena *work, IrShader *ir)
{
    uint32_t *other_uses = ir_count_uses(work, ir);
    LIST(SamplerConstant) changes = {0};
    for (uint32_t id = 1; id < ir->count; id++) {
        const IrInstr *instr = ir->instrs[id];
        if (!ir_op_is(instr->op, IR_SAMPLES))
            continue;
        SamplerConstant change = {instr->args[0].lanes[0], unit_of(binder, ir, instr, instr->args[0].lanes[0])};
        other_uses[change.lane]--;
        if (!ir_equals(ir, change.lane, change.unit))
            LIST_PUSH(work, changes, change);
    }
    for (int i = 0; i < changes.count; i++)
        if (other_uses[changes.items[i].lane])
            return false;
    for (int i = 0; i < changes.count; i++) {
        IrInstr *constant = ir->instrs[changes.items[i].lane >> 2];
        constant->constant = changes.items[i].unit;
        facts_derive(ir, constant);
    }
    return true;
}

static bool sample_by_unit(void *data, IrBuilder *builder, const IrInstr *instr, const IrVec *args, IrVec *result)
{
    if (!ir_op_is(instr->op, IR_SAMPLES))
        return false;
    IrVec bound[4];
    memcpy(bound, args, (size_t)instr->arg_count * sizeof *args);
    bound[0] = ir_number(builder, unit_of(data, builder->shader, instr, args[0].lanes[0]));
    *result = ir_copy_instr(builder, instr, bound);
    return true;
}

void bind_samplers(Job *job, Arena *work, const Effect *effect, Shader *shader, IrShader *ir)
{
    shader->ir = ir;
    Binder binder = {job, effect, shader,
                     .unit_count = ir->stage == EFG_STAGE_VERTEX ? EFG_VERTEX_SAMPLERS : EFG_PIXEL_SAMPLERS};
    for (uint32_t id = 1; id < ir->count; id++)
        if (ir_op_is(ir->instrs[id]->op, IR_SAMPLES))
            note_sample(&binder, ir->instrs[id]);
    if (!binder.group_count)
        return;

    place_groups(&binder);
    for (int unit = 0; unit < binder.unit_count; unit++) {
        const Group *group = group_at(&binder, unit);
        int element = group ? unit - group->unit : 0;
        if (group && is_sampler_type(effect->objects.items[group->first_object + element].type))
            LIST_PUSH(work, shader->samplers,
                      (SamplerBinding){unit, group->first_object + element, group->kinds[element]});
    }

    if (renumber_in_place(&binder, work, ir))
        return;
    IrBuilder *builder = ir_builder(job, work, ir->stage);
    builder->rewrites = IR_REWRITE_NONE;
    ir_copy(builder, ir, sample_by_unit, &binder);
    shader->ir = ir_finish(builder, "bind_samplers");
}
