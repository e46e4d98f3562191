#include "support/program.h"

#include <stdio.h>
#include <sys/wait.h>

const char *run_program(int status, const char *format, ...)
{
    static char output[1 << 18];
    char line[4096], command[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    snprintf(command, sizeof command, "cd '%s' && PATH='%s':\"$PATH\" && { %s; } 2>&1", scratch_path("."),
             PROGRAM_FOLDER, line);
    FILE *pipe = popen(command, "r");
    assert_non_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = 0;
    int outcome = pclose(pipe);
    if (!WIFEXITED(outcome) || WEXITSTATUS(outcome) != status)
        fail_msg("'%s' should exit with %d, and its wait status is 0x%X:\n%s", line, status, outcome, output);
    return output;
}
