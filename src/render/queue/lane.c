/* Filling a lane. A draw that is like the one before it costs comparisons, and a copy of its values. */
#include "render/queue/queue.h"

/* Draws are written to memory that has left the caches, so its lines are asked for well ahead. On x86 the builtin asks
 * only to read them, which leaves a second wait for each that the GPU has seen. */
static inline void prepare_to_write(const void *place, size_t ahead)
{
    const void *later = (const void *)((uintptr_t)place + ahead);
#if defined(__GNUC__) && defined(__x86_64__)
    __asm__("prefetchw (%0)" : : "r"(later));
#elif defined(__GNUC__)
    __builtin_prefetch(later, 1);
#else
    (void)later;
#endif
}

enum { CACHE_LINE = 64 };

static bool refuse(efg_lane *lane, int code, const char *why)
{
    if (!lane->refusal) {
        lane->refusal_code = code;
        lane->refusal = why;
    }
    lane->depths_end = 0;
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
    return *recipe && ((*recipe)->stand_in || recipe_open(*recipe, instance)) ? *recipe : NULL;
}

static bool has_last_settings(const efg_lane *lane, const efg_instance *instance)
{
    const Spans *settings = &lane->recipe->settings;
    const char *last = lane->kind.bytes + sizeof(Passes);
    for (const Span *span = settings->first; span != settings->end; last += span->size, span++)
        if (bytes_differ(last, instance_at(instance, span->from), span->size))
            return false;
    return true;
}

/* Makes `kind` start with the draw's passes and settings, and end with room for a placing. */
static bool take_settings(efg_lane *lane, const efg_instance *instance)
{
    const Recipe *recipe = lane->recipe;
    Pile *kind = &lane->kind;
    if (kind->size && !bytes_differ(kind->bytes, &recipe->passes, sizeof(Passes)) && has_last_settings(lane, instance))
        return true;
    lane->known_places = 0;
    kind->size = 0;
    if (!pile_reserve(lane->allocator, kind, sizeof(Passes) + recipe->settings.size + sizeof(Placing)))
        return false;
    *(Passes *)pile_take(kind, sizeof(Passes)) = recipe->passes;
    spans_take(&recipe->settings, instance, pile_take(kind, recipe->settings.size));
    pile_take(kind, sizeof(Placing));
    return true;
}

/* Its number in the lane, or -1. */
static int find_kind(efg_lane *lane, const efg_queued_draw *draw)
{
    Placing placing = {draw->mesh, draw->range ? *draw->range : (efg_range){0}, (int16_t)draw->layer,
                       (int16_t)draw->order, draw->range != NULL};
    if (!take_settings(lane, draw->instance))
        return -1;
    uint64_t place = ((uintptr_t)draw->mesh + (unsigned)placing.range.first) * 0x9E3779B97F4A7C15U >> (64 - KNOWN_BITS);
    KnownKind *known = &lane->known[place];
    if (lane->known_places >> place & 1 && !bytes_differ(&known->placing, &placing, sizeof placing))
        return known->number;
    Pile *kind = &lane->kind;
    memcpy(kind->bytes + kind->size - sizeof placing, &placing, sizeof placing);
    *known = (KnownKind){placing, roll_number(lane->allocator, &lane->kinds, kind->bytes, kind->size)};
    lane->known_places = (lane->known_places & ~((uint64_t)1 << place)) | (uint64_t)(known->number >= 0) << place;
    return known->number;
}

static bool reserve_values(efg_lane *lane, size_t size)
{
    if (lane->is_in_memory && !pile_has_room(&lane->values, size)) {
        if (!pile_add(lane->allocator, &lane->own_values, lane->values.bytes, lane->values.size))
            return false;
        lane->values = lane->own_values;
        lane->is_in_memory = false;
    }
    return pile_reserve(lane->allocator, &lane->values, size);
}

/* The wider values go after all others, and the old ones lie unused for the rest of the frame. */
bool lane_widen_values(efg_lane *lane, Recipe *recipe)
{
    size_t size = recipe_wanted_size(recipe);
    if (size == recipe->values.size)
        return true;
    Run *runs = PILE_ITEMS(lane->runs, Run);
    uint64_t total = 0;
    for (int i = 0; i < PILE_COUNT(lane->runs, Run); i++)
        total += runs[i].recipe == recipe ? (uint64_t)lane_run_length(lane, &runs[i]) * size : 0;
    if (!reserve_values(lane, (size_t)MIN(total, SIZE_MAX)))
        return false;
    recipe_lay_out(recipe);
    lane->depths_end = 0;
    for (int i = 0; i < PILE_COUNT(lane->runs, Run); i++) {
        if (runs[i].recipe != recipe)
            continue;
        const char *old = lane->values.bytes + runs[i].values_at;
        runs[i].values_at = lane->values.size;
        for (int left = lane_run_length(lane, &runs[i]); left; left--, old += recipe->former_values.size) {
            spans_put(&recipe->former_values, recipe->stand_in, old);
            spans_take(&recipe->values, recipe->stand_in, pile_take(&lane->values, size));
        }
    }
    return true;
}

static bool is_steady(const Recipe *recipe, const efg_instance *instance)
{
    for (const Span *span = recipe->steady.first; span != recipe->steady.end; span++)
        if (bytes_differ(instance_at(instance, span->from), instance_at(recipe->stand_in, span->from), span->size))
            return false;
    return true;
}

static bool choose_recipe(efg_lane *lane, const efg_queued_draw *draw)
{
    const efg_instance *instance = draw->instance;
    Passes passes = {instance->passes + draw->first_pass,
                     draw->pass_count ? draw->pass_count : instance->pass_count - draw->first_pass};
    const Recipe *last = lane->recipe;
    if (!last || last->passes.first != passes.first || last->passes.count != passes.count)
        lane->recipe = find_recipe(lane, draw, passes);
    if (!lane->recipe || is_steady(lane->recipe, instance))
        return lane->recipe;
    recipe_note_differences(lane->recipe, instance);
    return lane_widen_values(lane, lane->recipe);
}

static bool continues_last_run(const efg_lane *lane, const Run *run)
{
    int count = PILE_COUNT(lane->runs, Run);
    const Run *last = count ? &PILE_ITEMS(lane->runs, Run)[count - 1] : NULL;
    return last && last->kind == run->kind &&
           last->values_at + (size_t)lane_run_length(lane, last) * run->recipe->values.size == run->values_at;
}

static bool start_run(efg_lane *lane, const efg_queued_draw *draw)
{
    if (!choose_recipe(lane, draw) || !reserve_values(lane, lane->recipe->values.size) ||
        !pile_reserve(lane->allocator, &lane->depths, sizeof(float)))
        return false;
    Run run = {lane->recipe, find_kind(lane, draw), PILE_COUNT(lane->depths, float), lane->values.size};
    return run.kind >= 0 &&
           (continues_last_run(lane, &run) || pile_add(lane->allocator, &lane->runs, &run, sizeof run));
}

/* Notes what the next draws must be like to join the run, and how many can. */
static void open_run(efg_lane *lane, const efg_queued_draw *draw)
{
    const Recipe *recipe = lane->recipe;
    const Spans *values = &recipe->values;
    bool is_plain = values->end == values->first + 1 && values->size <= FEW_VECTORS * sizeof(Vector) &&
                    values->first->from.home == HOME_OWN && !recipe->steady.size && !recipe->settings.size &&
                    !draw->range;
    lane->only = is_plain ? *values->first : (Span){0};
    lane->technique = draw->instance->passes;
    lane->last = *draw;
    lane->last_range = draw->range ? *draw->range : (efg_range){0};
    size_t room = (uint32_t)(lane->values.capacity - lane->values.size) / MAX((uint32_t)values->size, 1);
    size_t depths_room = (lane->depths.capacity - lane->depths.size) / sizeof(float);
    lane->depths_end = lane->depths.size + MIN(room, depths_room) * sizeof(float);
}

/* Returns the place of its values. */
static inline Vector *add_draw(efg_lane *lane, const efg_queued_draw *draw, size_t size)
{
    Vector *values = pile_take(&lane->values, size);
    float *depth = pile_take(&lane->depths, sizeof *depth);
    prepare_to_write(values, 32 * CACHE_LINE);
    prepare_to_write(values, 33 * CACHE_LINE);
    prepare_to_write(depth, 4 * CACHE_LINE);
    *depth = draw->depth;
    return values;
}

static bool take_draw(efg_lane *lane, const efg_queued_draw *draw)
{
    const Spans *values = &lane->recipe->values;
    Vector *to = add_draw(lane, draw, values->size);
    for (const Span *span = values->first; span != values->end; span++)
        to = copy_vectors(to, instance_at(draw->instance, span->from), span->size / sizeof(Vector));
    return true;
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
    open_run(lane, draw);
    return take_draw(lane, draw);
}

OUT_OF_LINE static bool enqueue_if_alike(efg_lane *lane, const efg_queued_draw *draw)
{
    bool is_alike = (!draw->range || memcmp(draw->range, &lane->last_range, sizeof *draw->range) == 0) &&
                    has_last_settings(lane, draw->instance) && is_steady(lane->recipe, draw->instance);
    return is_alike ? take_draw(lane, draw) : enqueue_other(lane, draw);
}

EACH_DRAW bool efg_enqueue(efg_lane *lane, const efg_queued_draw *draw)
{
    enum { FIRST = offsetof(efg_queued_draw, mesh), SIZE = offsetof(efg_queued_draw, depth) - FIRST };
    const efg_instance *instance = draw->instance;
    if (SELDOM(lane->depths.size >= lane->depths_end) || SELDOM(!instance) ||
        SELDOM(instance->passes != lane->technique) ||
        SELDOM(memcmp((const char *)draw + FIRST, (const char *)&lane->last + FIRST, SIZE)))
        return enqueue_other(lane, draw);
    size_t size = lane->only.size;
    if (SELDOM(!size))
        return enqueue_if_alike(lane, draw);
    const Vector *from = (const Vector *)(instance->homes[HOME_OWN] + lane->only.from.at);
    copy_few_vectors(add_draw(lane, draw, size), from, size / sizeof(Vector));
    return true;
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
    size_t size = MAX(lane->values.size, lane->most_values);
    return_memory(lane);
    lane->wants_memory = false;
    lane->memory = gpu_borrow_memory(gpu, size, &lent.bytes, &lent.capacity);
    lane->most_values = lane->memory ? size : 0;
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
    lane->values.size = lane->depths.size = lane->runs.size = lane->kind.size = 0;
    roll_clear(&lane->kinds);
    lane->depths_end = 0;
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
