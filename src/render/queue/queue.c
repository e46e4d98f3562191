/* A queue's life, and drawing what it holds, batch by batch. */
#include "render/queue/queue.h"

#include <time.h>

efg_queue *efg_queue_create(efg_device *device, const efg_queue_options *options)
{
    efg_queue_options given = options ? *options : (efg_queue_options){0};
    if (given.lanes < 0 || given.lanes > EFG_MAX_LANES) {
        device_fail(device, CODE_BAD_CALL, "a queue has 1 to %d lanes, not %d", EFG_MAX_LANES, given.lanes);
        return NULL;
    }
    given.lanes = MAX(given.lanes, 1);
    efg_queue *queue = device_allocate(device, sizeof *queue + (size_t)given.lanes * sizeof(efg_lane));
    if (!queue)
        return NULL;
    queue->device = device;
    queue->options = given;
    for (int i = 0; i < given.lanes; i++)
        queue->lanes[i].allocator = &device->allocator;
    return queue;
}

void efg_queue_destroy(efg_queue *queue)
{
    if (!queue)
        return;
    const efg_allocator *allocator = &queue->device->allocator;
    for (int i = 0; i < queue->options.lanes; i++)
        lane_free(&queue->lanes[i]);
    Pile *piles[] = {&queue->kinds,   &queue->natures,       &queue->ranking, &queue->lane_kinds,
                     &queue->entries, &queue->spare_entries, &queue->moves,   &queue->leaders};
    for (int i = 0; i < COUNT_OF(piles); i++)
        pile_free(allocator, piles[i]);
    roll_free(allocator, &queue->kind_numbers);
    roll_free(allocator, &queue->material_numbers);
    roll_free(allocator, &queue->leader_numbers);
    memory_free(allocator, queue);
}

efg_lane *efg_queue_lane(efg_queue *queue, int index)
{
    return index >= 0 && index < queue->options.lanes ? &queue->lanes[index] : NULL;
}

void efg_queue_clear(efg_queue *queue)
{
    for (int i = 0; i < queue->options.lanes; i++)
        lane_clear(&queue->lanes[i]);
}

efg_queue_counts efg_describe_queue(const efg_queue *queue)
{
    return queue->counts;
}

typedef struct Player {
    efg_queue *queue;
    efg_device *device;
    const Kind *last; /* whose passes have changed the device's saved states; null if none has */
    bool failed;
} Player;

/* Undoes the passes of the draw before, unless this one is sure to set all that they did. */
static void start_afresh(Player *player, const Kind *kind)
{
    if (player->last && (player->last->technique != kind->technique || !kind->recipe->sets_alike))
        settings_revert(player->device);
    player->last = kind;
}

static void draw_passes(Player *player, const Kind *kind, int first_pass, int count)
{
    const Placing *placing = &kind->placing;
    for (int pass = first_pass; pass < first_pass + count; pass++)
        player->failed |= !efg_apply(player->device, kind->recipe->stand_in, pass) ||
                          !(placing->has_range ? efg_draw_range(player->device, placing->mesh, placing->range)
                                               : efg_draw(player->device, placing->mesh));
}

static void draw_one_by_one(Player *player, const Batch *batch, int first_pass, int pass_count)
{
    const Recipe *recipe = batch->kind->recipe;
    for (const Entry *entry = batch->entries; entry != batch->end; entry++) {
        for (int i = 0; i < entry->count; i++) {
            if (pass_count == recipe->pass_count)
                start_afresh(player, batch->kind);
            spans_put(&recipe->values, recipe->stand_in, entry->values + (size_t)i * recipe_stride(recipe));
            draw_passes(player, batch->kind, first_pass, pass_count);
        }
    }
}

/* Whether every pass was one draw. */
static bool draw_pass_by_pass(Player *player, const Batch *batch)
{
    const Recipe *recipe = batch->kind->recipe;
    bool joined = true;
    batch_find_differences(batch);
    start_afresh(player, batch->kind);
    spans_put(&recipe->values, recipe->stand_in, batch->entries->values);
    for (int pass = recipe->first_pass; pass < recipe->first_pass + recipe->pass_count; pass++) {
        if (efg_apply(player->device, recipe->stand_in, pass) && batch_draw_joined(player->queue, batch, pass))
            continue;
        draw_one_by_one(player, batch, pass, 1);
        joined = false;
    }
    return joined;
}

static void draw_batch(Player *player, const Batch *batch)
{
    const Kind *kind = batch->kind;
    bool joined = false;
    spans_put(&kind->recipe->settings, kind->recipe->stand_in, kind->settings);
    if (kind->joins && batch->count > 1)
        joined = draw_pass_by_pass(player, batch);
    else
        draw_one_by_one(player, batch, kind->recipe->first_pass, kind->recipe->pass_count);
    efg_queue_counts *counts = &player->queue->counts;
    counts->draws += batch->count;
    counts->instanced += joined ? batch->count : 0;
    counts->batches += joined ? 1 : batch->count;
}

static bool draw_entries(efg_queue *queue)
{
    Player player = {.queue = queue, .device = queue->device};
    const Entry *entries = PILE_ITEMS(queue->entries, Entry);
    if (!efg_save_states(queue->device))
        return false;
    for (int next = 0, count = PILE_COUNT(queue->entries, Entry); next < count;) {
        Batch batch = {&PILE_ITEMS(queue->kinds, Kind)[entries[next].kind], .entries = &entries[next]};
        for (; next < count && entries[next].kind == batch.kind->number; next++)
            batch.count += entries[next].count;
        batch.end = &entries[next];
        draw_batch(&player, &batch);
    }
    efg_restore_states(queue->device);
    return !player.failed;
}

static bool sort_and_time(efg_queue *queue)
{
    struct timespec start, end;
    timespec_get(&start, TIME_UTC);
    bool sorted = queue_sort(queue);
    timespec_get(&end, TIME_UTC);
    queue->counts.sort_ms =
        MAX(difftime(end.tv_sec, start.tv_sec) * 1e3 + (double)(end.tv_nsec - start.tv_nsec) / 1e6, 0);
    return sorted || device_fail(queue->device, CODE_OUT_OF_MEMORY, "out of memory");
}

bool efg_queue_draw(efg_queue *queue)
{
    efg_device *device = queue->device;
    queue->counts = (efg_queue_counts){0};
    bool drawn = device_enter(device);
    if (drawn) {
        drawn = sort_and_time(queue) && draw_entries(queue);
        for (int i = 0; i < queue->options.lanes; i++)
            lane_renew_memory(&queue->lanes[i], device->gpu);
        device_leave(device);
    }
    for (const efg_lane *lane = queue->lanes; lane < queue->lanes + queue->options.lanes; lane++)
        if (lane->refusal)
            drawn = device_fail(device, lane->refusal_code, "%s", lane->refusal);
    efg_queue_clear(queue);
    return drawn;
}
