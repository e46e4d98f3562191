/* DDS headers are laid out here from Microsoft's description of DDS_HEADER. */
#include "assets/codes.h"
#include "support/test.h"

#include <effigy/assets.h>

enum { FLAGS = 2, HEIGHT, WIDTH, DEPTH = 6, LEVELS, PIXEL_FLAGS = 20, FOURCC, BITS, MASKS, CAPS2 = 28, DATA = 32 };

typedef struct Dds {
    uint32_t words[DATA + 5 + 256];
} Dds;

/* A8R8G8B8, with none of the flags and sizes that writers leave out. Pixel n has the value n. */
static Dds sloppy_dds(uint32_t width, uint32_t height)
{
    Dds dds = {{EFG_FOURCC('D', 'D', 'S', ' '), [HEIGHT] = height, width, [PIXEL_FLAGS - 1] = 24, [BITS] = 32, 0xFF0000,
                0xFF00, 0xFF, 0xFF000000}};
    for (int i = DATA; i < COUNT_OF(dds.words); i++)
        dds.words[i] = (uint32_t)(i - DATA);
    return dds;
}

static Dds coded_dds(uint32_t width, uint32_t height, uint32_t code)
{
    Dds dds = sloppy_dds(width, height);
    dds.words[PIXEL_FLAGS] = 0x4;
    dds.words[FOURCC] = code;
    return dds;
}

static efg_bitmap load(const Dds *dds, bool keep_levels)
{
    efg_bitmap bitmap;
    efg_log log = {0};
    keep_seed("dds", dds, sizeof *dds);
    if (!efg_bitmap_load_memory(dds, sizeof *dds, NULL, &(efg_image_options){.keep_levels = keep_levels}, &bitmap,
                                &log))
        fail_msg("%s", efg_log_text(&log));
    return bitmap;
}

static void assert_refused(const void *data, size_t size, int code, const char *text)
{
    efg_bitmap bitmap;
    efg_log log = {0};
    assert_false(efg_bitmap_load_memory(data, size, "bad.dds", NULL, &bitmap, &log));
    assert_null(bitmap.image.data);
    assert_int_equal(log.messages[0].code, code);
    assert_contains(efg_log_text(&log), "bad.dds");
    assert_contains(efg_log_text(&log), text);
    efg_log_free(&log);
}

static void assert_format(const Dds *dds, efg_format format)
{
    efg_bitmap bitmap = load(dds, true);
    assert_int_equal(bitmap.image.format, format);
    efg_bitmap_free(&bitmap);
}

static uint32_t first_pixel(const efg_bitmap *bitmap, int face, int level)
{
    return *(const uint32_t *)efg_image_level(&bitmap->image, face, level).data;
}

/* Of a level of one pixel, in A8B8G8R8. */
static uint32_t first_color(const efg_bitmap *bitmap, int level)
{
    uint32_t color;
    efg_image image = efg_image_level(&bitmap->image, 0, level);
    assert_true(efg_convert_pixels(&image, EFG_FORMAT_A8B8G8R8, &color));
    return color;
}

TEST(kinds_and_levels_come_from_the_fields)
{
    Dds dds = sloppy_dds(2, 2);
    dds.words[LEVELS] = 2;
    dds.words[CAPS2] = 0xFE00;
    efg_bitmap cube = load(&dds, false);
    assert_true(cube.image.kind == EFG_TEXTURE_CUBE && cube.image.levels == 2);
    assert_int_equal(first_pixel(&cube, 5, 1), 5 * 5 + 4);
    efg_bitmap_free(&cube);

    dds.words[CAPS2] = 0x200000;
    dds.words[DEPTH] = 4;
    dds.words[LEVELS] = 9;
    efg_bitmap volume = load(&dds, false);
    assert_true(volume.image.kind == EFG_TEXTURE_VOLUME && volume.image.depth == 4 && volume.image.levels == 3);
    assert_int_equal(first_pixel(&volume, 0, 2), 16 + 2);
    efg_bitmap_free(&volume);
}

TEST(a_count_of_levels_that_fills_the_file_is_believed)
{
    Dds dds = sloppy_dds(4, 4);
    dds.words[LEVELS] = 3;
    efg_bitmap bitmap;
    assert_true(efg_bitmap_load_memory(&dds, sizeof(uint32_t) * (DATA + 16 + 4), NULL, NULL, &bitmap, NULL));
    assert_int_equal(bitmap.image.levels, 2);
    efg_bitmap_free(&bitmap);
    assert_refused(&dds, sizeof(uint32_t) * (DATA + 16 + 3), CODE_DAMAGED, "cut short");
}

TEST(formats_come_from_masks_and_codes)
{
    static const struct {
        uint32_t fields[7]; /* from the flags to the masks */
        efg_format format;
    } CASES[] = {
        {{0x40, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0}, EFG_FORMAT_X8R8G8B8},
        {{0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF, 0}, EFG_FORMAT_R8G8B8},
        {{0x41, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000}, EFG_FORMAT_A8B8G8R8},
        {{0x40, 0, 16, 0xF800, 0x7E0, 0x1F, 0}, EFG_FORMAT_R5G6B5},
        {{0x41, 0, 32, 0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}, EFG_FORMAT_A2R10G10B10},
        {{0x20000, 0, 8, 0xFF, 0, 0, 0}, EFG_FORMAT_L8},
        {{0x20000, 0, 8, 0xFF, 0xFF, 0xFF, 0}, EFG_FORMAT_L8},
        {{0x20001, 0, 16, 0xFF, 0, 0, 0xFF00}, EFG_FORMAT_A8L8},
        {{0x2, 0, 8, 0, 0, 0, 0xFF}, EFG_FORMAT_A8},
        {{0x80000, 0, 16, 0xFF, 0xFF00, 0, 0}, EFG_FORMAT_V8U8},
        {{0x80000, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000}, EFG_FORMAT_Q8W8V8U8},
        {{0x4, 113}, EFG_FORMAT_A16B16G16R16F},
        {{0, EFG_FOURCC('D', 'X', 'T', '5')}, EFG_FORMAT_DXT5},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Dds dds = sloppy_dds(4, 4);
        memcpy(&dds.words[PIXEL_FLAGS], CASES[i].fields, sizeof CASES[i].fields);
        assert_format(&dds, CASES[i].format);
    }
}

TEST(bc5_behind_a_dx10_header_becomes_ati2)
{
    Dds dds = sloppy_dds(4, 4);
    dds.words[FOURCC] = EFG_FOURCC('D', 'X', '1', '0');
    memcpy(&dds.words[DATA], (uint32_t[]){83, 3, 0, 1, 0}, 5 * sizeof(uint32_t));
    efg_bitmap bitmap = load(&dds, true);
    assert_int_equal(bitmap.image.format, EFG_FORMAT_ATI2);
    assert_memory_equal(bitmap.image.data, ((uint32_t[]){7, 8, 5, 6}), 16);
    efg_bitmap_free(&bitmap);
    dds.words[DATA] = 98;
    assert_refused(&dds, sizeof dds, CODE_IMAGE_UNSUPPORTED, "BC7");
}

TEST(missing_levels_are_means)
{
    Dds dds = sloppy_dds(4, 2);
    memcpy(&dds.words[DATA], (uint32_t[]){0, 8, 40, 40, 16, 24, 80, 80}, 8 * sizeof(uint32_t));
    efg_bitmap bitmap = load(&dds, false);
    assert_int_equal(bitmap.image.levels, 3);
    assert_memory_equal(efg_image_level(&bitmap.image, 0, 1).data, ((uint32_t[]){12, 60}), 8);
    assert_int_equal(first_pixel(&bitmap, 0, 2), 36);
    efg_bitmap_free(&bitmap);

    dds = sloppy_dds(3, 1);
    bitmap = load(&dds, false);
    assert_int_equal(first_pixel(&bitmap, 0, 1), 1);
    efg_bitmap_free(&bitmap);

    dds = coded_dds(4, 4, EFG_FORMAT_DXT1);
    memcpy(&dds.words[DATA], (uint32_t[]){0xF800, 0}, 8); /* all red */
    bitmap = load(&dds, false);
    assert_int_equal(bitmap.image.format, EFG_FORMAT_DXT1);
    assert_memory_equal(bitmap.image.data, &dds.words[DATA], 8);
    assert_int_equal(first_color(&bitmap, 2), 0xFF0000FF);
    efg_bitmap_free(&bitmap);
}

/* Each block is of one colour that its format holds exactly, so the second level has the four as its quarters. */
TEST(compressed_levels_keep_their_format_and_colors)
{
    static const struct {
        efg_format format;
        uint32_t even[4], odd[4]; /* blocks */
    } CASES[] = {
        {EFG_FORMAT_DXT1, {0x07E0}, {0, 0xFFFFFFFF}},
        {EFG_FORMAT_DXT3, {0x55555555, 0x55555555, 0xF800}, {0xEEEEEEEE, 0xEEEEEEEE, 0x001F}},
        {EFG_FORMAT_DXT5, {200, 0, 0xFFFF}, {30, 0, 0x8410}},
        {EFG_FORMAT_ATI1, {9}, {250}},
        {EFG_FORMAT_ATI2, {9, 0, 70}, {250, 0, 20}},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Dds dds = coded_dds(8, 8, CASES[i].format);
        size_t size = efg_pixels_size(CASES[i].format, 4, 4, 1);
        for (size_t block = 0; block < 4; block++)
            memcpy((char *)&dds.words[DATA] + block * size, block % 3 ? CASES[i].odd : CASES[i].even, size);
        efg_bitmap bitmap = load(&dds, false);
        assert_true(bitmap.image.format == CASES[i].format && bitmap.image.levels == 4);
        uint32_t first[64], second[16];
        efg_image level = efg_image_level(&bitmap.image, 0, 1);
        assert_true(efg_convert_pixels(&bitmap.image, EFG_FORMAT_A8B8G8R8, first));
        assert_true(efg_convert_pixels(&level, EFG_FORMAT_A8B8G8R8, second));
        for (int at = 0; at < 16; at++)
            assert_int_equal(second[at], first[at / 4 * 16 + at % 4 * 2]);
        efg_bitmap_free(&bitmap);
    }
}

TEST(other_layouts_are_unpacked)
{
    static const struct {
        uint32_t fields[7], data, colors[2]; /* the colours are of two pixels, in A8B8G8R8 */
    } CASES[] = {
        {{0x4, EFG_FOURCC('R', 'G', 'B', 'G')}, 0x44332211, {0xFF332211, 0xFF334411}},
        {{0x4, EFG_FOURCC('G', 'R', 'G', 'B')}, 0x44332211, {0xFF441122, 0xFF443322}},
        {{0x4, EFG_FOURCC('Y', 'U', 'Y', '2')}, 0x80EB8010, {0xFF000000, 0xFFFFFFFF}},
        {{0x4, EFG_FOURCC('U', 'Y', 'V', 'Y')}, 0x10F01080, {0xFF0000B3, 0xFF0000B3}}, /* red is 1.402 / 2 */
        {{0x4, 117}, 0x007F0000, {0xFFFF0000, 0xFF0000FF}},
        {{0x40, 0, 16, 0x1F, 0x7E0, 0xF800}, 0xF800001F, {0xFF0000FF, 0xFFFF0000}},
        {{0x41, 0, 16, 0xF000, 0xF00, 0xF0, 0xF}, 0x56781234, {0x44332211, 0x88776655}},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        Dds dds = sloppy_dds(2, 1);
        memcpy(&dds.words[PIXEL_FLAGS], CASES[i].fields, sizeof CASES[i].fields);
        dds.words[DATA] = CASES[i].data;
        efg_bitmap bitmap = load(&dds, true);
        uint32_t colors[2];
        assert_true(efg_convert_pixels(&bitmap.image, EFG_FORMAT_A8B8G8R8, colors));
        assert_memory_equal(colors, CASES[i].colors, sizeof colors);
        efg_bitmap_free(&bitmap);
    }
    Dds dds = sloppy_dds(1, 1);
    dds.words[PIXEL_FLAGS] = 0x20;
    dds.words[BITS] = 8;
    dds.words[DATA + 256] = 77; /* the pixel follows the palette, whose entry n is n */
    efg_bitmap bitmap = load(&dds, true);
    assert_int_equal(first_color(&bitmap, 0), 77);
    efg_bitmap_free(&bitmap);
}

TEST(bad_files_are_explained)
{
    const Dds good = sloppy_dds(2, 2);
    for (size_t size = 4; size < (DATA + 4) * sizeof(uint32_t); size++)
        assert_refused(&good, size, CODE_DAMAGED, "the DDS file");
    Dds dds = sloppy_dds(1U << 31, 1);
    assert_refused(&dds, sizeof dds, CODE_LIMIT, "width");
    dds = good;
    dds.words[CAPS2] = 0x600;
    assert_refused(&dds, sizeof dds, CODE_IMAGE_UNSUPPORTED, "six faces");
    dds = coded_dds(2, 2, EFG_FOURCC('E', 'T', 'C', '1'));
    assert_refused(&dds, sizeof dds, CODE_IMAGE_UNSUPPORTED, "'ETC1'");
    assert_refused("hello", 5, CODE_NOT_AN_IMAGE, "is not a DDS, PNG");
    assert_refused(NULL, 0, CODE_NOT_AN_IMAGE, "is not a DDS, PNG");
}

TEST(png_keeps_pixels_and_their_order)
{
    static const uint32_t PIXELS[] = {0xFF0000FF, 0x80112233, 0x00FFFFFF, 0xFF00FF00};
    static const uint8_t BYTES[] = {0, 0, 255, 255, 0x11, 0x22, 0x33, 0x80, 255, 255, 255, 0, 0, 255, 0, 255};
    efg_blob png;
    assert_true(efg_encode_png(&(efg_image){.format = EFG_FORMAT_A8R8G8B8, .width = 2, .height = 2, .data = PIXELS},
                               &png, NULL));
    assert_memory_equal(png.data, "\x89PNG", 4);
    assert_true(efg_write_file(scratch_path("Picture.png"), png.data, png.size, NULL));
    efg_bitmap bitmap;
    assert_true(efg_bitmap_load(scratch_path("picture.PNG"), NULL, &bitmap, NULL));
    assert_true(bitmap.image.width == 2 && bitmap.image.levels == 2);
    assert_memory_equal(bitmap.image.data, BYTES, sizeof BYTES);
    efg_bitmap_free(&bitmap);
    assert_refused(png.data, png.size - 20, CODE_DAMAGED, "cannot decode");
    efg_blob_free(&png);
    assert_false(efg_encode_png(&(efg_image){.width = 2, .height = 2}, &png, NULL));
}

TEST(loading_survives_each_failed_allocation)
{
    const Dds dds = sloppy_dds(4, 4);
    bool loaded = false;
    for (int allowed = 0; !loaded; allowed++) {
        Budget budget = {.left = allowed};
        efg_bitmap bitmap;
        loaded = efg_bitmap_load_memory(&dds, sizeof dds, NULL,
                                        &(efg_image_options){.allocator = budget_allocator(&budget)}, &bitmap, NULL);
        assert_int_equal(budget.held, loaded);
        efg_bitmap_free(&bitmap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kinds_and_levels_come_from_the_fields),
        cmocka_unit_test(a_count_of_levels_that_fills_the_file_is_believed),
        cmocka_unit_test(formats_come_from_masks_and_codes),
        cmocka_unit_test(bc5_behind_a_dx10_header_becomes_ati2),
        cmocka_unit_test(missing_levels_are_means),
        cmocka_unit_test(compressed_levels_keep_their_format_and_colors),
        cmocka_unit_test(other_layouts_are_unpacked),
        cmocka_unit_test(bad_files_are_explained),
        cmocka_unit_test(png_keeps_pixels_and_their_order),
        cmocka_unit_test(loading_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
