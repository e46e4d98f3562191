/* An instance from the inside, for a device that applies passes many thousand times a frame. */
#ifndef EFFECT_INSTANCE_H
#define EFFECT_INSTANCE_H

#include "effect/index.h"

/* For calls that are made for each draw: the quick way starts a cache line, and needs no stack frame and no jump. */
#ifdef __GNUC__
#define OUT_OF_LINE __attribute__((noinline))
#define EACH_DRAW __attribute__((aligned(64)))
#define SELDOM(condition) __builtin_expect((condition) != 0, 0)
#else
#define OUT_OF_LINE
#define EACH_DRAW
#define SELDOM(condition) (condition)
#endif

/* A pass sets lights and the material field by field, and a device takes them whole. So, as in D3DX, an instance keeps
 * what its passes have built up. */
typedef struct Lighting {
    efg_material material;
    efg_light lights[]; /* one for each of the effect's `light_indices` */
} Lighting;

/* One allocation: this, then the values, the workspace and the lighting. What each draw touches lies next to the
 * values. */
struct efg_instance {
    efg_pool *pool;
    int technique;
    double *workspace;
    Lighting *lighting; /* there only if the effect sets any */
    const Effect *effect;

    const QuickNode *quick_nodes; /* the effect's, with their offsets counted from here */
    uint32_t node_count;
    int pass_count; /* of the current technique */
    const PassPlan *passes;
    uint64_t *clock; /* counts sets: the pool's, or `own_clock` */
    const PassPlan *applied;
    uint64_t applied_at, own_clock;
    char *homes[];
};

static inline void *instance_at(const efg_instance *instance, Location location)
{
    return instance->homes[location.home] + location.at;
}

/* A pass of the current technique; null if there is none. */
static inline const PassPlan *instance_pass(const efg_instance *instance, int pass)
{
    return (unsigned)pass < (unsigned)instance->pass_count ? &instance->passes[pass] : NULL;
}

/* For a caller that makes a static pass's copies by itself, so that a commit knows what has changed since. */
static inline void instance_note_applied(efg_instance *instance, const PassPlan *plan)
{
    instance->applied = plan;
    instance->applied_at = *instance->clock;
}

typedef enum ApplyMode {
    APPLY_ALL,
    APPLY_AGAIN,  /* the device is as this pass left it, for whichever instance: skip what no parameter affects */
    APPLY_CHANGES /* skip also what depends only on parameters that were not set since the instance was last applied */
} ApplyMode;

/* As efg_apply_to. */
bool pass_apply(const efg_state_callbacks *callbacks, void *user, efg_instance *instance, const PassPlan *plan,
                ApplyMode mode);

/* What owns the strings in a home. */
const efg_allocator *instance_allocator(const efg_instance *instance, uint32_t home);

#endif
