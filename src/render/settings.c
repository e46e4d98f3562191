/* Direct3D's state: set by passes or by hand. A change marks what it makes stale. */
#include "base/number.h"
#include "render/device.h"

enum { FLOAT_REGISTERS = IR_INT_REGISTERS - IR_FLOAT_REGISTERS, INT_OR_BOOL_REGISTERS = 16 };

void move_hold(const Effect *from, const Effect *to)
{
    if (to && to != from)
        effect_hold(to);
    if (from && to != from)
        effect_let_go(from);
}

/* Stores a value, and says whether that changed it. */
static bool store(void *place, const void *value, size_t size)
{
    if (memcmp(place, value, size) == 0)
        return false;
    memcpy(place, value, size);
    return true;
}

/* ---- What passes set. Arguments out of range are ignored. ---- */

static unsigned spoiled_by(efg_render_state state)
{
    switch (state) {
    case EFG_RS_ZWRITEENABLE:
    case EFG_RS_ZFUNC:
    case EFG_RS_CULLMODE:
    case EFG_RS_ALPHABLENDENABLE:
    case EFG_RS_SRCBLEND:
    case EFG_RS_DESTBLEND:
    case EFG_RS_STENCILREF:
        return STALE_PIPELINE; /* the commonest changes skip the search for a program */
    default:
        return STALE_PIPELINE | STALE_PROGRAM | STALE_STATE_VALUES;
    }
}

static bool is_render_state(efg_render_state state)
{
    return (unsigned)state < EFG_RS_END;
}

static bool is_stage_state(int stage, efg_stage_state state)
{
    return (unsigned)stage < EFG_TEXTURE_STAGES && (unsigned)state < EFG_TSS_END;
}

static bool is_sampler_state(int unit, efg_sampler_state state)
{
    return device_sampler_of_unit(unit) >= 0 && (unsigned)state < EFG_SAMP_END;
}

static void set_render_state(void *user, efg_render_state state, uint32_t value)
{
    efg_device *device = user;
    if (is_render_state(state) && store(&device->settings.state.render[state], &value, sizeof value))
        device_spoil(device, spoiled_by(state));
}

static void set_stage_state(void *user, int stage, efg_stage_state state, uint32_t value)
{
    efg_device *device = user;
    if (is_stage_state(stage, state) && store(&device->settings.state.stages[stage][state], &value, sizeof value))
        device_spoil(device, STALE_PROGRAM | STALE_STATE_VALUES);
}

static void set_sampler_state(void *user, int unit, efg_sampler_state state, uint32_t value)
{
    efg_device *device = user;
    int sampler = device_sampler_of_unit(unit);
    if (is_sampler_state(unit, state) && store(&device->settings.state.samplers[sampler][state], &value, sizeof value))
        device_spoil_samplers(device, 1U << sampler);
}

static void set_texture(void *user, int unit, efg_texture *texture)
{
    efg_device *device = user;
    int sampler = device_sampler_of_unit(unit);
    if (texture && texture->device != device)
        device_fail(device, CODE_BAD_CALL, "the texture for sampler %d belongs to another device", unit);
    if (texture && (texture->device != device || !texture->gpu))
        texture = NULL;
    if (sampler >= 0 && store(&device->settings.textures[sampler], &texture, sizeof texture))
        device_spoil_samplers(device, 1U << sampler);
}

static void set_shader(void *user, efg_stage stage, const efg_shader *shader)
{
    efg_device *device = user;
    const Shader *old = device->settings.shaders[stage];
    if (shader == old)
        return;
    device->settings.shaders[stage] = shader;
    move_hold(effect_of(old), effect_of(shader));
    device_spoil(device, STALE_PROGRAM);
}

bool settings_reserve(efg_device *device, efg_stage stage, int end)
{
    RegisterFile *file = &device->settings.registers[stage];
    if (end <= file->count)
        return true;
    Vector *vectors = device_resize(device, file->vectors, (size_t)end * sizeof(Vector));
    if (!vectors)
        return false;
    memset(vectors + file->count, 0, (size_t)(end - file->count) * sizeof(Vector));
    *file = (RegisterFile){vectors, end, file->used};
    device->routed = NULL;
    return true;
}

static void set_constants(void *user, efg_stage stage, int first, const float *values, int count)
{
    efg_device *device = user;
    RegisterFile *file = &device->settings.registers[stage];
    if (!settings_reserve(device, stage, first + count)) {
        device->out_of_memory = true;
        return;
    }
    file->used = MAX(file->used, first + count);
    if (store(file->vectors + first, values, (size_t)count * sizeof(Vector)))
        device_spoil(device, STALE_REGISTERS);
}

static void set_transform(void *user, efg_transform transform, const float matrix[16])
{
    efg_device *device = user;
    Matrix *place = device_state_transform(&device->settings.state, transform);
    /* The projection also decides what table fog goes by, and the world matrices how many can be indexed. */
    bool shapes_code = transform == EFG_TRANSFORM_PROJECTION || transform > EFG_TRANSFORM_WORLD;
    if (place && transform >= EFG_TRANSFORM_WORLD)
        device->settings.worlds_used = MAX(device->settings.worlds_used, (int)transform - EFG_TRANSFORM_WORLD + 1);
    if (place && store(place, matrix, sizeof *place))
        device_spoil(device, STALE_STATE_VALUES | (shapes_code ? STALE_PROGRAM : 0));
}

static void set_material(void *user, const efg_material *material)
{
    efg_device *device = user;
    if (store(&device->settings.state.material, material, sizeof *material))
        device_spoil(device, STALE_STATE_VALUES);
}

static void pack_lights(efg_device *device)
{
    Settings *settings = &device->settings;
    int count = 0;
    for (int i = 0; i < EFG_MAX_LIGHTS && count < EFG_LIGHTS; i++)
        if (settings->light_enabled[i])
            settings->state.lights[count++] = settings->lights[i];
    for (int i = 0; i < EFG_LIGHTS; i++)
        settings->state.light_enabled[i] = i < count;
    device_spoil(device, STALE_PROGRAM | STALE_STATE_VALUES);
}

static bool is_light(int index)
{
    return (unsigned)index < EFG_MAX_LIGHTS;
}

static void set_light(void *user, int index, const efg_light *light)
{
    efg_device *device = user;
    if (is_light(index) && store(&device->settings.lights[index], light, sizeof *light))
        pack_lights(device);
}

static void enable_light(void *user, int index, bool enable)
{
    efg_device *device = user;
    if (is_light(index) && store(&device->settings.light_enabled[index], &enable, sizeof enable))
        pack_lights(device);
}

/* A pass's FVF is not taken, since each mesh has its own declaration. */
const efg_state_callbacks DEVICE_CALLBACKS = {.render_state = set_render_state,
                                              .stage_state = set_stage_state,
                                              .sampler_state = set_sampler_state,
                                              .texture = set_texture,
                                              .shader = set_shader,
                                              .constants = set_constants,
                                              .transform = set_transform,
                                              .material = set_material,
                                              .light = set_light,
                                              .light_enable = enable_light};

/* ---- By hand ---- */

/* Checks the arguments of a setter, after which the device is no longer as a pass left it. */
static bool by_hand(efg_device *device, bool valid, const char *what, int number)
{
    device->applied = device->routed = NULL;
    return valid || device_fail(device, CODE_BAD_CALL, "there is no %s %d", what, number);
}

bool efg_set_render_state(efg_device *device, efg_render_state state, uint32_t value)
{
    set_render_state(device, state, value);
    return by_hand(device, is_render_state(state), "render state", (int)state);
}

bool efg_set_stage_state(efg_device *device, int stage, efg_stage_state state, uint32_t value)
{
    set_stage_state(device, stage, state, value);
    return by_hand(device, is_stage_state(stage, 0), "texture stage", stage) &&
           by_hand(device, is_stage_state(0, state), "texture stage state", (int)state);
}

bool efg_set_sampler_state(efg_device *device, int unit, efg_sampler_state state, uint32_t value)
{
    set_sampler_state(device, unit, state, value);
    return by_hand(device, is_sampler_state(unit, 0), "sampler unit", unit) &&
           by_hand(device, is_sampler_state(0, state), "sampler state", (int)state);
}

uint32_t efg_get_render_state(const efg_device *device, efg_render_state state)
{
    return is_render_state(state) ? device->settings.state.render[state] : 0;
}

uint32_t efg_get_stage_state(const efg_device *device, int stage, efg_stage_state state)
{
    return is_stage_state(stage, state) ? device->settings.state.stages[stage][state] : 0;
}

uint32_t efg_get_sampler_state(const efg_device *device, int unit, efg_sampler_state state)
{
    return is_sampler_state(unit, state) ? device->settings.state.samplers[device_sampler_of_unit(unit)][state] : 0;
}

uint32_t efg_float_state(float value)
{
    return float_to_bits(value);
}

bool efg_set_transform(efg_device *device, efg_transform transform, const float matrix[16])
{
    set_transform(device, transform, matrix);
    return by_hand(device, device_state_transform(&device->settings.state, transform), "transform", (int)transform);
}

void efg_set_material(efg_device *device, const efg_material *material)
{
    set_material(device, material);
    device->applied = device->routed = NULL;
}

bool efg_set_light(efg_device *device, int index, const efg_light *light)
{
    set_light(device, index, light);
    return by_hand(device, is_light(index), "light", index);
}

bool efg_enable_light(efg_device *device, int index, bool enable)
{
    enable_light(device, index, enable);
    return by_hand(device, is_light(index), "light", index);
}

bool efg_set_clip_plane(efg_device *device, int index, const float plane[4])
{
    if ((unsigned)index >= LOWER_CLIP_PLANES)
        return device_fail(device, CODE_BAD_CALL, "there is no clip plane %d", index);
    if (store(&device->settings.clip_planes[index], plane, sizeof(Vector)))
        device_spoil(device, STALE_STATE_VALUES);
    return true;
}

bool efg_bind_texture(efg_device *device, int unit, efg_texture *texture)
{
    if (texture && (texture->device != device || !texture->gpu))
        return device_fail(device, CODE_BAD_CALL, "the texture is destroyed, or belongs to another device");
    set_texture(device, unit, texture);
    return by_hand(device, device_sampler_of_unit(unit) >= 0, "sampler unit", unit);
}

static bool is_drawing_stage(efg_stage stage)
{
    return stage == EFG_STAGE_VERTEX || stage == EFG_STAGE_PIXEL;
}

bool efg_bind_shader(efg_device *device, efg_stage stage, const efg_shader *shader)
{
    if (!by_hand(device, is_drawing_stage(stage), "drawing stage", (int)stage))
        return false;
    if (shader && shader_stage(shader) != stage)
        return device_fail(device, CODE_BAD_CALL, "a %s shader cannot be bound to the %s stage",
                           PROFILE_INFO[shader->profile].spelling, stage == EFG_STAGE_VERTEX ? "vertex" : "pixel");
    set_shader(device, stage, shader);
    return true;
}

const efg_shader *efg_bound_shader(const efg_device *device, efg_stage stage)
{
    return is_drawing_stage(stage) ? device->settings.shaders[stage] : NULL;
}

static bool check_registers(efg_device *device, efg_stage stage, char set, int first, int count)
{
    int limit = set == 'c' ? FLOAT_REGISTERS : INT_OR_BOOL_REGISTERS;
    if (!by_hand(device, is_drawing_stage(stage), "drawing stage", (int)stage))
        return false;
    return (first >= 0 && count >= 0 && count <= limit - first) ||
           device_fail(device, CODE_BAD_CALL, "%d registers from %c%d do not lie within %c0 to %c%d", count, set, first,
                       set, set, limit - 1);
}

bool efg_set_float_registers(efg_device *device, efg_stage stage, int first, const float *values, int count)
{
    if (!check_registers(device, stage, 'c', first, count))
        return false;
    set_constants(device, stage, IR_FLOAT_REGISTERS + first, values, count);
    return true;
}

bool efg_set_int_registers(efg_device *device, efg_stage stage, int first, const int *values, int count)
{
    float floats[INT_OR_BOOL_REGISTERS * 4] = {0};
    if (!check_registers(device, stage, 'i', first, count))
        return false;
    for (int i = 0; i < count * 4; i++)
        floats[i] = (float)values[i];
    set_constants(device, stage, IR_INT_REGISTERS + first, floats, count);
    return true;
}

bool efg_set_bool_registers(efg_device *device, efg_stage stage, int first, const bool *values, int count)
{
    float floats[INT_OR_BOOL_REGISTERS * 4] = {0};
    if (!check_registers(device, stage, 'b', first, count))
        return false;
    for (int i = 0; i < count; i++)
        floats[i * 4] = values[i];
    set_constants(device, stage, IR_BOOL_REGISTERS + first, floats, count);
    return true;
}
