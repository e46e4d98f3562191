/* A program's constants: gathered from the registers, and worked out from the device's state. */
#include "base/number.h"
#include "render/device.h"

#include <math.h>

/* OpenGL gives a pixel centre that lies on an edge to the later row in a bottom-up target, where Direct3D gives it to
 * the earlier. A shift a little short of half a pixel leaves no centre of a screen-aligned quad on its edge. */
static const float BOTTOM_UP_SHIFT = -63.0f / 64;

/* The plane that, in clip space, divides points as `plane` does in world space: view * projection * result = plane. */
static Vector plane_to_clip_space(const DeviceState *state, Vector plane)
{
    double rows[4][5] = {{0}};
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++)
            for (int i = 0; i < 4; i++)
                rows[row][column] += (double)state->view.at[row][i] * state->projection.at[i][column];
        rows[row][4] = plane.lanes[row];
    }
    for (int column = 0; column < 4; column++) {
        int best = column;
        for (int row = column + 1; row < 4; row++)
            best = fabs(rows[row][column]) > fabs(rows[best][column]) ? row : best;
        double pivot[5];
        memcpy(pivot, rows[best], sizeof pivot);
        if (pivot[column] == 0)
            return (Vector){{0}};
        memmove(rows[best], rows[column], sizeof pivot);
        for (int row = 0; row < 4; row++) {
            double factor = rows[row][column] / pivot[column];
            for (int i = 0; i < 5; i++)
                rows[row][i] = row == column ? pivot[i] / pivot[column] : rows[row][i] - factor * pivot[i];
        }
    }
    return (Vector){{(float)rows[0][4], (float)rows[1][4], (float)rows[2][4], (float)rows[3][4]}};
}

static Vector float_states(const DeviceState *state, efg_render_state x, efg_render_state y, efg_render_state z)
{
    return (Vector){
        {float_from_bits(state->render[x]), float_from_bits(state->render[y]), float_from_bits(state->render[z])}};
}

static Vector color_vector(uint32_t color)
{
    Vector vector;
    color_unpack(color, vector.lanes);
    return vector;
}

static Vector target_value(const efg_device *device)
{
    efg_surface target = main_target(device);
    return (Vector){{1.0f / (float)MAX(device->viewport.width, 1),
                     (target.texture->bottom_up ? BOTTOM_UP_SHIFT : 1) / (float)MAX(device->viewport.height, 1),
                     (float)surface_rect(target).height}};
}

static Vector sampler_size(const Settings *settings, int sampler)
{
    const efg_texture *texture = settings->textures[sampler];
    TextureShape shape = texture ? texture->shape : (TextureShape){.width = 1, .height = 1, .depth = 1};
    return (Vector){{(float)shape.width, (float)shape.height, (float)shape.depth,
                     float_from_bits(settings->state.samplers[sampler][EFG_SAMP_MIPMAPLODBIAS])}};
}

static Vector state_value(const efg_device *device, int number)
{
    const Settings *settings = &device->settings;
    const DeviceState *state = &settings->state;
    if (number < LOWER_STATE_TARGET || number >= LOWER_STATE_COUNT) {
        Vector value;
        fixed_state_values(state, number, 1, &value.lanes);
        return value;
    }
    if (number >= LOWER_STATE_BORDER_COLOR)
        return color_vector(state->samplers[number - LOWER_STATE_BORDER_COLOR][EFG_SAMP_BORDERCOLOR]);
    if (number >= LOWER_STATE_SAMPLER_SIZE)
        return sampler_size(settings, number - LOWER_STATE_SAMPLER_SIZE);
    if (number >= LOWER_STATE_CLIP_PLANE) {
        Vector plane = settings->clip_planes[number - LOWER_STATE_CLIP_PLANE];
        return device->program->key.shaders[EFG_STAGE_VERTEX] ? plane : plane_to_clip_space(state, plane);
    }
    switch (number) {
    case LOWER_STATE_TARGET:
        return target_value(device);
    case LOWER_STATE_ALPHA_TEST:
        return (Vector){{(float)(state->render[EFG_RS_ALPHAREF] & 255)}};
    case LOWER_STATE_FOG_COLOR:
        return color_vector(state->render[EFG_RS_FOGCOLOR]);
    case LOWER_STATE_FOG:
        return float_states(state, EFG_RS_FOGSTART, EFG_RS_FOGEND, EFG_RS_FOGDENSITY);
    default:
        return float_states(state, EFG_RS_POINTSIZE, EFG_RS_POINTSIZE_MIN, EFG_RS_POINTSIZE_MAX);
    }
}

static void update(CachedProgram *program, int at, const Vector *value)
{
    if (memcmp((const char *)&program->constants[at], (const char *)value, sizeof *value) == 0)
        return;
    program->constants[at] = *value;
    program->first_changed = MIN(program->first_changed, at);
    program->end_changed = MAX(program->end_changed, at + 1);
}

void gather_constants(efg_device *device)
{
    CachedProgram *program = device->program;
    for (const ConstantRange *range = program->ranges; range < program->ranges + program->range_count; range++) {
        if (range->source != FROM_STATE && (device->stale & STALE_REGISTERS)) {
            const Vector *registers = device->settings.registers[source_stage(range->source)].vectors;
            for (int i = 0; i < range->count; i++)
                update(program, range->at + i, &registers[range->first + i]);
        } else if (range->source == FROM_STATE && (device->stale & STALE_STATE_VALUES)) {
            for (int i = 0; i < range->count; i++) {
                Vector value = state_value(device, range->first + i);
                update(program, range->at + i, &value);
            }
        }
    }
}
