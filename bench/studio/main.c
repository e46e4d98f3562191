/* How soon Effigy Studio shows a picture, after its launch and after a saved edit, and what it costs while paused.
 *
 *     xvfb-run -s '-screen 0 1440x900x24 -noreset' bench-studio FILE...
 *
 * It runs the real program in software, on a copy of each file's folder. The studio's debug log says when it has
 * painted a new version. Each edit scales the last `return` of an effect, and is timed with the clock running.
 */
#include "common/measure.h"

#include <gio/gio.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LAUNCHES = 5, EDITS = 21, SETTLE_SECONDS = 5, PAUSE_SECONDS = 2, BETWEEN_EDITS_MICROSECONDS = 150000 };

typedef struct Running {
    GSubprocess *process;
    GDataInputStream *log;
} Running;

static GSubprocess *last_launched;

static _Noreturn void give_up(const char *what, const char *path)
{
    if (last_launched)
        g_subprocess_force_exit(last_launched);
    fprintf(stderr, "bench-studio: cannot %s %s\n", what, path);
    exit(EXIT_FAILURE);
}

static void run(const char *const *words)
{
    g_autoptr(GSubprocess) process = g_subprocess_newv(words, G_SUBPROCESS_FLAGS_NONE, NULL);
    if (!process || !g_subprocess_wait_check(process, NULL, NULL))
        give_up("run", words[0]);
}

static void wait_for_picture(Running studio, const char *path)
{
    for (bool is_shown = false; !is_shown;) {
        g_autofree char *line = g_data_input_stream_read_line(studio.log, NULL, NULL, NULL);
        if (!line)
            give_up("show", path);
        is_shown = strstr(line, "showing version");
    }
}

static Running launch(const char *path)
{
    Running studio = {g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, STUDIO_PROGRAM, "--software", path, NULL),
                      NULL};
    if (!studio.process)
        give_up("run", STUDIO_PROGRAM);
    last_launched = studio.process;
    studio.log = g_data_input_stream_new(g_subprocess_get_stdout_pipe(studio.process));
    wait_for_picture(studio, path);
    return studio;
}

static void stop(Running studio)
{
    g_subprocess_send_signal(studio.process, SIGTERM);
    g_subprocess_wait(studio.process, NULL, NULL);
    g_object_unref(studio.log);
    g_object_unref(studio.process);
    last_launched = NULL;
}

/* The file itself, or for a scene the first effect beside it that it names. */
static char *file_to_edit(const char *path)
{
    g_autofree char *text = NULL, *folder = g_path_get_dirname(path);
    g_autoptr(GRegex) effect = g_regex_new("[\\w-]+\\.fx", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_str_has_suffix(path, ".lua") || !g_file_get_contents(path, &text, NULL, NULL) ||
        !g_regex_match(effect, text, 0, &match))
        return g_strdup(path);
    g_autofree char *name = g_match_info_fetch(match, 0);
    return g_build_filename(folder, name, NULL);
}

/* The factor is new each time, so that the driver has the shader in no cache. */
static double time_edits(Running studio, const char *path)
{
    g_autofree char *edited = file_to_edit(path), *text = NULL;
    if (!g_file_get_contents(edited, &text, NULL, NULL))
        give_up("read", edited);
    const char *last_return = g_strrstr(text, "return ");
    if (!last_return)
        give_up("find a return in", edited);
    double times[EDITS];
    for (int i = 0; i < EDITS; i++) {
        g_usleep(BETWEEN_EDITS_MICROSECONDS);
        g_autofree char *changed = g_strdup_printf("%.*sreturn %f * %s", (int)(last_return - text), text,
                                                   g_random_double_range(0.5, 1), last_return + strlen("return "));
        if (!efg_write_file(edited, changed, strlen(changed), NULL))
            give_up("write", edited);
        double start = seconds_now();
        wait_for_picture(studio, path);
        times[i] = seconds_now() - start;
    }
    return percentile(times, EDITS, 0.5);
}

static double processor_seconds(Running studio)
{
    clockid_t clock;
    struct timespec used;
    pid_t process = (pid_t)strtol(g_subprocess_get_identifier(studio.process), NULL, 10);
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        give_up("time", STUDIO_PROGRAM);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static double paused_share(Running studio)
{
    run((const char *[]){"xdotool", "search", "--onlyvisible", "--class", "effigy-studio", "windowfocus", "--sync",
                         NULL});
    run((const char *[]){"xdotool", "key", "Return", NULL});
    g_usleep(SETTLE_SECONDS * G_USEC_PER_SEC); /* for the frames that were under way */
    double before = processor_seconds(studio);
    g_usleep(PAUSE_SECONDS * G_USEC_PER_SEC);
    return (processor_seconds(studio) - before) / PAUSE_SECONDS;
}

static void measure(const char *original)
{
    g_autofree char *scratch = g_dir_make_tmp("bench-studio-XXXXXX", NULL), *folder = g_path_get_dirname(original);
    g_autofree char *name = g_path_get_basename(original), *path = g_build_filename(scratch, name, NULL);
    run((const char *[]){"cp", "-RT", "--", folder, scratch, NULL});
    double launches[LAUNCHES];
    Running studio;
    for (int i = 0; i < LAUNCHES; i++) {
        if (i)
            stop(studio);
        double start = seconds_now();
        studio = launch(path);
        launches[i] = seconds_now() - start;
    }
    double edit = time_edits(studio, path), paused = paused_share(studio);
    stop(studio);
    run((const char *[]){"rm", "-r", "--", scratch, NULL});
    printf("%-34s %10.0f %10.1f %12.2f\n", original, percentile(launches, LAUNCHES, 0.5) * 1000, edit * 1000,
           paused * 100);
    fflush(stdout);
}

int main(int count, char **words)
{
    if (count < 2) {
        fputs("Usage: bench-studio FILE...\n", stderr);
        return 2;
    }
    g_setenv("G_MESSAGES_DEBUG", "effigy-studio", true);
    printf("%-34s %10s %10s %12s\n", "medians", "launch ms", "edit ms", "paused CPU %");
    for (int i = 1; i < count; i++)
        measure(words[i]);
    return EXIT_SUCCESS;
}
