/* `effigy preview`, run as a user would. */
#include "running.h"

#include <effigy/assets.h>

static const uint8_t TEXELS[] = {10, 20, 30, 255, 200, 100, 50, 51, 1, 2, 3, 0};

static int write_texture(void **state)
{
    (void)state;
    efg_blob png;
    bool written = efg_encode_png(&(efg_image){.width = 3, .height = 1, .data = TEXELS}, &png, NULL) &&
                   efg_write_file(scratch_path("in.png"), png.data, png.size, NULL);
    efg_blob_free(&png);
    return !written;
}

static void assert_picture(const char *words, const uint8_t *pixels, int width)
{
    effigy(0, words);
    efg_bitmap bitmap;
    assert_true(efg_bitmap_load(scratch_path("out.png"), NULL, &bitmap, NULL));
    assert_true(bitmap.image.width == width && bitmap.image.height == 1);
    assert_memory_equal(bitmap.image.data, pixels, 4 * (size_t)width);
    efg_bitmap_free(&bitmap);
}

TEST(pixels_equal_texels_by_default)
{
    assert_picture("preview in.png -o out.png", TEXELS, 3);
    assert_picture("preview in.png -o out.png --gles --channels ABGR", TEXELS, 3);
}

TEST(options_choose_what_shows)
{
    assert_picture("preview in.png -o out.png --channels a --size 1x1", (uint8_t[]){51, 51, 51, 255}, 1);
    assert_picture("preview in.png -o out.png --channels rb --level 1", (uint8_t[]){70, 0, 28, 255}, 1);
    assert_picture("preview in.png -o out.png --background 0,0,0 --size 1x1", (uint8_t[]){40, 20, 10, 255}, 1);
    assert_picture("preview in.png -o out.png --channels b --range auto",
                   (uint8_t[]){146, 146, 146, 255, 255, 255, 255, 255, 0, 0, 0, 255}, 3);
    assert_contains(effigy(0, "preview in.png --texel 1,0"), "texel 1,0: 0.784314 0.392157 0.196078 0.2\n");
}

TEST(a_texture_shader_of_an_effect_shows)
{
    scratch_file("ramp.fx",
                 "float Top; float4 ramp(float2 at : POSITION) : COLOR { return float4(at.x * Top, 0, 0, 1); }"
                 "texture Ramp < string Function = \"ramp\"; int2 Dimensions = {2, 1}; >; technique { pass {} }");
    assert_picture("preview ramp.fx --param Ramp --set Top=0.8 -o out.png", (uint8_t[]){51, 0, 0, 255, 153, 0, 0, 255},
                   2);
    assert_contains(effigy(1, "preview ramp.fx --param Top -o out.png"), "no texture 'Top'");
}

TEST(mistakes_are_explained)
{
    assert_contains(effigy(2, "preview in.png -o bad.png --channels rx"), "--channels");
    assert_contains(effigy(2, "preview in.png -o bad.png --range 1,1"), "--range");
    assert_contains(effigy(2, "preview in.png -o bad.png --level -1"), "--level");
    effigy(2, "preview in.png -o in.png");
    assert_contains(effigy(1, "preview in.png -o bad.png --level 2"), "the last is 1");
    assert_contains(effigy(1, "preview in.png -o bad.png --slice 1"), "the last is 0");
    assert_contains(effigy(1, "preview in.png -o bad.png --texel 3,0"), "no texel");
    assert_contains(effigy(1, "preview absent.dds -o bad.png"), "absent.dds");
    assert_null(contents_of("bad.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_equal_texels_by_default),
        cmocka_unit_test(options_choose_what_shows),
        cmocka_unit_test(a_texture_shader_of_an_effect_shows),
        cmocka_unit_test(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, write_texture, NULL);
}
