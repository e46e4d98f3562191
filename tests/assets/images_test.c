/* DDS headers are laid out here from Microsoft's description of DDS_HEADER. */
#include "assets/codes.h"
#include "support/test.h"

#include <effigy/assets.h>

enum { FLAGS = 2, HEIGHT, WIDTH, DEPTH = 6, LEVELS, PIXEL_FLAGS = 20, FOURCC, BITS, MASKS, CAPS2 = 28, DATA = 32 };

typedef struct Dds {
    uint32_t words[DATA + 5 + 128];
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

static efg_bitmap load(const Dds *dds, bool keep_levels)
{
    efg_bitmap bitmap;
    efg_log log = {0};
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

    dds = sloppy_dds(4, 4);
    dds.words[PIXEL_FLAGS] = 0x4;
    dds.words[FOURCC] = EFG_FORMAT_DXT1;
    memcpy(&dds.words[DATA], (uint32_t[]){0xF800, 0}, 8); /* all red */
    bitmap = load(&dds, false);
    assert_int_equal(bitmap.image.format, EFG_FORMAT_A8B8G8R8);
    assert_int_equal(first_pixel(&bitmap, 0, 2), 0xFF0000FF);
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
    dds = good;
    dds.words[PIXEL_FLAGS] = 0x4;
    dds.words[FOURCC] = EFG_FOURCC('Y', 'U', 'Y', '2');
    assert_refused(&dds, sizeof dds, CODE_IMAGE_UNSUPPORTED, "'YUY2'");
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
        cmocka_unit_test(formats_come_from_masks_and_codes),
        cmocka_unit_test(bc5_behind_a_dx10_header_becomes_ati2),
        cmocka_unit_test(missing_levels_are_means),
        cmocka_unit_test(bad_files_are_explained),
        cmocka_unit_test(png_keeps_pixels_and_their_order),
        cmocka_unit_test(loading_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
