/* Perlin's gradient noise: 0 at whole coordinates, smooth between them, and within -1 to 1. */
#include "ir/evaluate.h"
#include "ir/work.h"

#include <math.h>

enum { PERIOD = 256 };

/* The slope that a corner of the lattice has along each axis, dotted with the way from it to the point. */
static double corner_value(const int *cell, const double *within, int dimensions, int corner)
{
    uint64_t hash = 1;
    for (int axis = 0; axis < dimensions; axis++)
        hash = ir_mix(hash, (uint32_t)(cell[axis] + (corner >> axis & 1)) % PERIOD, (uint32_t)axis);
    double sum = 0, length = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        double slope = (double)(hash >> 12 * axis & 0xFFF) / 0x800 - 0.9998;
        sum += slope * (within[axis] - (corner >> axis & 1));
        length += slope * slope;
    }
    return sum / sqrt(length);
}

double ir_compute_noise(const double *point, int dimensions)
{
    int cell[4];
    double within[4], eased[4], total = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        if (!isfinite(point[axis]))
            return 0;
        double wrapped = point[axis] - PERIOD * floor(point[axis] / PERIOD);
        cell[axis] = (int)wrapped;
        double t = within[axis] = wrapped - cell[axis];
        eased[axis] = t * t * t * (t * (t * 6 - 15) + 10);
    }
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        double weight = 1;
        for (int axis = 0; axis < dimensions; axis++)
            weight *= corner >> axis & 1 ? eased[axis] : 1 - eased[axis];
        total += weight * corner_value(cell, within, dimensions, corner);
    }
    return total;
}
