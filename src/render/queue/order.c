/* The order in which queued draws are drawn. It depends on no address, so equal frames are drawn alike. */
#include "effect/walk.h"
#include "render/queue/queue.h"

#include <math.h>
#include <stdlib.h>

/* ---- What passes do, on the device as it is ---- */

typedef struct Nature {
    bool is_known;
    bool blends;       /* in the first pass */
    bool commutes;     /* the nearest pixel wins, whichever is drawn first */
    bool reads_target; /* so each draw must see the one before */
} Nature;

/* As much of a device as decides that. */
typedef struct Sketch {
    uint32_t render[EFG_RS_END];
    const efg_texture *textures[DEVICE_SAMPLERS];
    const Shader *shaders[2];
} Sketch;

static void sketch_render_state(void *user, efg_render_state state, uint32_t value)
{
    if ((unsigned)state < EFG_RS_END)
        ((Sketch *)user)->render[state] = value;
}

static void sketch_texture(void *user, int unit, efg_texture *texture)
{
    int sampler = device_sampler_of_unit(unit);
    if (sampler >= 0)
        ((Sketch *)user)->textures[sampler] = texture;
}

static void sketch_shader(void *user, efg_stage stage, const efg_shader *shader)
{
    ((Sketch *)user)->shaders[stage] = shader;
}

static bool commutes(const efg_device *device, const uint32_t *render)
{
    uint32_t function = render[EFG_RS_ZFUNC];
    bool has_depth = device->targets.depth.texture ||
                     (device->targets.colors[0].texture && device->targets.colors[0].texture->is_framebuffer);
    return has_depth && render[EFG_RS_ZENABLE] && render[EFG_RS_ZWRITEENABLE] &&
           (function == EFG_CMP_LESS || function == EFG_CMP_LESSEQUAL || function == EFG_CMP_GREATER ||
            function == EFG_CMP_GREATEREQUAL) &&
           !render[EFG_RS_ALPHABLENDENABLE] && !render[EFG_RS_STENCILENABLE] &&
           ((render[EFG_RS_COLORWRITEENABLE] & WRITE_ALL) == WRITE_ALL || !device->targets.colors[0].texture);
}

static bool reads_target(const efg_device *device, const Sketch *sketch)
{
    uint32_t read = sketch->shaders[EFG_STAGE_PIXEL] ? 0 : (1U << EFG_TEXTURE_STAGES) - 1;
    read |= shader_samplers(sketch->shaders[EFG_STAGE_VERTEX]) | shader_samplers(sketch->shaders[EFG_STAGE_PIXEL]);
    for (int sampler = 0; sampler < DEVICE_SAMPLERS; sampler++)
        if ((read >> sampler & 1) && sketch->textures[sampler] && is_target(device, sketch->textures[sampler]))
            return true;
    return false;
}

static Nature find_nature(const efg_device *device, const Kind *kind)
{
    static const efg_state_callbacks CALLBACKS = {
        .render_state = sketch_render_state, .texture = sketch_texture, .shader = sketch_shader};
    const Recipe *recipe = kind->recipe;
    Sketch sketch = {.shaders = {device->settings.shaders[0], device->settings.shaders[1]}};
    memcpy(sketch.render, device->settings.state.render, sizeof sketch.render);
    for (int sampler = 0; sampler < DEVICE_SAMPLERS; sampler++)
        sketch.textures[sampler] = device->settings.textures[sampler];
    spans_put(&recipe->settings, recipe->stand_in, kind->settings);
    Nature nature = {.is_known = true, .commutes = true};
    for (int i = 0; i < recipe->pass_count; i++) {
        efg_apply_to(&CALLBACKS, &sketch, recipe->stand_in, recipe->first_pass + i);
        nature.blends |= i == 0 && sketch.render[EFG_RS_ALPHABLENDENABLE];
        nature.reads_target |= reads_target(device, &sketch);
        nature.commutes &= commutes(device, sketch.render) && !nature.reads_target;
    }
    return nature;
}

/* ---- Recipes ---- */

/* The first recipe of the same passes in any lane; null if there is no memory. */
static Recipe *find_leader(efg_queue *queue, Recipe *recipe)
{
    const efg_allocator *allocator = &queue->device->allocator;
    int number = roll_number(allocator, &queue->leader_numbers, &recipe->passes, sizeof(Passes));
    if (number < 0 || (number == PILE_COUNT(queue->leaders, Recipe *) &&
                       !pile_add(allocator, &queue->leaders, (void *)&recipe, sizeof(Recipe *))))
        return NULL;
    return PILE_ITEMS(queue->leaders, Recipe *)[number];
}

static void share_marks(Recipe *leader, Recipe *recipe)
{
    for (ptrdiff_t i = 0; i < leader->fields_end - leader->fields; i++)
        leader->fields[i].differs = recipe->fields[i].differs |= leader->fields[i].differs;
    recipe_note_differences(leader, recipe->stand_in);
}

/* Makes the recipes of the same passes alike in their values and their steady fields, so that any serves for all. The
 * first round brings every difference to the leaders, and the second takes them back. */
static bool match_recipes(efg_queue *queue)
{
    for (int round = 0; round < 2; round++) {
        for (efg_lane *lane = queue->lanes; lane < queue->lanes + queue->options.lanes; lane++) {
            for (int i = 0; i < PILE_COUNT(lane->recipes, Recipe *); i++) {
                Recipe *recipe = PILE_ITEMS(lane->recipes, Recipe *)[i];
                if (!recipe || !recipe->stand_in)
                    continue;
                Recipe *leader = find_leader(queue, recipe);
                if (leader)
                    share_marks(leader, recipe);
                if (!leader || (round && !lane_widen_values(lane, recipe)))
                    return false;
            }
        }
    }
    return true;
}

/* ---- Kinds ---- */

static void settle_kind(const efg_queue *queue, Kind *kind, Nature nature)
{
    const efg_mesh *mesh = kind->placing.mesh;
    efg_range range = kind->placing.has_range ? kind->placing.range : mesh->geometry.range;
    bool has_instances = range.instances > 1;
    for (int i = 0; i < EFG_MAX_STREAMS; i++)
        has_instances |= mesh->geometry.streams[i].per_instance > 0;
    kind->order = kind->placing.order ? (efg_order)kind->placing.order
                  : nature.blends     ? EFG_ORDER_BACK_TO_FRONT
                  : nature.commutes   ? EFG_ORDER_BY_STATE
                                      : EFG_ORDER_AS_QUEUED;
    /* Joined draws go pass by pass, not draw by draw, which shows where they lie at one depth. */
    bool passes_commute =
        kind->recipe->pass_count == 1 || (nature.commutes && kind->placing.order == EFG_ORDER_BY_STATE);
    kind->joins = !queue->options.no_instancing && kind->recipe->joins && passes_commute && !nature.reads_target &&
                  !has_instances && mesh->device == queue->device && !queue->device->probe;
}

/* The queue's number for the kind of a lane's run, or -1. */
static int add_kind(efg_queue *queue, const efg_lane *lane, const Run *run)
{
    const efg_allocator *allocator = &queue->device->allocator;
    size_t size;
    const char *bytes = roll_bytes(&lane->kinds, run->kind, &size);
    int number = roll_number(allocator, &queue->kind_numbers, bytes, size);
    if (number < PILE_COUNT(queue->kinds, Kind))
        return number;
    Kind kind = {run->recipe, bytes + sizeof(Passes), *(const Placing *)(bytes + size - sizeof(Placing)),
                 .number = number};
    kind.technique = roll_number(allocator, &queue->material_numbers, bytes, sizeof(Passes));
    kind.material = roll_number(allocator, &queue->material_numbers, bytes, size - sizeof(Placing));
    if (kind.technique < 0 || kind.material < 0)
        return -1;
    while (PILE_COUNT(queue->natures, Nature) <= kind.material)
        if (!pile_add(allocator, &queue->natures, &(Nature){0}, sizeof(Nature)))
            return -1;
    Nature *nature = &PILE_ITEMS(queue->natures, Nature)[kind.material];
    if (!nature->is_known)
        *nature = find_nature(queue->device, &kind);
    settle_kind(queue, &kind, *nature);
    return pile_add(allocator, &queue->kinds, &kind, sizeof kind) ? number : -1;
}

static int compare_kinds(const void *a, const void *b)
{
    const Kind *first = *(Kind *const *)a, *second = *(Kind *const *)b;
    return first->technique != second->technique ? first->technique - second->technique
           : first->material != second->material ? first->material - second->material
                                                 : first->number - second->number;
}

static bool rank_kinds(efg_queue *queue)
{
    size_t count = (size_t)PILE_COUNT(queue->kinds, Kind);
    if (!pile_reserve(&queue->device->allocator, &queue->ranking, count * sizeof(Kind *)))
        return false;
    Kind **ranking = PILE_ITEMS(queue->ranking, Kind *);
    for (size_t i = 0; i < count; i++)
        ranking[i] = &PILE_ITEMS(queue->kinds, Kind)[i];
    qsort((void *)ranking, count, sizeof(Kind *), compare_kinds);
    for (size_t i = 0; i < count; i++)
        ranking[i]->rank = (int)i;
    return true;
}

/* ---- Entries ----
 *
 * A key is the layer, a bit for back to front, and then either the depth or a stretch and a rank. Each entry that
 * stays as queued has a stretch to itself, so others are sorted only between such entries. No pile has 2^27 items. */

enum { LAYER_SHIFT = 56, BLENDED_SHIFT = 55, STRETCH_SHIFT = 27, LAYERS = EFG_LAST_LAYER - EFG_FIRST_LAYER + 1 };

/* It falls as the depth rises. */
static uint32_t depth_key(float depth)
{
    uint32_t bits;
    depth = isnan(depth) || depth == 0 ? 0 : depth;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? bits : INT32_MAX - bits;
}

static bool add_run(efg_queue *queue, efg_lane *lane, const Run *run, int number)
{
    int count = lane_run_length(lane, run);
    const Kind *kind = &PILE_ITEMS(queue->kinds, Kind)[number];
    const char *values = lane->values.bytes + run->values_at;
    uint64_t key = (uint64_t)(kind->placing.layer - EFG_FIRST_LAYER) << LAYER_SHIFT;
    const efg_allocator *allocator = &queue->device->allocator;
    if (kind->order != EFG_ORDER_BACK_TO_FRONT)
        return pile_add(allocator, &queue->entries, &(Entry){key, (const Vector *)values, lane, count, number},
                        sizeof(Entry));
    if (!pile_reserve(allocator, &queue->entries, (size_t)count * sizeof(Entry)))
        return false;
    key |= (uint64_t)1 << BLENDED_SHIFT;
    const float *depths = PILE_ITEMS(lane->depths, float) + run->first_draw;
    for (int i = 0; i < count; i++, values += run->recipe->values.size)
        *(Entry *)pile_take(&queue->entries, sizeof(Entry)) =
            (Entry){key | depth_key(depths[i]), (const Vector *)values, lane, 1, number};
    return true;
}

static bool add_lane(efg_queue *queue, efg_lane *lane)
{
    size_t size = (size_t)roll_count(&lane->kinds) * sizeof(int);
    if (!pile_reserve(&queue->device->allocator, &queue->lane_kinds, size))
        return false;
    int *numbers = memset(queue->lane_kinds.bytes, -1, size), runs = PILE_COUNT(lane->runs, Run);
    for (int i = 0; i < runs; i++) {
        const Run *run = &PILE_ITEMS(lane->runs, Run)[i];
        if (numbers[run->kind] < 0)
            numbers[run->kind] = add_kind(queue, lane, run);
        if (numbers[run->kind] < 0 || !add_run(queue, lane, run, numbers[run->kind]))
            return false;
    }
    return true;
}

static void complete_keys(const efg_queue *queue)
{
    uint32_t stretches[LAYERS] = {0};
    for (int i = 0; i < PILE_COUNT(queue->entries, Entry); i++) {
        Entry *entry = &PILE_ITEMS(queue->entries, Entry)[i];
        const Kind *kind = &PILE_ITEMS(queue->kinds, Kind)[entry->kind];
        uint32_t *stretch = &stretches[entry->key >> LAYER_SHIFT];
        if (kind->order == EFG_ORDER_BY_STATE) {
            entry->key |= (uint64_t)*stretch << STRETCH_SHIFT | (uint64_t)kind->rank;
        } else if (kind->order == EFG_ORDER_AS_QUEUED) {
            entry->key |= (uint64_t)(*stretch + 1) << STRETCH_SHIFT;
            *stretch += 2;
        }
    }
}

/* By one byte of the keys, keeping the order of those that are equal in it. */
static void distribute(const Entry *from, Entry *to, int count, int shift)
{
    int starts[UINT8_MAX + 2] = {0};
    for (int i = 0; i < count; i++)
        starts[(uint8_t)(from[i].key >> shift) + 1]++;
    for (int i = 1; i <= UINT8_MAX; i++)
        starts[i] += starts[i - 1];
    for (int i = 0; i < count; i++)
        to[starts[(uint8_t)(from[i].key >> shift)]++] = from[i];
}

static bool sort_entries(efg_queue *queue)
{
    int count = PILE_COUNT(queue->entries, Entry);
    const Entry *entries = PILE_ITEMS(queue->entries, Entry);
    uint64_t differences = 0;
    bool is_sorted = true;
    for (int i = 1; i < count; i++) {
        differences |= entries[i].key ^ entries[i - 1].key;
        is_sorted &= entries[i].key >= entries[i - 1].key;
    }
    if (!is_sorted && !pile_reserve(&queue->device->allocator, &queue->spare_entries, queue->entries.size))
        return false;
    for (int shift = 0; !is_sorted && shift < 64; shift += 8) {
        if (!(uint8_t)(differences >> shift))
            continue;
        Pile from = queue->entries, to = queue->spare_entries;
        distribute(PILE_ITEMS(from, Entry), PILE_ITEMS(to, Entry), count, shift);
        queue->entries = (Pile){to.bytes, from.size, to.capacity};
        queue->spare_entries = (Pile){from.bytes, 0, from.capacity};
    }
    return true;
}

bool queue_sort(efg_queue *queue)
{
    queue->leaders.size = queue->kinds.size = queue->natures.size = queue->entries.size = 0;
    roll_clear(&queue->kind_numbers);
    roll_clear(&queue->material_numbers);
    roll_clear(&queue->leader_numbers);
    if (queue->options.lanes > 1 && !match_recipes(queue))
        return false;
    for (int i = 0; i < queue->options.lanes; i++)
        if (!add_lane(queue, &queue->lanes[i]))
            return false;
    if (!rank_kinds(queue))
        return false;
    complete_keys(queue);
    return sort_entries(queue);
}
