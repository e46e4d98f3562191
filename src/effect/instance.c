/* Making and freeing instances. Each starts as a copy of another: at first, of the effect's defaults. */
#include "effect/pool.h"
#include "effect/value.h"

enum { VALUES_ALIGNMENT = 16 };

static size_t values_offset(const EffectIndex *index)
{
    size_t end = sizeof(efg_instance) + (size_t)(HOME_FIRST_SHARED + index->shared.count) * sizeof(char *);
    return (end + VALUES_ALIGNMENT - 1) / VALUES_ALIGNMENT * VALUES_ALIGNMENT;
}

static size_t lighting_size(const EffectIndex *index)
{
    if (!index->sets_material && !index->light_indices.count)
        return 0;
    return sizeof(Lighting) + (size_t)index->light_indices.count * sizeof(efg_light);
}

static size_t instance_size(const EffectIndex *index)
{
    return values_offset(index) + index->values_size + index->workspace_size * sizeof(double) + lighting_size(index);
}

/* Points an instance at its own parts. */
static void connect(efg_instance *instance)
{
    const EffectIndex *index = instance->effect->index;
    char *values = (char *)instance + values_offset(index);
    instance->homes[HOME_OWN] = values;
    for (int i = 0; !instance->pool && i < index->shared.count; i++)
        instance->homes[HOME_FIRST_SHARED + i] = values + index->shared.items[i].at;
    instance->workspace = (double *)(values + index->values_size);
    instance->lighting = (Lighting *)(instance->workspace + index->workspace_size);
    instance->clock = instance->pool ? &instance->pool->clock : &instance->own_clock;
}

void index_defaults(Job *job, Effect *effect)
{
    EffectIndex *index = effect->index;
    efg_instance *defaults = index->defaults = arena_zeroed(&job->result, 1, instance_size(index));
    defaults->effect = effect;
    defaults->quick_nodes = index->quick_nodes;
    for (QuickNode *node = index->quick_nodes; node < index->quick_nodes + index->nodes.count; node++) {
        node->slots_at += (uint32_t)values_offset(index);
        node->stamp_at += (uint32_t)values_offset(index);
    }
    defaults->node_count = (uint32_t)index->nodes.count;
    defaults->homes[HOME_EFFECT] = arena_zeroed(&job->result, 1, index->effect_home_size);
    connect(defaults);
    efg_set_technique(defaults, 0);
    for (int i = 0; i < index->roots.count; i++)
        if (index->roots.items[i].declaration->defaults)
            value_store_words(value_of_root(defaults, i), index->roots.items[i].declaration->defaults);
}

static bool is_pooled(const efg_instance *instance, uint32_t home)
{
    return instance->pool && home >= HOME_FIRST_SHARED;
}

const efg_allocator *instance_allocator(const efg_instance *instance, uint32_t home)
{
    return is_pooled(instance, home) ? &instance->pool->allocator : &instance->effect->arena.allocator;
}

static efg_instance *copy_instance(const efg_instance *original, efg_pool *pool)
{
    const Effect *effect = original->effect;
    const EffectIndex *index = effect->index;
    efg_instance *instance = memory_resize(&effect->arena.allocator, NULL, instance_size(index));
    if (!instance)
        return NULL;
    memcpy(instance, original, instance_size(index));
    instance->pool = pool;
    connect(instance);
    effect_add_user(effect);
    if (pool)
        pool->users++;

    bool complete = true;
    for (int i = 0; i < index->string_roots.count; i++) {
        int root = index->string_roots.items[i];
        if (!is_pooled(instance, index->roots.items[root].home))
            complete &= value_own_strings(&effect->arena.allocator, value_of_root(instance, root));
    }
    for (int i = 0; pool != original->pool && complete && i < index->shared.count; i++) {
        instance->homes[HOME_FIRST_SHARED + i] = pool_home(pool, effect, &index->shared.items[i]);
        complete = instance->homes[HOME_FIRST_SHARED + i] != NULL;
    }
    if (complete)
        return instance;
    efg_instance_free(instance);
    return NULL;
}

efg_instance *efg_instance_create(const efg_effect *effect)
{
    return efg_instance_create_in(NULL, effect);
}

efg_instance *efg_instance_create_in(efg_pool *pool, const efg_effect *effect)
{
    return effect ? copy_instance(effect->index->defaults, pool) : NULL;
}

efg_instance *efg_instance_clone(const efg_instance *instance)
{
    return copy_instance(instance, instance->pool);
}

void efg_instance_free(efg_instance *instance)
{
    if (!instance)
        return;
    const Effect *effect = instance->effect;
    const EffectIndex *index = effect->index;
    for (int i = 0; i < index->string_roots.count; i++) {
        int root = index->string_roots.items[i];
        if (!is_pooled(instance, index->roots.items[root].home))
            value_free_strings(&effect->arena.allocator, value_of_root(instance, root));
    }
    efg_pool_free(instance->pool);
    memory_free(&effect->arena.allocator, instance);
    efg_effect_free((Effect *)effect);
}

const efg_effect *efg_instance_effect(const efg_instance *instance)
{
    return instance->effect;
}

const efg_instance *efg_defaults(const efg_effect *effect)
{
    return effect->index->defaults;
}

bool efg_set_technique(efg_instance *instance, int technique)
{
    const Effect *effect = instance->effect;
    if (technique < 0 || technique >= effect->techniques.count)
        return false;
    instance->technique = technique;
    instance->passes = effect->index->techniques[technique].passes;
    instance->pass_count = effect->techniques.items[technique].passes.count;
    return true;
}

int efg_get_technique(const efg_instance *instance)
{
    return instance->technique;
}

int efg_pass_count(const efg_instance *instance)
{
    return instance->pass_count;
}
