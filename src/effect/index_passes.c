/* Plans what applying each shader and pass copies, and finds the room that an instance needs to do so. */
#include "effect/device_state.h"
#include "effect/state_value.h"
#include "effect/walk.h"
#include "ir/evaluate.h"

static ShaderPlan plan_shader(Arena *arena, const Effect *effect, const Shader *shader)
{
    ConstantCopy *copies = NEW_ARRAY(arena, ConstantCopy, shader->constants.count);
    ShaderPlan plan = {shader, copies, .copy_count = shader->constants.count};
    for (int i = 0; i < shader->constants.count; i++) {
        const ConstantBinding *binding = &shader->constants.items[i];
        const Root *root = &effect->index->roots.items[binding->parameter];
        int count = MIN(binding->count, root->declaration->type->slots);
        copies[i] = (ConstantCopy){{root->home, root->slots_at}, binding->first_register, count};
        plan.register_end = MAX(plan.register_end, binding->first_register + count);
    }
    return plan;
}

static void make_room_for(Job *job, EffectIndex *index, const Assignments *assignments)
{
    for (int i = 0; i < assignments->count; i++) {
        const Assignment *assignment = &assignments->items[i];
        const StateValue *value = &assignment->value;
        if (value->kind == VALUE_EXPRESSION || value->kind == VALUE_SELECTION)
            index->workspace_size = MAX(index->workspace_size, ir_workspace_size(value->program));
        index->sets_material |= STATE_INFO[assignment->state].group == EFG_GROUP_MATERIAL;
        if (STATE_INFO[assignment->state].group != EFG_GROUP_LIGHT || light_place(index, assignment->index) >= 0)
            continue;
        if (index->light_indices.count == MAX_NAMED_LIGHTS)
            job_fail(job, assignment->pos, CODE_LIMIT, "the effect names more than the limit of %d lights",
                     MAX_NAMED_LIGHTS);
        LIST_PUSH(&job->result, index->light_indices, assignment->index);
    }
}

int light_place(const EffectIndex *index, int light)
{
    for (int i = 0; i < index->light_indices.count; i++)
        if (index->light_indices.items[i] == light)
            return i;
    return -1;
}

typedef struct Planner {
    Job *job;
    const Effect *effect;
    PassPlan *plan;
    uint32_t bound_units; /* a bit for each unit that gets the states of a sampler */
    bool has_constants;   /* in its shaders */
} Planner;

static uint32_t unit_bit(int unit)
{
    return 1U << (device_sampler_of_unit(unit) + 1);
}

static void plan_shader_use(void *data, const Shader *shader)
{
    Planner *planner = data;
    job_spend(planner->job, 1 + (uint64_t)shader->samplers.count, planner->plan->pass->pos);
    planner->has_constants |= shader->constants.count > 0;
    for (int i = 0; i < shader->samplers.count; i++)
        if (shader->samplers.items[i].object != NO_OBJECT)
            planner->bound_units |= unit_bit(sampler_unit(shader, &shader->samplers.items[i]));
}

static void plan_assignment(void *data, const Assignment *assignment, int index)
{
    Planner *planner = data;
    PassPlan *plan = planner->plan;
    const Effect *effect = planner->effect;
    const StateInfo *info = &STATE_INFO[assignment->state];
    const StateValue *value = &assignment->value;
    job_spend(planner->job, 1, assignment->pos);
    plan->is_static &= value->kind == VALUE_NUMBERS || value->kind == VALUE_OBJECT;
    if (value->kind != VALUE_OBJECT)
        return;
    if (info->group == EFG_GROUP_TEXTURE)
        LIST_PUSH(&planner->job->result, plan->textures, (TextureCopy){object_location(effect, value->object), index});
    const Shader *shader = object_shader(effect, value->object);
    if (info->group == EFG_GROUP_SHADER)
        plan->shaders[info->number] = shader ? effect->index->shaders[shader->index] : (ShaderPlan){0};
}

/* A pass names each state once, but can also reach a unit through a sampler, and a register through a shader. */
static bool may_overwrite(Planner *planner)
{
    const Assignments *states = &planner->plan->pass->states;
    uint32_t named_units = 0;
    uint64_t choices = 0;
    int next_register[2] = {0, 0};
    bool sets_constants = false, overlaps = false;
    for (int i = 0; i < states->count; i++) {
        const Assignment *assignment = &states->items[i];
        const StateInfo *info = &STATE_INFO[assignment->state];
        if (assignment->value.kind == VALUE_SELECTION)
            choices += (uint64_t)planner->effect->parameters.items[assignment->value.parameter].type->objects;
        if (assignment->state == STATE_SAMPLER)
            planner->bound_units |= unit_bit(assignment->index);
        else if (state_is_in_samplers(assignment->state))
            named_units |= unit_bit(assignment->index);
        if (info->group != EFG_GROUP_CONSTANTS)
            continue;
        RegisterRange range = state_registers(planner->effect, assignment);
        sets_constants = true;
        overlaps |= range.first < next_register[info->number];
        next_register[info->number] = range.first + range.count;
    }
    if (!sets_constants && !named_units)
        return false;
    job_spend(planner->job, choices, planner->plan->pass->pos);
    walk_pass(planner->effect, planner->plan->pass,
              &(Walker){.shader = plan_shader_use, .every_choice = true, .data = planner});
    return overlaps || (sets_constants && planner->has_constants) || (named_units & planner->bound_units);
}

static void plan_pass(Job *job, const Effect *effect, PassPlan *plan)
{
    Planner planner = {job, effect, .plan = plan};
    plan->is_static = true;
    walk_pass(effect, plan->pass, &(Walker){.assignment = plan_assignment, .data = &planner});
    plan->overwrites = may_overwrite(&planner);
    plan->is_static &= !plan->overwrites;
}

void index_passes(Job *job, Effect *effect)
{
    EffectIndex *index = effect->index;
    index->shaders = NEW_ARRAY(&job->result, ShaderPlan, effect->shaders.count);
    for (int i = 0; i < effect->shaders.count; i++)
        index->shaders[i] = plan_shader(&job->result, effect, effect->shaders.items[i]);
    for (int i = 0; i < effect->objects.count; i++)
        make_room_for(job, index, &effect->objects.items[i].states);

    for (int technique = 0; technique < effect->techniques.count; technique++)
        for (int pass = 0; pass < effect->techniques.items[technique].passes.count; pass++) {
            PassPlan *plan = &index->techniques[technique].passes[pass];
            make_room_for(job, index, &plan->pass->states);
            plan_pass(job, effect, plan);
        }
}
