/* The instructions and registers of Direct3D 9 shaders, one row each. */
#ifndef D3D9_SHADER_OPCODES_H
#define D3D9_SHADER_OPCODES_H

#include "effect/profile.h"

#include <stdbool.h>
#include <stdint.h>

/* Sets of profiles. Where ps_2_a and ps_2_b differ, or a version depends on the device, profiles.h has the last word.
 */
enum {
    VS_11 = 1 << PROFILE_VS_1_1,
    VS_2X = 1 << PROFILE_VS_2_A,
    VS_2 = 1 << PROFILE_VS_2_0 | VS_2X,
    VS_3 = 1 << PROFILE_VS_3_0,
    VS_2_UP = VS_2 | VS_3,
    VS_ALL = VS_11 | VS_2_UP,
    PS_13 = 1 << PROFILE_PS_1_3,
    PS_12_13 = 1 << PROFILE_PS_1_2 | PS_13,
    PS_11_13 = 1 << PROFILE_PS_1_1 | PS_12_13,
    PS_14 = 1 << PROFILE_PS_1_4,
    PS_1 = PS_11_13 | PS_14,
    PS_2X = 1 << PROFILE_PS_2_A | 1 << PROFILE_PS_2_B,
    PS_2 = 1 << PROFILE_PS_2_0 | PS_2X,
    PS_3 = 1 << PROFILE_PS_3_0,
    PS_2_UP = PS_2 | PS_3,
    PS_2X_UP = PS_2X | PS_3,
    PS_ALL = PS_1 | PS_2_UP,
    ANY_PROFILE = VS_ALL | PS_ALL,
    NOT_PS_1 = VS_ALL | PS_2_UP,
    MODEL_2_UP = VS_2_UP | PS_2_UP,
    STATIC_FLOW = VS_2_UP | PS_2X_UP,
    DYNAMIC_FLOW = VS_2X | VS_3 | PS_2X_UP
};

enum {
    OPCODE_WRITES = 1 << 0,   /* has a destination operand; texkill's is read */
    OPCODE_TEXTURE = 1 << 1,  /* takes texture slots, not arithmetic ones */
    OPCODE_SAMPLES = 1 << 2,  /* reads a texture */
    OPCODE_GRADIENT = 1 << 3, /* reads neighbouring pixels */
    OPCODE_FLOW = 1 << 4,
    OPCODE_COMPARES = 1 << 5, /* has a Comparison */
    OPCODE_DECLARES = 1 << 6, /* dcl and def: no code */
    OPCODE_SCALAR = 1 << 7,   /* reads one lane of each source, and repeats its result */
    OPCODE_LANEWISE = 1 << 8, /* lane i of the result depends on lane i of the sources alone */
    OPCODE_MATRIX = 1 << 9    /* the second source is the first of several registers */
};

/* X(name, number, spelling, sources, slots, profiles, flags). A number has several rows where its operands or spelling
 * depend on the version; bits 16 and up of a number are the token's control bits. Slots are those of Microsoft's
 * listings, but for vs_1_1's macros (see program_count_slots). */
/* clang-format off */
#define OPCODES(X) \
    X(NOP,          0,  "nop",          0, 0, ANY_PROFILE, 0) \
    X(MOV,          1,  "mov",          1, 1, ANY_PROFILE, LANES) \
    X(ADD,          2,  "add",          2, 1, ANY_PROFILE, LANES) \
    X(SUB,          3,  "sub",          2, 1, ANY_PROFILE, LANES) \
    X(MAD,          4,  "mad",          3, 1, ANY_PROFILE, LANES) \
    X(MUL,          5,  "mul",          2, 1, ANY_PROFILE, LANES) \
    X(RCP,          6,  "rcp",          1, 1, NOT_PS_1,    SCALAR) \
    X(RSQ,          7,  "rsq",          1, 1, NOT_PS_1,    SCALAR) \
    X(DP3,          8,  "dp3",          2, 1, ANY_PROFILE, WRITES) \
    X(DP4,          9,  "dp4",          2, 1, NOT_PS_1 | PS_12_13 | PS_14, WRITES) \
    X(MIN,          10, "min",          2, 1, NOT_PS_1,    LANES) \
    X(MAX,          11, "max",          2, 1, NOT_PS_1,    LANES) \
    X(SLT,          12, "slt",          2, 1, VS_ALL,      LANES) \
    X(SGE,          13, "sge",          2, 1, VS_ALL,      LANES) \
    X(EXP,          14, "exp",          1, 1, NOT_PS_1,    SCALAR) \
    X(LOG,          15, "log",          1, 1, NOT_PS_1,    SCALAR) \
    X(LIT,          16, "lit",          1, 1, VS_ALL,      WRITES) \
    X(DST,          17, "dst",          2, 1, VS_ALL,      WRITES) \
    X(LRP,          18, "lrp",          3, 1, VS_2_UP | PS_ALL, LANES) \
    X(FRC,          19, "frc",          1, 1, NOT_PS_1,    LANES) \
    X(M4X4,         20, "m4x4",         2, 4, NOT_PS_1,    MATRIX) \
    X(M4X3,         21, "m4x3",         2, 3, NOT_PS_1,    MATRIX) \
    X(M3X4,         22, "m3x4",         2, 4, NOT_PS_1,    MATRIX) \
    X(M3X3,         23, "m3x3",         2, 3, NOT_PS_1,    MATRIX) \
    X(M3X2,         24, "m3x2",         2, 2, NOT_PS_1,    MATRIX) \
    X(CALL,         25, "call",         1, 2, STATIC_FLOW, FLOW) \
    X(CALLNZ,       26, "callnz",       2, 3, STATIC_FLOW, FLOW) \
    X(LOOP,         27, "loop",         2, 3, VS_2_UP | PS_3, FLOW) /* aL, i# */ \
    X(RET,          28, "ret",          0, 1, STATIC_FLOW, FLOW) \
    X(ENDLOOP,      29, "endloop",      0, 2, VS_2_UP | PS_3, FLOW) \
    X(LABEL,        30, "label",        1, 0, STATIC_FLOW, FLOW) \
    X(DCL,          31, "dcl",          0, 0, NOT_PS_1,    DECLARES) \
    X(POW,          32, "pow",          2, 3, MODEL_2_UP,  SCALAR) \
    X(CRS,          33, "crs",          2, 2, MODEL_2_UP,  WRITES) \
    X(SGN,          34, "sgn",          3, 3, VS_2_UP,     WRITES) /* the value, then two temporaries to work in */ \
    X(ABS,          35, "abs",          1, 1, MODEL_2_UP,  LANES) \
    X(NRM,          36, "nrm",          1, 3, MODEL_2_UP,  WRITES) \
    X(SINCOS,       37, "sincos",       1, 8, VS_3 | PS_3, WRITES) \
    X(SINCOS_2,     37, "sincos",       3, 8, VS_2 | PS_2, WRITES) /* the angle, then two registers of coefficients */ \
    X(REP,          38, "rep",          1, 3, STATIC_FLOW, FLOW) \
    X(ENDREP,       39, "endrep",       0, 2, STATIC_FLOW, FLOW) \
    X(IF,           40, "if",           1, 3, STATIC_FLOW, FLOW) /* on b# or p0 */ \
    X(IFC,          41, "if",           2, 3, DYNAMIC_FLOW, FLOW | OPCODE_COMPARES) \
    X(ELSE,         42, "else",         0, 1, STATIC_FLOW, FLOW) \
    X(ENDIF,        43, "endif",        0, 1, STATIC_FLOW, FLOW) \
    X(BREAK,        44, "break",        0, 1, DYNAMIC_FLOW, FLOW) \
    X(BREAKC,       45, "break",        2, 3, DYNAMIC_FLOW, FLOW | OPCODE_COMPARES) \
    X(MOVA,         46, "mova",         1, 1, VS_2_UP,     LANES) \
    X(DEFB,         47, "defb",         0, 0, STATIC_FLOW, DECLARES) \
    X(DEFI,         48, "defi",         0, 0, STATIC_FLOW, DECLARES) \
    X(TEXCOORD,     64, "texcoord",     0, 1, PS_11_13,    TEXTURE) \
    X(TEXCRD,       64, "texcrd",       1, 1, PS_14,       TEXTURE) \
    X(TEXKILL,      65, "texkill",      0, 1, PS_ALL,      TEXTURE) \
    X(TEX,          66, "tex",          0, 1, PS_11_13,    SAMPLES) \
    X(TEXLD_14,     66, "texld",        1, 1, PS_14,       SAMPLES) \
    X(TEXLD,        66, "texld",        2, 1, PS_2_UP,     SAMPLES) \
    X(TEXLDP,  0x10042, "texldp",       2, 1, PS_2_UP,     SAMPLES) \
    X(TEXLDB,  0x20042, "texldb",       2, 1, PS_2_UP,     SAMPLES) \
    X(TEXBEM,       67, "texbem",       1, 1, PS_11_13,    SAMPLES) \
    X(TEXBEML,      68, "texbeml",      1, 1, PS_11_13,    SAMPLES) \
    X(TEXREG2AR,    69, "texreg2ar",    1, 1, PS_11_13,    SAMPLES) \
    X(TEXREG2GB,    70, "texreg2gb",    1, 1, PS_11_13,    SAMPLES) \
    X(TEXM3X2PAD,   71, "texm3x2pad",   1, 1, PS_11_13,    TEXTURE) \
    X(TEXM3X2TEX,   72, "texm3x2tex",   1, 1, PS_11_13,    SAMPLES) \
    X(TEXM3X3PAD,   73, "texm3x3pad",   1, 1, PS_11_13,    TEXTURE) \
    X(TEXM3X3TEX,   74, "texm3x3tex",   1, 1, PS_11_13,    SAMPLES) \
    X(TEXM3X3SPEC,  76, "texm3x3spec",  2, 1, PS_11_13,    SAMPLES) \
    X(TEXM3X3VSPEC, 77, "texm3x3vspec", 1, 1, PS_11_13,    SAMPLES) \
    X(EXPP,         78, "expp",         1, 1, VS_ALL,      SCALAR) \
    X(LOGP,         79, "logp",         1, 1, VS_ALL,      SCALAR) \
    X(CND,          80, "cnd",          3, 1, PS_1,        LANES) \
    X(DEF,          81, "def",          0, 0, ANY_PROFILE, DECLARES) \
    X(TEXREG2RGB,   82, "texreg2rgb",   1, 1, PS_12_13,    SAMPLES) \
    X(TEXDP3TEX,    83, "texdp3tex",    1, 1, PS_12_13,    SAMPLES) \
    X(TEXM3X2DEPTH, 84, "texm3x2depth", 1, 1, PS_13,       TEXTURE) \
    X(TEXDP3,       85, "texdp3",       1, 1, PS_12_13,    TEXTURE) \
    X(TEXM3X3,      86, "texm3x3",      1, 1, PS_12_13,    TEXTURE) \
    X(TEXDEPTH,     87, "texdepth",     0, 1, PS_14,       TEXTURE) \
    X(CMP,          88, "cmp",          3, 1, PS_12_13 | PS_14 | PS_2_UP, LANES) \
    X(BEM,          89, "bem",          2, 1, PS_14,       WRITES) \
    X(DP2ADD,       90, "dp2add",       3, 2, PS_2_UP,     WRITES) \
    X(DSX,          91, "dsx",          1, 2, PS_2X_UP,    LANES | OPCODE_GRADIENT) \
    X(DSY,          92, "dsy",          1, 2, PS_2X_UP,    LANES | OPCODE_GRADIENT) \
    X(TEXLDD,       93, "texldd",       4, 3, PS_2X_UP,    TEXTURE | OPCODE_SAMPLES) \
    X(SETP,         94, "setp",         2, 1, DYNAMIC_FLOW, LANES | OPCODE_COMPARES) \
    X(TEXLDL,       95, "texldl",       2, 2, VS_3 | PS_3, TEXTURE | OPCODE_SAMPLES) \
    X(BREAKP,       96, "breakp",       1, 3, DYNAMIC_FLOW, FLOW) \
    X(PHASE,    0xFFFD, "phase",        0, 0, PS_14,       0)

/* X(name, number, spelling, most, plural). `most` is how many Effigy can hold, which may be more than any profile has.
 * A spelling is followed by the index; the kinds with none are in NAMED_REGISTERS. */
#define REGISTER_KINDS(X) \
    X(TEMP,      0,  "r",  2048, "temporary registers") \
    X(INPUT,     1,  "v",  32,   "input registers") \
    X(CONST,     2,  "c",  8192, "constant registers") \
    X(ADDRESS,   3,  "a",  1,    "address registers") /* in a vertex shader */ \
    X(TEXTURE,   3,  "t",  16,   "texture coordinate registers") /* in a pixel shader */ \
    X(RASTER,    4,  "",   3,    "rasteriser outputs") /* RASTER_POSITION and its kin, before vs_3_0 */ \
    X(COLOR_OUT, 5,  "oD", 16,   "colour outputs") /* before vs_3_0 */ \
    X(COORD_OUT, 6,  "oT", 16,   "texture coordinate outputs") /* before vs_3_0 */ \
    X(OUTPUT,    6,  "o",  32,   "output registers") /* in vs_3_0 */ \
    X(INT,       7,  "i",  16,   "integer registers") \
    X(TARGET,    8,  "oC", 4,    "render targets") \
    X(DEPTH,     9,  "",   1,    "depth outputs") \
    X(SAMPLER,   10, "s",  16,   "samplers") \
    X(BOOL,      14, "b",  16,   "boolean registers") \
    X(LOOP,      15, "",   1,    "loop counters") \
    X(MISC,      17, "",   2,    "position and face inputs") /* MISC_POSITION or MISC_FACE */ \
    X(LABEL,     18, "l",  2048, "labels") \
    X(PREDICATE, 19, "p",  1,    "predicate registers")
/* clang-format on */

typedef enum Opcode {
#define X(name, number, spelling, sources, slots, profiles, flags) OP_##name,
    OPCODES(X)
#undef X
        OPCODE_COUNT
} Opcode;

typedef struct OpcodeInfo {
    const char *spelling;
    uint32_t number;
    uint8_t sources, slots;
    uint16_t profiles, flags;
} OpcodeInfo;

extern const OpcodeInfo OPCODE_INFO[OPCODE_COUNT];

static inline int opcode_is(Opcode opcode, int flags)
{
    return OPCODE_INFO[opcode].flags & flags;
}

/* How many numbers follow the destination. */
static inline int defined_values(Opcode opcode)
{
    return opcode == OP_DEF || opcode == OP_DEFI ? 4 : opcode == OP_DEFB;
}

/* Whether the second source is a sampler. */
static inline bool takes_sampler(Opcode opcode)
{
    return opcode_is(opcode, OPCODE_SAMPLES) && !(OPCODE_INFO[opcode].profiles & PS_1);
}

static inline int profile_in(Profile profile, int profiles)
{
    return profiles >> profile & 1;
}

typedef enum RegisterKind {
    REG_NONE,
#define X(name, number, spelling, most, plural) REG_##name,
    REGISTER_KINDS(X)
#undef X
        REG_KIND_COUNT
} RegisterKind;

typedef struct RegisterInfo {
    const char *spelling, *plural;
    int number, most;
} RegisterInfo;

extern const RegisterInfo REGISTER_INFO[REG_KIND_COUNT];

enum { RASTER_POSITION, RASTER_FOG, RASTER_POINT_SIZE };
enum { MISC_POSITION, MISC_FACE };

/* The registers that are spelt with no index. A row with no name ends the table. */
typedef struct NamedRegister {
    const char *name;
    RegisterKind kind;
    int index;
    bool scalar; /* it takes no mask or swizzle */
} NamedRegister;

extern const NamedRegister NAMED_REGISTERS[];

/* Null for a register that is spelt with its index. */
const NamedRegister *named_register(RegisterKind kind, int index);

#endif
