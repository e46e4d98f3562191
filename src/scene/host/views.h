/* Cameras and their matrices. cglm multiplies a column vector on the right of a matrix that is stored column by column,
 * which is the same memory and the same transform as Direct3D's, with products written in the opposite order. */
#ifndef SCENE_HOST_VIEWS_H
#define SCENE_HOST_VIEWS_H

#include <cglm/mat4.h>
#include <cglm/vec3.h>
#include <effigy/viewer.h>

/* What a matrix is made of. A plain one is known to be none of these, such as a texture's or a bone's. */
enum {
    MATRIX_WORLD = 1,
    MATRIX_VIEW = 2,
    MATRIX_PROJECTION = 4,
    MATRIX_INVERSE = 8,
    MATRIX_TRANSPOSE = 16,
    MATRIX_PLAIN = 32,
    MATRIX_CAMERA = MATRIX_VIEW | MATRIX_PROJECTION
};

/* `world` may be null. */
void compose_matrix(const efg_view *view, const float *world, unsigned parts, mat4 matrix);

/* From the top of the picture to its bottom, in radians. */
float upright_angle(const efg_orbit *orbit, int width, int height);

efg_view view_from_orbit(const efg_orbit *orbit, int width, int height);

/* What a light sees in a square picture: its cone, or for a directional one, a box as wide as its range. */
efg_view view_from_light(const efg_light *light);

#endif
