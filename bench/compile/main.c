/* bench-compile LIST: from source to an fx_2_0 binary through the library, once for each effect.
 *
 * LIST is a text file of paths, relative to itself. */
#include "common/measure.h"

#include <effigy/effigy.h>
#include <stdio.h>

enum { MAX_FILES = 1 << 16 };

typedef struct Totals {
    double loading, writing, times[MAX_FILES];
    int count;
} Totals;

static bool measure(const char *path, void *data, efg_log *log)
{
    Totals *totals = data;
    efg_blob binary = {0};
    double start = seconds_now();
    efg_effect *effect = efg_effect_load(path, NULL, NULL);
    double loaded = seconds_now();
    bool done = effect && efg_write_fxb(effect, NULL, &binary, NULL);
    efg_blob_free(&binary);
    efg_effect_free(effect);
    double end = seconds_now();
    if (!done) {
        efg_log_add(log, &(efg_message){EFG_ERROR, .file = path, .text = "it does not compile"});
    } else if (totals->count < MAX_FILES) {
        totals->loading += loaded - start;
        totals->writing += end - loaded;
        totals->times[totals->count++] = end - start;
    }
    return done;
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: bench-compile LIST\n", stderr);
        return 2;
    }
    static Totals totals;
    efg_log log = {0};
    bool done = visit_list(arguments[1], measure, &totals, &log);
    fputs(efg_log_text(&log), stderr);
    efg_log_free(&log);
    if (totals.count) {
        printf("%d effects; peak memory %.1f MB\n", totals.count, peak_megabytes());
        printf("mean: source to IR %.3f ms, IR to fx_2_0 %.3f ms\n", 1e3 * totals.loading / totals.count,
               1e3 * totals.writing / totals.count);
        printf("both: median %.3f ms, slowest %.3f ms\n", 1e3 * percentile(totals.times, totals.count, 0.5),
               1e3 * percentile(totals.times, totals.count, 1));
    }
    return !done;
}
