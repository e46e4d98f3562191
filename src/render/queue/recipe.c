/* Recipes: which bytes of an instance some passes depend on, and how. */
#include "effect/state_value.h"
#include "effect/walk.h"
#include "render/queue/queue.h"

typedef struct Survey {
    Recipe *recipe;
    Arena *arena;
    bool *feeds_state, *is_sampled; /* by parameter, and by object */
    int *slots_read;                /* by parameter */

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
        int *slots = &survey->slots_read[shader->constants.items[i].parameter];
        *slots = MAX(*slots, plan->copies[i].count);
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

static Spans make_spans(Arena *arena, size_t most)
{
    Span *first = NEW_ARRAY(arena, Span, most + 1);
    return (Spans){first, first, 0};
}

static void add_span(Spans *spans, Location from, size_t size)
{
    Span *last = spans->end != spans->first ? spans->end - 1 : NULL;
    spans->size += size;
    if (last && last->from.home == from.home && last->from.at + last->size == from.at)
        last->size += (uint32_t)size;
    else if (size)
        *spans->end++ = (Span){from, (uint32_t)size};
}

static void find_settings(const Survey *survey)
{
    const Effect *effect = survey->recipe->effect;
    size_t most = 0;
    for (int i = 0; i < effect->parameters.count; i++)
        most += survey->feeds_state[i] ? 2 : 0;
    for (int i = 0; i < effect->objects.count; i++)
        most += survey->is_sampled[i];
    Spans settings = make_spans(survey->arena, most);
    for (int i = 0; i < effect->parameters.count; i++) {
        const Root *root = &effect->index->roots.items[i];
        if (!survey->feeds_state[i])
            continue;
        add_span(&settings, (Location){root->home, root->slots_at},
                 (size_t)root->declaration->type->slots * sizeof(Vector));
        add_span(&settings, (Location){root->home, root->wholes_at}, root->objects_at - root->wholes_at);
        survey->slots_read[i] = 0;
    }
    for (int i = 0; i < effect->objects.count; i++)
        if (survey->is_sampled[i] && effect->objects.items[i].parameter != NO_PARAMETER)
            add_span(&settings, object_location(effect, i), sizeof(ObjectValue));
    survey->recipe->settings = settings;
}

static void find_fields(const Survey *survey)
{
    static const Field NO_FIELD = {0};
    Recipe *recipe = survey->recipe;
    const Effect *effect = recipe->effect;
    size_t count = 0;
    for (int i = 0; i < effect->parameters.count; i++)
        count += survey->slots_read[i] > 0;
    recipe->fields_end = recipe->fields = NEW_ARRAY(survey->arena, Field, count + 1);
    recipe->field_of = NEW_ARRAY(survey->arena, const Field *, effect->parameters.count);
    for (int i = 0; i < effect->parameters.count; i++) {
        const Root *root = &effect->index->roots.items[i];
        Span span = {{root->home, root->slots_at}, (uint32_t)survey->slots_read[i] * (uint32_t)sizeof(Vector)};
        recipe->field_of[i] = span.size ? recipe->fields_end : &NO_FIELD;
        if (span.size)
            *recipe->fields_end++ = (Field){.span = span};
    }
    recipe->values = make_spans(survey->arena, count);
    recipe->former_values = make_spans(survey->arena, count);
    recipe->steady = make_spans(survey->arena, count);
}

static void make_recipe(Job *job, void *data)
{
    Recipe **made = data, *recipe = NEW(&job->result, Recipe);
    *recipe = **made;
    const Effect *effect = recipe->effect;
    Survey survey = {recipe, &job->result, .feeds_state = NEW_ARRAY(&job->scratch, bool, effect->parameters.count),
                     .is_sampled = NEW_ARRAY(&job->scratch, bool, effect->objects.count),
                     .slots_read = NEW_ARRAY(&job->scratch, int, effect->parameters.count)};
    survey_passes(&survey);
    find_settings(&survey);
    find_fields(&survey);
    recipe_lay_out(recipe);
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

bool recipe_open(Recipe *recipe, const efg_instance *instance)
{
    recipe->stand_in = efg_instance_create(recipe->effect);
    if (!recipe->stand_in)
        return false;
    efg_set_technique(recipe->stand_in, recipe->technique);
    for (const Span *span = recipe->steady.first; span != recipe->steady.end; span++)
        memcpy(instance_at(recipe->stand_in, span->from), instance_at(instance, span->from), span->size);
    return true;
}

void recipe_note_differences(Recipe *recipe, const efg_instance *instance)
{
    for (Field *field = recipe->fields; field != recipe->fields_end; field++)
        field->differs =
            field->differs || bytes_differ(instance_at(instance, field->span.from),
                                           instance_at(recipe->stand_in, field->span.from), field->span.size);
}

size_t recipe_wanted_size(const Recipe *recipe)
{
    size_t size = 0;
    for (const Field *field = recipe->fields; field != recipe->fields_end; field++)
        size += field->differs ? field->span.size : 0;
    return size;
}

void recipe_lay_out(Recipe *recipe)
{
    Span *spare = recipe->former_values.first;
    recipe->former_values = recipe->values;
    recipe->values = (Spans){spare, spare, 0};
    recipe->steady = (Spans){recipe->steady.first, recipe->steady.first, 0};
    for (Field *field = recipe->fields; field != recipe->fields_end; field++) {
        field->at = (int)recipe_stride(recipe);
        field->count = field->differs ? (int)(field->span.size / sizeof(Vector)) : 0;
        add_span(field->differs ? &recipe->values : &recipe->steady, field->span.from, field->span.size);
    }
}

void spans_take(const Spans *spans, const efg_instance *instance, void *bytes)
{
    char *to = bytes;
    for (const Span *span = spans->first; span != spans->end; to += span->size, span++)
        memcpy(to, instance_at(instance, span->from), span->size);
}

void spans_put(const Spans *spans, efg_instance *instance, const void *bytes)
{
    const char *from = bytes;
    for (const Span *span = spans->first; span != spans->end; from += span->size, span++)
        memcpy(instance_at(instance, span->from), from, span->size);
}
