/* From render states to the back end's pipeline, and the order in which a draw is prepared. */
#include "base/number.h"
#include "render/device.h"

/* A state's value if it is from 1 to `last`, or else its default. */
static uint8_t choice(uint32_t value, uint32_t last, uint32_t otherwise)
{
    return (uint8_t)(value >= 1 && value <= last ? value : otherwise);
}

/* A target with no alpha blends as if that were 1. */
static uint8_t without_target_alpha(uint8_t factor)
{
    return factor == EFG_BLEND_DESTALPHA                                         ? EFG_BLEND_ONE
           : factor == EFG_BLEND_INVDESTALPHA || factor == EFG_BLEND_SRCALPHASAT ? EFG_BLEND_ZERO
                                                                                 : factor;
}

static BlendFunction blend_function(uint32_t source, uint32_t target, uint32_t operation, bool has_alpha)
{
    if (source == EFG_BLEND_BOTHSRCALPHA || source == EFG_BLEND_BOTHINVSRCALPHA) {
        target = source == EFG_BLEND_BOTHSRCALPHA ? EFG_BLEND_INVSRCALPHA : EFG_BLEND_SRCALPHA;
        source = source == EFG_BLEND_BOTHSRCALPHA ? EFG_BLEND_SRCALPHA : EFG_BLEND_INVSRCALPHA;
    }
    if (target == EFG_BLEND_BOTHSRCALPHA || target == EFG_BLEND_BOTHINVSRCALPHA)
        target = EFG_BLEND_ZERO;
    BlendFunction function = {choice(source, EFG_BLEND_INVBLENDFACTOR, EFG_BLEND_ONE),
                              choice(target, EFG_BLEND_INVBLENDFACTOR, EFG_BLEND_ZERO),
                              choice(operation, EFG_BLENDOP_MAX, EFG_BLENDOP_ADD)};
    if (!has_alpha) {
        function.source = without_target_alpha(function.source);
        function.target = without_target_alpha(function.target);
    }
    return function;
}

static void derive_blending(const efg_device *device, const uint32_t *render, Pipeline *pipeline)
{
    const efg_texture *target = device->targets.colors[0].texture;
    bool has_alpha = !target || target->shape.format->channels[3].bits;
    pipeline->blends = render[EFG_RS_ALPHABLENDENABLE];
    pipeline->blend[0] = pipeline->blend[1] =
        blend_function(render[EFG_RS_SRCBLEND], render[EFG_RS_DESTBLEND], render[EFG_RS_BLENDOP], has_alpha);
    if (render[EFG_RS_SEPARATEALPHABLENDENABLE])
        pipeline->blend[1] = blend_function(render[EFG_RS_SRCBLENDALPHA], render[EFG_RS_DESTBLENDALPHA],
                                            render[EFG_RS_BLENDOPALPHA], has_alpha);
    pipeline->blend_factor = render[EFG_RS_BLENDFACTOR];
    pipeline->dithers = render[EFG_RS_DITHERENABLE];
    pipeline->writes_srgb = targets_want_srgb(device) && targets_convert_srgb(device);
    for (int i = 0; i < EFG_MAX_TARGETS; i++) {
        bool is_there = device->targets.colors[i].texture || !main_target(device).texture;
        if (is_there && (device->program->colors_written >> i & 1))
            pipeline->write_masks[i] =
                render[i ? EFG_RS_COLORWRITEENABLE1 + i - 1 : EFG_RS_COLORWRITEENABLE] & WRITE_ALL;
    }
}

static StencilFace stencil_face(uint32_t function, uint32_t fail, uint32_t depth_fail, uint32_t pass)
{
    return (StencilFace){choice(function, EFG_CMP_ALWAYS, EFG_CMP_ALWAYS),
                         choice(fail, EFG_STENCILOP_DECR, EFG_STENCILOP_KEEP),
                         choice(depth_fail, EFG_STENCILOP_DECR, EFG_STENCILOP_KEEP),
                         choice(pass, EFG_STENCILOP_DECR, EFG_STENCILOP_KEEP)};
}

static void derive_depth_and_stencil(const efg_device *device, const uint32_t *render, Pipeline *pipeline)
{
    pipeline->tests_depth = render[EFG_RS_ZENABLE];
    pipeline->writes_depth = render[EFG_RS_ZWRITEENABLE];
    pipeline->depth_function = choice(render[EFG_RS_ZFUNC], EFG_CMP_ALWAYS, EFG_CMP_LESSEQUAL);
    pipeline->depth_bias[0] = float_from_bits(render[EFG_RS_SLOPESCALEDEPTHBIAS]);
    pipeline->depth_bias[1] = float_from_bits(render[EFG_RS_DEPTHBIAS]);

    pipeline->tests_stencil = render[EFG_RS_STENCILENABLE];
    pipeline->stencil_reference = (uint8_t)render[EFG_RS_STENCILREF];
    pipeline->stencil_read_mask = (uint8_t)render[EFG_RS_STENCILMASK];
    pipeline->stencil_write_mask = (uint8_t)render[EFG_RS_STENCILWRITEMASK];
    pipeline->stencil[0] = pipeline->stencil[1] = stencil_face(render[EFG_RS_STENCILFUNC], render[EFG_RS_STENCILFAIL],
                                                               render[EFG_RS_STENCILZFAIL], render[EFG_RS_STENCILPASS]);
    if (render[EFG_RS_TWOSIDEDSTENCILMODE] && device->traits.dimensions == 2)
        pipeline->stencil[1] = stencil_face(render[EFG_RS_CCW_STENCILFUNC], render[EFG_RS_CCW_STENCILFAIL],
                                            render[EFG_RS_CCW_STENCILZFAIL], render[EFG_RS_CCW_STENCILPASS]);
}

static void derive_raster(const efg_device *device, const uint32_t *render, Pipeline *pipeline)
{
    efg_surface target = main_target(device);
    pipeline->cull_mode = choice(render[EFG_RS_CULLMODE], EFG_CULL_CCW, EFG_CULL_CCW);
    pipeline->fill_mode = choice(render[EFG_RS_FILLMODE], EFG_FILL_SOLID, EFG_FILL_SOLID);
    pipeline->draws_points_or_lines = device->traits.dimensions < 2 || pipeline->fill_mode != EFG_FILL_SOLID;
    pipeline->clip_planes = device->program->key.lower.clip_planes;
    pipeline->depth_range[0] = device->settings.state.viewport.min_z;
    pipeline->depth_range[1] = device->settings.state.viewport.max_z;
    pipeline->scissors = render[EFG_RS_SCISSORTESTENABLE];
    if (!target.texture)
        return;
    pipeline->viewport = rect_in_memory(target, device->viewport);
    pipeline->scissor = rect_in_memory(target, device->scissor);
    pipeline->bottom_up = target.texture->bottom_up;
    int samples = target.texture->shape.samples;
    pipeline->single_sample = (samples > 1 || target.texture->is_framebuffer) && !render[EFG_RS_MULTISAMPLEANTIALIAS];
    if (samples > 1)
        pipeline->dropped_samples = ~render[EFG_RS_MULTISAMPLEMASK] & (uint32_t)(((uint64_t)1 << samples) - 1);
}

static bool lacks(efg_device *device, uint32_t feature, bool needed, const char *what)
{
    return needed && !device_has(device, feature) &&
           !device_fail(device, CODE_UNSUPPORTED, "this device cannot %s", what);
}

static bool check_pipeline(efg_device *device, const Pipeline *pipeline)
{
    unsigned any_mask = 0, every_mask = WRITE_ALL;
    bool has_floats = false;
    for (int i = 0; i < EFG_MAX_TARGETS; i++) {
        const efg_texture *target = device->targets.colors[i].texture;
        any_mask |= pipeline->write_masks[i];
        every_mask &= pipeline->write_masks[i] ? pipeline->write_masks[i] : WRITE_ALL;
        has_floats |= target && pipeline->write_masks[i] && format_is_float32(target->shape.storage);
    }
    const efg_texture *target = main_target(device).texture;
    bool outlines = pipeline->fill_mode != EFG_FILL_SOLID && device->traits.dimensions == 2;
    int lacking = lacks(device, EFG_FEATURE_FILL_MODES, outlines && pipeline->cull_mode != EFG_CULL_NONE,
                        "cull triangles with FillMode POINT or WIREFRAME; it can draw them with CullMode = NONE");
    lacking += lacks(device, EFG_FEATURE_TARGET_MASKS, any_mask && any_mask != every_mask,
                     "give targets different masks in ColorWriteEnable and ColorWriteEnable1 to 3");
    lacking += lacks(device, EFG_FEATURE_FLOAT_BLEND, pipeline->blends && has_floats,
                     "blend into a target of 32-bit floats, as AlphaBlendEnable asks");
    lacking +=
        lacks(device, EFG_FEATURE_SAMPLE_MASK, pipeline->dropped_samples, "drop samples, as MultiSampleMask asks");
    lacking += lacks(device, EFG_FEATURE_SINGLE_SAMPLE, pipeline->single_sample && target && target->shape.samples > 1,
                     "turn MultiSampleAntialias off for a multisampled target");
    return !lacking;
}

static bool derive_pipeline(efg_device *device, Pipeline *pipeline)
{
    const uint32_t *render = device->settings.state.render;
    *pipeline = (Pipeline){0};
    derive_blending(device, render, pipeline);
    derive_depth_and_stencil(device, render, pipeline);
    derive_raster(device, render, pipeline);
    return check_pipeline(device, pipeline);
}

static bool settle_program(efg_device *device, const VertexTraits *traits)
{
    if (memcmp(traits, &device->traits, sizeof *traits) != 0) {
        device->traits = *traits;
        device_spoil(device, STALE_PROGRAM | STALE_PIPELINE);
    }
    if (device->stale_samplers)
        derive_samplers(device);
    return !(device->stale & STALE_PROGRAM) || choose_program(device);
}

/* A draw goes on without these, so only validation speaks of them. */
static bool check_approximations(efg_device *device)
{
    const DeviceState *state = &device->settings.state;
    bool anisotropic = false;
    for (int i = 0; i < device->program->sampler_count; i++)
        anisotropic |= anisotropy(state->samplers[device->program->samplers[i].sampler]) > 1;
    for (int i = 0; i < 8; i++)
        if (state->render[EFG_RS_WRAP0 + i] || state->render[EFG_RS_WRAP8 + i])
            device_warn(device, CODE_UNSUPPORTED, "Wrap0 to Wrap15 have no effect");
    return !lacks(device, EFG_FEATURE_ANISOTROPY, anisotropic, "filter as ANISOTROPIC asks; it filters linearly");
}

bool check_draw(efg_device *device, const VertexTraits *traits)
{
    Pipeline pipeline;
    if (!settle_program(device, traits))
        return false;
    bool valid = derive_pipeline(device, &pipeline);
    valid &= check_samplers(device);
    return check_approximations(device) && valid;
}

bool prepare_draw(efg_device *device, const VertexTraits *traits)
{
    if ((device->stale & STALE_TARGETS) && !main_target(device).texture)
        return device_fail(device, CODE_BAD_CALL, "there is no target to draw to");
    /* Samplers come first, as bringing a texture up to date disturbs the rest. */
    if (!settle_program(device, traits) ||
        (device->unsent_samplers && (!check_samplers(device) || !send_samplers(device))) ||
        ((device->stale & STALE_TARGETS) && !send_targets(device)))
        return false;
    if (device->stale & STALE_PIPELINE) {
        Pipeline pipeline;
        if (!derive_pipeline(device, &pipeline))
            return false;
        gpu_set_pipeline(device->gpu, &pipeline);
    }
    if (device->stale & STALE_PROGRAM)
        gpu_set_program(device->gpu, device->program->gpu);
    if (device->stale & (STALE_REGISTERS | STALE_STATE_VALUES))
        gather_constants(device);
    device->stale = 0;
    return true;
}
