/* `effigy compile --depfile`: tells Make what each output depends on. */
#include "compile.h"

#include <string.h>

/* As Make and Ninja read it: backslashes are doubled only before what is escaped. */
static bool print_path(FILE *out, const char *path, efg_log *log)
{
    if (path[strcspn(path, "\n\r\t;=|")])
        return log_error(log, NULL, "Make has no way to name the file '%s'", path);
    for (; *path; path++) {
        char after = path[strspn(path, "\\")];
        if (!after || strchr(" #:*?[", after))
            fputc('\\', out);
        if (*path == '$')
            fputc('$', out);
        fputc(*path, out);
    }
    return true;
}

/* Each included file also gets an empty rule, so that Make goes on when one is deleted. */
static bool print_rules(FILE *out, const Task *task, efg_log *log)
{
    bool printed = print_path(out, task->output, log);
    fputc(':', out);
    for (int i = 0; printed && i < task->dependency_count; i++) {
        fputs(i ? " \\\n  " : " ", out);
        printed = print_path(out, task->dependencies[i].path, log);
    }
    fputc('\n', out);
    for (int i = 1; printed && i < task->dependency_count; i++) {
        print_path(out, task->dependencies[i].path, log);
        fputs(":\n", out);
    }
    return printed;
}

bool write_depfile(const Build *build)
{
    const char *path = option_value(build->arguments, OPTION_DEPFILE);
    if (!path)
        return true;
    efg_log log = {0};
    efg_blob text;
    FILE *out = open_text(&text);
    bool written = true;
    for (int i = 0; written && i < build->count; i++)
        written = print_rules(out, &build->tasks[i], &log);
    close_text(out);
    written = written && write_output(path, &text, &log);
    fputs(efg_log_text(&log), stderr);
    efg_log_free(&log);
    efg_blob_free(&text);
    return written;
}
