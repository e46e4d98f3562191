/* Switches are read once for each turn with a context, and then set only where they differ. */
#include "render/gl/gl.h"

typedef enum Where { EVERYWHERE, DESKTOP, COMPATIBILITY, FIXED_RESTART, SRGB_CONTROL } Where;

static const struct {
    GLenum capability;
    Where where;
    uint32_t feature;
} ROWS[] = {
#define X(name, where, feature) {GL_##name, where, feature},
    SWITCHES(X)
#undef X
};

Switches gl_find_switches(const Gpu *gpu)
{
    const bool has[] = {[EVERYWHERE] = true,
                        [DESKTOP] = !gpu->es,
                        [COMPATIBILITY] = gpu->compatibility,
                        [FIXED_RESTART] = gpu->es || gpu->version >= 43,
                        [SRGB_CONTROL] = gpu->controls_srgb_writes};
    Switches found = 0;
    for (int i = 0; i < SWITCH_COUNT; i++)
        if (has[ROWS[i].where] && !(ROWS[i].feature & ~gpu->features))
            found |= SWITCH_BIT(i);
    return found;
}

void gl_read_switches(Gpu *gpu)
{
    gpu->switches_on = 0;
    for (int i = 0; i < SWITCH_COUNT; i++)
        if ((gpu->switches & SWITCH_BIT(i)) && glIsEnabled(ROWS[i].capability))
            gpu->switches_on |= SWITCH_BIT(i);
}

void gl_set_switches(Gpu *gpu, Switches on)
{
    Switches changed = (gpu->switches_on ^ on) & gpu->switches;
    for (int i = 0; changed >> i; i++) {
        if (changed & on & SWITCH_BIT(i))
            glEnable(ROWS[i].capability);
        else if (changed & SWITCH_BIT(i))
            glDisable(ROWS[i].capability);
    }
    gpu->switches_on ^= changed;
}
