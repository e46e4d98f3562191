/* Keys from a device's state. State that makes no difference is left as zero, so that fewer programs are built, and a
 * value that Direct3D does not define counts as off. */
#include "fixed/operations.h"
#include "fixed/values.h"

enum { COORDINATE_INDEX_MASK = 0xFFFF, GENERATION_SHIFT = 16, COORDINATE_COUNT_MASK = 0xFF, LEAST_PALETTE_BITS = 2 };

static uint8_t value_up_to(uint32_t value, uint32_t highest)
{
    return (uint8_t)(value <= highest ? value : 0);
}

/* ---- The vertex stage ---- */

void fixed_inputs_add(FixedInputs *inputs, efg_usage usage, int index, int width)
{
    if (usage == EFG_USAGE_TEXCOORD && index < EFG_TEXTURE_STAGES)
        inputs->texcoords[index] = (uint8_t)width;
    if (usage == EFG_USAGE_COLOR && index < 2)
        inputs->colors[index] = true;
    if (index)
        return;
    inputs->transformed |= usage == EFG_USAGE_POSITIONT;
    inputs->normal |= usage == EFG_USAGE_NORMAL;
    inputs->point_size |= usage == EFG_USAGE_PSIZE;
    inputs->blend_indices |= usage == EFG_USAGE_BLENDINDICES;
}

static bool is_identity(const Matrix *matrix)
{
    for (int i = 0; i < 16; i++)
        if (matrix->at[i / 4][i % 4] != IDENTITY_MATRIX.at[i / 4][i % 4])
            return false;
    return true;
}

/* The palette ends with an identity matrix where it can, which then stands for all the higher indices. */
static uint8_t palette_bits(const DeviceState *state)
{
    int last = EFG_WORLD_TRANSFORMS - 1;
    while (last > 0 && is_identity(&state->worlds[last]))
        last--;
    uint8_t bits = LEAST_PALETTE_BITS;
    while (1 << bits < MIN(last + 2, EFG_WORLD_TRANSFORMS))
        bits++;
    return bits;
}

static void key_blending(FixedVertexKey *key, const DeviceState *state, const FixedInputs *inputs)
{
    uint32_t mode = state->render[EFG_RS_VERTEXBLEND];
    key->tweening = mode == EFG_VBF_TWEENING;
    if (mode >= EFG_VBF_1WEIGHTS && mode <= EFG_VBF_3WEIGHTS)
        key->blend_matrices = (uint8_t)(mode + 1);
    if (mode == EFG_VBF_0WEIGHTS)
        key->blend_matrices = 1;
    if (key->blend_matrices && state->render[EFG_RS_INDEXEDVERTEXBLENDENABLE] && inputs->blend_indices) {
        key->palette_bits = palette_bits(state);
        key->color_indices = inputs->color_indices;
    }
}

static void key_lighting(FixedVertexKey *key, const DeviceState *state)
{
    static const efg_render_state SOURCES[COLOR_KINDS] = {EFG_RS_DIFFUSEMATERIALSOURCE, EFG_RS_SPECULARMATERIALSOURCE,
                                                          EFG_RS_AMBIENTMATERIALSOURCE, EFG_RS_EMISSIVEMATERIALSOURCE};
    key->lighting = true;
    key->specular = state->render[EFG_RS_SPECULARENABLE];
    for (int i = 0; i < COLOR_KINDS && state->render[EFG_RS_COLORVERTEX]; i++) {
        uint8_t source = value_up_to(state->render[SOURCES[i]], EFG_MCS_COLOR2);
        key->sources[i] = source && key->colors[source - EFG_MCS_COLOR1] ? source : EFG_MCS_MATERIAL;
    }
    for (int i = 0; i < EFG_LIGHTS; i++)
        if (state->light_enabled[i])
            key->lights[i] = value_up_to((uint32_t)state->lights[i].type, EFG_LIGHT_DIRECTIONAL);
}

static FixedCoordinate key_coordinate(const uint32_t *stage, const FixedInputs *inputs)
{
    FixedCoordinate coordinate = {0};
    uint32_t source = stage[EFG_TSS_TEXCOORDINDEX], input = source & COORDINATE_INDEX_MASK;
    if (!inputs->transformed) {
        coordinate.generation = value_up_to(source >> GENERATION_SHIFT, EFG_TCI_SPHEREMAP >> GENERATION_SHIFT);
        coordinate.transformed_width =
            value_up_to(stage[EFG_TSS_TEXTURETRANSFORMFLAGS] & COORDINATE_COUNT_MASK, EFG_TTFF_COUNT4);
    }
    if (!coordinate.generation && input < EFG_TEXTURE_STAGES && inputs->texcoords[input]) {
        coordinate.input = (uint8_t)input;
        coordinate.input_width = inputs->texcoords[input];
    }
    return coordinate;
}

FixedVertexKey fixed_vertex_key(const DeviceState *state, const FixedInputs *inputs)
{
    const uint32_t *render = state->render;
    FixedVertexKey key = {.transformed = inputs->transformed,
                          .colors = {inputs->colors[0], inputs->colors[1]},
                          .point_size = inputs->point_size};
    for (int i = 0; i < EFG_TEXTURE_STAGES; i++)
        key.coordinates[i] = key_coordinate(state->stages[i], inputs);
    if (key.transformed) {
        key.clamp_depth = !render[EFG_RS_ZENABLE] || !render[EFG_RS_CLIPPING];
        return key;
    }

    key.normal = inputs->normal;
    key.normalize = key.normal && render[EFG_RS_NORMALIZENORMALS];
    key.local_viewer = render[EFG_RS_LOCALVIEWER];
    key.point_scale = render[EFG_RS_POINTSCALEENABLE];
    key_blending(&key, state, inputs);
    if (render[EFG_RS_LIGHTING])
        key_lighting(&key, state);
    if (render[EFG_RS_FOGENABLE] && !value_up_to(render[EFG_RS_FOGTABLEMODE], EFG_FOG_LINEAR))
        key.fog = value_up_to(render[EFG_RS_FOGVERTEXMODE], EFG_FOG_LINEAR);
    key.range_fog = key.fog && render[EFG_RS_RANGEFOGENABLE];
    return key;
}

/* ---- The pixel stage ---- */

static uint8_t projected_lane(const uint32_t *stage)
{
    uint32_t flags = stage[EFG_TSS_TEXTURETRANSFORMFLAGS], count = flags & COORDINATE_COUNT_MASK;
    if (!(flags & EFG_TTFF_PROJECTED))
        return 0;
    return (uint8_t)(count == EFG_TTFF_COUNT2 || count == EFG_TTFF_COUNT3 ? count : EFG_TTFF_COUNT4);
}

/* Fills in one operation and its arguments, and tells whether any of them is the texture. */
static bool key_operation(FixedStage *key, const uint32_t *stage, Channel channel)
{
    static const efg_stage_state OPERATIONS[] = {EFG_TSS_COLOROP, EFG_TSS_ALPHAOP};
    static const efg_stage_state ARGUMENTS[][3] = {{EFG_TSS_COLORARG0, EFG_TSS_COLORARG1, EFG_TSS_COLORARG2},
                                                   {EFG_TSS_ALPHAARG0, EFG_TSS_ALPHAARG1, EFG_TSS_ALPHAARG2}};
    uint8_t operation = value_up_to(stage[OPERATIONS[channel]], EFG_TOP_LERP);
    key->operations[channel] = operation == EFG_TOP_DISABLE ? 0 : operation;
    bool reads_texture = false;
    for (int i = 0; i < 3; i++)
        if (operation_takes(key->operations[channel], i)) {
            key->arguments[channel][i] = (uint8_t)stage[ARGUMENTS[channel][i]];
            reads_texture |= (key->arguments[channel][i] & EFG_TA_SELECTMASK) == EFG_TA_TEXTURE;
        }
    return reads_texture;
}

/* Without its texture, a colour operation ends the cascade, and an alpha operation passes the current alpha on. */
FixedPixelKey fixed_pixel_key(const DeviceState *state, const uint8_t textures[EFG_TEXTURE_STAGES])
{
    FixedPixelKey key = {.specular = state->render[EFG_RS_SPECULARENABLE]};
    for (int i = 0; i < EFG_TEXTURE_STAGES; i++) {
        const uint32_t *stage = state->stages[i];
        FixedStage next = {.to_temporary = stage[EFG_TSS_RESULTARG] == EFG_TA_TEMP, .texture = textures[i]};
        if ((key_operation(&next, stage, CHANNEL_COLOR) && !textures[i]) || !next.operations[CHANNEL_COLOR])
            break;
        if (key_operation(&next, stage, CHANNEL_ALPHA) && !textures[i])
            next.operations[CHANNEL_ALPHA] = 0;
        if (textures[i] && textures[i] != 1 + EFG_TEXTURE_CUBE)
            next.projected = projected_lane(stage);
        key.stages[i] = next;
    }
    return key;
}

/* ---- The lowering ---- */

void fixed_complete_lower_key(const DeviceState *state, LowerKey *key)
{
    const float(*projection)[4] = state->projection.at;
    uint8_t table = value_up_to(state->render[EFG_RS_FOGTABLEMODE], EFG_FOG_LINEAR);
    bool is_affine = projection[0][3] == 0 && projection[1][3] == 0 && projection[2][3] == 0 && projection[3][3] == 1;
    key->fog = !state->render[EFG_RS_FOGENABLE] ? LOWER_FOG_NONE : table ? table : LOWER_FOG_VERTEX;
    key->fog_from_w = key->fog && table && !is_affine;
    for (int i = 0; i < EFG_TEXTURE_STAGES; i++)
        key->samplers[i].projected = projected_lane(state->stages[i]);
}
