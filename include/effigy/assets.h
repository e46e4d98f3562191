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
     * in its own format. */
    bool keep_levels;
    efg_file_reader reader;
    efg_allocator
        allocator; /* the decoders of all but DDS and PNG also take memory from the C library while they run */
} efg_image_options;

/* Reads DDS (2D, cube or volume), PNG, JPEG, BMP, TGA, GIF, PSD, PNM or Radiance HDR, told apart by content. DDS keeps
 * its format if that is an efg_format. The others become A8B8G8R8, or 16 bits or floats a channel if the file has them.
 */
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

/* ---- The textures that an effect asks for ---- */

/* What the annotations of a texture parameter say. Text lasts as long as the effect. */
typedef struct efg_texture_source {
    const char *file;     /* of ResourceName, SasResourceAddress, Name, File or FileName; null if there is none */
    const char *function; /* of Function: the texture shader that fills it; likewise */

    /* The kind is from the parameter's type, or ResourceType, TextureType or Type, or else a sampler that reads it. The
     * rest is from Format; Dimensions, or Width, Height and Depth; and MipLevels or Levels, whose 0 is EFG_ALL_LEVELS.
     * What is not given is 0. */
    efg_image image;
    const char *unknown_format; /* the text of a Format that names none */
} efg_texture_source;

/* All zeros for what is no texture. */
efg_texture_source efg_describe_texture_source(const efg_effect *effect, efg_param texture);

/* The path of a texture parameter's file, which is looked for as an include is: beside the file that declares the
 * parameter, beside the effect's own, and then in the include folders that the effect was loaded with. */
bool efg_find_texture_file(const efg_effect *effect, efg_param texture, const efg_image_options *options,
                           efg_blob *path, efg_log *log);

/* Runs a function of the effect's source as a tx_1_0 texture shader, with the instance's values, for each texel of each
 * level of `shape`, as D3DXFillTextureTX does. A compressed format becomes A8B8G8R8. With a null `function`, the effect
 * is itself a texture shader. Of the options, only the allocator counts. */
bool efg_bitmap_fill(const efg_instance *instance, const char *function, const efg_image *shape,
                     const efg_image_options *options, efg_bitmap *bitmap, efg_log *log);

/* The image that a texture parameter asks for: what its function gives, or else its file. A filled one is by default 64
 * texels a side with every level. False with no message if it asks for neither. */
bool efg_bitmap_for_param(const efg_instance *instance, efg_param texture, const efg_image_options *options,
                          efg_bitmap *bitmap, efg_log *log);

/* Likewise as a texture of the device, which the caller sets and destroys. */
efg_texture *efg_texture_for_param(efg_device *device, const efg_instance *instance, efg_param texture,
                                   const efg_image_options *options, efg_log *log);

#ifdef __cplusplus
}
#endif

#endif
