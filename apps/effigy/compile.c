/* `effigy compile`: what to make of which file, and where to put it. */
#include "compile.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_THREADS = 1024 };

static const char *const TARGETS[] = {
    [TARGET_FXB] = "fxb", [TARGET_XNB] = "xnb", [TARGET_GLSL] = "glsl", [TARGET_ESSL] = "essl"};
static const char *const STAGES[] = {[EFG_STAGE_VERTEX] = "vertex", [EFG_STAGE_PIXEL] = "fragment"};
static const char *const STAGE_ENDINGS[] = {[EFG_STAGE_VERTEX] = "vert", [EFG_STAGE_PIXEL] = "frag"};

static int find_ending(const char *path, const char *const *endings, int count)
{
    for (int i = 0; path && i < count; i++)
        if (strcasecmp(ending_of(path), endings[i]) == 0)
            return i;
    return NOT_CHOSEN;
}

/* `file` is the output, if that is one file. */
static void choose_target(Build *build, const char *file)
{
    const Arguments *arguments = build->arguments;
    build->stage = option_choice(arguments, OPTION_STAGE, STAGES, COUNT_OF(STAGES));
    if (build->stage == NOT_CHOSEN)
        build->stage = find_ending(file, STAGE_ENDINGS, COUNT_OF(STAGE_ENDINGS));
    int target = option_choice(arguments, OPTION_TARGET, TARGETS, COUNT_OF(TARGETS));
    if (target == NOT_CHOSEN)
        target = find_ending(file, TARGETS, COUNT_OF(TARGETS));
    build->target = target != NOT_CHOSEN ? (Target)target : build->stage != NOT_CHOSEN ? TARGET_GLSL : TARGET_FXB;
    if (build->target < TARGET_GLSL && (build->stage != NOT_CHOSEN || option_value(arguments, OPTION_TECHNIQUE) ||
                                        option_value(arguments, OPTION_PASS) || option_value(arguments, OPTION_SET)))
        refuse_usage(arguments, "--technique, --pass, --stage and --set are for the targets glsl and essl");
}

static bool is_folder(const char *path)
{
    struct stat status;
    return !*file_name_of(path) || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

/* The folders between --root and a file, with a slash after them. */
static char *folders_below_root(const Arguments *arguments, const char *input)
{
    const char *root = option_value(arguments, OPTION_ROOT);
    if (!root)
        return format_text("%s", "");
    char *folder = format_text("%.*s.", (int)(file_name_of(input) - input), input);
    char *real_root = realpath(root, NULL), *real_folder = realpath(folder, NULL);
    if (!real_root || !real_folder)
        fail(EXIT_BAD_INPUT, "cannot find '%s'", real_root ? input : root);
    size_t length = strcmp(real_root, "/") == 0 ? 0 : strlen(real_root);
    if (strncmp(real_folder, real_root, length) != 0 || (real_folder[length] && real_folder[length] != '/'))
        refuse_usage(arguments, "'%s' is not under the root '%s'", input, root);
    char *below = real_folder[length] ? format_text("%s/", real_folder + length + 1) : format_text("%s", "");
    free(folder);
    free(real_root);
    free(real_folder);
    return below;
}

/* With no folder, the output lies beside its input. */
static char *output_in_folder(const Build *build, const char *folder, const char *input)
{
    const char *ending = build->stage == NOT_CHOSEN ? TARGETS[build->target] : STAGE_ENDINGS[build->stage];
    const char *start = folder ? file_name_of(input) : input, *old_ending = ending_of(input);
    int length = (int)(old_ending - start) - (*old_ending != 0);
    if (!folder)
        return format_text("%.*s.%s", length, start, ending);
    char *below = folders_below_root(build->arguments, input);
    char *path = format_text("%s%s%s%.*s.%s", folder, *file_name_of(folder) ? "/" : "", below, length, start, ending);
    free(below);
    return path;
}

static int compare_outputs(const void *a, const void *b)
{
    return strcmp(((const Task *)a)->output, ((const Task *)b)->output);
}

static void refuse_clashes(const Build *build)
{
    Task *sorted = allocate((size_t)build->count, sizeof *sorted);
    memcpy(sorted, build->tasks, (size_t)build->count * sizeof *sorted);
    qsort(sorted, (size_t)build->count, sizeof *sorted, compare_outputs);
    for (int i = 0; i < build->count; i++) {
        if (same_file(sorted[i].input, sorted[i].output))
            refuse_usage(build->arguments, "the output would replace the input '%s'", sorted[i].input);
        if (i && compare_outputs(&sorted[i - 1], &sorted[i]) == 0)
            refuse_usage(build->arguments, "'%s' and '%s' would both become '%s'; --root keeps their folders",
                         sorted[i - 1].input, sorted[i].input, sorted[i].output);
    }
    free(sorted);
}

static Build plan(const Arguments *arguments)
{
    if (!arguments->files.count)
        refuse_usage(arguments, "no file is given");
    check_assignments(arguments, OPTION_SET);
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    Build build = {.arguments = arguments,
                   .count = arguments->files.count,
                   .threads = option_count(arguments, OPTION_JOBS, cores > 1 ? (int)cores : 1, MAX_THREADS)};
    const char *output = output_option(arguments, NULL);
    bool is_one_file = output && build.count == 1 && !is_folder(output) && !option_value(arguments, OPTION_ROOT);
    if (output && !is_one_file &&
        (strcmp(output, "-") == 0 || (!is_folder(output) && find_ending(output, TARGETS, COUNT_OF(TARGETS)) >= 0)))
        refuse_usage(arguments, "for several files, OUT is a folder, which '%s' is not", output);
    choose_target(&build, is_one_file ? output : NULL);
    build.makes_folders = output && !is_one_file;
    build.tasks = allocate((size_t)build.count, sizeof *build.tasks);
    for (int i = 0; i < build.count; i++) {
        const char *input = arguments->files.items[i];
        char *path = is_one_file ? format_text("%s", output) : output_in_folder(&build, output, input);
        build.tasks[i] = (Task){.input = input, .output = path, .is_due = true};
    }
    refuse_clashes(&build);
    return build;
}

static int run_compile(const Arguments *arguments)
{
    Build build = plan(arguments);
    if (option_value(arguments, OPTION_WATCH))
        watch(&build);
    int failures = run_due_tasks(&build);
    if (failures && build.count > 1)
        fprintf(stderr, "effigy: %d of %d files failed\n", failures, build.count);
    bool succeeded = write_depfile(&build) && !failures;
    for (int i = 0; i < build.count; i++) {
        forget_dependencies(&build.tasks[i]);
        efg_log_free(&build.tasks[i].log);
        free(build.tasks[i].output);
    }
    free(build.tasks);
    return succeeded ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

const Command COMPILE_COMMAND = {"compile", "FILE... [-o OUT]",
                                 "Compiles effects for Direct3D 9 and FNA (fxb), for XNA's content loader (xnb), or to "
                                 "GLSL 3.30 (glsl) or GLSL ES 3.00\n"
                                 "(essl). For several files OUT is a folder; with no OUT, each output lies beside its "
                                 "file. A file that fails leaves\n"
                                 "its old output in place.",
                                 TAKES(OUTPUT) | TAKES(TARGET) | TAKES(ROOT) | TAKES(DEPFILE) | TAKES(WATCH) |
                                     TAKES(JOBS) | TAKES(TECHNIQUE) | TAKES(PASS) | TAKES(STAGE) | TAKES(SET) |
                                     TAKES_SOURCE | TAKES_BYTECODE | TAKES(WERROR),
                                 run_compile};
