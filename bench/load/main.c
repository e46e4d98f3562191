/* bench-load LIST: from the bytes of effect binaries to GLSL, by Effigy and by MojoShader in one run.
 *
 * LIST is a text file of paths, relative to itself. MojoShader translates every shader as it loads an effect, so it has
 * one time; Effigy translates on demand, so it has two. No OpenGL is involved, and each time includes freeing. */
#include "common/measure.h"

#include <effigy/emit.h>
#include <mojoshader.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 15, MAX_FILES = 1 << 16 };
enum { FIRST_PASS, EVERY_SHADER, MOJOSHADER, TASK_COUNT };

typedef bool Task(const efg_blob *file);

/* ---- Effigy ---- */

static bool translate(const efg_shader *vertex, const efg_shader *pixel)
{
    efg_glsl *glsl = efg_glsl_create(vertex, pixel, NULL, NULL);
    efg_glsl_free(glsl);
    return glsl != NULL;
}

static bool effigy_first_pass(const efg_blob *file)
{
    efg_effect *effect = efg_effect_load_memory(file->data, file->size, NULL, NULL, NULL);
    efg_instance *instance = efg_instance_create(effect);
    bool done = instance && translate(efg_pass_shader(instance, 0, EFG_STAGE_VERTEX),
                                      efg_pass_shader(instance, 0, EFG_STAGE_PIXEL));
    efg_instance_free(instance);
    efg_effect_free(effect);
    return done;
}

static bool effigy_every_shader(const efg_blob *file)
{
    efg_effect *effect = efg_effect_load_memory(file->data, file->size, NULL, NULL, NULL);
    bool done = effect != NULL;
    for (int i = 0; done && i < efg_shader_count(effect); i++) {
        const efg_shader *shader = efg_shader_at(effect, i);
        done =
            efg_describe_shader(shader).stage == EFG_STAGE_VERTEX ? translate(shader, NULL) : translate(NULL, shader);
    }
    efg_effect_free(effect);
    return done;
}

/* ---- MojoShader, with a back end that stops at the text ---- */

static void *parse_shader(const char *entry, const unsigned char *tokens, const unsigned size,
                          const MOJOSHADER_swizzle *swizzles, const unsigned swizzle_count,
                          const MOJOSHADER_samplerMap *samplers, const unsigned sampler_count)
{
    const MOJOSHADER_parseData *parsed = MOJOSHADER_parse(MOJOSHADER_PROFILE_GLSL120, entry, tokens, size, swizzles,
                                                          swizzle_count, samplers, sampler_count, NULL, NULL, NULL);
    if (!parsed->error_count)
        return (void *)parsed;
    MOJOSHADER_freeParseData(parsed);
    return NULL;
}

static void free_shader(void *shader)
{
    MOJOSHADER_freeParseData(shader);
}

static MOJOSHADER_parseData *shader_data(void *shader)
{
    return shader;
}

static const char *shader_error(void)
{
    return "a shader does not translate";
}

/* MojoShader does not know .xnb, so it starts at the effect's first word. */
static bool mojoshader_load(const efg_blob *file)
{
    static const MOJOSHADER_effectShaderContext BACK_END = {.compileShader = parse_shader,
                                                            .deleteShader = free_shader,
                                                            .getParseData = shader_data,
                                                            .getError = shader_error};
    size_t start = 0;
    while (start + 4 <= file->size && memcmp(file->data + start, "\x01\x09\xFF\xFE", 4) != 0)
        start++;
    MOJOSHADER_effect *effect = MOJOSHADER_compileEffect((const unsigned char *)file->data + start,
                                                         (unsigned)(file->size - start), NULL, 0, NULL, 0, &BACK_END);
    if (effect->error_count)
        return false;
    MOJOSHADER_deleteEffect(effect);
    return true;
}

/* In a process of its own, as MojoShader aborts on some effects. */
static bool mojoshader_can_load(const efg_blob *file)
{
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        _exit(!mojoshader_load(file));
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/* ---- Measuring ---- */

typedef struct Totals {
    double microseconds[TASK_COUNT];
    double ratios[MAX_FILES]; /* for each file, MojoShader's time over that to the first pass */
    int count, left_out;
} Totals;

/* Takes each task's best time over rounds that run them in turn. False if a task fails. */
static bool measure(const efg_blob *file, Totals *totals)
{
    static Task *const TASKS[TASK_COUNT] = {effigy_first_pass, effigy_every_shader, mojoshader_load};
    double best[TASK_COUNT] = {0};
    for (int round = 0; round < ROUNDS; round++)
        for (int task = 0; task < TASK_COUNT; task++) {
            double start = seconds_now();
            if (!TASKS[task](file))
                return false;
            double taken = (seconds_now() - start) * 1e6;
            best[task] = round && best[task] < taken ? best[task] : taken;
        }
    for (int task = 0; task < TASK_COUNT; task++)
        totals->microseconds[task] += best[task];
    totals->ratios[totals->count++] = best[MOJOSHADER] / best[FIRST_PASS];
    return true;
}

static bool measure_file(const char *path, void *data, efg_log *log)
{
    Totals *totals = data;
    efg_blob file;
    if (!efg_read_file(path, &file, log))
        return false;
    bool done = true;
    if (totals->count < MAX_FILES && mojoshader_can_load(&file))
        done = measure(&file, totals);
    else
        totals->left_out++;
    if (!done)
        efg_log_add(log, &(efg_message){EFG_ERROR, .file = path, .text = "Effigy cannot translate it"});
    efg_blob_free(&file);
    return done;
}

static void report(Totals *totals)
{
    const double *times = totals->microseconds;
    printf("%d binaries, and %d left out that MojoShader cannot load; mean of each one's best of %d\n", totals->count,
           totals->left_out, ROUNDS);
    printf("MojoShader, load with every shader %8.1f us\n", times[MOJOSHADER] / totals->count);
    printf("Effigy, load and first pass        %8.1f us\n", times[FIRST_PASS] / totals->count);
    printf("Effigy, load and every shader      %8.1f us\n", times[EVERY_SHADER] / totals->count);
    printf("first pass %.1fx (median %.1fx) every shader %.1fx\n", times[MOJOSHADER] / times[FIRST_PASS],
           percentile(totals->ratios, totals->count, 0.5), times[MOJOSHADER] / times[EVERY_SHADER]);
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: bench-load LIST\n", stderr);
        return 2;
    }
    static Totals totals;
    efg_log log = {0};
    bool done = visit_list(arguments[1], measure_file, &totals, &log) && totals.count;
    fputs(efg_log_text(&log), stderr);
    efg_log_free(&log);
    if (totals.count)
        report(&totals);
    else
        fputs("bench-load: there is nothing to measure\n", stderr);
    return !done;
}
