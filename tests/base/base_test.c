/* Numbers as text, positions, messages, files and running out of memory. */
#include "base/buffer.h"
#include "base/names.h"
#include "base/number.h"
#include "base/reader.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *float_text(Job *job, float value)
{
    Buffer text = {.arena = &job->scratch};
    buffer_float(&text, value);
    return buffer_string(&text);
}

JOB_TEST(floats_are_written_briefly)
{
    assert_string_equal(float_text(job, 2), "2");
    assert_string_equal(float_text(job, -0.1F), "-0.1");
    assert_string_equal(float_text(job, 123.456F), "123.456");
    assert_string_equal(float_text(job, 0.00025F), "0.00025");
    assert_string_equal(float_text(job, 1e-12F), "1e-12");
    assert_string_equal(float_text(job, 2e8F), "200000000");
    assert_string_equal(float_text(job, 3.4028235e38F), "3.4028235e38");
    assert_string_equal(float_text(job, -INFINITY), "-inf");
}

JOB_TEST(floats_read_back_as_the_c_library_reads_them)
{
    uint64_t seed = 1;
    for (int try = 0; try < 20000; try++) {
        float value = float_from_bits(random_next(&seed) >> 1);
        if (!isfinite(value))
            continue;
        const char *text = float_text(job, value);
        double read;
        assert_true(strtof(text, NULL) == value);
        assert_int_equal(*read_decimal(text, &read), 0);
        assert_true((float)read == value);
    }
}

TEST(reading_a_decimal_stops_at_what_is_no_part_of_it)
{
    double value;
    assert_string_equal(read_decimal("1.5e+2f", &value), "f");
    assert_true(value == 150);
    assert_string_equal(read_decimal(".25.5", &value), ".5");
    assert_true(value == 0.25);
    assert_string_equal(read_decimal("3e", &value), "e");
    assert_true(value == 3);
    read_decimal("100000000000000000000000000000", &value);
    assert_true(fabs(value / 1e29 - 1) < 1e-15);
}

JOB_TEST(equal_spellings_are_one_name)
{
    Names names = {.arena = &job->scratch};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 3000; i++) {
            const char *text = arena_format(&job->scratch, "a_rather_long_name%d", i);
            assert_int_equal(names_intern(&names, text, strlen(text))->id, i);
        }
    }
    assert_null(names_find(&names, "other", 5));
}

static void report_at_x(Job *job, void *data)
{
    const efg_blob *text = data;
    SourceFile *file = source_add(job, "a.fx", text->data, text->size);
    source_use_as_text(job, file);
    SourcePos pos = file->start + (SourcePos)(strchr(file->data, 'X') - file->data);
    job_error(job, pos, 3004, "no %s", "X");
    job_error(job, pos, 3004, "no %s", "X");
}

static void assert_reported(const char *text, size_t size)
{
    efg_log log = {0};
    assert_false(job_run(&(Job){.log = &log}, report_at_x, &(efg_blob){(char *)text, .size = size}));
    assert_string_equal(efg_log_text(&log), "a.fx(2,4): error X3004: no X\n\tb X\n\t  ^\n");
    assert_int_equal(log.count, 1);
    efg_log_free(&log);
}

TEST(a_message_has_its_place_however_the_file_was_saved)
{
    assert_reported("a\n\tb X\n", 7);
    assert_reported("a\r\n\tb X\r\n", 9);
    assert_reported("a\r\tb X", 6);
    assert_reported("\xEF\xBB\xBF"
                    "a\n\tb X",
                    9);
    assert_reported("\xFF\xFE"
                    "a\0\n\0\t\0b\0 \0X\0",
                    14);
    assert_reported("\xFE\xFF\0a\0\n\0\t\0b\0 \0X", 14);
}

JOB_TEST(line_marks_rename_and_renumber)
{
    SourceFile *file = source_add(job, "a.fx", "a\nb\nc\n", 6);
    source_use_as_text(job, file);
    source_mark_line(job, file, (LineMark){file->start + 2, "other.fx", 40});
    SourcePlace place = source_locate(&job->sources, file->start + 4);
    assert_string_equal(place.name, "other.fx");
    assert_int_equal(place.line, 41);
    assert_string_equal(source_locate(&job->sources, file->start).name, "a.fx");
}

static void read_past_the_end(Job *job, void *data)
{
    (void)data;
    Reader reader = reader_of_file(job, source_add(job, "a.fxb", "\1\0\0\0\2", 5), "the effect");
    assert_int_equal(read_u32(&reader), 1);
    read_u32(&reader);
}

TEST(a_short_binary_is_reported_by_byte)
{
    efg_log log = {0};
    assert_false(job_run(&(Job){.log = &log}, read_past_the_end, NULL));
    assert_contains(efg_log_text(&log), "a.fxb(byte 4): error X9003: the effect is cut short");
    efg_log_free(&log);
}

static void assert_holds(const char *path, const char *text)
{
    efg_blob contents;
    assert_true(efg_read_file(path, &contents, NULL));
    assert_string_equal(contents.data, text);
    efg_blob_free(&contents);
}

TEST(files_are_found_in_any_case_and_with_either_slash)
{
    scratch_file("Deep/Down.FXH", "found");
    assert_holds(scratch_path("deep\\\\down.fxh"), "found");
    efg_log log = {0};
    assert_false(efg_read_file(scratch_path("Deep/none.fxh"), &(efg_blob){0}, &log));
    assert_contains(efg_log_text(&log), "none.fxh': No such file");
    efg_log_free(&log);
}

TEST(writing_keeps_a_link_and_a_mode)
{
    const char *target = scratch_file("target", "old"), *link = scratch_path("link");
    struct stat status;
    assert_int_equal(chmod(target, 0640), 0);
    assert_int_equal(symlink(target, link), 0);
    assert_true(efg_write_file(link, "new", 3, NULL));
    assert_holds(target, "new");
    assert_int_equal(stat(target, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_false(efg_write_file(scratch_path("target/below"), "", 0, NULL));
}

static void use_memory(Job *job, void *path)
{
    LIST(int) numbers = {0};
    Arena *extra = job_new_arena(job);
    for (int i = 0; i < 100000; i++)
        LIST_PUSH(extra, numbers, i);
    assert_int_equal(numbers.items[99999], 99999);
    assert_string_equal(source_require(job, path)->data, "text");
}

TEST(a_job_survives_each_allocation_failing)
{
    const char *path = scratch_file("memory.fx", "text");
    bool done = false;
    for (int allowed = 0; !done; allowed++) {
        Budget budget = {.left = allowed};
        efg_log log = {0};
        Job job = {budget_allocator(&budget), .log = &log};
        done = job_run(&job, use_memory, (void *)path);
        assert_true(done ? allowed > 3 : log.messages[0].code == CODE_OUT_OF_MEMORY);
        arena_free(&job.result);
        efg_log_free(&log);
        assert_int_equal(budget.held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_are_written_briefly),
        cmocka_unit_test(floats_read_back_as_the_c_library_reads_them),
        cmocka_unit_test(reading_a_decimal_stops_at_what_is_no_part_of_it),
        cmocka_unit_test(equal_spellings_are_one_name),
        cmocka_unit_test(a_message_has_its_place_however_the_file_was_saved),
        cmocka_unit_test(line_marks_rename_and_renumber),
        cmocka_unit_test(a_short_binary_is_reported_by_byte),
        cmocka_unit_test(files_are_found_in_any_case_and_with_either_slash),
        cmocka_unit_test(writing_keeps_a_link_and_a_mode),
        cmocka_unit_test(a_job_survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
