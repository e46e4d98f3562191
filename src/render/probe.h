/* The pixel probe from the inside.
 *
 * Before each draw, the same draw is made again into a float target, scissored to the pixel, with a pixel shader that
 * gives whichever of its values a register picks. */
#ifndef RENDER_PROBE_H
#define RENDER_PROBE_H

#include "render/mesh.h"

#include <effigy/probe.h>

/* ---- probe_shader.c ---- */

typedef enum ProbeMode {
    PROBE_OFF,
    PROBE_COVERAGE, /* a shader of pick 0 alone, which is quick to make and to run */
    PROBE_PLAIN,    /* with inputs and outputs */
    PROBE_WATCHED   /* and variables */
} ProbeMode;

/* The picked value goes to this target, as the lowering tests and fogs colour 0. */
enum { PROBE_TARGET = 1 };

/* Stands in a lane that was never assigned. */
#define PROBE_NOT_SET (-0x1.abcdeep126f)

/* Lane x of this pixel register picks: 0 gives ones, and n gives reading n - 1. Kills count unless lane y is 0. */
int probe_register(const Shader *shader);

const IrShader *probe_instrument(Job *job, Arena *arena, LowerStage pixel, ProbeMode mode);

typedef enum ReadingKind { READING_INPUT, READING_OUTPUT, READING_VARIABLE } ReadingKind;

typedef struct Reading {
    ReadingKind kind;
    IrSemantic semantic; /* of a variable, the index is among its Watch's values */
    IrVec value, is_set; /* the second only for a variable */
    bool unused[4];
} Reading;

typedef LIST(Reading) Readings;

/* What that shader can give: inputs, then outputs, then variables. */
Readings probe_readings(Job *job, Arena *arena, LowerStage pixel, ProbeMode mode);

/* ---- probe_replay.c ---- */

/* How many of the tests count, in the order of efg_probe_outcome. */
enum { NO_TESTS, THROUGH_DISCARD, THROUGH_ALPHA, THROUGH_STENCIL, ALL_TESTS };

/* One draw, with the device set to make it into the probe's own targets. */
typedef struct Replay {
    efg_device *device;
    efg_mesh *mesh;
    const GpuDraw *draw;
    efg_rect pixel;             /* from the top left */
    efg_texture *color, *depth; /* the probe's, which are kept from draw to draw */

    /* The device's own, to put back. */
    efg_targets targets;
    efg_rect scissor;
    uint32_t render[sizeof((DeviceState *)0)->render / sizeof(uint32_t)];
    Vector displaced; /* from probe_register */
} Replay;

/* The fields down to `pixel` are set. */
bool replay_begin(Replay *replay);
void replay_end(Replay *replay);

/* `value` is zeros if nothing passes the tests. */
bool replay_pick(Replay *replay, ProbeMode mode, int tests, int pick, Vector *value);

/* ---- probe_text.c ---- */

const char *probe_value_text(Arena *arena, const efg_probe_value *value);
const char *probe_text(Arena *arena, const efg_probe *probe);

/* ---- probe.c ---- */

/* Takes the place of prepare_and_draw. */
bool probe_draw(efg_device *device, efg_mesh *mesh, const GpuDraw *draw, bool is_kept);

/* Drops the device's probe, if it has one. */
void probe_destroy(efg_device *device);

#endif
