/* The parameter panel, presets and the texture inspector. */
#include "driver.h"

#define KNOB \
    "float Knob < string UIName = \"Warmth\"; float UIMin = 0; float UIMax = 0.8; float UIStep = 0.2; > = 0.2;\n"
#define TEXTURED \
    "texture Skin < string TextureType = \"2D\"; >;\n" \
    "sampler SkinSampler = sampler_state { Texture = <Skin>; };\n"

static void type_into(GtkWidget *entry, const char *text)
{
    gtk_widget_grab_focus(entry);
    xdotool("type '%s'", text);
    xdotool("key Return");
}

static void expand(const char *name)
{
    gtk_expander_set_expanded(GTK_EXPANDER(widget(name)), true);
}

static bool has_ink(GtkWidget *button)
{
    bool differs = false;
    for (int step = 4; step < 16; step++)
        differs |= color_at(button, 0.5, step / 20.0) != color_at(button, 0.5, 0.15);
    return differs;
}

TEST(a_slider_changes_the_pixels_and_undoes)
{
    OPEN_STUDIO(scratch_file("knob.fx", KNOB FLAT("Knob, 0, 1")));
    WAIT_FOR(picture_is(0x3300FF) && shows("Knob", "Warmth|0.2"));
    drag(part_of("Knob", GTK_TYPE_SCALE), 1, 0.25, 0.5, 0.72, 0.5);
    WAIT_FOR(picture_is(0x9900FF) && shows("Knob", "0.6"));
    xdotool("key ctrl+z");
    WAIT_FOR(picture_is(0x3300FF));
    xdotool("key ctrl+shift+z");
    WAIT_FOR(picture_is(0x9900FF));
    scratch_file("knob.fx", "float Added = 1;\n" KNOB FLAT("Knob, Added, 0"));
    WAIT_FOR(picture_is(0x99FF00) && find_widget("Added"));
    GtkWidget *reset = part_of("Knob", GTK_TYPE_BUTTON);
    WAIT_FOR(has_ink(reset));
    click_at(reset, 0.5, 0.5);
    WAIT_FOR(picture_is(0x33FF00));
}

TEST(controls_suit_their_parameters)
{
    OPEN_STUDIO(scratch_file("kinds.fx", "bool Lit;\nfloat3 Paint < string UIWidget = \"Color\"; > = {1, 0, 0};\n"
                                         "struct Layer { float weight; };\nLayer Layers[2] = {{1}, {1}};\n"
                                         "float2 Size : ViewportPixelSize;\n" FLAT(
                                             "Paint * Layers[1].weight + float3(0, 0, Lit) * sign(Size.x)")),
                "--size", "64x48");
    WAIT_FOR(picture_is(0xFF0000));
    click_at(part_of("Lit", GTK_TYPE_SWITCH), 0.5, 0.5);
    WAIT_FOR(picture_is(0xFF00FF));
    GtkWidget *picker = part_of("Paint", GTK_TYPE_COLOR_BUTTON);
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(picker), &(GdkRGBA){0, 1, 0, 1});
    g_signal_emit_by_name(picker, "color-set");
    WAIT_FOR(picture_is(0x00FFFF));
    expand("Layers");
    expand("[1]");
    type_into(part_of("Layers[1].weight", GTK_TYPE_ENTRY), "0.4");
    WAIT_FOR(picture_is(0x0066FF));
    type_into(part_of("Layers[1].weight", GTK_TYPE_ENTRY), "x");
    WAIT_FOR(g_str_equal(text_of(widget("Layers[1].weight")), "weight|0.4"));
    assert_null(find_widget("Size"));
    expand("Set by the engine");
    WAIT_FOR(shows("Size", "64   48"));
    run_action(app, "reset");
    WAIT_FOR(picture_is(0xFF0000));
    run_action(app, "undo");
    WAIT_FOR(picture_is(0x0066FF));
}

TEST(enable_chooses_what_stands_first)
{
    OPEN_STUDIO(scratch_file("enable.fx", "float Shown < string Enable = \"true\"; > = 1;\nfloat Plain = 1;\n"
                                          "float Off < string Enable = \"false\"; > = 1;\n" FLAT("Shown, Plain, Off")));
    widget("Shown");
    assert_true(!find_widget("Plain") && !find_widget("Off"));
    expand("Other parameters");
    assert_true(widget("Plain") && widget("Off"));
}

/* As GTK does at the end of a drag from another program. */
static void drop(GtkWidget *target, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_auto(GValue) files = G_VALUE_INIT;
    g_value_take_boxed(g_value_init(&files, GDK_TYPE_FILE_LIST), gdk_file_list_new_from_array(&file, 1));
    gboolean is_taken = false;
    for (; !is_taken; target = gtk_widget_get_parent(target)) {
        g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(target);
        for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
            g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
            if (GTK_IS_DROP_TARGET(controller))
                g_signal_emit_by_name(controller, "drop", &files, 0.0, 0.0, &is_taken);
        }
    }
}

TEST(a_texture_goes_to_the_slot_that_it_is_dropped_on)
{
    OPEN_STUDIO(NULL);
    drop(widget("Examples"),
         scratch_file("slots.fx", "sampler First, Second;\n" FLAT("tex2D(First, 0).r, tex2D(Second, 0).g, 0")));
    drop(part_of("First", GTK_TYPE_DRAWING_AREA), scratch_image("first.png", 0x404040));
    drop(part_of("Second", GTK_TYPE_DRAWING_AREA), scratch_image("second.png", 0x808080));
    WAIT_FOR(picture_is(0x408000));
}

TEST(assembly_has_a_slot_for_each_unit_that_the_technique_reads)
{
    OPEN_STUDIO(scratch_file("units.fx",
                             "technique { pass { PixelShader = asm { ps_1_1\n tex t1\n mov r0, t1 }; } }\n"
                             "technique { pass { PixelShader = asm { ps_1_1\n tex t0\n mov r0, t0 }; } }\n"));
    widget("s1");
    assert_null(find_widget("s0"));
    drop(widget("viewport"), scratch_image("unit.png", 0x204080));
    WAIT_FOR(picture_is(0x204080));
}

TEST(a_dropped_texture_is_used_and_followed)
{
    OPEN_STUDIO(scratch_file("skin.fx", TEXTURED FLAT("tex2D(SkinSampler, 0.5).rgb")));
    widget("Skin");
    drop(widget("viewport"), scratch_image("skin.png", 0x204080));
    WAIT_FOR(picture_is(0x204080) && shows("Skin", "skin.png"));
    WAIT_FOR(is_near(color_at(part_of("Skin", GTK_TYPE_DRAWING_AREA), 0.5, 0.5), 0x204080));
    scratch_image("skin.png", 0x802040);
    WAIT_FOR(picture_is(0x802040));
    open_file(app, scratch_path("absent.png"));
    WAIT_FOR(shows("messages", "absent.png"));
    assert_true(picture_is(0x802040));
}

TEST(a_preset_holds_values_textures_and_macros)
{
    const char *preset = scratch_path("presets/warm.xml");
    OPEN_STUDIO(scratch_file("preset.fx", "#ifndef BLUE\n#define BLUE 0\n#endif\n" KNOB TEXTURED FLAT(
                                              "Knob, tex2D(SkinSampler, 0.5).g, BLUE")),
                scratch_image("green.png", 0x004000));
    WAIT_FOR(picture_is(0x334000));
    type_into(part_of("Knob", GTK_TYPE_ENTRY), "0.8");
    type_into(widget("macros"), "BLUE=1");
    WAIT_FOR(picture_is(0xCC40FF));
    save_preset(app, preset);
    assert_non_null(strstr(contents_of(preset), "../green.png"));

    open_file(app, scratch_path("preset.fx"));
    WAIT_FOR(!picture_is(0xCC40FF) && shows("Knob", "0.2"));
    load_preset(app, preset);
    WAIT_FOR(picture_is(0xCC40FF) && shows("macros", "BLUE=1"));
    run_action(app, "undo");
    WAIT_FOR(!picture_is(0xCC40FF) && shows("Knob", "0.2"));
    open_file(app, preset);
    WAIT_FOR(picture_is(0xCC40FF) && shows("source", "#ifndef BLUE"));
}

TEST(the_inspector_shows_channels_ranges_and_texels)
{
    OPEN_STUDIO(scratch_image("alone.png", 0x336600));
    WAIT_FOR(is_near(color_at(widget("preview"), 0.5, 0.5), 0x336600));
    point_at(widget("preview"), 0.55, 0.45);
    WAIT_FOR(shows("texel", "Texel 1, 0:  0.2  0.4  0  1"));
    click("R");
    click("B");
    WAIT_FOR(is_near(color_at(widget("preview"), 0.5, 0.5), 0x666666));
    type_into(widget("high"), "0.5");
    WAIT_FOR(is_near(color_at(widget("preview"), 0.5, 0.5), 0xCCCCCC));
}

TEST(the_inspector_follows_a_render_target)
{
    OPEN_STUDIO(scratch_file(
        "target.fx", KNOB "texture Middle : RenderColorTarget;\nsampler Read = sampler_state { Texture = <Middle>; };\n"
                          "float4 fill() : COLOR { return float4(Knob, 1, 0, 1); }\n"
                          "float4 show() : COLOR { return tex2D(Read, 0.5).bgra; }\n"
                          "technique Two < string Script = \"Pass=A; Pass=B;\"; > {\n"
                          "pass A < string Script = \"RenderColorTarget0=Middle; Draw=Buffer;\"; >\n"
                          "{ PixelShader = compile ps_2_0 fill(); }\n"
                          "pass B < string Script = \"RenderColorTarget0=; Draw=Buffer;\"; >\n"
                          "{ PixelShader = compile ps_2_0 show(); } }\n"));
    WAIT_FOR(picture_is(0x00FF33) && is_near(color_at(widget("preview"), 0.5, 0.5), 0x33FF00));
    type_into(part_of("Knob", GTK_TYPE_ENTRY), "0.6");
    WAIT_FOR(is_near(color_at(widget("preview"), 0.5, 0.5), 0x99FF00));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_slider_changes_the_pixels_and_undoes),
        STUDIO_TEST(controls_suit_their_parameters),
        STUDIO_TEST(enable_chooses_what_stands_first),
        STUDIO_TEST(a_texture_goes_to_the_slot_that_it_is_dropped_on),
        STUDIO_TEST(assembly_has_a_slot_for_each_unit_that_the_technique_reads),
        STUDIO_TEST(a_dropped_texture_is_used_and_followed),
        STUDIO_TEST(a_preset_holds_values_textures_and_macros),
        STUDIO_TEST(the_inspector_shows_channels_ranges_and_texels),
        STUDIO_TEST(the_inspector_follows_a_render_target),
    };
    return cmocka_run_group_tests(tests, start_server, NULL);
}
