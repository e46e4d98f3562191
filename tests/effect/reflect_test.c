#include "rig.h"

static const char SOURCE[] =
    "struct Lamp { float3 color : Diffuse; float2 range[2]; };\n"
    "Lamp Lamps[2] : Lights <string UIName = \"Lamps\"; int2 Span[2] = {1, 2, 3, 4};>;\n"
    "shared float4x3 World : WORLD;\n"
    "static float Hidden = 1;\n"
    "float Cutoff = 0.5, Idle;\n"
    "int Pick;\n"
    "texture Bark;\n"
    "sampler Smooth[2] = {sampler_state { MinFilter = Linear; }, sampler_state { Texture = (Bark); AddressU = Clamp; "
    "}};\n"
    "float4 lit(float2 uv : TEXCOORD0) : COLOR { return tex2D(Smooth[1], uv) * Lamps[0].color.r; }\n"
    "float4 plain() : COLOR { return 1; }\n"
    "PixelShader Shaders[2] = {compile ps_2_0 plain(), compile ps_3_0 lit()};\n"
    "technique Fine <float Quality = 2;> {\n"
    "    pass { ColorWriteEnable = Red | Blue; FogStart = 0.25; ColorOp[1] = Add; AlphaRef = (Cutoff * 255); }\n"
    "    pass Glow <bool Extra = true;> { PixelShader = (Shaders[Pick]); VertexShader = NULL; }\n"
    "}\n"
    "technique Coarse { pass { PixelShader = compile ps_2_0 plain(); } }\n";

static int set_up(void **state)
{
    *state = compile(SOURCE);
    return 0;
}

static int tear_down(void **state)
{
    efg_effect_free(*state);
    return 0;
}

TEST(parameters_are_described_as_d3dx_does)
{
    const efg_effect *effect = *state;
    assert_int_equal(efg_param_count(effect), 8);
    efg_param_info lamps = efg_describe_param(effect, efg_param_at(effect, 0));
    assert_string_equal(lamps.name, "Lamps");
    assert_true(lamps.shape == EFG_CLASS_STRUCT && lamps.type == EFG_TYPE_VOID && lamps.elements == 2);
    assert_true(lamps.members == 2 && lamps.components == 14 && lamps.annotations == 2 && !lamps.shared);

    efg_param_info element = efg_describe_param(effect, efg_find_param(effect, "Lamps[1]"));
    assert_string_equal(element.semantic, "Lights");
    assert_true(!element.elements && !element.annotations && element.components == 7);

    efg_param_info world = efg_describe_param(effect, efg_param_at(effect, 1));
    assert_true(world.shape == EFG_CLASS_MATRIX_ROWS && world.column_major && world.rows == 4 && world.columns == 3);
    assert_true(world.shared && !efg_param_at(effect, 8) && !efg_param_at(effect, -1));
}

TEST(every_way_to_a_part_gives_one_handle)
{
    const efg_effect *effect = *state;
    efg_param lamp = efg_element(effect, efg_find_semantic(effect, "LIGHTS"), 1);
    efg_param color = efg_find_param(effect, "Lamps[1].color");
    assert_true(color && color != efg_find_param(effect, "Lamps[0].color"));
    assert_true(color == efg_member_at(effect, lamp, 0) && color == efg_find_member_semantic(effect, lamp, "diffuse"));
    assert_true(efg_find_member(effect, lamp, "range[1]") == efg_element(effect, efg_member_at(effect, lamp, 1), 1));
}

TEST(a_bad_path_finds_nothing)
{
    static const char *const PATHS[] = {"",
                                        "Hidden",
                                        "lamps",
                                        "Lamps[2]",
                                        "Lamps[-1]",
                                        "Lamps[]",
                                        "Lamps[0",
                                        "Lamps.color",
                                        "Lamps[0]color",
                                        "Lamps[0].",
                                        "Lamps[0].col",
                                        "World[0]",
                                        "Lamps[0]@UIName",
                                        "Lamps[99999999999999]"};
    for (int i = 0; i < COUNT_OF(PATHS); i++)
        assert_false(efg_find_param(*state, PATHS[i]));
}

TEST(annotations_are_read_as_parameters)
{
    const efg_effect *effect = *state;
    const efg_instance *defaults = efg_defaults(effect);
    efg_param lamps = efg_param_at(effect, 0), name = efg_find_annotation(effect, lamps, "uiname");
    assert_true(name == efg_annotation_at(effect, lamps, 0) && efg_describe_param(effect, name).is_annotation);
    assert_string_equal(efg_get_string(defaults, name), "Lamps");
    assert_numbers(defaults, "Lamps@Span[1]", "3 4");
    assert_true(efg_get_float(defaults, efg_find_technique_annotation(effect, 0, "Quality")) == 2);
    assert_true(efg_get_bool(defaults, efg_find_pass_annotation(effect, 0, 1, "Extra")));
    assert_true(efg_pass_annotation_at(effect, 0, 1, 0) && efg_technique_annotation_at(effect, 0, 0));
    assert_false(efg_pass_annotation_at(effect, 0, 0, 0) || efg_technique_annotation_at(effect, 7, 0));
}

TEST(techniques_and_passes_are_found)
{
    const efg_effect *effect = *state;
    assert_int_equal(efg_find_technique(effect, "Coarse"), 1);
    assert_int_equal(efg_find_technique(effect, "coarse"), -1);
    assert_int_equal(efg_find_pass(effect, 0, "Glow"), 1);
    assert_int_equal(efg_describe_technique(effect, 0).passes, 2);
    assert_string_equal(efg_describe_pass(effect, 0, 0).name, "");
    assert_null(efg_describe_pass(effect, 1, 1).name);
    assert_true(efg_describe_pass(effect, 0, 1).sets_shader[EFG_STAGE_VERTEX]);
    assert_false(efg_describe_pass(effect, 1, 0).sets_shader[EFG_STAGE_VERTEX]);
}

TEST(assignments_are_described)
{
    const efg_effect *effect = *state;
    assert_string_equal(efg_pass_assignment(effect, 0, 0, 0).value, "RED | BLUE");
    assert_string_equal(efg_pass_assignment(effect, 0, 0, 1).value, "0.25");
    efg_assignment operation = efg_pass_assignment(effect, 0, 0, 2), choice = efg_pass_assignment(effect, 0, 1, 0);
    assert_string_equal(operation.name, "ColorOp");
    assert_string_equal(operation.value, "ADD");
    assert_true(operation.index == 1 && !operation.computed && efg_pass_assignment(effect, 0, 0, 3).computed);
    assert_true(choice.computed && choice.index == -1 && choice.param == efg_find_param(effect, "Shaders"));
    assert_string_equal(efg_pass_assignment(effect, 1, 0, 0).value, "compile ps_2_0 plain()");
    assert_null(efg_pass_assignment(effect, 1, 0, 1).name);

    efg_param sampler = efg_find_param(effect, "Smooth[1]");
    assert_string_equal(efg_sampler_assignment(effect, sampler, 1).value, "CLAMP");
    assert_true(efg_sampler_texture(effect, sampler) == efg_find_param(effect, "Bark"));
    assert_false(efg_sampler_texture(effect, efg_find_param(effect, "Smooth[0]")));
}

TEST(equal_shaders_are_one)
{
    const efg_effect *effect = *state;
    const efg_shader *plain = efg_get_shader(efg_defaults(effect), efg_find_param(effect, "Shaders[0]"));
    assert_int_equal(efg_shader_count(effect), 2);
    assert_ptr_equal(efg_pass_assignment(effect, 1, 0, 0).shader, plain);

    const efg_shader *lit = efg_get_shader(efg_defaults(effect), efg_find_param(effect, "Shaders[1]"));
    efg_shader_info info = efg_describe_shader(lit);
    assert_string_equal(info.profile, "ps_3_0");
    assert_true(efg_shader_at(effect, info.index) == lit && info.constants == 1 && info.samplers == 2);
    assert_true(efg_shader_constant_at(lit, 0).param == efg_param_at(effect, 0));
    assert_true(efg_shader_sampler_at(lit, 1).param == efg_find_param(effect, "Smooth[1]"));
}

TEST(a_technique_uses_what_any_choice_can_reach)
{
    static const char *const USED[] = {"Lamps[1].color", "Cutoff", "Pick", "Bark", "Smooth", "Shaders"};
    const efg_effect *effect = *state;
    for (int i = 0; i < COUNT_OF(USED); i++) {
        assert_true(efg_technique_uses(effect, 0, efg_find_param(effect, USED[i])));
        assert_false(efg_technique_uses(effect, 1, efg_find_param(effect, USED[i])));
    }
    assert_false(efg_technique_uses(effect, 0, efg_find_param(effect, "Idle")) || efg_technique_uses(effect, 0, 0));
}

static void count_group(void *user, efg_state state)
{
    ((int *)user)[state.group] += state.count;
}

TEST(the_states_of_a_technique_are_listed)
{
    int counts[EFG_GROUP_CONSTANTS + 1] = {0};
    efg_visit_states(*state, 0, count_group, counts);
    const int expected[EFG_GROUP_CONSTANTS + 1] = {
        [EFG_GROUP_RENDER] = 3,  [EFG_GROUP_STAGE] = 1,  [EFG_GROUP_SAMPLER] = 2,
        [EFG_GROUP_TEXTURE] = 1, [EFG_GROUP_SHADER] = 2, [EFG_GROUP_CONSTANTS] = 1};
    assert_memory_equal(counts, expected, sizeof counts);
}

TEST(validity_follows_the_values)
{
    const efg_capabilities modest = {.pixel_profile = "ps_2_0"};
    efg_instance *instance = efg_instance_create(*state);
    efg_log log = {0};
    assert_int_equal(efg_find_valid_technique(instance, 0, &modest), 0);
    assert_int_equal(efg_find_valid_technique(instance, 0, &(efg_capabilities){.texture_stages = 1}), 1);
    efg_set_int(instance, named(instance, "Pick"), 1);
    assert_string_equal(efg_describe_shader(efg_pass_shader(instance, 1, EFG_STAGE_PIXEL)).entry, "lit");
    assert_false(efg_check_technique(instance, 0, &modest, &log));
    assert_contains(efg_log_text(&log), "technique 'Fine', pass 1: it needs ps_3_0, and the device has ps_2_0");
    assert_true(efg_check_technique(instance, 0, NULL, NULL));
    efg_set_int(instance, named(instance, "Pick"), 2);
    assert_int_equal(efg_find_valid_technique(instance, 0, NULL), 1);
    assert_int_equal(efg_find_valid_technique(instance, 3, NULL), -1);
    efg_log_free(&log);
    efg_instance_free(instance);
}

TEST(mixed_shader_models_fail_only_a_strict_check)
{
    efg_instance *instance = instance_of(
        "float4 v() : POSITION { return 0; } float4 p() : COLOR { return 0; }"
        "technique { pass { VertexShader = compile vs_2_0 v(); } pass { PixelShader = compile ps_3_0 p(); } }");
    assert_true(efg_check_technique(instance, 0, NULL, NULL));
    assert_false(efg_check_technique(instance, 0, &(efg_capabilities){.strict = true}, NULL));
    efg_instance_free(instance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameters_are_described_as_d3dx_does),
        cmocka_unit_test(every_way_to_a_part_gives_one_handle),
        cmocka_unit_test(a_bad_path_finds_nothing),
        cmocka_unit_test(annotations_are_read_as_parameters),
        cmocka_unit_test(techniques_and_passes_are_found),
        cmocka_unit_test(assignments_are_described),
        cmocka_unit_test(equal_shaders_are_one),
        cmocka_unit_test(a_technique_uses_what_any_choice_can_reach),
        cmocka_unit_test(the_states_of_a_technique_are_listed),
        cmocka_unit_test(validity_follows_the_values),
        cmocka_unit_test(mixed_shader_models_fail_only_a_strict_check),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
