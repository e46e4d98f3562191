/* DDS files. Writers are careless with the header's flags and sizes, so only the fields that matter are believed. */
#include "assets/images.h"
#include "base/reader.h"

enum {
    HEADER_HAS_DEPTH = 0x800000,
    PIXELS_HAVE_CODE = 0x4,
    PIXELS_ARE_INDICES = 0x20,
    PIXELS_ARE_SIGNED = 0x80000 | 0x40000,
    CAPS_CUBE = 0x200,
    CAPS_ALL_FACES = 0xFC00,
    CAPS_VOLUME = 0x200000,
    DX10_VOLUME = 4,
    DX10_CUBE = 0x4
};

typedef struct PixelFormat {
    SourcePos pos;
    uint32_t flags, code, bits, masks[4];
} PixelFormat;

typedef struct Alias {
    uint32_t number;
    efg_format format;
} Alias;

/* BC5 is ATI2 with the halves of each block the other way round. */
enum { FOURCC_BC5 = EFG_FOURCC('B', 'C', '5', 'U') };

/* clang-format off */
static const Alias DXGI_FORMATS[] = {
    {2, EFG_FORMAT_A32B32G32R32F}, {10, EFG_FORMAT_A16B16G16R16F}, {11, EFG_FORMAT_A16B16G16R16},
    {13, EFG_FORMAT_Q16W16V16U16}, {16, EFG_FORMAT_G32R32F}, {24, EFG_FORMAT_A2B10G10R10}, {28, EFG_FORMAT_A8B8G8R8},
    {29, EFG_FORMAT_A8B8G8R8}, {31, EFG_FORMAT_Q8W8V8U8}, {34, EFG_FORMAT_G16R16F}, {35, EFG_FORMAT_G16R16},
    {37, EFG_FORMAT_V16U16}, {41, EFG_FORMAT_R32F}, {51, EFG_FORMAT_V8U8}, {54, EFG_FORMAT_R16F}, {56, EFG_FORMAT_L16},
    {61, EFG_FORMAT_L8}, {65, EFG_FORMAT_A8}, {71, EFG_FORMAT_DXT1}, {72, EFG_FORMAT_DXT1}, {74, EFG_FORMAT_DXT3},
    {75, EFG_FORMAT_DXT3}, {77, EFG_FORMAT_DXT5}, {78, EFG_FORMAT_DXT5}, {80, EFG_FORMAT_ATI1},
    {83, (efg_format)FOURCC_BC5}, {85, EFG_FORMAT_R5G6B5}, {86, EFG_FORMAT_A1R5G5B5}, {87, EFG_FORMAT_A8R8G8B8},
    {88, EFG_FORMAT_X8R8G8B8}, {91, EFG_FORMAT_A8R8G8B8}, {93, EFG_FORMAT_X8R8G8B8}, {115, EFG_FORMAT_A4R4G4B4},
};
/* clang-format on */

bool is_dds(const SourceFile *file)
{
    return memcmp(file->data, "DDS ", 4) == 0;
}

static efg_format format_of_masks(const PixelFormat *pixels)
{
    uint32_t masks[4];
    memcpy(masks, pixels->masks, sizeof masks);
    if (masks[0] == masks[1] && masks[0] == masks[2]) /* luminance, as some write it */
        masks[1] = masks[2] = 0;
    bool is_signed = pixels->flags & PIXELS_ARE_SIGNED;
    if (masks[1] == 0xFFC00 && !is_signed) { /* D3DX reads and writes 10-bit red and blue the wrong way round */
        masks[0] = pixels->masks[2];
        masks[2] = pixels->masks[0];
    }
    efg_format_info info;
    for (int i = 0; efg_format_at(i) && efg_describe_format(efg_format_at(i), &info); i++)
        if ((masks[0] || masks[3]) && memcmp(info.masks, masks, sizeof masks) == 0 && info.is_signed == is_signed &&
            (uint32_t)info.block_bytes * 8 == pixels->bits && !info.is_depth)
            return info.format;
    return EFG_FORMAT_DEFAULT;
}

static efg_format format_of_code(Job *job, const PixelFormat *pixels)
{
    efg_format_info info;
    if (pixels->code == EFG_FOURCC('B', 'C', '4', 'U'))
        return EFG_FORMAT_ATI1;
    if (pixels->code == FOURCC_BC5 || (efg_describe_format((efg_format)pixels->code, &info) && !info.is_depth))
        return (efg_format)pixels->code;
    char letters[5] = {0};
    for (int i = 0; i < 4; i++) {
        letters[i] = (char)(pixels->code >> 8 * i);
        if (letters[i] < ' ' || letters[i] > '~')
            job_fail(job, pixels->pos, CODE_IMAGE_UNSUPPORTED, "the DDS format number %lu is not supported",
                     (unsigned long)pixels->code);
    }
    job_fail(job, pixels->pos, CODE_IMAGE_UNSUPPORTED, "the DDS format '%s' is not supported", letters);
}

static efg_format choose_format(Job *job, const PixelFormat *pixels)
{
    efg_format masked = format_of_masks(pixels);
    if (pixels->code && ((pixels->flags & PIXELS_HAVE_CODE) || !masked))
        return format_of_code(job, pixels);
    if (pixels->flags & PIXELS_ARE_INDICES)
        job_fail(job, pixels->pos, CODE_IMAGE_UNSUPPORTED, "a DDS file with a palette is not supported");
    if (!masked)
        job_fail(job, pixels->pos, CODE_IMAGE_UNSUPPORTED,
                 "the DDS format of %lu bits with the masks %lx, %lx, %lx and %lx is not supported",
                 (unsigned long)pixels->bits, (unsigned long)pixels->masks[0], (unsigned long)pixels->masks[1],
                 (unsigned long)pixels->masks[2], (unsigned long)pixels->masks[3]);
    return masked;
}

static void read_dx10_header(Reader *reader, efg_image *image)
{
    SourcePos pos = reader_pos(reader);
    uint32_t number = read_u32(reader), dimension = read_u32(reader), flags = read_u32(reader);
    uint32_t layers = read_u32(reader);
    read_u32(reader);
    for (int i = 0; i < COUNT_OF(DXGI_FORMATS); i++)
        if (DXGI_FORMATS[i].number == number)
            image->format = DXGI_FORMATS[i].format;
    if (!image->format)
        job_fail(reader->job, pos, CODE_IMAGE_UNSUPPORTED, "DXGI format %lu%s has no equal in Direct3D 9",
                 (unsigned long)number, number >= 94 && number <= 99 ? " (BC6H or BC7)" : "");
    if (layers > 1)
        job_fail(reader->job, pos, CODE_IMAGE_UNSUPPORTED, "Direct3D 9 has no texture arrays");
    image->kind = dimension == DX10_VOLUME ? EFG_TEXTURE_VOLUME : flags & DX10_CUBE ? EFG_TEXTURE_CUBE : EFG_TEXTURE_2D;
}

static int read_side(Reader *reader, const char *what)
{
    SourcePos pos = reader_pos(reader);
    uint32_t side = read_u32(reader);
    if (side < 1 || side > EFG_MAX_IMAGE_SIDE)
        job_fail(reader->job, pos, side ? CODE_LIMIT : CODE_DAMAGED, "the image's %s is %lu, and must be from 1 to %d",
                 what, (unsigned long)side, EFG_MAX_IMAGE_SIDE);
    return (int)side;
}

static PixelFormat read_pixel_format(Reader *reader)
{
    PixelFormat pixels = {.pos = reader_pos(reader)};
    read_u32(reader);
    pixels.flags = read_u32(reader);
    pixels.code = read_u32(reader);
    pixels.bits = read_u32(reader);
    for (int i = 0; i < COUNT_OF(pixels.masks); i++)
        pixels.masks[i] = read_u32(reader);
    return pixels;
}

static efg_image read_header(Reader *reader)
{
    efg_image image = {.depth = 1};
    read_bytes(reader, 8);
    uint32_t flags = read_u32(reader);
    image.height = read_side(reader, "height");
    image.width = read_side(reader, "width");
    read_u32(reader);
    Reader at_depth = *reader;
    uint32_t depth = read_u32(reader), levels = read_u32(reader);
    read_bytes(reader, 44);
    PixelFormat pixels = read_pixel_format(reader);
    read_u32(reader);
    SourcePos caps_pos = reader_pos(reader);
    uint32_t caps = read_u32(reader), faces = caps & CAPS_ALL_FACES;
    read_bytes(reader, 12);

    if (faces && faces != CAPS_ALL_FACES)
        job_fail(reader->job, caps_pos, CODE_IMAGE_UNSUPPORTED, "the cube map lacks some of its six faces");
    if (faces || (caps & CAPS_CUBE))
        image.kind = EFG_TEXTURE_CUBE;
    else if ((caps & CAPS_VOLUME) || ((flags & HEADER_HAS_DEPTH) && depth > 1))
        image.kind = EFG_TEXTURE_VOLUME;
    if (pixels.code == EFG_FOURCC('D', 'X', '1', '0'))
        read_dx10_header(reader, &image);
    else
        image.format = choose_format(reader->job, &pixels);
    if (image.kind == EFG_TEXTURE_VOLUME && depth)
        image.depth = read_side(&at_depth, "depth");
    if (image.kind == EFG_TEXTURE_CUBE && image.width != image.height)
        job_fail(reader->job, caps_pos, CODE_DAMAGED, "the faces of the cube map are not square");
    image.levels = (int)MIN(MAX(levels, 1), (uint32_t)full_level_count(&image));
    return image;
}

static const void *swap_block_halves(Job *job, const char *blocks, size_t size)
{
    enum { HALF = 8 };
    char *swapped = arena_take(&job->scratch, size);
    for (size_t at = 0; at < size; at += HALF)
        memcpy(swapped + (at ^ HALF), blocks + at, HALF);
    return swapped;
}

efg_image read_dds(Job *job, const SourceFile *file)
{
    Reader reader = reader_of_file(job, file, "the DDS file");
    efg_image image = read_header(&reader);
    bool is_bc5 = image.format == (efg_format)FOURCC_BC5;
    if (is_bc5)
        image.format = EFG_FORMAT_ATI2;
    size_t size = efg_image_size(&image);
    if (!size)
        job_fail(job, file->start, CODE_LIMIT, "the image is too large");
    image.data = read_bytes(&reader, size);
    if (is_bc5)
        image.data = swap_block_halves(job, image.data, size);
    return image;
}
