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

bool efg_save_states(efg_device *device)
{
    Settings *settings = &device->settings;
    size_t vectors = (size_t)settings->registers[0].count + (size_t)settings->registers[1].count;
    Settings *saved = device_resize(device, NULL, sizeof *saved + vectors * sizeof(Vector));
    if (!saved)
        return false;
    *saved = *settings;
    Vector *room = (Vector *)(saved + 1);
    for (int stage = 0; stage < 2; stage++) {
        RegisterFile *file = &saved->registers[stage];
        file->vectors = memcpy(room, file->vectors, (size_t)file->count * sizeof(Vector));
        room += file->count;
        move_hold(NULL, effect_of(saved->shaders[stage]));
    }
    settings->saved = saved;
    return true;
}

void settings_revert(efg_device *device)
{
    Settings *settings = &device->settings, *saved = settings->saved;
    RegisterFile files[2] = {settings->registers[0], settings->registers[1]};
    saved->state.viewport = settings->state.viewport;
    for (int stage = 0; stage < 2; stage++) {
        const RegisterFile *file = &saved->registers[stage];
        memcpy(files[stage].vectors, file->vectors, (size_t)file->count * sizeof(Vector));
        move_hold(effect_of(settings->shaders[stage]), effect_of(saved->shaders[stage]));
    }
    *settings = *saved;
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
