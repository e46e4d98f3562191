/* All of the state at once: its life, its defaults, and saving and restoring it. */
#include "render/device.h"

static void spoil_all(efg_device *device)
{
    device->applied = device->routed = NULL;
    device_spoil(device, STALE_ALL);
    device_spoil_samplers(device, ALL_SAMPLERS);
}

void efg_reset_states(efg_device *device)
{
    Settings *settings = &device->settings;
    Viewport viewport = settings->state.viewport;
    device_state_reset(&settings->state);
    settings->state.viewport = viewport;
    for (int i = 0; i < EFG_MAX_LIGHTS; i++) {
        settings->lights[i] = settings->state.lights[0];
        settings->light_enabled[i] = false;
    }
    memset(settings->textures, 0, sizeof settings->textures);
    memset(settings->clip_planes, 0, sizeof settings->clip_planes);
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++) {
        DEVICE_CALLBACKS.shader(device, stage, NULL);
        memset(settings->registers[stage].vectors, 0, (size_t)settings->registers[stage].count * sizeof(Vector));
    }
    spoil_all(device);
}

static_assert(offsetof(Settings, state.worlds[EFG_WORLD_TRANSFORMS]) + _Alignof(Settings) > sizeof(Settings),
              "they come last");

/* Most of a device's state is matrices and registers that are never set. */
static size_t used_size(const Settings *settings)
{
    return offsetof(Settings, state.worlds) + (size_t)settings->worlds_used * sizeof(Matrix);
}

bool efg_save_states(efg_device *device)
{
    Settings *settings = &device->settings;
    size_t vectors = (size_t)settings->registers[0].used + (size_t)settings->registers[1].used;
    Settings *saved = device_resize(device, NULL, sizeof *saved + vectors * sizeof(Vector));
    if (!saved)
        return false;
    memcpy(saved, settings, used_size(settings));
    Vector *room = (Vector *)(saved + 1);
    for (int stage = 0; stage < 2; stage++) {
        RegisterFile *file = &saved->registers[stage];
        file->vectors = memcpy(room, file->vectors, (size_t)file->used * sizeof(Vector));
        room += file->used;
        move_hold(NULL, effect_of(saved->shaders[stage]));
    }
    settings->saved = saved;
    return true;
}

static RegisterFile reverted_registers(RegisterFile file, const RegisterFile *saved)
{
    memcpy(file.vectors, saved->vectors, (size_t)saved->used * sizeof(Vector));
    memset(file.vectors + saved->used, 0, (size_t)(file.used - saved->used) * sizeof(Vector));
    file.used = saved->used;
    return file;
}

void settings_revert(efg_device *device)
{
    Settings *settings = &device->settings, *saved = settings->saved;
    RegisterFile files[2];
    saved->state.viewport = settings->state.viewport;
    for (int stage = 0; stage < 2; stage++) {
        files[stage] = reverted_registers(settings->registers[stage], &saved->registers[stage]);
        move_hold(effect_of(settings->shaders[stage]), effect_of(saved->shaders[stage]));
    }
    for (int i = saved->worlds_used; i < settings->worlds_used; i++)
        settings->state.worlds[i] = IDENTITY_MATRIX;
    memcpy(settings, saved, used_size(saved));
    memcpy(settings->registers, files, sizeof files);
    settings->saved = saved;
    spoil_all(device);
}

void efg_restore_states(efg_device *device)
{
    Settings *saved = device->settings.saved;
    if (!saved)
        return;
    settings_revert(device);
    for (int stage = 0; stage < 2; stage++)
        move_hold(effect_of(saved->shaders[stage]), NULL);
    device->settings.saved = saved->saved;
    memory_free(&device->allocator, saved);
}

void settings_forget_texture(efg_device *device, const efg_texture *texture)
{
    for (Settings *settings = &device->settings; settings; settings = settings->saved)
        for (int sampler = 0; sampler < DEVICE_SAMPLERS; sampler++)
            if (settings->textures[sampler] == texture)
                settings->textures[sampler] = NULL;
    device_spoil_samplers(device, ALL_SAMPLERS);
}

bool settings_create(efg_device *device)
{
    if (!settings_reserve(device, EFG_STAGE_VERTEX, IR_REGISTER_COUNT) ||
        !settings_reserve(device, EFG_STAGE_PIXEL, IR_REGISTER_COUNT))
        return false;
    efg_reset_states(device);
    return true;
}

void settings_destroy(efg_device *device)
{
    while (device->settings.saved)
        efg_restore_states(device);
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++) {
        DEVICE_CALLBACKS.shader(device, stage, NULL);
        memory_free(&device->allocator, device->settings.registers[stage].vectors);
    }
}
