/* DDS files. Writers are careless with the header's flags and sizes, so only the fields that matter are believed. */
#include "assets/dds.h"

enum {
    HEADER_HAS_DEPTH = 0x800000,
    CAPS_CUBE = 0x200,
    CAPS_ALL_FACES = 0xFC00,
    CAPS_VOLUME = 0x200000,
    DX10_VOLUME = 4,
    DX10_CUBE = 0x4
};

bool is_dds(const SourceFile *file)
{
    return file->size >= 4 && memcmp(file->data, "DDS ", 4) == 0;
}

static Layout read_dx10_header(Reader *reader, efg_image *image)
{
    SourcePos pos = reader_pos(reader);
    uint32_t number = read_u32(reader), dimension = read_u32(reader), flags = read_u32(reader);
    uint32_t layers = read_u32(reader);
    read_u32(reader);
    Layout layout = layout_of_dxgi(reader->job, pos, number);
    if (layers > 1)
        job_warning(reader->job, pos, CODE_IMAGE_UNSUPPORTED, "Direct3D 9 has no texture arrays; the first is taken");
    image->kind = dimension == DX10_VOLUME ? EFG_TEXTURE_VOLUME : flags & DX10_CUBE ? EFG_TEXTURE_CUBE : EFG_TEXTURE_2D;
    return layout;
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

static efg_image read_header(Reader *reader, Layout *layout)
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
    *layout = pixels.code == EFG_FOURCC('D', 'X', '1', '0') ? read_dx10_header(reader, &image)
                                                            : layout_of_pixel_format(reader->job, &pixels);
    image.format = layout->format;
    if (image.kind == EFG_TEXTURE_VOLUME && depth)
        image.depth = read_side(&at_depth, "depth");
    if (image.kind == EFG_TEXTURE_CUBE && image.width != image.height)
        job_fail(reader->job, caps_pos, CODE_DAMAGED, "the faces of the cube map are not square");
    image.levels = (int)MIN(MAX(levels, 1), (uint32_t)full_level_count(&image));
    return image;
}

/* Of one row of pixels or blocks, as the file has it. */
static size_t stored_row_size(const Layout *layout, int width)
{
    if (!layout->unpack)
        return format_row_size(format_find(layout->format), width);
    return (size_t)((width + layout->unit_width - 1) / layout->unit_width) * (size_t)layout->unit_bytes;
}

static size_t row_count(const efg_image *level)
{
    return (size_t)format_row_count(format_find(level->format), level->height) * (size_t)level->depth;
}

static size_t stored_size(const Layout *layout, const efg_image *image, int levels)
{
    size_t size = 0;
    for (int index = 0; index < levels; index++) {
        efg_image level = efg_image_level(image, 0, index);
        size += stored_row_size(layout, level.width) * row_count(&level);
    }
    return size * (size_t)image_face_count(image);
}

/* Some writers miscount the levels. A count that fills the file exactly is believed over the header's. */
static int true_level_count(const Layout *layout, const efg_image *image, size_t size)
{
    for (int levels = 1; levels <= full_level_count(image); levels++)
        if (stored_size(layout, image, levels) == size)
            return levels;
    return image->levels;
}

static const void *unpack(Job *job, const Layout *layout, efg_image image, const uint8_t *from)
{
    image.data = arena_take(&job->scratch, efg_image_size(&image));
    uint8_t *to = (uint8_t *)image.data;
    for (int index = 0; index < image_face_count(&image) * image.levels; index++) {
        efg_image level = efg_image_level(&image, 0, index % image.levels);
        size_t from_size = stored_row_size(layout, level.width),
               to_size = efg_pixels_size(image.format, level.width, 1, 1);
        for (size_t rows = row_count(&level); rows; rows--, from += from_size, to += to_size)
            layout->unpack(layout, from, level.width, to);
    }
    return image.data;
}

efg_image read_dds(Job *job, const SourceFile *file, bool *is_in_file)
{
    Reader reader = reader_of_file(job, file, "the DDS file");
    Layout layout;
    efg_image image = read_header(&reader, &layout);
    if (!efg_image_size(&image))
        job_fail(job, file->start, CODE_LIMIT, "the image is too large");
    if (layout.has_palette)
        layout.palette = (const uint8_t *)read_bytes(&reader, PALETTE_BYTES);
    image.levels = true_level_count(&layout, &image, reader_left(&reader));
    const uint8_t *stored = (const uint8_t *)read_bytes(&reader, stored_size(&layout, &image, image.levels));
    *is_in_file = !layout.unpack;
    image.data = layout.unpack ? unpack(job, &layout, image, stored) : stored;
    return image;
}
