/* Images of waves with some grain, which compress about as photographs do. */
#include "common/dds.h"
#include "inputs.h"
#include "support/test.h"

#include <effigy/assets.h>
#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>

enum { CHANNELS = 4, GRAIN = 8, JPEG_QUALITY = 90 };

typedef bool Encoder(Making *making, const efg_image *image);

static void paint(uint8_t *pixels, int side, uint64_t *random)
{
    for (int channel = 0; channel < CHANNELS; channel++) {
        float across = (float)random_between(random, 0.01, 0.05), down = (float)random_between(random, 0.01, 0.05);
        uint8_t *pixel = pixels + channel;
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++, pixel += CHANNELS)
                *pixel = (uint8_t)(120 + 100 * sinf((float)x * across + (float)y * down) +
                                   (float)random_below(random, GRAIN));
    }
}

static bool make_picture(Making *making, Encoder *encode)
{
    efg_image image = {.width = making->size, .height = making->size};
    uint8_t *pixels = malloc(efg_image_size(&image));
    if (!pixels)
        return false;
    paint(pixels, making->size, &making->random);
    image.data = pixels;
    bool is_made = encode(making, &image);
    free(pixels);
    return is_made;
}

static void append(void *file, void *data, int size)
{
    fwrite(data, 1, (size_t)size, file);
}

static bool encode_png(Making *making, const efg_image *image)
{
    efg_blob png;
    return efg_encode_png(image, &png, NULL) && write_blob(making, &png);
}

static bool encode_jpeg(Making *making, const efg_image *image)
{
    return stbi_write_jpg_to_func(append, making->file, image->width, image->height, CHANNELS, image->data,
                                  JPEG_QUALITY);
}

static bool encode_tga(Making *making, const efg_image *image)
{
    return stbi_write_tga_to_func(append, making->file, image->width, image->height, CHANNELS, image->data);
}

static bool encode_hdr(Making *making, const efg_image *image)
{
    float *floats = malloc(efg_pixels_size(EFG_FORMAT_A32B32G32R32F, image->width, image->height, 1));
    bool is_made = floats && efg_convert_pixels(image, EFG_FORMAT_A32B32G32R32F, floats) &&
                   stbi_write_hdr_to_func(append, making->file, image->width, image->height, CHANNELS, floats);
    free(floats);
    return is_made;
}

bool make_png(Making *making)
{
    return make_picture(making, encode_png);
}

bool make_jpeg(Making *making)
{
    return make_picture(making, encode_jpeg);
}

bool make_tga(Making *making)
{
    return make_picture(making, encode_tga);
}

bool make_hdr(Making *making)
{
    return make_picture(making, encode_hdr);
}

/* Nothing in a DDS file takes longer to read for what it shows, so its pixels are random. */
static bool make_dds(Making *making, efg_image image)
{
    image.width = image.height = making->size;
    DdsHeader header = dds_header_of(&image);
    fwrite(&header, sizeof header, 1, making->file);
    for (size_t left = efg_image_size(&image); left; left--)
        putc_unlocked((int)(random_next(&making->random) >> 24), making->file);
    return true;
}

bool make_dxt5_with_levels(Making *making)
{
    return make_dds(making, (efg_image){.format = EFG_FORMAT_DXT5, .levels = EFG_ALL_LEVELS});
}

bool make_dxt1_without_levels(Making *making)
{
    return make_dds(making, (efg_image){.format = EFG_FORMAT_DXT1});
}

bool make_cube(Making *making)
{
    return make_dds(making, (efg_image){EFG_TEXTURE_CUBE, EFG_FORMAT_A8R8G8B8, .levels = EFG_ALL_LEVELS});
}
