/* What the files of the lowering share. */
#ifndef EMIT_LOWERING_H
#define EMIT_LOWERING_H

#include "emit/lower.h"

typedef struct Output {
    IrSemantic semantic;
    IrVec value;
} Output;

typedef LIST(Output) Outputs;

/* The lowering of one stage. */
typedef struct Lowering {
    Job *job;
    Arena *arena;
    const LowerKey *key;
    Program *program;
    LowerStage source;
    IrBuilder *builder;
    bool shader_model_3;    /* of the pixel shader, which decides how the stages link */
    const IrShader *vertex; /* the vertex stage's source */
    const uint8_t *hazards; /* by id in the source */
    const int *bindings;    /* by parameter: 1 plus its place in the shader's constants, or 0 */
    Outputs outputs;        /* held back for the stage's epilogue */
    bool defers_kills;
    IrVariable least_killed; /* with `defers_kills`: the least value that a kill has been given */
} Lowering;

/* Varyings that carry clip distances, four to each, have this usage and an index from here on. */
#define CLIP_VARYING_USAGE EFG_USAGE_SAMPLE
enum { FIRST_CLIP_VARYING = 16 };

/* ---- lower_hazards.c ---- */

enum {
    GUARD_FIRST = 1 << 0,  /* of a product: the first factor may be infinite where the second is zero */
    GUARD_SECOND = 1 << 1, /* and the other way round */
    GUARDS = GUARD_FIRST | GUARD_SECOND,
    BOUNDED_UNSEEN = 1 << 2, /* it gives a huge number for an infinity, as nothing after it can tell */
    BOUNDED_FAR = 1 << 3,    /* likewise, as the infinity would need too many guards */
    BOUNDED = BOUNDED_UNSEEN | BOUNDED_FAR,
    NOT_ONLY_FACTOR = 1 << 4,
    AMPLIFIED = 1 << 5 /* multiplied by a large constant, as a sine is to make a hash */
};

/* Those of each instruction, by id. */
const uint8_t *lower_find_hazards(Arena *arena, const IrShader *shader);

static inline bool lane_may_be_zero(const IrShader *shader, IrLane lane)
{
    return !(shader->facts[lane].low > 0 || shader->facts[lane].high < 0);
}

/* ---- lower_finite.c ---- */

/* As an IrReplacer, for arithmetic. */
bool lower_arithmetic(Lowering *lowering, const IrInstr *instr, const IrVec *args, IrVec *result);

/* ---- lower_sample.c ---- */

IrVec lower_sample(Lowering *lowering, const IrInstr *instr, const IrVec *args);
IrVec lower_encode_srgb(IrBuilder *builder, IrVec color);

/* ---- lower_stages.c ---- */

IrVec lower_vertex_input(Lowering *lowering, IrSemantic semantic);
IrVec lower_pixel_input(Lowering *lowering, IrSemantic semantic);

/* These write the outputs. The vertex stage's comes after the pixel stage has settled the varyings. */
void lower_vertex_epilogue(Lowering *lowering);
void lower_pixel_epilogue(Lowering *lowering);

/* ---- lower_interface.c: each fills in part of the program, and renumbers the shaders in place to match ---- */

/* Drops the values that no statement needs, far more cheaply than ir_prune would. Their ids become IR_UNDEFINED. */
void lower_sweep(Arena *arena, IrShader *shader);

void lower_settle_varyings(Arena *arena, Program *program, IrShader *pixel);
void lower_settle_interface(Arena *arena, Program *program, const LowerKey *key, IrShader *vertex, IrShader *pixel);

static inline bool same_semantic(IrSemantic a, IrSemantic b)
{
    return a.usage == b.usage && a.index == b.index;
}

static inline IrVec one_lane(IrVec vec, int component)
{
    return ir_scalar(vec.lanes[component]);
}

static inline IrVec first_lanes(IrVec vec, int count)
{
    for (int i = count; i < 4; i++)
        vec.lanes[i] = 0;
    return vec;
}

#endif
