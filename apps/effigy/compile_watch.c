/* `effigy compile --watch`: polls what each output depends on. */
#include "compile.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { POLL_NANOSECONDS = 100 * 1000 * 1000, POLLS_BETWEEN_RETRIES = 10 };

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return nanoseconds(time);
}

static bool has_changed(const Task *task)
{
    for (int i = 0; i < task->dependency_count; i++) {
        const struct stat *old = &task->dependencies[i].status;
        struct stat status = {0};
        stat(task->dependencies[i].path, &status);
        if (status.st_ino != old->st_ino || status.st_size != old->st_size ||
            nanoseconds(status.st_ctim) != nanoseconds(old->st_ctim))
            return true;
    }
    return false;
}

/* A file that changed while it was compiled may have been read before the change, so it is made to look changed. File
 * times lag the clock by a few milliseconds. */
static void distrust_recent_files(Task *task, int64_t start)
{
    int64_t earliest = start - POLL_NANOSECONDS / 10, latest = now();
    for (int i = 0; i < task->dependency_count; i++) {
        int64_t changed = nanoseconds(task->dependencies[i].status.st_ctim);
        if (changed >= earliest && changed <= latest)
            task->dependencies[i].status.st_size = -1;
    }
}

static void run_round(Build *build)
{
    int64_t start = now();
    int failures = run_due_tasks(build), due = 0;
    write_depfile(build);
    for (int i = 0; i < build->count; i++) {
        due += build->tasks[i].is_due;
        if (build->tasks[i].is_due)
            distrust_recent_files(&build->tasks[i], start);
    }
    fprintf(stderr, "effigy: %d compiled, %d failed; watching for changes (Ctrl-C stops)\n", due - failures, failures);
}

/* A file that was not found is in no list of dependencies, so the only way to see it arrive is to try again. */
static bool fails_differently(const Build *build, Task *task)
{
    enum { CODE_CANNOT_READ = 1507 };
    if (task->succeeded || !task->log.count || task->log.messages[task->log.count - 1].code != CODE_CANNOT_READ)
        return false;
    char *before = format_text("%s", efg_log_text(&task->log));
    run_task(build, task);
    bool differs = strcmp(before, efg_log_text(&task->log)) != 0;
    free(before);
    return differs;
}

static void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
}

void watch(Build *build)
{
    run_round(build);
    for (unsigned polls = 1;; polls++) {
        pause_briefly();
        bool any = false;
        for (int i = 0; i < build->count; i++) {
            Task *task = &build->tasks[i];
            task->is_due = has_changed(task) || (polls % POLLS_BETWEEN_RETRIES == 0 && fails_differently(build, task));
            any |= task->is_due;
        }
        if (any) {
            pause_briefly(); /* for an editor to finish saving */
            run_round(build);
        }
    }
}
