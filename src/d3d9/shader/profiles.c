/* The figures are those of Microsoft's shader reference, and for ps_2_a, ps_2_b and vs_2_a of D3DXGet*ShaderProfile. */
#include "d3d9/shader/profiles.h"

/* clang-format off */
#define VERTEX_1_REGISTERS [REG_INPUT] = 16, [REG_CONST] = 256, [REG_ADDRESS] = 1
#define VERTEX_2_REGISTERS VERTEX_1_REGISTERS, [REG_INT] = 16, [REG_BOOL] = 16, [REG_LOOP] = 1
#define FIXED_OUTPUTS [REG_RASTER] = 3, [REG_COLOR_OUT] = 2, [REG_COORD_OUT] = 8
#define PIXEL_OUTPUTS [REG_SAMPLER] = 16, [REG_TARGET] = 4, [REG_DEPTH] = 1
#define PIXEL_2_REGISTERS PIXEL_OUTPUTS, [REG_INPUT] = 2, [REG_TEXTURE] = 8, [REG_CONST] = 32
#define PIXEL_FLOW_REGISTERS [REG_INT] = 16, [REG_BOOL] = 16, [REG_PREDICATE] = 1
#define USUAL_PORTS .read_ports = {[REG_TEMP] = 3, [REG_INPUT] = 1, [REG_CONST] = 1, [REG_TEXTURE] = 1}
#define SLOTS(count) .slots = (count), .texture_slots = (count), .arithmetic_slots = (count)
#define DEEPEST_FLOW .static_depth = 24, .dynamic_depth = 24, .loop_depth = 4, .call_depth = 4
#define EVERY_FEATURE .dependent_reads = UNLIMITED, .any_swizzle = true, .predication = true, .saturate = true

#define PIXEL_1(texture_ports) { \
    .slots = 12, .texture_slots = 4, .arithmetic_slots = 8, \
    .registers = {[REG_TEMP] = 2, [REG_INPUT] = 2, [REG_CONST] = 8, [REG_TEXTURE] = 4}, \
    .read_ports = {[REG_TEMP] = 2, [REG_INPUT] = 2, [REG_CONST] = 2, [REG_TEXTURE] = (texture_ports)}, \
    .dependent_reads = UNLIMITED, .saturate = true}

#define VERTEX_2_X(temporaries) { \
    SLOTS(256), USUAL_PORTS, DEEPEST_FLOW, \
    .registers = {VERTEX_2_REGISTERS, FIXED_OUTPUTS, [REG_TEMP] = (temporaries), [REG_LABEL] = 16, \
                  [REG_PREDICATE] = 1}, \
    .static_flow_count = 16, .any_swizzle = true, .predication = true}

#define VERTEX_3(slot_count) { \
    SLOTS(slot_count), USUAL_PORTS, DEEPEST_FLOW, EVERY_FEATURE, \
    .registers = {VERTEX_2_REGISTERS, [REG_TEMP] = 32, [REG_OUTPUT] = 12, [REG_SAMPLER] = 4, [REG_LABEL] = 2048, \
                  [REG_PREDICATE] = 1}, \
    .static_flow_count = UNLIMITED, .abs_modifier = true}

static const Limits LIMITS[PROFILE_COUNT] = {
    [PROFILE_VS_1_1] = {
        SLOTS(128), USUAL_PORTS,
        .registers = {VERTEX_1_REGISTERS, FIXED_OUTPUTS, [REG_TEMP] = 12},
        .any_swizzle = true},
    [PROFILE_VS_2_0] = {
        SLOTS(256), USUAL_PORTS,
        .registers = {VERTEX_2_REGISTERS, FIXED_OUTPUTS, [REG_TEMP] = 12, [REG_LABEL] = 16},
        .static_flow_count = 16, .static_depth = 16, .loop_depth = 1, .call_depth = 1, .any_swizzle = true},
    [PROFILE_VS_2_A] = VERTEX_2_X(13),
    [PROFILE_VS_3_0] = VERTEX_3(32768),
    [PROFILE_PS_1_1] = PIXEL_1(2),
    [PROFILE_PS_1_2] = PIXEL_1(3),
    [PROFILE_PS_1_3] = PIXEL_1(3),
    [PROFILE_PS_1_4] = {
        .slots = 14, .texture_slots = 6, .arithmetic_slots = 8,
        .registers = {[REG_TEMP] = 6, [REG_INPUT] = 2, [REG_CONST] = 8, [REG_TEXTURE] = 6},
        .read_ports = {[REG_TEMP] = 3, [REG_INPUT] = 2, [REG_CONST] = 2, [REG_TEXTURE] = 1},
        .dependent_reads = UNLIMITED, .saturate = true},
    [PROFILE_PS_2_0] = {
        .slots = 96, .texture_slots = 32, .arithmetic_slots = 64, USUAL_PORTS,
        .registers = {PIXEL_2_REGISTERS, [REG_TEMP] = 12},
        .dependent_reads = 3, .saturate = true},
    [PROFILE_PS_2_A] = {
        SLOTS(512), USUAL_PORTS, EVERY_FEATURE,
        .registers = {PIXEL_2_REGISTERS, [REG_TEMP] = 22, [REG_PREDICATE] = 1},
        .gradients = true},
    [PROFILE_PS_2_B] = {
        SLOTS(512), USUAL_PORTS,
        .registers = {PIXEL_2_REGISTERS, [REG_TEMP] = 32},
        .dependent_reads = 3, .saturate = true},
    [PROFILE_PS_3_0] = {
        SLOTS(32768), USUAL_PORTS, DEEPEST_FLOW, EVERY_FEATURE,
        .registers = {PIXEL_OUTPUTS, PIXEL_FLOW_REGISTERS, [REG_TEMP] = 32, [REG_INPUT] = 10, [REG_CONST] = 224,
                      [REG_LOOP] = 1, [REG_MISC] = 2, [REG_LABEL] = 2048},
        .static_flow_count = UNLIMITED, .gradients = true, .abs_modifier = true},
};

static const Limits LARGEST_VS_2_X = VERTEX_2_X(32);

static const Limits LARGEST_PS_2_X = {
    SLOTS(512), USUAL_PORTS, DEEPEST_FLOW, EVERY_FEATURE,
    .registers = {PIXEL_2_REGISTERS, PIXEL_FLOW_REGISTERS, [REG_TEMP] = 32, [REG_LABEL] = 16},
    .static_flow_count = UNLIMITED, .gradients = true};
/* clang-format on */

const Limits *profile_limits(Profile profile)
{
    return &LIMITS[profile];
}

const Limits *version_limits(Profile profile)
{
    if (profile_in(profile, PS_2X))
        return &LARGEST_PS_2_X;
    return profile == PROFILE_VS_2_A ? &LARGEST_VS_2_X : &LIMITS[profile];
}

Profile profile_after(Profile profile)
{
    if (profile_in(profile, PS_1))
        return PROFILE_PS_2_0;
    return profile_in(profile, ANY_PROFILE & ~(VS_3 | PS_3)) ? (Profile)(profile + 1) : PROFILE_NONE;
}
