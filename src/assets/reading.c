/* A worker's part of a load: all that needs no device. */
#include "assets/codes.h"
#include "assets/loads.h"
#include "base/job.h"
#include "base/log.h"

#include <errno.h>

/* Each file that is asked for is stamped, found or not, as one that appears later changes the result too. */
static bool stamp_file(void *user, const char *path, const void **data, size_t *size)
{
    Load *load = user;
    (void)data, (void)size;
    if (!watcher_stamp(load->order->watcher, &load->order->effects.reader, path, &load->stamps))
        log_report(&load->log, EFG_WARNING, path, CODE_CANNOT_WATCH, "changes to this file will not be seen: %s",
                   strerror(errno));
    return false;
}

static void test_for_descriptor(Job *job, void *data)
{
    Load *load = data;
    const SourceFile *file = source_require(job, load->order->path);
    if (efg_is_descriptor(file->data, file->size))
        load->goods.descriptor = efg_descriptor_load_memory(
            file->data, file->size, file->path, &(efg_descriptor_options){.allocator = job->allocator}, job->log);
}

static efg_effect *read_effect(Load *load, const efg_load_options *options)
{
    Job job = {.allocator = options->allocator, .reader = options->reader, .log = &load->log};
    job_run(&job, test_for_descriptor, load);
    arena_free(&job.result);
    if (load->log.errors)
        return NULL;
    return load->goods.descriptor ? efg_descriptor_load_effect(load->goods.descriptor, options, &load->log)
                                  : efg_effect_load(load->order->path, options, &load->log);
}

static bool read_goods(Load *load, const efg_load_options *options)
{
    const Order *order = load->order;
    Goods *goods = &load->goods;
    if (order->kind == EFG_RESOURCE_EFFECT)
        return (goods->effect = read_effect(load, options)) != NULL;
    if (order->kind == EFG_RESOURCE_TEXTURE)
        return efg_bitmap_load(order->path,
                               &(efg_image_options){.reader = options->reader, .allocator = options->allocator},
                               &goods->bitmap, &load->log);
    if (efg_find_shape(order->path) >= 0)
        return efg_model_of_shape((efg_shape)efg_find_shape(order->path), &goods->model, &load->log);
    return efg_model_load(order->path, &(efg_model_options){order->limits, options->reader, options->allocator},
                          &goods->model, &load->log);
}

void read_load(Load *load)
{
    efg_load_options options = load->order->effects;
    FileLayer stamping = {stamp_file, load, options.reader};
    if (load->order->watcher)
        options.reader = reader_of_layer(&stamping);
    load->failed = !read_goods(load, &options);
}
