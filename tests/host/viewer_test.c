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
static void fail_each_allocation(const char *source)
{
    efg_instance *instance = instance_of(source);
    for (int allowed = 0, left = -1; left < 0; allowed++) {
        Budget budget = {.left = allowed, .fails_once = true};
        efg_log log = {0};
        efg_viewer_options options = {.load.allocator = budget_allocator(&budget), .log = &log};
        efg_viewer *viewer = efg_viewer_create(rig.device, efg_instance_effect(instance), NULL, &options);
        bool drawn = viewer && efg_viewer_draw(viewer);
        efg_viewer_destroy(viewer);
        left = budget.left;
        assert_true(drawn || (left < 0 && log.errors));
        assert_int_equal(budget.held, 0);
        efg_log_free(&log);
    }
    efg_instance_free(instance);
}

TEST(running_out_of_memory_leaks_nothing)
{
    fail_each_allocation(SOURCE);
    fail_each_allocation("float4 fill() : COLOR { return 1; } texture A, B < string Function = \"fill\"; >;"
                         "sampler S = sampler_state { Texture = <B>; }, Lacking;"
                         "float4 look() : COLOR { return tex2D(S, 0) + tex3D(Lacking, 0); }"
                         "technique { pass < string Script = \"RenderColorTarget=A; Draw=Buffer;\"; >"
                         "{ PixelShader = compile ps_2_0 look(); } }");
}

static void write_red_picture(const char *name)
{
    efg_blob png;
    assert_true(efg_encode_png(&(efg_image){.width = 1, .height = 1, .data = "\xFF\0\0\xFF"}, &png, NULL));
    assert_true(efg_write_file(scratch_path(name), png.data, png.size, NULL));
    efg_blob_free(&png);
}

static void note_read(void *user, const char *path)
{
    *(int *)user += strstr(path, "outside") != NULL;
}

/* Whether the file opens with reads kept to the folder `inside`, and then shows the red picture. */
static bool shows_red(const char *name, const char *text)
{
    int strays = 0;
    efg_file_reader reader = {
        .folders = (const char *[]){scratch_path("inside"), NULL}, .on_read = note_read, .user = &strays};
    efg_viewer *viewer = efg_viewer_open(rig.device, scratch_file(name, text),
                                         &(efg_viewer_options){.load.reader = reader, .computes_textures = true});
    clear_to(0, 0, 0, 0);
    assert_true(!viewer || efg_viewer_draw(viewer));
    efg_viewer_destroy(viewer);
    assert_int_equal(strays, 0);
    Color color = read_pixel(surface_of(rig.target), 0, 0);
    return color.at[0] == 1 && color.at[1] == 0;
}

#define SHOWING(file) \
    "texture T < string ResourceName = \"" file "\"; >; sampler S = sampler_state { Texture = <T>; };" \
    "float4 look() : COLOR { return tex2D(S, 0); } technique { pass { PixelShader = compile ps_2_0 look(); } }\n"
#define DESCRIBING(effect, file) \
    "<Effect name='" effect "'><Variables><texture value='" file "'>T</texture></Variables></Effect>"

TEST(every_read_keeps_to_the_folders_of_the_reader)
{
    write_red_picture("inside/red.png");
    write_red_picture("outside/red.png");
    scratch_file("outside/fill.h", "float4 fill() : COLOR { return float4(1, 0, 0, 1); }");
    assert_true(shows_red("inside/a.fx", SHOWING("red.png")));
    assert_false(shows_red("outside/a.fx", SHOWING("../inside/red.png")));
    assert_false(shows_red("inside/b.fx", SHOWING("../outside/red.png")));
    assert_false(shows_red("inside/c.fx", "#ifdef PROCEDURAL\n#include \"../outside/fill.h\"\n#endif\n" SHOWING("no")));
    assert_true(shows_red("inside/a.xml", DESCRIBING("b.fx", "red.png")));
    assert_false(shows_red("inside/a.xml", DESCRIBING("b.fx", "../outside/red.png")));
    assert_false(shows_red("inside/a.xml", DESCRIBING("../outside/a.fx", "red.png")));
    assert_false(shows_red("outside/a.xml", DESCRIBING("../inside/a.fx", "../inside/red.png")));
    assert_false(shows_red("outside/a.lua", "return {}"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(settings_and_values_change_between_frames),
        RIG_TEST(running_out_of_memory_leaks_nothing),
        RIG_TEST(every_read_keeps_to_the_folders_of_the_reader),
    };
    return RUN_ON_EACH_DEVICE(tests);
}
