/* What the tests of text output share. */
#ifndef TESTS_EMIT_LOADING_H
#define TESTS_EMIT_LOADING_H

#include "support/test.h"

#include <effigy/emit.h>

/* The test fails, showing the log, if it does not load. */
efg_effect *load_bytes(const void *data, size_t size);
efg_effect *load_source(const char *source);

void assert_lacks(const char *text, const char *part);

#endif
