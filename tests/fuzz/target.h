/* A target gives an input to one of our parsers, and takes what is accepted as far as users do. Each targets/NAME.c
 * makes two programs: fuzz-NAME, for libFuzzer, and test-fuzz-NAME, which replays findings/NAME and sweeps the samples.
 */
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include <effigy/base.h>

typedef struct Input {
    const char *data; /* with no zero byte after it */
    size_t size;
    efg_allocator allocator; /* for every call that takes one; it may fail */
    efg_log *log;
} Input;

/* The target's. True if the input is accepted; if not, the log must hold an error. It frees all that it made. */
bool try_input(const Input *input);

typedef void TakeSample(const void *data, size_t size);

/* The target's. Gives a few small inputs that are accepted, and that between them use each part of the format. */
void give_samples(TakeSample *take);

/* Runs try_input, and aborts if it reports a fault of ours or refuses without a reason. */
bool try_and_check(const void *data, size_t size, efg_allocator allocator);

#endif
