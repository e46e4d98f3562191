/* The one lowering: from a pair of shaders with Direct3D 9's meaning to a linked program with OpenGL's.
 *
 * Every quirk of Direct3D, and every device state that another API lacks, becomes plain instructions here, so that an
 * emitter has none. Enumerations that are not spelled out have Direct3D's numbers. */
#ifndef EMIT_LOWER_H
#define EMIT_LOWER_H

#include "d3d9/shader/lift.h"
#include "effect/model.h"

enum { LOWER_PIXEL_SAMPLERS = 16, LOWER_VERTEX_SAMPLERS = 4, LOWER_CLIP_PLANES = 6 };

/* Samplers of both stages in one range: the pixel stage's units, then the vertex stage's. */
enum { LOWER_SAMPLERS = LOWER_PIXEL_SAMPLERS + LOWER_VERTEX_SAMPLERS };

/* ---- What the device says ---- */

/* For the shader to do an address mode, the API's own must be clamp to edge. */
typedef enum LowerAddress { LOWER_ADDRESS_NATIVE, LOWER_ADDRESS_BORDER, LOWER_ADDRESS_MIRROR_ONCE } LowerAddress;

enum {
    LOWER_COMPARE = 1 << 0,   /* a depth texture, sampled with comparison */
    LOWER_LOD_BIAS = 1 << 1,  /* add the bias of LOWER_STATE_SAMPLER_SIZE */
    LOWER_LINEAR = 1 << 2,    /* with a border: the filter is linear, so the border blends in over one texel */
    LOWER_SRGB = 1 << 3,      /* decode sRGB after filtering */
    LOWER_BOTTOM_UP = 1 << 4, /* a 2D texture whose first row is its bottom */
};

typedef struct SamplerKey {
    uint8_t kind;       /* 0 for the kind that the shader declares, else 1 plus the efg_texture_kind to sample */
    uint8_t flags;      /* from the list above */
    uint8_t address[3]; /* LowerAddress */
    uint8_t projected;  /* for ps_1_1 to ps_1_3: 0, or 2 to 4 for the lane of the stage's coordinate that divides */
} SamplerKey;

/* LOWER_FOG_VERTEX takes the factor from the FOG output; with none, there is no fog. The others are table fog. */
typedef enum LowerFog { LOWER_FOG_NONE, LOWER_FOG_EXP, LOWER_FOG_EXP2, LOWER_FOG_LINEAR, LOWER_FOG_VERTEX } LowerFog;

enum { LOWER_RECORD_SPANS = 6, LOWER_COPIES = 1024 };

typedef struct RegisterSpan {
    uint16_t first, end;
} RegisterSpan;

/* For many draws that are made as the instances of one. Each has a *record*, from which the shaders read whatever
 * touches these registers. */
typedef struct RecordKey {
    RegisterSpan spans[2][LOWER_RECORD_SPANS]; /* by stage; those that are not used are zeros */
    uint8_t vertices; /* if not 0, each instance is LOWER_COPIES draws of a mesh of so many vertices */
    bool in_place;    /* records are not packed for this program, which is told where each vector lies */
} RecordKey;

/* Zero is Direct3D's default state, drawn to a target whose first row is its top. It has no padding: hash its bytes. */
typedef struct LowerKey {
    uint16_t bgra_inputs[EFG_USAGE_VPOS]; /* by usage, a bit for each index: swap red and blue of that attribute */
    uint16_t xyz_inputs[EFG_USAGE_VPOS];  /* likewise: its w is 1, whatever the vertex holds */
    RecordKey records;
    SamplerKey samplers[LOWER_SAMPLERS];
    bool bottom_up;       /* the target's first row is its bottom, as in a window */
    bool native_depth;    /* the API clips z to 0..w, as with glClipControl */
    uint8_t alpha_test;   /* D3DCMPFUNC; 0 for none */
    uint8_t fog;          /* LowerFog; ps_3_0 ignores it */
    bool fog_from_w;      /* table fog goes by the eye's distance, not by z */
    uint8_t clip_planes;  /* a bit for each; plane n is clip distance n */
    bool clip_by_discard; /* the API has no clip distances */
    bool points;          /* points are drawn, so they need a size */
    bool point_sprites;   /* with `points`: each texture coordinate runs over the point */
    bool flat_shading;    /* colours come from the API's provoking vertex */
    bool srgb_write;      /* encode colour 0 as sRGB */
    bool native_power;    /* every power is the API's own, whatever that makes of 0 to a negative one */
} LowerKey;

/* The numbers of IR_STATE that the lowering reads: after those of lifted shaders, before the fixed-function stages. */
enum {
    /* xy: added to x/w and y/w, after y has been turned over for a top-down target. Direct3D's pixel centres are at
     * 1/width and (bottom_up ? -1 : 1)/height of the viewport. z: the height of the target, for VPOS if bottom_up. */
    LOWER_STATE_TARGET = LIFT_STATE_COUNT,
    LOWER_STATE_ALPHA_TEST, /* x: AlphaRef, 0 to 255 */
    LOWER_STATE_FOG_COLOR,
    LOWER_STATE_FOG,        /* start, end, density */
    LOWER_STATE_POINT_SIZE, /* size (for a shader that writes none), least, most */
    LOWER_STATE_CLIP_PLANE, /* one for each plane, in clip space */
    /* One for each sampler: width, height and depth in texels, and the LOD bias. */
    LOWER_STATE_SAMPLER_SIZE = LOWER_STATE_CLIP_PLANE + LOWER_CLIP_PLANES,
    LOWER_STATE_BORDER_COLOR = LOWER_STATE_SAMPLER_SIZE + LOWER_SAMPLERS, /* likewise */
    LOWER_STATE_COUNT = LOWER_STATE_BORDER_COLOR + LOWER_SAMPLERS
};

typedef struct LowerStage {
    const IrShader *ir;
    const Shader *shader; /* whose IR it is; null for a fixed-function stage */
} LowerStage;

/* ---- What it gets ---- */

typedef enum ConstantSource { FROM_VERTEX_REGISTERS, FROM_PIXEL_REGISTERS, FROM_STATE } ConstantSource;

/* Entries `at` onwards of the program's constants are `count` registers (see ir.h) or states from `first`. All are four
 * floats: an int is its value, and a bool is 0 or 1. */
typedef struct ConstantRange {
    ConstantSource source;
    int first, count, at;
} ConstantRange;

typedef LIST(ConstantRange) ConstantRanges; /* by rising `at`, with no gaps */

typedef struct ProgramSampler {
    int sampler; /* below LOWER_SAMPLERS */
    efg_texture_kind kind;
    bool compare;
} ProgramSampler;

typedef struct Varying {
    IrSemantic semantic; /* what it was to Direct3D, with the lanes that are left */
    bool flat;
} Varying;

/* What the usages of a lowered shader mean, beside a vertex shader's inputs and POSITION, PSIZE, COLOR and DEPTH. */
#define LOWERED_VARYING EFG_USAGE_TEXCOORD       /* the index is into `varyings` */
#define LOWERED_CLIP_DISTANCE EFG_USAGE_SAMPLE   /* the index is the plane */
#define LOWERED_FRAGMENT_COORD EFG_USAGE_VPOS    /* gl_FragCoord */
#define LOWERED_FRONT_FACING EFG_USAGE_VFACE     /* 1 or 0 */
#define LOWERED_POINT_COORD EFG_USAGE_TESSFACTOR /* of a pixel shader: gl_PointCoord, with OpenGL's default origin */

/* The `parameter` of a read whose slot is in the instance's record, and not among the constants. */
enum { LOWERED_IN_RECORD = -2 };

/* In its shaders each operation has GLSL's meaning, a sampler is below LOWER_SAMPLERS, and the only constants read are
 * IR_REGISTER and IR_REGISTER_AT, in one array that both stages share. There is no asin or acos, no sample is
 * projective, no index is out of range, and a sample with comparison has only lane x.
 *
 * The API's front face must be Direct3D's, which is clockwise as seen: GL_CW if bottom_up, else GL_CCW. */
typedef struct Program {
    const IrShader *vertex, *pixel;
    LIST(IrSemantic) attributes; /* those that are read; the position in the list is the location */
    LIST(Varying) varyings;
    LIST(ProgramSampler) samplers; /* those that are read, rising */
    ConstantRanges ranges, record_ranges;
    int constant_count, record_size; /* in vectors */
    bool pixel_reads_record;
    RecordKey records;
    unsigned colors_written; /* a bit for each target */
    bool writes_depth;
} Program;

/* Everything is made in `arena`. A stage with no `ir` passes its inputs through: a vertex's position, colours and
 * texture coordinates, or a pixel's COLOR0. */
Program *lower_program(Job *job, Arena *arena, LowerStage vertex, LowerStage pixel, const LowerKey *key);

/* What fog of this distance times density leaves of a colour; vertex fog takes it too. */
IrVec lower_exponential_fog(IrBuilder *builder, IrVec thickness, bool squared);

#endif
