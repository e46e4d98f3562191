/* Every state that a pass or a sampler can assign. A row's number is the state's number in fx_2_0 binaries.
 *
 * The rows of render, stage and sampler states, and the names of values, are those of <effigy/states.h>. */
#ifndef EFFECT_STATES_H
#define EFFECT_STATES_H

#include "base/buffer.h"

#include <effigy/states.h>
#include <limits.h>
#include <stddef.h>

/* What a state takes. Those after TAKES_BOOL are ints whose values have names. */
/* clang-format off */
typedef enum StateTakes {
    TAKES_FLOAT,
    TAKES_FLOAT3,
    TAKES_FLOAT4,
    TAKES_MATRIX,
    TAKES_FLOAT_REGISTERS, /* any count of numbers, for shader constants */
    TAKES_INT_REGISTERS,
    TAKES_BOOL_REGISTERS,
    TAKES_TEXTURE,
    TAKES_SAMPLER,
    TAKES_VERTEX_SHADER,
    TAKES_PIXEL_SHADER,
    TAKES_INT,
    TAKES_COLOR,
    TAKES_BOOL,
#define X(kind) TAKES_##kind,
    EFG_VALUE_KINDS(X)
#undef X
    TAKES_COUNT
} StateTakes;

/* Which indices a state has. */
typedef enum StateIndex {
    INDEX_NONE,  /* it may not have one */
    INDEX_STAGE, /* 0 to 7 */
    INDEX_UNIT,  /* 0 to 15 and 256 to 260; none inside a sampler_state */
    INDEX_DISPLACEMENT, /* 256 alone; likewise */
    INDEX_WORLD, /* 0 to 255 */
    INDEX_ANY
} StateIndex;

#define IN_MATERIAL(field) (int)offsetof(efg_material, field)
#define IN_LIGHT(field) (int)offsetof(efg_light, field)

/* X(name, spelling, group, number, takes, index). The number of a light's or material's field is its byte offset. */
#define OTHER_STATES(X) \
    X(PATCHSEGMENTS,       "PatchSegments",       PATCH_SEGMENTS, 0,                        FLOAT,  NONE) \
    X(FVF,                 "FVF",                 FVF,          0,                          FVF,    NONE) \
    X(PROJECTIONTRANSFORM, "ProjectionTransform", TRANSFORM,    EFG_TRANSFORM_PROJECTION,   MATRIX, NONE) \
    X(VIEWTRANSFORM,       "ViewTransform",       TRANSFORM,    EFG_TRANSFORM_VIEW,         MATRIX, NONE) \
    X(WORLDTRANSFORM,      "WorldTransform",      TRANSFORM,    EFG_TRANSFORM_WORLD,        MATRIX, WORLD) \
    X(TEXTURETRANSFORM,    "TextureTransform",    TRANSFORM,    EFG_TRANSFORM_TEXTURE0,     MATRIX, STAGE) \
    X(MATERIALDIFFUSE,     "MaterialDiffuse",     MATERIAL,     IN_MATERIAL(diffuse),       FLOAT4, NONE) \
    X(MATERIALAMBIENT,     "MaterialAmbient",     MATERIAL,     IN_MATERIAL(ambient),       FLOAT4, NONE) \
    X(MATERIALSPECULAR,    "MaterialSpecular",    MATERIAL,     IN_MATERIAL(specular),      FLOAT4, NONE) \
    X(MATERIALEMISSIVE,    "MaterialEmissive",    MATERIAL,     IN_MATERIAL(emissive),      FLOAT4, NONE) \
    X(MATERIALPOWER,       "MaterialPower",       MATERIAL,     IN_MATERIAL(power),         FLOAT,  NONE) \
    X(LIGHTTYPE,           "LightType",           LIGHT,        IN_LIGHT(type),             LIGHT,  ANY) \
    X(LIGHTDIFFUSE,        "LightDiffuse",        LIGHT,        IN_LIGHT(diffuse),          FLOAT4, ANY) \
    X(LIGHTSPECULAR,       "LightSpecular",       LIGHT,        IN_LIGHT(specular),         FLOAT4, ANY) \
    X(LIGHTAMBIENT,        "LightAmbient",        LIGHT,        IN_LIGHT(ambient),          FLOAT4, ANY) \
    X(LIGHTPOSITION,       "LightPosition",       LIGHT,        IN_LIGHT(position),         FLOAT3, ANY) \
    X(LIGHTDIRECTION,      "LightDirection",      LIGHT,        IN_LIGHT(direction),        FLOAT3, ANY) \
    X(LIGHTRANGE,          "LightRange",          LIGHT,        IN_LIGHT(range),            FLOAT,  ANY) \
    X(LIGHTFALLOFF,        "LightFalloff",        LIGHT,        IN_LIGHT(falloff),          FLOAT,  ANY) \
    X(LIGHTATTENUATION0,   "LightAttenuation0",   LIGHT,        IN_LIGHT(attenuation[0]),   FLOAT,  ANY) \
    X(LIGHTATTENUATION1,   "LightAttenuation1",   LIGHT,        IN_LIGHT(attenuation[1]),   FLOAT,  ANY) \
    X(LIGHTATTENUATION2,   "LightAttenuation2",   LIGHT,        IN_LIGHT(attenuation[2]),   FLOAT,  ANY) \
    X(LIGHTTHETA,          "LightTheta",          LIGHT,        IN_LIGHT(theta),            FLOAT,  ANY) \
    X(LIGHTPHI,            "LightPhi",            LIGHT,        IN_LIGHT(phi),              FLOAT,  ANY) \
    X(LIGHTENABLE,         "LightEnable",         LIGHT_ENABLE, 0,                          BOOL,   ANY) \
    X(VERTEXSHADER,        "VertexShader",        SHADER,       EFG_STAGE_VERTEX,           VERTEX_SHADER, NONE) \
    X(PIXELSHADER,         "PixelShader",         SHADER,       EFG_STAGE_PIXEL,            PIXEL_SHADER,  NONE) \
    CONSTANT_STATES(X, VERTEX, "Vertex") \
    CONSTANT_STATES(X, PIXEL, "Pixel") \
    X(TEXTURE,             "Texture",             TEXTURE,      0,                          TEXTURE, UNIT)

#define CONSTANT_STATES(X, stage, word) \
    X(stage##SHADERCONSTANTF, word "ShaderConstantF", CONSTANTS, EFG_STAGE_##stage, FLOAT_REGISTERS, ANY) \
    X(stage##SHADERCONSTANTB, word "ShaderConstantB", CONSTANTS, EFG_STAGE_##stage, BOOL_REGISTERS,  ANY) \
    X(stage##SHADERCONSTANTI, word "ShaderConstantI", CONSTANTS, EFG_STAGE_##stage, INT_REGISTERS,   ANY) \
    X(stage##SHADERCONSTANT,  word "ShaderConstant",  CONSTANTS, EFG_STAGE_##stage, FLOAT_REGISTERS, ANY) \
    X(stage##SHADERCONSTANT1, word "ShaderConstant1", CONSTANTS, EFG_STAGE_##stage, FLOAT_REGISTERS, ANY) \
    X(stage##SHADERCONSTANT2, word "ShaderConstant2", CONSTANTS, EFG_STAGE_##stage, FLOAT_REGISTERS, ANY) \
    X(stage##SHADERCONSTANT3, word "ShaderConstant3", CONSTANTS, EFG_STAGE_##stage, FLOAT_REGISTERS, ANY) \
    X(stage##SHADERCONSTANT4, word "ShaderConstant4", CONSTANTS, EFG_STAGE_##stage, FLOAT_REGISTERS, ANY)

typedef enum State {
#define X(name, ...) STATE_##name,
    EFG_RENDER_STATES(X)
    EFG_STAGE_STATES(X)
    OTHER_STATES(X)
    EFG_SAMPLER_STATES(X)
#undef X
    STATE_SAMPLER, /* Sampler[n]: the states of a sampler, at a unit. Its group is EFG_GROUP_SAMPLER. */
    STATE_COUNT
} State;
/* clang-format on */

enum { NO_STATE = -1 };

typedef struct StateInfo {
    char spelling[28];
    uint8_t length; /* of the spelling */
    uint8_t group;  /* efg_state_group */
    uint8_t takes;  /* StateTakes */
    uint8_t index;  /* StateIndex */
    int number;
} StateInfo;

extern const StateInfo STATE_INFO[STATE_COUNT];

/* In any letter case. NO_STATE if there is none. */
int state_named(const char *spelling);

/* Whether `Name[index]` is in range in a pass. */
bool state_has_index(int state, int index);

/* Whether a sampler_state block may assign it. */
static inline bool state_is_in_samplers(int state)
{
    return state >= STATE_TEXTURE && state < STATE_SAMPLER;
}

static inline bool state_takes_object(int state)
{
    return STATE_INFO[state].takes >= TAKES_TEXTURE && STATE_INFO[state].takes <= TAKES_PIXEL_SHADER;
}

/* What it takes: EFG_TYPE_INT (for bools and colours too), FLOAT, TEXTURE, SAMPLER, VERTEX_SHADER or PIXEL_SHADER; and
 * BOOL for bool registers alone. */
efg_type state_type(int state);

/* How many numbers it takes: 1, 3, 4 or 16; 0 for an object, or for shader constants, which take any count. */
int state_components(int state);

/* Looks up a word such as SrcAlpha, in any letter case, among the state's named values. */
bool state_value_named(int state, const char *spelling, uint32_t *value);

/* Writes an int state's value as an effect would: "SRCALPHA", "RED | BLUE", "0xFF102030", "7". */
void state_value_text(Buffer *text, int state, uint32_t value);

#endif
