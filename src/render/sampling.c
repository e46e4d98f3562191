/* Sampler states: what of them the back end does, and what is left to the shader. */
#include "base/number.h"
#include "render/device.h"

static uint8_t filter(uint32_t value)
{
    return (uint8_t)MIN(value, (uint32_t)EFG_FILTER_LINEAR);
}

uint32_t anisotropy(const uint32_t *states)
{
    bool asked =
        states[EFG_SAMP_MINFILTER] == EFG_FILTER_ANISOTROPIC || states[EFG_SAMP_MAGFILTER] == EFG_FILTER_ANISOTROPIC;
    return asked ? states[EFG_SAMP_MAXANISOTROPY] : 1;
}

static void derive_filters(const efg_device *device, const uint32_t *states, const TextureShape *shape,
                           Sampling *sampling)
{
    sampling->first_level = (int)MIN(states[EFG_SAMP_MAXMIPLEVEL], (uint32_t)shape->levels - 1);
    sampling->compare = shape->format->flags & FORMAT_COMPARES;
    sampling->mip_filter = shape->levels > 1 ? filter(states[EFG_SAMP_MIPFILTER]) : EFG_FILTER_NONE;
    if (format_is_depth(shape->format) && !sampling->compare) { /* depths themselves are never blended */
        sampling->mip_filter = MIN(sampling->mip_filter, EFG_FILTER_POINT);
        return;
    }
    sampling->mag_filter = filter(states[EFG_SAMP_MAGFILTER]);
    sampling->min_filter = filter(states[EFG_SAMP_MINFILTER]);
    sampling->anisotropy = (int)MIN(anisotropy(states), (uint32_t)device->info.max_anisotropy);
}

static void derive_addresses(const efg_device *device, const uint32_t *states, efg_texture_kind kind,
                             Sampling *sampling, SamplerKey *key)
{
    int axes = kind == EFG_TEXTURE_CUBE ? 0 : kind == EFG_TEXTURE_2D ? 2 : 3;
    for (int axis = 0; axis < axes; axis++) {
        uint32_t mode = states[EFG_SAMP_ADDRESSU + axis];
        if (mode == EFG_ADDRESS_BORDER && !device_has(device, EFG_FEATURE_BORDER)) {
            key->address[axis] = LOWER_ADDRESS_BORDER;
            key->flags |= sampling->mag_filter == EFG_FILTER_LINEAR ? LOWER_LINEAR : 0;
        } else if (mode == EFG_ADDRESS_MIRRORONCE && !device_has(device, EFG_FEATURE_MIRROR_ONCE)) {
            key->address[axis] = LOWER_ADDRESS_MIRROR_ONCE;
        } else {
            sampling->address[axis] = mode && mode <= EFG_ADDRESS_MIRRORONCE ? (uint8_t)mode : EFG_ADDRESS_WRAP;
        }
    }
    sampling->border_color = states[EFG_SAMP_BORDERCOLOR];
}

static SamplerKey derive_sampler(efg_device *device, int sampler)
{
    const efg_texture *texture = device->settings.textures[sampler];
    const uint32_t *states = device->settings.state.samplers[sampler];
    Sampling *sampling = &device->samplings[sampler];
    *sampling = (Sampling){.address = {EFG_ADDRESS_CLAMP, EFG_ADDRESS_CLAMP, EFG_ADDRESS_CLAMP}};
    if (!texture || texture->is_framebuffer)
        return (SamplerKey){0};

    SamplerKey key = {.kind = (uint8_t)(1 + texture->shape.kind)};
    derive_filters(device, states, &texture->shape, sampling);
    derive_addresses(device, states, texture->shape.kind, sampling, &key);
    sampling->lod_bias = float_from_bits(states[EFG_SAMP_MIPMAPLODBIAS]);
    if (sampling->lod_bias != 0 && !device_has(device, EFG_FEATURE_LOD_BIAS))
        key.flags |= LOWER_LOD_BIAS;
    if (states[EFG_SAMP_SRGBTEXTURE] && format_fits_bytes(texture->shape.format)) {
        sampling->srgb = gpu_converts_srgb(texture->gpu);
        key.flags |= sampling->srgb ? 0 : LOWER_SRGB;
    }
    key.flags |= (sampling->compare ? LOWER_COMPARE : 0) | (texture->bottom_up ? LOWER_BOTTOM_UP : 0);
    return key;
}

void derive_samplers(efg_device *device)
{
    for (int sampler = 0; device->stale_samplers >> sampler; sampler++) {
        if (!(device->stale_samplers >> sampler & 1))
            continue;
        SamplerKey key = derive_sampler(device, sampler);
        if (memcmp(&key, &device->sampler_keys[sampler], sizeof key) != 0)
            device_spoil(device, STALE_PROGRAM);
        if ((key.flags & LOWER_LOD_BIAS) || key.address[0] || key.address[1] || key.address[2])
            device_spoil(device, STALE_STATE_VALUES);
        device->sampler_keys[sampler] = key;
    }
    device->unsent_samplers |= device->stale_samplers;
    device->stale_samplers = 0;
}

/* Null if the program reads another kind of texture there. */
static efg_texture *sampled_texture(const efg_device *device, const ProgramSampler *read)
{
    bool fits = device->sampler_keys[read->sampler].kind == 1 + read->kind &&
                device->samplings[read->sampler].compare == read->compare;
    return fits ? device->settings.textures[read->sampler] : NULL;
}

bool check_samplers(efg_device *device)
{
    const CachedProgram *program = device->program;
    bool valid = true;
    for (int i = 0; i < program->sampler_count && !device_has(device, EFG_FEATURE_FLOAT_FILTER); i++) {
        const efg_texture *texture = sampled_texture(device, &program->samplers[i]);
        const Sampling *sampling = &device->samplings[program->samplers[i].sampler];
        if (texture && format_is_float32(texture->shape.storage) &&
            MAX(MAX(sampling->mag_filter, sampling->min_filter), sampling->mip_filter) == EFG_FILTER_LINEAR)
            valid = device_fail(device, CODE_UNSUPPORTED,
                                "this device cannot filter 32-bit floats: a %s texture needs MinFilter, MagFilter and "
                                "MipFilter to be POINT",
                                texture->shape.format->name);
    }
    return valid;
}

bool send_samplers(efg_device *device)
{
    const CachedProgram *program = device->program;
    uint32_t copied = 0;
    for (int i = 0; i < program->sampler_count; i++) {
        int sampler = program->samplers[i].sampler;
        if (!(device->unsent_samplers >> sampler & 1))
            continue;
        efg_texture *texture = sampled_texture(device, &program->samplers[i]);
        GpuTexture *sampled = texture ? texture->gpu : NULL;
        if (texture)
            texture_catch_up(texture);
        if (texture && is_target(device, texture)) {
            copied |= 1U << sampler;
            sampled = texture_snapshot(texture);
            if (!sampled)
                return false;
        }
        gpu_set_sampler(device->gpu, sampler, sampled, &device->samplings[sampler]);
    }
    device->unsent_samplers = copied; /* the next draw needs a new copy */
    return true;
}
