/* The pixel probe: which draws reached one pixel, and what their pixel shaders saw and computed there. Link
 * `effigy-render`.
 *
 *     efg_probe_begin(device, frame, x, y);
 *     ... draw the frame as usual ...
 *     efg_probe *probe = efg_probe_end(device);
 *
 * The picture comes out as it would without the probe. Named variables need an effect that was loaded from source with
 * `watch_variables`; any other shader gives its inputs and outputs. */
#ifndef EFFIGY_PROBE_H
#define EFFIGY_PROBE_H

#include <effigy/render.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The report. It is a copy: it needs neither the device nor the effects. ---- */

typedef enum efg_probe_status {
    EFG_PROBE_KNOWN,
    EFG_PROBE_NOT_SET, /* the path that this pixel took assigns it nothing */
    EFG_PROBE_UNUSED   /* it follows from a parameter, sampler or input that the compiled shader does without */
} efg_probe_status;

/* A number, a vector or one row of a matrix. */
typedef struct efg_probe_value {
    const char *name;     /* "TEXCOORD0", "normal", "lights[1].color", "basis[2]" */
    const char *type;     /* "float3" */
    const char *function; /* that declares a variable; null for a global, an input or an output */
    const char *file;     /* of a variable's declaration, as is `line`; otherwise null */
    int line;
    int width; /* 1 to 4 */
    float numbers[4];
    efg_probe_status status[4];
    const char *text; /* the numbers for people to read: "0.5, 1, not set" */
} efg_probe_value;

typedef struct efg_probe_values {
    const efg_probe_value *items;
    int count;
} efg_probe_values;

/* What became of a draw at the pixel: the first test that it failed. */
typedef enum efg_probe_outcome {
    EFG_PROBE_WRITTEN,
    EFG_PROBE_DISCARDED, /* by clip, discard or texkill */
    EFG_PROBE_FAILED_ALPHA_TEST,
    EFG_PROBE_FAILED_STENCIL_TEST,
    EFG_PROBE_FAILED_DEPTH_TEST
} efg_probe_outcome;

/* "written", "failed the depth test" */
const char *efg_probe_outcome_name(efg_probe_outcome outcome);

typedef struct efg_probe_draw {
    int number; /* among all draws since efg_probe_begin, from 1 */
    efg_probe_outcome outcome;

    /* The pass that was last applied. With none, the texts are null and the numbers -1. */
    const char *effect;                     /* its file */
    const char *technique_name, *pass_name; /* "" if it has no name */
    int technique, pass;

    const char *entry;   /* the pixel shader's function; null for assembly, binaries and the fixed-function stage */
    const char *profile; /* null for the fixed-function stage */

    /* Only to compare with the caller's own, as they may be gone. */
    const efg_mesh *mesh; /* null for efg_draw_geometry */
    efg_surface target;

    bool to_frame; /* `target` is the surface that was probed, and not another of its size */
    efg_format format;
    float before[4], after[4]; /* the target's pixel */

    /* Where several triangles of a draw cover the pixel, these are of the last that passed, or else the nearest.
     * Outputs are as the shader gives them, before fog and blending. A variable has the last value that it was given.
     */
    efg_probe_values inputs, outputs, variables;
} efg_probe_draw;

enum { EFG_MAX_PROBE_DRAWS = 256 };

typedef struct efg_probe {
    int x, y;
    float color[4];              /* of the probed surface, at the end */
    const efg_probe_draw *draws; /* those that covered the pixel, in order */
    int count;
    int left_out;    /* earlier ones, past EFG_MAX_PROBE_DRAWS */
    int total_draws; /* anywhere */

    /* The one of `draws` to show first, or -1: the last that was written, passing over any that only read a target
     * which an earlier one wrote, such as tone mapping. */
    int chosen;

    const char *text; /* all of it, as `effigy render --probe` prints it */
} efg_probe;

/* ---- Probing ---- */

/* Watches pixel `x`, `y` from the top left of `frame`, a colour target, and of every other target of its size. Each
 * draw to those then waits for the GPU, and a queue draws one by one. A device has one probe at a time, and needs
 * EFG_FEATURE_FLOAT_TARGETS. Both calls stand where draws do. */
bool efg_probe_begin(efg_device *device, efg_surface frame, int x, int y);

/* Null, with a message in the device's log, on failure. */
efg_probe *efg_probe_end(efg_device *device);

/* Null is fine. Any thread may free. */
void efg_probe_free(efg_probe *probe);

#ifdef __cplusplus
}
#endif

#endif
