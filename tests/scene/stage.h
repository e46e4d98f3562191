/* A device, and one scene at a time to draw on it. */
#ifndef TESTS_SCENE_STAGE_H
#define TESTS_SCENE_STAGE_H

#include "support/test.h"

#include <effigy/scene.h>

enum { SIDE = 64 };

typedef struct Stage {
    efg_device *device;
    efg_texture *target;
    efg_scene *scene;
    efg_log log;
} Stage;

extern Stage stage;

typedef struct Picture {
    float at[SIDE][SIDE][4]; /* by y, x and channel */
} Picture;

/* For a group of tests. */
int open_stage(void **state);
int open_stage_on_es(void **state);
int close_stage(void **state);

/* Each replaces `stage.scene`, and empties the log first. */
efg_scene *empty_scene(void);
efg_scene *try_scene_with(const char *path, efg_resources_options resources);
efg_scene *try_scene_file(const char *path);
efg_scene *try_scene(const char *lua);
efg_scene *load_scene(const char *format, ...) PRINTF_LIKE(1, 2); /* it must load, with no message */

/* Draws a frame, and reads a target by its name, or with null the picture. */
void take_picture(double time, const char *target, Picture *picture);

void assert_near(double actual, double expected, double tolerance);
void assert_three(const float *actual, double x, double y, double z, double tolerance);

/* How many pixels have a colour that differs by more than `absolute` plus `relative` of its value. */
int count_differing(const Picture *a, const Picture *b, float absolute, float relative);

/* How many are brighter than this in some channel. */
int count_above(const Picture *picture, float level);

#endif
