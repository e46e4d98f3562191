/* Lua meshes in both forms. */
#include "checks.h"

#define CORNERS "{position = {0, 0}}, {position = {0, 1}}, {position = {1, 0}},"

static const char SQUARE[] = "return {\n"
                             "  -- vertices\n"
                             "  {position = {0, 0}, color = {1, 0, 0}},\n"
                             "  {position = {1, 0}, color = {0, 1, 0, 0.5}},\n"
                             "  {position = {1, 1, 0}, color = {0, 0, 1}},\n"
                             "  {position = {0, 1}},\n"
                             "  {0, 3, 1},\n"
                             "  {1, 3, 2},\n"
                             "}\n";

static const char VERTICES[] = "return {v3 = {index = 3, position = {0, 1}},\n"
                               "  v0 = {index = 0, position = {0, 0}, color = {1, 0, 0}},\n"
                               "  v1 = {index = 2, position = {1, 1}, color = {0, 0, 1}},\n"
                               "  v2 = {index = 1, position = {1, 0}, color = {0, 1, 0, 0.5}}}";

static efg_model load_text(const char *text)
{
    return load_model(scratch_file("a.mesh", text));
}

static void assert_text_refused(const char *text, const char *message)
{
    assert_refused(scratch_file("a.mesh", text), NULL, message);
}

TEST(the_final_form_is_one_list)
{
    efg_model model = load_text(SQUARE);
    assert_int_equal(model.vertex_count, 4);
    assert_memory_equal(model.indices, ((uint32_t[]){0, 3, 1, 1, 3, 2}), 6 * sizeof(uint32_t));
    assert_floats(model.vertices[1].position, 1, 0, 0);
    assert_floats(model.vertices[0].color, 1, 0, 0, 1);
    assert_floats(model.vertices[1].color, 0, 1, 0, 0.5F);
    assert_floats(model.vertices[3].color, 1, 1, 1, 1);
    assert_floats(model.vertices[2].normal, 0, 0, -1);
    assert_floats(model.bounds.min, 0, 0, 0);
    assert_floats(model.bounds.max, 1, 1, 0);
    assert_true(model.subset_count == 1 && model.subsets[0].range.count == 6 && model.material_count == 1);
    efg_model_free(&model);
}

TEST(the_first_form_is_a_pair_ordered_by_index)
{
    static const char *const INDICES[] = {
        "return {i0 = {index = 1, 1, 3, 2}, i1 = {index = 0, 0, 3, 1}}",
        "return {i0 = {index = 0, indices = {0, 3, 1}}, i1 = {index = 1, triangle = {1, 3, 2}}}",
        "t = {} for i, v in ipairs{0, 3, 1, 1, 3, 2} do t['i' .. i - 1] = {index = i - 1, v = v} end return t",
        "return {I0 = {0, 3, 1}, I1 = {1, 3, 2}}"};
    efg_model square = load_text(SQUARE);
    const char *vertex_path = scratch_file("pair.vertex.mesh", VERTICES);
    for (int i = 0; i < COUNT_OF(INDICES); i++) {
        assert_same_model(&square, load_model(scratch_file("Pair.INDEX.mesh", INDICES[i])));
        assert_same_model(&square, load_model(vertex_path));
    }
    efg_model_free(&square);
    scratch_file("Pair.INDEX.mesh", "return {i0 = {index = 0, 0, 1, 2},\ni1 = {index = 1, 0, 1, 4}}");
    assert_refused(vertex_path, NULL, "Pair.INDEX.mesh(2,6): error X10024: triangle 1 has the index 4");
    scratch_file("Pair.INDEX.mesh", "return {i0 = {index = 0, 0, 1, 2}, i1 = {index = 0, 0, 1, 3}}");
    assert_refused(vertex_path, NULL, "two entries have the index 0");
    assert_refused(scratch_file("alone.vertex.mesh", VERTICES), NULL, "alone.index.mesh");
}

TEST(files_as_people_save_them_load_as_clean_ones)
{
    efg_model square = load_text(SQUARE);
    assert_same_model(&square,
                      load_model(scratch_file(
                          "B.MESH", "\xEF\xBB\xBF  return\r\n{ -- caf\xE9 \r\n"
                                    "{ Position={0,0} , COLOR={1,0,0} },{[' position ']={1,0},Colour={0,1,0,.5}},\r\n"
                                    "\t{0,3,1.0},{POSITION={1,1},color={0,0,1}},{position={0,1}};{1,3,2}} \r\n")));
    char wide[2 * sizeof SQUARE] = "\xFF\xFE";
    for (size_t i = 0; SQUARE[i]; i++)
        wide[2 + 2 * i] = SQUARE[i];
    assert_true(efg_write_file(scratch_path("wide.mesh"), wide, sizeof wide, NULL));
    assert_same_model(&square, load_model(scratch_path("wide.mesh")));
    efg_model_free(&square);
}

TEST(frames_follow_the_texture_unless_they_are_given)
{
    efg_model model =
        load_text("return {{position = {0, 0}, uv = {0, 0}}, {position = {0, 2}, uv = {1, 0}},"
                  "{position = {2, 0}, uv = {0, -1}, normal = {0.6, 0, -0.8}, tangent = {0, -1, 0}}, {0, 1, 2}}");
    assert_floats(model.vertices[0].tangent, 0, 1, 0);
    assert_floats(model.vertices[0].binormal, -1, 0, 0);
    assert_floats(model.vertices[2].normal, 0.6F, 0, -0.8F);
    assert_floats(model.vertices[2].tangent, 0, -1, 0);
    assert_floats(model.vertices[2].binormal, -0.8F, 0, -0.6F);
    efg_model_free(&model);
}

TEST(generated_frames_agree_with_those_of_the_torus)
{
    static efg_vertex bare[97 * 49];
    efg_model torus, made;
    assert_true(efg_model_of_shape(EFG_SHAPE_TORUS, &torus, NULL) && torus.vertex_count == COUNT_OF(bare));
    for (int i = 0; i < COUNT_OF(bare); i++) {
        memcpy(bare[i].position, torus.vertices[i].position, sizeof bare[i].position);
        memcpy(bare[i].uv, torus.vertices[i].uv, sizeof bare[i].uv);
    }
    assert_true(efg_model_create(bare, COUNT_OF(bare), torus.indices, torus.index_count, &made, NULL));
    for (int i = 0; i < COUNT_OF(bare); i++) {
        const efg_vertex *a = &torus.vertices[i], *b = &made.vertices[i];
        float agreement = 0;
        for (int axis = 0; axis < 3; axis++)
            agreement += a->normal[axis] * b->normal[axis] + a->tangent[axis] * b->tangent[axis] +
                         a->binormal[axis] * b->binormal[axis];
        assert_true(agreement > 2.98F);
    }
    efg_model_free(&made);
    assert_false(efg_model_create(bare, 2, torus.indices, 3, &made, NULL));
    efg_model_free(&torus);
}

TEST(a_computed_mesh_is_the_same_each_time)
{
    static const char FAN[] =
        "local m = {{position = {0, 0, math.random()}}}\n"
        "for c in ('abcd'):rep(25):gmatch('.') do table.insert(m, {position = {math.cos(#m), #m}}) end\n"
        "for i = 1, 99 do m[#m + 1] = {0, i + 1, i} end return m";
    efg_model model = load_text(FAN);
    assert_true(model.vertex_count == 101 && model.index_count == 297);
    assert_floats(model.vertices[2].position, -0.416147F, 2, 0);
    assert_same_model(&model, load_text(FAN));
    efg_model_free(&model);
}

TEST(faults_name_their_place)
{
    assert_text_refused("return {" CORNERS "\n  {0, 1, 2},\n  {0, 1, 3},\n}",
                        "a.mesh(3,3): error X10024: triangle 1 has the index 3");
    assert_text_refused("return {" CORNERS "\n{0, 1, 2}, {0, -1, 2}}",
                        "(2,12): error X10024: triangle 1 has the index -1");
    assert_text_refused("return {" CORNERS "{0, 1, 1.5}}", "the indices of triangle 0 must be whole numbers");
    assert_text_refused("return {" CORNERS "{0, 1, 2, 0}}", "triangle 0 must have 3 indices, and has 4");
    assert_text_refused("return {" CORNERS "\n-- one more\n{position = {1}}}",
                        "(3,1): error X10021: the position of vertex 3");
    assert_text_refused("return {{position = {0, 0/0}}}", "2 or 3 finite numbers");
    assert_text_refused("return {{postion = {0, 0}}}", "no field 'postion'; did you mean 'position'?");
    assert_text_refused("return {" CORNERS "7}", "item 4 must be a table");
    assert_text_refused("return {" CORNERS "}", "the mesh has no triangles");
    assert_text_refused("", "must end by returning a table");
    assert_text_refused("return {\r\n{\r\n)", "a.mesh(3,1): error X10020: unexpected symbol");
    assert_text_refused("\nerror({})", "a.mesh(2,1): error X10020");
}

TEST(running_out_of_memory_leaks_nothing)
{
    const char *path = scratch_file("a.mesh", SQUARE);
    efg_model model = {0};
    for (int allowed = 0; !model.vertices; allowed++) {
        Budget budget = {.left = allowed};
        efg_model loaded;
        efg_model_load(path, &(efg_model_options){.allocator = budget_allocator(&budget)}, &loaded, NULL);
        model = loaded;
        efg_model_free(&loaded);
        assert_int_equal(budget.held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_final_form_is_one_list),
        cmocka_unit_test(the_first_form_is_a_pair_ordered_by_index),
        cmocka_unit_test(files_as_people_save_them_load_as_clean_ones),
        cmocka_unit_test(frames_follow_the_texture_unless_they_are_given),
        cmocka_unit_test(generated_frames_agree_with_those_of_the_torus),
        cmocka_unit_test(a_computed_mesh_is_the_same_each_time),
        cmocka_unit_test(faults_name_their_place),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
