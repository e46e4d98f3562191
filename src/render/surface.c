/* Writing, reading and copying the pixels of one surface. */
#include "render/device.h"

efg_rect surface_rect(efg_surface surface)
{
    const TextureShape *shape = &surface.texture->shape;
    return (efg_rect){0, 0, MAX(shape->width >> surface.level, 1), MAX(shape->height >> surface.level, 1)};
}

efg_rect rect_in_memory(efg_surface surface, efg_rect rect)
{
    if (surface.texture->bottom_up)
        rect.y = surface_rect(surface).height - rect.y - rect.height;
    return rect;
}

/* Also makes a rectangle of zeros the whole. */
static bool check_rect(efg_device *device, efg_surface surface, efg_rect *rect)
{
    if (!check_surface(device, surface))
        return false;
    efg_rect whole = surface_rect(surface);
    if (rect_is_zeros(*rect))
        *rect = whole;
    if (rect->x < 0 || rect->y < 0 || rect->width < 1 || rect->height < 1 || rect->width > whole.width - rect->x ||
        rect->height > whole.height - rect->y)
        return device_fail(device, CODE_BAD_CALL, "a rectangle of %dx%d at (%d, %d) does not lie in a surface of %dx%d",
                           rect->width, rect->height, rect->x, rect->y, whole.width, whole.height);
    return true;
}

static void convert_rows(const Format *from, const char *pixels, size_t pitch, efg_rect rect, bool turn_over,
                         const Format *to, char *converted)
{
    if (!turn_over)
        format_convert(from, pixels, pitch, rect.width, rect.height, to, converted);
    for (int y = 0; turn_over && y < rect.height; y++)
        format_convert(from, pixels + (size_t)(rect.height - 1 - y) * pitch, pitch, rect.width, 1, to,
                       converted + (size_t)y * format_row_size(to, rect.width));
}

static bool is_whole_blocks(int start, int size, int side)
{
    return start % BLOCK_SIDE == 0 && (size % BLOCK_SIDE == 0 || start + size == side);
}

static bool check_write(efg_device *device, efg_surface surface, efg_rect rect, size_t pitch)
{
    const efg_texture *texture = surface.texture;
    const Format *format = texture->shape.format;
    efg_rect whole = surface_rect(surface);
    if (texture->is_framebuffer || texture->shape.samples > 1 || format_is_depth(format))
        return device_fail(device, CODE_BAD_CALL, "depth, samples and framebuffers are written only by drawing");
    if (format_is_compressed(format) && (texture->bottom_up || !is_whole_blocks(rect.x, rect.width, whole.width) ||
                                         !is_whole_blocks(rect.y, rect.height, whole.height)))
        return device_fail(device, CODE_BAD_CALL, "%s is written in whole blocks, top down", format->name);
    if (pitch < format_row_size(format, rect.width))
        return device_fail(device, CODE_BAD_CALL, "a pitch of %zu bytes is less than a row", pitch);
    return true;
}

bool efg_write_pixels(efg_surface surface, efg_rect rect, const void *pixels, size_t pitch)
{
    efg_texture *texture = surface.texture;
    if (!texture || !check_rect(texture->device, surface, &rect))
        return false;
    efg_device *device = texture->device;
    const Format *format = texture->shape.format, *storage = texture->shape.storage;
    size_t row_size = format_row_size(format, rect.width);
    pitch = pitch ? pitch : row_size;
    if (!check_write(device, surface, rect, pitch))
        return false;
    char *converted = NULL;
    if (storage != format || pitch != row_size || texture->bottom_up) {
        converted = device_resize(device, NULL, efg_pixels_size(storage->id, rect.width, rect.height, 1));
        if (!converted)
            return false;
        convert_rows(format, pixels, pitch, rect, texture->bottom_up, storage, converted);
    }
    bool entered = device_enter(device);
    if (entered) {
        gpu_write(device->gpu, gpu_surface(surface), rect_in_memory(surface, rect), converted ? converted : pixels);
        texture->behind |= texture->makes_levels;
        device_disturb(device);
        device_leave(device);
    }
    memory_free(&device->allocator, converted);
    return entered;
}

/* The surface as it is now, in a texture that can be sampled while `to` is drawn to. Its texture is null on failure. */
static GpuSurface readable(efg_surface surface, const efg_texture *to)
{
    efg_texture *texture = surface.texture;
    texture_catch_up(texture);
    return (GpuSurface){texture->is_framebuffer || texture == to ? texture_snapshot(texture) : texture->gpu,
                        surface.layer, surface.level};
}

static bool convert(efg_device *device, const GpuCopy *copy)
{
    return copy->from.texture && (gpu_convert(device->gpu, copy) ||
                                  device_fail(device, CODE_UNSUPPORTED, "this device cannot make that copy"));
}

/* Reads red, green, blue and alpha in `exchange`, with rows in the order of memory. */
static bool read_back(efg_surface surface, efg_rect rect, const Format *exchange, void *pixels)
{
    efg_device *device = surface.texture->device;
    const TextureShape *shape = &surface.texture->shape;
    GpuSurface from = readable(surface, NULL);
    if (from.texture && shape->use == USE_DRAW &&
        (shape->format == exchange || shape->format->id == EFG_FORMAT_A8R8G8B8)) {
        gpu_read(device->gpu, from, rect, pixels);
        return true;
    }
    TextureShape between = {EFG_TEXTURE_2D, exchange, exchange, rect.width, rect.height, 1, 1, 1, USE_DRAW, false};
    GpuSurface to = {.texture = gpu_texture_create(device->gpu, &between)};
    efg_rect whole = {0, 0, rect.width, rect.height};
    bool read = to.texture ? convert(device, &(GpuCopy){from, to, rect, whole, false, false})
                           : device_fail(device, CODE_OUT_OF_MEMORY, "the device has no room to read pixels back");
    if (read)
        gpu_read(device->gpu, to, whole, pixels);
    gpu_texture_destroy(device->gpu, to.texture);
    return read;
}

bool efg_read_pixels(efg_surface surface, efg_rect rect, efg_format format, void *pixels)
{
    const efg_texture *texture = surface.texture;
    if (!texture || !check_rect(texture->device, surface, &rect))
        return false;
    efg_device *device = texture->device;
    const Format *wanted = format_find(format);
    if (!wanted || format_is_compressed(wanted) || format_is_depth(wanted))
        return device_fail(device, CODE_BAD_CALL, "pixels are read in a colour format that is not compressed");
    bool in_bytes = format_fits_bytes(texture->shape.format) || !device_has(device, EFG_FEATURE_FLOAT_TARGETS);
    const Format *exchange = format_find(in_bytes ? EFG_FORMAT_A8B8G8R8 : EFG_FORMAT_A32B32G32R32F);
    bool direct = wanted == exchange && !texture->bottom_up;
    void *rows =
        direct ? pixels : device_resize(device, NULL, efg_pixels_size(exchange->id, rect.width, rect.height, 1));
    bool read = rows && device_enter(device);
    if (read) {
        read = read_back(surface, rect_in_memory(surface, rect), exchange, rows);
        device_disturb(device);
        device_leave(device);
    }
    if (read && !direct)
        convert_rows(exchange, rows, format_row_size(exchange, rect.width), rect, texture->bottom_up, wanted, pixels);
    if (!direct)
        memory_free(&device->allocator, rows);
    return read;
}

static bool check_copy(efg_device *device, const TextureShape *from, const TextureShape *to, bool smooth)
{
    if (to->use != USE_DRAW)
        return device_fail(device, CODE_BAD_CALL, "pixels are copied only to a texture that was made as a target");
    if (format_is_depth(to->format) && (from->storage != to->storage || to->samples > 1))
        return device_fail(device, CODE_BAD_CALL, "depth is copied within one format, to a surface with one sample");
    if (smooth && format_is_float32(from->storage) && !device_has(device, EFG_FEATURE_FLOAT_FILTER))
        return device_fail(device, CODE_UNSUPPORTED, "this device cannot filter 32-bit floats, as a smooth copy would");
    return true;
}

bool efg_copy_pixels(efg_surface from, efg_rect from_rect, efg_surface to, efg_rect to_rect, bool smooth)
{
    if (!from.texture)
        return false;
    efg_device *device = from.texture->device;
    if (!check_rect(device, from, &from_rect) || !check_rect(device, to, &to_rect) ||
        !check_copy(device, &from.texture->shape, &to.texture->shape, smooth) || !device_enter(device))
        return false;
    GpuCopy copy = {.from = readable(from, to.texture),
                    .to = gpu_surface(to),
                    .from_rect = rect_in_memory(from, from_rect),
                    .to_rect = rect_in_memory(to, to_rect),
                    .turn_over = from.texture->bottom_up != to.texture->bottom_up,
                    .smooth = smooth && !format_is_depth(from.texture->shape.format)};
    bool copied = copy.from.texture;
    if (copied && format_is_depth(to.texture->shape.format))
        gpu_copy(device->gpu, &copy);
    else
        copied = convert(device, &copy);
    to.texture->behind = to.texture->makes_levels || to.texture->shape.samples > 1;
    device_disturb(device);
    device_leave(device);
    return copied;
}
