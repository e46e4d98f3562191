/* Where each field lies in a token. For the encoder and the decoder alone. */
#ifndef D3D9_SHADER_TOKENS_H
#define D3D9_SHADER_TOKENS_H

#include <stdint.h>

/* Each is the first bit of a field. */
enum {
    AT_CONTROL = 16, /* in an instruction token */
    AT_LENGTH = 24,
    AT_PREDICATED = 28,
    AT_COISSUE = 30,
    AT_KIND_HIGH = 11, /* in an operand */
    AT_RELATIVE = 13,
    AT_LANES = 16,
    AT_SATURATE = 20,
    AT_PARTIAL = 21,
    AT_CENTROID = 22,
    AT_MODIFIER = 24, /* or a destination's shift */
    AT_KIND_LOW = 28,
    AT_OPERAND = 31,
    AT_USAGE_INDEX = 16, /* in a declaration */
    AT_TEXTURE_KIND = 27,
    AT_COMMENT_LENGTH = 16
};

enum {
    INDEX_BITS = 11,
    FIRST_HIGH_CONSTANT_KIND = 11, /* three more kinds hold the constants from 2048 on */
    FIRST_TEXTURE_KIND = 2         /* then as efg_texture_kind */
};

static inline uint32_t token_field(uint32_t token, int at, int bits)
{
    return token >> at & ((1U << bits) - 1);
}

#endif
