/* Recipes: which bytes of an instance some passes depend on, and how. */
#include "effect/state_value.h"
#include "effect/walk.h"
#include "render/queue/queue.h"

typedef LIST(Span) Spans;

typedef struct Survey {
    Recipe *recipe;
    Arena *arena;
    bool *feeds_state, *is_sampled; /* by parameter, and by object */

    /* By stage, in the pass at hand. */
    bool sets_shader[2], has_constants[2];
    bool reads_any_register[2]; /* bytecode with no constant table may */
} Survey;

static bool note_state_input(const void *data, int parameter)
{
    ((const Survey *)data)->feeds_state[parameter] = true;
    return false;
}

static void note_assignment(void *data, const Assignment *assignment, int index)
{
    Survey *survey = data;
    const StateValue *value = &assignment->value;
    const StateInfo *info = &STATE_INFO[assignment->state];
    (void)index;
    if (value->kind != VALUE_OBJECT)
        state_reads_any(value, note_state_input, survey);
    if (info->group == EFG_GROUP_SHADER)
        survey->sets_shader[info->number] = true;
    if (info->group == EFG_GROUP_TEXTURE && value->kind == VALUE_OBJECT && value->object != NO_OBJECT)
        survey->is_sampled[value->object] = true;
    if (value->kind != VALUE_SELECTION)
        return;
    survey->recipe->sets_alike = false;
    const Parameter *array = &survey->recipe->effect->parameters.items[value->parameter];
    for (int i = 0; info->group == EFG_GROUP_TEXTURE && i < array->type->objects; i++)
        survey->is_sampled[array->first_object + i] = true;
}

static void note_shader(void *data, const Shader *shader)
{
    Survey *survey = data;
    const ShaderPlan *plan = &shader->effect->index->shaders[shader->index];
    survey->has_constants[shader_stage(shader)] |= plan->copy_count > 0;
    survey->reads_any_register[shader_stage(shader)] |= shader->tokens && !plan->copy_count;
    for (int i = 0; i < plan->copy_count; i++) {
        Field *field = &survey->recipe->fields[shader->constants.items[i].parameter];
        field->count = MAX(field->count, plan->copies[i].count);
    }
}

static void survey_passes(Survey *survey)
{
    Recipe *recipe = survey->recipe;
    Walker walker = {note_assignment, note_shader, .every_choice = true, .data = survey};
    bool values_linger[2] = {false, false};
    recipe->joins = true;
    recipe->sets_alike = recipe->pass_count == 1;
    for (int i = 0; i < recipe->pass_count; i++) {
        const PassPlan *plan = effect_pass(recipe->effect, recipe->technique, recipe->first_pass + i);
        walk_pass(recipe->effect, plan->pass, &walker);
        for (int stage = 0; stage < 2; stage++) {
            bool inherits = values_linger[stage] && (!survey->sets_shader[stage] || survey->reads_any_register[stage]);
            recipe->joins &= !inherits && !(plan->overwrites && survey->has_constants[stage]);
            values_linger[stage] |= survey->has_constants[stage];
            survey->sets_shader[stage] = survey->has_constants[stage] = survey->reads_any_register[stage] = false;
        }
    }
}

static void add_span(Arena *arena, Spans *spans, size_t *total, Location from, size_t size)
{
    Span *last = spans->count ? &spans->items[spans->count - 1] : NULL;
    *total += size;
    if (last && last->from.home == from.home && last->from.at + last->size == from.at)
        last->size += (uint32_t)size;
    else if (size)
        LIST_PUSH(arena, *spans, (Span){from, (uint32_t)size});
}

static void lay_out(const Survey *survey)
{
    Recipe *recipe = survey->recipe;
    const Effect *effect = recipe->effect;
    Spans values = {0}, settings = {0};
    for (int i = 0; i < effect->parameters.count; i++) {
        const Root *root = &effect->index->roots.items[i];
        Location slots = {root->home, root->slots_at}, wholes = {root->home, root->wholes_at};
        Field *field = &recipe->fields[i];
        if (survey->feeds_state[i]) {
            size_t size = (size_t)root->declaration->type->slots * sizeof(Vector);
            add_span(survey->arena, &settings, &recipe->settings_size, slots, size);
            add_span(survey->arena, &settings, &recipe->settings_size, wholes, root->objects_at - root->wholes_at);
            field->count = 0;
        }
        field->at = (int)(recipe->values_size / sizeof(Vector));
        add_span(survey->arena, &values, &recipe->values_size, slots, (size_t)field->count * sizeof(Vector));
    }
    for (int i = 0; i < effect->objects.count; i++)
        if (survey->is_sampled[i] && effect->objects.items[i].parameter != NO_PARAMETER)
            add_span(survey->arena, &settings, &recipe->settings_size, object_location(effect, i), sizeof(ObjectValue));
    recipe->values = values.items;
    recipe->values_end = values.count ? values.items + values.count : NULL;
    recipe->settings = settings.items;
    recipe->settings_end = settings.count ? settings.items + settings.count : NULL;
}

static void make_recipe(Job *job, void *data)
{
    Recipe **made = data, *recipe = NEW(&job->result, Recipe);
    *recipe = **made;
    const Effect *effect = recipe->effect;
    recipe->fields = NEW_ARRAY(&job->result, Field, effect->parameters.count);
    Survey survey = {recipe, &job->result, .feeds_state = NEW_ARRAY(&job->scratch, bool, effect->parameters.count),
                     .is_sampled = NEW_ARRAY(&job->scratch, bool, effect->objects.count)};
    survey_passes(&survey);
    lay_out(&survey);
    *made = recipe;
}

Recipe *recipe_create(const efg_allocator *allocator, const efg_instance *instance, int first_pass, int pass_count)
{
    Recipe *recipe = &(Recipe){instance->effect, instance->technique, first_pass, pass_count,
                               .passes = {instance->passes + first_pass, pass_count}};
    Job job = {.allocator = *allocator};
    if (!job_run(&job, make_recipe, (void *)&recipe))
        return NULL;
    recipe->arena = job.result;
    effect_hold(recipe->effect);
    return recipe;
}

void recipe_destroy(Recipe *recipe)
{
    Arena arena = recipe->arena;
    effect_let_go(recipe->effect);
    arena_free(&arena);
}

static void put(efg_instance *instance, const Span *span, const Span *end, const char *bytes)
{
    for (; span != end; bytes += span->size, span++)
        memcpy(instance_at(instance, span->from), bytes, span->size);
}

void recipe_put_settings(const Recipe *recipe, const char *settings)
{
    put(recipe->stand_in, recipe->settings, recipe->settings_end, settings);
}

void recipe_put_values(const Recipe *recipe, const Vector *values)
{
    put(recipe->stand_in, recipe->values, recipe->values_end, (const char *)values);
}
