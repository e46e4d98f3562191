/* Live instances. Beside its instance each has a baseline, with what the effect, the descriptor and the manager have
 * set; so whatever differs from that was set by the program or its user. */
#include "assets/manager.h"
#include "base/log.h"

typedef struct Setting {
    efg_live *live;
    Kept value;
    const float *floats;
} Setting;

static void free_bindings(const efg_allocator *allocator, Binding *bindings)
{
    for (Binding *next; bindings; bindings = next) {
        next = bindings->next;
        efg_resource_release(bindings->texture);
        memory_free(allocator, bindings);
    }
}

static Binding *find_binding(Binding *bindings, efg_param param)
{
    while (bindings && bindings->param != param)
        bindings = bindings->next;
    return bindings;
}

/* Of a parameter that has none yet. Null if there is no memory. */
static Binding *add_binding(const efg_allocator *allocator, Binding **bindings, efg_param param, efg_resource *texture)
{
    Binding *binding = memory_resize(allocator, NULL, sizeof *binding);
    if (binding) {
        *binding = (Binding){*bindings, param, efg_resource_retain(texture)};
        *bindings = binding;
    }
    return binding;
}

static bool is_in_force(const efg_live *live, const Binding *binding)
{
    return efg_get_texture(live->instance, binding->param) == efg_get_texture(live->baseline, binding->param);
}

static void show(const efg_live *live, const Binding *binding)
{
    efg_set_texture(live->instance, binding->param, efg_resource_texture(binding->texture));
    efg_set_texture(live->baseline, binding->param, efg_resource_texture(binding->texture));
}

static void add_and_show(Job *job, efg_live *live, efg_param param, efg_resource *texture)
{
    const Binding *binding = add_binding(&job->allocator, &live->bindings, param, texture);
    if (!binding)
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    show(live, binding);
}

static void bind_and_show(Job *job, efg_live *live, efg_param param, efg_resource *texture)
{
    Binding *binding = find_binding(live->bindings, param);
    if (!binding) {
        add_and_show(job, live, param, texture);
        return;
    }
    efg_resource_retain(texture);
    efg_resource_release(binding->texture);
    binding->texture = texture;
    show(live, binding);
}

static void apply_to_live(Job *job, efg_live *live, const Kept *kept)
{
    efg_param param = kept->kind == KEPT_RESOURCE ? kept_param(kept, efg_instance_effect(live->instance)) : 0;
    if (!param) {
        apply_kept(job, kept, live->instance);
        return;
    }
    const Binding *described =
        live->version == live->effect->version ? find_binding(live->effect->described, param) : NULL;
    bind_and_show(job, live, param, kept->resource || !described ? kept->resource : described->texture);
}

static void renew(Job *job, void *data)
{
    efg_live *live = data;
    const efg_resource *effect = live->effect;
    if (live->version)
        keep_changes(job, &live->kept, live->instance, live->baseline);
    const efg_instance *start = effect->baseline ? effect->baseline : efg_defaults(efg_resource_effect(effect));
    efg_instance *instance = efg_instance_clone(start), *baseline = efg_instance_clone(start);
    if (!instance || !baseline) {
        efg_instance_free(instance);
        efg_instance_free(baseline);
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    }
    efg_instance_free(live->instance);
    efg_instance_free(live->baseline);
    free_bindings(&job->allocator, live->bindings);
    *live = (efg_live){live->next, live->previous, live->effect, effect->version, instance, baseline, live->kept, NULL};
    for (const Binding *binding = effect->described; binding; binding = binding->next)
        add_and_show(job, live, binding->param, binding->texture);
    for (const Kept *kept = live->kept; kept; kept = kept->next)
        apply_to_live(job, live, kept);
}

static bool run_for(const efg_live *live, void (*work)(Job *job, void *data), void *data, efg_log *log)
{
    return job_run(&(Job){.allocator = *allocator_of(live->effect->manager), .log = log}, work, data);
}

static void request_described(void *user, efg_param param, const char *path)
{
    efg_resource *effect = user, *texture = efg_request_texture(effect->manager, path);
    if (!texture || !add_binding(allocator_of(effect->manager), &effect->described, param, texture))
        log_report(&effect->log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
    efg_resource_release(texture);
}

/* The old textures are let go last, so that those that are still named are not loaded again. */
void follow_effect(efg_resource *effect)
{
    Binding *old = effect->described;
    effect->described = NULL;
    efg_instance_free(effect->baseline);
    effect->baseline = effect->goods.descriptor ? efg_instance_create(effect->goods.effect) : NULL;
    if (effect->baseline)
        efg_descriptor_apply(effect->goods.descriptor, effect->baseline, request_described, effect, &effect->log);
    else if (effect->goods.descriptor)
        log_report(&effect->log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
    for (efg_live *live = effect->lives; live; live = live->next)
        run_for(live, renew, live, &effect->log);
    free_bindings(allocator_of(effect->manager), old);
}

void follow_textures(const efg_resources *manager)
{
    for (const efg_resource *resource = manager->first; resource; resource = resource->next)
        for (const efg_live *live = resource->lives; live; live = live->next)
            for (const Binding *binding = live->bindings; binding; binding = binding->next)
                if (efg_get_texture(live->baseline, binding->param) != efg_resource_texture(binding->texture) &&
                    is_in_force(live, binding))
                    show(live, binding);
}

void abandon_effect(efg_resource *effect)
{
    while (effect->lives)
        efg_live_free(effect->lives);
    free_bindings(allocator_of(effect->manager), effect->described);
    efg_instance_free(effect->baseline);
    effect->described = NULL;
    effect->baseline = NULL;
}

efg_live *efg_live_create(efg_resource *effect)
{
    efg_live *live =
        efg_resource_effect(effect) ? memory_resize(allocator_of(effect->manager), NULL, sizeof *live) : NULL;
    if (!live)
        return NULL;
    *live = (efg_live){.next = effect->lives, .effect = efg_resource_retain(effect)};
    if (live->next)
        live->next->previous = live;
    effect->lives = live;
    if (run_for(live, renew, live, NULL))
        return live;
    efg_live_free(live);
    return NULL;
}

void efg_live_free(efg_live *live)
{
    if (!live)
        return;
    efg_resource *effect = live->effect;
    const efg_allocator *allocator = allocator_of(effect->manager);
    *(live->previous ? &live->previous->next : &effect->lives) = live->next;
    if (live->next)
        live->next->previous = live->previous;
    while (live->kept)
        forget_value(allocator, &live->kept);
    free_bindings(allocator, live->bindings);
    efg_instance_free(live->instance);
    efg_instance_free(live->baseline);
    memory_free(allocator, live);
    efg_resource_release(effect);
}

efg_resource *efg_live_effect(const efg_live *live)
{
    return live ? live->effect : NULL;
}

efg_instance *efg_live_instance(const efg_live *live)
{
    return live ? live->instance : NULL;
}

static void obey_setting(Job *job, void *data)
{
    Setting *setting = data;
    double *numbers = setting->floats ? NEW_ARRAY(&job->scratch, double, setting->value.count) : NULL;
    for (int i = 0; numbers && i < setting->value.count; i++)
        numbers[i] = setting->floats[i];
    setting->value.numbers = numbers;
    keep_value(job, &setting->live->kept, setting->value);
    apply_to_live(job, setting->live, &setting->value);
}

static bool set(efg_live *live, Kept value, const float *floats)
{
    return live && run_for(live, obey_setting, &(Setting){live, value, floats}, NULL);
}

bool efg_live_set_floats(efg_live *live, const char *name, const float *values, int count)
{
    return set(live, (Kept){.kind = KEPT_NUMBERS, .name = name, .count = MAX(count, 0)}, values);
}

bool efg_live_set_texture(efg_live *live, const char *name, efg_resource *texture)
{
    return set(live, (Kept){.kind = KEPT_RESOURCE, .name = name, .resource = texture}, NULL);
}

bool efg_live_set_technique(efg_live *live, const char *name)
{
    return set(live, (Kept){.kind = KEPT_TECHNIQUE, .name = "", .text = name}, NULL);
}

efg_resource *efg_live_texture(const efg_live *live, efg_param param)
{
    const Binding *binding = live ? find_binding(live->bindings, param) : NULL;
    return binding && is_in_force(live, binding) ? binding->texture : NULL;
}
