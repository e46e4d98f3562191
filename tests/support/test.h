/* cmocka, and what most tests need beside it. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/job.h"

/* TEST(name) { ... } defines a test for cmocka_unit_test(name). */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Likewise, with a body that runs as `job`. The test fails, showing the log, if the job does. */
#define JOB_TEST(name) \
    static void name##_body(Job *job, void *data); \
    TEST(name) \
    { \
        assert_job_succeeds(name##_body, NULL); \
    } \
    static void name##_body(Job *job, void *data __attribute__((unused)))

void assert_job_succeeds(void (*work)(Job *job, void *data), void *data);

/* The job must fail, and its first error must have this code. */
void assert_job_fails(void (*work)(Job *job, void *data), void *data, int code);

void assert_contains(const char *text, const char *part);

/* For an allocator that fails once it has made `left` allocations, and counts those that it still holds. */
typedef struct Budget {
    int left, held;
    bool fails_once; /* and then serves again */
} Budget;

efg_allocator budget_allocator(Budget *budget);

/* If EFFIGY_SEEDS names a folder, writes the input there as a seed for the fuzz target of this name. */
void keep_seed(const char *target, const void *data, size_t size);

/* Repeatable random numbers; the state is the seed. */
uint32_t random_next(uint64_t *state);
int random_below(uint64_t *state, int limit);
double random_between(uint64_t *state, double low, double high);

/* A path in a folder of this test program's own, which is removed when the program ends. Folders on the way to it
 * are made. The text lasts until the program ends. */
const char *scratch_path(const char *name);

/* Writes a file at scratch_path(name), and returns that path. */
const char *scratch_file(const char *name, const char *text);

#endif
