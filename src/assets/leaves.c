#include "assets/leaves.h"

#include <stdlib.h>

static void add_leaves(Arena *arena, const efg_effect *effect, Leaves *leaves, efg_param param, const char *path)
{
    efg_param_info info = efg_describe_param(effect, param);
    if (is_number_leaf(info) || is_texture_leaf(info) || is_string_leaf(info)) {
        LIST_PUSH(arena, *leaves, (Leaf){param, path});
        return;
    }
    for (int i = 0; i < info.elements; i++)
        add_leaves(arena, effect, leaves, efg_element(effect, param, i), arena_format(arena, "%s[%d]", path, i));
    for (int i = 0; !info.elements && i < info.members; i++) {
        efg_param member = efg_member_at(effect, param, i);
        add_leaves(arena, effect, leaves, member,
                   arena_format(arena, "%s.%s", path, efg_describe_param(effect, member).name));
    }
}

Leaves list_leaves(Arena *arena, const efg_effect *effect)
{
    Leaves leaves = {0};
    for (int i = 0; i < efg_param_count(effect); i++) {
        efg_param param = efg_param_at(effect, i);
        add_leaves(arena, effect, &leaves, param, efg_describe_param(effect, param).name);
    }
    return leaves;
}

static const char *in_lower_case(Arena *arena, const char *text, size_t length)
{
    char *lower = arena_string(arena, text, length);
    for (size_t i = 0; i < length; i++)
        lower[i] = ascii_lower(lower[i]);
    return lower;
}

static int intern_word(Names *names, const char *word)
{
    return names_intern(names, in_lower_case(names->arena, word, strlen(word)), strlen(word))->id;
}

static efg_param look_up(const Names *names, const efg_param *params, const char *word, size_t length)
{
    const Name *name = names_find(names, in_lower_case(names->arena, word, length), length);
    return name ? params[name->id] : 0;
}

/* A name that two parameters have finds neither, and a semantic finds the first. */
Finder index_finder(Arena *arena, const efg_effect *effect)
{
    int count = efg_param_count(effect);
    Finder finder = {effect,
                     {.arena = arena},
                     {.arena = arena},
                     NEW_ARRAY(arena, efg_param, count),
                     NEW_ARRAY(arena, efg_param, count)};
    for (int i = count - 1; i >= 0; i--) {
        efg_param param = efg_param_at(effect, i);
        efg_param_info info = efg_describe_param(effect, param);
        int known = finder.names.count, id = intern_word(&finder.names, info.name);
        finder.of_name[id] = id == known ? param : 0;
        if (info.semantic)
            finder.of_semantic[intern_word(&finder.semantics, info.semantic)] = param;
    }
    return finder;
}

efg_param find_by_semantic(const Finder *finder, const char *semantic)
{
    return finder->of_semantic ? look_up(&finder->semantics, finder->of_semantic, semantic, strlen(semantic))
                               : efg_find_semantic(finder->effect, semantic);
}

/* The only member, or with no parent the only parameter, that has this name in any letter case. */
static efg_param find_child(const Finder *finder, efg_param parent, const char *name, size_t length)
{
    if (!parent && finder->of_name)
        return look_up(&finder->names, finder->of_name, name, length);
    const efg_effect *effect = finder->effect;
    efg_param found = 0, child;
    for (int i = 0; (child = parent ? efg_member_at(effect, parent, i) : efg_param_at(effect, i)); i++) {
        const char *own = efg_describe_param(effect, child).name;
        if (strlen(own) != length || !starts_with_word(name, own))
            continue;
        if (found)
            return 0;
        found = child;
    }
    return found;
}

efg_param find_leaf(const Finder *finder, const char *path)
{
    const efg_effect *effect = finder->effect;
    efg_param param = strchr(path, '@') ? 0 : efg_find_param(effect, path);
    if (param)
        return param;
    for (;; path++) {
        size_t length = strcspn(path, ".[");
        param = find_child(finder, param, path, length);
        for (path += length; *path == '[' && ascii_is_digit(path[1]); path++) {
            char *end;
            long index = strtol(path + 1, &end, 10);
            if (*end != ']' || index > INT32_MAX)
                return 0;
            param = efg_element(effect, param, (int)index);
            path = end;
        }
        if (!param || *path != '.')
            return *path ? 0 : param;
    }
}

int find_technique(const efg_effect *effect, const char *name)
{
    int found = efg_find_technique(effect, name), count = efg_technique_count(effect);
    for (int i = 0; found < 0 && i < count; i++)
        if (same_word(efg_describe_technique(effect, i).name, name))
            found = i;
    char *end;
    long number = strtol(name, &end, 10);
    return found < 0 && end != name && !*end && number >= 0 && number < count ? (int)number : found;
}

const char *technique_name(Arena *arena, const efg_effect *effect, int technique)
{
    const char *name = efg_describe_technique(effect, technique).name;
    bool finds_it = name && *name && efg_find_technique(effect, name) == technique;
    return finds_it ? arena_format(arena, "%s", name) : arena_format(arena, "%d", technique);
}

double *get_leaf_numbers(Arena *arena, const efg_instance *instance, efg_param param)
{
    efg_param_info info = efg_describe_param(efg_instance_effect(instance), param);
    double *numbers = NEW_ARRAY(arena, double, info.components);
    float *floats = NEW_ARRAY(arena, float, info.components);
    int32_t *ints = NEW_ARRAY(arena, int32_t, info.components);
    efg_get_floats(instance, param, floats, info.components);
    if (info.type != EFG_TYPE_FLOAT)
        efg_get_ints(instance, param, ints, info.components);
    for (int i = 0; i < info.components; i++)
        numbers[i] = info.type == EFG_TYPE_FLOAT ? (double)floats[i] : (double)ints[i];
    return numbers;
}

void set_leaf_numbers(Arena *arena, efg_instance *instance, efg_param param, const double *numbers, int count)
{
    float *floats = NEW_ARRAY(arena, float, count);
    int32_t *ints = NEW_ARRAY(arena, int32_t, count);
    bool are_ints = efg_describe_param(efg_instance_effect(instance), param).type == EFG_TYPE_INT;
    for (int i = 0; i < count; i++) {
        floats[i] = (float)numbers[i];
        are_ints &= numbers[i] >= INT32_MIN && numbers[i] <= INT32_MAX;
        ints[i] = are_ints ? (int32_t)numbers[i] : 0;
    }
    if (are_ints)
        efg_set_ints(instance, param, ints, count);
    else
        efg_set_floats(instance, param, floats, count);
}

bool same_leaf(Arena *arena, const efg_instance *a, const efg_instance *b, efg_param param)
{
    efg_param_info info = efg_describe_param(efg_instance_effect(a), param);
    if (is_texture_leaf(info))
        return efg_get_texture(a, param) == efg_get_texture(b, param);
    if (is_string_leaf(info))
        return strcmp(efg_get_string(a, param), efg_get_string(b, param)) == 0;
    const void *of_a = get_leaf_numbers(arena, a, param), *of_b = get_leaf_numbers(arena, b, param);
    return memcmp(of_a, of_b, (size_t)info.components * sizeof(double)) == 0;
}
