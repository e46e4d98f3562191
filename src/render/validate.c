/* Validating a technique: each pass is applied to a copy of the instance, and prepared as far as a draw would be. */
#include "render/device.h"

#include <stdio.h>

static bool validate_passes(efg_device *device, efg_instance *instance, int technique)
{
    static const VertexTraits TRIANGLES = {.dimensions = 2};
    const Effect *effect = instance->effect;
    bool valid = true;
    for (int pass = 0; pass < instance->pass_count; pass++) {
        char subject[256];
        snprintf(subject, sizeof subject, "technique '%.100s', pass %d", efg_describe_technique(effect, technique).name,
                 pass);
        device->subject = subject;
        valid &= efg_apply(device, instance, pass) && check_draw(device, &TRIANGLES);
        device->subject = NULL;
    }
    return valid;
}

bool efg_validate_technique(efg_device *device, const efg_instance *instance, int technique, efg_log *log)
{
    efg_log *own_log = device->log;
    device->log = log;
    efg_instance *trial = efg_instance_clone(instance);
    bool valid = false;
    if (!trial) {
        device_fail(device, CODE_OUT_OF_MEMORY, "out of memory");
    } else if (!efg_set_technique(trial, technique)) {
        device_fail(device, CODE_BAD_CALL, "the effect has no technique %d", technique);
    } else if (device_enter(device)) {
        if (efg_save_states(device)) {
            valid = validate_passes(device, trial, technique);
            efg_restore_states(device);
        }
        device_leave(device);
    }
    efg_instance_free(trial);
    device->log = own_log;
    return valid;
}
