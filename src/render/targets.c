/* What is drawn to: targets, the viewport, the scissor rectangle, and clearing. */
#include "render/device.h"

enum { SURFACES = EFG_MAX_TARGETS + 1, MAX_COORDINATE = 1 << 20 };

/* The colours, then depth. */
static efg_surface surface_at(const efg_targets *targets, int index)
{
    return index < EFG_MAX_TARGETS ? targets->colors[index] : targets->depth;
}

static efg_surface first_surface(const efg_targets *targets)
{
    for (int i = 0; i < EFG_MAX_TARGETS; i++)
        if (targets->colors[i].texture)
            return targets->colors[i];
    return targets->depth;
}

efg_surface main_target(const efg_device *device)
{
    return first_surface(&device->targets);
}

bool is_target(const efg_device *device, const efg_texture *texture)
{
    for (int i = 0; i < SURFACES; i++)
        if (surface_at(&device->targets, i).texture == texture)
            return true;
    return false;
}

bool targets_want_srgb(const efg_device *device)
{
    const efg_texture *target = device->targets.colors[0].texture;
    return device->settings.state.render[EFG_RS_SRGBWRITEENABLE] && target && format_fits_bytes(target->shape.format);
}

bool targets_convert_srgb(const efg_device *device)
{
    const efg_texture *target = device->targets.colors[0].texture;
    return target && gpu_converts_srgb(target->gpu);
}

static bool check_target(efg_device *device, const efg_targets *targets, int index)
{
    efg_surface surface = surface_at(targets, index), first = first_surface(targets);
    if (!check_surface(device, surface))
        return false;
    const efg_texture *texture = surface.texture;
    bool is_depth = index == EFG_MAX_TARGETS;
    efg_rect size = surface_rect(surface), first_size = surface_rect(first);
    const char *fault = NULL;
    if (texture->shape.use != USE_DRAW)
        fault = "was not made as a target";
    else if (format_is_depth(texture->shape.format) != is_depth)
        fault = is_depth ? "has a colour format" : "has a depth format";
    else if (index && (texture->is_framebuffer || first.texture->is_framebuffer))
        fault = "cannot go with a framebuffer, which serves as target 0 alone";
    else if (is_depth && (size.width < first_size.width || size.height < first_size.height))
        fault = "is smaller than the colour targets";
    else if (!is_depth && (size.width != first_size.width || size.height != first_size.height))
        fault = "differs from the first in size";
    else if (texture->shape.samples != first.texture->shape.samples)
        fault = "differs from the first in its number of samples";
    else if (!is_depth && texture->bottom_up != first.texture->bottom_up)
        fault = "differs from the first in which row is its top";
    for (int other = 0; other < index; other++)
        if (surfaces_are_same(surface_at(targets, other), surface))
            fault = "is an earlier target again";
    if (fault && is_depth)
        return device_fail(device, CODE_BAD_CALL, "the depth surface %s", fault);
    return !fault || device_fail(device, CODE_BAD_CALL, "target %d %s", index, fault);
}

static void store_viewport(efg_device *device, efg_rect rect, float min_depth, float max_depth)
{
    device->viewport = rect;
    device->settings.state.viewport =
        (Viewport){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height, min_depth, max_depth};
    device_spoil(device, STALE_PIPELINE | STALE_STATE_VALUES);
}

bool efg_set_targets(efg_device *device, const efg_targets *targets)
{
    efg_targets given = targets ? *targets : (efg_targets){0};
    for (int i = 0; i < SURFACES; i++)
        if (surface_at(&given, i).texture && !check_target(device, &given, i))
            return false;
    device->targets = given;
    efg_surface first = first_surface(&given);
    device->scissor = first.texture ? surface_rect(first) : (efg_rect){0};
    store_viewport(device, device->scissor, 0, 1);
    /* Depth lies the way round of the colours that it is drawn with. */
    if (given.depth.texture && !given.depth.texture->is_wrapped && given.depth.texture->shape.kind == EFG_TEXTURE_2D &&
        given.depth.texture->bottom_up != first.texture->bottom_up) {
        given.depth.texture->bottom_up = first.texture->bottom_up;
        device_spoil_samplers(device, ALL_SAMPLERS);
    }
    device_disturb(device);
    return true;
}

efg_targets efg_get_targets(const efg_device *device)
{
    return device->targets;
}

void targets_forget_texture(efg_device *device, const efg_texture *texture)
{
    for (int i = 0; i < SURFACES; i++) {
        efg_surface *surface = i < EFG_MAX_TARGETS ? &device->targets.colors[i] : &device->targets.depth;
        if (surface->texture == texture)
            *surface = (efg_surface){0};
    }
    device_spoil(device, STALE_ALL);
}

bool send_targets(efg_device *device)
{
    GpuTargets targets = {.depth = gpu_surface(device->targets.depth)};
    for (int i = 0; i < EFG_MAX_TARGETS; i++)
        targets.colors[i] = gpu_surface(device->targets.colors[i]);
    if (!gpu_set_targets(device->gpu, &targets))
        return device_fail(device, CODE_UNSUPPORTED, "this device cannot draw to these targets together");
    for (int i = 0; i < SURFACES; i++) {
        efg_texture *texture = surface_at(&device->targets, i).texture;
        if (texture)
            texture->behind = texture->makes_levels || texture->shape.samples > 1;
    }
    return true;
}

static int clamp(int value, int least, int most)
{
    return MAX(least, MIN(value, most));
}

bool efg_set_viewport(efg_device *device, efg_rect rect, float min_depth, float max_depth)
{
    if (rect_is_zeros(rect) && main_target(device).texture)
        rect = surface_rect(main_target(device));
    int most = device->info.max_texture_size;
    if (rect.width != clamp(rect.width, 0, most) || rect.height != clamp(rect.height, 0, most) ||
        rect.x != clamp(rect.x, -most, most) || rect.y != clamp(rect.y, -most, most))
        return device_fail(device, CODE_BAD_CALL, "a viewport of %dx%d at (%d, %d) is out of range", rect.width,
                           rect.height, rect.x, rect.y);
    store_viewport(device, rect, min_depth, max_depth);
    return true;
}

void efg_set_scissor(efg_device *device, efg_rect rect)
{
    device->scissor =
        (efg_rect){clamp(rect.x, -MAX_COORDINATE, MAX_COORDINATE), clamp(rect.y, -MAX_COORDINATE, MAX_COORDINATE),
                   clamp(rect.width, 0, 2 * MAX_COORDINATE), clamp(rect.height, 0, 2 * MAX_COORDINATE)};
    device_spoil(device, STALE_PIPELINE);
}

static efg_rect overlap(efg_rect a, efg_rect b)
{
    int left = MAX(a.x, b.x), top = MAX(a.y, b.y);
    int right = MIN(a.x + a.width, b.x + b.width), bottom = MIN(a.y + a.height, b.y + b.height);
    return (efg_rect){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

bool efg_clear(efg_device *device, unsigned what, const float color[4], float depth, int stencil)
{
    static const float ZEROS[4] = {0};
    efg_surface target = main_target(device);
    if (!target.texture)
        return device_fail(device, CODE_BAD_CALL, "there is no target to clear");
    if (!device_enter(device))
        return false;
    efg_rect rect = overlap(device->viewport, surface_rect(target));
    if (device->settings.state.render[EFG_RS_SCISSORTESTENABLE])
        rect = overlap(rect, device->scissor);
    bool sent = send_targets(device);
    if (sent)
        gpu_clear(device->gpu, what, rect_in_memory(target, rect), color ? color : ZEROS, depth > 0 ? MIN(depth, 1) : 0,
                  stencil & 255);
    device_disturb(device);
    device_leave(device);
    return sent;
}
