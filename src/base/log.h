/* Writing to an efg_log. Inside a job, use job_error and its kin. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include "base/source.h"

enum { LONGEST_MESSAGE = 2048 };

/* A message about a whole file, or about none. */
void log_report(efg_log *log, efg_severity severity, const char *file, int code, const char *format, ...)
    PRINTF_LIKE(5, 6);

void log_add_at(efg_log *log, efg_severity severity, const SourcePlace *place, int code, const char *text);

#endif
