/* Finding and describing techniques, passes, shaders and files. */
#include "effect/state_value.h"
#include "effect/walk.h"

static bool within(int index, int count)
{
    return index >= 0 && index < count;
}

int efg_file_count(const efg_effect *effect)
{
    return effect->index->files.count;
}

const char *efg_file_at(const efg_effect *effect, int index)
{
    return within(index, effect->index->files.count) ? effect->index->files.items[index] : NULL;
}

/* ---- Techniques and passes ---- */

int efg_technique_count(const efg_effect *effect)
{
    return effect->techniques.count;
}

efg_technique_info efg_describe_technique(const efg_effect *effect, int technique)
{
    if (!within(technique, effect->techniques.count))
        return (efg_technique_info){0};
    const Technique *found = &effect->techniques.items[technique];
    return (efg_technique_info){found->name ? found->name : "", found->passes.count, found->annotations.count};
}

const PassPlan *effect_pass(const Effect *effect, int technique, int pass)
{
    bool exists = within(pass, efg_describe_technique(effect, technique).passes);
    return exists ? &effect->index->techniques[technique].passes[pass] : NULL;
}

efg_pass_info efg_describe_pass(const efg_effect *effect, int technique, int pass)
{
    const PassPlan *plan = effect_pass(effect, technique, pass);
    if (!plan)
        return (efg_pass_info){0};
    const Pass *found = plan->pass;
    return (efg_pass_info){found->name ? found->name : "",
                           found->states.count,
                           found->annotations.count,
                           {last_assignment(&found->states, STATE_VERTEXSHADER) != NULL,
                            last_assignment(&found->states, STATE_PIXELSHADER) != NULL}};
}

int efg_find_technique(const efg_effect *effect, const char *name)
{
    for (int i = 0; i < effect->techniques.count; i++)
        if (strcmp(efg_describe_technique(effect, i).name, name) == 0)
            return i;
    return -1;
}

int efg_find_pass(const efg_effect *effect, int technique, const char *name)
{
    for (int i = 0; effect_pass(effect, technique, i); i++)
        if (strcmp(efg_describe_pass(effect, technique, i).name, name) == 0)
            return i;
    return -1;
}

static void walk_technique(const Effect *effect, int technique, Walker walker)
{
    walker.every_choice = true;
    for (int i = 0; effect_pass(effect, technique, i); i++)
        walk_pass(effect, effect_pass(effect, technique, i)->pass, &walker);
}

/* ---- What a technique reads ---- */

typedef struct UseSearch {
    const Effect *effect;
    int parameter;
    bool found;
} UseSearch;

static bool is_sought(const void *data, int parameter)
{
    return ((const UseSearch *)data)->parameter == parameter;
}

static void search_assignment(void *data, const Assignment *assignment, int index)
{
    (void)index;
    UseSearch *search = data;
    search->found |= state_reads_any(&assignment->value, is_sought, search);
}

static void search_shader(void *data, const Shader *shader)
{
    UseSearch *search = data;
    for (int i = 0; i < shader->constants.count; i++)
        search->found |= is_sought(search, shader->constants.items[i].parameter);
    for (int i = 0; i < shader->samplers.count; i++) {
        int object = shader->samplers.items[i].object;
        search->found |= object != NO_OBJECT && is_sought(search, search->effect->objects.items[object].parameter);
    }
}

bool efg_technique_uses(const efg_effect *effect, int technique, efg_param param)
{
    UseSearch search = {effect, .parameter = part_of(effect, param).node->root};
    if (search.parameter >= 0)
        walk_technique(effect, technique, (Walker){search_assignment, search_shader, .data = &search});
    return search.found;
}

/* ---- What a technique sets ---- */

typedef struct StateVisit {
    const Effect *effect;
    void (*visit)(void *user, efg_state state);
    void *user;
} StateVisit;

static void visit_assignment(void *data, const Assignment *assignment, int index)
{
    const StateVisit *visit = data;
    const StateInfo *info = &STATE_INFO[assignment->state];
    efg_state state = {(efg_state_group)info->group, info->number, index, 1};
    if (state.group == EFG_GROUP_MATERIAL || state.group == EFG_GROUP_LIGHT)
        state.number = 0;
    if (state.group == EFG_GROUP_CONSTANTS) {
        RegisterRange range = state_registers(visit->effect, assignment);
        state.index = range.first;
        state.count = range.count;
    }
    if (assignment->state != STATE_SAMPLER && state.count)
        visit->visit(visit->user, state);
}

static void visit_shader(void *data, const Shader *shader)
{
    const StateVisit *visit = data;
    const ShaderPlan *plan = &visit->effect->index->shaders[shader->index];
    for (int i = 0; i < plan->copy_count; i++)
        visit->visit(visit->user, (efg_state){EFG_GROUP_CONSTANTS, (int)shader_stage(shader),
                                              plan->copies[i].first_register, plan->copies[i].count});
}

void efg_visit_states(const efg_effect *effect, int technique, void (*visit)(void *user, efg_state state), void *user)
{
    walk_technique(effect, technique,
                   (Walker){visit_assignment, visit_shader, .data = &(StateVisit){effect, visit, user}});
}

/* ---- Shaders ---- */

int efg_shader_count(const efg_effect *effect)
{
    return effect->shaders.count;
}

const efg_shader *efg_shader_at(const efg_effect *effect, int index)
{
    return within(index, effect->shaders.count) ? effect->shaders.items[index] : NULL;
}

efg_shader_info efg_describe_shader(const efg_shader *shader)
{
    if (!shader)
        return (efg_shader_info){0};
    const ProfileInfo *profile = &PROFILE_INFO[shader->profile];
    return (efg_shader_info){profile->stage, profile->spelling, profile->major,          profile->minor,
                             shader->entry,  shader->index,     shader->constants.count, shader->samplers.count};
}

efg_shader_constant efg_shader_constant_at(const efg_shader *shader, int index)
{
    if (!within(index, shader->constants.count))
        return (efg_shader_constant){0};
    const ConstantCopy *copy = &shader->effect->index->shaders[shader->index].copies[index];
    return (efg_shader_constant){handle_of_root(shader->effect, shader->constants.items[index].parameter),
                                 copy->first_register, copy->count};
}

efg_shader_sampler efg_shader_sampler_at(const efg_shader *shader, int index)
{
    if (!within(index, shader->samplers.count))
        return (efg_shader_sampler){0};
    const SamplerBinding *binding = &shader->samplers.items[index];
    return (efg_shader_sampler){handle_of_object(shader->effect, binding->object), binding->unit, binding->kind};
}
