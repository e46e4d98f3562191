/* Images from files, and through model.h meshes to draw. Link `effigy-scene`.
 *
 * Any thread may call what takes no device. On failure a result is left empty, and the log says why. */
#ifndef EFFIGY_ASSETS_H
#define EFFIGY_ASSETS_H

#include <effigy/model.h>
#include <effigy/render.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Images ---- */

/* An image that owns its pixels. */
typedef struct efg_bitmap {
    efg_image image;
    efg_blob memory; /* private */
} efg_bitmap;

typedef struct efg_image_options {
    /* Take only the levels that the file has. By default an image of one level is given a full chain, as D3DX gives it,
     * and becomes A8B8G8R8 if it was compressed. */
    bool keep_levels;
    efg_file_reader reader;
    efg_allocator allocator; /* the decoders of all but DDS also take memory from the C library while they run */
} efg_image_options;

/* Reads DDS (2D, cube or volume, in any efg_format), PNG, JPEG, BMP, TGA, GIF, PSD, PNM or Radiance HDR, told apart by
 * content. DDS keeps its format. The others become A8B8G8R8, or 16 bits or floats a channel if the file has them. */
bool efg_bitmap_load(const char *path, const efg_image_options *options, efg_bitmap *bitmap, efg_log *log);

/* Likewise from bytes. `name`, which may be null, is for messages. */
bool efg_bitmap_load_memory(const void *data, size_t size, const char *name, const efg_image_options *options,
                            efg_bitmap *bitmap, efg_log *log);

/* Frees and zeroes. An empty one is fine. */
void efg_bitmap_free(efg_bitmap *bitmap);

/* Loads a file as efg_bitmap_load does, into a texture of the device. Null on failure. */
efg_texture *efg_texture_load(efg_device *device, const char *path, const efg_image_options *options, efg_log *log);

/* The first level of the first face, as a PNG file of 8-bit red, green, blue and alpha. */
bool efg_encode_png(const efg_image *image, efg_blob *png, efg_log *log);

#ifdef __cplusplus
}
#endif

#endif
