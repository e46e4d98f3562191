/* Filling a lane. A draw that is like the one before it costs a comparison, and a copy of its values. */
#include "render/queue/queue.h"

/* Values are written to memory that has left the caches, so its lines are asked for well ahead. */
#ifdef __GNUC__
#define PREPARE_TO_WRITE(place) \
    (__builtin_prefetch((char *)((uintptr_t)(place) + 1024), 1), \
     __builtin_prefetch((char *)((uintptr_t)(place) + 1088), 1))
#else
#define PREPARE_TO_WRITE(place) ((void)0)
#endif

static bool refuse(efg_lane *lane, int code, const char *why)
{
    if (!lane->refusal) {
        lane->refusal_code = code;
        lane->refusal = why;
    }
    lane->technique = NULL;
    return false;
}

static const char *find_fault(const efg_queued_draw *draw)
{
    if (!draw->instance || !draw->mesh)
        return "a queued draw has no instance or no mesh";
    int passes = draw->instance->pass_count;
    if (draw->first_pass < 0 || draw->first_pass >= passes || draw->pass_count < 0 ||
        draw->pass_count > passes - draw->first_pass)
        return "a queued draw names a pass that its technique does not have";
    if (draw->layer < EFG_FIRST_LAYER || draw->layer > EFG_LAST_LAYER ||
        (unsigned)draw->order > EFG_ORDER_BACK_TO_FRONT)
        return "a queued draw has a layer or an order out of range";
    return NULL;
}

static Recipe *find_recipe(efg_lane *lane, const efg_queued_draw *draw, Passes passes)
{
    const efg_instance *instance = draw->instance;
    if (!pile_reserve(lane->allocator, &lane->recipes, sizeof(Recipe *)))
        return NULL;
    int number = roll_number(lane->allocator, &lane->passes, &passes, sizeof passes);
    if (number < 0)
        return NULL;
    if (number == PILE_COUNT(lane->recipes, Recipe *))
        *(Recipe **)pile_take(&lane->recipes, sizeof(Recipe *)) = NULL;
    Recipe **recipe = &PILE_ITEMS(lane->recipes, Recipe *)[number];
    if (!*recipe)
        *recipe = recipe_create(lane->allocator, instance, draw->first_pass, (int)passes.count);
    if (*recipe && !(*recipe)->stand_in && ((*recipe)->stand_in = efg_instance_create(instance->effect)))
        efg_set_technique((*recipe)->stand_in, instance->technique);
    return *recipe && (*recipe)->stand_in ? *recipe : NULL;
}

/* Its number in the lane, or -1. */
static int find_kind(efg_lane *lane, const efg_queued_draw *draw)
{
    const Recipe *recipe = lane->recipe;
    Placing placing = {draw->mesh, draw->range ? *draw->range : (efg_range){0}, (int16_t)draw->layer,
                       (int16_t)draw->order, draw->range != NULL};
    Pile *kind = &lane->kind;
    kind->size = 0;
    if (!pile_reserve(lane->allocator, kind, sizeof(Passes) + recipe->settings_size + sizeof placing))
        return -1;
    *(Passes *)pile_take(kind, sizeof(Passes)) = recipe->passes;
    for (const Span *span = recipe->settings; span != recipe->settings_end; span++)
        memcpy(pile_take(kind, span->size), instance_at(draw->instance, span->from), span->size);
    *(Placing *)pile_take(kind, sizeof placing) = placing;
    return roll_number(lane->allocator, &lane->kinds, kind->bytes, kind->size);
}

static inline bool has_room(const efg_lane *lane)
{
    return pile_has_room(&lane->values, lane->recipe->values_size) && pile_has_room(&lane->depths, sizeof(float));
}

static inline bool take_values(efg_lane *lane, const efg_queued_draw *draw)
{
    const Recipe *recipe = lane->recipe;
    const efg_instance *instance = draw->instance;
    *(float *)pile_take(&lane->depths, sizeof(float)) = draw->depth;
    Vector *to = pile_take(&lane->values, recipe->values_size);
    PREPARE_TO_WRITE(to);
    for (const Span *span = recipe->values; span != recipe->values_end; span++)
        to = copy_vectors(to, instance_at(instance, span->from), span->size / sizeof(Vector));
    return true;
}

static bool make_room(efg_lane *lane)
{
    size_t size = lane->recipe->values_size;
    if (lane->is_in_memory && !pile_has_room(&lane->values, size)) {
        if (!pile_add(lane->allocator, &lane->own_values, lane->values.bytes, lane->values.size))
            return false;
        lane->values = lane->own_values;
        lane->is_in_memory = false;
    }
    return pile_reserve(lane->allocator, &lane->values, size) &&
           pile_reserve(lane->allocator, &lane->depths, sizeof(float));
}

static bool start_run(efg_lane *lane, const efg_queued_draw *draw)
{
    const efg_instance *instance = draw->instance;
    Passes passes = {instance->passes + draw->first_pass,
                     draw->pass_count ? draw->pass_count : instance->pass_count - draw->first_pass};
    const Recipe *last = lane->recipe;
    if (!last || last->passes.first != passes.first || last->passes.count != passes.count)
        lane->recipe = find_recipe(lane, draw, passes);
    if (!lane->recipe || !make_room(lane))
        return false;
    Run run = {lane->recipe, find_kind(lane, draw), PILE_COUNT(lane->depths, float), lane->values.size};
    int runs = PILE_COUNT(lane->runs, Run);
    if (runs && PILE_ITEMS(lane->runs, Run)[runs - 1].kind == run.kind)
        return true;
    return run.kind >= 0 && pile_add(lane->allocator, &lane->runs, &run, sizeof run);
}

OUT_OF_LINE static bool enqueue_other(efg_lane *lane, const efg_queued_draw *draw)
{
    if (draw->instance && !draw->instance->pass_count && !draw->first_pass && !draw->pass_count)
        return true;
    const char *fault = find_fault(draw);
    if (fault)
        return refuse(lane, CODE_BAD_CALL, fault);
    if (!start_run(lane, draw))
        return refuse(lane, CODE_OUT_OF_MEMORY, "out of memory, or over 2 GiB in one lane of the queue");
    lane->last = *draw;
    lane->technique = draw->range ? NULL : draw->instance->passes;
    return take_values(lane, draw);
}

OUT_OF_LINE static bool enqueue_with_settings(efg_lane *lane, const efg_queued_draw *draw)
{
    const char *last = lane->kind.bytes + sizeof(Passes);
    for (const Span *span = lane->recipe->settings; span != lane->recipe->settings_end; last += span->size, span++)
        if (bytes_differ(last, instance_at(draw->instance, span->from), span->size))
            return enqueue_other(lane, draw);
    return take_values(lane, draw);
}

bool efg_enqueue(efg_lane *lane, const efg_queued_draw *draw)
{
    const efg_queued_draw *last = &lane->last;
    if (!draw->instance || !lane->technique || draw->instance->passes != lane->technique || draw->mesh != last->mesh ||
        draw->range || draw->first_pass != last->first_pass || draw->pass_count != last->pass_count ||
        draw->layer != last->layer || draw->order != last->order || !has_room(lane))
        return enqueue_other(lane, draw);
    return lane->recipe->settings_size ? enqueue_with_settings(lane, draw) : take_values(lane, draw);
}

static void return_memory(efg_lane *lane)
{
    gpu_return_memory(lane->memory);
    if (lane->is_in_memory)
        lane->values = lane->own_values;
    lane->memory = NULL;
    lane->is_in_memory = false;
}

void lane_renew_memory(efg_lane *lane, Gpu *gpu)
{
    if (!lane->wants_memory)
        return;
    Pile lent = {0};
    size_t size = lane->values.size;
    return_memory(lane);
    lane->wants_memory = false;
    lane->memory = gpu_borrow_memory(gpu, size, &lent.bytes, &lent.capacity);
    if (!lane->memory)
        return;
    lane->own_values = (Pile){lane->values.bytes, 0, lane->values.capacity};
    lane->values = lent;
    lane->is_in_memory = true;
}

static void forget_recipes(efg_lane *lane)
{
    Recipe **recipes = PILE_ITEMS(lane->recipes, Recipe *);
    for (int i = 0; i < PILE_COUNT(lane->recipes, Recipe *); i++)
        if (recipes[i])
            recipe_destroy(recipes[i]);
    lane->recipes.size = 0;
    roll_clear(&lane->passes);
}

void lane_clear(efg_lane *lane)
{
    bool holds_too_much = false;
    for (int i = 0; i < PILE_COUNT(lane->recipes, Recipe *); i++) {
        Recipe *recipe = PILE_ITEMS(lane->recipes, Recipe *)[i];
        if (recipe) {
            efg_instance_free(recipe->stand_in);
            recipe->stand_in = NULL;
        }
        holds_too_much |= !recipe || effect_is_abandoned(recipe->effect);
    }
    if (holds_too_much)
        forget_recipes(lane);
    lane->values.size = lane->depths.size = lane->runs.size = 0;
    roll_clear(&lane->kinds);
    lane->technique = NULL;
    lane->recipe = NULL;
    lane->refusal = NULL;
}

void lane_free(efg_lane *lane)
{
    return_memory(lane);
    lane_clear(lane);
    forget_recipes(lane);
    Pile *piles[] = {&lane->kind, &lane->values, &lane->depths, &lane->runs, &lane->recipes};
    for (int i = 0; i < COUNT_OF(piles); i++)
        pile_free(lane->allocator, piles[i]);
    roll_free(lane->allocator, &lane->kinds);
    roll_free(lane->allocator, &lane->passes);
}
