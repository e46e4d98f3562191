#include "common/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum { LONGEST_PATH = 4096 };

double seconds_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double percentile(double *values, int count, double fraction)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[(int)(fraction * (count - 1) + 0.5)];
}

double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

bool visit_list(const char *list, bool (*visit)(const char *path, void *data, efg_log *log), void *data, efg_log *log)
{
    efg_blob text;
    if (!efg_read_file(list, &text, log))
        return false;
    const char *slash = strrchr(list, '/');
    int folder_length = slash ? (int)(slash + 1 - list) : 0;
    bool done = true;
    for (char *rest, *line = strtok_r(text.data, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        char path[LONGEST_PATH];
        snprintf(path, sizeof path, "%.*s%s", *line == '/' ? 0 : folder_length, list, line);
        done &= visit(path, data, log);
    }
    efg_blob_free(&text);
    return done;
}
