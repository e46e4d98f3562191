/* The start of a DDS file, for a little-endian machine. The pixels follow as an efg_image has them. */
#ifndef BENCH_DDS_H
#define BENCH_DDS_H

#include <effigy/image.h>

typedef struct DdsHeader {
    uint32_t magic, size, flags, height, width, pitch, depth, levels, reserved[11];
    uint32_t format_size, format_flags, code, bits, masks[4];
    uint32_t capabilities, faces, unused[3];
} DdsHeader;

/* Of a flat image or a cube, compressed or with colour and alpha, with one level or EFG_ALL_LEVELS. */
DdsHeader dds_header_of(const efg_image *image);

#endif
