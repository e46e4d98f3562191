/* The states of a Direct3D 9 device and their values, with Direct3D's numbers.
 *
 * The enumerations are made from the tables below. D3DRS_ZFUNC is EFG_RS_ZFUNC, D3DTSS_COLOROP is EFG_TSS_COLOROP,
 * D3DSAMP_ADDRESSU is EFG_SAMP_ADDRESSU, and the value (CMP, LESS) is EFG_CMP_LESS. */
#ifndef EFFIGY_STATES_H
#define EFFIGY_STATES_H

#include <effigy/types.h>
#include <stdint.h>

/* X(name, spelling in an effect, number, values, default), in the order of fx_2_0 binaries. A state's value is 32 bits:
 * for FLOAT those of a float, and for COLOR 0xAARRGGBB. Other kinds than BOOL and INT name a list of values below. */
/* clang-format off */
#define EFG_RENDER_STATES(X) \
    X(ZENABLE,                    "ZEnable",                      7, ZBUFFER,    1) \
    X(FILLMODE,                   "FillMode",                     8, FILL,       3) \
    X(SHADEMODE,                  "ShadeMode",                    9, SHADE,      2) \
    X(ZWRITEENABLE,               "ZWriteEnable",                14, BOOL,       1) \
    X(ALPHATESTENABLE,            "AlphaTestEnable",             15, BOOL,       0) \
    X(LASTPIXEL,                  "LastPixel",                   16, BOOL,       1) \
    X(SRCBLEND,                   "SrcBlend",                    19, BLEND,      2) \
    X(DESTBLEND,                  "DestBlend",                   20, BLEND,      1) \
    X(CULLMODE,                   "CullMode",                    22, CULL,       3) \
    X(ZFUNC,                      "ZFunc",                       23, CMP,        4) \
    X(ALPHAREF,                   "AlphaRef",                    24, INT,        0) \
    X(ALPHAFUNC,                  "AlphaFunc",                   25, CMP,        8) \
    X(DITHERENABLE,               "DitherEnable",                26, BOOL,       0) \
    X(ALPHABLENDENABLE,           "AlphaBlendEnable",            27, BOOL,       0) \
    X(FOGENABLE,                  "FogEnable",                   28, BOOL,       0) \
    X(SPECULARENABLE,             "SpecularEnable",              29, BOOL,       0) \
    X(FOGCOLOR,                   "FogColor",                    34, COLOR,      0) \
    X(FOGTABLEMODE,               "FogTableMode",                35, FOG,        0) \
    X(FOGSTART,                   "FogStart",                    36, FLOAT,      0) \
    X(FOGEND,                     "FogEnd",                      37, FLOAT,      1) \
    X(FOGDENSITY,                 "FogDensity",                  38, FLOAT,      1) \
    X(RANGEFOGENABLE,             "RangeFogEnable",              48, BOOL,       0) \
    X(STENCILENABLE,              "StencilEnable",               52, BOOL,       0) \
    X(STENCILFAIL,                "StencilFail",                 53, STENCILOP,  1) \
    X(STENCILZFAIL,               "StencilZFail",                54, STENCILOP,  1) \
    X(STENCILPASS,                "StencilPass",                 55, STENCILOP,  1) \
    X(STENCILFUNC,                "StencilFunc",                 56, CMP,        8) \
    X(STENCILREF,                 "StencilRef",                  57, INT,        0) \
    X(STENCILMASK,                "StencilMask",                 58, INT,        0xFFFFFFFF) \
    X(STENCILWRITEMASK,           "StencilWriteMask",            59, INT,        0xFFFFFFFF) \
    X(TEXTUREFACTOR,              "TextureFactor",               60, COLOR,      0xFFFFFFFF) \
    X(WRAP0,                      "Wrap0",                      128, WRAP,       0) \
    X(WRAP1,                      "Wrap1",                      129, WRAP,       0) \
    X(WRAP2,                      "Wrap2",                      130, WRAP,       0) \
    X(WRAP3,                      "Wrap3",                      131, WRAP,       0) \
    X(WRAP4,                      "Wrap4",                      132, WRAP,       0) \
    X(WRAP5,                      "Wrap5",                      133, WRAP,       0) \
    X(WRAP6,                      "Wrap6",                      134, WRAP,       0) \
    X(WRAP7,                      "Wrap7",                      135, WRAP,       0) \
    X(WRAP8,                      "Wrap8",                      198, WRAP,       0) \
    X(WRAP9,                      "Wrap9",                      199, WRAP,       0) \
    X(WRAP10,                     "Wrap10",                     200, WRAP,       0) \
    X(WRAP11,                     "Wrap11",                     201, WRAP,       0) \
    X(WRAP12,                     "Wrap12",                     202, WRAP,       0) \
    X(WRAP13,                     "Wrap13",                     203, WRAP,       0) \
    X(WRAP14,                     "Wrap14",                     204, WRAP,       0) \
    X(WRAP15,                     "Wrap15",                     205, WRAP,       0) \
    X(CLIPPING,                   "Clipping",                   136, BOOL,       1) \
    X(LIGHTING,                   "Lighting",                   137, BOOL,       1) \
    X(AMBIENT,                    "Ambient",                    139, COLOR,      0) \
    X(FOGVERTEXMODE,              "FogVertexMode",              140, FOG,        0) \
    X(COLORVERTEX,                "ColorVertex",                141, BOOL,       1) \
    X(LOCALVIEWER,                "LocalViewer",                142, BOOL,       1) \
    X(NORMALIZENORMALS,           "NormalizeNormals",           143, BOOL,       0) \
    X(DIFFUSEMATERIALSOURCE,      "DiffuseMaterialSource",      145, MCS,        1) \
    X(SPECULARMATERIALSOURCE,     "SpecularMaterialSource",     146, MCS,        2) \
    X(AMBIENTMATERIALSOURCE,      "AmbientMaterialSource",      147, MCS,        0) \
    X(EMISSIVEMATERIALSOURCE,     "EmissiveMaterialSource",     148, MCS,        0) \
    X(VERTEXBLEND,                "VertexBlend",                151, VBF,        0) \
    X(CLIPPLANEENABLE,            "ClipPlaneEnable",            152, CLIP,       0) \
    X(POINTSIZE,                  "PointSize",                  154, FLOAT,      1) \
    X(POINTSIZE_MIN,              "PointSize_Min",              155, FLOAT,      1) \
    X(POINTSIZE_MAX,              "PointSize_Max",              166, FLOAT,      64) \
    X(POINTSPRITEENABLE,          "PointSpriteEnable",          156, BOOL,       0) \
    X(POINTSCALEENABLE,           "PointScaleEnable",           157, BOOL,       0) \
    X(POINTSCALE_A,               "PointScale_A",               158, FLOAT,      1) \
    X(POINTSCALE_B,               "PointScale_B",               159, FLOAT,      0) \
    X(POINTSCALE_C,               "PointScale_C",               160, FLOAT,      0) \
    X(MULTISAMPLEANTIALIAS,       "MultiSampleAntialias",       161, BOOL,       1) \
    X(MULTISAMPLEMASK,            "MultiSampleMask",            162, INT,        0xFFFFFFFF) \
    X(PATCHEDGESTYLE,             "PatchEdgeStyle",             163, PATCHEDGE,  0) \
    X(DEBUGMONITORTOKEN,          "DebugMonitorToken",          165, INT,        0) \
    X(INDEXEDVERTEXBLENDENABLE,   "IndexedVertexBlendEnable",   167, BOOL,       0) \
    X(COLORWRITEENABLE,           "ColorWriteEnable",           168, COLORWRITE, 15) \
    X(TWEENFACTOR,                "TweenFactor",                170, FLOAT,      0) \
    X(BLENDOP,                    "BlendOp",                    171, BLENDOP,    1) \
    X(POSITIONDEGREE,             "PositionDegree",             172, DEGREE,     3) \
    X(NORMALDEGREE,               "NormalDegree",               173, DEGREE,     1) \
    X(SCISSORTESTENABLE,          "ScissorTestEnable",          174, BOOL,       0) \
    X(SLOPESCALEDEPTHBIAS,        "SlopeScaleDepthBias",        175, FLOAT,      0) \
    X(ANTIALIASEDLINEENABLE,      "AntialiasedLineEnable",      176, BOOL,       0) \
    X(MINTESSELLATIONLEVEL,       "MinTessellationLevel",       178, FLOAT,      1) \
    X(MAXTESSELLATIONLEVEL,       "MaxTessellationLevel",       179, FLOAT,      1) \
    X(ADAPTIVETESS_X,             "AdaptiveTess_X",             180, FLOAT,      0) \
    X(ADAPTIVETESS_Y,             "AdaptiveTess_Y",             181, FLOAT,      0) \
    X(ADAPTIVETESS_Z,             "AdaptiveTess_Z",             182, FLOAT,      1) \
    X(ADAPTIVETESS_W,             "AdaptiveTess_W",             183, FLOAT,      0) \
    X(ENABLEADAPTIVETESSELLATION, "EnableAdaptiveTessellation", 184, BOOL,       0) \
    X(TWOSIDEDSTENCILMODE,        "TwoSidedStencilMode",        185, BOOL,       0) \
    X(CCW_STENCILFAIL,            "CCW_StencilFail",            186, STENCILOP,  1) \
    X(CCW_STENCILZFAIL,           "CCW_StencilZFail",           187, STENCILOP,  1) \
    X(CCW_STENCILPASS,            "CCW_StencilPass",            188, STENCILOP,  1) \
    X(CCW_STENCILFUNC,            "CCW_StencilFunc",            189, CMP,        8) \
    X(COLORWRITEENABLE1,          "ColorWriteEnable1",          190, COLORWRITE, 15) \
    X(COLORWRITEENABLE2,          "ColorWriteEnable2",          191, COLORWRITE, 15) \
    X(COLORWRITEENABLE3,          "ColorWriteEnable3",          192, COLORWRITE, 15) \
    X(BLENDFACTOR,                "BlendFactor",                193, COLOR,      0xFFFFFFFF) \
    X(SRGBWRITEENABLE,            "SRGBWriteEnable",            194, BOOL,       0) \
    X(DEPTHBIAS,                  "DepthBias",                  195, FLOAT,      0) \
    X(SEPARATEALPHABLENDENABLE,   "SeparateAlphaBlendEnable",   206, BOOL,       0) \
    X(SRCBLENDALPHA,              "SrcBlendAlpha",              207, BLEND,      2) \
    X(DESTBLENDALPHA,             "DestBlendAlpha",             208, BLEND,      1) \
    X(BLENDOPALPHA,               "BlendOpAlpha",               209, BLENDOP,    1)

/* Stage 0 starts with ColorOp = MODULATE and AlphaOp = SELECTARG1, and stage n with TexCoordIndex = n. */
#define EFG_STAGE_STATES(X) \
    X(COLOROP,               "ColorOp",                 1, TOP,        1) \
    X(COLORARG0,             "ColorArg0",              26, TA,         1) \
    X(COLORARG1,             "ColorArg1",               2, TA,         2) \
    X(COLORARG2,             "ColorArg2",               3, TA,         1) \
    X(ALPHAOP,               "AlphaOp",                 4, TOP,        1) \
    X(ALPHAARG0,             "AlphaArg0",              27, TA,         1) \
    X(ALPHAARG1,             "AlphaArg1",               5, TA,         2) \
    X(ALPHAARG2,             "AlphaArg2",               6, TA,         1) \
    X(RESULTARG,             "ResultArg",              28, TA,         1) \
    X(BUMPENVMAT00,          "BumpEnvMat00",            7, FLOAT,      0) \
    X(BUMPENVMAT01,          "BumpEnvMat01",            8, FLOAT,      0) \
    X(BUMPENVMAT10,          "BumpEnvMat10",            9, FLOAT,      0) \
    X(BUMPENVMAT11,          "BumpEnvMat11",           10, FLOAT,      0) \
    X(TEXCOORDINDEX,         "TexCoordIndex",          11, TCI,        0) \
    X(BUMPENVLSCALE,         "BumpEnvLScale",          22, FLOAT,      0) \
    X(BUMPENVLOFFSET,        "BumpEnvLOffset",         23, FLOAT,      0) \
    X(TEXTURETRANSFORMFLAGS, "TextureTransformFlags",  24, TTFF,       0) \
    X(CONSTANT,              "Constant",               32, COLOR,      0)

#define EFG_SAMPLER_STATES(X) \
    X(ADDRESSU,      "AddressU",        1, ADDRESS,    1) \
    X(ADDRESSV,      "AddressV",        2, ADDRESS,    1) \
    X(ADDRESSW,      "AddressW",        3, ADDRESS,    1) \
    X(BORDERCOLOR,   "BorderColor",     4, COLOR,      0) \
    X(MAGFILTER,     "MagFilter",       5, FILTER,     1) \
    X(MINFILTER,     "MinFilter",       6, FILTER,     1) \
    X(MIPFILTER,     "MipFilter",       7, FILTER,     0) \
    X(MIPMAPLODBIAS, "MipMapLodBias",   8, FLOAT,      0) \
    X(MAXMIPLEVEL,   "MaxMipLevel",     9, INT,        0) \
    X(MAXANISOTROPY, "MaxAnisotropy",  10, INT,        1) \
    X(SRGBTEXTURE,   "SRGBTexture",    11, BOOL,       0) \
    X(ELEMENTINDEX,  "ElementIndex",   12, INT,        0) \
    X(DMAPOFFSET,    "DMapOffset",     13, INT,        0)

/* X(kind, name, number) */
#define EFG_ZBUFFER_VALUES(X) \
    X(ZBUFFER, FALSE, 0) X(ZBUFFER, TRUE, 1) X(ZBUFFER, USEW, 2)
#define EFG_FILL_VALUES(X) \
    X(FILL, POINT, 1) X(FILL, WIREFRAME, 2) X(FILL, SOLID, 3)
#define EFG_SHADE_VALUES(X) \
    X(SHADE, FLAT, 1) X(SHADE, GOURAUD, 2) X(SHADE, PHONG, 3)
#define EFG_BLEND_VALUES(X) \
    X(BLEND, ZERO, 1) X(BLEND, ONE, 2) X(BLEND, SRCCOLOR, 3) X(BLEND, INVSRCCOLOR, 4) X(BLEND, SRCALPHA, 5) \
    X(BLEND, INVSRCALPHA, 6) X(BLEND, DESTALPHA, 7) X(BLEND, INVDESTALPHA, 8) X(BLEND, DESTCOLOR, 9) \
    X(BLEND, INVDESTCOLOR, 10) X(BLEND, SRCALPHASAT, 11) X(BLEND, BOTHSRCALPHA, 12) X(BLEND, BOTHINVSRCALPHA, 13) \
    X(BLEND, BLENDFACTOR, 14) X(BLEND, INVBLENDFACTOR, 15)
#define EFG_BLENDOP_VALUES(X) \
    X(BLENDOP, ADD, 1) X(BLENDOP, SUBTRACT, 2) X(BLENDOP, REVSUBTRACT, 3) X(BLENDOP, MIN, 4) X(BLENDOP, MAX, 5)
#define EFG_CULL_VALUES(X) \
    X(CULL, NONE, 1) X(CULL, CW, 2) X(CULL, CCW, 3)
#define EFG_CMP_VALUES(X) \
    X(CMP, NEVER, 1) X(CMP, LESS, 2) X(CMP, EQUAL, 3) X(CMP, LESSEQUAL, 4) X(CMP, GREATER, 5) X(CMP, NOTEQUAL, 6) \
    X(CMP, GREATEREQUAL, 7) X(CMP, ALWAYS, 8)
#define EFG_FOG_VALUES(X) \
    X(FOG, NONE, 0) X(FOG, EXP, 1) X(FOG, EXP2, 2) X(FOG, LINEAR, 3)
#define EFG_STENCILOP_VALUES(X) \
    X(STENCILOP, KEEP, 1) X(STENCILOP, ZERO, 2) X(STENCILOP, REPLACE, 3) X(STENCILOP, INCRSAT, 4) \
    X(STENCILOP, DECRSAT, 5) X(STENCILOP, INVERT, 6) X(STENCILOP, INCR, 7) X(STENCILOP, DECR, 8)
#define EFG_WRAP_VALUES(X) \
    X(WRAP, U, 1) X(WRAP, V, 2) X(WRAP, W, 4) X(WRAP, COORD0, 1) X(WRAP, COORD1, 2) X(WRAP, COORD2, 4) \
    X(WRAP, COORD3, 8)
#define EFG_MCS_VALUES(X) \
    X(MCS, MATERIAL, 0) X(MCS, COLOR1, 1) X(MCS, COLOR2, 2)
#define EFG_VBF_VALUES(X) \
    X(VBF, DISABLE, 0) X(VBF, 1WEIGHTS, 1) X(VBF, 2WEIGHTS, 2) X(VBF, 3WEIGHTS, 3) X(VBF, TWEENING, 255) \
    X(VBF, 0WEIGHTS, 256)
#define EFG_CLIP_VALUES(X) \
    X(CLIP, CLIPPLANE0, 1) X(CLIP, CLIPPLANE1, 2) X(CLIP, CLIPPLANE2, 4) X(CLIP, CLIPPLANE3, 8) \
    X(CLIP, CLIPPLANE4, 16) X(CLIP, CLIPPLANE5, 32)
#define EFG_PATCHEDGE_VALUES(X) \
    X(PATCHEDGE, DISCRETE, 0) X(PATCHEDGE, CONTINUOUS, 1)
#define EFG_COLORWRITE_VALUES(X) \
    X(COLORWRITE, RED, 1) X(COLORWRITE, GREEN, 2) X(COLORWRITE, BLUE, 4) X(COLORWRITE, ALPHA, 8)
#define EFG_DEGREE_VALUES(X) \
    X(DEGREE, LINEAR, 1) X(DEGREE, QUADRATIC, 2) X(DEGREE, CUBIC, 3) X(DEGREE, QUINTIC, 5)
#define EFG_TOP_VALUES(X) \
    X(TOP, DISABLE, 1) X(TOP, SELECTARG1, 2) X(TOP, SELECTARG2, 3) X(TOP, MODULATE, 4) X(TOP, MODULATE2X, 5) \
    X(TOP, MODULATE4X, 6) X(TOP, ADD, 7) X(TOP, ADDSIGNED, 8) X(TOP, ADDSIGNED2X, 9) X(TOP, SUBTRACT, 10) \
    X(TOP, ADDSMOOTH, 11) X(TOP, BLENDDIFFUSEALPHA, 12) X(TOP, BLENDTEXTUREALPHA, 13) X(TOP, BLENDFACTORALPHA, 14) \
    X(TOP, BLENDTEXTUREALPHAPM, 15) X(TOP, BLENDCURRENTALPHA, 16) X(TOP, PREMODULATE, 17) \
    X(TOP, MODULATEALPHA_ADDCOLOR, 18) X(TOP, MODULATECOLOR_ADDALPHA, 19) X(TOP, MODULATEINVALPHA_ADDCOLOR, 20) \
    X(TOP, MODULATEINVCOLOR_ADDALPHA, 21) X(TOP, BUMPENVMAP, 22) X(TOP, BUMPENVMAPLUMINANCE, 23) \
    X(TOP, DOTPRODUCT3, 24) X(TOP, MULTIPLYADD, 25) X(TOP, LERP, 26)
#define EFG_TA_VALUES(X) \
    X(TA, DIFFUSE, 0) X(TA, CURRENT, 1) X(TA, TEXTURE, 2) X(TA, TFACTOR, 3) X(TA, SPECULAR, 4) X(TA, TEMP, 5) \
    X(TA, CONSTANT, 6) X(TA, SELECTMASK, 0x0F) X(TA, COMPLEMENT, 0x10) X(TA, ALPHAREPLICATE, 0x20)
#define EFG_TCI_VALUES(X) \
    X(TCI, PASSTHRU, 0) X(TCI, CAMERASPACENORMAL, 0x10000) X(TCI, CAMERASPACEPOSITION, 0x20000) \
    X(TCI, CAMERASPACEREFLECTIONVECTOR, 0x30000) X(TCI, SPHEREMAP, 0x40000)
#define EFG_TTFF_VALUES(X) \
    X(TTFF, DISABLE, 0) X(TTFF, COUNT1, 1) X(TTFF, COUNT2, 2) X(TTFF, COUNT3, 3) X(TTFF, COUNT4, 4) \
    X(TTFF, PROJECTED, 0x100)
#define EFG_FVF_VALUES(X) \
    X(FVF, XYZ, 0x2) X(FVF, XYZRHW, 0x4) X(FVF, XYZB1, 0x6) X(FVF, XYZB2, 0x8) X(FVF, XYZB3, 0xA) X(FVF, XYZB4, 0xC) \
    X(FVF, XYZB5, 0xE) X(FVF, XYZW, 0x4002) X(FVF, NORMAL, 0x10) X(FVF, PSIZE, 0x20) X(FVF, DIFFUSE, 0x40) \
    X(FVF, SPECULAR, 0x80) X(FVF, TEX0, 0x0) X(FVF, TEX1, 0x100) X(FVF, TEX2, 0x200) X(FVF, TEX3, 0x300) \
    X(FVF, TEX4, 0x400) X(FVF, TEX5, 0x500) X(FVF, TEX6, 0x600) X(FVF, TEX7, 0x700) X(FVF, TEX8, 0x800) \
    X(FVF, LASTBETA_UBYTE4, 0x1000) X(FVF, LASTBETA_D3DCOLOR, 0x8000)
#define EFG_LIGHT_VALUES(X) \
    X(LIGHT, POINT, 1) X(LIGHT, SPOT, 2) X(LIGHT, DIRECTIONAL, 3)
#define EFG_ADDRESS_VALUES(X) \
    X(ADDRESS, WRAP, 1) X(ADDRESS, MIRROR, 2) X(ADDRESS, CLAMP, 3) X(ADDRESS, BORDER, 4) X(ADDRESS, MIRRORONCE, 5)
#define EFG_FILTER_VALUES(X) \
    X(FILTER, NONE, 0) X(FILTER, POINT, 1) X(FILTER, LINEAR, 2) X(FILTER, ANISOTROPIC, 3) X(FILTER, PYRAMIDALQUAD, 6) \
    X(FILTER, GAUSSIANQUAD, 7)

#define EFG_VALUE_KINDS(X) \
    X(ZBUFFER) X(FILL) X(SHADE) X(BLEND) X(BLENDOP) X(CULL) X(CMP) X(FOG) X(STENCILOP) X(WRAP) X(MCS) X(VBF) X(CLIP) \
    X(PATCHEDGE) X(COLORWRITE) X(DEGREE) X(TOP) X(TA) X(TCI) X(TTFF) X(FVF) X(LIGHT) X(ADDRESS) X(FILTER)

#define EFG_RS_ROW(name, spelling, number, values, initial) EFG_RS_##name = number,
#define EFG_TSS_ROW(name, spelling, number, values, initial) EFG_TSS_##name = number,
#define EFG_SAMP_ROW(name, spelling, number, values, initial) EFG_SAMP_##name = number,
#define EFG_VALUE_ROW(kind, name, number) EFG_##kind##_##name = number,
#define EFG_VALUE_ENUM(kind) enum { EFG_##kind##_VALUES(EFG_VALUE_ROW) };

/* Each END is above every number of its kind. */
typedef enum efg_render_state { EFG_RENDER_STATES(EFG_RS_ROW) EFG_RS_END } efg_render_state;
typedef enum efg_stage_state { EFG_STAGE_STATES(EFG_TSS_ROW) EFG_TSS_END } efg_stage_state;
typedef enum efg_sampler_state { EFG_SAMPLER_STATES(EFG_SAMP_ROW) EFG_SAMP_END } efg_sampler_state;
EFG_VALUE_KINDS(EFG_VALUE_ENUM)
/* clang-format on */

/* The bits of an FVF code that give texture coordinate `index` one to four floats; without them it has two. */
#define EFG_FVF_TEXCOORDSIZE(size, index) ((((uint32_t)(size) + 2) & 3) << (16 + 2 * (index)))

enum {
    EFG_TEXTURE_STAGES = 8,
    EFG_PIXEL_SAMPLERS = 16,
    EFG_VERTEX_SAMPLERS = 4,
    EFG_DISPLACEMENT_SAMPLER = 256, /* effects can name it; nothing samples it */
    EFG_VERTEX_SAMPLER_0 = 257,     /* the unit of a vertex shader's s0; a pixel shader's is 0 */
    EFG_LIGHTS = 8,
    EFG_WORLD_TRANSFORMS = 256
};

/* A stage's constant registers are one range of four floats each. An int is its value, and a bool is 0 or 1 in x. */
enum {
    EFG_REGISTER_C0 = 0,    /* to c255 */
    EFG_REGISTER_I0 = 256,  /* to i15 */
    EFG_REGISTER_B0 = 272,  /* to b15 */
    EFG_REGISTER_MORE = 288 /* from here on, floats of a shader from source that do not fit in c0 to c255 */
};

/* Add the texture stage to TEXTURE0, and the number of the blend matrix to WORLD. */
typedef enum efg_transform {
    EFG_TRANSFORM_VIEW = 2,
    EFG_TRANSFORM_PROJECTION = 3,
    EFG_TRANSFORM_TEXTURE0 = 16,
    EFG_TRANSFORM_WORLD = 256
} efg_transform;

/* Laid out as D3DMATERIAL9. */
typedef struct efg_material {
    float diffuse[4], ambient[4], specular[4], emissive[4];
    float power;
} efg_material;

/* Laid out as D3DLIGHT9. */
typedef struct efg_light {
    int32_t type; /* EFG_LIGHT_POINT, EFG_LIGHT_SPOT or EFG_LIGHT_DIRECTIONAL */
    float diffuse[4], specular[4], ambient[4];
    float position[3], direction[3];
    float range, falloff, attenuation[3], theta, phi;
} efg_light;

/* The parts of a device's state. Beside each is what the fields of an efg_state then mean. */
typedef enum efg_state_group {
    EFG_GROUP_RENDER,       /* number: an efg_render_state */
    EFG_GROUP_STAGE,        /* number: an efg_stage_state; index: the texture stage */
    EFG_GROUP_SAMPLER,      /* number: an efg_sampler_state; index: the unit */
    EFG_GROUP_TEXTURE,      /* index: the unit */
    EFG_GROUP_TRANSFORM,    /* number plus index: an efg_transform */
    EFG_GROUP_MATERIAL,     /* all of it */
    EFG_GROUP_LIGHT,        /* index: the light */
    EFG_GROUP_LIGHT_ENABLE, /* index: the light */
    EFG_GROUP_FVF,
    EFG_GROUP_PATCH_SEGMENTS,
    EFG_GROUP_SHADER,   /* number: an efg_stage */
    EFG_GROUP_CONSTANTS /* number: an efg_stage; `count` registers from `index` */
} efg_state_group;

typedef struct efg_state {
    efg_state_group group;
    int number, index, count;
} efg_state;

#endif
