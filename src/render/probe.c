/* The pixel probe: finding the draws that cover a pixel, and keeping a record of each. */
#include "render/probe.h"

enum { QUAD_VERTICES = 6 };

typedef struct Record {
    Arena arena;     /* holds the texts and values of its draw */
    bool is_primary; /* it wrote colour, and was no quad that only works on earlier pictures */
} Record;

/* It begins with what the caller gets. */
typedef struct Probe {
    efg_probe report;
    efg_probe_draw draws[EFG_MAX_PROBE_DRAWS];
    Record records[EFG_MAX_PROBE_DRAWS];
    Arena text;
    efg_allocator allocator;

    efg_surface frame;
    efg_rect size;
    Replay replay;
    bool failed;
} Probe;

/* ---- The values of one draw ---- */

typedef struct Examination {
    Replay *replay;
    efg_probe_draw *draw;
    ProbeMode mode;
    FixedPixelKey fixed;
} Examination;

static const char *kept_text(Job *job, const char *text)
{
    return text ? arena_string(&job->result, text, strlen(text)) : NULL;
}

static void name_pass(Job *job, const efg_device *device, efg_probe_draw *draw)
{
    const Effect *effect = device->applied_effect;
    for (int technique = 0; effect && technique < effect->techniques.count; technique++) {
        for (int pass = 0; pass < effect->techniques.items[technique].passes.count; pass++) {
            if (effect_pass(effect, technique, pass) != device->last_applied)
                continue;
            draw->effect = kept_text(job, effect->sources.count ? effect->sources.items[0]->path : "");
            draw->technique_name = kept_text(job, efg_describe_technique(effect, technique).name);
            draw->pass_name = kept_text(job, efg_describe_pass(effect, technique, pass).name);
            draw->technique = technique;
            draw->pass = pass;
        }
    }
}

static efg_probe_value name_value(Job *job, const Shader *shader, const Reading *reading)
{
    static const char *const TYPES[] = {"void", "float", "float2", "float3", "float4"};
    efg_probe_value value = {.width = ir_width(reading->value)};
    IrSemantic semantic = reading->semantic;
    if (reading->kind != READING_VARIABLE) {
        bool is_numbered = semantic.index || semantic.usage == EFG_USAGE_TEXCOORD || semantic.usage == EFG_USAGE_COLOR;
        const char *usage = ir_usage_name(semantic.usage);
        value.name = is_numbered ? arena_format(&job->result, "%s%d", usage, semantic.index) : usage;
        value.type = TYPES[value.width];
        return value;
    }
    const WatchedValue *watched = &shader->watch->values.items[semantic.index];
    SourcePlace place = source_locate(&shader->effect->sources, watched->pos);
    value.name = kept_text(job, watched->name);
    value.type = kept_text(job, watched->type);
    value.function = kept_text(job, watched->function);
    value.file = kept_text(job, place.name);
    value.line = place.line;
    return value;
}

static Vector require_pick(Job *job, const Examination *examination, int tests, int pick)
{
    Vector value;
    if (!replay_pick(examination->replay, examination->mode, tests, pick, &value))
        job_fail(job, 0, CODE_UNSUPPORTED, "the probe's shader cannot be drawn");
    return value;
}

static void fill_value(efg_probe_value *value, const Reading *reading, Vector numbers)
{
    for (int i = 0; i < value->width; i++) {
        value->status[i] = reading->unused[i]                  ? EFG_PROBE_UNUSED
                           : numbers.lanes[i] == PROBE_NOT_SET ? EFG_PROBE_NOT_SET
                                                               : EFG_PROBE_KNOWN;
        value->numbers[i] = value->status[i] == EFG_PROBE_KNOWN ? numbers.lanes[i] : 0;
    }
}

static void examine(Job *job, void *data)
{
    const Examination *examination = data;
    const efg_device *device = examination->replay->device;
    efg_probe_draw *draw = examination->draw;
    const Shader *shader = device->settings.shaders[EFG_STAGE_PIXEL];
    Arena *arena = &job->scratch;
    LowerStage pixel = {shader ? shader_ir(job, arena, shader) : fixed_pixel_shader(job, arena, &examination->fixed),
                        shader};
    Readings readings = probe_readings(job, arena, pixel, examination->mode);

    int tests = ALL_TESTS;
    while (tests > NO_TESTS && require_pick(job, examination, tests, 0).lanes[0] == 0)
        tests--;
    draw->outcome = tests == ALL_TESTS ? EFG_PROBE_WRITTEN : (efg_probe_outcome)(EFG_PROBE_DISCARDED + tests);

    efg_probe_value *values = NEW_ARRAY(&job->result, efg_probe_value, readings.count);
    efg_probe_values *lists[] = {&draw->inputs, &draw->outputs, &draw->variables};
    draw->inputs = draw->outputs = draw->variables = (efg_probe_values){values, 0};
    for (int i = 0; i < readings.count; i++) {
        efg_probe_values *list = lists[readings.items[i].kind];
        values[i] = name_value(job, shader, &readings.items[i]);
        fill_value(&values[i], &readings.items[i], require_pick(job, examination, tests, i + 1));
        values[i].text = probe_value_text(&job->result, &values[i]);
        if (!list->count++)
            list->items = &values[i];
    }
    name_pass(job, device, draw);
    draw->entry = shader ? kept_text(job, shader->entry) : NULL;
    draw->profile = shader ? PROFILE_INFO[shader->profile].spelling : NULL;
}

/* What the compiler has removed from a shader need not compile, so a Watch can fail where its shader does not. */
static bool record_values(Replay *replay, efg_probe_draw *draw, Record *record)
{
    efg_device *device = replay->device;
    const Shader *shader = device->settings.shaders[EFG_STAGE_PIXEL];
    Examination examination = {replay, draw, PROBE_WATCHED, device->program->key.pixel};
    Job job = {.allocator = device->allocator};
    bool is_watched = shader && shader->watch, done = is_watched && job_run(&job, examine, &examination);
    if (!done && is_watched)
        device_warn(device, CODE_UNSUPPORTED, "the probe cannot show the variables of '%s'", shader->entry);
    examination.mode = PROBE_PLAIN;
    if (!done && !job_run(&job, examine, &examination))
        return device_fail(device, CODE_UNSUPPORTED, "the probe cannot read draw %d", draw->number);
    record->arena = job.result;
    return true;
}

/* ---- Draws ---- */

/* Which colour target to report: the frame, or else the first if it is as large. -1 if the draw cannot matter. */
static int find_target(const efg_device *device, const Probe *probe)
{
    int x = probe->report.x - device->scissor.x, y = probe->report.y - device->scissor.y, found = -1;
    if (device->settings.state.render[EFG_RS_SCISSORTESTENABLE] &&
        (x < 0 || y < 0 || x >= device->scissor.width || y >= device->scissor.height))
        return -1;
    for (int i = 0; i < EFG_MAX_TARGETS; i++) {
        efg_surface target = device->targets.colors[i];
        if (!target.texture || (found >= 0 && !surfaces_are_same(target, probe->frame)))
            continue;
        efg_rect size = surface_rect(target);
        found = size.width == probe->size.width && size.height == probe->size.height ? i : found;
    }
    return found;
}

static bool was_written(const Probe *probe, const efg_texture *texture)
{
    for (int i = 0; i < probe->report.count; i++)
        if (probe->draws[i].target.texture == texture && probe->draws[i].outcome == EFG_PROBE_WRITTEN)
            return true;
    return false;
}

/* Of the draw that has just been made. A solid quad that reads some other target is an object, as with a shadow map. */
static bool is_post_process(const efg_device *device, const Probe *probe, const GpuDraw *draw)
{
    const uint32_t *render = device->settings.state.render;
    bool is_solid = device->targets.depth.texture && render[EFG_RS_ZENABLE] && render[EFG_RS_ZWRITEENABLE];
    for (int i = 0; draw->count <= QUAD_VERTICES && i < device->program->sampler_count; i++) {
        const efg_texture *texture = device->settings.textures[device->program->samplers[i].sampler];
        if (texture && texture->shape.use == USE_DRAW && (!is_solid || was_written(probe, texture)))
            return true;
    }
    return false;
}

static bool read_color(const Probe *probe, efg_surface surface, float color[4])
{
    return efg_read_pixels(surface, probe->replay.pixel, EFG_FORMAT_A32B32G32R32F, color);
}

/* Whether the draw covers the pixel and has been recorded. */
static bool look_at_draw(Probe *probe, efg_probe_draw *draw, Record *record)
{
    Replay *replay = &probe->replay;
    Vector covered = {{0}};
    probe->failed = !replay_begin(replay);
    if (probe->failed)
        return false;
    probe->failed = !replay_pick(replay, PROBE_COVERAGE, NO_TESTS, 0, &covered) ||
                    (covered.lanes[0] != 0 && !record_values(replay, draw, record));
    replay_end(replay);
    return !probe->failed && covered.lanes[0] != 0;
}

static void keep_draw(Probe *probe, const efg_probe_draw *draw, const Record *record)
{
    efg_probe *report = &probe->report;
    if (report->count == EFG_MAX_PROBE_DRAWS) {
        arena_free(&probe->records[0].arena);
        report->count--;
        report->left_out++;
        memmove(probe->draws, probe->draws + 1, (size_t)report->count * sizeof *draw);
        memmove(probe->records, probe->records + 1, (size_t)report->count * sizeof *record);
    }
    probe->draws[report->count] = *draw;
    probe->records[report->count++] = *record;
}

static bool draw_and_record(Probe *probe, int target_index, bool is_kept)
{
    const Replay *replay = &probe->replay;
    efg_device *device = replay->device;
    efg_surface target = device->targets.colors[target_index];
    efg_probe_draw draw = {.number = probe->report.total_draws,
                           .technique = -1,
                           .pass = -1,
                           .mesh = is_kept ? replay->mesh : NULL,
                           .target = target,
                           .to_frame = surfaces_are_same(target, probe->frame),
                           .format = target.texture->shape.format->id};
    Record record = {0};
    if (!look_at_draw(probe, &draw, &record))
        return prepare_and_draw(device, replay->mesh, replay->draw, is_kept);

    probe->failed = !read_color(probe, target, draw.before);
    bool drawn = prepare_and_draw(device, replay->mesh, replay->draw, is_kept);
    efg_render_state mask = target_index ? EFG_RS_COLORWRITEENABLE1 + target_index - 1 : EFG_RS_COLORWRITEENABLE;
    record.is_primary =
        drawn && (device->settings.state.render[mask] & WRITE_ALL) && !is_post_process(device, probe, replay->draw);
    probe->failed |= !read_color(probe, target, draw.after);
    /* The copy of a multisampled depth has one sample, and others may pass where that fails. */
    if (memcmp((const char *)draw.before, (const char *)draw.after, sizeof draw.before) != 0)
        draw.outcome = EFG_PROBE_WRITTEN;
    keep_draw(probe, &draw, &record);
    return drawn;
}

bool probe_draw(efg_device *device, efg_mesh *mesh, const GpuDraw *draw, bool is_kept)
{
    Probe *probe = device->probe;
    int target = probe->failed || !draw->count ? -1 : find_target(device, probe);
    probe->report.total_draws++;
    probe->replay.mesh = mesh;
    probe->replay.draw = draw;
    device->probe = NULL;
    bool drawn = target < 0 ? prepare_and_draw(device, mesh, draw, is_kept)
                            : prepare_draw(device, &mesh->traits) && draw_and_record(probe, target, is_kept);
    device->probe = probe;
    device->ready = NULL;
    return drawn;
}

/* ---- A probe's life ---- */

bool efg_probe_begin(efg_device *device, efg_surface frame, int x, int y)
{
    if (device->probe)
        return device_fail(device, CODE_BAD_CALL, "the device has a probe already");
    if (!check_surface(device, frame))
        return false;
    efg_rect size = surface_rect(frame);
    if (frame.texture->shape.use != USE_DRAW || format_is_depth(frame.texture->shape.format))
        return device_fail(device, CODE_BAD_CALL, "only a colour target can be probed");
    if (x < 0 || y < 0 || x >= size.width || y >= size.height)
        return device_fail(device, CODE_BAD_CALL, "pixel %d, %d is outside the frame of %dx%d", x, y, size.width,
                           size.height);
    if (!device_has(device, EFG_FEATURE_FLOAT_TARGETS))
        return device_fail(device, CODE_UNSUPPORTED, "this device cannot draw to floats, as the probe does");
    Probe *probe = device->probe = device_allocate(device, sizeof *probe);
    if (!probe)
        return false;
    probe->report = (efg_probe){x, y, .draws = probe->draws};
    probe->allocator = device->allocator;
    probe->frame = frame;
    probe->size = size;
    probe->replay = (Replay){device, .pixel = {x, y, 1, 1}};
    device->ready = NULL;
    return true;
}

/* The last primary draw that was written; or else the last that was written; or else the last. */
static int choose_draw(const Probe *probe)
{
    int chosen = -1, best = 0;
    for (int i = 0; i < probe->report.count; i++) {
        int rank = probe->draws[i].outcome == EFG_PROBE_WRITTEN ? 1 + probe->records[i].is_primary : 0;
        if (rank >= best) {
            chosen = i;
            best = rank;
        }
    }
    return chosen;
}

static void write_text(Job *job, void *data)
{
    efg_probe *report = data;
    report->text = probe_text(&job->result, report);
}

static Probe *take_probe(efg_device *device)
{
    Probe *probe = device->probe;
    device->probe = NULL;
    efg_texture_destroy(probe->replay.color);
    efg_texture_destroy(probe->replay.depth);
    return probe;
}

efg_probe *efg_probe_end(efg_device *device)
{
    if (!device->probe) {
        device_fail(device, CODE_BAD_CALL, "the device has no probe to end");
        return NULL;
    }
    Probe *probe = take_probe(device);
    probe->report.chosen = choose_draw(probe);
    Job job = {.allocator = device->allocator, .log = device->log};
    if (probe->failed || !read_color(probe, probe->frame, probe->report.color) ||
        !job_run(&job, write_text, &probe->report)) {
        efg_probe_free(&probe->report);
        return NULL;
    }
    probe->text = job.result;
    return &probe->report;
}

void efg_probe_free(efg_probe *probe)
{
    Probe *whole = (Probe *)probe;
    if (!whole)
        return;
    for (int i = 0; i < probe->count; i++)
        arena_free(&whole->records[i].arena);
    arena_free(&whole->text);
    efg_allocator allocator = whole->allocator;
    memory_free(&allocator, whole);
}

void probe_destroy(efg_device *device)
{
    if (device->probe)
        efg_probe_free(&take_probe(device)->report);
}
