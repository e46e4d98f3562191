/* Buffers of vertices and of indices. */
#include "render/mesh.h"

static const size_t MAX_BUFFER_SIZE = INT32_MAX;

/* Takes in each index, of either size, that has a byte in the range. */
static void note_largest(efg_buffer *buffer, size_t offset, size_t size)
{
    uint32_t small = buffer->largest[0], large = buffer->largest[1];
    for (size_t i = offset / 2, end = MIN((offset + size + 1) / 2, buffer->size / 2); i < end; i++)
        small = MAX(small, index_at(buffer->indices, 2, i));
    for (size_t i = offset / 4, end = MIN((offset + size + 3) / 4, buffer->size / 4); i < end; i++)
        large = MAX(large, index_at(buffer->indices, 4, i));
    buffer->largest[0] = small;
    buffer->largest[1] = large;
    buffer->device->ready = NULL;
}

bool buffer_replace(efg_buffer *buffer, const void *data, size_t size)
{
    efg_device *device = buffer->device;
    if (size > MAX_BUFFER_SIZE)
        return device_fail(device, CODE_LIMIT, "a buffer of %zu bytes is over the limit of 2 GiB", size);
    unsigned char *copy = NULL;
    if (buffer->holds_indices || (!data && !buffer->unfilled)) {
        copy = device_resize(device, buffer->indices, size);
        if (!copy)
            return false;
        data = data ? memcpy(copy, data, size) : memset(copy, 0, size);
    }
    gpu_buffer_replace(device->gpu, buffer->gpu, data, size);
    buffer->size = size;
    buffer->version++;
    if (buffer->holds_indices) {
        buffer->indices = copy;
        buffer->largest[0] = buffer->largest[1] = 0;
        note_largest(buffer, 0, size);
    } else {
        memory_free(&device->allocator, copy);
    }
    return true;
}

static efg_buffer *create(efg_device *device, const void *data, size_t size, efg_buffer_options options)
{
    efg_buffer *buffer = device_allocate(device, sizeof *buffer);
    if (!buffer)
        return NULL;
    *buffer =
        (efg_buffer){.device = device, .users = 1, .holds_indices = options.indices, .unfilled = options.unfilled};
    link_insert(&device->buffers, &buffer->link);
    buffer->gpu = gpu_buffer_create(device->gpu, options);
    device->ready = NULL;
    if (buffer->gpu && !buffer_replace(buffer, data, size)) {
        efg_buffer_destroy(buffer);
        return NULL;
    }
    if (!buffer->gpu || gpu_ran_out(device->gpu)) {
        device_fail(device, CODE_OUT_OF_MEMORY, "there is no room for a buffer of %zu bytes", size);
        efg_buffer_destroy(buffer);
        return NULL;
    }
    return buffer;
}

efg_buffer *efg_buffer_create(efg_device *device, const void *data, size_t size, const efg_buffer_options *options)
{
    if (!device_enter(device))
        return NULL;
    efg_buffer *buffer = create(device, data, size, options ? *options : (efg_buffer_options){0});
    device_leave(device);
    return buffer;
}

void efg_buffer_destroy(efg_buffer *buffer)
{
    if (!buffer || --buffer->users || !device_enter(buffer->device))
        return;
    efg_device *device = buffer->device;
    gpu_buffer_destroy(device->gpu, buffer->gpu);
    link_remove(&buffer->link);
    memory_free(&device->allocator, buffer->indices);
    memory_free(&device->allocator, buffer);
    device_leave(device);
}

bool efg_write_buffer(efg_buffer *buffer, size_t offset, const void *data, size_t size, bool discard)
{
    efg_device *device = buffer->device;
    if (offset > buffer->size || size > buffer->size - offset)
        return device_fail(device, CODE_BAD_CALL, "%zu bytes from byte %zu do not lie in a buffer of %zu", size, offset,
                           buffer->size);
    if (!size)
        return true;
    if (!device_enter(device))
        return false;
    if (buffer->holds_indices) {
        memcpy(buffer->indices + offset, data, size);
        note_largest(buffer, offset, size);
    }
    /* Indices that are left must stay those that were checked. */
    if (discard && (!buffer->holds_indices || size == buffer->size))
        gpu_buffer_replace(device->gpu, buffer->gpu, NULL, buffer->size);
    gpu_buffer_write(device->gpu, buffer->gpu, offset, data, size);
    buffer->version++;
    device_leave(device);
    return true;
}
