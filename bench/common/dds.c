#include "common/dds.h"

#include <string.h>

enum {
    HAS_SIZE_FORMAT_AND_LEVELS = 0x21007,
    FORMAT_IS_CODE = 0x4,
    FORMAT_IS_COLOR_AND_ALPHA = 0x41,
    TEXTURE_WITH_LEVELS = 0x401008,
    ALL_SIX_FACES = 0xFE00
};

DdsHeader dds_header_of(const efg_image *image)
{
    efg_format_info format;
    efg_describe_format(image->format, &format);
    bool is_compressed = format.block_size > 1;
    DdsHeader header = {.magic = EFG_FOURCC('D', 'D', 'S', ' '),
                        .size = sizeof header - sizeof header.magic,
                        .flags = HAS_SIZE_FORMAT_AND_LEVELS,
                        .height = (uint32_t)image->height,
                        .width = (uint32_t)image->width,
                        .levels = 1,
                        .format_size = 32,
                        .format_flags = is_compressed ? FORMAT_IS_CODE : FORMAT_IS_COLOR_AND_ALPHA,
                        .code = is_compressed ? image->format : 0,
                        .bits = is_compressed ? 0 : 8 * (uint32_t)format.block_bytes,
                        .capabilities = TEXTURE_WITH_LEVELS,
                        .faces = image->kind == EFG_TEXTURE_CUBE ? ALL_SIX_FACES : 0};
    memcpy(header.masks, format.masks, sizeof header.masks);
    while (image->levels == EFG_ALL_LEVELS && (header.width | header.height) >> header.levels)
        header.levels++;
    return header;
}
