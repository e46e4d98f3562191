/* bench-all: the time and peak memory of each program and each way through the library, as one table. */
#include "tasks.h"

#include <ftw.h>
#include <getopt.h>
#include <regex.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char HELP[] =
    "Usage: bench-all [OPTION]... [FILE]...\n"
    "\n"
    "Times each task on small and large generated inputs, or else on the given effects, descriptors, images,\n"
    "meshes and scenes. Times are in milliseconds: of the first run, and the medians by the clock and on all\n"
    "processors. The peak is that of the whole process. The drivers' caches of shaders are off.\n"
    "\n"
    "  --only PATTERN   only the rows whose \"INPUT TASK\" matches this extended regular expression\n"
    "  --seed N         of the generated inputs; 1 by default\n"
    "  --seconds N      for which a row is repeated; 0.15 by default\n"
    "  --keep FOLDER    make the inputs there and leave them, and use those that are there already\n";

typedef struct Bench {
    regex_t pattern;
    uint64_t seed;
    double seconds;
    const char *folder;
    int rows, failures;
} Bench;

/* In a child, as each row's process starts with the memory that this one has. */
static bool make_apart(const Bench *bench, const Input *input, const char *path)
{
    int status;
    pid_t child = fork();
    if (child == 0)
        _exit(!make_input(input, path, bench->seed));
    if (child > 0 && waitpid(child, &status, 0) == child && status == 0)
        return true;
    remove(path);
    return false;
}

static bool find_input(const Bench *bench, const Input *input, const char *path, struct stat *status)
{
    if (input->kind == KIND_NONE || stat(path, status) == 0 ||
        (input->make && make_apart(bench, input, path) && stat(path, status) == 0))
        return true;
    fprintf(stderr, "bench-all: cannot %s '%s'\n", input->make ? "make" : "find", path);
    return false;
}

static bool is_wanted(const Bench *bench, const Input *input, const Task *task)
{
    char row[LONGEST_PATH];
    snprintf(row, sizeof row, "%s %s", input->name, task->name);
    return (task->kinds & input->kind) && (task->loads || !input->is_only_loaded) &&
           regexec(&bench->pattern, row, 0, NULL, 0) == 0;
}

static bool print_row(const Bench *bench, const Input *input, const Task *task)
{
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s%s%s", input->make ? bench->folder : "", input->make ? "/" : "", input->name);
    struct stat status = {0};
    Timing timing;
    bool is_timed =
        find_input(bench, input, path, &status) && time_task(task, path, bench->folder, bench->seconds, &timing);
    printf("%-20s %9.1f  %-28s", input->name, (double)status.st_size / 1024, task->name);
    if (is_timed)
        printf("%5d %9.3f %9.3f %9.3f %8.1f\n", timing.runs, timing.first_ms, timing.median_ms, timing.processor_ms,
               timing.peak_megabytes);
    else
        puts("failed");
    return is_timed;
}

static void print_rows(Bench *bench, Input input)
{
    for (int i = 0; i < TASK_COUNT; i++) {
        if (!is_wanted(bench, &input, &TASKS[i]))
            continue;
        if (bench->rows++ == 0)
            printf("%-20s %9s  %-28s%5s %9s %9s %9s %8s\n", "input", "KiB", "task", "runs", "first", "median",
                   "processor", "peak MiB");
        bench->failures += !print_row(bench, &input, &TASKS[i]);
    }
}

static bool read_options(Bench *bench, int count, char **words)
{
    static const struct option OPTIONS[] = {{"only", required_argument, NULL, 'o'},
                                            {"seed", required_argument, NULL, 'r'},
                                            {"seconds", required_argument, NULL, 's'},
                                            {"keep", required_argument, NULL, 'k'},
                                            {0}};
    const char *pattern = ".";
    for (int option; (option = getopt_long(count, words, "", OPTIONS, NULL)) != -1;) {
        char *rest = "";
        if (option == 'o')
            pattern = optarg;
        else if (option == 'r')
            bench->seed = strtoull(optarg, &rest, 10);
        else if (option == 's')
            bench->seconds = strtod(optarg, &rest);
        else if (option == 'k')
            bench->folder = optarg;
        if (option == '?' || *rest)
            return false;
    }
    return regcomp(&bench->pattern, pattern, REG_EXTENDED | REG_NOSUB) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

int main(int count, char **words)
{
    Bench bench = {.seed = 1, .seconds = 0.15};
    if (!read_options(&bench, count, words)) {
        fputs(HELP, stderr);
        return 2;
    }
    char temporary[] = "/tmp/effigy-bench-XXXXXX";
    if (bench.folder) {
        mkdir(bench.folder, ACCESSPERMS);
    } else if (!(bench.folder = mkdtemp(temporary))) {
        perror(temporary);
        return 1;
    }
    setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    setenv("__GL_SHADER_DISK_CACHE", "0", true);
    setvbuf(stdout, NULL, _IOLBF, 0);

    for (int i = optind; i < count; i++)
        print_rows(&bench, input_of_user(words[i]));
    for (int i = 0; optind == count && i < GENERATED_COUNT; i++)
        print_rows(&bench, GENERATED[i]);

    if (bench.folder == temporary)
        nftw(temporary, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    regfree(&bench.pattern);
    if (!bench.rows)
        fputs("bench-all: no row matches the pattern\n", stderr);
    return bench.failures || !bench.rows;
}
