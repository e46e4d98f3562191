/* The cache of programs: one for each pair of shaders and each combination of the states that shape their code.
 *
 * A program holds the effects of its shaders, so that no other shader can come to have their addresses. Those of
 * effects that their users have freed are swept out whenever a program is made. */
#include "render/device.h"
#include "render/probe.h"

#include <limits.h>

uint32_t shader_samplers(const Shader *shader)
{
    uint32_t used = 0;
    for (int i = 0; shader && i < shader->samplers.count; i++)
        used |= 1U << shader->samplers.items[i].unit;
    return shader && shader_stage(shader) == EFG_STAGE_VERTEX ? used << EFG_PIXEL_SAMPLERS : used;
}

/* Keys hold only the samplers that are read, so that a texture bound elsewhere makes no new program. */
static void add_samplers(const efg_device *device, ProgramKey *key)
{
    uint32_t used = shader_samplers(key->shaders[EFG_STAGE_VERTEX]) | shader_samplers(key->shaders[EFG_STAGE_PIXEL]);
    for (int stage = 0; stage < EFG_TEXTURE_STAGES; stage++)
        used |= (uint32_t)(key->pixel.stages[stage].texture != 0) << stage;
    const Shader *pixel = key->shaders[EFG_STAGE_PIXEL];
    bool follows_textures = pixel && PROFILE_INFO[pixel->profile].major == 1; /* it declares no kinds */
    for (int sampler = 0; sampler < DEVICE_SAMPLERS; sampler++) {
        SamplerKey *entry = &key->lower.samplers[sampler];
        uint8_t projected = entry->projected;
        *entry = (SamplerKey){0};
        if (!(used >> sampler & 1))
            continue;
        *entry = device->sampler_keys[sampler];
        if (follows_textures && sampler < EFG_PIXEL_SAMPLERS)
            entry->projected = projected;
        else
            entry->kind = 0;
    }
}

static void add_render_states(const efg_device *device, LowerKey *key)
{
    const uint32_t *render = device->settings.state.render;
    const VertexTraits *traits = &device->traits;
    const efg_texture *target = main_target(device).texture;
    memcpy(key->bgra_inputs, traits->bgra_inputs, sizeof key->bgra_inputs);
    memcpy(key->xyz_inputs, traits->xyz_inputs, sizeof key->xyz_inputs);
    key->bottom_up = target && target->bottom_up;
    key->native_power = gpu_is_software(device->gpu);
    key->native_depth = device_has(device, EFG_FEATURE_DEPTH_RANGE);
    if (render[EFG_RS_ALPHATESTENABLE] && render[EFG_RS_ALPHAFUNC] < EFG_CMP_ALWAYS)
        key->alpha_test = (uint8_t)render[EFG_RS_ALPHAFUNC];
    if (render[EFG_RS_CLIPPING] && !traits->fixed.transformed)
        key->clip_planes = render[EFG_RS_CLIPPLANEENABLE] & ((1U << LOWER_CLIP_PLANES) - 1);
    key->clip_by_discard = key->clip_planes && !device_has(device, EFG_FEATURE_CLIP_PLANES);
    key->points = traits->dimensions == 0 || (traits->dimensions == 2 && render[EFG_RS_FILLMODE] == EFG_FILL_POINT);
    key->point_sprites = traits->dimensions == 0 && render[EFG_RS_POINTSPRITEENABLE];
    key->flat_shading = render[EFG_RS_SHADEMODE] == EFG_SHADE_FLAT;
    key->srgb_write = targets_want_srgb(device) && !targets_convert_srgb(device);
}

static void make_key(const efg_device *device, ProgramKey *key)
{
    const Settings *settings = &device->settings;
    memset(key, 0, sizeof *key);
    key->shaders[EFG_STAGE_VERTEX] = device->traits.fixed.transformed ? NULL : settings->shaders[EFG_STAGE_VERTEX];
    key->shaders[EFG_STAGE_PIXEL] = settings->shaders[EFG_STAGE_PIXEL];
    if (!key->shaders[EFG_STAGE_VERTEX])
        key->vertex = fixed_vertex_key(&settings->state, &device->traits.fixed);
    if (!key->shaders[EFG_STAGE_PIXEL]) {
        uint8_t kinds[EFG_TEXTURE_STAGES];
        for (int stage = 0; stage < EFG_TEXTURE_STAGES; stage++)
            kinds[stage] = device->sampler_keys[stage].kind;
        key->pixel = fixed_pixel_key(&settings->state, kinds);
    }
    key->lower.records = device->record_key;
    key->probe_mode = device->probe_mode;
    add_render_states(device, &key->lower);
    fixed_complete_lower_key(&settings->state, &key->lower);
    add_samplers(device, key);
}

static void destroy_program(efg_device *device, CachedProgram *program)
{
    gpu_program_destroy(device->gpu, program->gpu);
    efg_log_free(&program->failure);
    for (int stage = 0; stage < 2; stage++)
        move_hold(effect_of(program->key.shaders[stage]), NULL);
    memory_free(&device->allocator, program->constants);
    memory_free(&device->allocator, program);
}

static bool is_abandoned(const efg_device *device, const CachedProgram *program)
{
    for (int stage = 0; stage < 2; stage++) {
        const Shader *shader = program->key.shaders[stage];
        if (shader && shader != device->settings.shaders[stage] && effect_is_abandoned(shader->effect))
            return true;
    }
    return false;
}

static void sweep(efg_device *device, bool all)
{
    for (int bucket = 0; bucket < PROGRAM_BUCKETS; bucket++) {
        for (CachedProgram **link = &device->programs[bucket]; *link;) {
            CachedProgram *program = *link;
            if (all || is_abandoned(device, program)) {
                *link = program->next;
                destroy_program(device, program);
            } else {
                link = &program->next;
            }
        }
    }
}

void programs_destroy(efg_device *device)
{
    sweep(device, true);
}

typedef struct Making {
    efg_device *device;
    CachedProgram *program;
} Making;

/* Returns their number. */
static int keep_ranges(Job *job, efg_device *device, ConstantRange *to, ConstantRanges ranges)
{
    for (int i = 0; i < ranges.count; i++) {
        ConstantRange range = to[i] = ranges.items[i];
        if (range.source != FROM_STATE &&
            !settings_reserve(device, source_stage(range.source), range.first + range.count))
            job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    }
    return ranges.count;
}

static void keep_interface(Job *job, efg_device *device, const Program *lowered, CachedProgram *program)
{
    size_t constants_size = (size_t)lowered->constant_count * sizeof(Vector);
    size_t ranges_size = (size_t)(lowered->ranges.count + lowered->record_ranges.count) * sizeof(ConstantRange);
    program->constants = device_allocate(device, constants_size + ranges_size);
    if (!program->constants)
        job_fail(job, 0, CODE_OUT_OF_MEMORY, "out of memory");
    program->constant_count = lowered->constant_count;
    program->ranges = (ConstantRange *)(program->constants + lowered->constant_count);
    program->range_count = keep_ranges(job, device, program->ranges, lowered->ranges);
    program->record_size = lowered->record_size;
    program->record_ranges = program->ranges + program->range_count;
    program->record_range_count = keep_ranges(job, device, program->record_ranges, lowered->record_ranges);
    memset(&program->inputs, NO_SEMANTIC, sizeof program->inputs);
    for (int i = 0; i < MIN(lowered->attributes.count, GPU_MAX_ATTRIBUTES); i++)
        program->inputs.semantics[i] =
            semantic_byte(lowered->attributes.items[i].usage, lowered->attributes.items[i].index);
    for (int i = 0; i < lowered->samplers.count; i++)
        program->samplers[program->sampler_count++] = lowered->samplers.items[i];
    program->colors_written = lowered->colors_written;
}

static void make_program(Job *job, void *data)
{
    Making *making = data;
    const ProgramKey *key = &making->program->key;
    Arena *arena = job_new_arena(job);
    const Shader *vertex = key->shaders[EFG_STAGE_VERTEX], *pixel = key->shaders[EFG_STAGE_PIXEL];
    LowerStage vertex_stage = {vertex ? shader_ir(job, arena, vertex) : fixed_vertex_shader(job, arena, &key->vertex),
                               vertex};
    LowerStage pixel_stage = {pixel ? shader_ir(job, arena, pixel) : fixed_pixel_shader(job, arena, &key->pixel),
                              pixel};
    if (key->probe_mode)
        pixel_stage.ir = probe_instrument(job, arena, pixel_stage, key->probe_mode);
    const Program *lowered = lower_program(job, arena, vertex_stage, pixel_stage, &key->lower);
    keep_interface(job, making->device, lowered, making->program);
    making->program->gpu = gpu_program_create(job, making->device->gpu, lowered);
}

/* A program that fails is kept too, so that it is tried once; but not one that failed for want of memory. */
static CachedProgram *new_program(efg_device *device, const ProgramKey *key)
{
    CachedProgram *program = device_allocate(device, sizeof *program);
    if (!program)
        return NULL;
    memcpy(&program->key, key, sizeof *key);
    program->first_changed = INT_MAX;
    program->failure.allocator = device->allocator;
    for (int stage = 0; stage < 2; stage++)
        move_hold(NULL, effect_of(key->shaders[stage]));

    Job job = {.allocator = device->allocator, .log = &program->failure};
    const Effect *vertex = effect_of(key->shaders[EFG_STAGE_VERTEX]), *pixel = effect_of(key->shaders[EFG_STAGE_PIXEL]);
    if ((vertex || pixel) && (!vertex || !pixel || vertex == pixel)) /* positions are those of one effect */
        job.sources = (vertex ? vertex : pixel)->sources;
    if (job_run(&job, make_program, &(Making){device, program})) {
        arena_free(&job.result);
        return program;
    }
    const efg_log *failure = &program->failure;
    if (failure->count && failure->messages[failure->count - 1].code != CODE_OUT_OF_MEMORY)
        return program;
    destroy_program(device, program);
    device_fail(device, CODE_OUT_OF_MEMORY, "out of memory");
    return NULL;
}

static CachedProgram *find_program(efg_device *device, const ProgramKey *key)
{
    CachedProgram **bucket = &device->programs[hash_bytes(key, sizeof *key) % PROGRAM_BUCKETS];
    for (CachedProgram *program = *bucket; program; program = program->next)
        if (memcmp((const char *)&program->key, (const char *)key, sizeof *key) == 0)
            return program;
    device->program = NULL;
    CachedProgram *program = new_program(device, key);
    sweep(device, false);
    if (program) {
        program->next = *bucket;
        *bucket = program;
    }
    return program;
}

bool choose_program(efg_device *device)
{
    ProgramKey key;
    make_key(device, &key);
    CachedProgram *program = find_program(device, &key);
    if (program != device->program || !program) {
        device->program = program && program->gpu ? program : NULL;
        device->routed = NULL;
        device->unsent_samplers = ALL_SAMPLERS;
        device_spoil(device, STALE_PIPELINE | STALE_STATE_VALUES | STALE_REGISTERS);
    }
    for (int i = 0; program && !program->gpu && i < program->failure.count; i++) {
        const efg_message *message = &program->failure.messages[i];
        if (message->severity == EFG_ERROR && message->file)
            device_fail(device, message->code, "%s(%d,%d): %s", message->file, message->line, message->column,
                        message->text);
        else if (message->severity == EFG_ERROR)
            device_fail(device, message->code, "%s", message->text);
    }
    return device->program;
}
