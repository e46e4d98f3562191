#include "support/test.h"

#include <effigy/assets.h>
#include <math.h>

/* The triangle's area, signed so that it is positive if it runs clockwise when seen against the normal. */
static double facing_area(const efg_vertex *a, const efg_vertex *b, const efg_vertex *c)
{
    double area = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        area += a->normal[i] * ((b->position[j] - a->position[j]) * (c->position[k] - a->position[k]) -
                                (b->position[k] - a->position[k]) * (c->position[j] - a->position[j]));
    }
    return area / 2;
}

/* Along an edge, position moves with the tangent as u grows and with the binormal as v does. */
static void check_edge(const efg_vertex *from, const efg_vertex *to)
{
    double along_tangent = 0, along_binormal = 0;
    for (int i = 0; i < 3; i++) {
        along_tangent += (to->position[i] - from->position[i]) * from->tangent[i];
        along_binormal += (to->position[i] - from->position[i]) * from->binormal[i];
    }
    assert_true(along_tangent * (to->uv[0] - from->uv[0]) > -1e-7);
    assert_true(along_binormal * (to->uv[1] - from->uv[1]) > -1e-7);
}

TEST(shapes_are_closed_and_face_outward)
{
    static const double AREAS[] = {[EFG_SHAPE_QUAD] = 4,
                                   [EFG_SHAPE_SPHERE] = 12.566,
                                   [EFG_SHAPE_CUBE] = 24,
                                   [EFG_SHAPE_TORUS] = 4 * 9.8696 * 0.7 * 0.3,
                                   [EFG_SHAPE_PLANE] = 4};
    for (int shape = 0; shape < COUNT_OF(AREAS); shape++) {
        efg_model model;
        assert_true(efg_model_of_shape((efg_shape)shape, &model, NULL));
        assert_int_equal(efg_vertex_size(&model.geometry.declaration, 0), sizeof(efg_vertex));
        const efg_vertex *vertices = model.geometry.streams[0].data;
        const uint32_t *indices = model.geometry.indices.data;
        double area = 0;
        for (size_t i = 0; i < model.geometry.indices.size / sizeof *indices; i += 3) {
            area += facing_area(&vertices[indices[i]], &vertices[indices[i + 1]], &vertices[indices[i + 2]]);
            check_edge(&vertices[indices[i]], &vertices[indices[i + 1]]);
            check_edge(&vertices[indices[i]], &vertices[indices[i + 2]]);
        }
        assert_true(fabs(area - AREAS[shape]) < 0.03);
        efg_model_free(&model);
    }
}

TEST(the_quad_starts_at_the_top_left)
{
    efg_model model;
    assert_true(efg_model_of_shape(EFG_SHAPE_QUAD, &model, NULL));
    const efg_vertex *first = model.geometry.streams[0].data;
    assert_true(first->position[0] == -1 && first->position[1] == 1 && first->uv[0] == 0 && first->uv[1] == 0);
    efg_model_free(&model);
    assert_false(efg_model_of_shape((efg_shape)5, &model, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_closed_and_face_outward),
        cmocka_unit_test(the_quad_starts_at_the_top_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
