/* Effects to binaries and back, failing the test on any error. */
#ifndef TESTS_CONTAINER_BINARIES_H
#define TESTS_CONTAINER_BINARIES_H

#include "support/test.h"

#include <effigy/bytecode.h>
#include <effigy/instance.h>

#define SAMPLE_SOURCE SOURCE_FOLDER "/tests/container/sample.fx"
#define SAMPLE_BINARY SOURCE_FOLDER "/tests/container/sample.fxb"

efg_blob contents_of(const char *path);
efg_effect *load_bytes(const void *data, size_t size);
efg_effect *load_path(const char *path);
efg_effect *load_text(const char *source);
efg_blob as_fxb(const efg_effect *effect);
efg_blob as_xnb(const efg_effect *effect);

/* Frees the effect, and gives it as loaded from its binary. */
efg_effect *written_and_read(efg_effect *effect);

uint32_t word_at(const efg_blob *bytes, size_t offset);
void set_word(efg_blob *bytes, size_t offset, uint32_t word);

/* Loading must fail with this code, and with this in the message, which is returned without its texts. */
efg_message assert_refused(const void *data, size_t size, int code, const char *part);

#endif
