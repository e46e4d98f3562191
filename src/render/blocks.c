/* Decompression of DXT and ATI blocks. */
#include "render/format.h"

static uint64_t little_endian(const uint8_t *bytes, int count)
{
    uint64_t value = 0;
    for (int i = 0; i < count; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static float between(float from, float to, int step, int steps)
{
    return (from * (float)(steps - step) + to * (float)step) / (float)steps;
}

/* Two R5G6B5 colours, then two bits a pixel. In DXT1 alone, colours in rising order leave room for a clear pixel. */
static void decode_colors(const uint8_t *block, bool may_be_clear, float pixels[BLOCK_PIXELS][4])
{
    float palette[4][4] = {{0}};
    uint64_t ends[2] = {little_endian(block, 2), little_endian(block + 2, 2)};
    for (int i = 0; i < 2; i++) {
        palette[i][0] = (float)(ends[i] >> 11) / 31;
        palette[i][1] = (float)(ends[i] >> 5 & 63) / 63;
        palette[i][2] = (float)(ends[i] & 31) / 31;
        palette[i][3] = 1;
    }
    int steps = may_be_clear && ends[0] <= ends[1] ? 2 : 3;
    for (int step = 1; step < steps; step++)
        for (int channel = 0; channel < 4; channel++)
            palette[1 + step][channel] = between(palette[0][channel], palette[1][channel], step, steps);
    uint64_t choices = little_endian(block + 4, 4);
    for (int i = 0; i < BLOCK_PIXELS; i++)
        for (int channel = 0; channel < 4; channel++)
            pixels[i][channel] = palette[choices >> 2 * i & 3][channel];
}

/* Two bytes, then three bits a pixel. Bytes in rising order leave room for an exact 0 and 1. */
static void decode_ramp(const uint8_t *block, int channel, float pixels[BLOCK_PIXELS][4])
{
    float palette[8] = {(float)block[0] / 255, (float)block[1] / 255, [7] = 1};
    int steps = block[0] <= block[1] ? 5 : 7;
    for (int step = 1; step < steps; step++)
        palette[1 + step] = between(palette[0], palette[1], step, steps);
    uint64_t choices = little_endian(block + 2, 6);
    for (int i = 0; i < BLOCK_PIXELS; i++)
        pixels[i][channel] = palette[choices >> 3 * i & 7];
}

void block_decode(Encoding encoding, const uint8_t *block, float pixels[BLOCK_PIXELS][4])
{
    for (int i = 0; i < BLOCK_PIXELS; i++)
        pixels[i][1] = pixels[i][2] = pixels[i][3] = 1;
    switch (encoding) {
    case ENCODING_DXT1:
        decode_colors(block, true, pixels);
        break;
    case ENCODING_DXT3:
        decode_colors(block + 8, false, pixels);
        for (int i = 0; i < BLOCK_PIXELS; i++)
            pixels[i][3] = (float)(block[i / 2] >> i % 2 * 4 & 15) / 15;
        break;
    case ENCODING_DXT5:
        decode_colors(block + 8, false, pixels);
        decode_ramp(block, 3, pixels);
        break;
    case ENCODING_ATI2:
        decode_ramp(block, 1, pixels);
        decode_ramp(block + 8, 0, pixels);
        break;
    default:
        decode_ramp(block, 0, pixels);
        break;
    }
}
