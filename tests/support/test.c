#include "support/test.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void assert_job_succeeds(void (*work)(Job *job, void *data), void *data)
{
    efg_log log = {0};
    Job job = {.log = &log};
    if (!job_run(&job, work, data))
        fail_msg("%s", efg_log_text(&log));
    arena_free(&job.result);
    efg_log_free(&log);
}

void assert_job_fails(void (*work)(Job *job, void *data), void *data, int code)
{
    efg_log log = {0};
    Job job = {.log = &log};
    assert_false(job_run(&job, work, data));
    const efg_message *first = log.messages;
    while (first->severity != EFG_ERROR)
        first++;
    if (first->code != code)
        fail_msg("expected X%d, got:\n%s", code, efg_log_text(&log));
    efg_log_free(&log);
}

void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_msg("\"%s\" is not in:\n%s", part, text ? text : "(null)");
}

static void *resize_within_budget(void *user, void *memory, size_t size)
{
    Budget *budget = user;
    if (!size) {
        budget->held--;
        free(memory);
        return NULL;
    }
    int left = budget->left--;
    if (budget->fails_once ? left == 0 : left <= 0)
        return NULL;
    budget->held += !memory;
    return realloc(memory, size);
}

efg_allocator budget_allocator(Budget *budget)
{
    return (efg_allocator){resize_within_budget, budget};
}

void keep_seed(const char *target, const void *data, size_t size)
{
    static int count;
    const char *seeds = getenv("EFFIGY_SEEDS");
    if (!seeds)
        return;
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path / 2, "%s/%s", seeds, target);
    assert_true(length < PATH_MAX / 2);
    mkdir(path, 0777);
    snprintf(path + length, sizeof path / 2, "/%ld-%d", (long)getpid(), count++);
    assert_true(efg_write_file(path, data, size, NULL));
}

uint32_t random_next(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*state ^ *state >> 29) * 0x9E3779B97F4A7C15U >> 32);
}

int random_below(uint64_t *state, int limit)
{
    return (int)(random_next(state) % (uint32_t)limit);
}

double random_between(uint64_t *state, double low, double high)
{
    return low + (high - low) * random_next(state) / UINT32_MAX;
}

static Arena scratch_names;
static char *scratch_folder;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch_folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    arena_free(&scratch_names);
}

const char *scratch_path(const char *name)
{
    if (!scratch_folder) {
        scratch_folder = arena_format(&scratch_names, "%s/scratch-XXXXXX", PROGRAM_FOLDER);
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch);
    }
    char *path = arena_format(&scratch_names, "%s/%s", scratch_folder, name);
    for (char *slash = path + strlen(scratch_folder) + 1; (slash = strchr(slash, '/')); slash++) {
        *slash = 0;
        mkdir(path, 0777);
        *slash = '/';
    }
    return path;
}

const char *scratch_file(const char *name, const char *text)
{
    const char *path = scratch_path(name);
    assert_true(efg_write_file(path, text, strlen(text), NULL));
    return path;
}
