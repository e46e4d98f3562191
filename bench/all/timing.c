/* Timing one row. It runs in child processes, so that its peak memory is its own. */
#include "common/measure.h"
#include "tasks.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_RUNS = 1000 };

typedef struct Run {
    double seconds, processor_seconds;
} Run;

typedef struct Row {
    const Task *task;
    const char *path, *folder;
    double seconds; /* that may be spent */
    Run runs[MOST_RUNS];
    int count;
    double peak_megabytes;
} Row;

static double seconds_used(const struct rusage *usage)
{
    return (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) +
           (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) / 1e6;
}

/* With that of children, as the library reads some meshes in one. */
static double processor_seconds_now(void)
{
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    return (double)clock() / CLOCKS_PER_SEC + seconds_used(&children);
}

/* Whether it ended well. */
static bool wait_for(Row *row, pid_t child, struct rusage *usage)
{
    int status;
    if (child < 0 || wait4(child, &status, 0, usage) != child)
        return false;
    row->peak_megabytes = MAX(row->peak_megabytes, (double)usage->ru_maxrss / 1024);
    if (WIFSIGNALED(status))
        fprintf(stderr, "bench-all: %s\n", strsignal(WTERMSIG(status)));
    return status == 0;
}

/* ---- Calls ---- */

static bool run_steps(const Row *row, Work *work, int channel)
{
    const Task *task = row->task;
    for (int i = 0; i < MOST_PREPARATIONS && task->preparations[i]; i++)
        if (!task->preparations[i](work))
            return false;
    double end = seconds_now() + row->seconds;
    for (int i = 0; i == 0 || (!task->is_cold && i < MOST_RUNS && seconds_now() < end); i++) {
        efg_log_free(&work->log);
        double used = processor_seconds_now(), start = seconds_now();
        if (!task->run(work))
            return false;
        Run run = {.seconds = seconds_now() - start};
        run.processor_seconds = processor_seconds_now() - used;
        if (write(channel, &run, sizeof run) != sizeof run)
            return false;
    }
    return true;
}

/* The pipe has room for all the runs, so they are read at the end and the parent takes no time meanwhile. */
static bool time_calls(Row *row)
{
    int channel[2];
    if (pipe(channel) != 0)
        return false;
    pid_t child = fork();
    if (child == 0) {
        Work work = {.path = row->path};
        bool is_done = run_steps(row, &work, channel[1]);
        fputs(is_done ? "" : efg_log_text(&work.log), stderr);
        _exit(!is_done);
    }
    close(channel[1]);
    bool is_done = wait_for(row, child, &(struct rusage){0});
    while (row->count < MOST_RUNS && read(channel[0], &row->runs[row->count], sizeof(Run)) == sizeof(Run))
        row->count++;
    close(channel[0]);
    return is_done;
}

/* ---- Programs ---- */

static _Noreturn void become_program(const Row *row, bool shows_errors)
{
    char program[LONGEST_PATH], output[LONGEST_PATH];
    const char *const *command = row->task->command, *words[MOST_WORDS] = {program};
    snprintf(program, sizeof program, "%s%s", *command[0] == '/' ? "" : PROGRAM_FOLDER "/", command[0]);
    for (int i = 1; command[i]; i++) {
        bool is_output = strncmp(command[i], "OUT.", strlen("OUT.")) == 0;
        if (is_output)
            snprintf(output, sizeof output, "%s/%s", row->folder, command[i]);
        words[i] = is_output ? output : strcmp(command[i], "IN") == 0 ? row->path : command[i];
    }
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    if (!shows_errors)
        dup2(nowhere, STDERR_FILENO);
    execv(program, (char *const *)words);
    perror(program);
    _exit(1);
}

/* A process that is spawned, not forked, would start with its parent's peak memory. */
static bool time_program(Row *row, bool shows_errors)
{
    double start = seconds_now();
    pid_t child = fork();
    if (child == 0)
        become_program(row, shows_errors);
    struct rusage usage;
    if (!wait_for(row, child, &usage))
        return false;
    row->runs[row->count++] = (Run){seconds_now() - start, seconds_used(&usage)};
    return true;
}

/* ---- Rows ---- */

static Timing summary_of(const Row *row)
{
    double seconds[MOST_RUNS], processor_seconds[MOST_RUNS];
    for (int i = 0; i < row->count; i++) {
        seconds[i] = row->runs[i].seconds;
        processor_seconds[i] = row->runs[i].processor_seconds;
    }
    return (Timing){row->count, 1e3 * row->runs[0].seconds, 1e3 * percentile(seconds, row->count, 0.5),
                    1e3 * percentile(processor_seconds, row->count, 0.5), row->peak_megabytes};
}

bool time_task(const Task *task, const char *path, const char *folder, double seconds, Timing *timing)
{
    Row row = {task, path, folder, seconds, .count = 0};
    double end = seconds_now() + seconds;
    bool is_done;
    do
        is_done = task->run ? time_calls(&row) : time_program(&row, false);
    while (is_done && (task->is_cold || !task->run) && row.count < MOST_RUNS && seconds_now() < end);
    if (is_done)
        *timing = summary_of(&row);
    else if (!task->run)
        time_program(&row, true);
    return is_done;
}
