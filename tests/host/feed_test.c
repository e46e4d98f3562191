/* Feeding parameters. The camera stands at (0, 0, -5) and looks along z; the object is twice its size, at (1, 0, 0). */
#include "support/test.h"

#include <effigy/host.h>
#include <stdio.h>

static const float VIEW[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1};
static const float PROJECTION[16] = {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1.25F, 1, 0, 0, -2.5F, 0}; /* from 2 to 10 */
static const float WORLD[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 0, 0, 1};
static const efg_light LIGHTS[] = {
    {EFG_LIGHT_POINT, {1, 0, 0}, .position = {1, 4, 0}, .range = 7},
    {EFG_LIGHT_SPOT, {0, 1, 0}, .position = {0, 0, -3}, .direction = {0, 0, 1}, .range = 11, .phi = 1.5707963F},
    {EFG_LIGHT_POINT, {0, 0, 1}, .position = {5, 6, 7}}};

static efg_effect *effect;
static efg_instance *instance;
static efg_feed *feed;
static efg_surroundings surroundings;

static int drop(void **state)
{
    (void)state;
    efg_feed_free(feed);
    efg_instance_free(instance);
    efg_effect_free(effect);
    return 0;
}

static void load(const char *declarations, bool keeps_light_defaults)
{
    char source[2048];
    snprintf(source, sizeof source, "%s technique {}", declarations);
    effect = efg_effect_load_memory(source, strlen(source), NULL, NULL, NULL);
    assert_non_null(effect);
    instance = efg_instance_create(effect);
    feed = efg_feed_create(effect, &(efg_feed_options){.keeps_light_defaults = keeps_light_defaults}, NULL);
    surroundings = (efg_surroundings){.time = 3,
                                      .elapsed = 0.5F,
                                      .width = 8,
                                      .height = 4,
                                      .mouse = {0.25F, 0.75F},
                                      .mouse_down = true,
                                      .camera = efg_view_of(VIEW, PROJECTION),
                                      .lights = LIGHTS,
                                      .light_count = COUNT_OF(LIGHTS),
                                      .ambient = {0.1F, 0.2F, 0.3F},
                                      .world = WORLD};
}

static void load_and_feed(const char *declarations)
{
    load(declarations, false);
    efg_feed_apply(feed, instance, &surroundings, EFG_FED_ALL);
}

static void assert_numbers(const char *path, const float *expected, size_t count)
{
    float numbers[16];
    assert_true(efg_get_floats(instance, efg_find_param(effect, path), numbers, (int)count));
    for (size_t i = 0; i < count; i++)
        if (!(numbers[i] > expected[i] - 1e-4F && numbers[i] < expected[i] + 1e-4F))
            fail_msg("number %zu of %s is %g, not %g", i, path, numbers[i], expected[i]);
}

#define ASSERT_VALUE(path, ...) \
    assert_numbers(path, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float))

static unsigned follows(const char *path)
{
    return efg_feed_follows(feed, efg_find_param(effect, path));
}

TEST(matrices_are_products_inverted_and_transposed)
{
    load_and_feed("float4x4 A : WorldViewProjection, B : WORLDVIEWINVERSE, C : WorldInverseTranspose,"
                  "D : ViewProjectionTranspose, g_mWVP, ViewToWorld, WorldToView, Bones[2], TexMatrix;");
    ASSERT_VALUE("A", 4, 0, 0, 0, 0, 6, 0, 0, 0, 0, 2.5F, 2, 2, 0, 3.75F, 5);
    ASSERT_VALUE("g_mWVP", 4, 0, 0, 0, 0, 6, 0, 0, 0, 0, 2.5F, 2, 2, 0, 3.75F, 5);
    ASSERT_VALUE("B", 0.5F, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, 0.5F, 0, -0.5F, 0, -2.5F, 1);
    ASSERT_VALUE("C", 0.5F, 0, 0, -0.5F, 0, 0.5F, 0, 0, 0, 0, 0.5F, 0, 0, 0, 0, 1);
    ASSERT_VALUE("D", 2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1.25F, 3.75F, 0, 0, 1, 5);
    ASSERT_VALUE("ViewToWorld", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1);
    assert_numbers("WorldToView", VIEW, 16);
    ASSERT_VALUE("Bones[1]", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    assert_int_equal(follows("A"), EFG_FED_OBJECT | EFG_FED_CAMERA);
    assert_int_equal(follows("TexMatrix"), EFG_FED_GUESS);
}

TEST(the_frame_and_the_camera_are_fed)
{
    load_and_feed("float A : Time, B : ElapsedTime, CameraNear, CameraFar; float2 C : ViewportPixelSize;"
                  "float3 D : MousePosition, E : Position < string Object = \"Camera\"; >; float4 F : LeftMouseDown;");
    ASSERT_VALUE("A", 3);
    ASSERT_VALUE("B", 0.5F);
    ASSERT_VALUE("C", 8, 4);
    ASSERT_VALUE("D", 0.25F, 0.75F, 3);
    ASSERT_VALUE("E", 0, 0, -5);
    ASSERT_VALUE("F", 0.25F, 0.75F, 1, 3);
    ASSERT_VALUE("CameraNear", 2);
    ASSERT_VALUE("CameraFar", 10);
}

TEST(lights_are_found_by_type_and_number_in_the_space_asked_for)
{
    load_and_feed(
        "float3 A : Position < string Object = \"PointLight1\"; >,"
        "B : Position < string Object = \"PointLight0\"; string Space = \"View\"; >,"
        "C : Position < string Object = \"PointLight0\"; string Space = \"Object\"; >,"
        "D : Direction < string Object = \"PointLight0\"; >, E : Diffuse < string Object = \"SpotLight0\"; > = 1,"
        "F : Diffuse < string Object = \"SpotLight1\"; > = 1, G : Ambient;"
        "float4x4 H : ViewProjection < string Object = \"SpotLight0\"; >;");
    ASSERT_VALUE("A", 5, 6, 7);
    ASSERT_VALUE("B", 1, 4, 5);
    ASSERT_VALUE("C", 0, 2, 0);
    ASSERT_VALUE("D", 0, -1, 0);
    ASSERT_VALUE("E", 0, 1, 0);
    ASSERT_VALUE("F", 0, 0, 0);
    ASSERT_VALUE("G", 0.1F, 0.2F, 0.3F);
    ASSERT_VALUE("H", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.1F, 1, 0, 0, 2.2F, 3);
}

TEST(lights_may_be_counted_from_one_or_lie_in_arrays)
{
    load_and_feed("float3 Light1Color, Light2Color; int NumLights;");
    ASSERT_VALUE("Light1Color", 1, 0, 0);
    ASSERT_VALUE("Light2Color", 0, 1, 0);
    ASSERT_VALUE("NumLights", 2);
    drop(NULL);
    load_and_feed("struct L { float3 Position; float Range; }; L Lights[2]; float3 LightColors[4];");
    ASSERT_VALUE("Lights", 1, 4, 0, 7, 0, 0, -3, 11);
    ASSERT_VALUE("LightColors", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
}

TEST(defaults_and_controls_are_respected)
{
    load("float3 LightColor = 0.5, Lamp : Position < string Object = \"Light0\"; > = 9, Diffuse,"
         "DarkColor < string UIName = \"Dark\"; > = 0; float Opacity = 0.25;",
         true);
    efg_feed_apply(feed, instance, NULL, EFG_FED_GUESS);
    ASSERT_VALUE("Diffuse", 1, 1, 1);
    ASSERT_VALUE("DarkColor", 0, 0, 0);
    ASSERT_VALUE("Opacity", 0.25F);
    surroundings.light_count = 0;
    efg_feed_apply(feed, instance, &surroundings, EFG_FED_LIVE);
    ASSERT_VALUE("Lamp", 9, 9, 9);
    surroundings.light_count = 1;
    efg_feed_apply(feed, instance, &surroundings, EFG_FED_LIVE);
    ASSERT_VALUE("Lamp", 1, 4, 0);
    ASSERT_VALUE("LightColor", 0.5F, 0.5F, 0.5F);
}

TEST(what_is_kept_is_fed_no_more)
{
    load("struct L { float3 Position; float Range; }; L Lights[2]; float3 LightColors[2]; float Time;", false);
    efg_feed_keep(feed, efg_find_param(effect, "Lights[0]"));
    efg_feed_keep(feed, efg_find_param(effect, "LightColors[1]"));
    efg_feed_keep(feed, 0);
    efg_feed_apply(feed, instance, &surroundings, EFG_FED_LIGHTS);
    ASSERT_VALUE("Lights", 0, 0, 0, 0, 0, 0, -3, 11);
    ASSERT_VALUE("LightColors", 1, 0, 0, 0, 0, 0);
    ASSERT_VALUE("Time", 0);
    assert_int_equal(follows("Lights[0].Range") | follows("LightColors[1]"), 0);
    assert_int_equal(follows("Lights"), EFG_FED_LIGHTS);
    assert_int_equal(efg_feed_follows(feed, 0), EFG_FED_LIGHTS | EFG_FED_FRAME);
}

TEST(an_element_of_a_member_is_kept_alone)
{
    load("struct L { float3 Position; float3 LightColors[2]; }; L Lights[2];", false);
    efg_feed_keep(feed, efg_find_param(effect, "Lights[1].LightColors[0]"));
    assert_int_equal(follows("Lights[1].LightColors[0]"), 0);
    assert_int_equal(follows("Lights[1].LightColors[1]"), EFG_FED_LIGHTS);
    assert_int_equal(follows("Lights[0].LightColors[0]"), EFG_FED_LIGHTS);
    assert_int_equal(follows("Lights[1].Position"), EFG_FED_LIGHTS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(matrices_are_products_inverted_and_transposed, drop),
        cmocka_unit_test_teardown(the_frame_and_the_camera_are_fed, drop),
        cmocka_unit_test_teardown(lights_are_found_by_type_and_number_in_the_space_asked_for, drop),
        cmocka_unit_test_teardown(lights_may_be_counted_from_one_or_lie_in_arrays, drop),
        cmocka_unit_test_teardown(defaults_and_controls_are_respected, drop),
        cmocka_unit_test_teardown(what_is_kept_is_fed_no_more, drop),
        cmocka_unit_test_teardown(an_element_of_a_member_is_kept_alone, drop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
