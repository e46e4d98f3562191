#include "scene/stage.h"

#include <math.h>
#include <stdio.h>

Stage stage;

static int open_on(efg_api api)
{
    stage.device = efg_device_create(&(efg_device_options){.api = api, .software = true, .log = &stage.log});
    if (!stage.device)
        return 1;
    stage.target = efg_texture_create(stage.device, &(efg_image){.width = SIDE, .height = SIDE},
                                      &(efg_texture_options){.target = true});
    return !efg_set_targets(stage.device, &(efg_targets){.colors = {{.texture = stage.target}}});
}

int open_stage(void **state)
{
    (void)state;
    return open_on(EFG_API_GL);
}

int open_stage_on_es(void **state)
{
    (void)state;
    return open_on(EFG_API_GLES);
}

static void clear_stage(void)
{
    efg_scene_destroy(stage.scene);
    stage.scene = NULL;
    efg_log_free(&stage.log);
}

int close_stage(void **state)
{
    (void)state;
    clear_stage();
    efg_device_destroy(stage.device);
    return 0;
}

efg_scene *empty_scene(void)
{
    clear_stage();
    return stage.scene = efg_scene_create(stage.device, &(efg_scene_options){.log = &stage.log});
}

efg_scene *try_scene_with(const char *path, efg_resources_options resources)
{
    clear_stage();
    return stage.scene = efg_scene_load(stage.device, path, &(efg_scene_options){&stage.log, resources, NULL});
}

efg_scene *try_scene_file(const char *path)
{
    return try_scene_with(path, (efg_resources_options){0});
}

efg_scene *try_scene(const char *lua)
{
    keep_seed("scene", lua, strlen(lua));
    return try_scene_file(scratch_file("scene.lua", lua));
}

efg_scene *load_scene(const char *format, ...)
{
    char lua[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(lua, sizeof lua, format, arguments);
    va_end(arguments);
    try_scene(lua);
    assert_string_equal(efg_log_text(&stage.log), "");
    assert_non_null(stage.scene);
    return stage.scene;
}

void take_picture(double time, const char *target, Picture *picture)
{
    bool is_drawn = efg_scene_update(stage.scene, time) && efg_scene_draw(stage.scene, NULL);
    assert_string_equal(efg_log_text(&stage.log), "");
    assert_true(is_drawn);
    efg_texture *texture = target ? NULL : stage.target;
    for (int i = 0; target && efg_scene_target_at(stage.scene, i).name; i++)
        if (strcmp(efg_scene_target_at(stage.scene, i).name, target) == 0)
            texture = efg_scene_target_at(stage.scene, i).texture;
    assert_true(efg_read_pixels((efg_surface){.texture = texture}, (efg_rect){0}, EFG_FORMAT_A32B32G32R32F, picture));
}

void assert_near(double actual, double expected, double tolerance)
{
    if (!(fabs(actual - expected) <= tolerance))
        fail_msg("%g is not within %g of %g", actual, tolerance, expected);
}

void assert_three(const float *actual, double x, double y, double z, double tolerance)
{
    if (!(fabs(actual[0] - x) <= tolerance && fabs(actual[1] - y) <= tolerance && fabs(actual[2] - z) <= tolerance))
        fail_msg("(%g, %g, %g) is not within %g of (%g, %g, %g)", actual[0], actual[1], actual[2], tolerance, x, y, z);
}

int count_differing(const Picture *a, const Picture *b, float absolute, float relative)
{
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const float *first = a->at[i / SIDE][i % SIDE], *second = b->at[i / SIDE][i % SIDE];
        bool differs = false;
        for (int channel = 0; channel < 3; channel++)
            differs |= !(fabsf(first[channel] - second[channel]) <= absolute + relative * fabsf(second[channel]));
        count += differs;
    }
    return count;
}

int count_above(const Picture *picture, float level)
{
    static const Picture BLACK;
    return count_differing(picture, &BLACK, level, 0);
}
