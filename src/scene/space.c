#include "scene/space.h"

static const float FARTHEST = 1e18f; /* its square is still a float */

efg_bounds box_around(const float centre[3], float radius)
{
    efg_bounds box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = fminf(fmaxf(centre[axis] - radius, -FARTHEST), FARTHEST);
        box.max[axis] = fminf(fmaxf(centre[axis] + radius, -FARTHEST), FARTHEST);
    }
    return box;
}

efg_bounds box_transformed(const efg_bounds *box, float margin, mat4 matrix)
{
    vec4 centre, reach = {0}, row;
    glm_vec4_copy(matrix[3], centre);
    for (int from = 0; from < 3; from++) {
        float half = (box->max[from] - box->min[from]) / 2 + margin;
        glm_vec4_muladds(matrix[from], box_centre(box, from), centre);
        glm_vec4_abs(matrix[from], row);
        glm_vec4_muladds(row, MAX(0, half), reach); /* a margin may be negative */
    }
    efg_bounds result;
    for (int to = 0; to < 3; to++) {
        bool is_sound = fabsf(centre[to]) + reach[to] < FARTHEST;
        result.min[to] = is_sound ? centre[to] - reach[to] : 0;
        result.max[to] = is_sound ? centre[to] + reach[to] : 0;
    }
    return result;
}

float box_distance(const efg_bounds *box, const float point[3])
{
    vec3 gap;
    for (int axis = 0; axis < 3; axis++)
        gap[axis] = point[axis] - glm_clamp(point[axis], box->min[axis], box->max[axis]);
    return glm_vec3_norm(gap);
}

Frustum frustum_of(const float view_projection[16])
{
    Frustum frustum;
    const float *row = view_projection;
    for (int i = 0; i < 4; i++, row += 4) {
        const float sides[6] = {row[3] + row[0], row[3] - row[0], row[3] + row[1],
                                row[3] - row[1], row[2],          row[3] - row[2]};
        for (int plane = 0; plane < 6; plane++)
            frustum.planes[plane][i] = sides[plane];
    }
    return frustum;
}

float ray_meets_box(const efg_ray *ray, const efg_bounds *box)
{
    float enters = 0, leaves = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        float low = box->min[axis] - ray->origin[axis], high = box->max[axis] - ray->origin[axis];
        float speed = ray->direction[axis];
        if (speed != 0) {
            enters = fmaxf(enters, (speed > 0 ? low : high) / speed);
            leaves = fminf(leaves, (speed > 0 ? high : low) / speed);
        } else if (low > 0 || high < 0) {
            return INFINITY;
        }
    }
    return enters <= leaves ? enters : INFINITY;
}

/* Cramer's rule, for the distance and two barycentric weights. cglm's own test misses small triangles. */
static float ray_meets_triangle(efg_ray ray, vec3 corners[3])
{
    vec3 first, second, offset, normal, swept;
    glm_vec3_sub(corners[1], corners[0], first);
    glm_vec3_sub(corners[2], corners[0], second);
    glm_vec3_sub(ray.origin, corners[0], offset);
    glm_vec3_cross(first, second, normal);
    glm_vec3_cross(offset, ray.direction, swept);
    float scale = -1 / glm_vec3_dot(ray.direction, normal), slack = 1e-5f;
    float u = glm_vec3_dot(second, swept) * scale, v = -glm_vec3_dot(first, swept) * scale;
    float distance = glm_vec3_dot(offset, normal) * scale;
    return u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= 0 ? distance : INFINITY;
}

float ray_meets_triangles(const efg_ray *ray, const efg_model *model, efg_range range)
{
    float nearest = INFINITY;
    int end = range.count ? range.first + range.count : model->index_count;
    for (int i = range.first; i + 3 <= end; i += 3) {
        vec3 corners[3];
        for (int corner = 0; corner < 3; corner++)
            memcpy(corners[corner], model->vertices[model->indices[i + corner]].position, sizeof(vec3));
        nearest = fminf(nearest, ray_meets_triangle(*ray, corners));
    }
    return nearest;
}

void matrix_of_placement(const efg_placement *placement, mat4 matrix)
{
    const float *turn = placement->rotation;
    glm_euler_yxz((vec3){glm_rad(turn[0]), glm_rad(turn[1]), glm_rad(turn[2])}, matrix);
    for (int axis = 0; axis < 3; axis++) {
        glm_vec3_scale(matrix[axis], scale_along(placement, axis), matrix[axis]);
        matrix[3][axis] = placement->position[axis];
    }
}

void view_from(mat4 world, mat4 view)
{
    glm_mat4_copy(world, view);
    glm_vec3_normalize(view[2]);
    glm_vec3_crossn(view[1], view[2], view[0]);
    glm_vec3_cross(view[2], view[0], view[1]);
    glm_inv_tr(view);
}

void efg_look_at(efg_placement *placement, const float target[3])
{
    vec3 way;
    glm_vec3_sub((float *)target, placement->position, way);
    placement->rotation[0] = glm_deg(atan2f(-way[1], hypotf(way[0], way[2])));
    placement->rotation[1] = glm_deg(atan2f(way[0], way[2]));
    placement->rotation[2] = 0;
}
