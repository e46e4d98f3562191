/* The editor: compiling as one types, following the disk, listings and templates. */
#include "driver.h"

static bool has_error_on(int line)
{
    g_autoptr(GSList) marks =
        gtk_source_buffer_get_source_marks_at_line(shown_document(app)->buffer, line - 1, "error");
    return marks;
}

static int cursor_line(void)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(shown_document(app)->buffer);
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_mark(buffer, &place, gtk_text_buffer_get_insert(buffer));
    return gtk_text_iter_get_line(&place) + 1;
}

TEST(typing_breaks_and_mends_the_source)
{
    const char *source = "static float red = 1;\n" FLAT("red, 0, 0");
    OPEN_STUDIO(scratch_file("typed.fx", source));
    WAIT_FOR(picture_is(0xFF0000));
    put_cursor(1, 21);
    xdotool("type '*'");
    WAIT_FOR(shows("messages", "typed.fx:1:") && has_error_on(1));
    widget("There are errors. This is the last good picture.");
    assert_true(picture_is(0xFF0000));
    xdotool("type 0.4");
    WAIT_FOR(picture_is(0x660000));
    assert_false(has_error_on(1));
    assert_string_equal(contents_of(scratch_path("typed.fx")), source);
}

TEST(an_error_leads_into_its_include)
{
    scratch_file("parts/Tone.h", "// A tone\n\nstatic float tone = ;\n");
    OPEN_STUDIO(scratch_file("whole.fx", "#include \"PARTS\\\\tone.h\"\n" FLAT("0, tone, 0")));
    WAIT_FOR(shows("messages", "Tone.h:3:"));
    xdotool("key F8");
    WAIT_FOR(shows("source", "// A tone"));
    assert_int_equal(cursor_line(), 3);
    assert_true(has_error_on(3));
    xdotool("type 1");
    WAIT_FOR(picture_is(0x00FF00));
    xdotool("key ctrl+s");
    WAIT_FOR(strstr(contents_of(scratch_path("parts/Tone.h")), "tone = 1;"));
}

TEST(changes_on_disk_reload)
{
    OPEN_STUDIO(scratch_file("outside.fx", FLAT("1, 0, 0")));
    WAIT_FOR(picture_is(0xFF0000));
    scratch_file("outside.fx", FLAT("0, 0, 1"));
    WAIT_FOR(picture_is(0x0000FF) && shows("source", "0, 0, 1"));
    assert_true(g_file_set_contents(scratch_path("outside.fx"), "#include \"late.h\"\n" FLAT("LATE"), -1, NULL));
    WAIT_FOR(shows("messages", "late.h"));
    scratch_file("late.h", "#define LATE 0, 1, 1\n");
    WAIT_FOR(picture_is(0x00FFFF));
    assert_false(has_unsaved_edits(app));
}

TEST(listings_give_slots_against_the_limit)
{
    OPEN_STUDIO(scratch_file("listed.psh", "ps_2_0\ndcl t0\ndcl_2d s0\ntexld r0, t0, s0\nmov oC0, r0\n"));
    click("Assembly");
    WAIT_FOR(shows("assembly", "ps_2_0, 2 of 96 slots (1 texture, 1 arithmetic)") && shows("assembly", "texld r0"));
    click("GLSL");
    WAIT_FOR(shows("glsl", "#version 330"));
}

TEST(listings_follow_the_shader_that_a_value_chooses)
{
    OPEN_STUDIO(scratch_file("chosen.fx", "bool Later;\nfloat4 shade() : COLOR { return 1; }\n"
                                          "PixelShader Both[2] = { compile ps_2_0 shade(), compile ps_2_b shade() };\n"
                                          "technique { pass { PixelShader = (Both[Later]); } }\n"));
    click("Assembly");
    WAIT_FOR(shows("assembly", "of 96 slots"));
    click_at(part_of("Later", GTK_TYPE_SWITCH), 0.5, 0.5);
    WAIT_FOR(shows("assembly", "of 512 slots"));
}

TEST(errors_stand_above_warnings_and_lead_to_their_lines)
{
    OPEN_STUDIO(scratch_file(
        "mixed.fx", "static float2 cut = float3(1, 2, 3);\n\nstatic float lost = absent;\n" FLAT("cut, lost")));
    WAIT_FOR(shows("messages", "mixed.fx:1:"));
    assert_true(g_str_has_prefix(text_of(widget("messages")), "mixed.fx:3:"));
    click_at(part_of("messages", GTK_TYPE_LIST_BOX_ROW), 0.5, 0.5);
    WAIT_FOR(cursor_line() == 3);
}

TEST(the_words_of_effects_are_highlighted)
{
    OPEN_STUDIO(scratch_file("words.fx", TECHNIQUE));
    GtkSourceBuffer *buffer = shown_document(app)->buffer;
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(GTK_TEXT_BUFFER(buffer), &start, &end);
    gtk_source_buffer_ensure_highlight(buffer, &start, &end);
    assert_true(gtk_text_iter_forward_to_tag_toggle(&start, NULL));
    assert_int_equal(gtk_text_iter_get_offset(&start), strlen("technique"));
}

TEST(an_empty_studio_offers_templates_and_examples)
{
    OPEN_STUDIO(NULL);
    const char *const offers[][2] = {
        {"New surface effect", "technique Surface"}, {"New picture filter", "technique Filter"}, {"ripple", "Rings"}};
    for (int i = 0; i < COUNT_OF(offers); i++) {
        click(offers[i][0]);
        WAIT_FOR(shows("source", offers[i][1]) && app->stage.pixels);
        assert_false(app->stage.is_broken);
        widget("meshes");
        xdotool("key ctrl+w");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(typing_breaks_and_mends_the_source),
        STUDIO_TEST(an_error_leads_into_its_include),
        STUDIO_TEST(changes_on_disk_reload),
        STUDIO_TEST(listings_give_slots_against_the_limit),
        STUDIO_TEST(listings_follow_the_shader_that_a_value_chooses),
        STUDIO_TEST(errors_stand_above_warnings_and_lead_to_their_lines),
        STUDIO_TEST(the_words_of_effects_are_highlighted),
        STUDIO_TEST(an_empty_studio_offers_templates_and_examples),
    };
    return cmocka_run_group_tests(tests, start_server, NULL);
}
