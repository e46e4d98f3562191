#include "support/test.h"

#include "base/number.h"
#include "effect/device_state.h"
#include "effect/states.h"

TEST(rows_have_the_numbers_of_fx_2_0)
{
    static const struct {
        const char *name;
        int row;
    } KNOWN[] = {{"zenable", 0},
                 {"Wrap8", 39},
                 {"PointSize_Max", 62},
                 {"BlendOpAlpha", 102},
                 {"COLOROP", 103},
                 {"Constant", 120},
                 {"FVF", 122},
                 {"LightEnable", 145},
                 {"PixelShader", 147},
                 {"VertexShaderConstant", 151},
                 {"PixelShaderConstant4", 163},
                 {"Texture", 164},
                 {"ElementIndex", 176},
                 {"Sampler", 178},
                 {"NPatchMode", NO_STATE}};
    for (int i = 0; i < COUNT_OF(KNOWN); i++)
        assert_int_equal(state_named(KNOWN[i].name), KNOWN[i].row);
}

TEST(indices_have_ranges)
{
    assert_true(state_has_index(STATE_COLOROP, 7) && !state_has_index(STATE_COLOROP, 8));
    assert_true(state_has_index(STATE_TEXTURE, 15) && !state_has_index(STATE_TEXTURE, 16));
    assert_true(state_has_index(STATE_ADDRESSU, 260) && !state_has_index(STATE_ADDRESSU, 261));
    assert_true(state_has_index(STATE_WORLDTRANSFORM, 255) && !state_has_index(STATE_WORLDTRANSFORM, 256));
    assert_true(state_has_index(STATE_LIGHTRANGE, 9000) && !state_has_index(STATE_LIGHTRANGE, -1));
}

TEST(a_name_means_what_its_state_says)
{
    uint32_t value;
    assert_true(state_value_named(STATE_MINFILTER, "linear", &value) && value == 2);
    assert_true(state_value_named(STATE_FOGTABLEMODE, "linear", &value) && value == 3);
    assert_true(state_value_named(STATE_FVF, "TexCoordSize3_1", &value) && value == 0x40000);
    assert_false(state_value_named(STATE_CULLMODE, "linear", &value));
}

JOB_TEST(values_are_written_by_name)
{
    static const struct {
        int state;
        uint32_t value;
        const char *text;
    } CASES[] = {{STATE_SRCBLEND, 5, "SRCALPHA"},
                 {STATE_SRCBLEND, 99, "99"},
                 {STATE_FOGCOLOR, 255, "0x000000FF"},
                 {STATE_COLORARG1, 0x13, "TFACTOR | COMPLEMENT"},
                 {STATE_TEXCOORDINDEX, 0x20005, "5 | CAMERASPACEPOSITION"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Buffer text = {.arena = &job->scratch};
        state_value_text(&text, CASES[i].state, CASES[i].value);
        assert_string_equal(buffer_string(&text), CASES[i].text);
    }
}

JOB_TEST(a_device_starts_with_the_defaults_of_direct3d)
{
    DeviceState *state = NEW(&job->scratch, DeviceState);
    device_state_reset(state);
    assert_int_equal(state->render[EFG_RS_CULLMODE], EFG_CULL_CCW);
    assert_true(float_from_bits(state->render[EFG_RS_FOGEND]) == 1);
    assert_int_equal(state->stages[0][EFG_TSS_COLOROP], EFG_TOP_MODULATE);
    assert_int_equal(state->stages[1][EFG_TSS_COLOROP], EFG_TOP_DISABLE);
    assert_int_equal(state->stages[5][EFG_TSS_TEXCOORDINDEX], 5);
    assert_int_equal(state->samplers[device_sampler_of_unit(260)][EFG_SAMP_MINFILTER], EFG_FILTER_POINT);
    assert_true(device_state_transform(state, EFG_TRANSFORM_WORLD + 255)->at[3][3] == 1);
    assert_null(device_state_transform(state, EFG_TRANSFORM_WORLD + 256));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_have_the_numbers_of_fx_2_0),
        cmocka_unit_test(indices_have_ranges),
        cmocka_unit_test(a_name_means_what_its_state_says),
        cmocka_unit_test(values_are_written_by_name),
        cmocka_unit_test(a_device_starts_with_the_defaults_of_direct3d),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
