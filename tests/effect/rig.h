/* Effects from text, and a device that writes down what it is told. */
#ifndef TESTS_EFFECT_RIG_H
#define TESTS_EFFECT_RIG_H

#include "support/test.h"

#include <effigy/effigy.h>

/* The test fails, showing the log, if it does not compile. A technique is added. */
efg_effect *compile(const char *source);

/* An instance that alone keeps its effect. */
efg_instance *instance_of(const char *source);

void assert_refused(const char *source, int code);

efg_param named(const efg_instance *instance, const char *path);

/* `expected` is all the parameter's numbers as %g prints them, with spaces between. */
void assert_numbers(const efg_instance *instance, const char *path, const char *expected);
void assert_floats(const float *values, int count, const char *expected);

/* Each call is a word and its arguments, then "; ". A texture is a C string in disguise. */
typedef struct Record {
    char text[4096];
} Record;

extern const efg_state_callbacks RECORDER;

void assert_applies(efg_instance *instance, int pass, const char *expected);
void assert_commits(efg_instance *instance, const char *expected);

#define TEXTURE(name) ((efg_texture *)(name))

#endif
