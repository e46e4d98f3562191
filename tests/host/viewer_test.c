/* The viewer as a program holds it from frame to frame. tests/apps has what `effigy render` shows of it. */
#include "render/rig.h"

#include <effigy/viewer.h>

static const char SOURCE[] =
    "float4x4 Transform : WorldViewProjection; float Time, Opacity; texture T; sampler S = sampler_state { Texture = "
    "<T>; };"
    "float4 move(float4 place : POSITION) : POSITION { return mul(place, Transform); }"
    "float4 shade() : COLOR { return float4(Time, Opacity, 0, 1); } float4 look() : COLOR { return tex2D(S, 0); }"
    "technique Solid { pass { VertexShader = compile vs_2_0 move(); PixelShader = compile ps_2_0 shade(); } }"
    "technique Flat { pass { PixelShader = compile ps_2_0 look(); } }";

TEST(settings_and_values_change_between_frames)
{
    efg_viewer *viewer = efg_viewer_open(rig.device, scratch_file("a.fx", SOURCE), NULL);
    efg_viewer_settings *settings = efg_viewer_settings_of(viewer);
    efg_viewer_info info = efg_describe_viewer(viewer);
    const efg_effect *effect = efg_instance_effect(info.instance);
    settings->time = 0.25F;
    efg_set_render_state(rig.device, EFG_RS_COLORWRITEENABLE, 0);
    assert_true(efg_viewer_draw(viewer));
    assert_pixel(rig.target, 2, 2, RGBA(0.25F, 1, 0, 1));
    assert_int_equal(efg_get_render_state(rig.device, EFG_RS_COLORWRITEENABLE), 0);
    assert_ptr_equal(efg_get_targets(rig.device).colors[0].texture, rig.target);

    settings->time = 0.75F;
    settings->samples = 1;
    efg_set_float(info.instance, efg_find_param(effect, "Opacity"), 0.5F);
    assert_true(efg_viewer_draw(viewer));
    assert_pixel(rig.target, 2, 2, RGBA(0.75F, 0.5F, 0, 1));
    assert_pixel(rig.target, 0, 0, RGBA(0.2F, 0.2F, 0.24F, 1));

    settings->technique = 1;
    efg_texture *texture =
        make_texture((efg_image){.width = 1, .height = 1, .data = "\0\0\xFF\xFF"}, (efg_texture_options){0});
    assert_true(efg_viewer_set_texture(viewer, efg_find_param(effect, "T"), 0, texture, NULL) &&
                efg_viewer_draw(viewer));
    assert_pixel(rig.target, 0, 0, RGBA(0, 0, 1, 1));
    assert_ptr_equal(efg_viewer_get_texture(viewer, efg_find_param(effect, "S")), texture);
    assert_int_equal(efg_describe_viewer(viewer).draws, 1);
    efg_viewer_destroy(viewer);
}

/* A device holds the effects that it has drawn with, so only the viewer's own memory is counted. */
TEST(running_out_of_memory_leaks_nothing)
{
    efg_instance *instance = instance_of(SOURCE);
    bool drawn = false;
    for (int allowed = 0; !drawn; allowed++) {
        Budget budget = {.left = allowed};
        efg_viewer *viewer = efg_viewer_create(rig.device, efg_instance_effect(instance), NULL,
                                               &(efg_viewer_options){.load.allocator = budget_allocator(&budget)});
        drawn = viewer && efg_viewer_draw(viewer);
        efg_viewer_destroy(viewer);
        assert_int_equal(budget.held, 0);
        assert_true(allowed < 100);
    }
    efg_instance_free(instance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(settings_and_values_change_between_frames),
        RIG_TEST(running_out_of_memory_leaks_nothing),
    };
    return RUN_ON_EACH_DEVICE(tests);
}
