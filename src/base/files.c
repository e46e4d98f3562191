/* Whole files, for programs. */
#include "base/job.h"
#include "base/log.h"
#include "base/system.h"

#include <errno.h>
#include <stdio.h>

enum { LONGEST_PATH = 4096, MAX_READ_SIZE = 1 << 30 };

bool efg_read_file(const char *path, efg_blob *contents, efg_log *log)
{
    char found[LONGEST_PATH];
    *contents = (efg_blob){0};
    if (snprintf(found, sizeof found, "%s", path) >= LONGEST_PATH)
        errno = ENAMETOOLONG;
    else if (system_find_file(found) && system_read_file(found, MAX_READ_SIZE, contents))
        return true;
    if (errno == EFBIG)
        log_report(log, EFG_ERROR, NULL, CODE_LIMIT, "'%s' is larger than the limit of 1 GiB", path);
    else
        log_report(log, EFG_ERROR, NULL, CODE_CANNOT_READ, "cannot read '%s': %s", path, strerror(errno));
    return false;
}

bool efg_write_file(const char *path, const void *data, size_t size, efg_log *log)
{
    if (system_write_file(path, data, size))
        return true;
    log_report(log, EFG_ERROR, NULL, CODE_CANNOT_WRITE, "cannot write '%s': %s", path, strerror(errno));
    return false;
}
