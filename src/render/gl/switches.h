/* OpenGL's switches that bear on a draw: X(name, which contexts have it, with which feature). */
#ifndef RENDER_GL_SWITCHES_H
#define RENDER_GL_SWITCHES_H

#include <stdint.h>

/* clang-format off */
#define SWITCHES(X) \
    X(BLEND,                         EVERYWHERE,    0) \
    X(CULL_FACE,                     EVERYWHERE,    0) \
    X(DEPTH_TEST,                    EVERYWHERE,    0) \
    X(DITHER,                        EVERYWHERE,    0) \
    X(POLYGON_OFFSET_FILL,           EVERYWHERE,    0) \
    X(RASTERIZER_DISCARD,            EVERYWHERE,    0) \
    X(SAMPLE_ALPHA_TO_COVERAGE,      EVERYWHERE,    0) \
    X(SAMPLE_COVERAGE,               EVERYWHERE,    0) \
    X(SCISSOR_TEST,                  EVERYWHERE,    0) \
    X(STENCIL_TEST,                  EVERYWHERE,    0) \
    X(COLOR_LOGIC_OP,                DESKTOP,       0) \
    X(DEPTH_CLAMP,                   DESKTOP,       0) \
    X(LINE_SMOOTH,                   DESKTOP,       0) \
    X(POLYGON_SMOOTH,                DESKTOP,       0) \
    X(PRIMITIVE_RESTART,             DESKTOP,       0) \
    X(PROGRAM_POINT_SIZE,            DESKTOP,       0) \
    X(SAMPLE_ALPHA_TO_ONE,           DESKTOP,       0) \
    X(TEXTURE_CUBE_MAP_SEAMLESS,     DESKTOP,       0) \
    X(ALPHA_TEST,                    COMPATIBILITY, 0) \
    X(POINT_SPRITE,                  COMPATIBILITY, 0) \
    X(PRIMITIVE_RESTART_FIXED_INDEX, FIXED_RESTART, 0) \
    X(FRAMEBUFFER_SRGB,              SRGB_CONTROL,  0) \
    X(POLYGON_OFFSET_LINE,           EVERYWHERE,    EFG_FEATURE_FILL_MODES) \
    X(POLYGON_OFFSET_POINT,          EVERYWHERE,    EFG_FEATURE_FILL_MODES) \
    X(MULTISAMPLE,                   EVERYWHERE,    EFG_FEATURE_SINGLE_SAMPLE) \
    X(SAMPLE_MASK,                   EVERYWHERE,    EFG_FEATURE_SAMPLE_MASK) \
    X(CLIP_DISTANCE0,                EVERYWHERE,    EFG_FEATURE_CLIP_PLANES) \
    X(CLIP_DISTANCE1,                EVERYWHERE,    EFG_FEATURE_CLIP_PLANES) \
    X(CLIP_DISTANCE2,                EVERYWHERE,    EFG_FEATURE_CLIP_PLANES) \
    X(CLIP_DISTANCE3,                EVERYWHERE,    EFG_FEATURE_CLIP_PLANES) \
    X(CLIP_DISTANCE4,                EVERYWHERE,    EFG_FEATURE_CLIP_PLANES) \
    X(CLIP_DISTANCE5,                EVERYWHERE,    EFG_FEATURE_CLIP_PLANES) \
    X(CLIP_DISTANCE6,                EVERYWHERE,    EFG_FEATURE_CLIP_PLANES) \
    X(CLIP_DISTANCE7,                EVERYWHERE,    EFG_FEATURE_CLIP_PLANES)
/* clang-format on */

typedef enum Switch {
#define X(name, where, feature) SWITCH_##name,
    SWITCHES(X)
#undef X
        SWITCH_COUNT
} Switch;

/* A bit for each. */
typedef uint64_t Switches;

#define SWITCH_BIT(which) ((Switches)1 << (which))

#endif
