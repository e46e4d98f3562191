/* Works out the values of values.h from a device's state. */
#include "fixed/values.h"

#include "base/number.h"

#include <math.h>

static void set_value(float value[4], float x, float y, float z, float w)
{
    value[0] = x;
    value[1] = y;
    value[2] = z;
    value[3] = w;
}

static float render_float(const DeviceState *state, efg_render_state number)
{
    return float_from_bits(state->render[number]);
}

static float reciprocal_or_zero(float value)
{
    return value != 0 ? 1 / value : 0;
}

/* ---- Transforms ---- */

static void get_column(const Matrix *matrix, int column, float value[4])
{
    for (int row = 0; row < 4; row++)
        value[row] = matrix->at[row][column];
}

/* Turns a column of some matrix M into that column of `matrix` times M. */
static void multiply_column(const Matrix *matrix, float value[4])
{
    float column[4];
    memcpy(column, value, sizeof column);
    for (int row = 0; row < 4; row++) {
        const float *at = matrix->at[row];
        value[row] = at[0] * column[0] + at[1] * column[1] + at[2] * column[2] + at[3] * column[3];
    }
}

static void get_projection(const DeviceState *state, int index, float value[4])
{
    get_column(&state->projection, index, value);
}

static void get_world_view_projection(const DeviceState *state, int index, float value[4])
{
    get_column(&state->projection, index, value);
    multiply_column(&state->view, value);
    multiply_column(&state->worlds[0], value);
}

static void get_world_view(const DeviceState *state, int index, float value[4])
{
    get_column(&state->view, index % 3, value);
    multiply_column(&state->worlds[index / 3], value);
}

static void get_texture_transform(const DeviceState *state, int index, float value[4])
{
    get_column(&state->texture_transforms[index / 4], index % 4, value);
}

/* ---- Lights and the material ---- */

static void to_camera(const DeviceState *state, const float from[3], float w, float value[4])
{
    const float(*at)[4] = state->view.at;
    for (int i = 0; i < 3; i++)
        value[i] = from[0] * at[0][i] + from[1] * at[1][i] + from[2] * at[2][i] + w * at[3][i];
}

static void get_light(const DeviceState *state, int index, float value[4])
{
    const efg_light *light = &state->lights[index / LIGHT_VALUES];
    const float *const colors[] = {light->diffuse, light->specular, light->ambient};
    switch (index % LIGHT_VALUES) {
    case LIGHT_POSITION:
        to_camera(state, light->position, 1, value);
        value[3] = light->range;
        break;
    case LIGHT_TOWARD: {
        to_camera(state, light->direction, 0, value);
        float scale = -reciprocal_or_zero(sqrtf(value[0] * value[0] + value[1] * value[1] + value[2] * value[2]));
        set_value(value, value[0] * scale, value[1] * scale, value[2] * scale, light->falloff);
        break;
    }
    case LIGHT_ATTENUATION:
        set_value(value, light->attenuation[0], light->attenuation[1], light->attenuation[2], 0);
        break;
    case LIGHT_CONE:
        set_value(value, cosf(light->phi / 2), cosf(light->theta / 2), 0, 0);
        break;
    default:
        memcpy(value, colors[index % LIGHT_VALUES], 4 * sizeof *value);
    }
}

static void get_material(const DeviceState *state, int index, float value[4])
{
    const efg_material *material = &state->material;
    const float *const colors[COLOR_KINDS] = {material->diffuse, material->specular, material->ambient,
                                              material->emissive};
    memcpy(value, colors[index], 4 * sizeof *value);
}

/* ---- Texture stages ---- */

static void get_stage_constant(const DeviceState *state, int index, float value[4])
{
    color_unpack(state->stages[index][EFG_TSS_CONSTANT], value);
}

static void get_bump_matrix(const DeviceState *state, int index, float value[4])
{
    memcpy(value, &state->stages[index][EFG_TSS_BUMPENVMAT00], 4 * sizeof *value);
}

static void get_bump_luminance(const DeviceState *state, int index, float value[4])
{
    const uint32_t *stage = state->stages[index];
    set_value(value, float_from_bits(stage[EFG_TSS_BUMPENVLSCALE]), float_from_bits(stage[EFG_TSS_BUMPENVLOFFSET]), 0,
              0);
}

/* ---- The rest ---- */

static void get_single(const DeviceState *state, int index, float value[4])
{
    const Viewport *view = &state->viewport;
    float scale_x = 2 * reciprocal_or_zero(view->width), scale_y = -2 * reciprocal_or_zero(view->height);
    float scale_z = reciprocal_or_zero(view->max_z - view->min_z), fog_end = render_float(state, EFG_RS_FOGEND);
    switch (FIXED_SCREEN_SCALE + index) {
    case FIXED_SCREEN_SCALE:
        set_value(value, scale_x, scale_y, scale_z, 0);
        break;
    case FIXED_SCREEN_OFFSET:
        set_value(value, -1 - view->x * scale_x, 1 - view->y * scale_y, -view->min_z * scale_z, 0);
        break;
    case FIXED_SCALARS:
        set_value(value, state->material.power, render_float(state, EFG_RS_TWEENFACTOR), view->height, 0);
        break;
    case FIXED_POINT:
        set_value(value, render_float(state, EFG_RS_POINTSCALE_A), render_float(state, EFG_RS_POINTSCALE_B),
                  render_float(state, EFG_RS_POINTSCALE_C), render_float(state, EFG_RS_POINTSIZE));
        break;
    case FIXED_FOG:
        set_value(value, fog_end, reciprocal_or_zero(fog_end - render_float(state, EFG_RS_FOGSTART)),
                  render_float(state, EFG_RS_FOGDENSITY), 0);
        break;
    case FIXED_AMBIENT:
        color_unpack(state->render[EFG_RS_AMBIENT], value);
        break;
    default:
        color_unpack(state->render[EFG_RS_TEXTUREFACTOR], value);
    }
}

static void get_nothing(const DeviceState *state, int index, float value[4])
{
    (void)state;
    (void)index;
    set_value(value, 0, 0, 0, 0);
}

/* By rising `first`; each lasts until the next. */
static const struct {
    int first;
    void (*get)(const DeviceState *state, int index, float value[4]);
} RANGES[] = {
    {LIFT_STATE_BUMP_MATRIX, get_bump_matrix},
    {LIFT_STATE_BUMP_LUMINANCE, get_bump_luminance},
    {LIFT_STATE_COUNT, get_nothing},
    {FIXED_WORLD_VIEW_PROJECTION, get_world_view_projection},
    {FIXED_PROJECTION, get_projection},
    {FIXED_SCREEN_SCALE, get_single},
    {FIXED_MATERIAL, get_material},
    {FIXED_LIGHTS, get_light},
    {FIXED_TEXTURE_TRANSFORMS, get_texture_transform},
    {FIXED_STAGE_CONSTANTS, get_stage_constant},
    {FIXED_BUMP_MATRICES, get_bump_matrix},
    {FIXED_BUMP_LUMINANCES, get_bump_luminance},
    {FIXED_WORLD_VIEWS, get_world_view},
    {FIXED_END, get_nothing},
};

void fixed_state_values(const DeviceState *state, int first, int count, float (*values)[4])
{
    for (int i = 0, range = 0; i < count; i++) {
        while (range + 1 < COUNT_OF(RANGES) && RANGES[range + 1].first <= first + i)
            range++;
        RANGES[range].get(state, first + i - RANGES[range].first, values[i]);
    }
}
