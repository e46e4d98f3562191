/* What the pixel format of a DDS file means. */
#ifndef ASSETS_DDS_H
#define ASSETS_DDS_H

#include "assets/images.h"
#include "base/reader.h"

enum { PALETTE_BYTES = 256 * 4 };

typedef struct PixelFormat {
    SourcePos pos;
    uint32_t flags, code, bits, masks[4];
} PixelFormat;

/* Pixels that lie otherwise than in any efg_format are unpacked to one, a row at a time. */
typedef struct Layout Layout;
struct Layout {
    efg_format format;
    void (*unpack)(const Layout *layout, const uint8_t *from, int width, uint8_t *to); /* null if there is no need */
    int unit_width, unit_bytes; /* so many pixels of a row take so many bytes of the file */
    uint32_t masks[4];          /* what each channel is in a unit; see the unpackers */
    bool has_palette;
    const uint8_t *palette;
};

/* Both fail the job with a message that names a format which cannot be had. */
Layout layout_of_pixel_format(Job *job, const PixelFormat *pixels);
Layout layout_of_dxgi(Job *job, SourcePos pos, uint32_t number);

#endif
