/* The numbers of IR_STATE that the fixed stages read. Positions and directions are in camera space. */
#ifndef FIXED_VALUES_H
#define FIXED_VALUES_H

#include "fixed/fixed.h"

/* The colours of a material, in the order of a key's `sources`. A light has the first three. */
typedef enum ColorKind { COLOR_DIFFUSE, COLOR_SPECULAR, COLOR_AMBIENT, COLOR_EMISSIVE, COLOR_KINDS } ColorKind;

/* The values of one light. */
enum {
    LIGHT_COLORS,
    LIGHT_POSITION = LIGHT_COLORS + COLOR_EMISSIVE, /* w: range */
    LIGHT_TOWARD,                                   /* the unit vector against its direction; w: falloff */
    LIGHT_ATTENUATION,
    LIGHT_CONE, /* cos(phi / 2), cos(theta / 2) */
    LIGHT_VALUES
};

/* A matrix takes a value for each column. */
enum {
    FIXED_WORLD_VIEW_PROJECTION = LOWER_STATE_COUNT,
    FIXED_PROJECTION = FIXED_WORLD_VIEW_PROJECTION + 4,
    FIXED_SCREEN_SCALE = FIXED_PROJECTION + 4, /* with the offset, from a pixel and its depth to clip space */
    FIXED_SCREEN_OFFSET,
    FIXED_SCALARS, /* material power, tween factor, the viewport's height */
    FIXED_POINT,   /* PointScale_A, B and C; PointSize */
    FIXED_FOG,     /* end, 1 / (end - start), density */
    FIXED_AMBIENT,
    FIXED_TEXTURE_FACTOR,
    FIXED_MATERIAL,
    FIXED_LIGHTS = FIXED_MATERIAL + COLOR_KINDS,
    FIXED_TEXTURE_TRANSFORMS = FIXED_LIGHTS + EFG_LIGHTS * LIGHT_VALUES,
    FIXED_STAGE_CONSTANTS = FIXED_TEXTURE_TRANSFORMS + EFG_TEXTURE_STAGES * 4,
    FIXED_BUMP_MATRICES = FIXED_STAGE_CONSTANTS + EFG_TEXTURE_STAGES, /* these two as in d3d9/shader/lift.h */
    FIXED_BUMP_LUMINANCES = FIXED_BUMP_MATRICES + EFG_TEXTURE_STAGES,
    FIXED_WORLD_VIEWS = FIXED_BUMP_LUMINANCES + EFG_TEXTURE_STAGES, /* the first three columns of each */
    FIXED_END = FIXED_WORLD_VIEWS + EFG_WORLD_TRANSFORMS * 3
};

static inline IrVec fixed_read(IrBuilder *builder, int number, const char *lanes)
{
    return ir_swizzle(ir_state(builder, number), lanes);
}

static inline IrVec fixed_input(IrBuilder *builder, efg_usage usage, int index)
{
    return ir_input(builder, (IrSemantic){usage, index, .width = 4});
}

static inline void fixed_output(IrBuilder *builder, efg_usage usage, int index, IrVec value)
{
    ir_output(builder, (IrSemantic){usage, index, .width = ir_width(value)}, value);
}

static inline IrVec fixed_fill(IrBuilder *builder, double value, int width)
{
    return ir_splat(ir_constant(builder, value), width);
}

static inline IrVec xyz_of(IrVec vec)
{
    return ir_swizzle(vec, "xyz");
}

static inline IrVec w_of(IrVec vec)
{
    return ir_swizzle(vec, "w");
}

#endif
