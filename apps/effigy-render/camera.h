/* The camera and its matrices. Space is left-handed, and a row vector is multiplied by a matrix on its right. */
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

#include <effigy/assets.h>

#define PI 3.14159265358979323846F
#define NEAR_PLANE 0.1F
#define FAR_PLANE 100.0F

typedef struct Vector {
    float x, y, z;
} Vector;

typedef struct Matrix {
    float at[16]; /* row by row */
} Matrix;

typedef struct Camera {
    Vector eye, target;
    float degrees; /* seen across the picture's shorter side */
} Camera;

/* What a matrix is made of. The world transform is always the identity. */
enum { MATRIX_WORLD = 1, MATRIX_VIEW = 2, MATRIX_PROJECTION = 4, MATRIX_INVERSE = 8, MATRIX_TRANSPOSE = 16 };

Vector normalized(Vector vector);
float dot(Vector a, Vector b);

Camera camera_for(efg_shape shape);
Vector camera_forward(const Camera *camera);
Matrix camera_matrix(const Camera *camera, int width, int height, unsigned parts);

#endif
