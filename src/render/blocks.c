/* DXT and ATI blocks, to and from bytes. */
#include "render/format.h"

#include "base/arena.h"

typedef uint8_t Pixel[4];

static uint64_t little_endian(const uint8_t *bytes, int count)
{
    uint64_t value = 0;
    for (int i = 0; i < count; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static void put_little_endian(uint8_t *bytes, int count, uint64_t value)
{
    for (int i = 0; i < count; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

/* The byte nearest to a point between two values that run up to `largest`. */
static inline uint8_t between(unsigned from, unsigned to, unsigned step, unsigned steps, unsigned largest)
{
    return (uint8_t)(((from * (steps - step) + to * step) * 510 + steps * largest) / (2 * steps * largest));
}

static inline void mix_colors(unsigned from, unsigned to, unsigned step, unsigned steps, Pixel color)
{
    color[0] = between(from >> 11, to >> 11, step, steps, 31);
    color[1] = between(from >> 5 & 63, to >> 5 & 63, step, steps, 63);
    color[2] = between(from & 31, to & 31, step, steps, 31);
    color[3] = 255;
}

/* A block opens with two R5G6B5 colours. In DXT1 alone, colours in rising order leave room for a clear pixel. */
static void color_palette(const uint8_t *block, bool may_be_clear, Pixel palette[4])
{
    unsigned from = (unsigned)little_endian(block, 2), to = (unsigned)little_endian(block + 2, 2);
    mix_colors(from, to, 0, 1, palette[0]);
    mix_colors(from, to, 1, 1, palette[1]);
    if (may_be_clear && from <= to) {
        mix_colors(from, to, 1, 2, palette[2]);
        memset(palette[3], 0, sizeof(Pixel));
    } else {
        mix_colors(from, to, 1, 3, palette[2]);
        mix_colors(from, to, 2, 3, palette[3]);
    }
}

/* ---- Decoding ---- */

static void decode_colors(const uint8_t *block, bool may_be_clear, Pixel pixels[BLOCK_PIXELS])
{
    Pixel palette[4];
    color_palette(block, may_be_clear, palette);
    uint64_t choices = little_endian(block + 4, 4);
    for (int i = 0; i < BLOCK_PIXELS; i++)
        memcpy(pixels[i], palette[choices >> 2 * i & 3], sizeof(Pixel));
}

/* Two bytes, then three bits a pixel. Bytes in rising order leave room for an exact 0 and 1. */
static void decode_ramp(const uint8_t *block, int channel, Pixel pixels[BLOCK_PIXELS])
{
    uint8_t palette[8] = {block[0], block[1], [7] = 255};
    for (unsigned step = 1; step < 5 && block[0] <= block[1]; step++)
        palette[1 + step] = between(block[0], block[1], step, 5, 255);
    for (unsigned step = 1; step < 7 && block[0] > block[1]; step++)
        palette[1 + step] = between(block[0], block[1], step, 7, 255);
    uint64_t choices = little_endian(block + 2, 6);
    for (int i = 0; i < BLOCK_PIXELS; i++)
        pixels[i][channel] = palette[choices >> 3 * i & 7];
}

void block_decode(Encoding encoding, const uint8_t *block, uint8_t pixels[BLOCK_PIXELS][4])
{
    memset(pixels, 255, BLOCK_PIXELS * sizeof(Pixel));
    switch (encoding) {
    case ENCODING_DXT1:
        decode_colors(block, true, pixels);
        break;
    case ENCODING_DXT3:
        decode_colors(block + 8, false, pixels);
        for (int i = 0; i < BLOCK_PIXELS; i++)
            pixels[i][3] = (uint8_t)((block[i / 2] >> i % 2 * 4 & 15) * 17);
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

/* ---- Encoding ---- */

static int distance(const Pixel a, const Pixel b)
{
    int red = a[0] - b[0], green = a[1] - b[1], blue = a[2] - b[2];
    return red * red + green * green + blue * blue;
}

/* Of the pixels whose bit is set in `used`; `from` itself if there are none. */
static const uint8_t *farthest(Pixel pixels[BLOCK_PIXELS], unsigned used, const uint8_t *from)
{
    const uint8_t *found = from;
    for (int i = 0, most = -1; i < BLOCK_PIXELS; i++) {
        int length = used >> i & 1 ? distance(pixels[i], from) : -1;
        found = length > most ? pixels[i] : found;
        most = MAX(most, length);
    }
    return found;
}

static unsigned packed_color(const Pixel color)
{
    return (color[0] * 31U + 127) / 255 << 11 | (color[1] * 63U + 127) / 255 << 5 | (color[2] * 31U + 127) / 255;
}

static unsigned nearest(Pixel palette[4], unsigned count, const Pixel color)
{
    unsigned best = 0;
    int least = distance(palette[0], color);
    for (unsigned i = 1; i < count; i++) {
        int length = distance(palette[i], color);
        best = length < least ? i : best;
        least = MIN(least, length);
    }
    return best;
}

/* The ends are two pixels that are far apart. */
static void encode_colors(Pixel pixels[BLOCK_PIXELS], bool may_be_clear, uint8_t *block)
{
    enum { ALL_PIXELS = 0xFFFF, CLEAR = 3 };
    unsigned solid = 0;
    for (int i = 0; i < BLOCK_PIXELS; i++)
        solid |= (unsigned)(!may_be_clear || pixels[i][3] >= 128) << i;
    const uint8_t *one = farthest(pixels, solid, pixels[0]), *other = farthest(pixels, solid, one);
    unsigned low = MIN(packed_color(one), packed_color(other)), high = MAX(packed_color(one), packed_color(other));
    put_little_endian(block, 4, solid == ALL_PIXELS ? high | low << 16 : low | high << 16);
    Pixel palette[4];
    color_palette(block, may_be_clear, palette);
    uint32_t choices = 0;
    for (int i = 0; i < BLOCK_PIXELS; i++)
        choices |= (solid >> i & 1 ? nearest(palette, palette[CLEAR][3] ? 4 : 3, pixels[i]) : CLEAR) << 2 * i;
    put_little_endian(block + 4, 4, choices);
}

static void encode_ramp(Pixel pixels[BLOCK_PIXELS], int channel, uint8_t *block)
{
    static const uint8_t CHOICE_OF_STEP[8] = {0, 2, 3, 4, 5, 6, 7, 1};
    int low = 255, high = 0;
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        low = MIN(low, pixels[i][channel]);
        high = MAX(high, pixels[i][channel]);
    }
    uint64_t choices = 0;
    for (int i = 0; i < BLOCK_PIXELS && low < high; i++)
        choices |= (uint64_t)CHOICE_OF_STEP[((high - pixels[i][channel]) * 14 + high - low) / (2 * (high - low))]
                   << 3 * i;
    put_little_endian(block, 8, (uint64_t)(high | low << 8) | choices << 16);
}

void block_encode(Encoding encoding, uint8_t pixels[BLOCK_PIXELS][4], uint8_t *block)
{
    switch (encoding) {
    case ENCODING_DXT1:
        encode_colors(pixels, true, block);
        break;
    case ENCODING_DXT3:
        encode_colors(pixels, false, block + 8);
        for (int i = 0; i < BLOCK_PIXELS; i += 2)
            block[i / 2] = (uint8_t)((pixels[i][3] + 8) / 17 | (pixels[i + 1][3] + 8) / 17 << 4);
        break;
    case ENCODING_DXT5:
        encode_colors(pixels, false, block + 8);
        encode_ramp(pixels, 3, block);
        break;
    case ENCODING_ATI2:
        encode_ramp(pixels, 1, block);
        encode_ramp(pixels, 0, block + 8);
        break;
    default:
        encode_ramp(pixels, 0, block);
        break;
    }
}
