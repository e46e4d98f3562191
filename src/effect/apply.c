/* Applying a pass: its assignments in order, each shader followed by its constants and samplers, as D3DX does. */
#include "base/number.h"
#include "effect/state_value.h"
#include "effect/value.h"
#include "effect/walk.h"

typedef struct Applier {
    const efg_state_callbacks *callbacks;
    void *user;
    efg_instance *instance;
    const Effect *effect;
    ApplyMode mode;
    bool failed;
    bool material_changed;
    uint32_t lights_changed[MAX_NAMED_LIGHTS / 32];
} Applier;

#define CALL(applier, name, ...) \
    do { \
        if ((applier)->callbacks->name) \
            (applier)->callbacks->name((applier)->user, __VA_ARGS__); \
    } while (0)

/* ---- What can be skipped ---- */

static bool may_have_changed(const void *data, int parameter)
{
    const Applier *applier = data;
    const efg_instance *instance = applier->instance;
    const Root *root = &applier->effect->index->roots.items[parameter];
    return applier->mode != APPLY_CHANGES ||
           *(const uint64_t *)instance_at(instance, (Location){root->home, root->stamp_at}) > instance->applied_at;
}

static bool is_due(const Applier *applier, const StateValue *value)
{
    return applier->mode == APPLY_ALL || state_reads_any(value, may_have_changed, applier);
}

/* ---- States of several numbers ---- */

static void get_floats(const Applier *applier, const Assignment *assignment, float *floats)
{
    StateNumbers numbers;
    state_numbers(applier->instance, applier->instance->workspace, &assignment->value, &numbers);
    int count = state_components(assignment->state);
    bool is_small_matrix = count == 16 && type_is_matrix(numbers.type) && numbers.type->columns > 1;
    int columns = is_small_matrix ? numbers.type->columns : 4;
    for (int i = 0; i < count; i++) {
        int from = i / 4 * columns + i % 4;
        floats[i] = i % 4 < columns && from < numbers.count ? (float)numbers.at[from] : 0;
    }
}

/* Sets a field of a light or of the material. */
static void set_field(const Applier *applier, const Assignment *assignment, void *record)
{
    char *field = (char *)record + STATE_INFO[assignment->state].number;
    if (state_components(assignment->state) > 1) {
        get_floats(applier, assignment, (float *)field);
        return;
    }
    uint32_t word = state_word(applier->instance, applier->instance->workspace, assignment);
    memcpy(field, &word, sizeof word);
}

static void send_lighting(const Applier *applier)
{
    const EffectIndex *index = applier->effect->index;
    const Lighting *lighting = applier->instance->lighting;
    if (applier->material_changed)
        CALL(applier, material, &lighting->material);
    for (int i = 0; i < index->light_indices.count; i++)
        if (applier->lights_changed[i / 32] >> i % 32 & 1)
            CALL(applier, light, index->light_indices.items[i], &lighting->lights[i]);
}

/* Each element starts a register, a matrix takes one for each column whatever its own layout, and so does each bool. */
static void set_registers(const Applier *applier, const Assignment *assignment)
{
    const StateInfo *info = &STATE_INFO[assignment->state];
    StateNumbers numbers;
    state_numbers(applier->instance, applier->instance->workspace, &assignment->value, &numbers);
    RegisterRange range = state_registers(applier->effect, assignment);
    RegisterShape shape = state_register_shape(assignment->state, numbers.type);
    float registers[MAX_STATE_NUMBERS];
    memset(registers, 0, (size_t)range.count * 4 * sizeof *registers);
    for (int i = 0; i < numbers.count; i++) {
        int element = i / (shape.lanes * shape.registers), within = i % (shape.lanes * shape.registers);
        int target = element * shape.registers + within % shape.registers;
        double number = info->takes == TAKES_INT_REGISTERS ? whole_of(numbers.at[i]) : numbers.at[i];
        if (target < range.count)
            registers[4 * target + within / shape.registers] =
                (float)(info->takes == TAKES_BOOL_REGISTERS ? number != 0 : number);
    }
    if (range.count)
        CALL(applier, constants, (efg_stage)info->number, range.first, registers, range.count);
}

/* ---- Assignments ---- */

static void set_word(const Applier *applier, const Assignment *assignment, int index)
{
    const StateInfo *info = &STATE_INFO[assignment->state];
    uint32_t word = state_word(applier->instance, applier->instance->workspace, assignment);
    switch (info->group) {
    case EFG_GROUP_RENDER:
        CALL(applier, render_state, (efg_render_state)info->number, word);
        break;
    case EFG_GROUP_STAGE:
        CALL(applier, stage_state, index, (efg_stage_state)info->number, word);
        break;
    case EFG_GROUP_SAMPLER:
        CALL(applier, sampler_state, index, (efg_sampler_state)info->number, word);
        break;
    case EFG_GROUP_LIGHT_ENABLE:
        CALL(applier, light_enable, index, word != 0);
        break;
    case EFG_GROUP_FVF:
        CALL(applier, fvf, word);
        break;
    default:
        CALL(applier, patch_segments, float_from_bits(word));
    }
}

static void set_numbers(Applier *applier, const Assignment *assignment, int index)
{
    const StateInfo *info = &STATE_INFO[assignment->state];
    Lighting *lighting = applier->instance->lighting;
    if (info->group == EFG_GROUP_TRANSFORM) {
        float matrix[16];
        get_floats(applier, assignment, matrix);
        CALL(applier, transform, (efg_transform)(info->number + index), matrix);
    } else if (info->group == EFG_GROUP_MATERIAL) {
        set_field(applier, assignment, &lighting->material);
        applier->material_changed = true;
    } else if (info->group == EFG_GROUP_LIGHT) {
        int place = light_place(applier->effect->index, index);
        set_field(applier, assignment, &lighting->lights[place]);
        applier->lights_changed[place / 32] |= 1U << place % 32;
    } else if (info->group == EFG_GROUP_CONSTANTS) {
        set_registers(applier, assignment);
    } else {
        set_word(applier, assignment, index);
    }
}

static void apply_assignment(Applier *applier, const Assignment *assignment, int index);

static void apply_sampler(Applier *applier, int object, int unit)
{
    if (object == NO_OBJECT)
        return;
    const Assignments *states = &applier->effect->objects.items[object].states;
    for (int i = 0; i < states->count; i++)
        if (state_is_in_samplers(states->items[i].state))
            apply_assignment(applier, &states->items[i], unit);
}

static void apply_shader_inputs(Applier *applier, const Shader *shader)
{
    const ShaderPlan *plan = &applier->effect->index->shaders[shader->index];
    for (int i = 0; i < plan->copy_count; i++) {
        const ConstantCopy *copy = &plan->copies[i];
        if (may_have_changed(applier, shader->constants.items[i].parameter))
            CALL(applier, constants, shader_stage(shader), copy->first_register,
                 instance_at(applier->instance, copy->from), copy->count);
    }
    for (int i = 0; i < shader->samplers.count; i++)
        apply_sampler(applier, shader->samplers.items[i].object, sampler_unit(shader, &shader->samplers.items[i]));
}

static void set_object(Applier *applier, const Assignment *assignment, int index)
{
    const StateValue *value = &assignment->value;
    int object;
    if (!state_object(applier->instance, applier->instance->workspace, value, &object)) {
        applier->failed = true;
        return;
    }
    ApplyMode mode = applier->mode;
    if (value->kind == VALUE_SELECTION && is_due(applier, value))
        applier->mode = APPLY_ALL;

    if (assignment->state == STATE_SAMPLER) {
        apply_sampler(applier, object, index);
    } else if (assignment->state == STATE_TEXTURE) {
        const ObjectValue *held = instance_at(applier->instance, object_location(applier->effect, object));
        if (is_due(applier, value))
            CALL(applier, texture, index, held->texture);
    } else {
        const Shader *shader = object_shader(applier->effect, object);
        if (applier->mode == APPLY_ALL)
            CALL(applier, shader, (efg_stage)STATE_INFO[assignment->state].number, shader);
        if (shader)
            apply_shader_inputs(applier, shader);
    }
    applier->mode = mode;
}

static void apply_assignment(Applier *applier, const Assignment *assignment, int index)
{
    ValueKind kind = assignment->value.kind;
    bool has_object = kind == VALUE_OBJECT || kind == VALUE_SELECTION;
    if (state_takes_object(assignment->state))
        set_object(applier, assignment, index);
    else if (!has_object && is_due(applier, &assignment->value))
        set_numbers(applier, assignment, index);
}

bool pass_apply(const efg_state_callbacks *callbacks, void *user, efg_instance *instance, const PassPlan *plan,
                ApplyMode mode)
{
    if (!plan)
        return false;
    Applier applier = {callbacks, user, instance, instance->effect, .mode = plan->overwrites ? APPLY_ALL : mode};
    const Assignments *states = &plan->pass->states;
    for (int i = 0; i < states->count; i++)
        apply_assignment(&applier, &states->items[i], states->items[i].index);
    send_lighting(&applier);
    instance_note_applied(instance, plan);
    return !applier.failed;
}

bool efg_apply_to(const efg_state_callbacks *callbacks, void *user, efg_instance *instance, int pass)
{
    return pass_apply(callbacks, user, instance, instance_pass(instance, pass), APPLY_ALL);
}

bool efg_commit_to(const efg_state_callbacks *callbacks, void *user, efg_instance *instance)
{
    return pass_apply(callbacks, user, instance, instance->applied, APPLY_CHANGES);
}
