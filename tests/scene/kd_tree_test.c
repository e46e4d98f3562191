/* The k-d tree against a plain list, through random changes. */
#include "scene/kd_tree.h"
#include "support/test.h"

#include <cglm/clipspace/persp_lh_zo.h>

enum { BOXES = 3000 };

typedef struct Pair {
    KdTree tree;
    efg_bounds boxes[BOXES];
    bool has[BOXES];
    Ids found;
    KdPlaces seen;
    uint64_t random;
} Pair;

static Pair *new_pair(Job *job)
{
    Pair *pair = NEW(&job->scratch, Pair);
    pair->tree.arena = &job->scratch;
    pair->random = 7;
    return pair;
}

static float between(Pair *pair, double low, double high)
{
    return (float)random_between(&pair->random, low, high);
}

static efg_bounds random_box(Pair *pair, double largest)
{
    efg_bounds box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = between(pair, -100, 100);
        box.max[axis] = box.min[axis] + between(pair, 0, largest);
    }
    return box;
}

static void put(Pair *pair, int id, efg_bounds box)
{
    pair->boxes[id] = box;
    pair->has[id] = true;
    kd_put(&pair->tree, id, &box)->mesh = 3 * id;
}

static void change_one(Pair *pair)
{
    int id = random_below(&pair->random, BOXES), kind = random_below(&pair->random, 10);
    efg_bounds box = pair->boxes[id];
    if (kind < 2) {
        pair->has[id] = false;
        kd_remove(&pair->tree, id);
    } else if (kind < 6 && pair->has[id]) {
        float step = between(pair, -5, 5);
        box.min[kind % 3] += step;
        box.max[kind % 3] += step;
        put(pair, id, box);
    } else {
        put(pair, id, random_box(pair, random_below(&pair->random, 50) ? 8 : 120));
    }
}

/* Gives how many were found. */
static int assert_found(const Pair *pair, const bool *expected)
{
    int times[BOXES] = {0};
    for (int i = 0; i < pair->found.count; i++)
        times[pair->found.items[i]]++;
    for (int id = 0; id < BOXES; id++)
        assert_int_equal(times[id], pair->has[id] && expected[id]);
    return pair->found.count;
}

static int check_box(Pair *pair)
{
    efg_bounds box = random_box(pair, 80);
    bool expected[BOXES];
    for (int id = 0; id < BOXES; id++) {
        expected[id] = true;
        for (int axis = 0; axis < 3; axis++)
            expected[id] &=
                fmaxf(box.min[axis], pair->boxes[id].min[axis]) <= fminf(box.max[axis], pair->boxes[id].max[axis]);
    }
    kd_find_in_box(&pair->tree, &box, &pair->found);
    return assert_found(pair, expected);
}

/* Unless all eight corners are past one side of the clip volume. */
static bool may_be_seen(mat4 matrix, const efg_bounds *box)
{
    int past = ALL_PLANES;
    for (int corner = 0; corner < 8; corner++) {
        vec4 at = {(corner & 1 ? box->max : box->min)[0], (corner & 2 ? box->max : box->min)[1],
                   (corner & 4 ? box->max : box->min)[2], 1};
        glm_mat4_mulv(matrix, at, at);
        past &= (at[0] < -at[3]) | (at[0] > at[3]) << 1 | (at[1] < -at[3]) << 2 | (at[1] > at[3]) << 3 |
                (at[2] < 0) << 4 | (at[2] > at[3]) << 5;
    }
    return !past;
}

static int check_frustum(Pair *pair)
{
    efg_placement eye = {.position = {between(pair, -100, 100), between(pair, -100, 100), between(pair, -100, 100)},
                         .rotation = {between(pair, 0, 360), between(pair, 0, 360), between(pair, 0, 360)}};
    mat4 world, view, matrix;
    matrix_of_placement(&eye, world);
    view_from(world, view);
    glm_perspective_lh_zo(1, 1.5f, 10, 150, matrix);
    glm_mat4_mul(matrix, view, matrix);
    bool expected[BOXES];
    for (int id = 0; id < BOXES; id++)
        expected[id] = may_be_seen(matrix, &pair->boxes[id]);
    Frustum frustum = frustum_of((float *)matrix);
    kd_find_in_frustum(&pair->tree, &frustum, &pair->seen);
    pair->found.count = 0;
    for (int i = 0; i < pair->seen.count; i++) {
        KdPlace place = pair->seen.items[i];
        assert_true(i == 0 || place.id > pair->seen.items[i - 1].id);
        assert_int_equal(drawn_at(place)->mesh, 3 * place.id);
        assert_memory_equal(box_at(place), &pair->boxes[place.id], sizeof(efg_bounds));
        LIST_PUSH(pair->tree.arena, pair->found, place.id);
    }
    return assert_found(pair, expected);
}

/* Odd ones are hollow, as a box may be met where its mesh is not. */
static float meet_even(void *user, int id, const efg_ray *ray)
{
    return id % 2 ? INFINITY : ray_meets_box(ray, &((Pair *)user)->boxes[id]);
}

static int check_ray(Pair *pair)
{
    KdCast cast = {.meet = meet_even, .user = pair};
    for (int axis = 0; axis < 3; axis++) {
        cast.ray.origin[axis] = between(pair, -100, 100);
        cast.ray.direction[axis] = random_below(&pair->random, 4) ? between(pair, -1, 1) : 0;
    }
    float nearest = INFINITY;
    for (int id = 0; id < BOXES; id++)
        nearest = pair->has[id] ? fminf(nearest, meet_even(pair, id, &cast.ray)) : nearest;
    kd_cast(&pair->tree, &cast);
    assert_true(cast.distance == nearest);
    assert_true(cast.id < 0 ? isinf(nearest) : meet_even(pair, cast.id, &cast.ray) == nearest);
    return cast.id >= 0;
}

static void check_bounds(const Pair *pair)
{
    efg_bounds expected = EMPTY_BOX, actual = kd_bounds(&pair->tree);
    for (int id = 0; id < BOXES; id++)
        if (pair->has[id])
            box_include(&expected, &pair->boxes[id]);
    assert_memory_equal(&actual, &expected, sizeof actual);
}

JOB_TEST(it_agrees_with_brute_force)
{
    Pair *pair = new_pair(job);
    int in_boxes = 0, in_frustums = 0, hits = 0;
    for (int round = 0; round < 150; round++) {
        in_boxes += check_box(pair);
        in_frustums += check_frustum(pair);
        hits += check_ray(pair);
        check_bounds(pair);
        for (int i = 0; i < 200; i++)
            change_one(pair);
    }
    assert_true(in_boxes > 1000 && in_frustums > 1000 && hits > 20);
}

/* No child has over five sixths of its parent's boxes, and a leaf may hold 24. */
static void assert_shallow(const Pair *pair)
{
    assert_int_equal(kd_count(&pair->tree), BOXES);
    assert_true(kd_depth(&pair->tree) <= 2 + log(BOXES / 24.0) / log(6 / 5.0));
}

JOB_TEST(it_stays_shallow_in_any_order)
{
    Pair *pair = new_pair(job);
    for (int id = 0; id < BOXES; id++)
        put(pair, id, box_around((vec3){(float)id, 0, 0}, 1));
    assert_shallow(pair);
    for (int id = 0; id < BOXES; id++)
        put(pair, id, box_around((vec3){5, 5, 5}, 50));
    assert_shallow(pair);
    check_box(pair);
}

JOB_TEST(moving_takes_no_more_memory_as_time_goes_on)
{
    Pair *pair = new_pair(job);
    size_t early = 0;
    for (int step = 0; step < 60; step++) {
        for (int id = 0; id < BOXES; id++)
            put(pair, id, box_around((vec3){(float)(id % 50 + step * 40), (float)(id % 61), 0}, 1));
        early = step == 10 ? job->scratch.total : early;
    }
    assert_true(job->scratch.total <= 2 * early);
    assert_shallow(pair);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_brute_force),
        cmocka_unit_test(it_stays_shallow_in_any_order),
        cmocka_unit_test(moving_takes_no_more_memory_as_time_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
