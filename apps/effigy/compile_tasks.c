/* Running the tasks of `effigy compile`, on all cores. */
#include "compile.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* As much as a main thread has; some systems give other threads far less. */
enum { STACK_SIZE = 8 << 20 };

typedef struct Round {
    Build *build;
    pthread_mutex_t lock; /* for all below, for `is_done` and for printing */
    int next_to_run, next_to_report, due, done, failures;
    bool shows_progress;
} Round;

static void note_dependency(void *user, const char *path)
{
    Task *task = user;
    task->dependencies = append(task->dependencies, &task->dependency_count, sizeof *task->dependencies);
    Dependency *dependency = &task->dependencies[task->dependency_count - 1];
    dependency->path = format_text("%s", path);
    stat(path, &dependency->status);
}

void forget_dependencies(Task *task)
{
    while (task->dependency_count)
        free(task->dependencies[--task->dependency_count].path);
    free(task->dependencies);
    task->dependencies = NULL;
}

/* A folder that cannot be made is reported when the file cannot be written. */
static void make_folders(const char *file)
{
    char *path = format_text("%s", file);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(path, 0777);
        *slash = '/';
    }
    free(path);
}

static bool translate(const Build *build, const efg_effect *effect, efg_blob *result, efg_log *log)
{
    efg_bytecode_options options = bytecode_options(build->arguments);
    if (build->target == TARGET_FXB)
        return efg_write_fxb(effect, &options, result, log);
    if (build->target == TARGET_XNB)
        return efg_write_xnb(effect, &options, result, log);
    return write_glsl(build, effect, result, log);
}

void run_task(const Build *build, Task *task)
{
    forget_dependencies(task);
    efg_log_free(&task->log);
    efg_load_options options = load_options(build->arguments);
    options.on_file = note_dependency;
    options.user = task;
    efg_effect *effect = efg_effect_load(task->input, &options, &task->log);
    efg_blob result = {0};
    task->succeeded = effect && translate(build, effect, &result, &task->log);
    for (int i = 0; task->succeeded && i < task->dependency_count; i++)
        if (same_file(task->dependencies[i].path, task->output))
            task->succeeded =
                log_error(&task->log, task->input, "the output would replace '%s', which is read to make it",
                          task->dependencies[i].path);
    if (task->succeeded && build->makes_folders)
        make_folders(task->output);
    task->succeeded = task->succeeded && write_output(task->output, &result, &task->log);
    efg_blob_free(&result);
    efg_effect_free(effect);
}

static void report(Round *round, Task *finished)
{
    const Build *build = round->build;
    finished->is_done = true;
    round->done++;
    round->failures += !finished->succeeded;
    if (round->shows_progress)
        fputs("\r\033[K", stderr);
    for (; round->next_to_report < build->count; round->next_to_report++) {
        const Task *task = &build->tasks[round->next_to_report];
        if (task->is_due && !task->is_done)
            break;
        if (task->is_due)
            fputs(efg_log_text(&task->log), stderr);
    }
    if (round->shows_progress && round->done < round->due)
        fprintf(stderr, "[%d/%d] %.60s", round->done, round->due, file_name_of(finished->input));
}

static void *work(void *data)
{
    Round *round = data;
    pthread_mutex_lock(&round->lock);
    while (round->next_to_run < round->build->count) {
        Task *task = &round->build->tasks[round->next_to_run++];
        if (!task->is_due)
            continue;
        pthread_mutex_unlock(&round->lock);
        run_task(round->build, task);
        pthread_mutex_lock(&round->lock);
        report(round, task);
    }
    pthread_mutex_unlock(&round->lock);
    return NULL;
}

int run_due_tasks(Build *build)
{
    Round round = {.build = build, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (int i = 0; i < build->count; i++) {
        build->tasks[i].is_done = false;
        round.due += build->tasks[i].is_due;
    }
    round.shows_progress = round.due > 1 && isatty(STDERR_FILENO);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_t *threads = allocate((size_t)build->threads, sizeof *threads);
    int started = 0;
    while (started + 1 < build->threads && started + 1 < round.due &&
           pthread_create(&threads[started], &attributes, work, &round) == 0)
        started++;
    work(&round);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
    pthread_attr_destroy(&attributes);
    return round.failures;
}
