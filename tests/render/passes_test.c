/* Applying passes: repeats, registers, restored state, validation, and textures that go while they are in use. */
#include "rig.h"

static const char LAYERS[] =
    "float4 Base : register(c3); float Extra; texture Picture; int Mask = 15;\n"
    "sampler Pictures = sampler_state { Texture = <Picture>; };\n"
    "float4 place(float4 position : POSITION, out float extra : TEXCOORD0) : POSITION { extra = Extra; return "
    "position; }\n"
    "float4 shade(float extra : TEXCOORD0) : COLOR { return Base + extra + tex2D(Pictures, 0).x; }\n"
    "technique {\n"
    "    pass plain { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); CullMode = None; }\n"
    "    pass masked { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade();\n"
    "                  ColorWriteEnable = (Mask); }\n"
    "}";

static efg_texture *make_number(float value)
{
    return make_texture((efg_image){.format = EFG_FORMAT_R32F, .width = 1, .height = 1, .data = &value},
                        (efg_texture_options){0});
}

static void assert_red(float red)
{
    assert_float_equal(read_pixel(surface_of(rig.target), 1, 1).at[0], red, 0.001);
}

/* One long random story, told to the device and to a model of it. Draws add up in a target of halves, so that many
 * follow one another with no read-back to disturb the device. */
TEST(any_order_of_calls_draws_what_was_last_set)
{
    enum { INSTANCES = 3, STEPS = 3000 };
    uint64_t seed = 7;
    efg_texture *numbers[] = {NULL, make_number(1), make_number(2)};
    efg_mesh *quads[] = {rig.quad, make_quad(rig.device)};
    struct Values {
        int base, extra, picture, mask;
    } values[INSTANCES] = {{0}}, device = {.mask = 15};
    efg_instance *instances[INSTANCES];
    rig.target = make_target(EFG_FORMAT_A16B16G16R16F, SIDE, SIDE);
    set_target(rig.target, NULL);
    use_effect(LAYERS);
    efg_set_render_state(rig.device, EFG_RS_ALPHABLENDENABLE, true);
    efg_set_render_state(rig.device, EFG_RS_DESTBLEND, EFG_BLEND_ONE);
    efg_set_int(rig.instance, param("Mask"), 0);
    for (int i = 0; i < INSTANCES; i++)
        instances[i] = efg_instance_clone(rig.instance);
    for (int step = 1, sum = 0; step <= STEPS; step++) {
        int which = random_below(&seed, INSTANCES), number = random_below(&seed, 3), action = random_below(&seed, 40);
        struct Values *own = &values[which];
        if (action < 4) {
            efg_set_vector(instances[which], param("Base"), (float[4]){(float)(own->base = number)});
        } else if (action < 8) {
            efg_set_float(instances[which], param("Extra"), (float)(own->extra = number));
        } else if (action < 10) {
            efg_set_texture(instances[which], param("Picture"), numbers[own->picture = number]);
        } else if (action < 11) {
            efg_set_int(instances[which], param("Mask"), own->mask = number ? 15 : 0);
        } else if (action < 22) {
            assert_true(efg_apply(rig.device, instances[which], action == 11));
            device = (struct Values){own->base, own->extra, own->picture, action == 11 ? own->mask : device.mask};
        } else if (action == 22) {
            efg_set_float_registers(rig.device, EFG_STAGE_PIXEL, 3, (float[4]){(float)(device.base = number)}, 1);
        } else if (action == 23) {
            efg_bind_texture(rig.device, 0, numbers[device.picture = number]);
        } else if (action == 24) { /* another program, with the same result */
            efg_set_render_state(rig.device, EFG_RS_SHADEMODE, number ? EFG_SHADE_GOURAUD : EFG_SHADE_FLAT);
        } else {
            assert_true(efg_draw(rig.device, quads[action == 25]));
            sum += device.mask ? device.base + device.extra + device.picture : 0;
        }
        if (step % 100 == 0) {
            assert_red((float)sum);
            clear_to(0, 0, 0, 0);
            sum = 0;
        }
    }
    for (int i = 0; i < INSTANCES; i++)
        efg_instance_free(instances[i]);
}

TEST(a_commit_sets_only_what_changed)
{
    use_effect(LAYERS);
    for (int extra = 1; extra <= 3; extra++) {
        efg_set_float(rig.instance, param("Extra"), (float)extra);
        assert_true(efg_commit(rig.device, rig.instance));
        draw_quad();
        assert_red((float)extra);
    }
    efg_set_float_registers(rig.device, EFG_STAGE_PIXEL, 3, (float[4]){10}, 1);
    efg_set_render_state(rig.device, EFG_RS_CULLMODE, EFG_CULL_CCW);
    efg_set_float(rig.instance, param("Extra"), 4);
    assert_true(efg_commit(rig.device, rig.instance));
    draw_quad();
    assert_red(14);
    assert_int_equal(efg_get_render_state(rig.device, EFG_RS_CULLMODE), EFG_CULL_CCW);
    assert_true(efg_apply(rig.device, rig.instance, 0));
    assert_int_equal(efg_get_render_state(rig.device, EFG_RS_CULLMODE), EFG_CULL_NONE);
    assert_refused(efg_apply(rig.device, rig.instance, 2), "no pass 2");
}

TEST(registers_of_each_set_are_reached_by_number)
{
    use_expression("float4 Color : register(c200); int Rounds : register(i2); bool Doubled : register(b15);",
                   "float4(Color.yz, Rounds, Doubled ? 2 : 1)");
    assert_true(efg_set_float_registers(rig.device, EFG_STAGE_PIXEL, 199, (float[8]){[5] = 5, 6}, 2));
    assert_true(efg_set_int_registers(rig.device, EFG_STAGE_PIXEL, 2, (int[4]){7, 0, 1}, 1));
    assert_true(efg_set_bool_registers(rig.device, EFG_STAGE_PIXEL, 14, (bool[]){false, true}, 2));
    assert_true(efg_set_float_registers(rig.device, EFG_STAGE_VERTEX, 200, (float[4]){9, 9, 9, 9}, 1));
    draw_quad();
    assert_pixel(rig.target, 0, 0, RGBA(5, 6, 7, 2));
    assert_refused(efg_set_float_registers(rig.device, EFG_STAGE_PIXEL, 255, (float[8]){0}, 2), "c0 to c255");
    assert_refused(efg_set_sampler_state(rig.device, 16, EFG_SAMP_ADDRESSU, 1), "no sampler unit 16");
}

TEST(shaders_from_source_take_more_constants_than_registers_hold)
{
    static float table[4050][4] = {[4049] = {1, 2, 3, 4}};
    use_expression("float4 Table[4050]; int Place;", "Table[Place]");
    efg_set_int(rig.instance, param("Place"), 4049);
    for (int round = 0; round < 3; round++) {
        table[4049][0] = (float)round;
        efg_set_vectors(rig.instance, param("Table"), table[0], COUNT_OF(table));
        assert_true(efg_apply(rig.device, rig.instance, 0));
        draw_quad();
        assert_pixel(rig.target, 0, 0, RGBA((float)round, 2, 3, 4));
    }
    use_expression("float4 Table[20000]; int Place;", "Table[Place]");
    assert_refused(efg_draw(rig.device, rig.quad), "constant vectors");
}

TEST(a_shader_too_long_for_any_driver_is_refused)
{
    use_expression(
        "float4 stir(float4 a) {\n"
        "    [unroll] for (int i = 0; i < 200; i++) [unroll] for (int k = 0; k < 170; k++) a = sin(a * a.yzwx);\n"
        "    return a; }",
        "stir(uv.xyxy + uv.yyxx * float4(1, 2, 3, 4))");
    assert_refused(efg_draw(rig.device, rig.quad), "at most 65536");
}

TEST(states_are_restored)
{
    efg_texture *gone = make_number(7);
    use_effect(LAYERS);
    efg_set_float_registers(rig.device, EFG_STAGE_PIXEL, 3, (float[4]){10}, 1);
    efg_bind_texture(rig.device, 0, make_number(2));
    assert_true(efg_save_states(rig.device));
    efg_bind_texture(rig.device, 0, gone);
    assert_true(efg_save_states(rig.device));
    use_effect("float4 Color : register(c3) = 5; float4 shade() : COLOR { return Color; }\n"
               "technique { pass { VertexShader = NULL; PixelShader = compile ps_2_0 shade(); ZFunc = Less; } }");
    draw_quad();
    assert_red(5);
    efg_texture_destroy(gone);
    efg_restore_states(rig.device);
    draw_quad();
    assert_red(10);
    efg_restore_states(rig.device);
    draw_quad();
    assert_red(12);
    assert_int_equal(efg_get_render_state(rig.device, EFG_RS_ZFUNC), EFG_CMP_LESSEQUAL);
}

TEST(registers_and_matrices_that_were_never_set_are_restored_too)
{
    use_effect("technique { pass { Lighting = false; PixelShader = asm { ps_2_0 \n mov oC0, c20 }; } }");
    assert_true(efg_save_states(rig.device));
    efg_set_float_registers(rig.device, EFG_STAGE_PIXEL, 20, (float[4]){7}, 1);
    efg_set_transform(rig.device, EFG_TRANSFORM_WORLD, (float[16]){0});
    efg_restore_states(rig.device);
    clear_to(1, 1, 1, 1);
    draw_quad();
    assert_red(0);
}

TEST(validation_names_all_that_is_lacking)
{
    use_effect(
        "sampler Picture; void shade(out float4 colors[2] : COLOR) { colors[0] = colors[1] = tex2D(Picture, 0); }\n"
        "technique fine { pass { PixelShader = compile ps_2_0 shade(); AddressU[0] = Border; } }\n"
        "technique demanding { pass { PixelShader = compile ps_2_0 shade(); FillMode = Wireframe; }\n"
        "    pass { ColorWriteEnable1 = Red; AlphaBlendEnable = true; "
        "MagFilter[0] = Anisotropic; MaxAnisotropy[0] = 2; Wrap9 = U; } }");
    efg_targets targets = {.colors = {surface_of(rig.target), surface_of(make_target(0, SIDE, SIDE))}};
    efg_set_targets(rig.device, &targets);
    efg_bind_texture(rig.device, 0, make_number(1));
    static const struct {
        uint32_t feature;
        const char *words;
    } NEEDS[] = {
        {EFG_FEATURE_FILL_MODES, "technique 'demanding', pass 0: this device cannot cull triangles with FillMode"},
        {EFG_FEATURE_TARGET_MASKS, "ColorWriteEnable"},
        {EFG_FEATURE_FLOAT_BLEND, "AlphaBlendEnable"},
        {EFG_FEATURE_FLOAT_FILTER, "MagFilter"},
        {EFG_FEATURE_ANISOTROPY, "ANISOTROPIC"}};
    efg_log log = {0};
    assert_true(efg_validate_technique(rig.device, rig.instance, 0, &log));
    bool valid = efg_validate_technique(rig.device, rig.instance, 1, &log), has_all = true;
    for (int i = 0; i < COUNT_OF(NEEDS); i++) {
        assert_int_equal(strstr(efg_log_text(&log), NEEDS[i].words) == NULL, rig_has(NEEDS[i].feature));
        has_all &= rig_has(NEEDS[i].feature);
    }
    assert_int_equal(valid, has_all);
    assert_contains(efg_log_text(&log), "warning X9901: technique 'demanding', pass 1: Wrap0");
    assert_int_equal(efg_get_render_state(rig.device, EFG_RS_FILLMODE), EFG_FILL_SOLID);
    assert_int_equal(efg_get_technique(rig.instance), 0);
    efg_log_free(&log);
    draw_quad();
    assert_red(1);
}

TEST(textures_may_go_while_they_are_in_use)
{
    efg_texture *picture = make_number(3), *second = make_target(0, SIDE, SIDE);
    use_effect(LAYERS);
    efg_set_targets(rig.device, &(efg_targets){.colors = {surface_of(rig.target), surface_of(second)}});
    efg_set_texture(rig.instance, param("Picture"), picture);
    assert_true(efg_apply(rig.device, rig.instance, 0));
    draw_quad();
    efg_texture_destroy(picture);
    efg_texture_destroy(second);
    make_number(4);
    assert_true(efg_apply(rig.device, rig.instance, 0));
    draw_quad();
    assert_red(0);
    efg_texture_destroy(rig.target);
    assert_refused(efg_draw(rig.device, rig.quad), "no target");
}

int main(void)
{
    const struct CMUnitTest tests[] = {RIG_TEST(any_order_of_calls_draws_what_was_last_set),
                                       RIG_TEST(a_commit_sets_only_what_changed),
                                       RIG_TEST(registers_of_each_set_are_reached_by_number),
                                       RIG_TEST(shaders_from_source_take_more_constants_than_registers_hold),
                                       RIG_TEST(a_shader_too_long_for_any_driver_is_refused),
                                       RIG_TEST(states_are_restored),
                                       RIG_TEST(registers_and_matrices_that_were_never_set_are_restored_too),
                                       RIG_TEST(validation_names_all_that_is_lacking),
                                       RIG_TEST(textures_may_go_while_they_are_in_use)};
    return RUN_ON_EACH_DEVICE(tests);
}
