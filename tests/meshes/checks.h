/* What the tests of meshes share. */
#ifndef TESTS_MESHES_CHECKS_H
#define TESTS_MESHES_CHECKS_H

#include "support/test.h"

#include <effigy/model.h>

/* The load must succeed with no message. */
efg_model load_model(const char *path);

/* The load must fail, and its log must hold `message`. */
void assert_refused(const char *path, const efg_model_options *options, const char *message);

#define assert_floats(actual, ...) \
    assert_same_floats(actual, (const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})), __LINE__)

void assert_same_floats(const float *actual, const float *expected, int count, int line);

/* Frees the second. */
void assert_same_model(const efg_model *expected, efg_model actual);

#endif
