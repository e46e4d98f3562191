#include "effect/pool.h"

#include "effect/value.h"

/* Entries of one name and type that differ in the layout of a matrix are twins, and are kept equal. */
struct PoolEntry {
    PoolEntry *next, *twin; /* twins form a ring */
    const Effect *effect;   /* held, for the sake of `root` */
    const Root *root;
    uint64_t home[];
};

efg_pool *efg_pool_create(const efg_allocator *allocator)
{
    efg_allocator chosen = allocator ? *allocator : (efg_allocator){0};
    efg_pool *pool = memory_resize(&chosen, NULL, sizeof *pool);
    if (pool)
        *pool = (efg_pool){chosen, .users = 1};
    return pool;
}

static Value entry_value(PoolEntry *entry)
{
    return value_in_home((char *)entry->home, entry->root);
}

void efg_pool_free(efg_pool *pool)
{
    if (!pool || --pool->users)
        return;
    efg_allocator allocator = pool->allocator;
    for (int i = 0; i < POOL_BUCKETS; i++)
        while (pool->buckets[i]) {
            PoolEntry *entry = pool->buckets[i];
            pool->buckets[i] = entry->next;
            value_free_strings(&allocator, entry_value(entry));
            effect_let_go(entry->effect);
            memory_free(&allocator, entry);
        }
    memory_free(&allocator, pool);
}

static bool same_layout(const Type *a, const Type *b)
{
    for (int i = 0; i < a->member_count; i++)
        if (!same_layout(a->members[i].type, b->members[i].type))
            return false;
    return (a->shape == EFG_CLASS_MATRIX_COLUMNS) == (b->shape == EFG_CLASS_MATRIX_COLUMNS);
}

char *pool_home(efg_pool *pool, const Effect *effect, const SharedValue *shared)
{
    const Root *root = &effect->index->roots.items[shared->parameter];
    const Parameter *wanted = root->declaration;
    PoolEntry **bucket = &pool->buckets[hash_bytes(wanted->name, strlen(wanted->name)) % POOL_BUCKETS], *twin = NULL;
    for (PoolEntry *entry = *bucket; entry; entry = entry->next) {
        const Parameter *known = entry->root->declaration;
        if (strcmp(known->name, wanted->name) != 0 || !types_match(known->type, wanted->type))
            continue;
        if (same_layout(known->type, wanted->type))
            return (char *)entry->home;
        twin = entry;
    }

    PoolEntry *entry = memory_resize(&pool->allocator, NULL, sizeof *entry + shared->size);
    if (!entry)
        return NULL;
    *entry = (PoolEntry){*bucket, twin ? twin->twin : entry, effect, root};
    *bucket = entry;
    effect_hold(effect);
    memcpy(entry->home, effect->index->defaults->homes[root->home], shared->size);
    if (twin) {
        twin->twin = entry;
        value_copy(entry_value(entry), entry_value(twin));
    }
    return (char *)entry->home;
}

void pool_spread(char *home)
{
    PoolEntry *entry = (PoolEntry *)(home - offsetof(PoolEntry, home));
    for (PoolEntry *twin = entry->twin; twin != entry; twin = twin->twin) {
        value_copy(entry_value(twin), entry_value(entry));
        memcpy((char *)twin->home + twin->root->stamp_at, home + entry->root->stamp_at, sizeof(uint64_t));
    }
}
