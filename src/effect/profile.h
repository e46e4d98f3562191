/* Shader profiles. What each allows in bytecode is in d3d9/. */
#ifndef EFFECT_PROFILE_H
#define EFFECT_PROFILE_H

#include <effigy/types.h>

/* X(name, spelling, stage, major, minor), with the version as bytecode gives it. */
/* clang-format off */
#define PROFILES(X) \
    X(VS_1_1, "vs_1_1", VERTEX,  1, 1) \
    X(VS_2_0, "vs_2_0", VERTEX,  2, 0) \
    X(VS_2_A, "vs_2_a", VERTEX,  2, 1) \
    X(VS_3_0, "vs_3_0", VERTEX,  3, 0) \
    X(PS_1_1, "ps_1_1", PIXEL,   1, 1) \
    X(PS_1_2, "ps_1_2", PIXEL,   1, 2) \
    X(PS_1_3, "ps_1_3", PIXEL,   1, 3) \
    X(PS_1_4, "ps_1_4", PIXEL,   1, 4) \
    X(PS_2_0, "ps_2_0", PIXEL,   2, 0) \
    X(PS_2_A, "ps_2_a", PIXEL,   2, 1) \
    X(PS_2_B, "ps_2_b", PIXEL,   2, 1) \
    X(PS_3_0, "ps_3_0", PIXEL,   3, 0) \
    X(TX_1_0, "tx_1_0", TEXTURE, 1, 0)
/* clang-format on */

typedef enum Profile {
    PROFILE_NONE,
#define X(name, spelling, stage, major, minor) PROFILE_##name,
    PROFILES(X)
#undef X
        PROFILE_COUNT
} Profile;

typedef struct ProfileInfo {
    const char *spelling;
    efg_stage stage;
    int major, minor;
} ProfileInfo;

extern const ProfileInfo PROFILE_INFO[PROFILE_COUNT];

/* PROFILE_NONE if there is no such profile. */
Profile profile_named(const char *spelling);

#endif
