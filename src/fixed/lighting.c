#include "fixed/lighting.h"

/* How a light reaches a vertex. */
typedef struct Beam {
    IrVec toward;   /* the unit vector to the light */
    IrVec strength; /* attenuation times the spotlight's factor */
} Beam;

static IrVec zero_unless_below(IrBuilder *builder, IrVec low, IrVec high, IrVec value)
{
    return ir_select(builder, ir_binary(builder, IR_LT, low, high), value, ir_number(builder, 0));
}

static IrVec spot_factor(IrBuilder *builder, int light, IrVec toward)
{
    IrVec cosine = ir_dot(builder, toward, fixed_read(builder, light + LIGHT_TOWARD, "xyz"));
    IrVec outer = fixed_read(builder, light + LIGHT_CONE, "x"), inner = fixed_read(builder, light + LIGHT_CONE, "y");
    IrVec share = ir_binary(builder, IR_DIV, ir_sub(builder, cosine, outer), ir_sub(builder, inner, outer));
    IrVec between = ir_binary(builder, IR_POW, share, fixed_read(builder, light + LIGHT_TOWARD, "w"));
    return ir_select(builder, ir_binary(builder, IR_LT, inner, cosine), ir_number(builder, 1),
                     zero_unless_below(builder, outer, cosine, between));
}

IrVec distance_polynomial(IrBuilder *builder, IrVec offset, int factors)
{
    IrVec powers = ir_concat(ir_number(builder, 1), ir_length(builder, offset));
    powers = ir_concat(powers, ir_dot(builder, offset, offset));
    return ir_dot(builder, powers, fixed_read(builder, factors, "xyz"));
}

static Beam beam_of(IrBuilder *builder, int light, int type, IrVec position)
{
    if (type == EFG_LIGHT_DIRECTIONAL)
        return (Beam){fixed_read(builder, light + LIGHT_TOWARD, "xyz"), ir_number(builder, 1)};
    IrVec place = ir_state(builder, light + LIGHT_POSITION), offset = ir_sub(builder, xyz_of(place), position);
    IrVec attenuation = ir_unary(builder, IR_RCP, distance_polynomial(builder, offset, light + LIGHT_ATTENUATION));
    IrVec in_range = ir_binary(builder, IR_GE, w_of(place), ir_length(builder, offset));
    Beam beam = {ir_normalize(builder, offset), ir_select(builder, in_range, attenuation, ir_number(builder, 0))};
    if (type == EFG_LIGHT_SPOT)
        beam.strength = ir_mul(builder, beam.strength, spot_factor(builder, light, beam.toward));
    return beam;
}

/* Adds a light's diffuse, specular and ambient colours to the sums. */
static void add_light(IrBuilder *builder, int light, int type, const Surface *surface, IrVec sums[COLOR_EMISSIVE])
{
    Beam beam = beam_of(builder, light, type, surface->position);
    IrVec zero = ir_number(builder, 0), facing = ir_dot(builder, surface->normal, beam.toward);
    IrVec halfway = ir_normalize(builder, ir_add(builder, surface->to_viewer, beam.toward));
    IrVec glint = ir_dot(builder, surface->normal, halfway);
    IrVec highlight = ir_binary(builder, IR_POW, glint, fixed_read(builder, FIXED_SCALARS, "x"));

    IrVec shares[COLOR_EMISSIVE];
    shares[COLOR_DIFFUSE] = ir_binary(builder, IR_MAX, facing, zero);
    shares[COLOR_SPECULAR] = zero_unless_below(builder, zero, ir_binary(builder, IR_MIN, facing, glint), highlight);
    shares[COLOR_AMBIENT] = ir_number(builder, 1);
    for (int kind = 0; kind < COLOR_EMISSIVE; kind++) {
        IrVec share = ir_mul(builder, shares[kind], beam.strength);
        sums[kind] = ir_mad(builder, fixed_read(builder, light + LIGHT_COLORS + kind, "xyz"), share, sums[kind]);
    }
}

void light_vertex(IrBuilder *builder, const FixedVertexKey *key, const Surface *surface, IrVec colors[2])
{
    IrVec material[COLOR_KINDS], sums[COLOR_EMISSIVE];
    for (int kind = 0; kind < COLOR_KINDS; kind++)
        material[kind] =
            key->sources[kind] ? colors[key->sources[kind] - EFG_MCS_COLOR1] : ir_state(builder, FIXED_MATERIAL + kind);
    sums[COLOR_DIFFUSE] = sums[COLOR_SPECULAR] = fixed_fill(builder, 0, 3);
    sums[COLOR_AMBIENT] = fixed_read(builder, FIXED_AMBIENT, "xyz");
    for (int i = 0; i < EFG_LIGHTS; i++)
        if (key->lights[i])
            add_light(builder, FIXED_LIGHTS + i * LIGHT_VALUES, key->lights[i], surface, sums);

    IrVec lit = ir_mad(builder, xyz_of(material[COLOR_AMBIENT]), sums[COLOR_AMBIENT], xyz_of(material[COLOR_EMISSIVE]));
    lit = ir_mad(builder, xyz_of(material[COLOR_DIFFUSE]), sums[COLOR_DIFFUSE], lit);
    colors[0] = ir_concat(lit, w_of(material[COLOR_DIFFUSE]));
    if (key->specular)
        colors[1] = ir_concat(ir_mul(builder, xyz_of(material[COLOR_SPECULAR]), sums[COLOR_SPECULAR]),
                              w_of(material[COLOR_SPECULAR]));
}
