#include "camera.h"

#include <math.h>

#define DEFAULT_DEGREES 40.0F

float dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vector normalized(Vector vector)
{
    float length = sqrtf(dot(vector, vector));
    return (Vector){vector.x / length, vector.y / length, vector.z / length};
}

static float zoom_of(float degrees)
{
    return 1 / tanf(degrees * PI / 360);
}

Camera camera_for(efg_shape shape)
{
    Vector eye = shape == EFG_SHAPE_QUAD     ? (Vector){0, 0, -zoom_of(DEFAULT_DEGREES)}
                 : shape == EFG_SHAPE_TORUS  ? (Vector){0, 2.2F, -2.6F}
                 : shape != EFG_SHAPE_SPHERE ? (Vector){2.6F, 2.2F, -4.2F}
                                             : (Vector){0, 0.6F, -3.5F};
    return (Camera){.eye = eye, .degrees = DEFAULT_DEGREES};
}

Vector camera_forward(const Camera *camera)
{
    Vector eye = camera->eye, target = camera->target;
    return normalized((Vector){target.x - eye.x, target.y - eye.y, target.z - eye.z});
}

static Matrix multiplied(Matrix a, Matrix b)
{
    Matrix product = {0};
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 4; k++)
            product.at[i] += a.at[i / 4 * 4 + k] * b.at[k * 4 + i % 4];
    return product;
}

static Matrix transposed(Matrix matrix)
{
    Matrix result;
    for (int i = 0; i < 16; i++)
        result.at[i] = matrix.at[i % 4 * 4 + i / 4];
    return result;
}

static Matrix view_matrix(const Camera *camera, bool inverse)
{
    Vector eye = camera->eye, z = camera_forward(camera);
    Vector up = fabsf(z.y) < 0.9999F ? (Vector){0, 1, 0} : (Vector){0, 0, 1};
    Vector x = normalized(cross(up, z)), y = cross(z, x);
    if (inverse)
        return (Matrix){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, eye.x, eye.y, eye.z, 1}};
    return (Matrix){
        {x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, -dot(x, eye), -dot(y, eye), -dot(z, eye), 1}};
}

static Matrix projection_matrix(const Camera *camera, int width, int height, bool inverse)
{
    float zoom = zoom_of(camera->degrees) * (float)(width < height ? width : height);
    float x = zoom / (float)width, y = zoom / (float)height;
    float z = FAR_PLANE / (FAR_PLANE - NEAR_PLANE), shift = -NEAR_PLANE * z;
    if (inverse)
        return (Matrix){{1 / x, 0, 0, 0, 0, 1 / y, 0, 0, 0, 0, 0, 1 / shift, 0, 0, 1, -z / shift}};
    return (Matrix){{x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 1, 0, 0, shift, 0}};
}

Matrix camera_matrix(const Camera *camera, int width, int height, unsigned parts)
{
    static const Matrix IDENTITY = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    bool inverse = parts & MATRIX_INVERSE;
    Matrix view = parts & MATRIX_VIEW ? view_matrix(camera, inverse) : IDENTITY;
    Matrix projection = parts & MATRIX_PROJECTION ? projection_matrix(camera, width, height, inverse) : IDENTITY;
    Matrix product = inverse ? multiplied(projection, view) : multiplied(view, projection);
    return parts & MATRIX_TRANSPOSE ? transposed(product) : product;
}
