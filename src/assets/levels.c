/* Mip levels, made a row at a time in floats so that every format takes the same way. */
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

static efg_image row_of(const efg_image *level, int y, int z)
{
    size_t row_size = efg_pixels_size(level->format, level->width, 1, 1);
    const char *data = (const char *)level->data + row_size * (size_t)(z * level->height + y);
    return (efg_image){.format = level->format, .width = level->width, .height = 1, .data = data};
}

/* Adds a row's share to each of the `width` means below it. */
static void add_row(const efg_image *row, float share, float *pixels, float *means, int width)
{
    efg_convert_pixels(row, EFG_FORMAT_A32B32G32R32F, pixels);
    for (int x = 0; x < width; x++) {
        Span span = covered(x, width, row->width);
        float weight = share / (float)(span.end - span.first);
        for (int from = span.first; from < span.end; from++)
            for (int channel = 0; channel < CHANNELS; channel++)
                means[x * CHANNELS + channel] += pixels[from * CHANNELS + channel] * weight;
    }
}

static void shrink(const efg_image *larger, const efg_image *smaller, float *pixels, float *means)
{
    int depth = MAX(smaller->depth, 1);
    for (int row = 0; row < depth * smaller->height; row++) {
        Span slices = covered(row / smaller->height, depth, MAX(larger->depth, 1));
        Span rows = covered(row % smaller->height, smaller->height, larger->height);
        float share = 1.0F / (float)((slices.end - slices.first) * (rows.end - rows.first));
        memset(means, 0, sizeof(float) * CHANNELS * (size_t)smaller->width);
        for (int z = slices.first; z < slices.end; z++) {
            for (int y = rows.first; y < rows.end; y++) {
                efg_image source = row_of(larger, y, z);
                add_row(&source, share, pixels, means, smaller->width);
            }
        }
        efg_image result = {.format = EFG_FORMAT_A32B32G32R32F, .width = smaller->width, .height = 1, .data = means};
        efg_convert_pixels(&result, smaller->format, (void *)row_of(smaller, row, 0).data);
    }
}

efg_image make_levels(Job *job, const efg_image *image)
{
    efg_format_info info;
    efg_describe_format(image->format, &info);
    efg_image whole = *image;
    whole.format = info.block_size > 1 ? EFG_FORMAT_A8B8G8R8 : image->format;
    whole.levels = full_level_count(image);
    whole.data = arena_take(&job->scratch, efg_image_size(&whole));
    float *pixels = NEW_ARRAY(&job->scratch, float, image->width *CHANNELS);
    float *means = NEW_ARRAY(&job->scratch, float, image->width *CHANNELS);
    for (int face = 0; face < face_count(image); face++) {
        efg_image given = efg_image_level(image, face, 0), larger = efg_image_level(&whole, face, 0);
        efg_convert_pixels(&given, whole.format, (void *)larger.data);
        for (int level = 1; level < whole.levels; level++) {
            efg_image smaller = efg_image_level(&whole, face, level);
            shrink(&larger, &smaller, pixels, means);
            larger = smaller;
        }
    }
    return whole;
}
