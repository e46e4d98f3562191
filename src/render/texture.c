/* The lives of textures.
 *
 * Instances name textures without owning them, so a destroyed texture's handle stays readable, and is reused late. */
#include "render/device.h"

enum { DEAD_TEXTURES_KEPT = 1000 };

static const uint64_t MAX_TEXTURE_SIZE = (uint64_t)2 << 30;

static int layer_count(const TextureShape *shape, int level)
{
    return shape->kind == EFG_TEXTURE_CUBE ? 6 : MAX(shape->depth >> level, 1);
}

static bool describe_shape(efg_device *device, const efg_image *image, TextureUse use, TextureShape *shape)
{
    const Format *format = format_find(image->format);
    if (!format)
        return device_fail(device, CODE_BAD_CALL, "there is no texture format %d", (int)image->format);
    if (!efg_image_size(image))
        return device_fail(device, CODE_BAD_CALL, "a texture of this kind cannot be %dx%dx%d with %d levels",
                           image->width, image->height, MAX(image->depth, 1), MAX(image->levels, 1));
    if (MAX(image->width, image->height) > device->info.max_texture_size)
        return device_fail(device, CODE_UNSUPPORTED, "a texture of %dx%d is over this device's limit of %d a side",
                           image->width, image->height, device->info.max_texture_size);
    *shape = (TextureShape){.kind = image->kind,
                            .format = format,
                            .width = image->width,
                            .height = image->height,
                            .depth = MAX(image->depth, 1),
                            .levels = image_level_count(image),
                            .samples = 1,
                            .use = format_is_depth(format) ? USE_DRAW : use};
    shape->storage = gpu_choose_storage(device->gpu, shape);
    return true;
}

static bool check_options(efg_device *device, const efg_image *image, const TextureShape *shape, bool make_levels)
{
    const char *name = shape->format->name;
    if (!shape->storage || (shape->use == USE_DRAW && format_is_compressed(shape->format)))
        return device_fail(device, CODE_UNSUPPORTED, "this device cannot %s a texture in %s",
                           shape->use == USE_DRAW ? "draw to" : "make the levels of", name);
    if (make_levels && format_is_float32(shape->storage) && !device_has(device, EFG_FEATURE_FLOAT_FILTER))
        return device_fail(device, CODE_UNSUPPORTED, "this device cannot make the levels of a texture in %s", name);
    if (format_is_depth(shape->format) && (image->data || make_levels || shape->kind == EFG_TEXTURE_VOLUME))
        return device_fail(device, CODE_BAD_CALL, "a texture in %s is filled only by drawing, and is no volume", name);
    if (shape->samples > 1 && (image->data || shape->kind != EFG_TEXTURE_2D || (shape->levels > 1 && !make_levels)))
        return device_fail(device, CODE_BAD_CALL, "a multisampled texture is 2D, with one level and no data");
    if (shape->samples > device->info.max_samples)
        return device_fail(device, CODE_UNSUPPORTED, "this device has at most %d samples a pixel, not %d",
                           device->info.max_samples, shape->samples);
    return true;
}

static bool check_size(efg_device *device, const TextureShape *shape)
{
    efg_image stored = {shape->kind,  shape->storage->id, shape->width, shape->height,
                        shape->depth, shape->levels,      NULL};
    uint64_t size = efg_image_size(&stored), copies = shape->samples > 1 ? 1 + (uint64_t)shape->samples : 1;
    return (size && size <= MAX_TEXTURE_SIZE / copies) ||
           device_fail(device, CODE_LIMIT,
                       "a texture of %dx%dx%d in %s, with its faces, levels and samples, is over the limit of 2 GiB",
                       shape->width, shape->height, shape->depth, shape->format->name);
}

/* Takes over `gpu`, even on failure. */
static efg_texture *adopt(efg_device *device, const TextureShape *shape, GpuTexture *gpu)
{
    efg_texture *texture;
    if (device->dead_texture_count > DEAD_TEXTURES_KEPT) {
        texture = (efg_texture *)device->dead_textures.next;
        link_remove(&texture->link);
        device->dead_texture_count--;
    } else {
        texture = device_allocate(device, sizeof *texture);
    }
    if (!texture) {
        gpu_texture_destroy(device->gpu, gpu);
        return NULL;
    }
    *texture = (efg_texture){.device = device, .shape = *shape, .gpu = gpu};
    link_insert(&device->textures, &texture->link);
    return texture;
}

static bool clear_surface(efg_surface surface)
{
    static const float ZEROS[4] = {0};
    efg_device *device = surface.texture->device;
    const Format *format = surface.texture->shape.format;
    GpuTargets targets = gpu_one_target(gpu_surface(surface), format);
    if (!gpu_set_targets(device->gpu, &targets))
        return device_fail(device, CODE_UNSUPPORTED, "this device cannot draw to a texture in %s", format->name);
    gpu_clear(device->gpu, EFG_CLEAR_ALL, surface_rect(surface), ZEROS, 0, 0);
    return true;
}

static bool fill(efg_texture *texture, const efg_image *image)
{
    const TextureShape *shape = &texture->shape;
    bool clears = !image->data && shape->use == USE_DRAW, filled = true;
    void *zeros = NULL;
    if (!image->data && !clears) {
        zeros = device_allocate(texture->device, efg_pixels_size(image->format, image->width, image->height, 1));
        filled = zeros;
    }
    for (int level = 0; level < (texture->makes_levels ? 1 : shape->levels); level++) {
        for (int layer = 0; layer < layer_count(shape, level) && filled; layer++) {
            bool is_cube = shape->kind == EFG_TEXTURE_CUBE;
            efg_image part = efg_image_level(image, is_cube ? layer : 0, level);
            size_t slice = is_cube ? 0 : (size_t)layer * efg_pixels_size(part.format, part.width, part.height, 1);
            efg_surface surface = {texture, layer, level};
            filled = clears
                         ? clear_surface(surface)
                         : efg_write_pixels(surface, (efg_rect){0}, zeros ? zeros : (const char *)part.data + slice, 0);
        }
    }
    memory_free(&texture->device->allocator, zeros);
    texture->behind = texture->makes_levels || shape->samples > 1;
    return filled;
}

static efg_texture *create(efg_device *device, const efg_image *image, efg_texture_options options)
{
    TextureUse use = options.target || options.samples > 1 ? USE_DRAW
                     : options.make_levels                 ? USE_MAKE_LEVELS
                                                           : USE_SAMPLE;
    TextureShape shape;
    if (!describe_shape(device, image, use, &shape))
        return NULL;
    shape.samples = MAX(options.samples, 1);
    shape.wants_srgb = true;
    if (options.make_levels)
        shape.levels = image_level_count(
            &(efg_image){.width = shape.width, .height = shape.height, .depth = shape.depth, .levels = EFG_ALL_LEVELS});
    if (!check_options(device, image, &shape, options.make_levels) || !check_size(device, &shape))
        return NULL;
    GpuTexture *gpu = gpu_texture_create(device->gpu, &shape);
    if (!gpu) {
        device_fail(device, CODE_OUT_OF_MEMORY,
                    "this device has no room for a texture of %dx%dx%d in %s with %d samples", shape.width,
                    shape.height, shape.depth, shape.format->name, shape.samples);
        return NULL;
    }
    efg_texture *texture = adopt(device, &shape, gpu);
    if (!texture)
        return NULL;
    texture->makes_levels = options.make_levels;
    if ((options.unfilled && !image->data) || fill(texture, image))
        return texture;
    efg_texture_destroy(texture);
    return NULL;
}

efg_texture *efg_texture_create(efg_device *device, const efg_image *image, const efg_texture_options *options)
{
    if (!device_enter(device))
        return NULL;
    efg_texture *texture = create(device, image, options ? *options : (efg_texture_options){0});
    device_disturb(device);
    device_leave(device);
    return texture;
}

static efg_texture *wrap(efg_device *device, const efg_gl_object *object, bool is_framebuffer)
{
    TextureShape shape;
    if (!describe_shape(device, &object->image, USE_DRAW, &shape))
        return NULL;
    if (!shape.storage || format_is_compressed(shape.format))
        describe_shape(device, &object->image, USE_SAMPLE, &shape);
    if (is_framebuffer && (shape.use != USE_DRAW || format_is_depth(shape.format) || shape.kind != EFG_TEXTURE_2D)) {
        device_fail(device, CODE_BAD_CALL, "a framebuffer is 2D, in a colour format that the device can draw to");
        return NULL;
    }
    if (!gpu_knows_name(device->gpu, object->name, is_framebuffer)) {
        device_fail(device, CODE_BAD_CALL, "%u is no %s of this context", object->name,
                    is_framebuffer ? "framebuffer" : "texture");
        return NULL;
    }
    GpuTexture *gpu = gpu_texture_wrap(device->gpu, &shape, object->name, is_framebuffer);
    if (!gpu)
        device_fail(device, CODE_OUT_OF_MEMORY, "out of memory");
    efg_texture *texture = gpu ? adopt(device, &shape, gpu) : NULL;
    if (texture) {
        texture->is_wrapped = true;
        texture->is_framebuffer = is_framebuffer;
        texture->bottom_up = !object->top_down && shape.kind == EFG_TEXTURE_2D;
    }
    return texture;
}

static efg_texture *enter_and_wrap(efg_device *device, const efg_gl_object *object, bool is_framebuffer)
{
    if (!device_enter(device))
        return NULL;
    efg_texture *texture = wrap(device, object, is_framebuffer);
    device_leave(device);
    return texture;
}

efg_texture *efg_wrap_gl_texture(efg_device *device, const efg_gl_object *texture)
{
    return enter_and_wrap(device, texture, false);
}

efg_texture *efg_wrap_gl_framebuffer(efg_device *device, const efg_gl_object *framebuffer)
{
    return enter_and_wrap(device, framebuffer, true);
}

void efg_texture_destroy(efg_texture *texture)
{
    if (!texture || !texture->gpu || !device_enter(texture->device))
        return;
    efg_device *device = texture->device;
    settings_forget_texture(device, texture);
    targets_forget_texture(device, texture);
    gpu_texture_destroy(device->gpu, texture->gpu);
    gpu_texture_destroy(device->gpu, texture->copy);
    texture->gpu = texture->copy = NULL;
    link_remove(&texture->link);
    link_insert(&device->dead_textures, &texture->link);
    device->dead_texture_count++;
    device_leave(device);
}

void textures_destroy(efg_device *device)
{
    while (device->textures.next != &device->textures)
        efg_texture_destroy((efg_texture *)device->textures.next);
    for (Link *link = device->dead_textures.next, *next; link != &device->dead_textures; link = next) {
        next = link->next;
        memory_free(&device->allocator, link);
    }
}

efg_image efg_describe_texture(const efg_texture *texture)
{
    const TextureShape *shape = &texture->shape;
    return (efg_image){shape->kind, shape->format->id, shape->width, shape->height, shape->depth, shape->levels, NULL};
}

unsigned efg_gl_texture_name(efg_texture *texture)
{
    if (!texture->gpu || texture->is_framebuffer || !device_enter(texture->device))
        return 0;
    texture_catch_up(texture);
    device_leave(texture->device);
    return gpu_texture_name(texture->gpu);
}

void texture_catch_up(efg_texture *texture)
{
    if (!texture->behind)
        return;
    if (texture->shape.samples > 1)
        gpu_resolve(texture->device->gpu, texture->gpu);
    if (texture->makes_levels)
        gpu_make_levels(texture->device->gpu, texture->gpu);
    texture->behind = false;
    device_disturb(texture->device);
}

GpuTexture *texture_snapshot(efg_texture *texture)
{
    efg_device *device = texture->device;
    TextureShape shape = texture->shape;
    shape.samples = 1;
    if (!texture->copy)
        texture->copy = gpu_texture_create(device->gpu, &shape);
    if (!texture->copy) {
        device_fail(device, CODE_OUT_OF_MEMORY, "the device has no room for a copy of a %dx%d target", shape.width,
                    shape.height);
        return NULL;
    }
    for (int level = 0; level < shape.levels; level++) {
        efg_rect whole = surface_rect((efg_surface){texture, 0, level});
        for (int layer = 0; layer < layer_count(&shape, level); layer++)
            gpu_copy(
                device->gpu,
                &(GpuCopy){{texture->gpu, layer, level}, {texture->copy, layer, level}, whole, whole, false, false});
    }
    device_disturb(device);
    return texture->copy;
}

bool check_surface(efg_device *device, efg_surface surface)
{
    const efg_texture *texture = surface.texture;
    if (!texture || !texture->gpu || texture->device != device)
        return device_fail(device, CODE_BAD_CALL, "the texture is missing or destroyed, or belongs to another device");
    if (surface.level < 0 || surface.level >= texture->shape.levels || surface.layer < 0 ||
        surface.layer >= layer_count(&texture->shape, surface.level))
        return device_fail(device, CODE_BAD_CALL, "the texture has no layer %d at level %d", surface.layer,
                           surface.level);
    return true;
}
