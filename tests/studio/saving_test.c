/* Nothing that is typed is lost: encodings, changes on disk, writes that fail, and closing. */
#include "driver.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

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
                 {"\x83\x65\x83\x65\x87\x90", 6}, /* Shift JIS, with a sign that it spells in two ways */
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

static void type_at_start(const char *text)
{
    gtk_text_buffer_begin_user_action(GTK_TEXT_BUFFER(shown_document(app)->buffer));
    put_cursor(1, 1);
    gtk_text_buffer_insert_at_cursor(GTK_TEXT_BUFFER(shown_document(app)->buffer), text, -1);
    gtk_text_buffer_end_user_action(GTK_TEXT_BUFFER(shown_document(app)->buffer));
}

TEST(japanese_is_read_as_shift_jis_and_compiled_as_it_would_be_saved)
{
    OPEN_STUDIO(
        scratch_file("kana.fx", "float Level < string UIName = \"\x82\xA0\x82\xA9\"; > = 1;\n" FLAT("Level, 0, 0")));
    WAIT_FOR(shows("source", "あか") && shows("Level", "あか"));
    int version = app->stage.version;
    type_at_start(" ");
    WAIT_FOR(app->stage.version > version);
    const efg_effect *effect = efg_instance_effect(describe_stage(app).instance);
    efg_param name = efg_find_annotation(effect, efg_find_param(effect, "Level"), "UIName");
    assert_string_equal(efg_get_string(efg_defaults(effect), name), "\x82\xA0\x82\xA9");
}

TEST(an_encoding_is_told_by_what_the_text_would_be)
{
    static const char *const TEXTS[][2] = {{"\xB9\xE2\xD5\xD5", "光照"},
                                           {"\x83\x89\x83\x43\x83\x67", "ライト"},
                                           {"gr\xF6\xDF"
                                            "er",
                                            "größer"},
                                           {"\xE9t\xE9s", "étés"}};
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        g_autofree char *text = readable_text(TEXTS[i][0]);
        assert_string_equal(text, TEXTS[i][1]);
    }
}

TEST(an_undo_to_an_older_save_is_an_edit)
{
    const char *path = scratch_file("twice.fx", FLAT("1, 0, 0"));
    OPEN_STUDIO(path);
    type_at_start("// one\n");
    assert_true(save_all(app));
    type_at_start("// two\n");
    assert_true(save_all(app));
    gtk_text_buffer_undo(GTK_TEXT_BUFFER(shown_document(app)->buffer));
    assert_true(has_unsaved_edits(app) && save_all(app));
    assert_string_equal(contents_of(path), "// one\n" FLAT("1, 0, 0"));
}

TEST(a_write_that_fails_leaves_the_file_and_the_edits)
{
    const char *path = scratch_file("full.fx", FLAT("1, 0, 0"));
    OPEN_STUDIO(path);
    WAIT_FOR(picture_is(0xFF0000));
    type_at_start("// mine\n");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, usual.rlim_max}), 0);
    bool saved = save_all(app);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_true(has_unsaved_edits(app));
    assert_string_equal(contents_of(path), FLAT("1, 0, 0"));
    WAIT_FOR(!app->stage.reload && shows("messages", "cannot write"));
    assert_true(save_all(app));
    assert_string_equal(contents_of(path), "// mine\n" FLAT("1, 0, 0"));
    assert_false(has_messages(app));
}

TEST(a_read_only_file_saves_under_another_name)
{
    const char *path = scratch_file("locked.fx", FLAT("1, 0, 0"));
    assert_int_equal(chmod(path, 0444), 0);
    OPEN_STUDIO(path);
    widget("Read-only");
    type_at_start("// mine\n");
    assert_false(save_all(app));
    click("Cancel");
    save_shown_as(app, path);
    WAIT_FOR(shows("messages", "read-only"));
    save_shown_as(app, scratch_path("copy.fx"));
    assert_string_equal(contents_of(path), FLAT("1, 0, 0"));
    assert_string_equal(contents_of(scratch_path("copy.fx")), "// mine\n" FLAT("1, 0, 0"));
}

TEST(a_file_that_was_removed_can_be_saved_again)
{
    const char *path = scratch_file("gone.fx", FLAT("1, 0, 0"));
    OPEN_STUDIO(path);
    assert_int_equal(remove(path), 0);
    WAIT_FOR(app->stage.is_broken);
    assert_true(save_all(app));
    assert_string_equal(contents_of(path), FLAT("1, 0, 0"));
    WAIT_FOR(!app->stage.is_broken);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(edits_can_be_kept_over_a_change_on_disk),
        STUDIO_TEST(edits_that_gave_way_to_the_disk_can_be_undone),
        STUDIO_TEST(saving_keeps_the_encoding_and_line_ends),
        STUDIO_TEST(any_text_saves_as_the_same_bytes),
        STUDIO_TEST(closing_asks_about_unsaved_edits),
        STUDIO_TEST(a_binary_opens_as_source_and_is_never_written_over),
        STUDIO_TEST(japanese_is_read_as_shift_jis_and_compiled_as_it_would_be_saved),
        STUDIO_TEST(an_encoding_is_told_by_what_the_text_would_be),
        STUDIO_TEST(an_undo_to_an_older_save_is_an_edit),
        STUDIO_TEST(a_write_that_fails_leaves_the_file_and_the_edits),
        STUDIO_TEST(a_read_only_file_saves_under_another_name),
        STUDIO_TEST(a_file_that_was_removed_can_be_saved_again),
    };
    return cmocka_run_group_tests(tests, start_server, NULL);
}
