/* Boxes, frustums, rays and the matrices of placements. cglm's matrices lie in memory as Direct3D's do, so its
 * `glm_mat4_mul(b, a)` is `a` and then `b`. */
#ifndef SCENE_SPACE_H
#define SCENE_SPACE_H

#include "base/arena.h"

#include <cglm/cglm.h>
#include <effigy/scene.h>

static const efg_bounds EMPTY_BOX = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static inline void box_include(efg_bounds *box, const efg_bounds *other)
{
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = MIN(box->min[axis], other->min[axis]);
        box->max[axis] = MAX(box->max[axis], other->max[axis]);
    }
}

static inline bool box_contains(const efg_bounds *box, const efg_bounds *other)
{
    for (int axis = 0; axis < 3; axis++)
        if (other->min[axis] < box->min[axis] || other->max[axis] > box->max[axis])
            return false;
    return true;
}

static inline bool boxes_meet(const efg_bounds *a, const efg_bounds *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a->max[axis] < b->min[axis] || a->min[axis] > b->max[axis])
            return false;
    return true;
}

static inline float box_centre(const efg_bounds *box, int axis)
{
    return box->min[axis] / 2 + box->max[axis] / 2;
}

efg_bounds box_around(const float centre[3], float radius);

/* The box round a box that is widened by `margin` and transformed. It is finite, whatever the matrix. */
efg_bounds box_transformed(const efg_bounds *box, float margin, mat4 matrix);

float box_distance(const efg_bounds *box, const float point[3]);

/* Inside, each plane's product with (x, y, z, 1) is 0 or more. */
typedef struct Frustum {
    vec4 planes[6];
} Frustum;

enum { ALL_PLANES = 63, OUTSIDE = -1 };

Frustum frustum_of(const float view_projection[16]);

/* Of the planes in the set, those that cut the box; or OUTSIDE, if it is wholly behind one. */
static inline int planes_that_cut(const Frustum *frustum, int planes, const efg_bounds *box)
{
    for (int i = 0; i < 6; i++) {
        if (!(planes & 1 << i))
            continue;
        const float *plane = frustum->planes[i];
        float least = plane[3], most = plane[3];
        for (int axis = 0; axis < 3; axis++) {
            float a = plane[axis] * box->min[axis], b = plane[axis] * box->max[axis];
            least += MIN(a, b);
            most += MAX(a, b);
        }
        if (most < 0)
            return OUTSIDE;
        if (least >= 0)
            planes &= ~(1 << i);
    }
    return planes;
}

/* How far along the ray each is first met; INFINITY if it never is. */
float ray_meets_box(const efg_ray *ray, const efg_bounds *box);
float ray_meets_triangles(const efg_ray *ray, const efg_model *model, efg_range range);

static inline float scale_along(const efg_placement *placement, int axis)
{
    const float *scale = placement->scale;
    return scale[0] != 0 || scale[1] != 0 || scale[2] != 0 ? scale[axis] : 1;
}

void matrix_of_placement(const efg_placement *placement, mat4 matrix);

/* The view from where a matrix stands, along its z. Its scale does not count. */
void view_from(mat4 world, mat4 view);

#endif
