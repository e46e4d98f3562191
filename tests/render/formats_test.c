/* Every pixel format, from its bits to its colour: converted in memory, sampled, and read back. */
#include "rig.h"

#include <math.h>

typedef struct Sample {
    efg_format format;
    uint64_t bits[2]; /* of a pixel, or of a block whose first pixel has the colour */
    Color color;
} Sample;

/* Red and blue as ends, and choice 2 throughout. Read in the other order they make a block that has clear pixels. */
#define RED_TO_BLUE 0xAAAAAAAA001FF800
#define BLUE_TO_RED 0xAAAAAAAAF800001F

/* clang-format off */
static const Sample SAMPLES[] = {
    {EFG_FORMAT_R8G8B8,        {0x336699},             {{0.2f, 0.4f, 0.6f, 1}}},
    {EFG_FORMAT_A8R8G8B8,      {0xCC336699},           {{0.2f, 0.4f, 0.6f, 0.8f}}},
    {EFG_FORMAT_X8R8G8B8,      {0x00336699},           {{0.2f, 0.4f, 0.6f, 1}}},
    {EFG_FORMAT_A8B8G8R8,      {0xCC336699},           {{0.6f, 0.4f, 0.2f, 0.8f}}},
    {EFG_FORMAT_X8B8G8R8,      {0x00336699},           {{0.6f, 0.4f, 0.2f, 1}}},
    {EFG_FORMAT_R5G6B5,        {3 << 11 | 21 << 5 | 30}, {{3 / 31.f, 21 / 63.f, 30 / 31.f, 1}}},
    {EFG_FORMAT_X1R5G5B5,      {3 << 10 | 21 << 5 | 30}, {{3 / 31.f, 21 / 31.f, 30 / 31.f, 1}}},
    {EFG_FORMAT_A1R5G5B5,      {3 << 10 | 21 << 5 | 30}, {{3 / 31.f, 21 / 31.f, 30 / 31.f, 0}}},
    {EFG_FORMAT_A4R4G4B4,      {0xC369},               {{0.2f, 0.4f, 0.6f, 0.8f}}},
    {EFG_FORMAT_X4R4G4B4,      {0x0369},               {{0.2f, 0.4f, 0.6f, 1}}},
    {EFG_FORMAT_R3G3B2,        {1 << 5 | 5 << 2 | 2},  {{1 / 7.f, 5 / 7.f, 2 / 3.f, 1}}},
    {EFG_FORMAT_A8R3G3B2,      {0x3300 | 7 << 5 | 1},  {{1, 0, 1 / 3.f, 0.2f}}},
    {EFG_FORMAT_A2B10G10R10,   {1U << 30 | 1023 << 20 | 341}, {{1 / 3.f, 0, 1, 1 / 3.f}}},
    {EFG_FORMAT_A2R10G10B10,   {2U << 30 | 1023 << 20 | 341}, {{1, 0, 1 / 3.f, 2 / 3.f}}},
    {EFG_FORMAT_G16R16,        {0x66663333},           {{0.2f, 0.4f, 1, 1}}},
    {EFG_FORMAT_A16B16G16R16,  {0xCCCC999966663333},   {{0.2f, 0.4f, 0.6f, 0.8f}}},
    {EFG_FORMAT_A8,            {0x33},                 {{0, 0, 0, 0.2f}}},
    {EFG_FORMAT_L8,            {0x33},                 {{0.2f, 0.2f, 0.2f, 1}}},
    {EFG_FORMAT_A8L8,          {0xCC33},               {{0.2f, 0.2f, 0.2f, 0.8f}}},
    {EFG_FORMAT_A4L4,          {0xC3},                 {{0.2f, 0.2f, 0.2f, 0.8f}}},
    {EFG_FORMAT_L16,           {0x6666},               {{0.4f, 0.4f, 0.4f, 1}}},
    {EFG_FORMAT_V8U8,          {0x8140},               {{64 / 127.f, -1, 1, 1}}},
    {EFG_FORMAT_L6V5U5,        {21 << 10 | 29 << 5 | 6}, {{0.4f, -0.2f, 1 / 3.f, 1}}},
    {EFG_FORMAT_X8L8V8U8,      {0x00CCC07F},           {{1, -64 / 127.f, 0.8f, 1}}},
    {EFG_FORMAT_Q8W8V8U8,      {0x81007FC0},           {{-64 / 127.f, 1, 0, -1}}},
    {EFG_FORMAT_V16U16,        {0x7FFFC000},           {{-0.5f, 1, 1, 1}}},
    {EFG_FORMAT_A2W10V10U10,   {1U << 30 | 513 << 20 | 511}, {{1, 0, -1, 1 / 3.f}}},
    {EFG_FORMAT_Q16W16V16U16,  {0x800100007FFFC000},   {{-0.5f, 1, 0, -1}}},
    {EFG_FORMAT_R16F,          {0xC100},               {{-2.5f, 1, 1, 1}}},
    {EFG_FORMAT_G16R16F,       {0x3400C100},           {{-2.5f, 0.25f, 1, 1}}},
    {EFG_FORMAT_A16B16G16R16F, {0x000056403400C100},   {{-2.5f, 0.25f, 100, 0}}},
    {EFG_FORMAT_R32F,          {0xC0200000},           {{-2.5f, 1, 1, 1}}},
    {EFG_FORMAT_G32R32F,       {0x3E800000C0200000},   {{-2.5f, 0.25f, 1, 1}}},
    {EFG_FORMAT_A32B32G32R32F, {0x3E800000C0200000, 0x42C80000}, {{-2.5f, 0.25f, 100, 0}}},
    {EFG_FORMAT_DXT1,          {RED_TO_BLUE},          {{2 / 3.f, 0, 1 / 3.f, 1}}},
    {EFG_FORMAT_DXT1,          {BLUE_TO_RED},          {{0.5f, 0, 0.5f, 1}}},
    {EFG_FORMAT_DXT1,          {BLUE_TO_RED | 3ULL << 32}, {{0, 0, 0, 0}}},
    {EFG_FORMAT_DXT2,          {0xF3, RED_TO_BLUE},    {{2 / 3.f, 0, 1 / 3.f, 0.2f}}},
    {EFG_FORMAT_DXT3,          {0xF3, BLUE_TO_RED},    {{1 / 3.f, 0, 2 / 3.f, 0.2f}}},
    {EFG_FORMAT_DXT4,          {0x0300FF, RED_TO_BLUE}, {{2 / 3.f, 0, 1 / 3.f, 5 / 7.f}}},
    {EFG_FORMAT_DXT5,          {0x03FF00, RED_TO_BLUE}, {{2 / 3.f, 0, 1 / 3.f, 0.4f}}},
    {EFG_FORMAT_DXT5,          {0x072010, RED_TO_BLUE}, {{2 / 3.f, 0, 1 / 3.f, 1}}},
    {EFG_FORMAT_ATI1,          {0x013300},             {{0.2f, 1, 1, 1}}},
    {EFG_FORMAT_ATI2,          {0x33, 0xCC},           {{0.8f, 0.2f, 1, 1}}},
};
/* clang-format on */

static efg_image one_pixel(const Sample *sample)
{
    return (efg_image){.format = sample->format, .width = 1, .height = 1, .data = sample->bits};
}

static efg_format_info describe(efg_format format)
{
    efg_format_info info;
    assert_true(efg_describe_format(format, &info));
    return info;
}

TEST(every_color_format_has_a_sample)
{
    for (int i = 0; efg_format_at(i); i++) {
        bool found = describe(efg_format_at(i)).is_depth;
        for (int j = 0; j < COUNT_OF(SAMPLES); j++)
            found |= SAMPLES[j].format == efg_format_at(i);
        assert_true(found);
    }
}

TEST(formats_convert_both_ways)
{
    for (const Sample *sample = SAMPLES; sample < SAMPLES + COUNT_OF(SAMPLES); sample++) {
        Color color;
        uint64_t bits[2] = {0};
        efg_image image = one_pixel(sample);
        assert_true(efg_convert_pixels(&image, EFG_FORMAT_A32B32G32R32F, color.at));
        assert_color(color, sample->color,
                     describe(sample->format).block_size > 1 ? 0.002f : 0.0001f); /* blocks give bytes */
        image = (efg_image){.format = EFG_FORMAT_A32B32G32R32F, .width = 1, .height = 1, .data = color.at};
        bool compressed = describe(sample->format).block_size > 1;
        assert_int_equal(efg_convert_pixels(&image, sample->format, bits), !compressed);
        if (!compressed)
            assert_memory_equal(bits, sample->bits, sizeof bits);
    }
}

TEST(formats_are_sampled_and_read_back)
{
    use_expression("sampler Picture;", "tex2D(Picture, 0)");
    for (const Sample *sample = SAMPLES; sample < SAMPLES + COUNT_OF(SAMPLES); sample++) {
        /* Hardware is free to round a block's colours coarsely. */
        float tolerance = describe(sample->format).block_size > 1 ? 0.03f : 0.002f;
        efg_texture *texture = make_texture(one_pixel(sample), (efg_texture_options){0});
        efg_bind_texture(rig.device, 0, texture);
        draw_quad();
        assert_color(read_pixel(surface_of(rig.target), 0, 0), sample->color, tolerance);
        assert_color(read_pixel(surface_of(texture), 0, 0), sample->color, tolerance);
        efg_texture_destroy(texture);
    }
}

TEST(targets_keep_only_their_channels)
{
    static const struct {
        efg_format format;
        uint32_t needs;
        Color color;
    } TARGETS[] = {{EFG_FORMAT_X8R8G8B8, 0, {{0.2f, 0.4f, 0.6f, 1}}},
                   {EFG_FORMAT_A8, 0, {{0, 0, 0, 1 / 3.f}}},
                   {EFG_FORMAT_L8, 0, {{0.2f, 0.2f, 0.2f, 1}}},
                   {EFG_FORMAT_A2R10G10B10, 0, {{0.2f, 0.4f, 0.6f, 1 / 3.f}}},
                   {EFG_FORMAT_G16R16, EFG_FEATURE_16_BIT_FORMATS, {{0.2f, 0.4f, 1, 1}}},
                   {EFG_FORMAT_G16R16F, 0, {{0.2f, 0.4f, 1, 1}}},
                   {EFG_FORMAT_R32F, 0, {{0.2f, 1, 1, 1}}}};
    use_expression("", "float4(0.2, 0.4, 0.6, 1.0 / 3)");
    for (int i = 0; i < COUNT_OF(TARGETS); i++) {
        efg_image image = {.format = TARGETS[i].format, .width = 2, .height = 2};
        efg_texture *target = efg_texture_create(rig.device, &image, &(efg_texture_options){.target = true});
        if (TARGETS[i].needs && !rig_has(TARGETS[i].needs)) {
            assert_refused(target, describe(image.format).name);
            continue;
        }
        set_target(target, NULL);
        draw_quad();
        assert_pixel(target, 1, 1, TARGETS[i].color);
    }
}

TEST(halves_round_to_the_nearest)
{
    const float values[] = {65504, 65520, 0x1p-24f, 0x1p-26f, 1 + 0x1p-11f, 1 + 0x3p-11f, 2 - 0x1p-12f, -INFINITY};
    const uint16_t expected[] = {0x7BFF, 0x7C00, 0x0001, 0, 0x3C00, 0x3C02, 0x4000, 0xFC00};
    uint16_t halves[COUNT_OF(values)];
    efg_image image = {.format = EFG_FORMAT_R32F, .width = COUNT_OF(values), .height = 1, .data = values};
    assert_true(efg_convert_pixels(&image, EFG_FORMAT_R16F, halves));
    assert_memory_equal(halves, expected, sizeof expected);
}

TEST(images_lie_as_in_dds_files)
{
    static const char PIXELS[6 * (32 + 8 + 8 + 8)];
    efg_image cube = {EFG_TEXTURE_CUBE, EFG_FORMAT_DXT1, 8, 8, 0, EFG_ALL_LEVELS, PIXELS};
    assert_int_equal(efg_image_size(&cube), sizeof PIXELS);
    assert_ptr_equal(efg_image_level(&cube, 2, 2).data, PIXELS + 2 * 56 + 40);
    assert_int_equal(efg_image_size(&(efg_image){EFG_TEXTURE_VOLUME, EFG_FORMAT_R8G8B8, 3, 1, 4, 3, NULL}), 36 + 6 + 3);
    assert_int_equal(efg_image_size(&(efg_image){EFG_TEXTURE_CUBE, 0, 2, 4, 0, 0, NULL}), 0);
    assert_int_equal(efg_image_size(&(efg_image){EFG_TEXTURE_2D, 0, 2, 2, 0, 3, NULL}), 0);
    assert_int_equal(efg_image_size(&(efg_image){EFG_TEXTURE_2D, 0, -1, 2, 0, 0, NULL}), 0);
    assert_int_equal(describe(EFG_FORMAT_R5G6B5).masks[1], 0x07E0);
}

int main(void)
{
    const struct CMUnitTest in_memory[] = {
        cmocka_unit_test(every_color_format_has_a_sample), cmocka_unit_test(formats_convert_both_ways),
        cmocka_unit_test(halves_round_to_the_nearest), cmocka_unit_test(images_lie_as_in_dds_files)};
    const struct CMUnitTest drawn[] = {RIG_TEST(formats_are_sampled_and_read_back),
                                       RIG_TEST(targets_keep_only_their_channels)};
    return cmocka_run_group_tests(in_memory, NULL, NULL) | RUN_ON_EACH_DEVICE(drawn);
}
