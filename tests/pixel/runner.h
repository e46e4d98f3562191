/* Runs the pixel tests that README.md describes, on the public API. */
#ifndef TESTS_PIXEL_RUNNER_H
#define TESTS_PIXEL_RUNNER_H

#include "script.h"

#include <effigy/instance.h>
#include <effigy/render.h>

typedef struct Run Run;

/* One way from a test's source to its pixels. */
typedef struct Route {
    const char *name;
    efg_device_options device;

    /* Turns the effect into the one to draw with, or gives null. The runner frees both. */
    efg_effect *(*convert)(const efg_effect *effect, efg_log *log);

    /* Stands in for a command, and returns true; or returns false to leave it to the runner. It may call skip(). */
    bool (*intercept)(Run *run, Command *command);
} Route;

typedef struct NamedTexture {
    const char *name;
    efg_texture *texture;
} NamedTexture;

/* One test under way. */
struct Run {
    const Route *route;
    const char *path;
    efg_device *device;
    efg_log *log;
    Arena arena;
    Script script;
    efg_effect *effect;
    efg_instance *instance;
    LIST(NamedTexture) textures; /* the last of a name counts */
    efg_geometry geometry;       /* of no elements for the quad */
    float quad_depth;
    int checks; /* how many times it has checked something */
};

/* A test program's whole main function. */
int run_pixel_tests(const Route *route, int argc, char **argv);

/* For `convert`: the effect as loaded back from its fx_2_0 binary. */
efg_effect *through_binary(const efg_effect *effect, efg_log *log);

/* What a draw would draw now. */
efg_geometry run_geometry(Run *run);

/* ---- Commands. Each returns false if a call of the API failed. ---- */

bool command_texture(Run *run, Command *command);
bool command_target(Run *run, Command *command);
bool command_targets(Run *run, Command *command);
bool command_bind(Run *run, Command *command);
bool command_clear(Run *run, Command *command);
bool command_copy(Run *run, Command *command);
bool command_expect(Run *run, Command *command);

bool command_quad(Run *run, Command *command);
bool command_vertices(Run *run, Command *command);
bool command_instances(Run *run, Command *command);
bool command_indices(Run *run, Command *command);
bool command_range(Run *run, Command *command);

/* Makes, sets and clears `count` colour targets and a depth surface. */
bool make_targets(Run *run, efg_image image, int samples, int count);

/* Takes a texture's name, or `none`. */
efg_texture *take_texture(Run *run, Command *command);
efg_rect take_rect(Command *command);
float *as_floats(Arena *arena, Numbers numbers);

#endif
