/* Running `effigy` as a user would, in the test's scratch folder. */
#ifndef TESTS_APPS_RUNNING_H
#define TESTS_APPS_RUNNING_H

#include "support/program.h"

#define EFFIGY PROGRAM_FOLDER "/effigy"
#define EXAMPLES "'" SOURCE_FOLDER "/examples'"

/* run_program for `effigy`. */
const char *effigy(int status, const char *words);

/* A scratch file's bytes; null if there is none. They last until the next call. */
const efg_blob *contents_of(const char *name);

bool files_are_equal(const char *a, const char *b);

#endif
