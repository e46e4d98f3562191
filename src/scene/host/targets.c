/* Render targets and depth targets, made as their annotations say. */
#include "base/log.h"
#include "render/device.h"
#include "scene/host/codes.h"
#include "scene/host/host.h"

/* All of an effect's targets may take so much, and so much more for each pixel of the picture. */
enum { MOST_TARGET_MIB = 512, TARGET_BYTES_PER_PIXEL = 1024 };

efg_rect size_of_surface(efg_surface surface)
{
    efg_image image = surface.texture ? efg_describe_texture(surface.texture) : (efg_image){0};
    return (efg_rect){0, 0, MAX(image.width >> surface.level, 1), MAX(image.height >> surface.level, 1)};
}

void drop_texture(efg_host *host, HostedTexture *hosted)
{
    efg_texture *set = efg_get_texture(host->instance, hosted->param);
    if (set && (set == hosted->texture || set == hosted->lent))
        efg_set_texture(host->instance, hosted->param, NULL);
    efg_texture_destroy(hosted->texture);
    hosted->texture = NULL;
}

static int side_for(int given, int picture, float ratio)
{
    return given > 0 ? given : (int)glm_clamp(roundf((float)picture * (ratio > 0 ? ratio : 1)), 1, 1 << 30);
}

static efg_image shape_for(const efg_host *host, const HostedTexture *hosted, int width, int height)
{
    efg_image given = efg_describe_texture_source(host->effect, hosted->param).image;
    float ratio[2] = {0};
    efg_get_floats(efg_defaults(host->effect), efg_find_annotation(host->effect, hosted->param, "ViewportRatio"), ratio,
                   2);
    efg_format_info format;
    bool suits = given.format && efg_describe_format(given.format, &format) && format.is_depth == hosted->is_depth &&
                 format.block_size == 1;
    return (efg_image){.format = suits              ? given.format
                                 : hosted->is_depth ? EFG_FORMAT_D24S8
                                                    : EFG_FORMAT_A8R8G8B8,
                       .width = side_for(given.width, width, ratio[0]),
                       .height = side_for(given.height, height, ratio[1] > 0 ? ratio[1] : ratio[0]),
                       .levels = !hosted->is_depth && given.levels && given.levels != 1 ? EFG_ALL_LEVELS : 0};
}

/* It leaves other targets set. */
static bool clear_depth(efg_device *device, efg_texture *texture)
{
    return efg_set_targets(device, &(efg_targets){.depth.texture = texture}) &&
           efg_clear(device, EFG_CLEAR_DEPTH | EFG_CLEAR_STENCIL, NULL, 1, 0);
}

static bool make_target(efg_host *host, HostedTexture *hosted, efg_image shape)
{
    efg_texture_options options = {.target = true, .make_levels = shape.levels == EFG_ALL_LEVELS};
    shape.levels = 0;
    drop_texture(host, hosted);
    hosted->texture = efg_texture_create(host->device, &shape, &options);
    if (!hosted->texture)
        log_report(host->options.log, EFG_ERROR, efg_file_at(host->effect, 0), CODE_BAD_TARGET,
                   "cannot make the target '%s' of %dx%d", efg_describe_param(host->effect, hosted->param).name,
                   shape.width, shape.height);
    host->is_fresh = true;
    return hosted->texture && (!hosted->is_depth || clear_depth(host->device, hosted->texture));
}

/* A texel counts as four bytes at the least, as a target may need a spare depth surface of its size. */
static bool are_targets_within_limits(const efg_host *host, int width, int height)
{
    double room = ldexp(MOST_TARGET_MIB, 20) + (double)TARGET_BYTES_PER_PIXEL * width * height;
    const char *file = efg_file_at(host->effect, 0);
    for (int i = 0; i < host->textures.count; i++) {
        HostedTexture *hosted = &host->textures.items[i];
        if (!hosted->is_target)
            continue;
        efg_image shape = shape_for(host, hosted, width, height);
        const char *name = efg_describe_param(host->effect, hosted->param).name;
        if (MAX(shape.width, shape.height) > EFG_MAX_IMAGE_SIDE) {
            log_report(host->options.log, EFG_ERROR, file, CODE_LIMIT,
                       "the target '%s' of %dx%d is past the limit of %d a side", name, shape.width, shape.height,
                       EFG_MAX_IMAGE_SIDE);
            return false;
        }
        room -= fmax((double)efg_image_size(&shape), 4.0 * shape.width * shape.height);
        if (room < 0) {
            log_report(host->options.log, EFG_ERROR, file, CODE_LIMIT,
                       "with '%s', the targets go past the limit of %d MiB and %d bytes for each pixel of the picture",
                       name, MOST_TARGET_MIB, TARGET_BYTES_PER_PIXEL);
            return false;
        }
    }
    return true;
}

static bool make_targets(efg_host *host, int width, int height)
{
    for (int i = 0; i < host->textures.count; i++) {
        HostedTexture *hosted = &host->textures.items[i];
        if (!hosted->is_target)
            continue;
        efg_image shape = shape_for(host, hosted, width, height);
        efg_rect size = size_of_surface((efg_surface){.texture = hosted->texture});
        if ((!hosted->texture || size.width != shape.width || size.height != shape.height) &&
            !make_target(host, hosted, shape))
            return false;
    }
    return true;
}

bool prepare_targets(efg_host *host, int width, int height)
{
    if (host->is_fresh || width != host->width || height != host->height) {
        host->width = host->height = -1;
        if (!are_targets_within_limits(host, width, height) || !make_targets(host, width, height))
            return false;
        host->width = width;
        host->height = height;
    }
    for (int i = 0; i < host->textures.count; i++) {
        HostedTexture *hosted = &host->textures.items[i];
        hosted->was_drawn = hosted->was_read_undrawn = false;
        if (hosted->is_target)
            efg_set_texture(host->instance, hosted->param, hosted->texture);
    }
    return true;
}

/* ---- Sets of targets ---- */

static bool can_join(efg_surface first, efg_surface other, bool is_depth)
{
    efg_rect wanted = size_of_surface(first), size = size_of_surface(other);
    if (!other.texture || first.texture->is_framebuffer || other.texture->shape.samples != first.texture->shape.samples)
        return false;
    return is_depth ? size.width >= wanted.width && size.height >= wanted.height
                    : size.width == wanted.width && size.height == wanted.height && other.texture != first.texture &&
                          other.texture->bottom_up == first.texture->bottom_up;
}

/* It is cleared when it is made, and from then on by the script, as the depth target would be. */
static efg_texture *spare_depth_for(efg_host *host, efg_surface color)
{
    for (int i = 0; i < SPARE_DEPTHS; i++)
        if (can_join(color, (efg_surface){.texture = host->spare_depths[i]}, true))
            return host->spare_depths[i];
    efg_texture **spare = &host->spare_depths[host->next_spare];
    host->next_spare = (host->next_spare + 1) % SPARE_DEPTHS;
    efg_rect size = size_of_surface(color);
    efg_texture_destroy(*spare);
    *spare = efg_texture_create(host->device,
                                &(efg_image){.format = EFG_FORMAT_D24S8, .width = size.width, .height = size.height},
                                &(efg_texture_options){.samples = color.texture->shape.samples});
    return *spare && clear_depth(host->device, *spare) ? *spare : NULL;
}

bool set_chosen_targets(efg_host *host, efg_targets chosen)
{
    efg_surface first = {0};
    for (int i = 0; i < EFG_MAX_TARGETS; i++) {
        for (int earlier = 0; earlier < i; earlier++)
            if (chosen.colors[earlier].texture && !can_join(chosen.colors[earlier], chosen.colors[i], false))
                chosen.colors[i] = (efg_surface){0};
        if (!first.texture)
            first = chosen.colors[i];
    }
    if (!first.texture)
        return efg_set_targets(host->device, &chosen);
    if (!can_join(first, chosen.depth, true))
        chosen.depth = (efg_surface){.texture = first.texture->is_framebuffer ? NULL : spare_depth_for(host, first)};
    return efg_set_targets(host->device, &chosen);
}
