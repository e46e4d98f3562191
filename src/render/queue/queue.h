/* The queue from the inside.
 *
 * A *recipe* says what some passes take from an instance: *settings*, which are the textures and whatever states are
 * computed from, and *fields*, which only shaders read. Draws with equal passes, settings, mesh and place in the order
 * are of one *kind*. A lane holds *runs* of draws of one kind. Of each draw it keeps the *values*: those fields that
 * have ever differed among the recipe's draws of a frame. The *steady* rest are kept once, in the recipe's stand-in. */
#ifndef RENDER_QUEUE_QUEUE_H
#define RENDER_QUEUE_QUEUE_H

#include "render/mesh.h"
#include "render/queue/pile.h"

#include <effigy/queue.h>

/* `size` is a multiple of 8. For the few bytes of a parameter, it is quicker than a call of memcmp. */
static inline bool bytes_differ(const void *first, const void *second, size_t size)
{
    uint64_t difference = 0;
    for (size_t at = 0; at < size; at += sizeof difference) {
        uint64_t a, b;
        memcpy(&a, (const char *)first + at, sizeof a);
        memcpy(&b, (const char *)second + at, sizeof b);
        difference |= a ^ b;
    }
    return difference;
}

enum { FEW_VECTORS = 8 };

/* From one to so many. It is quicker than a loop or a call of memcpy, and quickest for a matrix and a colour. */
static inline void copy_few_vectors(Vector *restrict to, const Vector *restrict from, size_t count)
{
    size_t at = 0;
    if (!SELDOM(count < 4)) {
        memcpy(to, from, 4 * sizeof *to);
        at = 4;
    }
    if (SELDOM(count - at > 2))
        memcpy(to + at, from + at, 2 * sizeof *to);
    if (SELDOM(count - at > 1))
        to[count - 2] = from[count - 2];
    to[count - 1] = from[count - 1];
}

/* Of at least one. Returns the end of the copy. */
static inline Vector *copy_vectors(Vector *to, const Vector *from, size_t count)
{
    if (count <= FEW_VECTORS)
        copy_few_vectors(to, from, count);
    else
        memcpy(to, from, count * sizeof *to);
    return to + count;
}

/* ---- recipe.c ---- */

/* Bytes of an instance. */
typedef struct Span {
    Location from;
    uint32_t size;
} Span;

typedef struct Spans {
    Span *first, *end;
    size_t size; /* of them all */
} Spans;

/* The slots of a parameter that shaders read. Its marks stay, which keeps the number of programs small. */
typedef struct Field {
    Span span;
    int at, count; /* in vectors, among a draw's values; none while it is steady */
    bool differs;  /* among the draws of a frame, so it is to be among the values */
    bool varies;   /* within a batch, so it is to be in the records */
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
    Spans values, steady, settings;
    Spans former_values; /* as they were before recipe_lay_out */
    Field *fields, *fields_end;
    const Field **field_of; /* by parameter; one of no size for a setting, or for what is not read */

    bool joins;             /* each pass gets its draws' values through its own shaders, and in no other way */
    bool sets_alike;        /* each draw sets the same states, so none needs those of the one before undone */
    efg_instance *stand_in; /* what its draws are applied with; there while any are queued */
    Arena arena;
} Recipe;

/* Null if there is no memory. */
Recipe *recipe_create(const efg_allocator *allocator, const efg_instance *instance, int first_pass, int pass_count);
void recipe_destroy(Recipe *recipe);

/* Gives it a stand-in with an instance's fields. False if there is no memory. */
bool recipe_open(Recipe *recipe, const efg_instance *instance);

/* Marks the steady fields in which an instance differs from the stand-in. */
void recipe_note_differences(Recipe *recipe, const efg_instance *instance);

/* The size that a draw's values have once each field that differs is among them, and making them so. */
size_t recipe_wanted_size(const Recipe *recipe);
void recipe_lay_out(Recipe *recipe);

/* Between an instance and the bytes of its spans, one after another. */
void spans_take(const Spans *spans, const efg_instance *instance, void *bytes);
void spans_put(const Spans *spans, efg_instance *instance, const void *bytes);

static inline size_t recipe_stride(const Recipe *recipe)
{
    return recipe->values.size / sizeof(Vector);
}

/* ---- lane.c ---- */

/* A kind is known by its bytes: Passes, the settings, and then this. */
typedef struct Placing {
    const efg_mesh *mesh;
    efg_range range;
    int16_t layer, order;
    int32_t has_range;
} Placing;

/* A kind with the last run's passes and settings. It saves hashing those when only the mesh changes. */
typedef struct KnownKind {
    Placing placing;
    int number;
} KnownKind;

enum { KNOWN_BITS = 6 };

typedef struct Run {
    Recipe *recipe;
    int kind;       /* its number in the lane */
    int first_draw; /* likewise */
    size_t values_at;
} Run;

struct efg_lane {
    /* Of the last run. */
    size_t depths_end;         /* their size when it can take no more draws as it is; 0 if the next must start a run */
    const PassPlan *technique; /* the instance's passes */
    efg_queued_draw last;
    efg_range last_range;
    Span only; /* the values, if they are few, in one piece, and all that need be looked at */
    Recipe *recipe;
    Pile kind;
    uint64_t known_places; /* a bit for each of `known` that holds one */

    Pile values, depths, runs;
    GpuMemory *memory; /* on loan; may be null */
    bool is_in_memory; /* `values` lie there, and the lane's own are put by */
    Pile own_values;
    bool wants_memory;  /* its draws were read in place, or could have been */
    size_t most_values; /* bytes in any such frame, as one queue may draw large and small ones by turns */
    Roll kinds, passes;
    Pile recipes; /* by the number of their passes */
    const efg_allocator *allocator;
    int refusal_code;
    const char *refusal; /* why the first draw that failed did so */
    KnownKind known[1 << KNOWN_BITS];
    char gap[128]; /* so that no two lanes lie in one cache line */
};

/* Makes the fields of a recipe that differ part of the values of all its draws. False if there is no memory. */
bool lane_widen_values(efg_lane *lane, Recipe *recipe);

static inline int lane_run_length(const efg_lane *lane, const Run *run)
{
    bool is_last = (const char *)(run + 1) == lane->runs.bytes + lane->runs.size;
    return (is_last ? PILE_COUNT(lane->depths, float) : run[1].first_draw) - run->first_draw;
}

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
    Roll kind_numbers, material_numbers, leader_numbers;
    Pile leaders; /* by the number of their passes: the first lane's recipe, which the others follow */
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
