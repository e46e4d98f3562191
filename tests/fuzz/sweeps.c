/* The tests that each target gets. Crashes, leaks and undefined behaviour are for the sanitizers to see. */
#include "fuzz/target.h"
#include "support/test.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>

/* The copy ends where its memory does, so that reading past it shows. */
static bool try_within(const void *data, size_t size, Budget *budget)
{
    char *copy = malloc(size + 1);
    assert_non_null(copy);
    memcpy(copy + 1, data, size);
    bool accepted = try_and_check(copy + 1, size, budget_allocator(budget));
    free(copy);
    assert_int_equal(budget->held, 0);
    return accepted;
}

static bool try_freely(const void *data, size_t size)
{
    return try_within(data, size, &(Budget){.left = INT_MAX});
}

static void expect_accepted(const void *data, size_t size)
{
    assert_true(try_freely(data, size));
    keep_seed(TARGET_NAME, data, size);
}

static void cut_at_every_length(const void *data, size_t size)
{
    for (size_t length = 0; length < size; length++)
        try_freely(data, length);
}

static void fail_each_allocation(const void *data, size_t size)
{
    for (int count = 0;; count++) {
        Budget budget = {.left = count, .fails_once = true};
        bool accepted = try_within(data, size, &budget);
        if (budget.left >= 0) {
            assert_true(accepted && count > 0);
            return;
        }
    }
}

TEST(samples_are_accepted)
{
    give_samples(expect_accepted);
}

TEST(samples_can_be_cut_at_every_length)
{
    give_samples(cut_at_every_length);
}

TEST(each_allocation_can_fail)
{
    give_samples(fail_each_allocation);
}

TEST(findings_do_no_harm)
{
    glob_t found = {0};
    glob(SOURCE_FOLDER "/tests/fuzz/findings/" TARGET_NAME "/*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        efg_blob finding;
        print_message("%s\n", found.gl_pathv[i]);
        assert_true(efg_read_file(found.gl_pathv[i], &finding, NULL));
        try_freely(finding.data, finding.size);
        keep_seed(TARGET_NAME, finding.data, finding.size);
        efg_blob_free(&finding);
    }
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_are_accepted),
        cmocka_unit_test(findings_do_no_harm),
        cmocka_unit_test(samples_can_be_cut_at_every_length),
        cmocka_unit_test(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
