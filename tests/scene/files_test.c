/* Scene files, their materials, and the examples. */
#include "scene/stage.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#define FACING "{ camera = { height = 2 }, position = { 0, 0, -2 } },"
#define PLACE \
    "float4x4 M : WorldViewProjection;\n" \
    "float4 place(float4 at : POSITION, inout float2 uv : TEXCOORD0) : POSITION { return mul(at, M); }\n"
#define PASS(shader) "pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 " shader "; }"
#define FLAT(color) PLACE "float4 paint() : COLOR { return " color "; } technique {" PASS("paint()") "}"

static const char TINTED[] =
    PLACE "float4 Tint = 1; float T : Time;\n"
          "float4 paint(uniform float blue) : COLOR { return float4(Tint.r * RED, T, blue, 1); }\n"
          "technique Dark {" PASS("paint(0)") "} technique Blue {" PASS("paint(1)") "}";

static const char MAPPED[] = PLACE "texture Map < string Function = \"green\"; >;\n"
                                   "float4 green() : COLOR { return float4(0, 1, 0, 1); }\n"
                                   "sampler map = sampler_state { Texture = <Map>; };\n"
                                   "float4 paint(float2 uv : TEXCOORD0) : COLOR { return tex2D(map, uv); }\n"
                                   "technique {" PASS("paint()") "}";

static Picture picture, other;

static void assert_middle(double time, double red, double green, double blue)
{
    take_picture(time, NULL, &picture);
    assert_three(picture.at[SIDE / 2][SIDE / 2], red, green, blue, 1.0 / 255);
}

static void load_quad(const char *material)
{
    load_scene("return { entities = {" FACING "{ name = 'quad', mesh = 'quad', material = %s } } }", material);
}

static efg_scene_material *quad_material(void)
{
    return efg_describe_entity(stage.scene, efg_find_entity(stage.scene, "quad")).drawable->material;
}

static void reload_quad(void)
{
    efg_resource_reload(efg_live_effect(efg_material_live(quad_material())));
    efg_scene_wait(stage.scene);
}

TEST(a_material_has_values_defines_and_a_technique)
{
    scratch_file("tinted.fx", TINTED);
    load_quad("{ effect = 'tinted.fx', technique = 'Blue', defines = { 'RED=0.5' }, values = { Tint = { 0.4 } } }");
    assert_middle(0.6, 0.2, 0.6, 1);
    const efg_effect *effect = efg_instance_effect(efg_material_instance(quad_material()));
    assert_true(efg_material_is_fed(quad_material(), efg_find_param(effect, "T")));
    assert_false(efg_material_is_fed(quad_material(), efg_find_param(effect, "Tint")));
    reload_quad();
    assert_middle(0, 0.2, 0, 1);
    efg_set_technique(efg_material_instance(quad_material()), 0);
    assert_middle(0, 0.2, 0, 0);
}

TEST(a_texture_is_a_file_a_painting_or_what_the_effect_asks_for)
{
    scratch_file("mapped.fx", MAPPED);
    scratch_file("blue.fx", FLAT("float4(0, 0, 1, 1)"));
    scratch_file("grey.pgm", "P5 1 1 255 3");
    load_scene("local function quad(x, map) return { name = x == 0 and 'quad' or nil, mesh = 'quad', scale = 0.2,"
               "  position = { x, 0, 0 }, material = { effect = 'mapped.fx', textures = { Map = map } } } end\n"
               "return { entities = {" FACING "quad(-0.5, 'grey.pgm'), quad(0), "
               "quad(0.5, { effect = 'mapped.fx', size = 4, textures = { Map = { effect = 'blue.fx' } } }) } }");
    for (int i = 0; i < 2; i++) {
        assert_middle(0, 0, 1, 0);
        assert_three(picture.at[SIDE / 2][SIDE / 4], 0.2, 0.2, 0.2, 0.001);
        assert_three(picture.at[SIDE / 2][SIDE * 3 / 4], 0, 0, 1, 0);
        reload_quad();
    }
}

TEST(a_broken_effect_leaves_the_last_good_one)
{
    scratch_file("edited.fx", FLAT("1"));
    load_quad("'edited.fx'");
    scratch_file("edited.fx", FLAT("oops"));
    reload_quad();
    assert_contains(efg_log_text(&stage.log), "return oops;");
    efg_log_free(&stage.log);
    assert_middle(0, 1, 1, 1);
    scratch_file("edited.fx", FLAT("0.4"));
    reload_quad();
    assert_middle(0, 0.4, 0.4, 0.4);
}

TEST(loose_shaders_may_leave_a_stage_to_fixed_function)
{
    scratch_file("half.psh", "ps.1.1\ndef c0, 0.2, 0.4, 0.6, 1\nmul r0, v0, c0\n");
    load_scene("return { entities = {" FACING "{ mesh = 'quad', scale = 0.5, material = { pixel = 'half.psh' } } } }");
    assert_middle(0, 0.2, 0.4, 0.6);
    assert_int_equal(count_above(&picture, 0.1f), SIDE * SIDE / 4);
}

TEST(post_effects_take_the_picture)
{
    scratch_file("flat.fx", FLAT("float4(1, 0.2, 0, 1)"));
    scratch_file(
        "negative.fx",
        "float Script : STANDARDSGLOBAL < string ScriptClass = \"scene\"; string ScriptOrder = \"postprocess\"; > = "
        "0.8;\n"
        "texture Scene : RENDERCOLORTARGET; sampler scene = sampler_state { Texture = <Scene>; }; float White;\n"
        "float4 place(float4 at : POSITION, inout float2 uv : TEXCOORD0) : POSITION { return at; }\n"
        "float4 paint(float2 uv : TEXCOORD0) : COLOR { return White - tex2D(scene, uv); }\n"
        "technique T < string Script = \"RenderColorTarget0=Scene;\"\n"
        "  \"ScriptSignature=color; ScriptExternal=; Pass=P;\"; > {\n"
        "  pass P < string Script = \"RenderColorTarget0=; Draw=Buffer;\"; > {\n"
        "    VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 paint(); } }");
    load_scene("return { post = { { effect = 'negative.fx', values = { White = 1 } } },"
               "  entities = {" FACING "{ mesh = 'quad', material = 'flat.fx' } } }");
    assert_middle(0, 0, 0.8, 1);
    assert_int_equal(efg_scene_counts(stage.scene).draws, 1);
}

TEST(files_beside_a_scene_replace_the_engines)
{
    char text[16384];
    snprintf(text, sizeof text, "%s\n#define ShadeForward(surface) float3(0.2, 0.4, 0.6)\n",
             efg_engine_file("types.h"));
    scratch_file("own/Types.h", text);
    const char *path = scratch_file("own/scene.lua", "return { entities = {" FACING "{ mesh = 'quad' } } }");
    assert_non_null(try_scene_file(path));
    assert_middle(0, 0.2, 0.4, 0.6);
    scratch_file("own/Standard.fx", FLAT("0.8"));
    assert_non_null(try_scene_file(path));
    assert_middle(0, 0.8, 0.8, 0.8);
    scratch_file("own/ToneMap.fx", FLAT("1"));
    efg_scene_settings_of(stage.scene)->pipeline = EFG_PIPELINE_FORWARD;
    assert_false(efg_scene_draw(stage.scene, NULL));
    assert_contains(efg_log_text(&stage.log), "needs the technique 'ToneMap'");
}

TEST(a_scene_with_no_camera_gets_one_that_sees_it)
{
    scratch_file("flat.fx", FLAT("1"));
    load_scene("return { entities = { { parent = 'far', material = 'flat.fx', mesh = { { position = { -1, -1 } },"
               "  { position = { 0, 1 } }, { position = { 1, -1 } }, { 0, 1, 2 } } },"
               "  { name = 'far', position = { 500, 0, 9000 } } } }");
    assert_middle(0, 1, 1, 1);
    assert_three(picture.at[0][0], 0, 0, 0, 0);
}

TEST(a_frame_leaves_the_device_as_it_was)
{
    load_scene("return { pipeline = 'deferred', glow = 1, samples = 4, show_targets = true, entities = { { mesh = "
               "'cube' } } }");
    efg_set_render_state(stage.device, EFG_RS_CULLMODE, EFG_CULL_CW);
    take_picture(0, NULL, &picture);
    assert_int_equal(efg_get_render_state(stage.device, EFG_RS_CULLMODE), EFG_CULL_CW);
    assert_ptr_equal(efg_get_targets(stage.device).colors[0].texture, stage.target);
    assert_null(efg_get_targets(stage.device).depth.texture);
}

TEST(faults_are_reported_with_their_place)
{
    static const char *const FAULTS[][2] = {
        {"return {}", "needs a list of 'entities'"},
        {"return { entities = { io.open('x') } }", "scene.lua(1"},
        {"return { entities = {\n\n{ position = { 1, 2 } } } }", "scene.lua(3"},
        {"return { entities = { 5 } }", "entity"},
        {"return { entities = { { mesh = 5 } } }", "a mesh must be"},
        {"return { entities = { { mesh = 'cube', material = { values = { Colour = 1 } } } } }", "did you mean 'Color'"},
        {"return { entities = { { mesh = 'cube', material = { values = { Color = 'red' } } } } }", "must be a number"},
        {"return { entities = { { mesh = 'cube', material = { technique = 'Foward' } } } }", "did you mean 'Forward'"},
        {"return { entities = { { mesh = 'cube', material = {\ntextures = { Color = {} } } } } }", "scene.lua(2"},
        {"return { entities = { { parent = 'nobody' } } }", "no entity is named 'nobody'"},
        {"return { entities = { { name = 'a', parent = 'b' }, { name = 'b', parent = 'a' } } }", "within itself"},
        {"local a = {} a.children = { a } return { entities = { a } }", "at most 256 deep"},
        {"local m = {} m.textures = { T = m } return { entities = { { mesh = 'cube', material = m } } }",
         "nest at most"},
        {"return { entities = { { camera = { near = 5, far = 1 } } } }", "'far' above 'near'"},
        {"return { entities = { { light = { kind = 'area' } } } }", "directional"},
        {"return { entities = { { animation = { keys = { { time = 2 }, { time = 1 } } } } } }", "order of time"},
    };
    for (int i = 0; i < COUNT_OF(FAULTS); i++) {
        assert_null(try_scene(FAULTS[i][0]));
        assert_contains(efg_log_text(&stage.log), FAULTS[i][1]);
    }
    assert_non_null(try_scene("return { entities = { { postion = { 1, 2, 3 } } } }"));
    assert_contains(efg_log_text(&stage.log), "did you mean 'position'");
}

static const efg_message *message_at_scene_line(int line)
{
    for (int i = 0; i < stage.log.count; i++) {
        const efg_message *message = &stage.log.messages[i];
        if (message->line == line && strstr(message->file, "scene.lua"))
            return message;
    }
    fail_msg("nothing is said of line %d:\n%s", line, efg_log_text(&stage.log));
    return NULL;
}

TEST(a_file_that_is_lacking_or_broken_is_reported_where_the_scene_names_it)
{
    scratch_file("mapped.fx", MAPPED);
    scratch_file("broken.fx", FLAT("oops"));
    assert_null(try_scene("return { entities = {\n"
                          "  { mesh = 'lost.obj' },\n"
                          "  { mesh = 'cube', material = 'lost.fx' },\n"
                          "  { mesh = 'cube', material = { effect = 'broken.fx' } },\n"
                          "  { mesh = 'cube', material = { effect = 'mapped.fx',\n"
                          "                                textures = { Map = 'lost.png' } } } },\n"
                          "  post = { 'lost_post.fx' } }"));
    assert_contains(message_at_scene_line(2)->text, "lost.obj");
    assert_contains(message_at_scene_line(3)->text, "lost.fx");
    assert_contains(message_at_scene_line(4)->text, "broken.fx");
    assert_contains(message_at_scene_line(6)->text, "lost.png");
    assert_contains(message_at_scene_line(7)->text, "lost_post.fx");

    assert_null(try_scene("return { entities = {\n{ mesh = 'cube', material = { pixel = 'lost.psh' } } } }"));
    assert_contains(efg_log_text(&stage.log), "lost.psh");
    assert_contains(message_at_scene_line(2)->text, "material");

    assert_non_null(
        try_scene("return { entities = { { mesh = 'cube', subset = 1 },\n{ mesh = 'cube', subset = 2 } } }"));
    assert_int_equal(stage.log.count, 1);
    assert_contains(message_at_scene_line(2)->text, "no subset 2");
}

/* As budget_allocator, for the resource manager's threads too. */
static atomic_int allocations_left, allocations_held;

static void *resize_within_budget(void *user, void *memory, size_t size)
{
    (void)user;
    if (!size) {
        allocations_held -= memory != NULL;
        free(memory);
        return NULL;
    }
    if (allocations_left-- <= 0)
        return NULL;
    allocations_held += !memory;
    return realloc(memory, size);
}

TEST(running_out_of_memory_anywhere_leaks_nothing)
{
    scratch_file("flat.fx", FLAT("1"));
    const char *path = scratch_file(
        "many.lua",
        "local entities = { { name = 'lamp', light = {}, animation = { keys = { {}, {} } } } }\n"
        "for i = 2, 300 do entities[i] = { mesh = 'quad', material = 'flat.fx', position = { i, 0, 0 } } end\n"
        "return { pipeline = 'plain', entities = entities }");
    bool is_drawn = false;
    for (int budget = 0; !is_drawn; budget++) {
        efg_log log = {0};
        allocations_left = budget;
        efg_scene_options options = {&log, {.threads = 1, .effects.allocator.resize = resize_within_budget}, NULL};
        efg_scene *scene = efg_scene_load(stage.device, path, &options);
        is_drawn = scene && efg_scene_draw(scene, NULL);
        assert_true(is_drawn || log.errors || stage.log.errors);
        efg_log_free(&stage.log);
        efg_scene_destroy(scene);
        efg_log_free(&log);
    }
    close_stage(state); /* a device holds the effects that it has drawn */
    assert_int_equal(allocations_held, 0);
    assert_int_equal(open_stage(state), 0);
}

TEST(the_examples_move_repeat_and_do_not_depend_on_instancing)
{
    static const char *const PATHS[] = {
        SOURCE_FOLDER "/examples/square/scene.lua", SOURCE_FOLDER "/examples/tiles/scene.lua",
        SOURCE_FOLDER "/examples/lighting/scene.lua", SOURCE_FOLDER "/examples/deferred/scene.lua"};
    for (int i = 0; i < COUNT_OF(PATHS); i++) {
        assert_non_null(try_scene_file(PATHS[i]));
        efg_scene_settings_of(stage.scene)->shadow_size = 64;
        take_picture(1, NULL, &picture);
        assert_true(count_above(&picture, 0.3f) > SIDE * SIDE / 4);
        take_picture(2, NULL, &other);
        assert_true(count_differing(&picture, &other, 0.005f, 0) > 20);
        take_picture(1, NULL, &other);
        assert_int_equal(count_differing(&picture, &other, 0, 0), 0);

        assert_true(efg_scene_draw(stage.scene, &(efg_frame_options){.immediate = true}));
        assert_int_equal(efg_scene_counts(stage.scene).draws, efg_scene_counts(stage.scene).commands);
        efg_read_pixels((efg_surface){.texture = stage.target}, (efg_rect){0}, EFG_FORMAT_A32B32G32R32F, &other);
        assert_int_equal(count_differing(&picture, &other, 0, 0), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_material_has_values_defines_and_a_technique),
        cmocka_unit_test(a_texture_is_a_file_a_painting_or_what_the_effect_asks_for),
        cmocka_unit_test(a_broken_effect_leaves_the_last_good_one),
        cmocka_unit_test(loose_shaders_may_leave_a_stage_to_fixed_function),
        cmocka_unit_test(post_effects_take_the_picture),
        cmocka_unit_test(files_beside_a_scene_replace_the_engines),
        cmocka_unit_test(a_scene_with_no_camera_gets_one_that_sees_it),
        cmocka_unit_test(a_frame_leaves_the_device_as_it_was),
        cmocka_unit_test(faults_are_reported_with_their_place),
        cmocka_unit_test(a_file_that_is_lacking_or_broken_is_reported_where_the_scene_names_it),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing),
        cmocka_unit_test(the_examples_move_repeat_and_do_not_depend_on_instancing),
    };
    return cmocka_run_group_tests(tests, open_stage, close_stage);
}
