/* A device to test with. Each test runs on OpenGL, on OpenGL ES, and on ES with its optional features masked. */
#ifndef TESTS_RENDER_RIG_H
#define TESTS_RENDER_RIG_H

#include "support/test.h"

#include <effigy/render.h>

enum { SIDE = 4 };

/* Each test starts with default states, an empty log, and a cleared float target of SIDE by SIDE with no depth. */
typedef struct Rig {
    efg_device_options options;
    efg_device *device;
    efg_log log;
    efg_texture *target;
    efg_mesh *quad; /* over the target at z = 0.5, with TEXCOORD0 at the middle of each texel of a texture as large */
    efg_instance *instance;
} Rig;

extern Rig rig;

int rig_start_test(void **state);
int rig_end_test(void **state);
int rig_run(const struct CMUnitTest *tests, size_t count);

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_start_test, rig_end_test)
#define RUN_ON_EACH_DEVICE(tests) rig_run(tests, COUNT_OF(tests))

bool rig_has(uint32_t feature);

/* An instance of a new effect, which goes with it. */
efg_instance *instance_of(const char *source);

/* Makes `rig.instance` one of this effect, and applies its first pass. */
void use_effect(const char *source);

/* Likewise with a pixel shader that gives `expression` of `uv`, which may read what is declared. */
void use_expression(const char *declarations, const char *expression);

efg_param param(const char *name);

efg_mesh *make_quad(efg_device *device);
efg_texture *make_texture(efg_image image, efg_texture_options options);
efg_texture *make_target(efg_format format, int width, int height);
void set_target(efg_texture *color, efg_texture *depth);
void clear_to(float red, float green, float blue, float alpha);
void draw_quad(void);

typedef struct Color {
    float at[4];
} Color;

#define RGBA(...) ((Color){{__VA_ARGS__}})

static inline efg_surface surface_of(efg_texture *texture)
{
    return (efg_surface){.texture = texture};
}

void assert_color(Color actual, Color expected, float tolerance);
Color read_pixel(efg_surface surface, int x, int y);

/* Within a little over one step of a byte. */
void assert_pixel(efg_texture *texture, int x, int y, Color expected);

/* The red of each pixel, top row first, as digits with a space between rows. */
void assert_reds(efg_texture *texture, const char *expected);

/* The call must have failed with this in its message. The log is then emptied. */
void assert_refused(bool result, const char *part);

#endif
