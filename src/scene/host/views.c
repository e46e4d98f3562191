#include "scene/host/views.h"

#include "base/arena.h"

#include <cglm/clipspace/ortho_lh_zo.h>
#include <cglm/clipspace/persp_lh_zo.h>
#include <cglm/clipspace/view_lh.h>

#define ORBIT_NEAR 0.1F
#define ORBIT_FAR 100.0F
#define LIGHT_RANGE 10.0F
#define LIGHT_NEAR_SHARE 0.1F
#define LIGHT_CONE (GLM_PIf / 3)

efg_view efg_view_of(const float view[16], const float projection[16])
{
    mat4 matrices[6];
    memcpy(matrices[0], view, sizeof(mat4));
    memcpy(matrices[1], projection, sizeof(mat4));
    glm_mat4_mul(matrices[1], matrices[0], matrices[2]);
    glm_mat4_inv(matrices[0], matrices[3]);
    glm_mat4_inv(matrices[1], matrices[4]);
    glm_mat4_mul(matrices[3], matrices[4], matrices[5]);
    efg_view result;
    memcpy(&result, matrices, sizeof result);
    return result;
}

static const float *camera_matrix(const efg_view *view, unsigned parts)
{
    bool inverse = parts & MATRIX_INVERSE;
    switch (parts & MATRIX_CAMERA) {
    case MATRIX_VIEW:
        return inverse ? view->view_inverse : view->view;
    case MATRIX_PROJECTION:
        return inverse ? view->projection_inverse : view->projection;
    default:
        return inverse ? view->view_projection_inverse : view->view_projection;
    }
}

void compose_matrix(const efg_view *view, const float *world, unsigned parts, mat4 matrix)
{
    if (parts & MATRIX_CAMERA)
        memcpy(matrix, camera_matrix(view, parts), sizeof(mat4));
    else
        glm_mat4_identity(matrix);
    if (world && (parts & MATRIX_WORLD)) {
        mat4 object;
        memcpy(object, world, sizeof object);
        if (parts & MATRIX_INVERSE) {
            glm_mat4_inv(object, object);
            glm_mat4_mul(object, matrix, matrix);
        } else {
            glm_mat4_mul(matrix, object, matrix);
        }
    }
    if (parts & MATRIX_TRANSPOSE)
        glm_mat4_transpose(matrix);
}

static efg_view view_along(const float from[3], const float direction[3], mat4 projection)
{
    vec3 eye = {from[0], from[1], from[2]}, forward = {direction[0], direction[1], direction[2]};
    glm_vec3_normalize(forward);
    if (glm_vec3_norm2(forward) == 0)
        forward[2] = 1;
    mat4 view;
    glm_look_lh(eye, forward, fabsf(forward[1]) < 0.9999F ? GLM_YUP : GLM_ZUP, view);
    return efg_view_of((float *)view, (float *)projection);
}

float upright_angle(const efg_orbit *orbit, int width, int height)
{
    return 2 * atanf(tanf(glm_rad(orbit->degrees) / 2) * (float)height / (float)MIN(width, height));
}

efg_view view_from_orbit(const efg_orbit *orbit, int width, int height)
{
    mat4 projection;
    glm_perspective_lh_zo(upright_angle(orbit, width, height), (float)width / (float)height, ORBIT_NEAR, ORBIT_FAR,
                          projection);
    vec3 forward;
    for (int axis = 0; axis < 3; axis++)
        forward[axis] = orbit->target[axis] - orbit->eye[axis];
    return view_along(orbit->eye, forward, projection);
}

efg_view view_from_light(const efg_light *light)
{
    float range = light->range > 0 ? light->range : LIGHT_RANGE, half = range / 2;
    float cone = light->phi > 0 && light->phi < GLM_PIf ? light->phi : LIGHT_CONE;
    mat4 projection;
    if (light->type == EFG_LIGHT_DIRECTIONAL)
        glm_ortho_lh_zo(-half, half, -half, half, -range, range, projection);
    else
        glm_perspective_lh_zo(cone, 1, fminf(range * LIGHT_NEAR_SHARE, 1), range, projection);
    return view_along(light->position, light->direction, projection);
}
