/* The homes of shared parameters, kept apart from any instance. */
#ifndef EFFECT_POOL_H
#define EFFECT_POOL_H

#include "effect/index.h"

enum { POOL_BUCKETS = 64 };

typedef struct PoolEntry PoolEntry;

struct efg_pool {
    efg_allocator allocator;
    int users; /* its creator, and its instances */
    uint64_t clock;
    PoolEntry *buckets[POOL_BUCKETS];
};

/* The home of an effect's shared value, which is made if the pool has none. Null if there is no memory. */
char *pool_home(efg_pool *pool, const Effect *effect, const SharedValue *shared);

/* After a set, passes the value on to any effect in the pool whose matrices lie the other way. */
void pool_spread(char *home);

#endif
