/* How each pixel format lays out its bits, and pixels as floats. */
#ifndef RENDER_FORMAT_H
#define RENDER_FORMAT_H

#include <effigy/image.h>

typedef enum Encoding {
    ENCODING_INTEGER, /* scaled to 0..1, or to -1..1 if signed */
    ENCODING_FLOAT,
    ENCODING_DEPTH,
    ENCODING_DXT1,
    ENCODING_DXT3,
    ENCODING_DXT5,
    ENCODING_ATI1,
    ENCODING_ATI2
} Encoding;

/* A format lacks a channel of no bits. In a block, the bits only tell how fine the channel is. */
typedef struct Channel {
    uint8_t shift, bits;
    bool is_signed;
} Channel;

enum { FORMAT_LUMINANCE = 1 << 0, FORMAT_STENCIL = 1 << 1, FORMAT_COMPARES = 1 << 2 };
enum { BLOCK_SIDE = 4, BLOCK_PIXELS = BLOCK_SIDE * BLOCK_SIDE };

typedef struct Format {
    efg_format id;
    const char *name;
    Encoding encoding;
    int bytes; /* of a pixel or a block */
    Channel channels[4];
    unsigned flags;
} Format;

/* Null if there is no such format. */
const Format *format_find(efg_format id);

static inline bool format_is_compressed(const Format *format)
{
    return format->encoding >= ENCODING_DXT1;
}

static inline bool format_is_depth(const Format *format)
{
    return format->encoding == ENCODING_DEPTH;
}

static inline bool format_is_float32(const Format *format)
{
    return format->encoding == ENCODING_FLOAT && format->channels[0].bits == 32;
}

/* Whether A8B8G8R8 holds its values. */
bool format_fits_bytes(const Format *format);

/* Whether each channel that it has is one unsigned byte. */
bool format_is_whole_bytes(const Format *format);

/* What a channel that the format lacks reads as. */
static inline float format_missing_value(const Format *format)
{
    return format->channels[0].bits ? 1.0f : 0.0f;
}

/* Of a row of pixels or blocks, and how many of those there are. */
size_t format_row_size(const Format *format, int width);
int format_row_count(const Format *format, int height);

/* Converts one slice, whose rows are `pitch` bytes apart, into rows with no padding. `to` is either the same format,
 * or else neither is for depth and `to` is not compressed. */
void format_convert(const Format *from, const void *pixels, size_t pitch, int width, int height, const Format *to,
                    void *converted);

/* Between a block and its sixteen pixels in A8B8G8R8, row by row. Encoding is quick, and not the best there is. */
void block_decode(Encoding encoding, const uint8_t *block, uint8_t pixels[BLOCK_PIXELS][4]);
void block_encode(Encoding encoding, uint8_t pixels[BLOCK_PIXELS][4], uint8_t *block);

/* Faces and levels with the defaults of efg_image filled in. */
int image_face_count(const efg_image *image);
int image_level_count(const efg_image *image);

#endif
