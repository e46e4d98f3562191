/* Describing the assignments of passes and samplers. */
#include "effect/state_value.h"
#include "effect/walk.h"

#include "base/number.h"

#include <stdio.h>

typedef struct Description {
    const Effect *effect;
    const Assignment *assignment;
    efg_assignment *result;
} Description;

static void write_numbers(Buffer *text, const Effect *effect, const Assignment *assignment)
{
    const efg_instance *defaults = efg_defaults(effect);
    if (state_components(assignment->state) == 1) {
        uint32_t word = state_word(defaults, NULL, assignment);
        if (state_type(assignment->state) == EFG_TYPE_FLOAT)
            buffer_float(text, float_from_bits(word));
        else
            state_value_text(text, assignment->state, word);
        return;
    }
    StateNumbers numbers;
    state_numbers(defaults, NULL, &assignment->value, &numbers);
    buffer_char(text, '{');
    for (int i = 0; i < numbers.count; i++) {
        buffer_text(text, i ? ", " : "");
        buffer_float(text, (float)numbers.at[i]);
    }
    buffer_char(text, '}');
}

static void write_object(Buffer *text, const Effect *effect, int object)
{
    const Shader *shader = object_shader(effect, object);
    const Object *found = object == NO_OBJECT ? NULL : &effect->objects.items[object];
    if (found && found->parameter != NO_PARAMETER) {
        const Parameter *parameter = &effect->parameters.items[found->parameter];
        buffer_format(text, parameter->type->elements ? "(%s[%d])" : "(%s)", parameter->name,
                      object - parameter->first_object);
    } else if (shader && shader->entry) {
        buffer_format(text, "compile %s %s()", PROFILE_INFO[shader->profile].spelling, shader->entry);
    } else if (shader) {
        buffer_format(text, "asm { %s ... }", PROFILE_INFO[shader->profile].spelling);
    } else {
        buffer_text(text, found && is_sampler_type(found->type) ? "sampler_state { ... }" : "NULL");
    }
}

static void write_value(Job *job, void *data)
{
    const Description *description = data;
    const Effect *effect = description->effect;
    const StateValue *value = &description->assignment->value;
    Buffer text = {.arena = &job->scratch};
    if (value->kind == VALUE_NUMBERS && !state_takes_object(description->assignment->state))
        write_numbers(&text, effect, description->assignment);
    else if (value->kind == VALUE_NUMBERS || value->kind == VALUE_OBJECT)
        write_object(&text, effect, value->kind == VALUE_OBJECT ? value->object : NO_OBJECT);
    else if (value->kind == VALUE_EXPRESSION)
        buffer_text(&text, "(...)");
    else
        buffer_format(&text, value->kind == VALUE_SELECTION ? "(%s[...])" : "(%s)",
                      effect->parameters.items[value->parameter].name);
    snprintf(description->result->value, sizeof description->result->value, "%s", buffer_string(&text));
}

static efg_param assigned_param(const Effect *effect, const StateValue *value)
{
    if (value->kind == VALUE_OBJECT)
        return handle_of_object(effect, value->object);
    return value->kind == VALUE_PARAMETER || value->kind == VALUE_SELECTION ? efg_param_at(effect, value->parameter)
                                                                            : 0;
}

static efg_assignment describe(const Effect *effect, const Assignments *states, int index, bool in_pass)
{
    if (!states || index < 0 || index >= states->count)
        return (efg_assignment){0};
    const Assignment *assignment = &states->items[index];
    const StateValue *value = &assignment->value;
    const StateInfo *info = &STATE_INFO[assignment->state];
    efg_assignment result = {
        .name = info->spelling,
        .index = in_pass && info->index != INDEX_NONE ? assignment->index : -1,
        .param = assigned_param(effect, value),
        .shader = value->kind == VALUE_OBJECT ? object_shader(effect, value->object) : NULL,
        .computed = value->kind == VALUE_EXPRESSION || value->kind == VALUE_SELECTION,
    };
    Job job = effect_job(effect, NULL);
    job_run(&job, write_value, &(Description){effect, assignment, &result});
    arena_free(&job.result);
    return result;
}

efg_assignment efg_pass_assignment(const efg_effect *effect, int technique, int pass, int index)
{
    const PassPlan *plan = effect_pass(effect, technique, pass);
    return describe(effect, plan ? &plan->pass->states : NULL, index, true);
}

static const Assignments *sampler_states(const Effect *effect, efg_param sampler)
{
    Part part = part_of(effect, sampler);
    bool is_sampler = is_sampler_type(part.node->type->base) && !part.node->type->elements;
    return is_sampler ? &part_object(effect, part)->states : NULL;
}

efg_assignment efg_sampler_assignment(const efg_effect *effect, efg_param sampler, int index)
{
    return describe(effect, sampler_states(effect, sampler), index, false);
}

efg_param efg_sampler_texture(const efg_effect *effect, efg_param sampler)
{
    const Assignments *states = sampler_states(effect, sampler);
    const Assignment *assignment = states ? last_assignment(states, STATE_TEXTURE) : NULL;
    return assignment ? assigned_param(effect, &assignment->value) : 0;
}
