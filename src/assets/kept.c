#include "assets/kept.h"

typedef struct Carrying {
    efg_instance *to;
    const efg_instance *from;
    Kept *kept;
} Carrying;

void forget_value(const efg_allocator *allocator, Kept **link)
{
    Kept *kept = *link;
    *link = kept->next;
    efg_resource_release(kept->resource);
    memory_free(allocator, kept);
}

static Kept *copy_of(Job *job, Kept value)
{
    const char *text = value.text ? value.text : "";
    size_t numbers_size = (size_t)value.count * sizeof(double), name_size = strlen(value.name) + 1;
    Kept *kept = memory_resize(&job->allocator, NULL, sizeof *kept + numbers_size + name_size + strlen(text) + 1);
    if (!kept)
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    char *room = (char *)(kept + 1);
    *kept = value;
    kept->numbers = value.count ? memcpy(room, value.numbers, numbers_size) : NULL;
    kept->name = memcpy(room + numbers_size, value.name, name_size);
    kept->text = memcpy(room + numbers_size + name_size, text, strlen(text) + 1);
    efg_resource_retain(kept->resource);
    return kept;
}

void keep_value(Job *job, Kept **list, Kept value)
{
    Kept *kept = copy_of(job, value);
    while (*list) {
        if (strcmp((*list)->name, kept->name) == 0)
            forget_value(&job->allocator, list);
        else
            list = &(*list)->next;
    }
    *list = kept;
}

efg_param kept_param(const Kept *kept, const efg_effect *effect)
{
    efg_param param = kept->kind == KEPT_TECHNIQUE ? 0 : find_leaf(&(Finder){.effect = effect}, kept->name);
    efg_param_info info = efg_describe_param(effect, param);
    if (kept->kind != KEPT_NUMBERS)
        return (kept->kind == KEPT_STRING ? is_string_leaf(info) : is_texture_leaf(info)) ? param : 0;
    return is_number_leaf(info) && (!kept->rows || (kept->rows == info.rows && kept->columns == info.columns)) ? param
                                                                                                               : 0;
}

void apply_kept(Job *job, const Kept *kept, efg_instance *instance)
{
    const efg_effect *effect = efg_instance_effect(instance);
    efg_param param = kept_param(kept, effect);
    if (kept->kind == KEPT_TECHNIQUE)
        efg_set_technique(instance, find_technique(effect, kept->text));
    else if (param && kept->kind == KEPT_NUMBERS)
        set_leaf_numbers(&job->scratch, instance, param, kept->numbers, kept->count);
    else if (param && kept->kind == KEPT_TEXTURE)
        efg_set_texture(instance, param, kept->texture);
    else if (param && kept->kind == KEPT_STRING && !efg_set_string(instance, param, kept->text))
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
}

/* Whether the instance has a value of its own where this one applies. */
static bool is_overruled(Job *job, const Kept *kept, const efg_instance *instance, efg_param param)
{
    if (kept->kind == KEPT_TECHNIQUE) {
        int technique = find_technique(efg_instance_effect(instance), kept->text);
        return technique >= 0 && technique != efg_get_technique(instance);
    }
    if (!param || kept->kind == KEPT_RESOURCE)
        return false;
    if (kept->kind != KEPT_NUMBERS)
        return kept->kind == KEPT_STRING ? strcmp(kept->text, efg_get_string(instance, param)) != 0
                                         : kept->texture != efg_get_texture(instance, param);
    const double *numbers = get_leaf_numbers(&job->scratch, instance, param);
    int count = efg_describe_param(efg_instance_effect(instance), param).components;
    for (int i = 0; i < count && i < kept->count; i++)
        if (numbers[i] != kept->numbers[i])
            return true;
    return false;
}

static Kept value_of_leaf(Job *job, const efg_instance *instance, const Leaf *leaf)
{
    efg_param_info info = efg_describe_param(efg_instance_effect(instance), leaf->param);
    if (is_texture_leaf(info))
        return (Kept){.kind = KEPT_TEXTURE, .name = leaf->path, .texture = efg_get_texture(instance, leaf->param)};
    if (is_string_leaf(info))
        return (Kept){.kind = KEPT_STRING, .name = leaf->path, .text = efg_get_string(instance, leaf->param)};
    return (Kept){.kind = KEPT_NUMBERS,
                  .name = leaf->path,
                  .numbers = get_leaf_numbers(&job->scratch, instance, leaf->param),
                  .count = info.components,
                  .rows = info.rows,
                  .columns = info.columns};
}

void keep_changes(Job *job, Kept **list, const efg_instance *instance, const efg_instance *baseline)
{
    const efg_effect *effect = efg_instance_effect(instance);
    Leaves leaves = list_leaves(&job->scratch, effect), changed = {0};
    Names names = {.arena = &job->scratch};
    for (int i = 0; i < leaves.count; i++) {
        if (!same_leaf(&job->scratch, instance, baseline, leaves.items[i].param)) {
            LIST_PUSH(&job->scratch, changed, leaves.items[i]);
            names_intern(&names, leaves.items[i].path, strlen(leaves.items[i].path));
        }
    }
    Kept **link = list;
    while (*link) {
        const Kept *kept = *link;
        if (names_find(&names, kept->name, strlen(kept->name)) ||
            is_overruled(job, kept, instance, kept_param(kept, effect)))
            forget_value(&job->allocator, link);
        else
            link = &(*link)->next;
    }
    for (int i = 0; i < changed.count; i++, link = &(*link)->next)
        *link = copy_of(job, value_of_leaf(job, instance, &changed.items[i]));
    int technique = efg_get_technique(instance);
    if (technique != efg_get_technique(baseline))
        keep_value(
            job, list,
            (Kept){.kind = KEPT_TECHNIQUE, .name = "", .text = technique_name(&job->scratch, effect, technique)});
}

static void carry(Job *job, void *data)
{
    Carrying *carrying = data;
    keep_changes(job, &carrying->kept, carrying->from, efg_defaults(efg_instance_effect(carrying->from)));
    for (const Kept *kept = carrying->kept; kept; kept = kept->next)
        apply_kept(job, kept, carrying->to);
}

bool efg_carry_values(efg_instance *to, const efg_instance *from)
{
    Job job = {0};
    Carrying carrying = {to, from, NULL};
    bool carried = job_run(&job, carry, &carrying);
    while (carrying.kept)
        forget_value(&job.allocator, &carrying.kept);
    return carried;
}
