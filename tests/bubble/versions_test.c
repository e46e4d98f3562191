/* examples/bubble: its assembly, its HLSL and its fixed-function stages, held to each other. */
#include "support/test.h"

#include <effigy/scene.h>
#include <stdlib.h>

enum { WIDTH = 240, HEIGHT = 120, PIXELS = WIDTH * HEIGHT, CLOSE = 4 };

typedef struct Version {
    const char *technique;
    bool fixed_vertex, fixed_pixel, still;
} Version;

typedef struct Picture {
    uint8_t pixels[PIXELS][4];
} Picture;

static efg_log messages;
static efg_device *device;
static efg_texture *target;
static efg_scene *scene;

static void choose(efg_instance *instance, Version version)
{
    const efg_effect *effect = efg_instance_effect(instance);
    efg_param heights = efg_find_param(effect, "Heights");
    assert_true(efg_set_technique(instance, efg_find_technique(effect, version.technique)));
    assert_true(efg_set_bool(instance, efg_find_param(effect, "UseVertexShader"), !version.fixed_vertex));
    assert_true(efg_set_bool(instance, efg_find_param(effect, "UsePixelShader"), !version.fixed_pixel));
    assert_true(efg_copy_value(instance, heights, efg_defaults(effect), heights));
    if (!version.still)
        return;
    /* All that the fixed-function stage cannot do: the waves, the film's drift and Fresnel. */
    assert_true(efg_set_vector(instance, heights, (float[4]){0}));
    assert_true(efg_set_float(instance, efg_find_param(effect, "Age"), 0));
    assert_true(efg_set_floats(instance, efg_find_param(effect, "Opacity"), (float[]){0.5F, 0}, 2));
}

static Picture draw(Version version, double time)
{
    assert_true(efg_scene_update(scene, time));
    for (efg_entity entity = 0; (entity = efg_next_entity(scene, entity));) {
        efg_entity_info info = efg_describe_entity(scene, entity);
        if (strncmp(info.name, "bubble", strlen("bubble")) == 0)
            choose(efg_material_instance(info.drawable->material), version);
    }
    Picture picture;
    assert_true(efg_scene_draw(scene, NULL));
    assert_true(efg_read_pixels((efg_surface){.texture = target}, (efg_rect){0}, EFG_FORMAT_A8B8G8R8, picture.pixels));
    assert_string_equal(efg_log_text(&messages), "");
    return picture;
}

static int count_differences(Version first, Version second, double time)
{
    Picture a = draw(first, time), b = draw(second, time);
    int count = 0;
    for (int i = 0; i < PIXELS; i++) {
        bool differs = false;
        for (int channel = 0; channel < 3; channel++)
            differs |= abs(a.pixels[i][channel] - b.pixels[i][channel]) > CLOSE;
        count += differs;
    }
    return count;
}

/* The assembly's sines are a series, which may move an edge across a sample here and there. */
static void assert_alike(Version first, Version second, double time)
{
    assert_in_range(count_differences(first, second, time), 0, PIXELS / 1000);
}

TEST(assembly_and_hlsl_agree)
{
    assert_alike((Version){.technique = "Assembly"}, (Version){.technique = "Hlsl"}, 0);
    assert_alike((Version){.technique = "Assembly"}, (Version){.technique = "Hlsl"}, 2.6);
}

TEST(texture_stages_do_what_the_pixel_shaders_do)
{
    assert_alike((Version){"Assembly", .fixed_pixel = true}, (Version){.technique = "Hlsl"}, 1);
    assert_alike((Version){"Hlsl", .fixed_pixel = true}, (Version){.technique = "Assembly"}, 1);
}

TEST(the_fixed_vertex_stage_draws_a_bubble_with_no_waves)
{
    assert_true(count_differences((Version){"Hlsl", .fixed_vertex = true}, (Version){.technique = "Hlsl"}, 0) >
                PIXELS / 10);
    assert_alike((Version){"Assembly", .fixed_vertex = true, .still = true}, (Version){"Hlsl", .still = true}, 0);
    assert_alike((Version){"Hlsl", true, true, true}, (Version){"Assembly", .still = true}, 0);
}

static int start(void **state)
{
    (void)state;
    device = efg_device_create(&(efg_device_options){.log = &messages});
    assert_non_null(device);
    target = efg_texture_create(device, &(efg_image){.width = WIDTH, .height = HEIGHT},
                                &(efg_texture_options){.target = true});
    scene = efg_scene_load(device, SOURCE_FOLDER "/examples/bubble/scene.lua", &(efg_scene_options){.log = &messages});
    assert_string_equal(efg_log_text(&messages), "");
    return !efg_set_targets(device, &(efg_targets){.colors = {{.texture = target}}});
}

static int end(void **state)
{
    (void)state;
    efg_scene_destroy(scene);
    efg_device_destroy(device);
    efg_log_free(&messages);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(assembly_and_hlsl_agree),
        cmocka_unit_test(texture_stages_do_what_the_pixel_shaders_do),
        cmocka_unit_test(the_fixed_vertex_stage_draws_a_bubble_with_no_waves),
    };
    return cmocka_run_group_tests(tests, start, end);
}
