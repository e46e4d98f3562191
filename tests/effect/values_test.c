/* Setting and getting. The conversions are those that D3DX makes. */
#include "rig.h"

static const float COUNTING[32] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,
                                   17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32};

TEST(instances_start_with_the_defaults_and_go_their_own_ways)
{
    efg_effect *effect = compile("float2 a = {1, 2}; float3 none; string label = \"first\";");
    efg_instance *one = efg_instance_create(effect), *two = efg_instance_create(effect);
    assert_true(efg_set_floats(one, named(one, "a"), (float[]){7}, 1));
    assert_true(efg_set_string(one, named(one, "label"), "second"));
    efg_instance *copy = efg_instance_clone(one);
    efg_instance_free(one);

    assert_numbers(copy, "a", "7 2");
    assert_numbers(two, "a", "1 2");
    assert_numbers(efg_defaults(effect), "none", "0 0 0");
    assert_string_equal(efg_get_string(copy, named(copy, "label")), "second");
    assert_string_equal(efg_get_string(two, named(two, "label")), "first");
    efg_effect_free(effect);
    efg_instance_free(two);
    assert_numbers(copy, "a", "7 2");
    efg_instance_free(copy);
}

TEST(numbers_take_the_type_of_the_parameter)
{
    efg_instance *instance = instance_of("float f; int i; bool b;");
    efg_param real = named(instance, "f"), whole = named(instance, "i"), flag = named(instance, "b");
    assert_true(efg_set_float(instance, whole, -2.75F) && efg_set_float(instance, flag, 0.25F));
    assert_int_equal(efg_get_int(instance, whole), -2);
    assert_numbers(instance, "b", "1");
    assert_true(efg_set_int(instance, real, 7) && efg_set_int(instance, flag, 0) &&
                efg_set_bool(instance, whole, true));
    assert_true(efg_get_float(instance, real) == 7 && efg_get_bool(instance, real) && !efg_get_bool(instance, flag));
    assert_int_equal(efg_get_int(instance, whole), 1);
    assert_true(efg_set_float(instance, real, 2.75F));
    assert_int_equal(efg_get_int(instance, real), 2);
    efg_instance_free(instance);
}

TEST(ints_keep_all_their_bits)
{
    efg_instance *instance = instance_of("int big = 0x7FFFFFF1; struct S { float x; int y; }; S s;");
    assert_int_equal(efg_get_int(instance, named(instance, "big")), 0x7FFFFFF1);
    assert_true(efg_set_ints(instance, named(instance, "s"), (int32_t[]){1, -2147483647}, 2));
    assert_int_equal(efg_get_int(instance, named(instance, "s.y")), -2147483647);
    efg_instance_free(instance);
}

TEST(ints_and_vectors_convert_as_colours)
{
    efg_instance *instance = instance_of("float4 four; float3 three; float2 two; int packed;");
    const float color[4] = {0.5F, 0.25F, 1.5F, 0.999F};
    assert_true(efg_set_int(instance, named(instance, "four"), 0x66FF0033));
    assert_numbers(instance, "four", "1 0 0.2 0.4");
    assert_false(efg_set_int(instance, named(instance, "two"), 1));
    assert_true(efg_set_vector(instance, named(instance, "three"), color));
    assert_int_equal(efg_get_int(instance, named(instance, "three")), 0x8040FF);
    assert_true(efg_set_vector(instance, named(instance, "packed"), color));
    assert_int_equal((uint32_t)efg_get_int(instance, named(instance, "packed")), 0xFF8040FF);

    float got[4];
    efg_set_int(instance, named(instance, "packed"), 0x66FF0033);
    assert_true(efg_get_vector(instance, named(instance, "packed"), got));
    assert_floats(got, 4, "1 0 0.2 0.4");
    efg_instance_free(instance);
}

TEST(arrays_of_numbers_follow_the_declaration)
{
    efg_instance *instance = instance_of("struct S { float2x2 m; bool b[2]; int i; }; S s[2];");
    assert_true(efg_set_floats(instance, named(instance, "s"), COUNTING, 32));
    assert_numbers(instance, "s", "1 2 3 4 1 1 7 8 9 10 11 1 1 14");
    assert_numbers(instance, "s[1].m", "8 9 10 11");
    assert_true(efg_set_bools(instance, named(instance, "s[1].b[1]"), (bool[]){false, false}, 2));

    int32_t wholes[4] = {-1, -1, -1, -1};
    bool flags[2];
    assert_true(efg_get_ints(instance, named(instance, "s[1].i"), wholes, 4));
    assert_true(efg_get_bools(instance, named(instance, "s[1].b"), flags, 2));
    assert_true(wholes[0] == 14 && wholes[1] == -1 && flags[0] && !flags[1]);
    efg_instance_free(instance);
}

TEST(vectors_have_four_floats_each)
{
    efg_instance *instance = instance_of("float3 v[3]; float4 w[2]; float f;");
    float got[8];
    assert_true(efg_set_vectors(instance, named(instance, "v"), COUNTING, 2));
    assert_numbers(instance, "v", "1 2 3 5 6 7 0 0 0");
    assert_true(efg_get_vectors(instance, named(instance, "v"), got, 2));
    assert_floats(got, 8, "1 2 3 0 5 6 7 0");
    assert_true(efg_set_vector(instance, named(instance, "w[1]"), COUNTING));
    assert_numbers(instance, "w", "0 0 0 0 1 2 3 4");
    assert_true(efg_set_vector(instance, named(instance, "f"), COUNTING + 4));
    assert_numbers(instance, "f", "5");
    efg_instance_free(instance);
}

TEST(matrices_are_the_same_in_either_layout)
{
    static const char *const SOURCES[] = {"float4x4 m; float3x2 small[2];",
                                          "row_major float4x4 m; row_major float3x2 small[2];"};
    for (int i = 0; i < COUNT_OF(SOURCES); i++) {
        efg_instance *instance = instance_of(SOURCES[i]);
        efg_param whole = named(instance, "m"), small = named(instance, "small");
        float got[16];
        assert_true(efg_set_matrix(instance, whole, COUNTING));
        assert_numbers(instance, "m", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16");
        assert_true(efg_set_matrices_transposed(instance, whole, COUNTING, 1));
        assert_numbers(instance, "m", "1 5 9 13 2 6 10 14 3 7 11 15 4 8 12 16");
        assert_true(efg_set_matrices(instance, small, COUNTING, 2));
        assert_numbers(instance, "small", "1 2 5 6 9 10 17 18 21 22 25 26");
        assert_true(efg_get_matrix(instance, named(instance, "small[1]"), got));
        assert_floats(got, 16, "17 18 0 0 21 22 0 0 25 26 0 0 0 0 0 0");
        assert_true(efg_get_matrices_transposed(instance, small, got, 1));
        assert_floats(got, 16, "1 5 9 0 2 6 10 0 0 0 0 0 0 0 0 0");
        efg_instance_free(instance);
    }
}

TEST(a_call_of_the_wrong_kind_changes_nothing)
{
    efg_instance *instance = instance_of("float4 v <float note = 3;> = 1; float2x2 m = 2; texture t; string s;");
    efg_param vector = named(instance, "v"), matrix = named(instance, "m"), texture = named(instance, "t");
    assert_false(efg_set_float(instance, vector, 5) || efg_set_matrix(instance, vector, COUNTING));
    assert_false(efg_set_vector(instance, matrix, COUNTING) || efg_set_floats(instance, texture, COUNTING, 1));
    assert_false(efg_set_texture(instance, vector, TEXTURE("x")) || efg_set_string(instance, texture, "x"));
    assert_false(efg_set_float(instance, named(instance, "v@note"), 5));
    assert_true(!efg_get_string(instance, vector) && !efg_get_texture(instance, named(instance, "s")));
    assert_numbers(instance, "v", "1 1 1 1");
    assert_numbers(instance, "m", "2 2 2 2");
    assert_numbers(instance, "v@note", "3");
    efg_instance_free(instance);
}

TEST(no_handle_reaches_outside_the_instance)
{
    efg_instance *instance = instance_of("float4 v[2]; float4x4 m; float f;");
    efg_instance *other = instance_of("float4 v[300]; struct S { float a, b, c, d, e; }; S s;");
    const efg_param strangers[] = {0, named(other, "v[2]"), named(other, "v[299]"), named(other, "s.e"), UINT64_MAX};
    for (int i = 0; i < COUNT_OF(strangers); i++) {
        assert_false(efg_set_vector(instance, strangers[i], COUNTING) ||
                     efg_set_matrix(instance, strangers[i], COUNTING));
        assert_false(efg_set_float(instance, strangers[i], 1) || efg_set_floats(instance, strangers[i], COUNTING, 4));
        assert_null(efg_describe_param(efg_instance_effect(instance), strangers[i]).name);
    }
    efg_instance_free(instance);
    efg_instance_free(other);
}

TEST(values_are_copied_between_effects)
{
    efg_instance *from =
        instance_of("row_major float2x3 m = {1, 2, 3, 4, 5, 6}; string s[2] = {\"a\", \"b\"}; texture t;");
    efg_instance *to = instance_of("float2x3 m; float3x2 other; string s[2] = {\"\", \"\"}; texture2D t;");
    efg_set_texture(from, named(from, "t"), TEXTURE("bark"));
    for (const char *name = "m\0s\0t\0"; *name; name += 2)
        assert_true(efg_copy_value(to, named(to, name), from, named(from, name)));
    assert_false(efg_copy_value(to, named(to, "other"), from, named(from, "m")));
    efg_instance_free(from);
    assert_numbers(to, "m", "1 2 3 4 5 6");
    assert_string_equal(efg_get_string(to, named(to, "s[1]")), "b");
    assert_string_equal((const char *)efg_get_texture(to, named(to, "t")), "bark");
    efg_instance_free(to);
}

TEST(a_pool_shares_by_name_and_type)
{
    efg_effect *first =
        compile("shared float a = 1; shared float2 b = 1; float c = 1; shared texture t; shared float2x2 m;");
    efg_effect *second = compile(
        "shared row_major float2x2 m; shared texture t; shared float a = 2; shared float3 b = 2; shared float c = 2;");
    efg_pool *pool = efg_pool_create(NULL);
    efg_instance *one = efg_instance_create_in(pool, first), *alone = efg_instance_create(second);
    efg_set_floats(one, named(one, "m"), COUNTING, 4);
    efg_instance *two = efg_instance_create_in(pool, second), *copy = efg_instance_clone(two);
    efg_pool_free(pool);
    efg_effect_free(first);
    efg_effect_free(second);
    assert_numbers(two, "a", "1");
    assert_numbers(two, "b", "2 2 2");
    assert_numbers(two, "c", "2");
    assert_numbers(two, "m", "1 2 3 4");

    efg_set_float(copy, named(copy, "a"), 5);
    efg_set_floats(two, named(two, "m"), COUNTING + 4, 4);
    efg_set_texture(one, named(one, "t"), TEXTURE("sky"));
    assert_numbers(one, "a", "5");
    assert_numbers(one, "m", "5 6 7 8");
    assert_numbers(alone, "a", "2");
    efg_instance_free(one);
    assert_string_equal((const char *)efg_get_texture(two, named(two, "t")), "sky");
    efg_instance_free(two);
    efg_instance_free(copy);
    efg_instance_free(alone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_start_with_the_defaults_and_go_their_own_ways),
        cmocka_unit_test(numbers_take_the_type_of_the_parameter),
        cmocka_unit_test(ints_keep_all_their_bits),
        cmocka_unit_test(ints_and_vectors_convert_as_colours),
        cmocka_unit_test(arrays_of_numbers_follow_the_declaration),
        cmocka_unit_test(vectors_have_four_floats_each),
        cmocka_unit_test(matrices_are_the_same_in_either_layout),
        cmocka_unit_test(a_call_of_the_wrong_kind_changes_nothing),
        cmocka_unit_test(no_handle_reaches_outside_the_instance),
        cmocka_unit_test(values_are_copied_between_effects),
        cmocka_unit_test(a_pool_shares_by_name_and_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
