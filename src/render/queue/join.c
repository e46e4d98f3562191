/* Many draws as one. The registers that differ among them move into a *record* for each instance. */
#include "effect/walk.h"
#include "render/queue/queue.h"

/* So many repay a copy of their mesh, or a call for their lane. The largest record is in vectors. */
enum { MANY_DRAWS = 256, LARGEST_IN_PLACE = 32 };

/* In software, the pixels of so many draws are drawn beside the vertices of the next. */
enum { SOFTWARE_DRAWS = 2048 };

static bool field_varies(const Batch *batch, Field field)
{
    size_t stride = batch->kind->recipe->values.size, size = (size_t)field.count * sizeof(Vector);
    const char *first = (const char *)(batch->entries->values + field.at);
    for (const Entry *entry = batch->entries; entry != batch->end; entry++) {
        const char *values = (const char *)(entry->values + field.at);
        for (int i = 0; i < entry->count; i++, values += stride)
            if (bytes_differ(values, first, size))
                return true;
    }
    return false;
}

void batch_find_differences(const Batch *batch)
{
    const Recipe *recipe = batch->kind->recipe;
    for (Field *field = recipe->fields; field != recipe->fields_end; field++)
        if (field->count && !field->varies)
            field->varies = field_varies(batch, *field);
}

/* ---- Records ---- */

/* Vectors of a record: from `shared` if they are the same for each draw, else from `at` in the draw's values. */
typedef struct Move {
    const Vector *shared;
    size_t at, count;
} Move;

typedef struct Joiner {
    efg_queue *queue;
    efg_device *device;
    const Recipe *recipe;
    const Shader *shaders[2]; /* that the pass sets */
    efg_mesh *mesh;           /* the draws' own, or its copies */
    GpuDraw draw;             /* of one */
    const Entry *entry;       /* where the next draw is */
    int taken;                /* of that entry's draws */
} Joiner;

/* Once the spans run out the last one grows, and takes in registers that need not have moved. */
static void add_span(RegisterSpan spans[LOWER_RECORD_SPANS], int first, int end)
{
    RegisterSpan *span = spans;
    while (span->end && span->end != first && span < spans + LOWER_RECORD_SPANS - 1)
        span++;
    *span = (RegisterSpan){(uint16_t)(span->end ? MIN(span->first, first) : first), (uint16_t)MAX(span->end, end)};
}

static bool find_spans(const Joiner *joiner, efg_stage stage, RegisterSpan spans[LOWER_RECORD_SPANS])
{
    const Shader *shader = joiner->shaders[stage];
    for (int i = 0; shader && i < shader->constants.count; i++) {
        ConstantBinding binding = shader->constants.items[i];
        if (!joiner->recipe->field_of[binding.parameter]->varies)
            continue;
        if (binding.first_register + binding.count > UINT16_MAX)
            return false;
        add_span(spans, binding.first_register, binding.first_register + binding.count);
    }
    return true;
}

static Move find_source(const Joiner *joiner, efg_stage stage, int index)
{
    const Shader *shader = joiner->shaders[stage];
    for (int i = shader ? shader->constants.count - 1 : -1; i >= 0; i--) {
        ConstantBinding binding = shader->constants.items[i];
        Field field = *joiner->recipe->field_of[binding.parameter];
        int slot = index - binding.first_register;
        if (slot >= 0 && slot < MIN(binding.count, field.count))
            return (Move){NULL, (size_t)field.at + (size_t)slot, 1};
    }
    return (Move){joiner->device->settings.registers[stage].vectors + index, 0, 1};
}

static bool add_move(const Joiner *joiner, Move move)
{
    Pile *moves = &joiner->queue->moves;
    Move *last = moves->size ? &PILE_ITEMS(*moves, Move)[PILE_COUNT(*moves, Move) - 1] : NULL;
    if (!last ||
        (last->shared ? move.shared != last->shared + last->count : move.shared || move.at != last->at + last->count))
        return pile_add(&joiner->device->allocator, moves, &move, sizeof move);
    last->count++;
    return true;
}

static bool plan_moves(const Joiner *joiner)
{
    const CachedProgram *program = joiner->device->program;
    joiner->queue->moves.size = 0;
    for (int i = 0; i < program->record_range_count; i++) {
        ConstantRange range = program->record_ranges[i];
        for (int index = range.first; index < range.first + range.count; index++)
            if (!add_move(joiner, find_source(joiner, source_stage(range.source), index)))
                return false;
    }
    return true;
}

static Vector *write_records(const Joiner *joiner, Vector *to, const Vector *values, size_t count)
{
    const Move *moves = PILE_ITEMS(joiner->queue->moves, Move), *end = moves + PILE_COUNT(joiner->queue->moves, Move);
    size_t stride = recipe_stride(joiner->recipe);
    if (end == moves + 1 && !moves->shared && moves->count == stride)
        return (Vector *)memcpy(to, values, count * stride * sizeof(Vector)) + count * stride;
    for (; count; count--, values += stride)
        for (const Move *move = moves; move != end; move++)
            to = copy_vectors(to, move->shared ? move->shared : values + move->at, move->count);
    return to;
}

static bool send_records(Joiner *joiner, int count)
{
    Gpu *gpu = joiner->device->gpu;
    Vector *to = gpu_open_records(gpu, count * joiner->device->program->record_size);
    if (!to)
        return false;
    while (count) {
        const Entry *entry = joiner->entry;
        int here = MIN(count, entry->count - joiner->taken);
        size_t skipped = (size_t)joiner->taken * recipe_stride(joiner->recipe);
        to = write_records(joiner, to, entry->values + skipped, (size_t)here);
        count -= here;
        joiner->taken += here;
        if (joiner->taken == entry->count) {
            joiner->entry++;
            joiner->taken = 0;
        }
    }
    gpu_set_records(gpu);
    return true;
}

/* ---- Drawing ---- */

static bool prepare(Joiner *joiner, RecordKey key)
{
    joiner->device->record_key = key;
    device_spoil(joiner->device, STALE_PROGRAM);
    return prepare_draw(joiner->device, &joiner->mesh->traits) && plan_moves(joiner);
}

/* How many of so many draws one call can make: copies go as whole instances, or as part of one. */
static int draws_in_a_call(const Joiner *joiner, int count)
{
    count = gpu_is_software(joiner->device->gpu) ? MIN(count, SOFTWARE_DRAWS) : count;
    return joiner->device->record_key.vertices && count > MESH_COPIES ? count - count % MESH_COPIES : count;
}

/* What the first call needs serves the rest, so only that one can fail. */
static bool draw_some(const Joiner *joiner, int count)
{
    GpuDraw draw = joiner->draw;
    if (joiner->device->record_key.vertices)
        draw = (GpuDraw){draw.primitive, sizeof(uint16_t), .count = draw.count * MIN(count, MESH_COPIES),
                         .instances = MAX(count / MESH_COPIES, 1)};
    else
        draw.instances = count;
    bool drawn = draw_planned(joiner->device, joiner->mesh, &draw);
    if (count == SOFTWARE_DRAWS && gpu_is_software(joiner->device->gpu))
        gpu_flush(joiner->device->gpu);
    return drawn;
}

static bool draw_from_blocks(Joiner *joiner, const Batch *batch, RecordKey key)
{
    if (!prepare(joiner, key))
        return false;
    int record_size = joiner->device->program->record_size;
    int most = record_size ? gpu_record_room(joiner->device->gpu) / record_size : batch->count;
    for (int left = batch->count, count; left; left -= count) {
        count = draws_in_a_call(joiner, MIN(left, most));
        if ((record_size && !send_records(joiner, count)) || !draw_some(joiner, count))
            return false;
    }
    return true;
}

/* The GPU can read the lanes themselves if their runs are long, and a little of each draw is read for each vertex. */
static bool suits_reading_in_place(const Joiner *joiner, const Batch *batch, const RecordKey *key)
{
    int size = 0;
    for (int i = 0; i < LOWER_RECORD_SPANS; i++)
        size += key->spans[EFG_STAGE_VERTEX][i].end - key->spans[EFG_STAGE_VERTEX][i].first;
    return device_has(joiner->device, EFG_FEATURE_SHARED_MEMORY) && size && size <= LARGEST_IN_PLACE &&
           !key->spans[EFG_STAGE_PIXEL][0].end && batch->count / (batch->end - batch->entries) >= MANY_DRAWS;
}

static bool find_places(const Joiner *joiner, int places[LARGEST_IN_PLACE])
{
    const Pile *moves = &joiner->queue->moves;
    int count = 0;
    for (int i = 0; i < PILE_COUNT(*moves, Move); i++) {
        Move move = PILE_ITEMS(*moves, Move)[i];
        if (move.shared || count + move.count > LARGEST_IN_PLACE)
            return false;
        for (size_t at = move.at; at < move.at + move.count; at++)
            places[count++] = (int)at;
    }
    return count > 0;
}

/* Lanes get their memory for the next time. */
static bool draw_in_place(Joiner *joiner, const Batch *batch, RecordKey key)
{
    bool in_memory = true;
    for (const Entry *entry = batch->entries; entry != batch->end; entry++) {
        entry->lane->wants_memory = true;
        in_memory &= entry->lane->is_in_memory;
    }
    int places[LARGEST_IN_PLACE], stride = (int)recipe_stride(joiner->recipe);
    key.in_place = true;
    if (!in_memory || !prepare(joiner, key) || !find_places(joiner, places))
        return false;
    for (const Entry *entry = batch->entries; entry != batch->end; entry++) {
        int start = (int)(entry->values - PILE_ITEMS(entry->lane->values, Vector));
        for (int left = entry->count, count; left; left -= count) {
            count = draws_in_a_call(joiner, left);
            RecordPlaces records = {entry->lane->memory, start + (entry->count - left) * stride, stride, places};
            gpu_set_records_in_place(joiner->device->gpu, joiner->device->program->gpu, &records);
            if (!draw_some(joiner, count))
                return false;
        }
    }
    return true;
}

static bool join(Joiner *joiner, const Batch *batch, const Pass *pass)
{
    const Placing *placing = &batch->kind->placing;
    RecordKey key = {0};
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++) {
        if (last_assignment(&pass->states, stage == EFG_STAGE_VERTEX ? STATE_VERTEXSHADER : STATE_PIXELSHADER))
            joiner->shaders[stage] = joiner->device->settings.shaders[stage];
        if (!find_spans(joiner, stage, key.spans[stage]))
            return false;
    }
    if (!plan_draw(joiner->mesh, placing->has_range ? placing->range : joiner->mesh->geometry.range, &joiner->draw))
        return false;
    efg_mesh *copies =
        batch->count >= MANY_DRAWS && !placing->has_range ? mesh_copies(joiner->mesh, &joiner->draw) : NULL;
    if (copies) {
        key.vertices = (uint8_t)joiner->mesh->vertex_count;
        joiner->mesh = copies;
    }
    return (suits_reading_in_place(joiner, batch, &key) && draw_in_place(joiner, batch, key)) ||
           draw_from_blocks(joiner, batch, key);
}

bool batch_draw_joined(efg_queue *queue, const Batch *batch, int pass)
{
    efg_device *device = queue->device;
    const Kind *kind = batch->kind;
    Joiner joiner = {queue, device, kind->recipe, .mesh = (efg_mesh *)kind->placing.mesh, .entry = batch->entries};
    efg_log *log = device->log;
    device->log = NULL;
    bool drawn = join(&joiner, batch, instance_pass(kind->recipe->stand_in, pass)->pass);
    device->log = log;
    device->record_key = (RecordKey){0};
    device_spoil(device, STALE_PROGRAM);
    return drawn;
}
