/* The formats other than DDS: small files that claim to be vast, are cut short, or hold more than their pixels. Each
 * is laid out here from its format's description. */
#include "assets/codes.h"
#include "base/buffer.h"
#include "support/test.h"

#include <effigy/assets.h>

#define BYTES(file, ...) buffer_bytes(file, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define HIGH_FIRST(number) (uint8_t)((number) >> 8), (uint8_t)(number)
#define LOW_FIRST(number) (uint8_t)(number), (uint8_t)((number) >> 8)

/* Each writes a header that claims a square of that side, and the data of 8 by 8 pixels whose red is 128. */
typedef void Writer(Buffer *file, int side);

static void repeat(Buffer *file, uint8_t byte, int count)
{
    while (count--)
        BYTES(file, byte);
}

/* Checksums of chunks are left 0, as they are not read. */
static void put_chunk(Buffer *file, const char *name, const void *data, size_t size)
{
    BYTES(file, HIGH_FIRST(size >> 16), HIGH_FIRST(size));
    buffer_text(file, name);
    buffer_bytes(file, data, size);
    buffer_u32(file, 0);
}

/* As deflate's stored blocks, and then Adler's sum. */
static void put_pixels(Buffer *file, const void *rows, size_t size)
{
    Buffer stream = {.arena = file->arena};
    BYTES(&stream, 0x78, 1);
    for (size_t at = 0, part; at < size; at += part) {
        part = MIN(size - at, UINT16_MAX);
        BYTES(&stream, at + part == size, LOW_FIRST(part), LOW_FIRST(~part));
        buffer_bytes(&stream, (const char *)rows + at, part);
    }
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < size; i++) {
        low = (low + ((const uint8_t *)rows)[i]) % 65521;
        high = (high + low) % 65521;
    }
    BYTES(&stream, HIGH_FIRST(high), HIGH_FIRST(low));
    put_chunk(file, "IDAT", stream.data, stream.size);
}

static void start_png(Buffer *file, int side, uint8_t bits, uint8_t type, bool is_interlaced)
{
    const uint8_t header[] = {0, 0, HIGH_FIRST(side), 0, 0, HIGH_FIRST(side), bits, type, 0, 0, is_interlaced};
    buffer_text(file, "\x89PNG\r\n\x1A\n");
    put_chunk(file, "IHDR", header, sizeof header);
}

static void write_png(Buffer *file, int side)
{
    uint8_t rows[8 * 9];
    for (size_t i = 0; i < sizeof rows; i++)
        rows[i] = i % 9 ? 128 : 0;
    start_png(file, side, 8, 0, false);
    put_pixels(file, rows, sizeof rows);
}

static void write_bmp(Buffer *file, int side)
{
    const uint32_t header[] = {0, 0, 54, 40, (uint32_t)side, (uint32_t)side, 1 | 24 << 16, 0, 0, 0, 0, 0, 0};
    buffer_text(file, "BM");
    buffer_bytes(file, header, sizeof header);
    repeat(file, 128, 8 * 8 * 3);
}

static void write_tga(Buffer *file, int side)
{
    BYTES(file, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, LOW_FIRST(side), LOW_FIRST(side), 24, 0);
    repeat(file, 128, 8 * 8 * 3);
}

static void write_pnm(Buffer *file, int side)
{
    buffer_format(file, "P5 %d %d 255\n", side, side);
    repeat(file, 128, 8 * 8);
}

/* Each channel of a row is one run, and the value is 129 / 256. */
static void write_hdr(Buffer *file, int side)
{
    buffer_format(file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", side, side);
    for (int row = 0; row < 8; row++)
        BYTES(file, 2, 2, HIGH_FIRST(side), 128 + 8, 129, 128 + 8, 0, 128 + 8, 0, 128 + 8, 128);
}

/* Progressive and grey, with one code of one bit for a difference of 0. */
static void write_scans(Buffer *file, int side, int scans)
{
    BYTES(file, 0xFF, 0xD8, 0xFF, 0xDB, 0, 67, 0);
    repeat(file, 1, 64);
    BYTES(file, 0xFF, 0xC2, 0, 11, 8, HIGH_FIRST(side), HIGH_FIRST(side), 1, 1, 0x11, 0, 0xFF, 0xC4, 0, 20, 0, 1);
    repeat(file, 0, 16);
    while (scans--)
        BYTES(file, 0xFF, 0xDA, 0, 8, 1, 1, 0, 0, 0, 0, 0x7F);
    BYTES(file, 0xFF, 0xD9);
}

static void write_jpeg(Buffer *file, int side)
{
    write_scans(file, side, 1);
}

static Writer *const WRITERS[] = {write_png, write_bmp, write_tga, write_pnm, write_hdr, write_jpeg};

static void assert_refused(const Buffer *file, int code, const char *text)
{
    efg_bitmap bitmap;
    efg_log log = {0};
    assert_false(efg_bitmap_load_memory(file->data, file->size, NULL, NULL, &bitmap, &log));
    assert_contains(efg_log_text(&log), text);
    assert_int_equal(log.messages[0].code, code);
    efg_log_free(&log);
}

static efg_bitmap load(const Buffer *file)
{
    efg_bitmap bitmap;
    efg_log log = {0};
    if (!efg_bitmap_load_memory(file->data, file->size, NULL, NULL, &bitmap, &log))
        fail_msg("%s", efg_log_text(&log));
    return bitmap;
}

static void assert_pixels(const Buffer *file, const void *expected, size_t size)
{
    efg_bitmap bitmap = load(file);
    assert_memory_equal(bitmap.image.data, expected, size);
    efg_bitmap_free(&bitmap);
}

JOB_TEST(a_file_loads_whole_and_never_cut_short)
{
    for (int i = 0; i < COUNT_OF(WRITERS); i++) {
        Buffer file = {.arena = &job->scratch};
        WRITERS[i](&file, 8);
        efg_bitmap bitmap = load(&file);
        uint8_t pixels[8 * 8][4];
        assert_true(bitmap.image.width == 8 && efg_convert_pixels(&bitmap.image, EFG_FORMAT_A8B8G8R8, pixels));
        assert_int_equal(pixels[63][0], 128);
        efg_bitmap_free(&bitmap);
        for (size_t size = 0; size < file.size; size++)
            assert_false(efg_bitmap_load_memory(file.data, size, NULL, NULL, &bitmap, NULL));
    }
}

JOB_TEST(a_small_file_cannot_claim_a_vast_image)
{
    for (int i = 0; i < COUNT_OF(WRITERS); i++) {
        Buffer vast = {.arena = &job->scratch}, wide = vast;
        WRITERS[i](&vast, 8193);
        assert_refused(&vast, CODE_LIMIT, "the limit is 256 MiB");
        WRITERS[i](&wide, EFG_MAX_IMAGE_SIDE + 1);
        assert_refused(&wide, CODE_LIMIT, "from 1 to 16384");
    }
}

JOB_TEST(a_jpeg_cannot_go_over_its_pixels_without_end)
{
    Buffer file = {.arena = &job->scratch};
    write_scans(&file, 8192, 33);
    assert_refused(&file, CODE_LIMIT, "33 scans, and the limit for a JPEG file of its size is 32");
}

JOB_TEST(a_png_is_not_inflated_far_past_its_pixels)
{
    Buffer file = {.arena = &job->scratch};
    start_png(&file, 1, 8, 0, false);
    put_pixels(&file, NEW_ARRAY(&job->scratch, char, 200000), 200000);
    assert_refused(&file, CODE_DAMAGED, "more data than pixels");
}

JOB_TEST(every_kind_of_png_gets_four_channels)
{
    Buffer deep = {.arena = &job->scratch}, indexed = deep, interlaced = deep;
    start_png(&deep, 1, 16, 0, false);
    put_pixels(&deep, "\0\x12\x34", 3);
    assert_pixels(&deep, (uint16_t[]){0x1234, 0x1234, 0x1234, 0xFFFF}, 8);

    start_png(&indexed, 1, 1, 3, false);
    put_chunk(&indexed, "PLTE", "abcdef", 6);
    put_chunk(&indexed, "tRNS", "xy", 2);
    put_pixels(&indexed, "\0\x80", 2);
    assert_pixels(&indexed, "defy", 4);

    start_png(&interlaced, 2, 8, 4, true); /* passes 1, 6 and 7 have pixels */
    put_pixels(&interlaced, "\0aA\0bB\0cCdD", 11);
    assert_pixels(&interlaced, "aaaAbbbBcccCdddD", 16);
}

JOB_TEST(a_pnm_may_have_16_bits)
{
    Buffer grey = {.arena = &job->scratch}, color = grey;
    buffer_text(&grey, "P5 2 1 65535\n\1\2\3\4");
    assert_pixels(&grey, (uint16_t[]){0x102, 0x102, 0x102, 0xFFFF, 0x304, 0x304, 0x304, 0xFFFF}, 16);
    buffer_text(&color, "P6 1 1 65535\n\1\2\3\4\5\6");
    assert_pixels(&color, (uint16_t[]){0x102, 0x304, 0x506, 0xFFFF}, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_loads_whole_and_never_cut_short),
        cmocka_unit_test(a_small_file_cannot_claim_a_vast_image),
        cmocka_unit_test(a_jpeg_cannot_go_over_its_pixels_without_end),
        cmocka_unit_test(a_png_is_not_inflated_far_past_its_pixels),
        cmocka_unit_test(every_kind_of_png_gets_four_channels),
        cmocka_unit_test(a_pnm_may_have_16_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
