/* The viewport: its keys, the camera and the lights, the probe, and scenes. */
#include "driver.h"

/* Green as it is; with no pixel shader it has the vertex shader's red, and with no vertex shader it has no green. */
static const char SOLID[] =
    "float4x4 Transform : WorldViewProjection;\n"
    "float4 place(float4 position : POSITION, out float4 color : COLOR0, out float mark : TEXCOORD3) : POSITION\n"
    "{ color = float4(1, 0, 0, 1); mark = 7; return mul(position, Transform); }\n"
    "float4 shade(float mark : TEXCOORD3) : COLOR { return float4(0, mark > 6, 0.4, 1); }\n"
    "float4 blue() : COLOR { return float4(0, 0, 1, 1); }\n"
    "technique Green { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }\n"
    "technique Blue { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 blue(); } }\n";

static void open_solid(void)
{
    OPEN_STUDIO(scratch_file("solid.fx", SOLID));
    WAIT_FOR(picture_is(0x00FF66));
}

static void choose(const char *list, guint index)
{
    gtk_drop_down_set_selected(GTK_DROP_DOWN(widget(list)), index);
}

TEST(v_and_p_switch_the_shaders)
{
    open_solid();
    xdotool("key p");
    WAIT_FOR(picture_is(0xFF0000));
    xdotool("key p v");
    WAIT_FOR(picture_is(0x000066));
    xdotool("key v");
    WAIT_FOR(picture_is(0x00FF66));
}

TEST(v_and_p_set_the_switches_of_effects)
{
    scratch_file("switched.fx",
                 "bool UseVertexShader = true, UsePixelShader = true;\n" FLAT("UseVertexShader, UsePixelShader, 1"));
    OPEN_STUDIO(scratch_file("switched.lua", "return { entities = { { mesh = 'cube', material = 'switched.fx' },\n"
                                             "{ camera = {}, position = { 0, 0, -5 } } } }\n"));
    WAIT_FOR(picture_is(0xFFFFFF));
    xdotool("key v");
    WAIT_FOR(picture_is(0x00FFFF));
    xdotool("key v p");
    WAIT_FOR(picture_is(0xFF00FF));
    open_file(app, scratch_path("switched.fx"));
    WAIT_FOR(picture_is(0xFFFFFF));
    xdotool("key v");
    WAIT_FOR(picture_is(0x00FFFF));
}

TEST(loose_shaders_open_as_a_pair)
{
    g_autofree char *pixel = g_strconcat(
        scratch_file("loose.hlsl", "float4 teal() : COLOR { return float4(0, 0.4, 0.4, 1); }\n"), ":teal", NULL);
    OPEN_STUDIO("--vs", scratch_file("loose.vsh", "vs_3_0\ndcl_position v0\ndcl_position o0\nm4x4 o0, v0, c0\n"),
                "--ps", pixel);
    WAIT_FOR(picture_is(0x006666) && shows("source", "teal()"));
}

TEST(enter_stops_and_space_steps)
{
    OPEN_STUDIO(scratch_file("clock.fx", "float Now : Time;\n" FLAT("frac(Now * 12), 1, 0")));
    WAIT_FOR(app->stage.settings.time > 1.1F);
    xdotool("key Return");
    WAIT_FOR(shows("status", "Paused"));
    app->stage.settings.time = 0;
    xdotool("key space");
    WAIT_FOR(picture_is(0x33FF00));
    xdotool("key space");
    WAIT_FOR(picture_is(0x66FF00));
    xdotool("key Return");
    WAIT_FOR(app->stage.settings.time > 0.1F);
}

TEST(plain_keys_are_for_the_viewport_alone)
{
    open_solid();
    show_source(app, subject_path(app), 1, 1);
    xdotool("key slash slash v p space Escape Return");
    WAIT_FOR(shows("source", "//vp \n"));
    assert_true(app->is_playing && !app->is_closed && !find_widget("Discard") && picture_is(0x00FF66));
    xdotool("key ctrl+s");
    click("viewport");
    xdotool("key Escape");
    WAIT_FOR(app->is_closed);
}

TEST(alt_enter_fills_the_screen)
{
    open_solid();
    xdotool("key alt+Return");
    WAIT_FOR(gtk_widget_get_width(widget("viewport")) == gtk_widget_get_width(GTK_WIDGET(app->window)));
    xdotool("key alt+Return");
    widget("source");
}

TEST(f2_changes_the_display)
{
    open_solid();
    xdotool("key F2");
    choose("size", 1);
    choose("samples", 1);
    choose("api", EFG_API_GLES);
    choose("device", 1);
    click("Apply");
    WAIT_FOR(shows("status", "256×256") && picture_is(0x00FF66));
    assert_int_equal(efg_describe_device(app->stage.device).api, EFG_API_GLES);

    save_screenshot(app, scratch_path("shot.png"));
    efg_bitmap shot;
    assert_true(efg_bitmap_load(scratch_path("shot.png"), NULL, &shot, NULL));
    const uint32_t *pixels = shot.image.data;
    assert_int_equal(pixels[128 * 256 + 128], 0xFF66FF00);
    for (int i = 0; i < 256 * 256; i++) /* with no multisampling, edges are hard */
        assert_true(pixels[i] == pixels[0] || pixels[i] == 0xFF66FF00);
    efg_bitmap_free(&shot);
}

TEST(a_failure_to_draw_is_a_message)
{
    open_solid();
    set_display(app, (Display){.width = 1 << 20, .height = 1 << 20});
    WAIT_FOR(shows("messages", "1048576"));
    assert_true(picture_is(0x00FF66));
    set_display(app, (Display){0});
    choose("techniques", 1);
    WAIT_FOR(picture_is(0x0000FF));
}

/* Until a frame has been timed, it counts as slow. */
static void open_to_first_picture(const char *path)
{
    open_file(app, path);
    WAIT_FOR(app->stage.pixels);
}

TEST(a_draft_gives_way_to_the_full_picture)
{
    const char *path = scratch_file("sized.fx", "float2 Size : ViewportPixelSize;\n" FLAT("Size == float2(90, 60), 1"));
    OPEN_STUDIO("--size", "90x60");
    open_to_first_picture(path);
    assert_true(app->stage.is_draft && cairo_image_surface_get_width(app->stage.pixels) < 90);
    WAIT_FOR(picture_is(0xFFFFFF) && shows("status", "90×60  ·  frame"));

    open_to_first_picture(path);
    save_screenshot(app, scratch_path("full.png"));
    efg_bitmap shot;
    assert_true(efg_bitmap_load(scratch_path("full.png"), NULL, &shot, NULL));
    assert_int_equal(shot.image.width, 90);
    assert_int_equal(*(const uint32_t *)shot.image.data, 0xFFFFFFFF);
    efg_bitmap_free(&shot);
}

TEST(a_draft_leaves_the_settings_of_a_scene)
{
    OPEN_STUDIO(NULL);
    open_to_first_picture(scratch_file("shaded.lua", "return { shadows = { size = 512 }, entities = {} }\n"));
    assert_true(app->stage.is_draft);
    const efg_scene_settings *settings = efg_scene_settings_of(describe_stage(app).scene);
    assert_int_equal(settings->shadow_size, 512);
    assert_int_equal(settings->filtering, EFG_FILTERING_ANISOTROPIC);
}

static bool covers(double x, double y)
{
    return is_near(color_at(widget("viewport"), x, y), 0x00FF66);
}

TEST(the_camera_orbits_pans_and_zooms)
{
    open_solid();
    Eye before = current_eye(app);
    drag(widget("viewport"), 1, 0.3, 0.5, 0.7, 0.5);
    WAIT_FOR(current_eye(app).orbit.eye[0] < -1);
    assert_float_equal(current_eye(app).distance, before.distance, 1e-4);
    assert_true(covers(0.5, 0.75));
    xdotool("click --repeat 10 --delay 1 5");
    WAIT_FOR(!covers(0.5, 0.75) && covers(0.5, 0.5));
    drag(widget("viewport"), 3, 0.5, 0.5, 0.8, 0.75);
    WAIT_FOR(covers(0.8, 0.75) && !covers(0.5, 0.5));
}

TEST(techniques_and_meshes_are_chosen)
{
    open_solid();
    open_file(app, scratch_file("frame.obj", "v -1 -1 0\nv -0.5 -1 0\nv -1 1 0\nv 1 1 0\nv 0.5 1 0\nv 1 -1 0\n"
                                             "f 1 2 3\nf 4 5 6\nf 3 2 1\nf 6 5 4\n"));
    WAIT_FOR(!covers(0.5, 0.5) && shows("meshes", "frame.obj"));
    choose("meshes", 1 + EFG_SHAPE_CUBE);
    choose("techniques", 1);
    WAIT_FOR(picture_is(0x0000FF) && shows("status", "1 draw"));
}

TEST(a_light_is_dragged)
{
    OPEN_STUDIO(scratch_file(
        "lit.fx", "float3 LightPosition : LightPosition;\n" FLAT("LightPosition.x > 0, LightPosition.x < 0, 0")));
    WAIT_FOR(picture_is(0x00FF00));
    Handle handles[MAX_HANDLES];
    assert_int_equal(find_handles(app, handles), EFG_VIEWER_LIGHTS);
    GtkWidget *area = widget("viewport");
    double aspect = (double)gtk_widget_get_width(area) / gtk_widget_get_height(area);
    drag(area, 1, 0.5 + handles[0].x / aspect, 0.5 + handles[0].y, 0.8, 0.3);
    WAIT_FOR(picture_is(0xFF0000));
    assert_false(app->stage.settings.has_camera);
}

TEST(a_click_probes_the_pixel)
{
    OPEN_STUDIO(scratch_file("probed.fx", "float Knob = 0.25;\nfloat4 shade() : COLOR\n{\n float twice = Knob * 2;\n"
                                          " return float4(twice, twice + Knob, 0, 1);\n}\n" TECHNIQUE));
    WAIT_FOR(picture_is(0x80BF00));
    click("viewport");
    WAIT_FOR(shows("probe", "twice = 0.5") && shows("probe", "0.5, 0.75, 0, 1"));
    widget("Draw 1: probed.fx, Only, pass 0 (written)");
}

TEST(a_click_picks_an_entity_of_a_scene)
{
    scratch_file("paint.fx", "float4x4 Transform : WorldViewProjection;\nfloat Knob = 1;\n"
                             "float4 place(float4 p : POSITION) : POSITION { return mul(p, Transform); }\n"
                             "float4 shade() : COLOR { return float4(Knob, 0, 1, 1); }\n"
                             "technique { pass { VertexShader = compile vs_2_0 place();\n"
                             "PixelShader = compile ps_2_0 shade(); } }\n");
    OPEN_STUDIO(scratch_file("pair.lua",
                             "return { entities = {\n"
                             "{ camera = { height = 4 }, position = { 0, 0, -5 } },\n"
                             "{ name = 'left', mesh = 'cube', position = { -1.2, 0, 0 }, material = 'paint.fx' },\n"
                             "{ name = 'right', mesh = 'cube', position = { 1.2, 0, 0 },\n"
                             "  material = { effect = 'paint.fx', values = { Knob = 0.2 } } } } }\n"));
    GtkWidget *area = widget("viewport");
    WAIT_FOR(is_near(color_at(area, 0.25, 0.5), 0xFF00FF) && is_near(color_at(area, 0.75, 0.5), 0x3300FF));
    assert_true(widget("left") && widget("right"));
    click_at(area, 0.75, 0.55);
    WAIT_FOR(shows("Knob", "0.2"));
    assert_string_equal(selected_owner(app), "right");
    gtk_range_set_value(GTK_RANGE(part_of("Knob", GTK_TYPE_SCALE)), 0.6);
    WAIT_FOR(is_near(color_at(area, 0.75, 0.5), 0x9900FF));
    assert_true(is_near(color_at(area, 0.25, 0.5), 0xFF00FF));

    g_autoptr(GString) source = g_string_new(contents_of(scratch_path("paint.fx")));
    g_string_replace(source, "Knob, 0, 1", "Knob, 1, 0", 1);
    scratch_file("paint.fx", source->str);
    WAIT_FOR(is_near(color_at(area, 0.75, 0.5), 0x99FF00));
    run_action(app, "undo");
    WAIT_FOR(is_near(color_at(area, 0.75, 0.5), 0x33FF00));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(v_and_p_switch_the_shaders),
        STUDIO_TEST(v_and_p_set_the_switches_of_effects),
        STUDIO_TEST(loose_shaders_open_as_a_pair),
        STUDIO_TEST(enter_stops_and_space_steps),
        STUDIO_TEST(plain_keys_are_for_the_viewport_alone),
        STUDIO_TEST(alt_enter_fills_the_screen),
        STUDIO_TEST(f2_changes_the_display),
        STUDIO_TEST(a_failure_to_draw_is_a_message),
        STUDIO_TEST(a_draft_gives_way_to_the_full_picture),
        STUDIO_TEST(a_draft_leaves_the_settings_of_a_scene),
        STUDIO_TEST(the_camera_orbits_pans_and_zooms),
        STUDIO_TEST(techniques_and_meshes_are_chosen),
        STUDIO_TEST(a_light_is_dragged),
        STUDIO_TEST(a_click_probes_the_pixel),
        STUDIO_TEST(a_click_picks_an_entity_of_a_scene),
    };
    return cmocka_run_group_tests(tests, start_server, NULL);
}
