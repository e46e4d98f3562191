/* Reading PNG files with libpng, since stb inflates all of a file's data, however much more that is than its pixels.
 * libpng's memory is the job's, so there is nothing to destroy. */
#include "assets/png_calls.h"

/* What a row may take of the file beyond twice its size. It bounds the inflating of data that follows the last. */
enum { SPARE_BYTES = 128 << 10 };

typedef struct Reading {
    Job *job;
    const SourceFile *file;
    size_t at, end; /* of what the step in hand may take */
} Reading;

bool is_png(const SourceFile *file)
{
    return file->size >= 8 && png_sig_cmp((png_const_bytep)file->data, 0, 8) == 0;
}

static void stop_reading(png_structp reader, png_const_charp cause)
{
    const Reading *reading = png_get_error_ptr(reader);
    fail_to_decode(reading->job, reading->file, cause);
}

static void give_bytes(png_structp reader, png_bytep to, size_t size)
{
    Reading *reading = png_get_io_ptr(reader);
    if (size > reading->end - reading->at)
        png_error(reader, reading->end == reading->file->size ? "it is cut short" : "it has more data than pixels");
    memcpy(to, reading->file->data + reading->at, size);
    reading->at += size;
}

/* Colour profiles, text and the like are passed over unread. */
static efg_image read_header(png_structp reader, png_infop info)
{
    png_set_user_limits(reader, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_crc_action(reader, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_set_keep_unknown_chunks(reader, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(reader, info);
    return (efg_image){.format = png_get_bit_depth(reader, info) == 16 ? EFG_FORMAT_A16B16G16R16 : EFG_FORMAT_A8B8G8R8,
                       .width = (int)png_get_image_width(reader, info),
                       .height = (int)png_get_image_height(reader, info),
                       .depth = 1,
                       .levels = 1};
}

/* Gives the number of passes. */
static int ask_for_four_channels(png_structp reader, png_infop info)
{
    png_set_expand(reader);
    png_set_gray_to_rgb(reader);
    png_set_add_alpha(reader, 0xFFFF, PNG_FILLER_AFTER);
    png_set_swap(reader);
    int passes = png_set_interlace_handling(reader);
    png_read_update_info(reader, info);
    return passes;
}

efg_image read_png(Job *job, const SourceFile *file)
{
    Reading reading = {job, file, 0, file->size};
    png_structp reader = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reading, stop_reading, ignore_png_warning,
                                                  &job->scratch, take_for_png, leave_for_arena);
    png_infop info = png_create_info_struct(reader);
    png_set_read_fn(reader, &reading, give_bytes);
    efg_image image = read_header(reader, info);
    check_decoded_size(job, file, &image);
    int passes = ask_for_four_channels(reader, info);
    size_t row_size = efg_pixels_size(image.format, image.width, 1, 1);
    if (png_get_rowbytes(reader, info) != row_size)
        png_error(reader, "its pixels cannot be given four channels");
    image.data = arena_take(&job->scratch, efg_image_size(&image));
    for (int row = 0; row < passes * image.height; row++) {
        reading.end = MIN(reading.at + 2 * row_size + SPARE_BYTES, file->size);
        png_read_row(reader, (png_bytep)image_row(&image, row % image.height).data, NULL);
    }
    return image;
}
