/* DDS files: loaded with and without making levels, and then read texel by texel. */
#include "fuzz/target.h"

#include "base/arena.h"

#include <effigy/assets.h>
#include <stdlib.h>

enum { HEIGHT = 3, WIDTH, DEPTH = 6, LEVELS, PIXEL_FLAGS = 20, CODE, BITS, MASKS, CAPS2 = 28, DATA = 32 };

static void read_each_level(const efg_image *image)
{
    float *pixels = malloc(efg_pixels_size(EFG_FORMAT_A32B32G32R32F, image->width, image->height, image->depth));
    for (int face = 0; face < (image->kind == EFG_TEXTURE_CUBE ? 6 : 1); face++) {
        for (int index = 0; index < image->levels; index++) {
            efg_image level = efg_image_level(image, face, index);
            if (!efg_convert_pixels(&level, EFG_FORMAT_A32B32G32R32F, pixels))
                abort();
        }
    }
    free(pixels);
}

/* The other formats are not ours to parse, so what is no DDS file is cut to a size that is no image at all. */
static bool load(const Input *input, bool keep_levels)
{
    size_t size = input->size >= 4 && memcmp(input->data, "DDS ", 4) == 0 ? input->size : MIN(input->size, 1);
    efg_image_options options = {.keep_levels = keep_levels, .allocator = input->allocator};
    efg_bitmap bitmap;
    bool loaded = efg_bitmap_load_memory(input->data, size, NULL, &options, &bitmap, input->log);
    if (loaded)
        read_each_level(&bitmap.image);
    efg_bitmap_free(&bitmap);
    return loaded;
}

bool try_input(const Input *input)
{
    return load(input, true) && load(input, false);
}

void give_samples(TakeSample *take)
{
    static const struct {
        size_t data_size;
        uint32_t words[DATA + 5 + 260];
    } SAMPLES[] = {
        {120, {[HEIGHT] = 2, 2, [LEVELS] = 2, [BITS] = 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000, [CAPS2] = 0xFE00}},
        {36, {[HEIGHT] = 3, 2, [DEPTH] = 3, [BITS] = 16, 0x1F, 0x7E0, 0xF800, [CAPS2] = 0x200000}},
        {16, {[HEIGHT] = 5, 3, [CODE] = EFG_FORMAT_DXT1}},
        {8, {[HEIGHT] = 1, 3, [CODE] = EFG_FOURCC('Y', 'U', 'Y', '2')}},
        {20 + 16, {[HEIGHT] = 4, 4, [CODE] = EFG_FOURCC('D', 'X', '1', '0'), [DATA] = 83, 3, 0, 1}},
        {1024 + 2, {[HEIGHT] = 1, 2, [PIXEL_FLAGS] = 0x20, [BITS] = 8}},
    };
    for (int i = 0; i < COUNT_OF(SAMPLES); i++) {
        char file[sizeof SAMPLES[i].words];
        memcpy(file, SAMPLES[i].words, sizeof file);
        memcpy(file, (const char[]){'D', 'D', 'S', ' '}, 4);
        take(file, DATA * sizeof(uint32_t) + SAMPLES[i].data_size);
    }
}
