/* The editor: compiling as one types, following the disk, and losing nothing. */
#include "driver.h"

static void put_cursor(int line, int column)
{
    show_source(app, shown_document(app)->path, line, column);
}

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

static const char *edit_under_a_change(void)
{
    const char *path = scratch_file("both.fx", "\n" FLAT("1, 0, 0"));
    OPEN_STUDIO(path);
    put_cursor(1, 1);
    xdotool("type '// mine'");
    WAIT_FOR(shows("source", "// mine"));
    scratch_file("both.fx", FLAT("0, 0, 1"));
    widget("This file has changed on disk.");
    xdotool("key ctrl+s");
    WAIT_FOR(shows("messages", "not saved"));
    assert_string_equal(contents_of(path), FLAT("0, 0, 1"));
    assert_true(shows("source", "// mine"));
    return path;
}

TEST(edits_can_be_kept_over_a_change_on_disk)
{
    const char *path = edit_under_a_change();
    click("Keep my edits");
    WAIT_FOR(!find_widget("Keep my edits"));
    xdotool("key ctrl+s");
    WAIT_FOR(g_str_equal(contents_of(path), "// mine\n" FLAT("1, 0, 0")));
}

TEST(edits_that_gave_way_to_the_disk_can_be_undone)
{
    edit_under_a_change();
    click("Load from disk");
    WAIT_FOR(picture_is(0x0000FF));
    put_cursor(1, 1);
    xdotool("key ctrl+z");
    WAIT_FOR(shows("source", "// mine") && picture_is(0xFF0000));
}

TEST(saving_keeps_the_encoding_and_line_ends)
{
    const char *path = scratch_file("old.fx", "// caf\xE9\r\nfloat4 main() : COLOR { return 1; }\r\n");
    OPEN_STUDIO(path);
    WAIT_FOR(shows("source", "café"));
    put_cursor(1, 8);
    xdotool("key Return slash slash ctrl+s");
    WAIT_FOR(g_str_equal(contents_of(path), "// caf\xE9\r\n//\r\nfloat4 main() : COLOR { return 1; }\r\n"));
    gtk_text_buffer_insert_at_cursor(GTK_TEXT_BUFFER(shown_document(app)->buffer), "泡", -1);
    assert_false(save_all(app));
    assert_true(has_unsaved_edits(app));
}

TEST(any_text_saves_as_the_same_bytes)
{
    static const struct {
        const char *bytes;
        size_t size;
    } FILES[] = {{"", 0},
                 {"\xEF\xBB\xBFx\n", 5},
                 {"\xFF\xFEx\0\r\0\n\0", 8},
                 {"\xFE\xFF\0x", 4},
                 {"a\r\nb\nc\r", 7},
                 {"\x81\x8D\x83\x65\n", 5},
                 {"a\rb\r", 4}};
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        Encoding encoding;
        g_autoptr(GBytes) before = g_bytes_new(FILES[i].bytes, FILES[i].size);
        g_autofree char *text = decode_text(before, &encoding);
        assert_non_null(text);
        g_autoptr(GBytes) after = encode_text(text, encoding);
        assert_true(g_bytes_equal(before, after));
    }
}

TEST(closing_asks_about_unsaved_edits)
{
    const char *path = scratch_file("asked.fx", "\n" FLAT("1, 0, 0"));
    OPEN_STUDIO(path);
    put_cursor(1, 1);
    xdotool("key slash slash ctrl+q");
    click("Cancel");
    WAIT_FOR(!find_widget("Cancel"));
    assert_false(app->is_closed);

    open_file(app, scratch_file("next.fx", FLAT("0, 1, 0")));
    widget("Discard");
    click("Save");
    WAIT_FOR(picture_is(0x00FF00));
    assert_string_equal(contents_of(path), "//\n" FLAT("1, 0, 0"));

    give_keyboard(GTK_WIDGET(app->window));
    put_cursor(1, 1);
    xdotool("key space");
    WAIT_FOR(has_unsaved_edits(app));
    gtk_window_close(app->window);
    click("Discard");
    WAIT_FOR(app->is_closed);
    assert_string_equal(contents_of(scratch_path("next.fx")), FLAT("0, 1, 0"));
}

TEST(a_binary_opens_as_source_and_is_never_written_over)
{
    const char *source = "float Level = 0.2;\n" FLAT("Level, 0, 1"), *path = scratch_path("built.fxb");
    efg_effect *effect = efg_effect_load_memory(source, strlen(source), NULL, NULL, NULL);
    efg_blob binary;
    assert_true(efg_write_fxb(effect, NULL, &binary, NULL) && efg_write_file(path, binary.data, binary.size, NULL));
    OPEN_STUDIO(path);
    WAIT_FOR(picture_is(0x3300FF) && shows("source", "technique Only"));
    put_cursor(1, 1);
    xdotool("key space ctrl+s");
    give_keyboard(widget("Cancel"));
    xdotool("key Return");
    WAIT_FOR(strstr(contents_of(scratch_path("built.fxb.fx")), "technique Only"));
    g_autoptr(GBytes) after = read_bytes(path, NULL);
    assert_int_equal(g_bytes_get_size(after), binary.size);
    assert_string_equal(file_name_of(subject_path(app)), "built.fxb.fx");
    efg_blob_free(&binary);
    efg_effect_free(effect);
}

TEST(listings_give_slots_against_the_limit)
{
    OPEN_STUDIO(scratch_file("listed.psh", "ps_2_0\ndcl t0\ndcl_2d s0\ntexld r0, t0, s0\nmov oC0, r0\n"));
    click("Assembly");
    WAIT_FOR(shows("assembly", "ps_2_0, 2 of 96 slots (1 texture, 1 arithmetic)") && shows("assembly", "texld r0"));
    click("GLSL");
    WAIT_FOR(shows("glsl", "#version 330"));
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
        xdotool("key ctrl+w");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(typing_breaks_and_mends_the_source),
        STUDIO_TEST(an_error_leads_into_its_include),
        STUDIO_TEST(changes_on_disk_reload),
        STUDIO_TEST(edits_can_be_kept_over_a_change_on_disk),
        STUDIO_TEST(edits_that_gave_way_to_the_disk_can_be_undone),
        STUDIO_TEST(saving_keeps_the_encoding_and_line_ends),
        STUDIO_TEST(any_text_saves_as_the_same_bytes),
        STUDIO_TEST(closing_asks_about_unsaved_edits),
        STUDIO_TEST(a_binary_opens_as_source_and_is_never_written_over),
        STUDIO_TEST(listings_give_slots_against_the_limit),
        STUDIO_TEST(an_empty_studio_offers_templates_and_examples),
    };
    return cmocka_run_group_tests(tests, start_server, NULL);
}
