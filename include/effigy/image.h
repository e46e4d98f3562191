/* Pixel formats, and images in memory. Nothing here needs a device, and any thread may call it. */
#ifndef EFFIGY_IMAGE_H
#define EFFIGY_IMAGE_H

#include <effigy/base.h>
#include <effigy/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EFG_FOURCC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

/* Names and numbers are D3DFORMAT's: channels run from the highest bit of a little-endian pixel to the lowest.
 * A channel that a format lacks reads as 1, except that A8's colour is 0 and luminance fills red, green and blue. */
typedef enum efg_format {
    EFG_FORMAT_DEFAULT = 0, /* A8B8G8R8, whose bytes are red, green, blue, alpha */
    EFG_FORMAT_R8G8B8 = 20,
    EFG_FORMAT_A8R8G8B8 = 21,
    EFG_FORMAT_X8R8G8B8 = 22,
    EFG_FORMAT_R5G6B5 = 23,
    EFG_FORMAT_X1R5G5B5 = 24,
    EFG_FORMAT_A1R5G5B5 = 25,
    EFG_FORMAT_A4R4G4B4 = 26,
    EFG_FORMAT_R3G3B2 = 27,
    EFG_FORMAT_A8 = 28,
    EFG_FORMAT_A8R3G3B2 = 29,
    EFG_FORMAT_X4R4G4B4 = 30,
    EFG_FORMAT_A2B10G10R10 = 31,
    EFG_FORMAT_A8B8G8R8 = 32,
    EFG_FORMAT_X8B8G8R8 = 33,
    EFG_FORMAT_G16R16 = 34,
    EFG_FORMAT_A2R10G10B10 = 35,
    EFG_FORMAT_A16B16G16R16 = 36,
    EFG_FORMAT_L8 = 50,
    EFG_FORMAT_A8L8 = 51,
    EFG_FORMAT_A4L4 = 52,
    EFG_FORMAT_V8U8 = 60,
    EFG_FORMAT_L6V5U5 = 61,
    EFG_FORMAT_X8L8V8U8 = 62,
    EFG_FORMAT_Q8W8V8U8 = 63,
    EFG_FORMAT_V16U16 = 64,
    EFG_FORMAT_A2W10V10U10 = 67,
    EFG_FORMAT_L16 = 81,
    EFG_FORMAT_Q16W16V16U16 = 110,
    EFG_FORMAT_R16F = 111,
    EFG_FORMAT_G16R16F = 112,
    EFG_FORMAT_A16B16G16R16F = 113,
    EFG_FORMAT_R32F = 114,
    EFG_FORMAT_G32R32F = 115,
    EFG_FORMAT_A32B32G32R32F = 116,
    EFG_FORMAT_DXT1 = EFG_FOURCC('D', 'X', 'T', '1'),
    EFG_FORMAT_DXT2 = EFG_FOURCC('D', 'X', 'T', '2'),
    EFG_FORMAT_DXT3 = EFG_FOURCC('D', 'X', 'T', '3'),
    EFG_FORMAT_DXT4 = EFG_FOURCC('D', 'X', 'T', '4'),
    EFG_FORMAT_DXT5 = EFG_FOURCC('D', 'X', 'T', '5'),
    EFG_FORMAT_ATI1 = EFG_FOURCC('A', 'T', 'I', '1'),
    EFG_FORMAT_ATI2 = EFG_FOURCC('A', 'T', 'I', '2'), /* a block holds green, then red */

    /* Sampling one of these compares the coordinate's z with the texture, and gives how much of it is lit. */
    EFG_FORMAT_D32 = 71,
    EFG_FORMAT_D24S8 = 75,
    EFG_FORMAT_D24X8 = 77,
    EFG_FORMAT_D16 = 80,
    EFG_FORMAT_D32F = 82,
    /* As D24S8, but sampling gives the depth itself. */
    EFG_FORMAT_INTZ = EFG_FOURCC('I', 'N', 'T', 'Z')
} efg_format;

typedef struct efg_format_info {
    efg_format format;
    const char *name;  /* "A8R8G8B8" */
    int block_size;    /* pixels along a block's side: 4 if compressed, else 1 */
    int block_bytes;   /* of a block, or of a pixel */
    uint32_t masks[4]; /* red, green, blue and alpha, as a DDS header has them; 0 for floats and beyond 32 bits */
    bool is_luminance; /* its mask is the first */
    bool is_signed, is_float, is_depth, has_stencil;
} efg_format_info;

/* False if there is no such format. */
bool efg_describe_format(efg_format format, efg_format_info *info);

/* By name, in any letter case, with or without "D3DFMT_". EFG_FORMAT_DEFAULT if there is none. */
efg_format efg_find_format(const char *name);

/* Every format in turn, from index 0; EFG_FORMAT_DEFAULT past the last. */
efg_format efg_format_at(int index);

enum { EFG_MAX_IMAGE_SIDE = 16384, EFG_ALL_LEVELS = -1 };

/* A description of pixels, which owns nothing. They lie as in a DDS file, with no padding: face by face (+X, -X, +Y,
 * -Y, +Z, -Z), in each face level by level, in each level slice by slice, and the top row first. */
typedef struct efg_image {
    efg_texture_kind kind;
    efg_format format;
    int width, height;
    int depth;  /* of a volume; 0 is 1 */
    int levels; /* 0 is 1; EFG_ALL_LEVELS goes down to one pixel */
    const void *data;
} efg_image;

/* The bytes of so many pixels; 0 if the format is unknown or a side is out of range. */
size_t efg_pixels_size(efg_format format, int width, int height, int depth);

/* The bytes of all faces and levels; 0 if the description is not a valid one. */
size_t efg_image_size(const efg_image *image);

/* One level of one face, as an image of its own whose `data` points into the whole. Both must be in range. */
efg_image efg_image_level(const efg_image *image, int face, int level);

/* Converts the first level of the first face to `format`, in `pixels`, which holds efg_pixels_size bytes.
 * False if either format is unknown or for depth, or if `format` is compressed and is not the image's own. */
bool efg_convert_pixels(const efg_image *image, efg_format format, void *pixels);

#ifdef __cplusplus
}
#endif

#endif
