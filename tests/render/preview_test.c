/* The texture preview. Expected colours are worked out by hand from its rules. */
#include "rig.h"

#include <effigy/preview.h>
#include <epoxy/gl.h>
#include <math.h>

enum { R = EFG_CHANNEL_RED, G = EFG_CHANNEL_GREEN, B = EFG_CHANNEL_BLUE, A = EFG_CHANNEL_ALPHA };

static const efg_rect WHOLE = {0};

static efg_texture *use_target(int width, int height)
{
    efg_texture *target = make_target(EFG_FORMAT_A8B8G8R8, width, height);
    set_target(target, NULL);
    clear_to(0, 0, 0, 1);
    return target;
}

static efg_texture *float_texture(efg_image image, const float *values)
{
    image.format = image.format ? image.format : EFG_FORMAT_R32F;
    image.data = values;
    return make_texture(image, (efg_texture_options){0});
}

/* The texel (0.2, 0.4, 0.8, 0.6) over a frame of (1, 0, 0.5, 1): blending gives 0.6 of the one and 0.4 of the other. */
static const struct {
    unsigned channels;
    float color[3];
} COMBINATIONS[15] = {
    {R, {0.2F, 0.2F, 0.2F}},         {G, {0.4F, 0.4F, 0.4F}},           {B, {0.8F, 0.8F, 0.8F}},
    {R | G, {0.2F, 0.4F, 0}},        {R | B, {0.2F, 0, 0.8F}},          {G | B, {0, 0.4F, 0.8F}},
    {R | G | B, {0.2F, 0.4F, 0.8F}}, {A, {0.6F, 0.6F, 0.6F}},           {R | A, {0.52F, 0.12F, 0.32F}},
    {G | A, {0.64F, 0.24F, 0.44F}},  {B | A, {0.88F, 0.48F, 0.68F}},    {R | G | A, {0.52F, 0.24F, 0.2F}},
    {R | B | A, {0.52F, 0, 0.68F}},  {G | B | A, {0.4F, 0.24F, 0.68F}}, {R | G | B | A, {0.52F, 0.24F, 0.68F}},
};

/* `covered` has a letter for each pixel of a 4x3 picture. */
static void check_combinations(efg_texture_kind kind, const char *covered)
{
    const uint32_t texels[6] = {0x99CC6633, 0x99CC6633, 0x99CC6633, 0x99CC6633, 0x99CC6633, 0x99CC6633};
    efg_texture *texture =
        make_texture((efg_image){kind, .width = 1, .height = 1, .data = texels}, (efg_texture_options){0});
    efg_texture *target = use_target(4, 3);
    for (int i = 0; i < COUNT_OF(COMBINATIONS); i++) {
        const float *color = COMBINATIONS[i].color;
        clear_to(1, 0, 0.5F, 1);
        assert_true(efg_preview(texture, WHOLE, &(efg_preview_options){.channels = COMBINATIONS[i].channels}));
        for (int at = 0; at < 12; at++)
            assert_pixel(target, at % 4, at / 4,
                         covered[at] == '#' ? RGBA(color[0], color[1], color[2], 1) : RGBA(1, 0, 0.5F, 1));
    }
    assert_true(efg_preview(texture, WHOLE, &(efg_preview_options){.channels = G | A, .keep_alpha = true}));
    assert_pixel(target, 1, 1, RGBA(0.4F, 0.4F, 0.4F, 0.6F));
}

TEST(each_combination_of_channels_on_a_2d_texture)
{
    check_combinations(EFG_TEXTURE_2D, "############");
}

TEST(each_combination_of_channels_on_a_cube)
{
    check_combinations(EFG_TEXTURE_CUBE, ".#..####.#..");
}

TEST(a_cube_unfolds_with_each_face_upright)
{
    /* Texel n of face f is 4f + n, and the faces are +X, -X, +Y, -Y, +Z, -Z. */
    static const int EXPECTED[6][8] = {{-1, -1, 8, 9, -1, -1, -1, -1},   {-1, -1, 10, 11, -1, -1, -1, -1},
                                       {4, 5, 16, 17, 0, 1, 20, 21},     {6, 7, 18, 19, 2, 3, 22, 23},
                                       {-1, -1, 12, 13, -1, -1, -1, -1}, {-1, -1, 14, 15, -1, -1, -1, -1}};
    float values[24];
    for (int i = 0; i < COUNT_OF(values); i++)
        values[i] = (float)i;
    efg_texture *cube = float_texture((efg_image){EFG_TEXTURE_CUBE, .width = 2, .height = 2}, values);
    assert_memory_equal((efg_rect[]){efg_preview_rect(cube, 0)}, (&(efg_rect){0, 0, 8, 6}), sizeof(efg_rect));
    efg_texture *target = use_target(8, 6);
    efg_preview_options options = {R, .low = -1, .high = 24};
    assert_true(efg_preview(cube, WHOLE, &options));
    for (int at = 0; at < 48; at++) {
        int x = at % 8, y = at / 8, expected = EXPECTED[y][x];
        float grey = (float)(expected + 1) / 25;
        assert_pixel(target, x, y, RGBA(grey, grey, grey, 1));
        efg_texel texel;
        assert_int_equal(efg_read_texel(cube, WHOLE, &options, x, y, &texel), expected >= 0);
        assert_true(expected < 0 || (texel.value[0] == (float)expected && texel.surface.layer == expected / 4));
    }
}

static void assert_greys(efg_texture *target, int width, const float *greys, int count)
{
    for (int i = 0; i < count; i++)
        assert_pixel(target, i % width, i / width, RGBA(greys[i], greys[i], greys[i], 1));
}

TEST(texels_are_points_in_any_rectangle)
{
    efg_texture *texture = float_texture((efg_image){.width = 2, .height = 2}, (float[]){0.2F, 0.4F, 0.6F, 0.8F});
    efg_texture *target = use_target(4, 2);
    assert_true(efg_preview(texture, (efg_rect){1, -1, 4, 4}, &(efg_preview_options){.channels = R}));
    assert_greys(target, 4, (float[]){0, 0.2F, 0.2F, 0.4F, 0, 0.6F, 0.6F, 0.8F}, 8);
    assert_true(efg_preview(texture, (efg_rect){4, 0, INT32_MAX, 2}, NULL));
    assert_true(efg_preview(texture, (efg_rect){0, 0, -2, 2}, NULL));
    assert_greys(target, 4, (float[]){0, 0.2F, 0.2F, 0.4F}, 4);
}

TEST(a_texel_that_is_read_is_the_one_that_shows)
{
    float values[30];
    for (int i = 0; i < COUNT_OF(values); i++)
        values[i] = (float)i / 30;
    efg_texture *texture = float_texture((efg_image){.width = 30, .height = 1}, values), *target = use_target(16, 1);
    efg_preview_options options = {.channels = R};
    for (int width = 1; width < 64; width += 2) {
        efg_rect rect = {-width / 3, 0, width, 1};
        clear_to(0, 0, 0, 1);
        assert_true(efg_preview(texture, rect, &options));
        for (int x = 0; x < 16; x++) {
            efg_texel texel;
            assert_int_equal(efg_read_texel(texture, rect, &options, x, 0, &texel), x < rect.x + width);
            assert_pixel(target, x, 0, RGBA(texel.value[0], texel.value[0], texel.value[0], 1));
        }
    }
}

TEST(levels_and_slices_are_chosen)
{
    const float values[] = {0.1F, 0.2F, 0.3F, 0.4F, 0.6F, 0.8F, 1}; /* 1x1x4, 1x1x2 and 1x1x1 */
    efg_texture *volume = float_texture((efg_image){EFG_TEXTURE_VOLUME, 0, 1, 1, 4, .levels = 3}, values);
    efg_texture *flat = float_texture((efg_image){.width = 4, .height = 1, .levels = 3}, values);
    efg_texture *target = use_target(2, 1);
    for (int level = 0, at = 0; level < 3; level++) {
        for (int slice = 0; slice < 4 >> level; slice++, at++) {
            assert_true(efg_preview(volume, WHOLE, &(efg_preview_options){R, level, .slice = slice}));
            assert_greys(target, 2, &values[at], 1);
        }
    }
    assert_true(efg_preview(flat, WHOLE, &(efg_preview_options){R, .level = 1}));
    assert_greys(target, 2, &values[4], 2);
    assert_refused(efg_preview(flat, WHOLE, &(efg_preview_options){.level = 3}), "at level 3");
    assert_refused(efg_preview(volume, WHOLE, &(efg_preview_options){.level = 1, .slice = 2}), "no layer 2");
    assert_refused(efg_preview(flat, WHOLE, &(efg_preview_options){.channels = 16}), "channels");
    assert_refused(efg_preview(flat, WHOLE, &(efg_preview_options){.low = 1, .high = 1}), "range");
}

TEST(what_is_not_finite_is_marked_and_out_of_the_range)
{
    const float values[] = {NAN, 0, INFINITY, 0, -INFINITY, 0, -2, NAN, 6, INFINITY, 0, 3e38F};
    efg_texture *texture = float_texture((efg_image){.format = EFG_FORMAT_G32R32F, .width = 6, .height = 1}, values);
    efg_texture *target = use_target(6, 1);
    efg_preview_options options = {.channels = R};
    assert_true(efg_find_range(texture, &options, &options.low, &options.high));
    assert_true(options.low == -2 && options.high == 6);
    assert_true(efg_preview(texture, WHOLE, &options));
    const Color expected[] = {RGBA(1, 0, 1, 1), RGBA(1, 1, 0, 1), RGBA(0, 1, 1, 1),
                              RGBA(0, 0, 0, 1), RGBA(1, 1, 1, 1), RGBA(0.25F, 0.25F, 0.25F, 1)};
    for (int x = 0; x < COUNT_OF(expected); x++)
        assert_pixel(target, x, 0, expected[x]);
    assert_true(efg_preview(texture, WHOLE, NULL));
    assert_pixel(target, 3, 0, RGBA(1, 0, 1, 1));
    assert_pixel(target, 5, 0, RGBA(0, 1, 1, 1));
    assert_true(efg_preview(texture, WHOLE, &(efg_preview_options){R, .unmarked = true}));
    assert_pixel(target, 1, 0, RGBA(1, 1, 1, 1));
    assert_pixel(target, 2, 0, RGBA(0, 0, 0, 1));
}

TEST(depth_shows_even_while_it_is_a_target)
{
    static const efg_format FORMATS[] = {EFG_FORMAT_D16, EFG_FORMAT_D24S8, EFG_FORMAT_D32F, EFG_FORMAT_INTZ};
    efg_texture *target = use_target(2, 1);
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        efg_texture *depth = make_target(FORMATS[i], 2, 1);
        set_target(target, depth);
        assert_true(efg_clear(rig.device, EFG_CLEAR_DEPTH, NULL, 0.9F, 0));
        assert_true(efg_preview(depth, (efg_rect){0, 0, 1, 1}, &(efg_preview_options){.low = 0.8F, .high = 1.2F}));
        set_target(target, NULL);
        assert_true(efg_preview(depth, (efg_rect){1, 0, 1, 1}, NULL));
        assert_greys(target, 2, (float[]){0.25F, 0.9F}, 2);
    }
}

TEST(a_target_shows_in_itself)
{
    efg_texture *target = use_target(2, 1);
    clear_to(0.2F, 0.6F, 0, 1);
    assert_true(efg_preview(target, (efg_rect){1, 0, 1, 1}, &(efg_preview_options){.channels = G}));
    assert_pixel(target, 0, 0, RGBA(0.2F, 0.6F, 0, 1));
    assert_pixel(target, 1, 0, RGBA(0.6F, 0.6F, 0.6F, 1));
}

TEST(a_framebuffer_of_the_caller_shows_and_is_drawn_to_upright)
{
    efg_texture *storage = make_target(EFG_FORMAT_A16B16G16R16F, 2, 4);
    GLuint framebuffer, pixels = efg_gl_texture_name(storage);
    GLint before;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &before);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, pixels, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)before);
    efg_texture *window =
        efg_wrap_gl_framebuffer(rig.device, &(efg_gl_object){framebuffer, .image = efg_describe_texture(storage)});

    efg_texture *texture = float_texture((efg_image){.width = 1, .height = 2}, (float[]){0.2F, 0.6F});
    set_target(window, NULL);
    assert_true(efg_preview(texture, (efg_rect){0, 1, 1, 2}, &(efg_preview_options){.channels = R}));
    efg_texture *target = use_target(2, 4);
    assert_true(efg_preview(window, WHOLE, &(efg_preview_options){.channels = R}));
    assert_greys(target, 2, (float[]){0, 0, 0.2F, 0, 0.6F, 0, 0, 0}, 8);
    assert_pixel(storage, 0, 2, RGBA(0.2F, 0.2F, 0.2F, 1)); /* its first row is the bottom */
}

TEST(samples_are_resolved)
{
    efg_texture *sampled = make_texture((efg_image){.width = 2, .height = 2}, (efg_texture_options){.samples = 4});
    set_target(sampled, NULL);
    clear_to(0.2F, 0.4F, 0.6F, 1);
    efg_texture *target = use_target(1, 1);
    assert_true(efg_preview(sampled, WHOLE, NULL));
    assert_pixel(target, 0, 0, RGBA(0.2F, 0.4F, 0.6F, 1));
}

TEST(the_state_is_ignored_and_left_as_it_was)
{
    efg_texture *shown = float_texture((efg_image){.width = 1, .height = 1}, (float[]){0.4F});
    efg_texture *bound =
        make_texture((efg_image){.width = 1, .height = 1, .data = "\x33\x66\x99\xFF"}, (efg_texture_options){0});
    efg_texture *target = use_target(SIDE, SIDE);
    use_expression("sampler Map : register(s0); float4 Tint = 0.5;", "tex2D(Map, uv) * Tint");
    efg_bind_texture(rig.device, 0, bound);
    efg_set_render_state(rig.device, EFG_RS_COLORWRITEENABLE, R | G);
    efg_set_render_state(rig.device, EFG_RS_SCISSORTESTENABLE, true);
    efg_set_sampler_state(rig.device, 0, EFG_SAMP_MAGFILTER, EFG_FILTER_LINEAR);
    efg_set_viewport(rig.device, (efg_rect){0, 0, 2, SIDE}, 0, 1);
    efg_set_scissor(rig.device, (efg_rect){0, 0, SIDE, 2});
    draw_quad();

    assert_true(efg_preview(shown, WHOLE, &(efg_preview_options){.channels = R}));
    draw_quad();
    for (int at = 0; at < SIDE * SIDE; at++) {
        bool drawn_again = at % SIDE < 2 && at / SIDE < 2;
        assert_pixel(target, at % SIDE, at / SIDE, drawn_again ? RGBA(0.1F, 0.2F, 0.4F, 1) : RGBA(0.4F, 0.4F, 0.4F, 1));
    }
    assert_int_equal(efg_get_sampler_state(rig.device, 0, EFG_SAMP_MAGFILTER), EFG_FILTER_LINEAR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_combination_of_channels_on_a_2d_texture),
        RIG_TEST(each_combination_of_channels_on_a_cube),
        RIG_TEST(a_cube_unfolds_with_each_face_upright),
        RIG_TEST(texels_are_points_in_any_rectangle),
        RIG_TEST(a_texel_that_is_read_is_the_one_that_shows),
        RIG_TEST(levels_and_slices_are_chosen),
        RIG_TEST(what_is_not_finite_is_marked_and_out_of_the_range),
        RIG_TEST(depth_shows_even_while_it_is_a_target),
        RIG_TEST(a_target_shows_in_itself),
        RIG_TEST(a_framebuffer_of_the_caller_shows_and_is_drawn_to_upright),
        RIG_TEST(samples_are_resolved),
        RIG_TEST(the_state_is_ignored_and_left_as_it_was),
    };
    return RUN_ON_EACH_DEVICE(tests);
}
