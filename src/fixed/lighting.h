/* Direct3D's lighting of a vertex. */
#ifndef FIXED_LIGHTING_H
#define FIXED_LIGHTING_H

#include "fixed/values.h"

/* In camera space, three lanes each. */
typedef struct Surface {
    IrVec position, normal;
    IrVec to_viewer; /* a unit vector */
} Surface;

/* x + y * d + z * d * d, with the factors from a state and d the length of `offset`. */
IrVec distance_polynomial(IrBuilder *builder, IrVec offset, int factors);

/* `colors` are the vertex's diffuse and specular colours, and become the lit ones, not yet clamped. */
void light_vertex(IrBuilder *builder, const FixedVertexKey *key, const Surface *surface, IrVec colors[2]);

#endif
