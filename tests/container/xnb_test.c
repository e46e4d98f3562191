/* XNA's wrappings, their compression, and what is said of files that are something else. */
#include "binaries.h"
#include "support/compress.h"

#include "d3d9/container/codes.h"
#include "d3d9/container/decompress.h"

#include <stdio.h>

enum { EFFECT_LENGTH_AT = 164, XNA_HEADER_AT = 168 };

static const char SPRITE[] = "texture Picture; sampler Sprite : register(s0);\n"
                             "sampler Noise : register(s1) = sampler_state { Texture = <Picture>; AddressU = Wrap; };\n"
                             "sampler Mask : register(s2) = sampler_state { Texture = <Picture>; };\n"
                             "float4 f(float2 t : TEXCOORD) : COLOR\n"
                             "{ return tex2D(Sprite, t) * tex2D(Noise, t) * tex2D(Mask, t); }\n"
                             "technique { pass { PixelShader = compile ps_2_0 f(); }\n"
                             "            pass { SrcBlend = One; CCW_StencilPass = Keep; } }";

static efg_blob xnb_of(const char *source)
{
    efg_effect *effect = load_text(source);
    efg_blob xnb = as_xnb(effect);
    efg_effect_free(effect);
    return xnb;
}

static void assert_loads_as_sprite(const void *data, size_t size)
{
    efg_effect *effect = load_bytes(data, size);
    assert_int_equal(efg_describe_shader(efg_shader_at(effect, 0)).samplers, 3);
    efg_effect_free(effect);
}

TEST(writes_what_xna_does)
{
    efg_blob xnb = xnb_of(SPRITE);
    assert_memory_equal(xnb.data, "XNBw\5\1", 6);
    assert_int_equal(word_at(&xnb, 6), xnb.size);
    assert_memory_equal(xnb.data + XNB_HEADER_SIZE, "\1\x91\1Microsoft.Xna.Framework.Content.EffectReader, ", 49);
    assert_memory_equal(xnb.data + EFFECT_LENGTH_AT - 6, "\0\0\0\0\0\1", 6);
    assert_int_equal(word_at(&xnb, EFFECT_LENGTH_AT), xnb.size - XNA_HEADER_AT);
    static const uint32_t WORDS[] = {0xBCF00BCF, 24, 8 << 1, 1 << 1 | 1 << 2, 1 | 2, 0, 0xFEFF0901};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        assert_int_equal(word_at(&xnb, XNA_HEADER_AT + 4 * i), WORDS[i]);
    assert_loads_as_sprite(xnb.data, xnb.size);
    assert_loads_as_sprite(xnb.data + XNA_HEADER_AT, xnb.size - XNA_HEADER_AT);
    efg_blob_free(&xnb);
}

JOB_TEST(reads_compressed_files_and_survives_their_damage)
{
    efg_blob xnb = xnb_of(SPRITE);
    for (int flag = XNB_LZ4; flag <= XNB_LZX; flag *= 2) {
        Buffer file = xnb_compressed(&job->scratch, xnb.data, xnb.size, flag);
        assert_loads_as_sprite(file.data, file.size);
        for (size_t size = 5; size < file.size; size++)
            assert_refused(file.data, size, CODE_DAMAGED, "cut short");
        for (size_t bit = XNB_HEADER_SIZE * 8; bit < file.size * 8; bit += 3) {
            ((uint8_t *)file.data)[bit / 8] ^= 1U << bit % 8;
            efg_effect_free(efg_effect_load_memory(file.data, file.size, NULL, NULL, NULL));
            ((uint8_t *)file.data)[bit / 8] ^= 1U << bit % 8;
        }
        buffer_patch_u32(&file, XNB_HEADER_SIZE, 0xF0000000);
        assert_refused(file.data, file.size, CODE_LIMIT, "would expand");
    }
    efg_blob_free(&xnb);
}

/* Noise, runs, and copies from near and far. */
static char *repetitive_bytes(Arena *arena, size_t size)
{
    uint64_t seed = 1;
    char *data = NEW_ARRAY(arena, char, size);
    for (size_t at = 0; at < size;) {
        size_t distance = random_below(&seed, 2) ? 1 + random_below(&seed, 64) : 64 + 508 * random_below(&seed, 128);
        bool copies = distance <= at && random_below(&seed, 3);
        for (int length = random_below(&seed, 1 << random_below(&seed, 10)); length >= 0 && at < size; length--, at++)
            data[at] = (char)(copies ? (uint32_t)data[at - distance] : random_next(&seed));
    }
    return data;
}

JOB_TEST(decompresses_across_frames_and_blocks)
{
    enum { SIZE = 100001 };
    static const size_t BLOCK_SIZES[] = {0, 4097, 32768, 45000}; /* 0 for LZ4 */
    const char *plain = repetitive_bytes(&job->scratch, SIZE);
    for (int i = 0; i < COUNT_OF(BLOCK_SIZES); i++) {
        Buffer packed = {.arena = &job->scratch}, bytes = packed;
        if (BLOCK_SIZES[i])
            lzx_compress(&packed, plain, SIZE, BLOCK_SIZES[i]);
        else
            lz4_compress(&packed, plain, SIZE);
        Reader reader = {job, (const unsigned char *)packed.data, packed.size, .what = "the data"};
        (BLOCK_SIZES[i] ? lzx_decompress : lz4_decompress)(&reader, SIZE, &bytes);
        assert_true(bytes.size == SIZE && reader_left(&reader) == 0);
        assert_memory_equal(bytes.data, plain, SIZE);
    }
}

TEST(names_other_formats)
{
    assert_refused("MGFX\x0A\0\0\0", 8, CODE_OTHER_FORMAT, "MonoGame");
    assert_refused("DXBC\1\2\3\4", 8, CODE_OTHER_FORMAT, "Direct3D 10");
    assert_refused("\x01\x20\xFF\xFE\0\0\0\0", 8, CODE_OTHER_FORMAT, "fx_5_0");
    efg_blob xnb = xnb_of(SPRITE);
    set_word(&xnb, XNA_HEADER_AT, 0x5846474D);
    assert_refused(xnb.data, xnb.size, CODE_OTHER_FORMAT, "MonoGame");
    *strstr(xnb.data + XNB_HEADER_SIZE, "EffectReader") = 'A';
    assert_refused(xnb.data, xnb.size, CODE_OTHER_FORMAT, "holds no effect: its asset is for AffectReader");
    efg_blob_free(&xnb);
}

/* With a null `part`, there must be no warning. */
static void assert_warns(const char *declarations, const char *states, const char *part)
{
    char source[512];
    snprintf(source, sizeof source, "float4 f() : COLOR { return 1; } int N; %s technique { pass { %s } }",
             declarations, states);
    efg_effect *effect = load_text(source);
    efg_log log = {0};
    efg_blob xnb;
    assert_true(efg_write_xnb(effect, NULL, &xnb, &log));
    assert_int_equal(log.count, part != NULL);
    if (part) {
        assert_int_equal(log.messages[0].code, CODE_FNA_REFUSES);
        assert_contains(log.messages[0].text, part);
    }
    efg_blob_free(&xnb);
    efg_log_free(&log);
    efg_effect_free(effect);
}

TEST(warns_of_what_fna_refuses)
{
    const char *pair = "PixelShader P[2] = {compile ps_2_0 f(), compile ps_3_0 f()};";
    assert_warns(pair, "PixelShader = (P[N]); CullMode = None; ZFunc = Less; ColorWriteEnable1 = 3;", NULL);
    assert_warns(pair, "PixelShader = (P[1]);", NULL);
    assert_warns("PixelShader P = compile ps_2_0 f();", "PixelShader = (P);", "by name");
    assert_warns("PixelShader P;", "", "NULL");
    assert_warns("struct A { float x; }; struct B { A a; }; B Nested;", "", "holds a struct");
    assert_warns("", "AlphaTestEnable = true;", "AlphaTestEnable: FNA has no such state");
    assert_warns("sampler S = sampler_state { BorderColor = 0; };", "", "BorderColor");
    assert_warns("", "StencilRef = (N);", "does not compute");
    assert_warns("", "VertexShader = asm { vs_1_1\n dcl_position v0\n mov a0.x, v0.x\n mov oPos, c[a0.x + 1] };",
                 "indexes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_what_xna_does),
        cmocka_unit_test(reads_compressed_files_and_survives_their_damage),
        cmocka_unit_test(decompresses_across_frames_and_blocks),
        cmocka_unit_test(names_other_formats),
        cmocka_unit_test(warns_of_what_fna_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
