/* The queue from the inside.
 *
 * A *recipe* says what some passes take from an instance: *settings*, which are the textures and whatever states are
 * computed from, and *values*, which only shaders read. Draws with equal passes, settings, mesh and place in the order
 * are of one *kind*, and differ in their values alone. A lane holds *runs* of draws of one kind. */
#ifndef RENDER_QUEUE_QUEUE_H
#define RENDER_QUEUE_QUEUE_H

#include "render/mesh.h"
#include "render/queue/pile.h"

#include <effigy/queue.h>

/* `size` is a multiple of 8. For the few bytes of a parameter, it is quicker than a call of memcmp. */
static inline bool bytes_differ(const char *first, const char *second, size_t size)
{
    uint64_t difference = 0;
    for (size_t at = 0; at < size; at += sizeof difference) {
        uint64_t a, b;
        memcpy(&a, first + at, sizeof a);
        memcpy(&b, second + at, sizeof b);
        difference |= a ^ b;
    }
    return difference;
}

/* ---- recipe.c ---- */

/* Bytes of an instance. */
typedef struct Span {
    Location from;
    uint32_t size;
} Span;

/* A parameter's slots among a draw's values. */
typedef struct Field {
    int at, count; /* in vectors; there are none for a parameter that is a setting, or is not read */
    bool varies;   /* it has differed within a batch. It stays so, which keeps the number of programs small. */
} Field;

typedef struct Passes {
    const PassPlan *first;
    int64_t count;
} Passes;

/* It holds its effect. */
typedef struct Recipe {
    const Effect *effect;
    int technique, first_pass, pass_count;
    Passes passes;
    Span *values, *values_end, *settings, *settings_end;
    size_t values_size, settings_size;
    Field *fields; /* by parameter */

    bool joins;             /* each pass gets its draws' values through its own shaders, and in no other way */
    bool sets_alike;        /* each draw sets the same states, so none needs those of the one before undone */
    efg_instance *stand_in; /* what its draws are applied with; there while any are queued */
    Arena arena;
} Recipe;

/* Null if there is no memory. */
Recipe *recipe_create(const efg_allocator *allocator, const efg_instance *instance, int first_pass, int pass_count);
void recipe_destroy(Recipe *recipe);

/* Puts settings or values, as a lane took them, into the stand-in. */
void recipe_put_settings(const Recipe *recipe, const char *settings);
void recipe_put_values(const Recipe *recipe, const Vector *values);

/* ---- lane.c ---- */

/* A kind is known by its bytes: Passes, the settings, and then this. */
typedef struct Placing {
    const efg_mesh *mesh;
    efg_range range;
    int16_t layer, order;
    int32_t has_range;
} Placing;

typedef struct Run {
    Recipe *recipe;
    int kind;       /* its number in the lane */
    int first_draw; /* likewise */
    size_t values_at;
} Run;

struct efg_lane {
    /* Of the last run. */
    const PassPlan *technique; /* the instance's passes; null if the next draw must start a run */
    efg_queued_draw last;
    Recipe *recipe;
    Pile kind;

    Pile values, depths, runs;
    GpuMemory *memory; /* on loan; may be null */
    bool is_in_memory; /* `values` lie there, and the lane's own are put by */
    Pile own_values;
    bool wants_memory; /* its draws were read in place, or could have been */
    Roll kinds, passes;
    Pile recipes; /* by the number of their passes */
    const efg_allocator *allocator;
    int refusal_code;
    const char *refusal; /* why the first draw that failed did so */
    char gap[128];       /* so that no two lanes lie in one cache line */
};

/* Once its draws have been made: changes its memory for some that the GPU is not reading, if it wants any. */
void lane_renew_memory(efg_lane *lane, Gpu *gpu);

void lane_clear(efg_lane *lane);
void lane_free(efg_lane *lane);

/* ---- order.c ---- */

/* A kind, whichever lanes it is in. */
typedef struct Kind {
    Recipe *recipe;
    const char *settings;
    Placing placing;
    efg_order order; /* never automatic */
    bool joins;
    int technique, material, number; /* what it is sorted by: its passes, those with its settings, and all of it */
    int rank;
} Kind;

/* Draws of one kind whose values follow each other. */
typedef struct Entry {
    uint64_t key;
    const Vector *values;
    efg_lane *lane;
    int count, kind;
} Entry;

struct efg_queue {
    efg_device *device;
    efg_queue_options options;
    efg_queue_counts counts;
    Roll kind_numbers, material_numbers;
    Pile kinds, natures, ranking, lane_kinds; /* by those numbers, by rank, and by a lane's own numbers */
    Pile entries, spare_entries;
    Pile moves;
    efg_lane lanes[];
};

/* Fills `kinds`, and `entries` in the order in which they are to be drawn. False if there is no memory. */
bool queue_sort(efg_queue *queue);

/* ---- join.c ---- */

/* Draws of one kind that come out next to each other. */
typedef struct Batch {
    const Kind *kind;
    const Entry *entries, *end;
    int count; /* of draws */
} Batch;

/* Notes in the recipe which fields differ among them. */
void batch_find_differences(const Batch *batch);

/* Draws all with the pass that the stand-in has applied. False, with nothing drawn or logged, if it cannot. */
bool batch_draw_joined(efg_queue *queue, const Batch *batch, int pass);

#endif
