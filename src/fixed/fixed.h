/* Direct3D 9's fixed-function pipeline, as IR for whichever stage has no shader.
 *
 * A key holds just the state that shapes the code, with no padding: compare and hash its bytes. The rest of the state
 * is read through IR_STATE. Fog blending, the alpha test, clipping and point sprites are the lowering's.
 *
 * Vertices with POSITIONT (XYZRHW) skip vertex processing: they take the fixed vertex stage even if a vertex shader is
 * set. With a pixel shader and no vertex shader, texture coordinate n comes from stage n's TexCoordIndex and transform,
 * as it does for the stages. */
#ifndef FIXED_FIXED_H
#define FIXED_FIXED_H

#include "effect/device_state.h"
#include "emit/lower.h"

/* ---- The vertex stage ---- */

/* What the vertices hold. Zero is POSITION alone. */
typedef struct FixedInputs {
    bool transformed; /* POSITIONT */
    bool normal, point_size, blend_indices;
    bool color_indices; /* BLENDINDICES is a D3DCOLOR; fixed_inputs_add leaves this alone */
    bool colors[2];
    uint8_t texcoords[EFG_TEXTURE_STAGES]; /* how many numbers each has; 0 if it is not there */
} FixedInputs;

/* Adds an element of a vertex declaration, of one to four numbers. */
void fixed_inputs_add(FixedInputs *inputs, efg_usage usage, int index, int width);

typedef struct FixedCoordinate {
    uint8_t generation; /* the high half of TexCoordIndex */
    uint8_t input, input_width;
    uint8_t transformed_width; /* 0 for no transform */
} FixedCoordinate;

typedef struct FixedVertexKey {
    bool transformed, normal, colors[2];
    uint8_t blend_matrices; /* 0 for no blending */
    uint8_t palette_bits;   /* with indexed blending, the first 1 << palette_bits world matrices are read; else 0 */
    bool color_indices, tweening, normalize;
    bool clamp_depth;
    bool lighting, specular, local_viewer;
    uint8_t sources[4];         /* of the diffuse, specular, ambient and emissive colours: EFG_MCS_ */
    uint8_t lights[EFG_LIGHTS]; /* the type of each; 0 if it is off */
    uint8_t fog;                /* EFG_FOG_: vertex fog */
    bool range_fog;
    bool point_size, point_scale;
    FixedCoordinate coordinates[EFG_TEXTURE_STAGES];
} FixedVertexKey;

FixedVertexKey fixed_vertex_key(const DeviceState *state, const FixedInputs *inputs);

/* The IR is optimised, and lies in `arena`. */
const IrShader *fixed_vertex_shader(Job *job, Arena *arena, const FixedVertexKey *key);

/* ---- The pixel stage ---- */

typedef struct FixedStage {
    uint8_t operations[2];   /* for colour and alpha: EFG_TOP_; 0 from the first stage that is disabled */
    uint8_t arguments[2][3]; /* EFG_TA_ */
    bool to_temporary;
    uint8_t texture;   /* 0 for none, else 1 plus its efg_texture_kind */
    uint8_t projected; /* 0, or 2 to 4 for the lane of the coordinate that divides */
} FixedStage;

typedef struct FixedPixelKey {
    FixedStage stages[EFG_TEXTURE_STAGES];
    bool specular;
} FixedPixelKey;

/* `textures` has, for each stage, 0 if none is bound, else 1 plus its efg_texture_kind. */
FixedPixelKey fixed_pixel_key(const DeviceState *state, const uint8_t textures[EFG_TEXTURE_STAGES]);

/* Stage n samples unit n. */
const IrShader *fixed_pixel_shader(Job *job, Arena *arena, const FixedPixelKey *key);

/* ---- For the device ---- */

/* Fills in IR_STATE values `first` onwards, of the fixed stages or of lifted shaders: all but the lowering's own. */
void fixed_state_values(const DeviceState *state, int first, int count, float (*values)[4]);

/* Sets the key's `fog` and `fog_from_w`, and `projected` of its samplers. */
void fixed_complete_lower_key(const DeviceState *state, LowerKey *key);

#endif
