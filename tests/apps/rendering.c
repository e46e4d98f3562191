#include "rendering.h"

#include <effigy/assets.h>
#include <stdio.h>
#include <stdlib.h>

const char *render(const char *source, const char *options)
{
    char words[1024];
    scratch_file("a.fx", source);
    snprintf(words, sizeof words, "render a.fx --size 32x32 %s", options);
    return effigy(0, words);
}

uint32_t pixel_of(const char *name, int x, int y)
{
    efg_bitmap bitmap;
    assert_true(efg_bitmap_load(scratch_path(name), &(efg_image_options){.keep_levels = true}, &bitmap, NULL));
    assert_true(x < bitmap.image.width && y < bitmap.image.height);
    const uint8_t *bytes = (const uint8_t *)bitmap.image.data + 4 * (y * bitmap.image.width + x);
    uint32_t pixel = (uint32_t)bytes[3] << 24 | (uint32_t)(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
    efg_bitmap_free(&bitmap);
    return pixel;
}

void assert_pixel(const char *name, int x, int y, uint32_t color)
{
    uint32_t pixel = pixel_of(name, x, y);
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(pixel >> shift & 0xFF) - (int)((color | 0xFF000000) >> shift & 0xFF)) > 2)
            fail_msg("pixel %d,%d of %s is %08X, not %06X", x, y, name, pixel, color);
}

void write_png(const char *name, const uint32_t *pixels, int width, int height)
{
    efg_blob png;
    efg_image image = {.format = EFG_FORMAT_X8R8G8B8, .width = width, .height = height, .data = pixels};
    assert_true(efg_encode_png(&image, &png, NULL) && efg_write_file(scratch_path(name), png.data, png.size, NULL));
    efg_blob_free(&png);
}
