/* Writing PNG files with libpng, set for speed: one filter, and a short search for matches. */
#include "assets/png_calls.h"
#include "base/buffer.h"

enum { COMPRESSION_LEVEL = 1 };

typedef struct Writing {
    efg_image face;
    efg_blob *png;
} Writing;

static void stop_writing(png_structp writer, png_const_charp cause)
{
    job_fail(png_get_error_ptr(writer), 0, CODE_CANNOT_WRITE, "cannot make a PNG file: %s", cause);
}

static void keep_bytes(png_structp writer, png_bytep data, size_t size)
{
    buffer_bytes(png_get_io_ptr(writer), data, size);
}

static void flush_nothing(png_structp writer)
{
    (void)writer;
}

static void write_png(Job *job, void *data)
{
    Writing *writing = data;
    const efg_image *face = &writing->face;
    const Format *format = format_find(face->format), *bytes = format_find(EFG_FORMAT_A8B8G8R8);
    if (!efg_image_size(face) || !face->data || format_is_depth(format))
        job_fail(job, 0, CODE_BAD_CALL, "the image has no colour pixels, or no valid size or format");
    png_structp writer = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, job, stop_writing, ignore_png_warning,
                                                   &job->scratch, take_for_png, leave_for_arena);
    png_infop info = png_create_info_struct(writer);
    Buffer file = {.arena = &job->scratch};
    png_set_write_fn(writer, &file, keep_bytes, flush_nothing);
    png_set_filter(writer, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(writer, COMPRESSION_LEVEL);
    png_set_IHDR(writer, info, (png_uint_32)face->width, (png_uint_32)face->height, 8, PNG_COLOR_TYPE_RGB_ALPHA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info(writer, info);

    size_t pitch = format_row_size(format, face->width), row_size = format_row_size(bytes, face->width);
    uint8_t *band = arena_take(&job->scratch, BLOCK_SIDE * row_size);
    for (int top = 0; top < face->height; top += BLOCK_SIDE) {
        int rows = MIN(face->height - top, BLOCK_SIDE);
        format_convert(format, (const char *)face->data + (size_t)format_row_count(format, top) * pitch, pitch,
                       face->width, rows, bytes, band);
        for (int row = 0; row < rows; row++)
            png_write_row(writer, band + (size_t)row * row_size);
    }
    png_write_end(writer, NULL);
    *writing->png = buffer_blob(&file);
}

bool efg_encode_png(const efg_image *image, efg_blob *png, efg_log *log)
{
    *png = (efg_blob){0};
    Writing writing = {{.format = image->format, .width = image->width, .height = image->height, .data = image->data},
                       .png = png};
    return job_run(&(Job){.log = log}, write_png, &writing);
}
