/* Reads that are confined to folders, and files that are no files. */
#include "support/test.h"

#include <effigy/effect.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define OUTSIDE "outside the folders that may be read"

static const char *const MODS[] = {"mods", NULL};
static char answer[4096];

static void make_link(const char *name, const char *target)
{
    assert_int_equal(symlink(target, scratch_path(name)), 0);
}

static int make_folders(void **state)
{
    (void)state;
    scratch_file("mods/Deep/Near.fxh", "near");
    scratch_file("shared/common.fxh", "common");
    scratch_file("secret.fxh", "secret");
    scratch_file("mods2/secret.fxh", "secret");
    scratch_file("MODS/secret.fxh", "secret");
    make_link("mods/to_near.fxh", "Deep/Near.fxh");
    make_link("mods/to_deep", scratch_path("mods/Deep"));
    make_link("mods/to_shared", "../shared");
    make_link("mods/to_secret.fxh", "../secret.fxh");
    make_link("mods/to_absent.fxh", "../absent.fxh");
    make_link("mods/to_link.fxh", "to_secret.fxh");
    make_link("mods/up", "..");
    make_link("mods/loop", "loop");
    make_link("alias", "mods");
    return mkfifo(scratch_path("mods/pipe"), 0600) || chdir(scratch_path("."));
}

/* The text of the file, or the messages. */
static const char *preprocessed(const char *path, efg_load_options options)
{
    efg_blob text = {0};
    efg_log log = {0};
    bool done = efg_preprocess(path, &options, &text, &log);
    snprintf(answer, sizeof answer, "%s", done ? text.data : efg_log_text(&log));
    efg_blob_free(&text);
    efg_log_free(&log);
    return answer;
}

static const char *opened(const char *path, const char *const *folders)
{
    return preprocessed(path, (efg_load_options){.reader.folders = folders});
}

static const char *included(const char *name, const char *const *folders)
{
    char text[1024];
    snprintf(text, sizeof text, "#include \"%s\"\n", name);
    scratch_file("mods/main.fx", text);
    return opened("mods/main.fx", folders);
}

TEST(what_is_inside_is_read_however_it_is_spelled)
{
    const char *names[] = {
        "Deep/Near.fxh", "deep\\near.FXH",   "./Deep//../Deep/Near.fxh",        "../mods/Deep/Near.fxh",
        "TO_NEAR.fxh",   "to_deep/near.fxh", scratch_path("mods/Deep/Near.fxh")};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_contains(included(names[i], MODS), "\nnear");
    const char *folders[] = {"mods/", "./mods", "shared/../mods", "alias", scratch_path("mods"), "", "/"};
    for (int i = 0; i < COUNT_OF(folders); i++)
        assert_contains(included("Deep/Near.fxh", (const char *[]){"absent", folders[i], NULL}), "\nnear");
    assert_contains(opened("alias/Deep/Near.fxh", (const char *[]){"alias", NULL}), "\nnear");
    assert_contains(included("to_shared/common.fxh", (const char *[]){"mods", "shared", NULL}), "\ncommon");
}

TEST(no_spelling_leads_outside)
{
    const char *names[] = {
        "../secret.fxh",      "..\\secret.fxh",          "Deep/../../secret.fxh",   "../mods2/secret.fxh",
        "../MODS/secret.fxh", "to_secret.fxh",           "TO_SECRET.fxh",           "to_link.fxh",
        "up/secret.fxh",      "to_shared/../secret.fxh", scratch_path("secret.fxh")};
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_contains(included(names[i], NULL), "\nsecret");
        assert_contains(included(names[i], MODS), "main.fx(1,10): error X1507");
        assert_contains(answer, OUTSIDE);
    }
    assert_contains(opened("secret.fxh", MODS), "cannot read 'secret.fxh': it is " OUTSIDE);
    assert_contains(opened("mods/Deep/Near.fxh", (const char *[]){NULL}), OUTSIDE);
    assert_contains(opened("mods/loop", MODS), "cannot read 'mods/loop'");
    assert_contains(opened("mods/absent.fx", MODS), "No such file");
}

TEST(no_answer_depends_on_what_is_outside)
{
    const char *paths[] = {"absent.fxh",   "mods/to_absent.fxh", "mods/up/absent.fxh",
                           "secret.fxh/x", "absent/x",           "mods2"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        assert_contains(opened(paths[i], MODS), "it is " OUTSIDE);
    assert_contains(included("../shared/../mods/Deep/Near.fxh", MODS), "\nnear");
    assert_contains(included("../absent/../mods/Deep/Near.fxh", MODS), "\nnear");
    assert_contains(included("../SHARED/../mods/deep/near.fxh", MODS), "mods/../SHARED/../mods/Deep/Near.fxh");
}

TEST(a_search_goes_on_past_a_refusal)
{
    const char *search[] = {"mods2", "mods/Deep"};
    scratch_file("mods2/Near.fxh", "secret");
    scratch_file("mods/main.fx", "#include \"Near.fxh\"\n");
    efg_load_options options = {.include_folders = search, .include_folder_count = 2, .reader.folders = MODS};
    assert_contains(preprocessed("mods/main.fx", options), "\nnear");
}

static bool open_own_name(void *user, const char *path, const void **data, size_t *size)
{
    *size = (size_t)sprintf(user, "\"opened %s\"", path);
    *data = user;
    return true;
}

TEST(a_program_s_reader_gets_only_plain_paths_in_the_folders)
{
    char text[256];
    efg_load_options options = {.reader = {open_own_name, .user = text, .folders = (const char *[]){"pak/fx", NULL}}};
    assert_contains(preprocessed("pak\\fx/a/../b.fx", options), "opened pak/fx/b.fx");
    assert_contains(preprocessed("PAK/FX/b.fx", options), "opened pak/fx/b.fx");
    assert_contains(preprocessed("pak/fx/../b.fx", options), OUTSIDE);
    assert_contains(preprocessed("pak/fx2/b.fx", options), OUTSIDE);
    assert_contains(preprocessed("/pak/fx/b.fx", options), OUTSIDE);
    options.reader.folders = (const char *[]){".", NULL};
    assert_contains(preprocessed("a/b.fx", options), "opened a/b.fx");
    assert_contains(preprocessed("../b.fx", options), OUTSIDE);
}

static void note_path(void *user, const char *path)
{
    sprintf(strchr(user, 0), "%s;", path);
}

TEST(a_reader_is_told_of_each_file_that_is_read)
{
    char paths[256] = "";
    scratch_file("mods/main.fx", "#include \"deep\\near.fxh\"\n");
    preprocessed("mods/main.fx", (efg_load_options){.reader = {.on_read = note_path, .user = paths}});
    assert_string_equal(paths, "mods/main.fx;mods/Deep/Near.fxh;");
}

/* Each D in the path costs a reading of the whole folder. */
TEST(the_search_for_letter_case_is_limited)
{
    char name[32], path[2000] = "crowded/";
    for (int i = 0; i < 3000; i++) {
        snprintf(name, sizeof name, "crowded/%d", i);
        assert_int_equal(link("secret.fxh", scratch_path(name)), 0);
    }
    scratch_file("crowded/d/a.fx", "found");
    assert_contains(opened("crowded/D/../D/A.FX", NULL), "\nfound");
    for (int i = 0; i < 350; i++)
        memcpy(strchr(path, 0), "D/../", 6);
    memcpy(strchr(path, 0), "d/a.fx", 7);
    assert_contains(opened(path, NULL), "past the limit");
}

TEST(an_effect_cannot_name_a_pipe_or_a_device)
{
    assert_contains(included("pipe", NULL), "'mods/pipe': it is a pipe or a device");
    assert_contains(included("PIPE", MODS), "it is a pipe or a device");
    assert_contains(included("/dev/zero", NULL), "it is a pipe or a device");
    assert_contains(opened("mods/pipe", MODS), "it is a pipe or a device");
    assert_false(efg_read_file("mods/pipe", &(efg_blob){0}, NULL));
}

TEST(the_program_itself_may_name_a_pipe)
{
    int ends[2];
    char path[32];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "piped", 5), 5);
    close(ends[1]);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    assert_contains(opened(path, NULL), "\npiped");
    close(ends[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_inside_is_read_however_it_is_spelled),
        cmocka_unit_test(no_spelling_leads_outside),
        cmocka_unit_test(no_answer_depends_on_what_is_outside),
        cmocka_unit_test(a_search_goes_on_past_a_refusal),
        cmocka_unit_test(a_program_s_reader_gets_only_plain_paths_in_the_folders),
        cmocka_unit_test(a_reader_is_told_of_each_file_that_is_read),
        cmocka_unit_test(the_search_for_letter_case_is_limited),
        cmocka_unit_test(an_effect_cannot_name_a_pipe_or_a_device),
        cmocka_unit_test(the_program_itself_may_name_a_pipe),
    };
    return cmocka_run_group_tests(tests, make_folders, NULL);
}
