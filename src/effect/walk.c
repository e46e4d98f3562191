#include "effect/walk.h"

static void walk_sampler(const Effect *effect, int object, int unit, const Walker *walker)
{
    if (object == NO_OBJECT || !walker->assignment)
        return;
    const Assignments *states = &effect->objects.items[object].states;
    for (int i = 0; i < states->count; i++)
        if (state_is_in_samplers(states->items[i].state))
            walker->assignment(walker->data, &states->items[i], unit);
}

static void walk_object(const Effect *effect, const Assignment *assignment, int object, const Walker *walker)
{
    const Shader *shader = object_shader(effect, object);
    if (assignment->state == STATE_SAMPLER)
        walk_sampler(effect, object, assignment->index, walker);
    if (!shader)
        return;
    if (walker->shader)
        walker->shader(walker->data, shader);
    for (int i = 0; i < shader->samplers.count; i++) {
        const SamplerBinding *binding = &shader->samplers.items[i];
        walk_sampler(effect, binding->object, sampler_unit(shader, binding), walker);
    }
}

void walk_pass(const Effect *effect, const Pass *pass, const Walker *walker)
{
    for (int i = 0; i < pass->states.count; i++) {
        const Assignment *assignment = &pass->states.items[i];
        const StateValue *value = &assignment->value;
        if (walker->assignment)
            walker->assignment(walker->data, assignment, assignment->index);
        if (value->kind == VALUE_OBJECT)
            walk_object(effect, assignment, value->object, walker);
        if (value->kind != VALUE_SELECTION || !walker->every_choice)
            continue;
        const Parameter *array = &effect->parameters.items[value->parameter];
        for (int k = 0; k < array->type->objects; k++)
            walk_object(effect, assignment, array->first_object + k, walker);
    }
}

const Assignment *last_assignment(const Assignments *states, int state)
{
    for (int i = states->count - 1; i >= 0; i--)
        if (states->items[i].state == state)
            return &states->items[i];
    return NULL;
}
