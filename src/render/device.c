/* A device's life, its messages, and its turns with the back end. */
#include "render/device.h"

#include "base/log.h"
#include "render/mesh.h"
#include "render/probe.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_ERRORS = 100 };

static void report(efg_device *device, efg_severity severity, int code, const char *format, va_list arguments)
{
    efg_log *log = device->log;
    if (!log || log->errors >= MAX_ERRORS)
        return;
    char text[LONGEST_MESSAGE];
    int used = device->subject ? snprintf(text, sizeof text / 2, "%s: ", device->subject) : 0;
    vsnprintf(text + used, sizeof text - (size_t)used, format, arguments);
    if (!log->count || strcmp(log->messages[log->count - 1].text, text) != 0)
        log_report(log, severity, NULL, code, "%s", text);
}

bool device_fail(efg_device *device, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(device, EFG_ERROR, code, format, arguments);
    va_end(arguments);
    return false;
}

void device_warn(efg_device *device, int code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(device, EFG_WARNING, code, format, arguments);
    va_end(arguments);
}

void *device_resize(efg_device *device, void *memory, size_t size)
{
    void *resized = memory_resize(&device->allocator, memory, MAX(size, 1));
    if (!resized)
        device_fail(device, CODE_OUT_OF_MEMORY, "out of memory");
    return resized;
}

void *device_allocate(efg_device *device, size_t size)
{
    void *memory = device_resize(device, NULL, size);
    return memory ? memset(memory, 0, size) : NULL;
}

bool device_enter(efg_device *device)
{
    bool has_turn = device->entered || (device->begun && gpu_is_current(device->gpu));
    if (!has_turn && !gpu_begin(device->gpu))
        return device_fail(device, CODE_NO_DEVICE, "the device's OpenGL context is not current on this thread");
    device->entered++;
    return true;
}

void device_leave(efg_device *device)
{
    if (--device->entered || device->begun)
        return;
    gpu_end(device->gpu);
    device_disturb(device);
}

bool efg_begin(efg_device *device)
{
    if (!device_enter(device))
        return false;
    device->begun = true;
    device_leave(device);
    return true;
}

void efg_end(efg_device *device)
{
    if (!device->begun)
        return;
    device->begun = false;
    device->entered++;
    device_leave(device);
}

void efg_finish(efg_device *device)
{
    if (!device_enter(device))
        return;
    gpu_finish(device->gpu);
    device_leave(device);
}

efg_device *efg_device_create(const efg_device_options *options)
{
    efg_device_options given = options ? *options : (efg_device_options){0};
    efg_device *device = memory_resize(&given.allocator, NULL, sizeof *device);
    if (!device) {
        log_report(given.log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    memset(device, 0, sizeof *device);
    device->allocator = given.allocator;
    device->log = given.log;
    Link *rings[] = {&device->textures, &device->dead_textures, &device->buffers, &device->meshes};
    for (int i = 0; i < COUNT_OF(rings); i++)
        *rings[i] = (Link){rings[i], rings[i]};
    device->gpu = gpu_create(&given, &device->info);
    device->begun = !given.current_context;
    if (device->gpu && settings_create(device) && meshes_create(device))
        return device;
    efg_device_destroy(device);
    return NULL;
}

void efg_device_destroy(efg_device *device)
{
    if (!device)
        return;
    if (device->gpu) {
        device->log = NULL;
        if (!device_enter(device)) {
            gpu_abandon(device->gpu);
            device->entered++;
        }
        probe_destroy(device);
        meshes_destroy(device);
        textures_destroy(device);
        programs_destroy(device);
        gpu_destroy(device->gpu);
    }
    settings_destroy(device);
    move_hold(device->applied_effect, NULL);
    efg_permutations_free(device->previews);
    efg_allocator allocator = device->allocator;
    memory_free(&allocator, device->routes);
    memory_free(&allocator, device);
}

efg_device_info efg_describe_device(const efg_device *device)
{
    return device->info;
}
