/* The effect's parameters, objects and techniques, from their trees. */
#include "effect/states.h"
#include "hlsl/lower.h"

#include <math.h>

enum { STEPS_PER_PARAMETER = 128, STEPS_PER_ASSEMBLED_TOKEN = 16 };

const char *lasting_text(Unit *unit, const Name *name)
{
    return copy_name(&unit->job->result, name);
}

Word to_word(double number, efg_type base)
{
    if (base == EFG_TYPE_FLOAT)
        return (Word){.real = (float)number};
    if (base == EFG_TYPE_BOOL)
        return (Word){.whole = number != 0};
    return (Word){.whole = (int32_t)wrap_to_32_bits(trunc(number), SCALAR_INT)};
}

static const Shader *literal_shader(Unit *unit, Literal *literal)
{
    if (literal->kind == LITERAL_COMPILE)
        return literal->profile ? lower_shader(unit, literal) : NULL;
    job_spend(unit->job, STEPS_PER_ASSEMBLED_TOKEN * (size_t)literal->token_count, literal->pos);
    if (unit->options->assemble)
        return unit->options->assemble(unit->job, unit->effect, literal->tokens, literal->token_count);
    job_error(unit->job, literal->pos, CODE_UNSUPPORTED, "assembly cannot be used here");
    return NULL;
}

void fill_object(Unit *unit, int object, int value)
{
    if (value == NO_OBJECT)
        return;
    Literal *literal = unit->literals.items[literal_number(value)];
    Object filled = unit->effect->objects.items[object];
    if (literal->kind == LITERAL_STRING)
        filled.string = literal->string;
    else if (literal->kind == LITERAL_SAMPLER)
        filled.states = build_states(unit, &literal->states);
    else
        filled.shader = literal_shader(unit, literal);
    unit->effect->objects.items[object] = filled;
}

static void fill_objects(Unit *unit, const Variable *variable, int first_object)
{
    for (int i = 0;
         variable->values && innermost_element(variable->type)->form == FORM_OBJECT && i < variable->type->size; i++)
        fill_object(unit, first_object + i, (int)variable->values[i]);
}

/* ---- Parameters and annotations ---- */

typedef struct Defaults {
    const double *values;
    Word *words;
} Defaults;

static void set_leaf_defaults(void *data, const DataType *leaf, int offset)
{
    const Defaults *defaults = data;
    for (int i = offset; i < offset + leaf->size; i++)
        defaults->words[i] = to_word(defaults->values[i], reflected_scalar(leaf->scalar));
}

static Parameter describe(Unit *unit, const Variable *variable)
{
    job_spend(unit->job, STEPS_PER_PARAMETER, variable->pos);
    Parameter parameter = {.name = lasting_text(unit, variable->name),
                           .semantic = lasting_text(unit, variable->semantic.name),
                           .type = reflected_type(&unit->job->result, variable->type),
                           .shared = variable->modifiers & MODIFIER_SHARED,
                           .pos = variable->pos};
    if (variable->values && !variable->type->has_objects) {
        Defaults defaults = {variable->values, NEW_ARRAY(&unit->job->result, Word, variable->type->size)};
        visit_leaves(unit->job, variable->pos, variable->type, 0, set_leaf_defaults, &defaults);
        parameter.defaults = defaults.words;
    }
    return parameter;
}

/* Objects of Direct3D 10 are passed over in silence. Only a single shader may have a struct that holds objects. */
static bool can_reflect(Unit *unit, const Variable *variable)
{
    const DataType *type = variable->type;
    if (type->is_foreign)
        return false;
    if (type->size && (!type->has_objects || innermost_element(type)->form != FORM_STRUCT || unit->profile))
        return true;
    job_error(unit->job, variable->pos, CODE_PARAMETER_TYPE,
              "'%s': a struct that is a parameter or annotation must hold numbers, and nothing else",
              variable->name->text);
    return false;
}

static Parameters build_annotations(Unit *unit, const Variables *variables)
{
    Parameters annotations = {0};
    if (!variables->count)
        return annotations;
    annotations.items = NEW_ARRAY(&unit->job->result, Parameter, variables->count);
    annotations.capacity = variables->count;
    for (int i = 0; i < variables->count; i++) {
        const Variable *variable = variables->items[i];
        if (can_reflect(unit, variable)) {
            Parameter annotation = describe(unit, variable);
            annotation.first_object = effect_add_objects(unit->job, unit->effect, annotation.type, NO_PARAMETER);
            annotations.items[annotations.count++] = annotation;
            fill_objects(unit, variable, annotation.first_object);
        }
    }
    return annotations;
}

static bool same_reflection(Job *job, SourcePos pos, const Type *a, const Type *b)
{
    job_spend(job, STEPS_PER_LOWERED_NODE, pos);
    if (a->shape != b->shape || a->base != b->base || a->rows != b->rows || a->columns != b->columns ||
        a->elements != b->elements || a->member_count != b->member_count)
        return false;
    for (int i = 0; i < a->member_count; i++)
        if (strcmp(a->members[i].name, b->members[i].name) != 0 ||
            !same_reflection(job, pos, a->members[i].type, b->members[i].type))
            return false;
    return true;
}

/* The parameters that another file has given the effect. */
typedef struct Earlier {
    int count;
    Names names;
    int *parameters; /* by the id of the name */
} Earlier;

static Earlier list_earlier(Unit *unit)
{
    const Parameters *parameters = &unit->effect->parameters;
    Arena *arena = &unit->job->scratch;
    Earlier earlier = {parameters->count, {.arena = arena}, NEW_ARRAY(arena, int, parameters->count)};
    for (int i = parameters->count - 1; i >= 0; i--) {
        const char *name = parameters->items[i].name;
        earlier.parameters[names_intern(&earlier.names, name, strlen(name))->id] = i;
    }
    return earlier;
}

/* One of them that can serve this file too; or NO_PARAMETER. */
static int find_earlier(const Unit *unit, const Earlier *earlier, const Parameter *wanted)
{
    const Name *name = names_find(&earlier->names, wanted->name, strlen(wanted->name));
    if (!name)
        return NO_PARAMETER;
    int index = earlier->parameters[name->id];
    const Type *type = unit->effect->parameters.items[index].type;
    return same_reflection(unit->job, wanted->pos, type, wanted->type) ? index : NO_PARAMETER;
}

static void add_registers(Unit *unit, const Variable *variable)
{
    for (int i = 0; variable->extras && i < variable->extras->registers.count; i++) {
        RegisterRequest request = variable->extras->registers.items[i];
        request.vertex &= !unit->profile || PROFILE_INFO[unit->profile].stage == EFG_STAGE_VERTEX;
        request.pixel &= !unit->profile || PROFILE_INFO[unit->profile].stage != EFG_STAGE_VERTEX;
        effect_add_register(unit->job, unit->effect, variable->parameter, request);
    }
}

static void add_uniform(Unit *unit, const Earlier *earlier, Variable *variable)
{
    if (!can_reflect(unit, variable))
        return;
    Parameter parameter = describe(unit, variable);
    variable->parameter = find_earlier(unit, earlier, &parameter);
    if (variable->parameter == NO_PARAMETER)
        variable->parameter = effect_add_parameter(unit->job, unit->effect, parameter);
    add_registers(unit, variable);
    if (!parameter.type->objects || !parameter.type->components)
        variable->home = variable->uniform_home = parameter_path(unit, variable->parameter, variable->type);
}

/* Every parameter has its place before any object is filled in, as shaders and states read parameters. */
void add_uniforms(Unit *unit)
{
    Effect *effect = unit->effect;
    Earlier earlier = list_earlier(unit);
    for (int i = 0; i < unit->uniforms.count; i++)
        add_uniform(unit, &earlier, unit->uniforms.items[i]);
    job_stop_on_error(unit->job);
    for (int i = 0; i < unit->uniforms.count; i++) {
        const Variable *variable = unit->uniforms.items[i];
        if (!variable->home || variable->parameter < earlier.count)
            continue;
        if (variable->extras) {
            Parameters annotations = build_annotations(unit, &variable->extras->annotations);
            effect->parameters.items[variable->parameter].annotations = annotations;
        }
        if (!unit->profile || !is_shader_type(innermost_element(variable->type)->object))
            fill_objects(unit, variable, effect->parameters.items[variable->parameter].first_object);
    }
}

/* ---- Texture objects ---- */

static const char *object_name(Unit *unit, int object)
{
    const Parameter *parameter = &unit->effect->parameters.items[unit->effect->objects.items[object].parameter];
    if (!parameter->type->elements)
        return parameter->name;
    return arena_format(&unit->job->scratch, "%s[%d]", parameter->name, object - parameter->first_object);
}

static int add_pair(Unit *unit, int sampler, int texture)
{
    Effect *effect = unit->effect;
    Arena *arena = &unit->job->result;
    Object source = effect->objects.items[sampler], image = effect->objects.items[texture];
    const Parameter *owner = &effect->parameters.items[source.parameter];
    Parameter pair = {.name = arena_format(arena, "%s+%s", object_name(unit, sampler), object_name(unit, texture)),
                      .type = type_object(arena, EFG_TYPE_SAMPLER),
                      .pos = owner->pos};
    if (!owner->type->elements)
        pair.registers = owner->registers;
    Assignments states = {0};
    for (int i = 0; i < source.states.count; i++)
        if (source.states.items[i].state != STATE_TEXTURE)
            LIST_PUSH(arena, states, source.states.items[i]);
    StateValue value = {VALUE_OBJECT, type_object(arena, image.type), .parameter = image.parameter, .object = texture};
    LIST_PUSH(arena, states, (Assignment){STATE_TEXTURE, 0, value, pair.pos});
    int parameter = effect_add_parameter(unit->job, effect, pair),
        object = effect->parameters.items[parameter].first_object;
    effect->objects.items[object].states = states;
    return object;
}

int paired_sampler(Unit *unit, int sampler, int texture)
{
    const int key[] = {sampler, texture};
    int id = names_intern(&unit->pairs, (const char *)key, sizeof key)->id;
    if (id == unit->pair_objects.count) {
        int object = add_pair(unit, sampler, texture);
        LIST_PUSH(&unit->job->scratch, unit->pair_objects, object);
    }
    return unit->pair_objects.items[id];
}

/* ---- Techniques ---- */

void add_techniques(Unit *unit)
{
    Arena *arena = &unit->job->result;
    for (int i = 0; i < unit->techniques.count; i++) {
        const TechniqueTree *tree = &unit->techniques.items[i];
        Technique technique = {.name = lasting_text(unit, tree->name), .pos = tree->pos};
        technique.annotations = build_annotations(unit, &tree->annotations);
        for (int k = 0; k < tree->passes.count; k++) {
            const PassTree *source = &tree->passes.items[k];
            Pass pass = {.name = lasting_text(unit, source->name), .pos = source->pos};
            pass.annotations = build_annotations(unit, &source->annotations);
            pass.states = build_states(unit, &source->states);
            LIST_PUSH(arena, technique.passes, pass);
        }
        LIST_PUSH(arena, unit->effect->techniques, technique);
    }
}
