/* Conversion between pixel formats: through floats, or byte by byte where both formats are made of whole bytes. */
#include "render/format.h"

#include "base/arena.h"
#include "base/number.h"

#include <math.h>

/* Pixels go through floats this many at a time, one channel after another. */
enum { RUN = 256 };

static float half_to_float(uint32_t half)
{
    uint32_t size = (half & 0x7FFF) << 13, sign = (half & 0x8000) << 16;
    if (size >= 0x7C00 << 13)
        return float_from_bits(sign | 0x7F800000 | size);
    float value = size < 0x400 << 13 ? (float)(half & 0x3FF) * 0x1p-24F : float_from_bits(size + ((127 - 15) << 23));
    return sign ? -value : value;
}

static uint32_t float_to_half(float value)
{
    uint32_t sign = float_to_bits(value) >> 16 & 0x8000;
    float size = fabsf(value);
    if (!(size < 65520))
        return sign | (isnan(size) ? 0x7e00 : 0x7c00);
    int exponent = MAX((int)(float_to_bits(size) >> 23) - 127, -14);
    float scale = float_from_bits((uint32_t)(127 + 10 - exponent) << 23);
    /* The leading 1, or a fraction that rounds up, carries into the exponent. */
    return sign | (((uint32_t)(exponent + 14) << 10) + (uint32_t)lrintf(size * scale));
}

/* Any channel but a 32-bit float lies within two bytes. */
typedef struct Field {
    size_t first, last; /* bytes */
    int shift;
    uint32_t mask;
} Field;

static Field field_of(Channel channel)
{
    return (Field){channel.shift / 8U, (channel.shift + channel.bits - 1U) / 8, channel.shift % 8,
                   (uint32_t)((UINT64_C(1) << channel.bits) - 1)};
}

static uint32_t read_field(const uint8_t *pixel, Field field)
{
    return (uint32_t)(pixel[field.first] | pixel[field.last] << 8) >> field.shift & field.mask;
}

static void add_field(uint8_t *pixel, Field field, uint32_t value)
{
    uint32_t bits = (value & field.mask) << field.shift;
    pixel[field.first] |= (uint8_t)bits;
    pixel[field.last] |= (uint8_t)(bits >> 8);
}

/* The channel that a pixel's red, green, blue or alpha is read from. */
static Channel source_channel(const Format *format, int lane)
{
    return format->channels[lane < 3 && (format->flags & FORMAT_LUMINANCE) ? 0 : lane];
}

static void decode_lane(const Format *format, int lane, const uint8_t *pixel, int count, float colors[][4])
{
    Channel channel = source_channel(format, lane);
    Field field = field_of(channel);
    size_t step = (size_t)format->bytes;
    if (!channel.bits) {
        for (int i = 0; i < count; i++)
            colors[i][lane] = format_missing_value(format);
    } else if (channel.bits == 32) {
        for (int i = 0; i < count; i++, pixel += step)
            memcpy(&colors[i][lane], pixel + field.first, sizeof(float));
    } else if (format->encoding == ENCODING_FLOAT) {
        for (int i = 0; i < count; i++, pixel += step)
            colors[i][lane] = half_to_float(read_field(pixel, field));
    } else {
        int largest = (int)(field.mask >> channel.is_signed), sign = channel.is_signed ? largest + 1 : 0;
        for (int i = 0; i < count; i++, pixel += step) {
            int value = ((int)read_field(pixel, field) ^ sign) - sign;
            colors[i][lane] = (float)MAX(value, -largest) / (float)largest;
        }
    }
}

static void encode_lane(const Format *format, int lane, float colors[][4], int count, uint8_t *pixel)
{
    Channel channel = format->channels[lane];
    Field field = field_of(channel);
    size_t step = (size_t)format->bytes;
    if (channel.bits == 32) {
        for (int i = 0; i < count; i++, pixel += step)
            memcpy(pixel + field.first, &colors[i][lane], sizeof(float));
    } else if (format->encoding == ENCODING_FLOAT) {
        for (int i = 0; i < count; i++, pixel += step)
            add_field(pixel, field, float_to_half(colors[i][lane]));
    } else {
        float largest = (float)(field.mask >> channel.is_signed), least = channel.is_signed ? -1 : 0;
        for (int i = 0; i < count; i++, pixel += step) {
            float value = isnan(colors[i][lane]) ? 0 : MAX(colors[i][lane], least);
            add_field(pixel, field, (uint32_t)lrintf(MIN(value, 1) * largest));
        }
    }
}

static void decode_run(const Format *format, const uint8_t *pixels, int count, float colors[][4])
{
    if (format->id == EFG_FORMAT_A32B32G32R32F)
        memcpy(colors, pixels, (size_t)count * sizeof *colors);
    else
        for (int lane = 0; lane < 4; lane++)
            decode_lane(format, lane, pixels, count, colors);
}

static void encode_run(const Format *format, float colors[][4], int count, uint8_t *pixels)
{
    if (format->id == EFG_FORMAT_A32B32G32R32F) {
        memcpy(pixels, colors, (size_t)count * sizeof *colors);
        return;
    }
    memset(pixels, 0, (size_t)count * (size_t)format->bytes);
    for (int lane = 0; lane < 4; lane++)
        if (format->channels[lane].bits)
            encode_lane(format, lane, colors, count, pixels);
}

bool format_is_whole_bytes(const Format *format)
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
    if (from == to) {
        memcpy(converted, row, format_row_size(to, width));
    } else if (format_is_whole_bytes(from) && format_is_whole_bytes(to)) {
        shuffle_row(from, row, width, to, converted);
    } else {
        float colors[RUN][4];
        for (int x = 0; x < width; x += RUN) {
            decode_run(from, row + (size_t)x * (size_t)from->bytes, MIN(width - x, RUN), colors);
            encode_run(to, colors, MIN(width - x, RUN), converted + (size_t)x * (size_t)to->bytes);
        }
    }
}

/* `height` is how many of the blocks' rows are wanted. */
static void decompress_row(const Format *from, const uint8_t *block, int width, int height, const Format *to,
                           uint8_t *converted)
{
    const Format *bytes = format_find(EFG_FORMAT_A8B8G8R8);
    for (int left = 0; left < width; left += RUN) {
        uint8_t rows[BLOCK_SIDE][RUN][4];
        int count = MIN(width - left, RUN);
        for (int x = 0; x < count; x += BLOCK_SIDE, block += from->bytes) {
            uint8_t pixels[BLOCK_PIXELS][4];
            block_decode(from->encoding, block, pixels);
            for (size_t y = 0; y < BLOCK_SIDE; y++)
                memcpy(rows[y][x], pixels[y * BLOCK_SIDE], sizeof pixels / BLOCK_SIDE);
        }
        for (int y = 0; y < height; y++)
            convert_row(bytes, (const uint8_t *)rows[y], count, to,
                        converted + (size_t)(y * width + left) * (size_t)to->bytes);
    }
}

void format_convert(const Format *from, const void *pixels, size_t pitch, int width, int height, const Format *to,
                    void *converted)
{
    size_t row_size = format_row_size(to, width);
    for (int y = 0; y < format_row_count(from, height); y++) {
        const uint8_t *row = (const uint8_t *)pixels + (size_t)y * pitch;
        if (format_is_compressed(from) && from != to)
            decompress_row(from, row, width, MIN(height - y * BLOCK_SIDE, BLOCK_SIDE), to,
                           (uint8_t *)converted + (size_t)y * BLOCK_SIDE * row_size);
        else
            convert_row(from, row, width, to, (uint8_t *)converted + (size_t)y * row_size);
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
