/* The limits of scene files and of frames. */
#include "scene/stage.h"

#include <stdio.h>

/* Lua for a list of `count` values, in which `i` counts from 1. */
#define LIST_OF "local function list(count, make) local l = {} for i = 1, count do l[i] = make(i) end return l end\n"

static void assert_refused(const char *lua, const char *limit)
{
    assert_null(try_scene_file(scratch_file("scene.lua", lua)));
    assert_contains(efg_log_text(&stage.log), limit);
}

TEST(entities_are_counted_at_each_use)
{
    assert_refused(LIST_OF "local leaf = {} local twig = { children = list(3000, function() return leaf end) }\n"
                           "return { entities = list(3000, function() return twig end) }",
                   "at most 4194304 entities");
}

TEST(text_is_counted_at_each_use)
{
    assert_refused(LIST_OF "local entity = { name = ('x'):rep(1 << 20) }\n"
                           "return { entities = list(600, function() return entity end) }",
                   "at most 16777216 fields");
}

TEST(meshes_materials_and_their_values_are_bounded)
{
    assert_refused(LIST_OF "return { entities = list(65537, function(i) return { mesh = i .. '.obj' } end) }",
                   "at most 65536 meshes");
    assert_refused(LIST_OF "return { entities = {}, post = list(262145, function() return {} end) }",
                   "at most 262144 materials");
    assert_refused(LIST_OF "local values = {} for i = 1, 1000 do values['v' .. i] = 0 end\n"
                           "return { entities = list(1100, function() return { material = { values = values } } end) }",
                   "at most 1048576 values and textures");
    assert_refused(
        "local data = {} for i = 1, 1025 do data['v' .. i] = 0 end return { entities = { { data = data } } }",
        "at most 1024 names");
    assert_refused(LIST_OF "return { entities = { { data = { long = list(65537, math.abs) } } } }", "up to 65536");
    assert_refused(LIST_OF "local m = {} return { entities = {}, post = list(33, function() return m end) }",
                   "at most 32 post effects");
}

TEST(effects_are_bounded_and_loose_shaders_are_shared)
{
    scratch_file("white.psh", "ps.1.1\nmov r0, v0\n");
    assert_refused(LIST_OF "return { entities = list(4097, function(i) return { mesh = 'quad',"
                           "  material = { effect = i .. '.fx' } } end) }",
                   "at most 4096 effects");
    load_scene(LIST_OF "return { entities = list(4097, function() return { mesh = 'quad',"
                       "  material = { pixel = 'white.psh' } } end) }");
}

/* Lua may find the length of a list with holes to be that of its last item. */
TEST(a_list_with_holes_costs_only_what_it_holds)
{
    static const char *const SCENES[][2] = {
        {"{ { animation = { keys = sparse({}) } } }", "must be a table"},
        {"{ { mesh = 'quad', material = { defines = sparse('A') } } }", "must be text"},
        {"{ { data = { a = sparse(1) } } }", "must be a number"},
        {"sparse({})", "must be a table"},
    };
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        char lua[512];
        snprintf(lua, sizeof lua,
                 "local function sparse(item) local t = { item, item, item, item, [5] = item }\n"
                 "  for i = 3, 40 do t[1 << i] = item end t[9] = item assert(#t > 1 << 31) return t end\n"
                 "return { entities = %s }",
                 SCENES[i][0]);
        assert_refused(lua, SCENES[i][1]);
    }
}

TEST(targets_are_bounded)
{
    assert_refused("return { entities = { { mesh = 'quad', material = { textures = { T = { size = 8193 } } } } } }",
                   "at most 67108864 painted texels");
    assert_refused("return { entities = {}, shadows = { size = 8193 } }", "from 32 to 8192");
    assert_refused("return { entities = {}, samples = 65 }", "from 1 to 64");
}

static void write_effect_with_textures(int count)
{
    static char text[32768];
    int length = snprintf(text, sizeof text, "technique { pass { } }\n");
    for (int i = 0; i < count; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, "texture Map%d;\n", i);
    scratch_file("many.fx", text);
}

TEST(an_effect_past_the_hosts_limits_is_left_undrawn_until_it_is_mended)
{
    static const char SCENE[] = "return { entities = { { mesh = 'quad', material = 'many.fx' } } }";
    write_effect_with_textures(1025);
    assert_refused(SCENE, "cannot draw with this effect");

    write_effect_with_textures(1);
    efg_scene *scene = load_scene("%s", SCENE);
    efg_live *live = efg_material_live(efg_describe_entity(scene, efg_next_entity(scene, 0)).drawable->material);
    for (int is_sound = 0; is_sound < 2; is_sound++) {
        write_effect_with_textures(is_sound ? 2 : 1025);
        efg_resource_reload(efg_live_effect(live));
        assert_int_equal(efg_scene_wait(scene), is_sound);
        assert_true(efg_scene_draw(scene, NULL));
        assert_int_equal(efg_scene_counts(scene).draws, is_sound);
    }
}

TEST(a_programs_limit_on_memory_also_bounds_what_is_made)
{
    const char *path =
        scratch_file("scene.lua", LIST_OF "local entity = {}\n"
                                          "return { entities = list(9000, function() return entity end) }");
    assert_null(try_scene_with(path, (efg_resources_options){.limits.bytes = 2 << 20}));
    assert_contains(efg_log_text(&stage.log), "the scene needs more than its limit of 2 MiB");
    assert_non_null(try_scene_with(path, (efg_resources_options){.limits.bytes = 8 << 20}));
}

TEST(a_frame_has_a_bounded_number_of_lit_pairs)
{
    load_scene(LIST_OF "return { entities = list(6000, function(i) return i %% 2 == 0 and { mesh = 'quad' }"
                       "  or { light = { kind = i %% 100 == 1 and 'point' or 'directional' } } end) }");
    assert_false(efg_scene_draw(stage.scene, NULL));
    assert_contains(efg_log_text(&stage.log), "at most 8388608 pairs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entities_are_counted_at_each_use),
        cmocka_unit_test(text_is_counted_at_each_use),
        cmocka_unit_test(meshes_materials_and_their_values_are_bounded),
        cmocka_unit_test(effects_are_bounded_and_loose_shaders_are_shared),
        cmocka_unit_test(a_list_with_holes_costs_only_what_it_holds),
        cmocka_unit_test(targets_are_bounded),
        cmocka_unit_test(an_effect_past_the_hosts_limits_is_left_undrawn_until_it_is_mended),
        cmocka_unit_test(a_programs_limit_on_memory_also_bounds_what_is_made),
        cmocka_unit_test(a_frame_has_a_bounded_number_of_lit_pairs),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
