/* Images from files, and meshes to draw. Link `effigy-scene`.
 *
 * Any thread may call what takes no device. On failure a result is left empty, and the log says why. */
#ifndef EFFIGY_ASSETS_H
#define EFFIGY_ASSETS_H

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

/* ---- Meshes ---- */

/* The tangent points the way that u grows, and the binormal the way that v does. */
typedef struct efg_vertex {
    float position[3], normal[3], tangent[3], binormal[3], color[4], uv[2];
} efg_vertex;

/* Indexed triangles of efg_vertex that own their memory. Give `geometry` to efg_mesh_create. */
typedef struct efg_model {
    efg_geometry geometry;
    efg_blob memory; /* private */
} efg_model;

/* Each is white, and reaches from -1 to 1. Space is left-handed, with y up; seen from outside, triangles run clockwise
 * and textures stand upright. The quad lies at z = 0 and faces -z, so with no transform it fills the screen. */
typedef enum efg_shape { EFG_SHAPE_QUAD, EFG_SHAPE_SPHERE, EFG_SHAPE_CUBE } efg_shape;

bool efg_model_of_shape(efg_shape shape, efg_model *model, efg_log *log);

/* Frees and zeroes. An empty one is fine. */
void efg_model_free(efg_model *model);

#ifdef __cplusplus
}
#endif

#endif
