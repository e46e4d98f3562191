/* Making a draw again at one pixel, against a copy of its depth and stencil, so that the real targets stay as they are.
 */
#include "render/probe.h"

static efg_surface first_color(const Replay *replay)
{
    int index = 0;
    while (!replay->targets.colors[index].texture)
        index++;
    return replay->targets.colors[index];
}

/* Where the draw's depth and stencil are. A framebuffer has its own. */
static efg_surface real_depth(const Replay *replay)
{
    efg_surface color = first_color(replay);
    return color.texture->is_framebuffer ? color : replay->targets.depth;
}

static bool provide(efg_device *device, efg_texture **texture, efg_surface like, efg_format format)
{
    if (*texture && (*texture)->shape.format->id != format) {
        efg_texture_destroy(*texture);
        *texture = NULL;
    }
    if (!*texture) {
        efg_rect size = surface_rect(like);
        efg_image image = {.format = format, .width = size.width, .height = size.height};
        *texture = efg_texture_create(device, &image, &(efg_texture_options){.target = true, .unfilled = true});
    }
    if (*texture)
        (*texture)->bottom_up = like.texture->bottom_up;
    return *texture;
}

static Vector *control_register(efg_device *device)
{
    return &device->settings.registers[EFG_STAGE_PIXEL]
                .vectors[probe_register(device->settings.shaders[EFG_STAGE_PIXEL])];
}

bool replay_begin(Replay *replay)
{
    efg_device *device = replay->device;
    replay->targets = device->targets;
    replay->scissor = device->scissor;
    memcpy(replay->render, device->settings.state.render, sizeof replay->render);
    efg_surface color = first_color(replay);
    const efg_texture *depth = real_depth(replay).texture;
    if (!settings_reserve(device, EFG_STAGE_PIXEL, probe_register(device->settings.shaders[EFG_STAGE_PIXEL]) + 1) ||
        !provide(device, &replay->color, color, EFG_FORMAT_A32B32G32R32F) ||
        (depth &&
         !provide(device, &replay->depth, color, depth->is_framebuffer ? EFG_FORMAT_D24S8 : depth->shape.format->id)))
        return false;
    replay->displaced = *control_register(device);
    device->targets = (efg_targets){.depth.texture = depth ? replay->depth : NULL};
    device->targets.colors[PROBE_TARGET].texture = replay->color;
    device->scissor = replay->pixel;
    return true;
}

void replay_end(Replay *replay)
{
    efg_device *device = replay->device;
    device->targets = replay->targets;
    device->scissor = replay->scissor;
    memcpy(device->settings.state.render, replay->render, sizeof replay->render);
    *control_register(device) = replay->displaced;
    device->probe_mode = PROBE_OFF;
    device_disturb(device);
    device_spoil(device, STALE_ALL);
}

/* Short of the real depth test, the draw's nearest triangle wins. */
static void set_states(const Replay *replay, int tests)
{
    uint32_t *render = replay->device->settings.state.render;
    memcpy(render, replay->render, sizeof replay->render);
    render[EFG_RS_ALPHABLENDENABLE] = render[EFG_RS_DITHERENABLE] = false;
    render[EFG_RS_SCISSORTESTENABLE] = true;
    render[EFG_RS_COLORWRITEENABLE1 + PROBE_TARGET - 1] = WRITE_ALL;
    if (tests < THROUGH_ALPHA)
        render[EFG_RS_ALPHATESTENABLE] = false;
    if (tests < THROUGH_STENCIL)
        render[EFG_RS_STENCILENABLE] = false;
    if (tests < ALL_TESTS) {
        render[EFG_RS_ZFUNC] = EFG_CMP_LESSEQUAL;
        render[EFG_RS_ZWRITEENABLE] = true;
    }
}

static bool clear_pixel(const Replay *replay, efg_rect rect, unsigned what)
{
    static const float ZEROS[4] = {0};
    if (!send_targets(replay->device))
        return false;
    gpu_clear(replay->device->gpu, what, rect, ZEROS, 1, 0);
    return true;
}

static bool reset_pixel(const Replay *replay, efg_rect rect, int tests)
{
    efg_surface depth = real_depth(replay);
    if (!clear_pixel(replay, rect, EFG_CLEAR_ALL))
        return false;
    if (!depth.texture || tests < THROUGH_STENCIL)
        return true;
    texture_catch_up(depth.texture);
    gpu_copy(replay->device->gpu,
             &(GpuCopy){gpu_surface(depth), {.texture = replay->depth->gpu}, rect, rect, false, false});
    return tests == ALL_TESTS || clear_pixel(replay, rect, EFG_CLEAR_DEPTH);
}

bool replay_pick(Replay *replay, ProbeMode mode, int tests, int pick, Vector *value)
{
    efg_device *device = replay->device;
    efg_surface color = {.texture = replay->color};
    efg_rect rect = rect_in_memory(color, replay->pixel);
    if (!reset_pixel(replay, rect, tests))
        return false;
    set_states(replay, tests);
    *control_register(device) = (Vector){{(float)pick, tests >= THROUGH_DISCARD ? 1.0f : 0.0f}};
    device->probe_mode = (uint8_t)mode;
    device_disturb(device);
    device_spoil(device, STALE_ALL);
    if (!prepare_and_draw(device, replay->mesh, replay->draw, false))
        return false;
    gpu_read(device->gpu, gpu_surface(color), rect, value->lanes);
    return true;
}
