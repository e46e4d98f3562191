/* What the benchmarks share. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include <effigy/base.h>

double seconds_now(void);

/* The value that `fraction` of them are below: 0.5 is the median. Sorts them. */
double percentile(double *values, int count, double fraction);

double peak_megabytes(void);

/* Visits each line of a text file, as a path relative to that file. False if it cannot be read, or any visit fails. */
bool visit_list(const char *list, bool (*visit)(const char *path, void *data, efg_log *log), void *data, efg_log *log);

#endif
