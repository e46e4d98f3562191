/* Normals, tangents and binormals for the vertices that lack them: each is the mean over the triangles that share the
 * vertex, weighted by their size. */
#include "assets/models.h"

#include <math.h>

enum { LACKS_NORMAL = 1, LACKS_TANGENT = 2, LACKS_BINORMAL = 4 };

typedef struct Vector {
    double x, y, z;
} Vector;

static Vector load(const float *at)
{
    return (Vector){at[0], at[1], at[2]};
}

static void store(float *at, Vector vector)
{
    at[0] = (float)vector.x;
    at[1] = (float)vector.y;
    at[2] = (float)vector.z;
}

static Vector mix(Vector a, double of_a, Vector b, double of_b)
{
    return (Vector){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b};
}

static double dot(Vector a, Vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector cross(Vector a, Vector b)
{
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Vector unit_or(Vector vector, Vector otherwise)
{
    double length = sqrt(dot(vector, vector));
    return length > 0 && isfinite(length) ? mix(vector, 1 / length, vector, 0) : otherwise;
}

static bool is_zero(const float *at)
{
    return at[0] == 0 && at[1] == 0 && at[2] == 0;
}

static void add_to(float *at, Vector vector)
{
    store(at, mix(load(at), 1, vector, 1));
}

static void add_triangle(efg_vertex *vertices, const uint8_t *lacks, const uint32_t *corners)
{
    const efg_vertex *a = &vertices[corners[0]], *b = &vertices[corners[1]], *c = &vertices[corners[2]];
    Vector ab = mix(load(b->position), 1, load(a->position), -1), ac = mix(load(c->position), 1, load(a->position), -1);
    double ub = b->uv[0] - a->uv[0], vb = b->uv[1] - a->uv[1], uc = c->uv[0] - a->uv[0], vc = c->uv[1] - a->uv[1];
    double sign = (ub * vc > uc * vb) - (ub * vc < uc * vb);
    Vector normal = cross(ab, ac), tangent = mix(ab, sign * vc, ac, -sign * vb),
           binormal = mix(ac, sign * ub, ab, -sign * uc);
    for (int i = 0; i < 3; i++) {
        efg_vertex *vertex = &vertices[corners[i]];
        if (lacks[corners[i]] & LACKS_NORMAL)
            add_to(vertex->normal, normal);
        if (lacks[corners[i]] & LACKS_TANGENT)
            add_to(vertex->tangent, tangent);
        if (lacks[corners[i]] & LACKS_BINORMAL)
            add_to(vertex->binormal, binormal);
    }
}

/* Where the texture coordinates give no direction, the tangent is level. */
static void square_frame(efg_vertex *vertex, unsigned lacks)
{
    static const Vector RIGHT = {1, 0, 0}, UP = {0, 1, 0}, TOWARD_EYE = {0, 0, -1};
    Vector normal = unit_or(load(vertex->normal), TOWARD_EYE), tangent = load(vertex->tangent);
    if (lacks & LACKS_NORMAL)
        store(vertex->normal, normal);
    if (lacks & LACKS_TANGENT) {
        Vector across = cross(normal, tangent);
        bool has_direction = dot(across, across) > 1e-12 * dot(tangent, tangent);
        tangent = unit_or(has_direction ? cross(across, normal) : cross(normal, UP), RIGHT);
        store(vertex->tangent, tangent);
    }
    if (lacks & LACKS_BINORMAL) {
        Vector binormal = unit_or(cross(normal, tangent), UP);
        store(vertex->binormal, mix(binormal, dot(binormal, load(vertex->binormal)) < 0 ? -1 : 1, binormal, 0));
    }
}

void complete_frames(Job *job, Draft *draft)
{
    uint8_t *lacks = arena_take(&job->scratch, (size_t)draft->vertex_count), any = 0;
    for (int i = 0; i < draft->vertex_count; i++) {
        const efg_vertex *vertex = &draft->vertices[i];
        lacks[i] = (uint8_t)(is_zero(vertex->normal) * LACKS_NORMAL | is_zero(vertex->tangent) * LACKS_TANGENT |
                             is_zero(vertex->binormal) * LACKS_BINORMAL);
        any |= lacks[i];
    }
    for (int i = 0; any && i < draft->index_count; i += 3)
        add_triangle(draft->vertices, lacks, &draft->indices[i]);
    for (int i = 0; any && i < draft->vertex_count; i++)
        square_frame(&draft->vertices[i], lacks[i]);
}
