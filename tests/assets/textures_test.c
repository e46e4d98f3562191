/* Textures that effects ask for: annotations, the search for files, and texture shaders. */
#include "support/test.h"

#include <effigy/assets.h>
#include <stdio.h>

static efg_instance *instance_of(const char *declarations, const efg_load_options *options)
{
    char source[2048];
    snprintf(source, sizeof source, "%s\ntechnique { pass {} }", declarations);
    efg_log log = {0};
    efg_effect *effect = efg_effect_load(scratch_file("main/effect.fx", source), options, &log);
    if (!effect)
        fail_msg("%s", efg_log_text(&log));
    efg_instance *instance = efg_instance_create(effect);
    efg_effect_free(effect);
    efg_log_free(&log);
    return instance;
}

static efg_param param_of(const efg_instance *instance, const char *name)
{
    return efg_find_param(efg_instance_effect(instance), name);
}

static efg_bitmap bitmap_for(const efg_instance *instance, const char *name)
{
    efg_log log = {0};
    efg_bitmap bitmap;
    if (!efg_bitmap_for_param(instance, param_of(instance, name), NULL, &bitmap, &log))
        fail_msg("%s", efg_log_text(&log));
    efg_log_free(&log);
    return bitmap;
}

static void assert_refused(const efg_instance *instance, const char *name, const char *text)
{
    efg_log log = {0};
    efg_bitmap bitmap;
    assert_false(efg_bitmap_for_param(instance, param_of(instance, name), NULL, &bitmap, &log));
    assert_null(bitmap.image.data);
    assert_contains(efg_log_text(&log), text);
    efg_log_free(&log);
}

static void assert_texel(const efg_bitmap *bitmap, int face, int level, int index, const float expected[4])
{
    const float *texel = (const float *)efg_image_level(&bitmap->image, face, level).data + 4 * (size_t)index;
    for (int i = 0; i < 4; i++)
        assert_float_equal(texel[i], expected[i], 1e-6);
}

TEST(annotations_describe_a_texture)
{
    efg_instance *instance = instance_of(
        "texture A < string resourcename = \"a.dds\"; string ResourceType = \"Cube\"; int MipLevels = 0; >;"
        "texture B < string function = \"f\"; float3 Dimensions = {4, 8, 2}; string TextureType = \"VOLUME\";"
        "            string Format = \"d3dfmt_q8w8v8u8\"; int Levels = 2; >;"
        "texture C < int width = 3, height = 5; string Format = \"fine\"; >; float D < string Name = \"d\"; >;"
        "sampler S = sampler_state { Texture = <C>; }; float4 look() : COLOR { return tex3D(S, 0); }"
        "technique { pass { PixelShader = compile ps_2_0 look(); } }",
        NULL);
    const efg_effect *effect = efg_instance_effect(instance);
    efg_texture_source a = efg_describe_texture_source(effect, param_of(instance, "A"));
    assert_string_equal(a.file, "a.dds");
    assert_true(!a.function && a.image.kind == EFG_TEXTURE_CUBE && a.image.levels == EFG_ALL_LEVELS);
    efg_image b = efg_describe_texture_source(effect, param_of(instance, "B")).image;
    assert_true(b.kind == EFG_TEXTURE_VOLUME && b.format == EFG_FORMAT_Q8W8V8U8);
    assert_true(b.width == 4 && b.height == 8 && b.depth == 2 && b.levels == 2);
    efg_texture_source c = efg_describe_texture_source(effect, param_of(instance, "C"));
    assert_true(c.image.kind == EFG_TEXTURE_VOLUME && c.image.width == 3 && c.image.height == 5 && !c.image.levels);
    assert_string_equal(c.unknown_format, "fine");
    assert_null(efg_describe_texture_source(effect, param_of(instance, "D")).file);
    efg_instance_free(instance);
}

TEST(files_are_found_as_includes_are)
{
    static const char *const FILES[] = {"main/parts/a.pgm", "main/a.pgm", "main/Art/B.pgm", "more/art/b.pgm",
                                        "more/c.pgm"};
    for (int i = 0; i < COUNT_OF(FILES); i++)
        scratch_file(FILES[i], (char[]){'P', '5', ' ', '1', ' ', '1', ' ', '2', '5', '5', '\n', (char)('0' + i), 0});
    scratch_file("main/parts/part.fxh", "texture A < string File = \"a.pgm\"; >;\n"
                                        "texture B < string Name = \"art\\\\b.PGM\"; >;\n"
                                        "texture C < string ResourceName = \"c.pgm\"; >;\n"
                                        "texture D < string ResourceName = \"d.pgm\"; >;\n");
    efg_instance *instance = instance_of(
        "#include \"parts/part.fxh\"",
        &(efg_load_options){.include_folders = (const char *[]){scratch_path("more")}, .include_folder_count = 1});
    for (int i = 0; i < 3; i++) {
        efg_bitmap bitmap = bitmap_for(instance, (char[]){(char)('A' + i), 0});
        assert_int_equal(*(const char *)bitmap.image.data, '0' + 2 * i);
        efg_bitmap_free(&bitmap);
    }
    assert_refused(instance, "D", "part.fxh(4,");
    assert_refused(instance, "D", "cannot find 'd.pgm'");
    efg_instance_free(instance);
}

#define WHERE \
    "float4 where(float3 at : POSITION, float3 size : PSIZE) : COLOR { return float4(at, dot(size, float3(1, 10, " \
    "100))); }"
#define FLOATS "string Function = \"where\"; string Format = \"A32B32G32R32F\";"

TEST(a_function_gets_the_middle_and_size_of_each_texel)
{
    efg_instance *instance = instance_of(WHERE "texture Flat < " FLOATS " float2 Dimensions = {4, 2}; >;"
                                               "texture3D Volume < " FLOATS " float3 Dimensions = {1, 2, 4}; >;"
                                               "textureCUBE Cube < " FLOATS " int Width = 2; >;",
                                         NULL);
    efg_bitmap flat = bitmap_for(instance, "Flat"), volume = bitmap_for(instance, "Volume");
    assert_int_equal(flat.image.levels, 3);
    assert_texel(&flat, 0, 0, 6, (float[]){0.625F, 0.75F, 0, 0.25F + 5});
    assert_texel(&flat, 0, 1, 1, (float[]){0.75F, 0.5F, 0, 0.5F + 10});
    assert_texel(&volume, 0, 0, 5, (float[]){0.5F, 0.75F, 0.625F, 1 + 5 + 25});
    assert_texel(&volume, 0, 1, 1, (float[]){0.5F, 0.5F, 0.75F, 1 + 10 + 50});

    /* The top right texel of each face, from Direct3D's table of cube coordinates. */
    static const float CORNERS[6][4] = {{1, 0.5F, -0.5F, 110}, {-1, 0.5F, 0.5F, 110}, {0.5F, 1, -0.5F, 101},
                                        {0.5F, -1, 0.5F, 101}, {0.5F, 0.5F, 1, 11},   {-0.5F, 0.5F, -1, 11}};
    efg_bitmap cube = bitmap_for(instance, "Cube");
    for (int face = 0; face < 6; face++)
        assert_texel(&cube, face, 0, 1, CORNERS[face]);
    efg_bitmap_free(&flat);
    efg_bitmap_free(&volume);
    efg_bitmap_free(&cube);
    efg_instance_free(instance);
}

TEST(a_function_has_the_macros_files_and_values_of_its_effect)
{
    scratch_file("main/Part.fxh", "float Gain = 1; float4 where() : COLOR { return Gain * BASE; }");
    efg_instance *instance =
        instance_of("#include \"PART.fxh\"\ntexture T < " FLOATS " >; texture Bytes < string function = \"where\"; >;",
                    &(efg_load_options){.defines = (const char *[]){"BASE=0.1"}, .define_count = 1});
    remove(scratch_path("main/Part.fxh"));
    efg_set_float(instance, param_of(instance, "Gain"), 2);
    efg_bitmap floats = bitmap_for(instance, "T"), bytes = bitmap_for(instance, "Bytes");
    assert_texel(&floats, 0, 0, 0, (float[]){0.2F, 0.2F, 0.2F, 0.2F});
    assert_true(bytes.image.width == 64 && bytes.image.height == 64 && bytes.image.levels == 7);
    assert_memory_equal(efg_image_level(&bytes.image, 0, 6).data, "\x33\x33\x33\x33", 4);
    efg_bitmap_free(&floats);
    efg_bitmap_free(&bytes);
    efg_instance_free(instance);
}

TEST(an_effect_may_itself_be_the_texture_shader)
{
    const efg_image shape = {.format = EFG_FORMAT_A32B32G32R32F, .width = 2, .height = 1};
    efg_instance *shader = instance_of(WHERE, &(efg_load_options){.profile = "tx_1_0", .entry = "where"});
    efg_instance *other = instance_of(WHERE, NULL);
    efg_bitmap bitmap;
    assert_true(efg_bitmap_fill(efg_defaults(efg_instance_effect(shader)), NULL, &shape, NULL, &bitmap, NULL));
    assert_texel(&bitmap, 0, 0, 1, (float[]){0.75F, 0.5F, 0, 0.5F + 10});
    efg_bitmap_free(&bitmap);
    assert_false(efg_bitmap_fill(other, NULL, &shape, NULL, &bitmap, NULL));
    efg_instance_free(shader);
    efg_instance_free(other);
}

TEST(faults_of_a_function_are_explained)
{
    efg_instance *instance = instance_of(
        WHERE "float4 spin(float2 at : POSITION) : COLOR { float n = at.x; [loop] while (n > 0) n += 1; return n; }"
              "float4 slow(float2 at : POSITION) : COLOR { float n = at.x; [loop] while (n < 1000) n += 1; return n; }"
              "texture Slow < string Function = \"slow\"; int2 Dimensions = 2048; >;"
              "texture Missing < string Function = \"absent\"; >; texture Endless < string Function = \"spin\"; >;"
              "texture Negative < " FLOATS " int Width = -1; >; texture3D Huge < " FLOATS " int3 Dimensions = 9000; >;",
        NULL);
    assert_refused(instance, "Missing", "'absent'");
    assert_refused(instance, "Endless", "loop");
    assert_refused(instance, "Negative", "cannot fill -1x64");
    assert_refused(instance, "Huge", "limit of 16777216 texels");
    assert_refused(instance, "Slow", "limit of 536870912 steps");
    efg_instance_free(instance);
}

TEST(filling_survives_each_failed_allocation)
{
    efg_instance *instance = instance_of(WHERE "texture T < " FLOATS " int2 Dimensions = 2; >;", NULL);
    bool filled = false;
    for (int allowed = 0; !filled; allowed++) {
        Budget budget = {.left = allowed};
        efg_bitmap bitmap;
        filled = efg_bitmap_for_param(instance, param_of(instance, "T"),
                                      &(efg_image_options){.allocator = budget_allocator(&budget)}, &bitmap, NULL);
        assert_int_equal(budget.held, filled);
        efg_bitmap_free(&bitmap);
    }
    efg_instance_free(instance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(annotations_describe_a_texture),
        cmocka_unit_test(files_are_found_as_includes_are),
        cmocka_unit_test(a_function_gets_the_middle_and_size_of_each_texel),
        cmocka_unit_test(a_function_has_the_macros_files_and_values_of_its_effect),
        cmocka_unit_test(an_effect_may_itself_be_the_texture_shader),
        cmocka_unit_test(faults_of_a_function_are_explained),
        cmocka_unit_test(filling_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
