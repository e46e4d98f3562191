/* Mip levels. Any format can take the way through floats, a row at a time; plain halving of bytes has a quick one. */
#include "assets/images.h"

enum { CHANNELS = 4 };

typedef struct Span {
    int first, end;
} Span;

/* The pixels of the larger side that pixel `index` of the smaller covers, in whole or in part. */
static Span covered(int index, int smaller, int larger)
{
    return (Span){index * larger / smaller, ((index + 1) * larger + smaller - 1) / smaller};
}

/* Adds a row's share to each of the `width` means below it. */
static void add_row(const efg_image *row, float share, float *pixels, float *means, int width)
{
    efg_convert_pixels(row, EFG_FORMAT_A32B32G32R32F, pixels);
    for (int x = 0; x < width; x++) {
        Span span = row->width == 2 * width ? (Span){2 * x, 2 * x + 2} : covered(x, width, row->width);
        float weight = share / (float)(span.end - span.first);
        for (int from = span.first; from < span.end; from++)
            for (int channel = 0; channel < CHANNELS; channel++)
                means[x * CHANNELS + channel] += pixels[from * CHANNELS + channel] * weight;
    }
}

static void shrink_in_floats(const efg_image *larger, const efg_image *smaller, float *pixels, float *means)
{
    int depth = MAX(smaller->depth, 1);
    for (int row = 0; row < depth * smaller->height; row++) {
        Span slices = covered(row / smaller->height, depth, MAX(larger->depth, 1));
        Span rows = covered(row % smaller->height, smaller->height, larger->height);
        float share = 1.0F / (float)((slices.end - slices.first) * (rows.end - rows.first));
        memset(means, 0, sizeof(float) * CHANNELS * (size_t)smaller->width);
        for (int z = slices.first; z < slices.end; z++) {
            for (int y = rows.first; y < rows.end; y++) {
                efg_image source = image_row(larger, z * larger->height + y);
                add_row(&source, share, pixels, means, smaller->width);
            }
        }
        efg_image result = {.format = EFG_FORMAT_A32B32G32R32F, .width = smaller->width, .height = 1, .data = means};
        efg_convert_pixels(&result, smaller->format, (void *)image_row(smaller, row).data);
    }
}

static inline void halve_row(const uint8_t *restrict upper, const uint8_t *restrict lower, size_t step, size_t width,
                             uint8_t *restrict to)
{
    for (size_t x = 0; x < width; x++) {
        for (size_t byte = 0; byte < step; byte++) {
            size_t at = 2 * x * step + byte;
            unsigned sum = upper[at] + upper[at + step] + lower[at] + lower[at + step];
            to[x * step + byte] = (uint8_t)((sum + 1 + (sum >> 2 & 1)) / 4); /* ties go to even, as with floats */
        }
    }
}

static void halve_bytes(const efg_image *larger, const efg_image *smaller, size_t step)
{
    for (int y = 0; y < smaller->height; y++) {
        const uint8_t *upper = image_row(larger, 2 * y).data, *lower = upper + step * (size_t)larger->width;
        uint8_t *to = (uint8_t *)image_row(smaller, y).data;
        if (step == CHANNELS) /* a constant, for the compiler to unroll by */
            halve_row(upper, lower, CHANNELS, (size_t)smaller->width, to);
        else
            halve_row(upper, lower, step, (size_t)smaller->width, to);
    }
}

/* `rows` has room for two rows of floats. */
static void shrink(const efg_image *larger, const efg_image *smaller, float *rows)
{
    const Format *format = format_find(larger->format);
    if (format_is_whole_bytes(format) && larger->width % 2 == 0 && larger->height % 2 == 0 && larger->depth == 1)
        halve_bytes(larger, smaller, (size_t)format->bytes);
    else
        shrink_in_floats(larger, smaller, rows, rows + CHANNELS * (size_t)larger->width);
}

/* A block that hangs over an edge repeats the pixels there. */
static void compress(const efg_image *bytes, const efg_image *level)
{
    const Format *format = format_find(level->format);
    const uint8_t(*from)[CHANNELS] = (const uint8_t(*)[CHANNELS])bytes->data;
    uint8_t *block = (uint8_t *)level->data, pixels[BLOCK_PIXELS][CHANNELS];
    size_t width = (size_t)level->width, height = (size_t)level->height;
    for (int slice = 0; slice < level->depth; slice++, from += width * height) {
        for (size_t top = 0; top < height; top += BLOCK_SIDE) {
            for (size_t left = 0; left < width; left += BLOCK_SIDE, block += format->bytes) {
                for (size_t i = 0; i < BLOCK_PIXELS; i++) {
                    size_t x = MIN(left + i % BLOCK_SIDE, width - 1), y = MIN(top + i / BLOCK_SIDE, height - 1);
                    memcpy(pixels[i], from[y * width + x], CHANNELS);
                }
                block_encode(format->encoding, pixels, block);
            }
        }
    }
}

/* The levels of compressed data are made in `bytes`, which is one face in A8B8G8R8, and then compressed one by one. */
static void make_face(const efg_image *whole, int face, const efg_image *bytes, float *rows)
{
    const efg_image *chain = bytes ? bytes : whole;
    efg_image first = efg_image_level(whole, face, 0), larger = efg_image_level(chain, bytes ? 0 : face, 0);
    if (bytes)
        efg_convert_pixels(&first, bytes->format, (void *)bytes->data);
    for (int index = 1; index < whole->levels; index++) {
        efg_image smaller = efg_image_level(chain, bytes ? 0 : face, index),
                  level = efg_image_level(whole, face, index);
        shrink(&larger, &smaller, rows);
        if (bytes)
            compress(&smaller, &level);
        larger = smaller;
    }
}

void make_levels(Job *job, const efg_image *first, const efg_image *whole)
{
    float *rows = NEW_ARRAY(&job->scratch, float, 2 * CHANNELS * whole->width);
    efg_image bytes = efg_image_level(whole, 0, 0);
    bytes.format = EFG_FORMAT_A8B8G8R8;
    bytes.levels = whole->levels;
    bytes.data =
        format_is_compressed(format_find(whole->format)) ? arena_take(&job->scratch, efg_image_size(&bytes)) : NULL;
    for (int face = 0; face < image_face_count(whole); face++) {
        efg_image given = efg_image_level(first, face, 0);
        memcpy((void *)efg_image_level(whole, face, 0).data, given.data, efg_image_size(&given));
        make_face(whole, face, bytes.data ? &bytes : NULL, rows);
    }
}
