/* Effects as text: GLSL for a program that makes its own OpenGL calls, and HLSL from any effect.
 *
 * Any thread may call these, on the same effect too. docs/glsl.md and docs/decompiling.md show them in use. */
#ifndef EFFIGY_EMIT_H
#define EFFIGY_EMIT_H

#include <effigy/instance.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- GLSL ---- */

typedef struct efg_glsl_options {
    bool es; /* GLSL ES 3.00, not GLSL 3.30 */
    bool
        top_down; /* draw upside down, so that a texture's first row is the picture's top; by default, as in a window */
    bool points;  /* write gl_PointSize: the shader's PSIZE, or else 1 */
    bool uniform_block; /* put `constants` in the std140 block `Constants`, for more than a stage's uniforms hold */
    int alpha_test;     /* an EFG_CMP value, against efg_glsl_draw.alpha_reference; 0 for none */
    uint32_t depth_samplers; /* a bit for each pixel sampler that is to be a sampler2DShadow */
} efg_glsl_options;

/* Its location is its place in the list. */
typedef struct efg_glsl_attribute {
    efg_usage usage;
    int index;
} efg_glsl_attribute;

typedef struct efg_glsl_sampler {
    char name[12];   /* of the uniform */
    efg_param param; /* the effect's sampler; 0 if the shader names none */
    int unit;        /* as efg_state_callbacks gives it */
    efg_texture_kind kind;
} efg_glsl_sampler;

/* `count` of a stage's registers are `constants[at]` onwards. */
typedef struct efg_glsl_range {
    efg_stage stage;
    int first_register, count, at;
} efg_glsl_range;

/* A linked pair of shaders. Both stages declare `uniform vec4 constants[constant_count]`, their only uniform besides
 * samplers. Comments at the top of each text say what it holds. */
typedef struct efg_glsl {
    const char *vertex, *fragment;
    const efg_glsl_attribute *attributes;
    int attribute_count;
    const efg_glsl_sampler *samplers;
    int sampler_count;
    const efg_glsl_range *ranges;
    int range_count;
    int constant_count;
} efg_glsl;

/* Translates the shaders of a pass: see efg_pass_shader. With no vertex shader, position, colours and texture
 * coordinates pass through; with no pixel shader, COLOR0 is drawn. Null on failure. It may outlive the effect. */
efg_glsl *efg_glsl_create(const efg_shader *vertex, const efg_shader *pixel, const efg_glsl_options *options,
                          efg_log *log);

/* Null is fine. */
void efg_glsl_free(efg_glsl *glsl);

/* What ps_1_x's bump instructions read of a texture stage. */
typedef struct efg_glsl_bump {
    float matrix[4];    /* BumpEnvMat00, 01, 10 and 11 */
    float luminance[2]; /* BumpEnvLScale and BumpEnvLOffset */
} efg_glsl_bump;

typedef struct efg_glsl_draw {
    int width, height;          /* of the viewport, for Direct3D's pixel centres; with 0, OpenGL's stay */
    int target_height;          /* for VPOS; 0 is `height` */
    int alpha_reference;        /* 0 to 255 */
    const efg_glsl_bump *bumps; /* of stages 0 to 5; null for zeros */
} efg_glsl_draw;

/* These two fill `constants`, which has four floats for each of `constant_count`, ready for one glUniform4fv. The first
 * writes the entries that are in no range. The second takes what efg_state_callbacks.constants is given. */
void efg_glsl_set_draw(const efg_glsl *glsl, float *constants, const efg_glsl_draw *draw);
void efg_glsl_set_registers(const efg_glsl *glsl, float *constants, efg_stage stage, int first_register,
                            const float *values, int count);

/* ---- HLSL ---- */

/* The effect as source that fxc and Effigy compile to an equal effect. On failure the text is left empty. */
bool efg_decompile(const efg_effect *effect, efg_blob *text, efg_log *log);

#ifdef __cplusplus
}
#endif

#endif
