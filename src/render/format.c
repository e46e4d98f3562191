/* The table of pixel formats, and the sizes of images. */
#include "render/format.h"

#include "base/names.h"

/* clang-format off */
#define U(shift, bits) {shift, bits, false}
#define S(shift, bits) {shift, bits, true}
#define NONE {0, 0, false}
#define ROW(name, encoding, bytes, red, green, blue, alpha, flags) \
    {EFG_FORMAT_##name, #name, ENCODING_##encoding, bytes, {red, green, blue, alpha}, flags}

static const Format FORMATS[] = {
    ROW(A8B8G8R8,      INTEGER, 4,  U(0, 8),   U(8, 8),   U(16, 8),  U(24, 8),  0),
    ROW(A8R8G8B8,      INTEGER, 4,  U(16, 8),  U(8, 8),   U(0, 8),   U(24, 8),  0),
    ROW(X8B8G8R8,      INTEGER, 4,  U(0, 8),   U(8, 8),   U(16, 8),  NONE,      0),
    ROW(X8R8G8B8,      INTEGER, 4,  U(16, 8),  U(8, 8),   U(0, 8),   NONE,      0),
    ROW(R8G8B8,        INTEGER, 3,  U(16, 8),  U(8, 8),   U(0, 8),   NONE,      0),
    ROW(R5G6B5,        INTEGER, 2,  U(11, 5),  U(5, 6),   U(0, 5),   NONE,      0),
    ROW(X1R5G5B5,      INTEGER, 2,  U(10, 5),  U(5, 5),   U(0, 5),   NONE,      0),
    ROW(A1R5G5B5,      INTEGER, 2,  U(10, 5),  U(5, 5),   U(0, 5),   U(15, 1),  0),
    ROW(A4R4G4B4,      INTEGER, 2,  U(8, 4),   U(4, 4),   U(0, 4),   U(12, 4),  0),
    ROW(X4R4G4B4,      INTEGER, 2,  U(8, 4),   U(4, 4),   U(0, 4),   NONE,      0),
    ROW(R3G3B2,        INTEGER, 1,  U(5, 3),   U(2, 3),   U(0, 2),   NONE,      0),
    ROW(A8R3G3B2,      INTEGER, 2,  U(5, 3),   U(2, 3),   U(0, 2),   U(8, 8),   0),
    ROW(A2B10G10R10,   INTEGER, 4,  U(0, 10),  U(10, 10), U(20, 10), U(30, 2),  0),
    ROW(A2R10G10B10,   INTEGER, 4,  U(20, 10), U(10, 10), U(0, 10),  U(30, 2),  0),
    ROW(G16R16,        INTEGER, 4,  U(0, 16),  U(16, 16), NONE,      NONE,      0),
    ROW(A16B16G16R16,  INTEGER, 8,  U(0, 16),  U(16, 16), U(32, 16), U(48, 16), 0),
    ROW(A8,            INTEGER, 1,  NONE,      NONE,      NONE,      U(0, 8),   0),
    ROW(L8,            INTEGER, 1,  U(0, 8),   NONE,      NONE,      NONE,      FORMAT_LUMINANCE),
    ROW(A8L8,          INTEGER, 2,  U(0, 8),   NONE,      NONE,      U(8, 8),   FORMAT_LUMINANCE),
    ROW(A4L4,          INTEGER, 1,  U(0, 4),   NONE,      NONE,      U(4, 4),   FORMAT_LUMINANCE),
    ROW(L16,           INTEGER, 2,  U(0, 16),  NONE,      NONE,      NONE,      FORMAT_LUMINANCE),
    ROW(V8U8,          INTEGER, 2,  S(0, 8),   S(8, 8),   NONE,      NONE,      0),
    ROW(L6V5U5,        INTEGER, 2,  S(0, 5),   S(5, 5),   U(10, 6),  NONE,      0),
    ROW(X8L8V8U8,      INTEGER, 4,  S(0, 8),   S(8, 8),   U(16, 8),  NONE,      0),
    ROW(Q8W8V8U8,      INTEGER, 4,  S(0, 8),   S(8, 8),   S(16, 8),  S(24, 8),  0),
    ROW(V16U16,        INTEGER, 4,  S(0, 16),  S(16, 16), NONE,      NONE,      0),
    ROW(A2W10V10U10,   INTEGER, 4,  S(0, 10),  S(10, 10), S(20, 10), U(30, 2),  0),
    ROW(Q16W16V16U16,  INTEGER, 8,  S(0, 16),  S(16, 16), S(32, 16), S(48, 16), 0),
    ROW(R16F,          FLOAT,   2,  U(0, 16),  NONE,      NONE,      NONE,      0),
    ROW(G16R16F,       FLOAT,   4,  U(0, 16),  U(16, 16), NONE,      NONE,      0),
    ROW(A16B16G16R16F, FLOAT,   8,  U(0, 16),  U(16, 16), U(32, 16), U(48, 16), 0),
    ROW(R32F,          FLOAT,   4,  U(0, 32),  NONE,      NONE,      NONE,      0),
    ROW(G32R32F,       FLOAT,   8,  U(0, 32),  U(32, 32), NONE,      NONE,      0),
    ROW(A32B32G32R32F, FLOAT,   16, U(0, 32),  U(32, 32), U(64, 32), U(96, 32), 0),
    ROW(DXT1,          DXT1,    8,  U(0, 8),   U(0, 8),   U(0, 8),   U(0, 1),   0),
    ROW(DXT2,          DXT3,    16, U(0, 8),   U(0, 8),   U(0, 8),   U(0, 4),   0),
    ROW(DXT3,          DXT3,    16, U(0, 8),   U(0, 8),   U(0, 8),   U(0, 4),   0),
    ROW(DXT4,          DXT5,    16, U(0, 8),   U(0, 8),   U(0, 8),   U(0, 8),   0),
    ROW(DXT5,          DXT5,    16, U(0, 8),   U(0, 8),   U(0, 8),   U(0, 8),   0),
    ROW(ATI1,          ATI1,    8,  U(0, 8),   NONE,      NONE,      NONE,      0),
    ROW(ATI2,          ATI2,    16, U(0, 8),   U(0, 8),   NONE,      NONE,      0),
    ROW(D16,           DEPTH,   2,  U(0, 16),  NONE,      NONE,      NONE,      FORMAT_COMPARES),
    ROW(D24X8,         DEPTH,   4,  U(8, 24),  NONE,      NONE,      NONE,      FORMAT_COMPARES),
    ROW(D24S8,         DEPTH,   4,  U(8, 24),  NONE,      NONE,      NONE,      FORMAT_COMPARES | FORMAT_STENCIL),
    ROW(D32,           DEPTH,   4,  U(0, 32),  NONE,      NONE,      NONE,      FORMAT_COMPARES),
    ROW(D32F,          DEPTH,   4,  U(0, 32),  NONE,      NONE,      NONE,      FORMAT_COMPARES),
    ROW(INTZ,          DEPTH,   4,  U(8, 24),  NONE,      NONE,      NONE,      FORMAT_STENCIL),
};
/* clang-format on */

const Format *format_find(efg_format id)
{
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i].id == id || id == EFG_FORMAT_DEFAULT)
            return &FORMATS[i];
    return NULL;
}

efg_format efg_find_format(const char *name)
{
    static const char PREFIX[] = "D3DFMT_";
    name += starts_with_word(name, PREFIX) ? sizeof PREFIX - 1 : 0;
    for (int i = 0; i < COUNT_OF(FORMATS); i++)
        if (same_word(FORMATS[i].name, name))
            return FORMATS[i].id;
    return EFG_FORMAT_DEFAULT;
}

efg_format efg_format_at(int index)
{
    return index >= 0 && index < COUNT_OF(FORMATS) ? FORMATS[index].id : EFG_FORMAT_DEFAULT;
}

bool efg_describe_format(efg_format format, efg_format_info *info)
{
    const Format *row = format_find(format);
    if (!row)
        return false;
    *info = (efg_format_info){.format = row->id,
                              .name = row->name,
                              .block_size = format_is_compressed(row) ? BLOCK_SIDE : 1,
                              .block_bytes = row->bytes,
                              .is_luminance = row->flags & FORMAT_LUMINANCE,
                              .is_signed = row->channels[0].is_signed,
                              .is_float = row->encoding == ENCODING_FLOAT,
                              .is_depth = format_is_depth(row),
                              .has_stencil = row->flags & FORMAT_STENCIL};
    if (row->encoding == ENCODING_INTEGER && row->bytes <= 4)
        for (int i = 0; i < 4; i++)
            info->masks[i] = ((1u << row->channels[i].bits) - 1) << row->channels[i].shift;
    return true;
}

bool format_fits_bytes(const Format *format)
{
    return format->channels[0].bits <= 8 && !format->channels[0].is_signed;
}

int format_row_count(const Format *format, int height)
{
    return format_is_compressed(format) ? (height + BLOCK_SIDE - 1) / BLOCK_SIDE : height;
}

size_t format_row_size(const Format *format, int width)
{
    return (size_t)format_row_count(format, width) * (size_t)format->bytes;
}

static bool is_side(int pixels)
{
    return pixels >= 1 && pixels <= EFG_MAX_IMAGE_SIDE;
}

size_t efg_pixels_size(efg_format format, int width, int height, int depth)
{
    const Format *row = format_find(format);
    depth = depth ? depth : 1;
    if (!row || !is_side(width) || !is_side(height) || !is_side(depth))
        return 0;
    uint64_t size = (uint64_t)format_row_size(row, width) * (uint64_t)format_row_count(row, height) * (uint64_t)depth;
    return size <= SIZE_MAX / 16 ? (size_t)size : 0; /* leaves room for every face and level */
}

static int most_levels(const efg_image *image)
{
    int count = 1;
    for (int side = MAX(MAX(image->width, image->height), image->depth); side > 1; side /= 2)
        count++;
    return count;
}

int image_face_count(const efg_image *image)
{
    return image->kind == EFG_TEXTURE_CUBE ? 6 : 1;
}

int image_level_count(const efg_image *image)
{
    return image->levels == EFG_ALL_LEVELS ? most_levels(image) : MAX(image->levels, 1);
}

static efg_image level_shape(const efg_image *image, int level)
{
    return (efg_image){.kind = image->kind == EFG_TEXTURE_VOLUME ? EFG_TEXTURE_VOLUME : EFG_TEXTURE_2D,
                       .format = image->format,
                       .width = MAX(image->width >> level, 1),
                       .height = MAX(image->height >> level, 1),
                       .depth = MAX(image->depth >> level, 1),
                       .levels = 1};
}

static size_t size_of_levels(const efg_image *image, int count)
{
    size_t size = 0;
    for (int level = 0; level < count; level++) {
        efg_image shape = level_shape(image, level);
        size += efg_pixels_size(shape.format, shape.width, shape.height, shape.depth);
    }
    return size;
}

size_t efg_image_size(const efg_image *image)
{
    bool shaped = image->kind == EFG_TEXTURE_VOLUME || (image->kind == EFG_TEXTURE_2D && image->depth <= 1) ||
                  (image->kind == EFG_TEXTURE_CUBE && image->depth <= 1 && image->width == image->height);
    if (!shaped || !efg_pixels_size(image->format, image->width, image->height, image->depth) ||
        image->levels < EFG_ALL_LEVELS || image->levels > most_levels(image))
        return 0;
    return size_of_levels(image, image_level_count(image)) * (size_t)image_face_count(image);
}

efg_image efg_image_level(const efg_image *image, int face, int level)
{
    efg_image shape = level_shape(image, level);
    if (image->data)
        shape.data = (const char *)image->data + size_of_levels(image, image_level_count(image)) * (size_t)face +
                     size_of_levels(image, level);
    return shape;
}
