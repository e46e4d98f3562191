/* How soon Effigy Studio shows a picture, after its launch and after a saved edit, and what it costs while paused.
 *
 *     xvfb-run -a -s '-screen 0 1440x900x24 -noreset' bench-studio [--edits N] FILE...
 *
 * It runs the real program in software, on a copy of each file's folder, with a shader cache that starts empty. The
 * studio's debug log says when its window has the first picture of a version, which may be a draft, and the full one.
 * An effect is edited itself, and a scene in each shader file beside it. Each edit puts a new number into a pixel
 * shader, so the driver has never seen it; a file whose edits do not change the picture is left out. */
#include "common/measure.h"

#include <gio/gio.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LAUNCHES = 5, DEFAULT_EDITS = 11, MOST_EDITS = 1000, PAUSE_SECONDS = 2 };

/* Between edits. It varies, so that they come at any point of a frame. */
enum { LEAST_GAP_MICROSECONDS = 150000, MOST_GAP_MICROSECONDS = 450000 };

typedef struct Running {
    GSubprocess *process;
    GDataInputStream *log;
} Running;

/* In milliseconds. */
typedef struct Delays {
    double first[MOST_EDITS], full[MOST_EDITS];
    int count;
} Delays;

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

/* ---- The studio ---- */

/* Gives the number that follows the words. */
static unsigned long wait_for_line(Running studio, const char *words)
{
    for (;;) {
        g_autofree char *line = g_data_input_stream_read_line(studio.log, NULL, NULL, NULL);
        if (!line)
            give_up("see a picture in", STUDIO_PROGRAM);
        const char *found = strstr(line, words);
        if (found)
            return strtoul(found + strlen(words), NULL, 10);
    }
}

/* Gives the full picture's hash, if it waits for that. */
static unsigned long time_pictures(Running studio, double start, bool waits_for_full, Delays *delays)
{
    wait_for_line(studio, "showing version");
    delays->first[delays->count] = (seconds_now() - start) * 1000;
    unsigned long hash = waits_for_full ? wait_for_line(studio, "in full, with the hash") : 0;
    delays->full[delays->count++] = (seconds_now() - start) * 1000;
    return hash;
}

static Running launch(const char *path, Delays *delays)
{
    double start = seconds_now();
    last_launched = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, STUDIO_PROGRAM, "--software", path, NULL);
    if (!last_launched)
        give_up("run", STUDIO_PROGRAM);
    Running studio = {last_launched, g_data_input_stream_new(g_subprocess_get_stdout_pipe(last_launched))};
    time_pictures(studio, start, true, delays);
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

static void start_or_stop_clock(void)
{
    run((const char *[]){"xdotool", "search", "--onlyvisible", "--class", "effigy-studio", "windowfocus", "--sync",
                         NULL});
    run((const char *[]){"xdotool", "key", "Return", NULL});
    g_usleep(G_USEC_PER_SEC); /* for the frames that were under way */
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

static double processor_share(Running studio)
{
    double before = processor_seconds(studio);
    g_usleep(PAUSE_SECONDS * G_USEC_PER_SEC);
    return (processor_seconds(studio) - before) / PAUSE_SECONDS;
}

/* ---- Edits ---- */

/* With a factor for the last `return`, or in assembly, a new value for the last constant. Null if it has neither. */
static char *edited_text(const char *text)
{
    double number = g_random_double_range(0.5, 1);
    const char *returned = g_strrstr(text, "return "), *defined = g_strrstr(text, "\ndef c");
    const char *first = defined ? strchr(defined, ',') : NULL, *second = first ? strchr(first + 1, ',') : NULL;
    if (returned)
        return g_strdup_printf("%.*sreturn %f * %s", (int)(returned - text), text, number,
                               returned + strlen("return "));
    return second ? g_strdup_printf("%.*s, %f%s", (int)(first - text), text, number, second) : NULL;
}

/* Saves as editors do, by moving a new file into place. Gives whether the full pictures differed. */
static bool time_edits(Running studio, const char *path, const char *text, int count, bool is_paused, Delays *delays)
{
    g_autofree char *temporary = g_strconcat(path, ".new", NULL);
    unsigned long last_hash = 0;
    bool differed = false;
    for (int i = 0; i < count; i++) {
        g_autofree char *edited = edited_text(text);
        if (!efg_write_file(temporary, edited, strlen(edited), NULL))
            give_up("write", temporary);
        g_usleep((gulong)g_random_int_range(LEAST_GAP_MICROSECONDS, MOST_GAP_MICROSECONDS));
        double start = seconds_now();
        if (rename(temporary, path) != 0)
            give_up("write", path);
        unsigned long hash = time_pictures(studio, start, is_paused, delays);
        differed |= i > 0 && hash != last_hash;
        last_hash = hash;
    }
    return differed;
}

/* The clock is stopped before and after. */
static void measure_edits(Running studio, const char *path, int count)
{
    g_autofree char *text = NULL, *name = g_path_get_basename(path);
    g_autofree char *sample = g_file_get_contents(path, &text, NULL, NULL) ? edited_text(text) : NULL;
    Delays paused = {0}, playing = {0};
    if (!sample || !time_edits(studio, path, text, count, true, &paused))
        return;
    start_or_stop_clock();
    time_edits(studio, path, text, count, false, &playing);
    start_or_stop_clock();
    printf("  edit %-14s %6.0f ms playing; paused %.0f ms, in full %.0f ms\n", name,
           percentile(playing.first, count, 0.5), percentile(paused.first, count, 0.5),
           percentile(paused.full, count, 0.5));
    fflush(stdout);
}

static void measure_scene_edits(Running studio, const char *folder, int count)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".fx") || g_str_has_suffix(name, ".psh"))
            measure_edits(studio, path, count);
    }
}

static void measure(const char *original, int edits)
{
    g_autofree char *scratch = g_dir_make_tmp("bench-studio-XXXXXX", NULL), *folder = g_path_get_dirname(original);
    g_autofree char *copy = g_build_filename(scratch, "files", NULL), *cache = g_build_filename(scratch, "cache", NULL);
    g_autofree char *name = g_path_get_basename(original), *path = g_build_filename(copy, name, NULL);
    run((const char *[]){"cp", "-RT", "--", folder, copy, NULL});
    g_setenv("MESA_SHADER_CACHE_DIR", cache, true);
    Delays uncached = {0}, launches = {0};
    Running studio = launch(path, &uncached);
    for (int i = 0; i < LAUNCHES; i++) {
        stop(studio);
        studio = launch(path, &launches);
    }
    printf("%s\n  launch %19.0f ms, in full %.0f ms; with an empty cache %.0f ms, in full %.0f ms\n", original,
           percentile(launches.first, LAUNCHES, 0.5), percentile(launches.full, LAUNCHES, 0.5), uncached.first[0],
           uncached.full[0]);
    start_or_stop_clock();
    if (g_str_has_suffix(name, ".lua"))
        measure_scene_edits(studio, copy, edits);
    else
        measure_edits(studio, path, edits);
    printf("  paused %19.2f %% of a core\n", processor_share(studio) * 100);
    fflush(stdout);
    stop(studio);
    run((const char *[]){"rm", "-r", "--", scratch, NULL});
}

int main(int count, char **words)
{
    bool has_edits = count > 2 && g_str_equal(words[1], "--edits");
    int first = has_edits ? 3 : 1;
    guint64 edits = DEFAULT_EDITS;
    if (first >= count || (has_edits && !g_ascii_string_to_unsigned(words[2], 10, 2, MOST_EDITS, &edits, NULL))) {
        fputs("Usage: bench-studio [--edits N] FILE...\n", stderr);
        return 2;
    }
    g_setenv("G_MESSAGES_DEBUG", "effigy-studio", true);
    for (int i = first; i < count; i++)
        measure(words[i], (int)edits);
    return EXIT_SUCCESS;
}
