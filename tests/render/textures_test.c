/* Textures of each kind: sampled, updated, drawn to, copied and read back. */
#include "rig.h"

static const float DIGITS[SIDE * SIDE] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6};
static const efg_texture_options PLAIN = {0}, TARGET = {.target = true};
static const efg_rect WHOLE = {0};

static efg_texture *make_digits(efg_texture_options options)
{
    return make_texture((efg_image){.format = EFG_FORMAT_R32F, .width = SIDE, .height = SIDE, .data = DIGITS}, options);
}

static void show(efg_texture *texture)
{
    use_expression("sampler Picture;", "tex2D(Picture, uv)");
    efg_bind_texture(rig.device, 0, texture);
    draw_quad();
}

TEST(writes_reach_later_draws_alone)
{
    efg_image image = {.format = EFG_FORMAT_R32F, .width = SIDE, .height = SIDE};
    efg_texture *texture = make_texture(image, (efg_texture_options){.unfilled = true});
    assert_true(efg_write_pixels(surface_of(texture), WHOLE, DIGITS, 0));
    show(texture);
    assert_true(efg_write_pixels(surface_of(texture), (efg_rect){1, 2, 2, 2}, (float[]){7, 7, -1, 8, 8}, 12));
    assert_reds(rig.target, "1234 5678 9012 3456");
    draw_quad();
    assert_reds(rig.target, "1234 5678 9772 3886");
    assert_refused(efg_write_pixels(surface_of(texture), (efg_rect){3, 0, 2, 1}, DIGITS, 0), "does not lie in");
    assert_refused(efg_write_pixels((efg_surface){texture, 0, 1}, WHOLE, DIGITS, 0), "no layer 0 at level 1");
}

TEST(compressed_textures_are_written_by_the_block)
{
    static const uint16_t RED_BLOCK[4] = {0xF800};
    efg_texture *texture = make_texture((efg_image){.format = EFG_FORMAT_DXT1, .width = 8, .height = 6}, PLAIN);
    assert_true(efg_write_pixels(surface_of(texture), (efg_rect){4, 4, 4, 2}, RED_BLOCK, 0));
    assert_reds(texture, "00000000 00000000 00000000 00000000 00001111 00001111");
    assert_refused(efg_write_pixels(surface_of(texture), (efg_rect){2, 0, 4, 4}, RED_BLOCK, 0), "whole blocks");
}

TEST(cube_faces_lie_as_in_direct3d)
{
    /* Each direction points at the top right texel of its face. */
    static const float DIRECTIONS[6][4] = {{2, 1, -1}, {-2, 1, 1}, {1, 2, -1}, {1, -2, 1}, {1, 1, 2}, {-1, 1, -2}};
    float texels[6][4] = {{0}};
    for (int face = 0; face < 6; face++)
        texels[face][1] = (float)face + 1;
    efg_texture *cube = make_texture((efg_image){EFG_TEXTURE_CUBE, EFG_FORMAT_R32F, 2, 2, 0, 0, texels}, PLAIN);
    use_expression("samplerCUBE Sky; float4 Direction;", "texCUBE(Sky, Direction.xyz)");
    efg_bind_texture(rig.device, 0, cube);
    for (int face = 0; face < 6; face++) {
        efg_set_vector(rig.instance, param("Direction"), DIRECTIONS[face]);
        efg_commit(rig.device, rig.instance);
        draw_quad();
        assert_pixel(rig.target, 0, 0, RGBA((float)face + 1, 1, 1, 1));
        assert_color(read_pixel((efg_surface){cube, face, 0}, 1, 0), RGBA((float)face + 1, 1, 1, 1), 0);
    }
}

TEST(volumes_have_slices_and_levels)
{
    static const float TEXELS[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    efg_texture *volume = make_texture((efg_image){EFG_TEXTURE_VOLUME, EFG_FORMAT_R32F, 2, 2, 2, 2, TEXELS}, PLAIN);
    use_expression("sampler3D Cloud;", "tex3Dlod(Cloud, float4(uv.x * 2, uv.y * 2, uv.x, uv.y > 0.5))");
    efg_bind_texture(rig.device, 0, volume);
    efg_set_sampler_state(rig.device, 0, EFG_SAMP_MIPFILTER, EFG_FILTER_POINT);
    draw_quad();
    assert_reds(rig.target, "1256 3478 9999 9999");
    assert_color(read_pixel((efg_surface){volume, 1, 0}, 0, 1), RGBA(7, 1, 1, 1), 0);
    assert_color(read_pixel((efg_surface){volume, 0, 1}, 0, 0), RGBA(9, 1, 1, 1), 0);
}

TEST(faces_slices_and_levels_are_targets)
{
    const efg_surface surfaces[] = {{make_texture((efg_image){EFG_TEXTURE_CUBE, 0, 8, 8, 0, 2, NULL}, TARGET), 3, 1},
                                    {make_texture((efg_image){EFG_TEXTURE_VOLUME, 0, 4, 4, 3, 1, NULL}, TARGET), 2, 0}};
    use_expression("", "float4(uv, 0, 1)");
    for (int i = 0; i < COUNT_OF(surfaces); i++) {
        assert_true(efg_set_targets(rig.device, &(efg_targets){.colors = {surfaces[i]}}));
        draw_quad();
        assert_color(read_pixel(surfaces[i], 3, 0), RGBA(0.875f, 0.125f, 0, 1), 0.005f);
        assert_color(read_pixel((efg_surface){surfaces[i].texture, 1, surfaces[i].level}, 3, 0), RGBA(0), 0);
    }
}

TEST(vertex_shaders_sample_their_own_units)
{
    use_effect("sampler Heights : register(s1); sampler Picture : register(s1);\n"
               "void place(inout float4 position : POSITION, out float value : TEXCOORD0)\n"
               "{ value = tex2Dlod(Heights, float4(0.6, 0.3, 0, 0)).x; }\n"
               "float4 shade(float value : TEXCOORD0) : COLOR { return float4(value, tex2D(Picture, 0).xyz); }\n"
               "technique { pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } }");
    efg_bind_texture(rig.device, EFG_VERTEX_SAMPLER_0 + 1, make_digits(PLAIN));
    draw_quad();
    assert_pixel(rig.target, 2, 2, RGBA(7, 0, 0, 0));
}

TEST(a_missing_or_unfitting_texture_reads_as_black)
{
    show(make_digits(PLAIN));
    show(NULL);
    assert_pixel(rig.target, 0, 0, RGBA(0, 0, 0, 1));
    show(make_digits(PLAIN));
    show(make_texture((efg_image){EFG_TEXTURE_VOLUME, EFG_FORMAT_R32F, 2, 2, 2, 1, DIGITS}, PLAIN));
    assert_pixel(rig.target, 0, 0, RGBA(0, 0, 0, 1));
}

/* Depths of 0.125, 0.375, 0.625 and 0.875 from left to right. */
static efg_texture *make_depths(efg_format format)
{
    efg_texture *depths = make_target(format, SIDE, SIDE);
    set_target(NULL, depths);
    for (int x = 0; x < SIDE; x++) {
        efg_set_viewport(rig.device, (efg_rect){x, 0, 1, SIDE}, 0, 1);
        assert_true(efg_clear(rig.device, EFG_CLEAR_DEPTH, NULL, ((float)x + 0.5f) / SIDE, 0));
    }
    set_target(rig.target, NULL);
    return depths;
}

TEST(depth_textures_compare)
{
    static const efg_format FORMATS[] = {EFG_FORMAT_D16, EFG_FORMAT_D24X8, EFG_FORMAT_D24S8, EFG_FORMAT_D32,
                                         EFG_FORMAT_D32F};
    use_expression("sampler Shadows;", "tex2Dproj(Shadows, float4(uv, uv.y + 0.1, 1) * 2)");
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        efg_bind_texture(rig.device, 0, make_depths(FORMATS[i]));
        draw_quad();
        assert_reds(rig.target, "0111 0011 0001 0000");
    }
    use_expression("sampler Shadows;", "tex2Dproj(Shadows, float4(0.5, uv.y, 0.5, 1))");
    efg_set_sampler_state(rig.device, 0, EFG_SAMP_MAGFILTER, EFG_FILTER_LINEAR);
    efg_set_sampler_state(rig.device, 0, EFG_SAMP_MINFILTER, EFG_FILTER_LINEAR);
    draw_quad();
    assert_float_equal(read_pixel(surface_of(rig.target), 0, 0).at[0], 0.5, 0.01);
}

TEST(depth_is_sampled_copied_and_read)
{
    efg_texture *depths = make_depths(EFG_FORMAT_INTZ), *copy = make_target(EFG_FORMAT_D24S8, SIDE, SIDE);
    use_expression("sampler Depths;", "tex2D(Depths, uv) * 8");
    efg_bind_texture(rig.device, 0, depths);
    efg_set_sampler_state(rig.device, 0, EFG_SAMP_MAGFILTER, EFG_FILTER_LINEAR);
    draw_quad();
    assert_reds(rig.target, "1357 1357 1357 1357");
    assert_true(efg_copy_pixels(surface_of(depths), WHOLE, surface_of(copy), WHOLE, false));
    assert_float_equal(read_pixel(surface_of(copy), 2, 1).at[0], 0.625, 0.0001);

    /* While it is the depth surface too. */
    set_target(rig.target, depths);
    draw_quad();
    draw_quad();
    assert_reds(rig.target, "1344 1344 1344 1344");
}

TEST(a_target_that_is_sampled_is_copied_before_each_draw)
{
    efg_texture *texture = make_digits(TARGET);
    use_expression("sampler Picture;", "tex2D(Picture, uv + float2(0.25, 0))");
    efg_bind_texture(rig.device, 0, texture);
    set_target(texture, NULL);
    draw_quad();
    draw_quad();
    draw_quad();
    assert_reds(texture, "4123 8567 2901 6345");
    set_target(rig.target, NULL);
    draw_quad();
    assert_reds(rig.target, "1234 5678 9012 3456");
}

TEST(levels_are_made_again_after_each_change)
{
    static const uint32_t PIXELS[4] = {0xFF, 0xFF, 0xFF00, 0xFF00};
    efg_image image = {.width = 2, .height = 2, .data = PIXELS};
    efg_texture *texture = make_texture(image, (efg_texture_options){.target = true, .make_levels = true});
    efg_surface last = {texture, 0, 1};
    assert_color(read_pixel(last, 0, 0), RGBA(0.5f, 0.5f, 0, 0), 0.01f);
    assert_true(efg_write_pixels(surface_of(texture), (efg_rect){0, 0, 1, 1}, (uint32_t[]){0xFF0000}, 0));
    assert_color(read_pixel(last, 0, 0), RGBA(0.25f, 0.5f, 0.25f, 0), 0.01f);

    set_target(texture, NULL);
    use_expression("", "0.2");
    draw_quad();
    set_target(rig.target, NULL);
    use_expression("sampler Picture;", "tex2Dlod(Picture, 1)");
    efg_bind_texture(rig.device, 0, texture);
    efg_set_sampler_state(rig.device, 0, EFG_SAMP_MIPFILTER, EFG_FILTER_POINT);
    draw_quad();
    assert_pixel(rig.target, 0, 0, RGBA(0.2f, 0.2f, 0.2f, 0.2f));
}

TEST(levels_are_whole_as_soon_as_they_are_read)
{
    for (int round = 0; round < 32; round++) {
        efg_image image = {.width = 2, .height = 2, .data = (uint32_t[]){0xFF, 0xFF, 0xFF, 0xFF}};
        efg_texture *texture = make_texture(image, (efg_texture_options){.make_levels = true, .target = true});
        assert_color(read_pixel((efg_surface){texture, 0, 1}, 0, 0), RGBA(1, 0, 0, 0), 0.01f);
        efg_texture_destroy(texture);
    }
}

TEST(copies_stretch_and_convert)
{
    efg_texture *digits = make_digits(PLAIN), *bytes = make_target(EFG_FORMAT_X8R8G8B8, 2, 1);
    assert_true(efg_copy_pixels(surface_of(digits), (efg_rect){2, 1, 2, 1}, surface_of(rig.target),
                                (efg_rect){0, 2, 4, 2}, false));
    assert_reds(rig.target, "0000 0000 7788 7788");
    assert_pixel(rig.target, 0, 3, RGBA(7, 1, 1, 1));
    assert_true(efg_copy_pixels(surface_of(rig.target), (efg_rect){1, 1, 3, 2}, surface_of(rig.target),
                                (efg_rect){0, 0, 3, 2}, false));
    assert_reds(rig.target, "0000 7880 7788 7788");

    assert_true(efg_write_pixels(surface_of(bytes), WHOLE, (uint32_t[]){0xFF0000, 0x0000FF}, 0));
    assert_true(efg_copy_pixels(surface_of(bytes), WHOLE, surface_of(rig.target), WHOLE, true));
    assert_pixel(rig.target, 1, 3, RGBA(0.75f, 0, 0.25f, 1));
    assert_refused(efg_copy_pixels(surface_of(bytes), WHOLE, surface_of(digits), WHOLE, false), "made as a target");

    uint16_t packed[2];
    assert_true(efg_read_pixels(surface_of(bytes), WHOLE, EFG_FORMAT_A1R5G5B5, packed));
    assert_memory_equal(packed, ((uint16_t[]){0xFC00, 0x801F}), sizeof packed);
}

TEST(samples_are_resolved_when_they_are_needed)
{
    efg_texture_options options = {.samples = 4};
    efg_texture *color = make_texture((efg_image){.width = SIDE, .height = SIDE}, options);
    efg_texture *depth = make_texture((efg_image){.format = EFG_FORMAT_D24S8, .width = SIDE, .height = SIDE}, options);
    set_target(color, depth);
    clear_to(0, 0, 0, 0);
    use_expression("", "1");
    draw_quad();
    /* The quad's edges run through the centres of the first row and column. */
    assert_pixel(color, 0, 2, RGBA(0.5f, 0.5f, 0.5f, 0.5f));
    assert_float_equal(read_pixel(surface_of(depth), 2, 2).at[0], 0.5, 0.0001);

    use_expression("", "float4(0, 1, 0, 0)");
    draw_quad();
    set_target(rig.target, NULL);
    show(color);
    assert_pixel(rig.target, 0, 2, RGBA(0, 0.5f, 0, 0));
    assert_true(efg_copy_pixels(surface_of(make_digits(PLAIN)), WHOLE, surface_of(color), WHOLE, false));
    assert_reds(color, "1111 1111 1011 1111");

    set_target(color, NULL);
    use_expression("", "0.2");
    efg_set_render_state(rig.device, EFG_RS_MULTISAMPLEANTIALIAS, false);
    if (!rig_has(EFG_FEATURE_SINGLE_SAMPLE)) {
        assert_refused(efg_draw(rig.device, rig.quad), "MultiSampleAntialias");
        return;
    }
    draw_quad();
    assert_pixel(color, 0, 2, RGBA(0.2f, 0.2f, 0.2f, 0.2f));
}

TEST(targets_must_go_together)
{
    efg_texture *small = make_target(0, 2, 2), *depth = make_target(EFG_FORMAT_D16, 2, 2);
    efg_surface target = surface_of(rig.target);
    assert_refused(efg_set_targets(rig.device, &(efg_targets){.colors = {target, surface_of(small)}}), "size");
    assert_refused(efg_set_targets(rig.device, &(efg_targets){.colors = {target, target}}), "again");
    assert_refused(efg_set_targets(rig.device, &(efg_targets){{target}, surface_of(depth)}), "smaller");
    assert_refused(efg_set_targets(rig.device, &(efg_targets){.colors = {surface_of(depth)}}), "depth format");
    assert_refused(efg_set_targets(rig.device, &(efg_targets){.colors = {surface_of(make_digits(PLAIN))}}),
                   "not made as");
    assert_ptr_equal(efg_get_targets(rig.device).colors[0].texture, rig.target);

    /* Formats may differ, there may be gaps, and depth may be larger. */
    efg_texture *floats = make_target(EFG_FORMAT_R32F, 2, 2), *large = make_target(EFG_FORMAT_D24S8, 8, 8);
    assert_true(
        efg_set_targets(rig.device, &(efg_targets){{surface_of(small), [2] = surface_of(floats)}, surface_of(large)}));
    clear_to(0, 0, 0, 0);
    use_effect("void shade(out float4 colors[3] : COLOR) { colors[0] = 1; colors[1] = 2; colors[2] = 3; }\n"
               "technique { pass { PixelShader = compile ps_2_0 shade(); } }");
    draw_quad();
    assert_reds(small, "11 11");
    assert_reds(floats, "33 33");
}

TEST(bad_textures_are_refused)
{
    efg_device *device = rig.device;
    assert_refused(efg_texture_create(device, &(efg_image){.format = 7, .width = 1, .height = 1}, NULL), "format 7");
    assert_refused(efg_texture_create(device, &(efg_image){.width = 0, .height = 1}, NULL), "cannot be 0x1");
    assert_refused(efg_texture_create(device, &(efg_image){0, EFG_FORMAT_DXT1, 4, 4, 0, 0, NULL}, &TARGET), "DXT1");
    assert_refused(
        efg_texture_create(device, &(efg_image){.width = 1, .height = 1}, &(efg_texture_options){.samples = 999}),
        "not 999");
    assert_refused(efg_texture_create(device, &(efg_image){.width = 16385, .height = 1}, NULL), "cannot be 16385x1");
    assert_refused(efg_texture_create(device, &(efg_image){EFG_TEXTURE_VOLUME, 0, 1024, 1024, 513, 0, NULL}, NULL),
                   "over the limit of 2 GiB");
    assert_refused(efg_texture_create(device, &(efg_image){0, EFG_FORMAT_A16B16G16R16F, 8192, 8192, 0, 0, NULL},
                                      &(efg_texture_options){.samples = 4}),
                   "over the limit of 2 GiB");
}

TEST(srgb_is_linear_where_the_device_converts)
{
    efg_image image = {.width = 2, .height = 1, .data = (uint32_t[]){0, 0xFFFFFFFF}};
    efg_texture *ramp = make_texture(image, PLAIN);
    use_expression("sampler Picture;", "tex2D(Picture, 0.5)");
    efg_bind_texture(rig.device, 0, ramp);
    efg_set_sampler_state(rig.device, 0, EFG_SAMP_MAGFILTER, EFG_FILTER_LINEAR);
    efg_set_sampler_state(rig.device, 0, EFG_SAMP_SRGBTEXTURE, true);
    draw_quad();
    float grey = rig_has(EFG_FEATURE_SRGB) ? 0.5f : 0.214f;
    assert_color(read_pixel(surface_of(rig.target), 0, 0), RGBA(grey, grey, grey, 0.5f), 0.006f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {RIG_TEST(writes_reach_later_draws_alone),
                                       RIG_TEST(compressed_textures_are_written_by_the_block),
                                       RIG_TEST(cube_faces_lie_as_in_direct3d),
                                       RIG_TEST(volumes_have_slices_and_levels),
                                       RIG_TEST(faces_slices_and_levels_are_targets),
                                       RIG_TEST(vertex_shaders_sample_their_own_units),
                                       RIG_TEST(a_missing_or_unfitting_texture_reads_as_black),
                                       RIG_TEST(depth_textures_compare),
                                       RIG_TEST(depth_is_sampled_copied_and_read),
                                       RIG_TEST(a_target_that_is_sampled_is_copied_before_each_draw),
                                       RIG_TEST(levels_are_made_again_after_each_change),
                                       RIG_TEST(levels_are_whole_as_soon_as_they_are_read),
                                       RIG_TEST(copies_stretch_and_convert),
                                       RIG_TEST(samples_are_resolved_when_they_are_needed),
                                       RIG_TEST(targets_must_go_together),
                                       RIG_TEST(bad_textures_are_refused),
                                       RIG_TEST(srgb_is_linear_where_the_device_converts)};
    return RUN_ON_EACH_DEVICE(tests);
}
