/* Running the project's programs as a user would. */
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

#include "support/test.h"

/* Runs a line of shell in the scratch folder, with the built programs on the path. It must exit with `status`.
 * Returns what it printed to either stream, which lasts until the next call. */
const char *run_program(int status, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
