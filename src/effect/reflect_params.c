/* Finding and describing parameters and annotations. */
#include "effect/index.h"

int efg_param_count(const efg_effect *effect)
{
    return effect->parameters.count;
}

efg_param efg_param_at(const efg_effect *effect, int index)
{
    return index >= 0 && index < effect->parameters.count ? handle_of_root(effect, index) : 0;
}

efg_param handle_of_child(const Effect *effect, efg_param parent, int index)
{
    Part part = part_of(effect, parent);
    const Type *type = part.node->type;
    if (index < 0 || index >= (type->elements ? type->elements : type->member_count))
        return 0;
    if (type->elements)
        return make_handle(part.node->first_child, part.slot + index * type->element->slots,
                           part.object + index * type->element->objects);
    const Member *member = &type->members[index];
    return make_handle(part.node->first_child + index, part.slot + member->first_slot,
                       part.object + member->first_object);
}

efg_param handle_of_object(const Effect *effect, int object)
{
    int parameter = object == NO_OBJECT ? NO_PARAMETER : effect->objects.items[object].parameter;
    if (parameter == NO_PARAMETER)
        return 0;
    int wanted = object - effect->parameters.items[parameter].first_object;
    for (efg_param param = handle_of_root(effect, parameter);;) {
        Part part = part_of(effect, param);
        const Type *type = part.node->type;
        if (!type->elements && !type->member_count)
            return param;
        int within = wanted - part.object;
        int child =
            type->elements ? within / type->element->objects : (int)(member_at_object(type, within) - type->members);
        param = handle_of_child(effect, param, child);
    }
}

efg_param efg_element(const efg_effect *effect, efg_param array, int index)
{
    return part_of(effect, array).node->type->elements ? handle_of_child(effect, array, index) : 0;
}

efg_param efg_member_at(const efg_effect *effect, efg_param parent, int index)
{
    return part_of(effect, parent).node->type->elements ? 0 : handle_of_child(effect, parent, index);
}

/* Its index if the handle is of a whole top-level parameter. */
static int top_level_of(const Effect *effect, efg_param param)
{
    int root = part_of(effect, param).node->root;
    return root >= 0 && root < effect->parameters.count && handle_of_root(effect, root) == param ? root : NO_PARAMETER;
}

efg_param_info efg_describe_param(const efg_effect *effect, efg_param param)
{
    const Node *node = part_of(effect, param).node;
    if (node->root < 0)
        return (efg_param_info){0};
    const Type *type = node->type;
    const Parameter *declaration = effect->index->roots.items[node->root].declaration;
    return (efg_param_info){
        .name = node->name,
        .semantic = node->semantic,
        .shape = type_is_matrix(type) ? EFG_CLASS_MATRIX_ROWS : type->shape,
        .type = type->base,
        .rows = type->rows,
        .columns = type->columns,
        .elements = type->elements,
        .members = type->member_count,
        .components = type->components,
        .annotations = top_level_of(effect, param) == NO_PARAMETER ? 0 : declaration->annotations.count,
        .shared = node->home >= HOME_FIRST_SHARED,
        .is_annotation = node->home == HOME_EFFECT,
        .column_major = type->shape == EFG_CLASS_MATRIX_COLUMNS,
    };
}

/* ---- Annotations ---- */

/* Consecutive roots. */
typedef struct Annotations {
    int first, count;
} Annotations;

static Annotations of_param(const Effect *effect, efg_param param)
{
    int index = top_level_of(effect, param);
    if (index == NO_PARAMETER)
        return (Annotations){0};
    return (Annotations){effect->index->roots.items[index].first_annotation,
                         effect->parameters.items[index].annotations.count};
}

static Annotations of_technique(const Effect *effect, int technique)
{
    int count = efg_describe_technique(effect, technique).annotations;
    return (Annotations){count ? effect->index->techniques[technique].first_annotation : 0, count};
}

static Annotations of_pass(const Effect *effect, int technique, int pass)
{
    const PassPlan *plan = effect_pass(effect, technique, pass);
    return plan ? (Annotations){plan->first_annotation, plan->pass->annotations.count} : (Annotations){0};
}

static efg_param annotation_at(const Effect *effect, Annotations annotations, int index)
{
    return index >= 0 && index < annotations.count ? handle_of_root(effect, annotations.first + index) : 0;
}

static bool is_spelled(const char *name, const char *text, size_t length, bool any_case)
{
    for (size_t i = 0; i < length; i++)
        if (any_case ? ascii_lower(name[i]) != ascii_lower(text[i]) : name[i] != text[i])
            return false;
    return !name[length];
}

/* The exact spelling wins. */
static efg_param annotation_named(const Effect *effect, Annotations annotations, const char *text, size_t length)
{
    for (int any_case = 0; any_case < 2; any_case++)
        for (int i = 0; i < annotations.count; i++)
            if (is_spelled(effect->index->roots.items[annotations.first + i].declaration->name, text, length, any_case))
                return annotation_at(effect, annotations, i);
    return 0;
}

/* ---- Paths ---- */

static size_t name_length(const char *path)
{
    return strcspn(path, ".[@");
}

static efg_param member_named(const Effect *effect, efg_param parent, const char *text, size_t length)
{
    const Type *type = part_of(effect, parent).node->type;
    for (int i = 0; i < type->member_count; i++)
        if (is_spelled(type->members[i].name, text, length, false))
            return efg_member_at(effect, parent, i);
    return 0;
}

/* `path` is after the opening bracket, and is left after the closing one. */
static efg_param element_named(const Effect *effect, efg_param array, const char **path)
{
    const char *start = *path;
    int index = 0;
    for (; ascii_is_digit(**path) && index <= MAX_TYPE_SIZE; ++*path)
        index = index * 10 + (**path - '0');
    if (*path == start || **path != ']')
        return 0;
    ++*path;
    return efg_element(effect, array, index);
}

/* path: ('.' name | '[' number ']' | '@' name)* */
static efg_param follow(const Effect *effect, efg_param param, const char *path)
{
    while (param && *path) {
        char mark = *path++;
        if (mark == '[') {
            param = element_named(effect, param, &path);
            continue;
        }
        size_t length = name_length(path);
        if (mark == '@')
            param = annotation_named(effect, of_param(effect, param), path, length);
        else
            param = mark == '.' ? member_named(effect, param, path, length) : 0;
        path += length;
    }
    return param;
}

efg_param efg_find_param(const efg_effect *effect, const char *path)
{
    size_t length = name_length(path);
    const Name *name = names_find(&effect->index->names, path, length);
    return name ? follow(effect, handle_of_root(effect, effect->index->parameter_of_name[name->id]), path + length) : 0;
}

efg_param efg_find_member(const efg_effect *effect, efg_param parent, const char *path)
{
    size_t length = name_length(path);
    return follow(effect, member_named(effect, parent, path, length), path + length);
}

efg_param efg_find_semantic(const efg_effect *effect, const char *semantic)
{
    for (int i = 0; i < effect->parameters.count; i++)
        if (effect->parameters.items[i].semantic && same_word(effect->parameters.items[i].semantic, semantic))
            return handle_of_root(effect, i);
    return 0;
}

efg_param efg_find_member_semantic(const efg_effect *effect, efg_param parent, const char *semantic)
{
    const Type *type = part_of(effect, parent).node->type;
    for (int i = 0; i < type->member_count; i++)
        if (type->members[i].semantic && same_word(type->members[i].semantic, semantic))
            return efg_member_at(effect, parent, i);
    return 0;
}

static efg_param find_annotation(const Effect *effect, Annotations annotations, const char *path)
{
    size_t length = name_length(path);
    return follow(effect, annotation_named(effect, annotations, path, length), path + length);
}

efg_param efg_annotation_at(const efg_effect *effect, efg_param param, int index)
{
    return annotation_at(effect, of_param(effect, param), index);
}

efg_param efg_technique_annotation_at(const efg_effect *effect, int technique, int index)
{
    return annotation_at(effect, of_technique(effect, technique), index);
}

efg_param efg_pass_annotation_at(const efg_effect *effect, int technique, int pass, int index)
{
    return annotation_at(effect, of_pass(effect, technique, pass), index);
}

efg_param efg_find_annotation(const efg_effect *effect, efg_param param, const char *name)
{
    return find_annotation(effect, of_param(effect, param), name);
}

efg_param efg_find_technique_annotation(const efg_effect *effect, int technique, const char *name)
{
    return find_annotation(effect, of_technique(effect, technique), name);
}

efg_param efg_find_pass_annotation(const efg_effect *effect, int technique, int pass, const char *name)
{
    return find_annotation(effect, of_pass(effect, technique, pass), name);
}
