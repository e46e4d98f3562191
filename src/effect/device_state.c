#include "effect/device_state.h"

#include "base/number.h"
#include "effect/states.h"

#include <math.h>

const Matrix IDENTITY_MATRIX = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

/* What enabling a light that was never set gives. */
static const efg_light DEFAULT_LIGHT = {EFG_LIGHT_DIRECTIONAL, .diffuse = {1, 1, 1, 0}, .direction = {0, 0, 1}};

typedef struct Initial {
    int number;
    StateTakes takes;
    uint32_t value;
} Initial;

#define X(name, spelling, number, takes, initial) {number, TAKES_##takes, initial},
static const Initial RENDER[] = {EFG_RENDER_STATES(X)};
static const Initial STAGE[] = {EFG_STAGE_STATES(X)};
static const Initial SAMPLER[] = {EFG_SAMPLER_STATES(X)};
#undef X

static void set_initial(uint32_t *values, const Initial *rows, int count)
{
    for (const Initial *row = rows; row < rows + count; row++)
        values[row->number] = row->takes == TAKES_FLOAT ? float_to_bits((float)row->value) : row->value;
}

void device_state_reset(DeviceState *state)
{
    memset(state, 0, sizeof *state);
    set_initial(state->render, RENDER, COUNT_OF(RENDER));
    for (int i = 0; i < EFG_TEXTURE_STAGES; i++) {
        set_initial(state->stages[i], STAGE, COUNT_OF(STAGE));
        state->stages[i][EFG_TSS_TEXCOORDINDEX] = (uint32_t)i;
        state->texture_transforms[i] = IDENTITY_MATRIX;
    }
    state->stages[0][EFG_TSS_COLOROP] = EFG_TOP_MODULATE;
    state->stages[0][EFG_TSS_ALPHAOP] = EFG_TOP_SELECTARG1;
    for (int i = 0; i < DEVICE_SAMPLERS; i++)
        set_initial(state->samplers[i], SAMPLER, COUNT_OF(SAMPLER));
    for (int i = 0; i < EFG_LIGHTS; i++)
        state->lights[i] = DEFAULT_LIGHT;
    for (int i = 0; i < EFG_WORLD_TRANSFORMS; i++)
        state->worlds[i] = IDENTITY_MATRIX;
    state->view = state->projection = IDENTITY_MATRIX;
}

Matrix *device_state_transform(DeviceState *state, efg_transform transform)
{
    unsigned stage = (unsigned)transform - EFG_TRANSFORM_TEXTURE0, world = (unsigned)transform - EFG_TRANSFORM_WORLD;
    if (stage < EFG_TEXTURE_STAGES)
        return &state->texture_transforms[stage];
    if (world < EFG_WORLD_TRANSFORMS)
        return &state->worlds[world];
    if (transform == EFG_TRANSFORM_VIEW)
        return &state->view;
    return transform == EFG_TRANSFORM_PROJECTION ? &state->projection : NULL;
}

static const int CHANNEL_SHIFTS[4] = {16, 8, 0, 24};

void color_unpack(uint32_t color, float rgba[4])
{
    for (int i = 0; i < 4; i++)
        rgba[i] = (float)(color >> CHANNEL_SHIFTS[i] & 255) / 255;
}

uint32_t color_pack(const float rgba[4])
{
    uint32_t color = 0;
    for (int i = 0; i < 4; i++)
        color |= (uint32_t)lroundf((rgba[i] > 0 ? MIN(rgba[i], 1) : 0) * 255) << CHANNEL_SHIFTS[i];
    return color;
}
