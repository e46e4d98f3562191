/* Conversion between pixel formats: through floats, or byte by byte where both formats are made of whole bytes. */
#include "render/format.h"

#include "base/arena.h"
#include "base/number.h"

#include <math.h>

static float half_to_float(uint32_t half)
{
    int exponent = (int)(half >> 10 & 31), fraction = (int)(half & 1023);
    float size = exponent == 31  ? (fraction ? NAN : INFINITY)
                 : exponent == 0 ? ldexpf((float)fraction, -24)
                                 : ldexpf((float)(fraction + 1024), exponent - 25);
    return half & 0x8000 ? -size : size;
}

static uint32_t float_to_half(float value)
{
    uint32_t sign = float_to_bits(value) >> 16 & 0x8000;
    float size = fabsf(value);
    if (!(size < 65520))
        return sign | (isnan(size) ? 0x7e00 : 0x7c00);
    int exponent = MAX((int)(float_to_bits(size) >> 23) - 127, -14);
    /* The leading 1, or a fraction that rounds up, carries into the exponent. */
    return sign | (((uint32_t)(exponent + 14) << 10) + (uint32_t)lrintf(ldexpf(size, 10 - exponent)));
}

static uint32_t read_bits(const uint8_t *pixel, Channel channel)
{
    uint64_t bits = 0;
    for (int i = (channel.shift + channel.bits - 1) / 8; i >= channel.shift / 8; i--)
        bits = bits << 8 | pixel[i];
    return (uint32_t)(bits >> channel.shift % 8 & (((uint64_t)1 << channel.bits) - 1));
}

static void add_bits(uint8_t *pixel, Channel channel, uint32_t value)
{
    uint64_t bits = (value & (((uint64_t)1 << channel.bits) - 1)) << channel.shift % 8;
    for (int i = channel.shift / 8; bits; i++, bits >>= 8)
        pixel[i] |= (uint8_t)bits;
}

static float largest_integer(Channel channel)
{
    return (float)((1 << (channel.bits - channel.is_signed)) - 1);
}

static float decode_channel(Encoding encoding, Channel channel, uint32_t bits)
{
    if (encoding == ENCODING_FLOAT)
        return channel.bits == 32 ? float_from_bits(bits) : half_to_float(bits);
    int value = (int)bits;
    if (channel.is_signed && value >> (channel.bits - 1))
        value -= 1 << channel.bits;
    return fmaxf((float)value / largest_integer(channel), -1);
}

static uint32_t encode_channel(Encoding encoding, Channel channel, float value)
{
    if (encoding == ENCODING_FLOAT)
        return channel.bits == 32 ? float_to_bits(value) : float_to_half(value);
    float least = channel.is_signed ? -1 : 0;
    float clamped = value > 1 ? 1 : value >= least ? value : value < least ? least : 0;
    return (uint32_t)lrintf(clamped * largest_integer(channel));
}

/* The channel that a pixel's red, green, blue or alpha is read from. */
static Channel source_channel(const Format *format, int lane)
{
    return format->channels[lane < 3 && (format->flags & FORMAT_LUMINANCE) ? 0 : lane];
}

static void decode_pixel(const Format *format, const uint8_t *pixel, float color[4])
{
    for (int lane = 0; lane < 4; lane++) {
        Channel channel = source_channel(format, lane);
        color[lane] = channel.bits ? decode_channel(format->encoding, channel, read_bits(pixel, channel))
                                   : format_missing_value(format);
    }
}

static void encode_pixel(const Format *format, const float color[4], uint8_t *pixel)
{
    memset(pixel, 0, (size_t)format->bytes);
    for (int lane = 0; lane < 4; lane++) {
        Channel channel = format->channels[lane];
        if (channel.bits)
            add_bits(pixel, channel, encode_channel(format->encoding, channel, color[lane]));
    }
}

static bool is_whole_bytes(const Format *format)
{
    for (int lane = 0; lane < 4; lane++) {
        Channel channel = format->channels[lane];
        if (channel.is_signed || channel.shift % 8 || (channel.bits != 0 && channel.bits != 8))
            return false;
    }
    return format->encoding == ENCODING_INTEGER;
}

static void shuffle_row(const Format *from, const uint8_t *row, int width, const Format *to, uint8_t *converted)
{
    size_t from_step = (size_t)from->bytes, to_step = (size_t)to->bytes;
    memset(converted, 0, (size_t)width * to_step);
    for (int lane = 0; lane < 4; lane++) {
        Channel source = source_channel(from, lane), target = to->channels[lane];
        uint8_t missing = format_missing_value(from) > 0 ? 255 : 0;
        for (size_t x = 0; target.bits && x < (size_t)width; x++)
            converted[x * to_step + target.shift / 8] = source.bits ? row[x * from_step + source.shift / 8] : missing;
    }
}

static void convert_row(const Format *from, const uint8_t *row, int width, const Format *to, uint8_t *converted)
{
    for (int x = 0; x < width; x++, row += from->bytes, converted += to->bytes) {
        float color[4];
        decode_pixel(from, row, color);
        encode_pixel(to, color, converted);
    }
}

/* `height` is how many of the blocks' rows are wanted. */
static void decompress_row(const Format *from, const uint8_t *block, int width, int height, const Format *to,
                           uint8_t *converted)
{
    for (int left = 0; left < width; left += BLOCK_SIDE, block += from->bytes) {
        float colors[BLOCK_PIXELS][4];
        block_decode(from->encoding, block, colors);
        for (int y = 0; y < height; y++)
            for (int x = left; x < MIN(left + BLOCK_SIDE, width); x++)
                encode_pixel(to, colors[y * BLOCK_SIDE + x - left], converted + (size_t)(y * width + x) * to->bytes);
    }
}

void format_convert(const Format *from, const void *pixels, size_t pitch, int width, int height, const Format *to,
                    void *converted)
{
    size_t row_size = format_row_size(to, width);
    bool shuffles = is_whole_bytes(from) && is_whole_bytes(to);
    for (int y = 0; y < format_row_count(from, height); y++) {
        const uint8_t *row = (const uint8_t *)pixels + (size_t)y * pitch;
        uint8_t *target = (uint8_t *)converted + (size_t)y * row_size;
        if (from == to)
            memcpy(target, row, row_size);
        else if (format_is_compressed(from))
            decompress_row(from, row, width, MIN(height - y * BLOCK_SIDE, BLOCK_SIDE), to,
                           (uint8_t *)converted + (size_t)y * BLOCK_SIDE * row_size);
        else if (shuffles)
            shuffle_row(from, row, width, to, target);
        else
            convert_row(from, row, width, to, target);
    }
}

bool efg_convert_pixels(const efg_image *image, efg_format format, void *pixels)
{
    const Format *from = format_find(image->format), *to = format_find(format);
    if (!from || !to || !image->data || !efg_image_size(image) || format_is_depth(from) || format_is_depth(to) ||
        (format_is_compressed(to) && to != from))
        return false;
    size_t from_size = efg_pixels_size(from->id, image->width, image->height, 1);
    size_t to_size = efg_pixels_size(to->id, image->width, image->height, 1);
    for (size_t slice = 0; slice < (size_t)MAX(image->depth, 1); slice++)
        format_convert(from, (const char *)image->data + slice * from_size, format_row_size(from, image->width),
                       image->width, image->height, to, (char *)pixels + slice * to_size);
    return true;
}
