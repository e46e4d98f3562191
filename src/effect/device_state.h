/* What a Direct3D 9 device holds beside its shaders, their constants and its resources, as plain data. */
#ifndef EFFECT_DEVICE_STATE_H
#define EFFECT_DEVICE_STATE_H

#include <effigy/states.h>
#include <stdbool.h>

/* Samplers of both stages in one range: the pixel stage's, then the vertex stage's. */
enum { DEVICE_SAMPLERS = EFG_PIXEL_SAMPLERS + EFG_VERTEX_SAMPLERS };

/* Row by row. It multiplies a row vector from the right. */
typedef struct Matrix {
    float at[4][4];
} Matrix;

extern const Matrix IDENTITY_MATRIX;

typedef struct Viewport {
    float x, y, width, height, min_z, max_z;
} Viewport;

typedef struct DeviceState {
    uint32_t render[EFG_RS_END];
    uint32_t stages[EFG_TEXTURE_STAGES][EFG_TSS_END];
    uint32_t samplers[DEVICE_SAMPLERS][EFG_SAMP_END];
    Viewport viewport;
    efg_material material;
    efg_light lights[EFG_LIGHTS];
    bool light_enabled[EFG_LIGHTS];
    Matrix view, projection, texture_transforms[EFG_TEXTURE_STAGES], worlds[EFG_WORLD_TRANSFORMS];
} DeviceState;

/* Direct3D's defaults, with an empty viewport. */
void device_state_reset(DeviceState *state);

/* Null if there is no such transform. */
Matrix *device_state_transform(DeviceState *state, efg_transform transform);

/* The place in `samplers` of a unit, or -1 if it has none. */
static inline int device_sampler_of_unit(int unit)
{
    if (unit >= EFG_VERTEX_SAMPLER_0 && unit < EFG_VERTEX_SAMPLER_0 + EFG_VERTEX_SAMPLERS)
        return EFG_PIXEL_SAMPLERS + unit - EFG_VERTEX_SAMPLER_0;
    return unit >= 0 && unit < EFG_PIXEL_SAMPLERS ? unit : -1;
}

/* Between 0xAARRGGBB and red, green, blue and alpha from 0 to 1. */
void color_unpack(uint32_t color, float rgba[4]);
uint32_t color_pack(const float rgba[4]);

#endif
