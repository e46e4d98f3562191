/* The drawing thread's part of a load: giving the device pixels and vertices, a little at a time. */
#include "assets/codes.h"
#include "assets/loads.h"
#include "base/log.h"
#include "base/names.h"
#include "render/format.h"

#include <stdlib.h>

enum { PART_SIZE = 128 << 10, MOST_WARMED = 24 << 20, BLOCK_ROWS = 4 };

static bool refuse(Load *load)
{
    log_report(&load->log, EFG_ERROR, load->order->path, CODE_CANNOT_UPLOAD,
               "the device cannot take this %s; its own log says why",
               load->order->kind == EFG_RESOURCE_TEXTURE ? "texture" : "mesh");
    load->failed = true;
    return true;
}

/* Moves on by so many rows. True past the last. */
static bool advance(Load *load, const efg_image *level, int rows)
{
    const efg_image *image = &load->goods.bitmap.image;
    if ((load->row += rows) < level->height)
        return false;
    load->row = 0;
    if (++load->slice < level->depth)
        return false;
    load->slice = 0;
    if (++load->level < image->levels)
        return false;
    load->level = 0;
    return ++load->face == image_face_count(image);
}

/* llvmpipe clears a new texture in one go, in memory from the C library, and most of that time goes in page faults. So
 * a block of that size is touched a part at a time and then freed, for the driver to be given. True when that is done.
 */
static bool warm_memory(const efg_device *device, Load *load)
{
    size_t size = efg_image_size(&load->goods.bitmap.image), at = load->reserve_touched;
    if (size <= PART_SIZE || size > MOST_WARMED || !starts_with_word(efg_describe_device(device).name, "llvmpipe"))
        return true;
    size += size / 16;
    if (!at)
        load->reserve = malloc(size);
    if (load->reserve && at < size) {
        load->reserve_touched = MIN(at + PART_SIZE, size);
        memset(load->reserve + at, 0, load->reserve_touched - at);
        return false;
    }
    free(load->reserve);
    load->reserve = NULL;
    return true;
}

static bool upload_pixels(efg_device *device, Load *load)
{
    Goods *goods = &load->goods;
    const efg_image *image = &goods->bitmap.image;
    if (!goods->texture) {
        if (!warm_memory(device, load))
            return false;
        efg_image shape = *image;
        shape.data = efg_image_size(image) <= PART_SIZE ? image->data : NULL;
        goods->texture = efg_texture_create(device, &shape, &(efg_texture_options){.unfilled = true});
        return goods->texture ? shape.data != NULL : refuse(load);
    }
    efg_image level = efg_image_level(image, load->face, load->level);
    size_t band_size = efg_pixels_size(level.format, level.width, BLOCK_ROWS, 1);
    size_t offset = (size_t)load->slice * efg_pixels_size(level.format, level.width, level.height, 1) +
                    (size_t)load->row / BLOCK_ROWS * band_size;
    int rows = MIN((int)MAX(PART_SIZE / band_size, 1) * BLOCK_ROWS, level.height - load->row);
    efg_surface surface = {goods->texture, load->face + load->slice, load->level};
    if (!efg_write_pixels(surface, (efg_rect){0, load->row, level.width, rows}, (const char *)level.data + offset, 0))
        return refuse(load);
    return advance(load, &level, rows);
}

static bool upload_geometry(efg_device *device, Load *load)
{
    efg_geometry geometry = load->goods.model.geometry;
    efg_stream *streams[] = {&geometry.streams[0], &geometry.indices};
    for (int i = 0; i < COUNT_OF(streams); i++) {
        size_t at = load->written[i], size = MIN(streams[i]->size - at, PART_SIZE);
        if (!load->buffers[i])
            load->buffers[i] = efg_buffer_create(device, NULL, streams[i]->size,
                                                 &(efg_buffer_options){.indices = i, .unfilled = true});
        if (!load->buffers[i] ||
            !efg_write_buffer(load->buffers[i], at, (const char *)streams[i]->data + at, size, false))
            return refuse(load);
        load->written[i] += size;
        if (size)
            return false;
        *streams[i] = (efg_stream){.buffer = load->buffers[i], .stride = streams[i]->stride};
    }
    load->goods.mesh = efg_mesh_create(device, &geometry);
    return load->goods.mesh || refuse(load);
}

bool upload_part(efg_device *device, Load *load)
{
    if (load->failed || load->order->kind == EFG_RESOURCE_EFFECT)
        return true;
    return load->order->kind == EFG_RESOURCE_MESH ? upload_geometry(device, load) : upload_pixels(device, load);
}

void goods_free(Goods *goods)
{
    efg_bitmap_free(&goods->bitmap);
    efg_model_free(&goods->model);
    efg_effect_free(goods->effect);
    efg_descriptor_free(goods->descriptor);
    efg_texture_destroy(goods->texture);
    efg_mesh_destroy(goods->mesh);
    *goods = (Goods){0};
}

void load_free(Load *load)
{
    if (!load)
        return;
    const efg_allocator *allocator = &load->order->effects.allocator;
    goods_free(&load->goods);
    free(load->reserve);
    for (int i = 0; i < COUNT_OF(load->buffers); i++)
        efg_buffer_destroy(load->buffers[i]);
    efg_log_free(&load->log);
    stamps_free(load->order->watcher, load->stamps);
    memory_free(allocator, load);
}
