/* What each profile allows. */
#ifndef D3D9_SHADER_PROFILES_H
#define D3D9_SHADER_PROFILES_H

#include "d3d9/shader/opcodes.h"

#include <stdbool.h>

enum { UNLIMITED = 1 << 30 };

typedef struct Limits {
    int slots, texture_slots, arithmetic_slots; /* in ps_1_4, of each phase */
    int registers[REG_KIND_COUNT];              /* how many there are of a kind; 0 if the profile has none */
    int read_ports[REG_KIND_COUNT];             /* how many different ones an instruction may read */
    int dependent_reads;                        /* the longest chain of texture reads that feed one another */
    int static_flow_count;                      /* if b#, else, rep, loop, call and callnz b#, in all */
    int static_depth, dynamic_depth, loop_depth, call_depth; /* of nesting; 0 if the profile has no such flow */
    bool any_swizzle; /* if not, ps_2_0's: .xyzw, one lane repeated, .yzxw, .zxyw and .wzyx */
    bool gradients;   /* dsx, dsy, texldd */
    bool predication;
    bool abs_modifier;
    bool saturate;
} Limits;

/* As fxc holds its own output to them. */
const Limits *profile_limits(Profile profile);

/* The most that any device allows under the profile's version token: what assembly and binaries are held to. */
const Limits *version_limits(Profile profile);

/* The next larger profile of the same stage that HLSL compiles to; PROFILE_NONE after the last. */
Profile profile_after(Profile profile);

#endif
