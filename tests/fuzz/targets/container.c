/* An fx_2_0 binary: bare, behind XNA's header, or in an .xnb.
 *
 * A change to compressed bytes seldom gives a whole effect of the stated size. So an uncompressed .xnb whose platform
 * letter, which the reader ignores, is one of the two below is compressed here first. */
#include "fuzz/effects.h"

#include "d3d9/container/format.h"
#include "d3d9/container/xnb.h"
#include "support/compress.h"
#include "support/test.h"

#include <effigy/bytecode.h>

enum { PLATFORM_AT = 3, WANTS_LZ4 = '4', WANTS_LZX = 'Z' };

typedef struct Packing {
    const Input *input;
    bool accepted;
} Packing;

static void try_compressed(Job *job, void *data)
{
    Packing *packing = data;
    Input input = *packing->input;
    Buffer file =
        xnb_compressed(&job->scratch, input.data, input.size, input.data[PLATFORM_AT] == WANTS_LZ4 ? XNB_LZ4 : XNB_LZX);
    input.data = file.data;
    input.size = file.size;
    packing->accepted = load_and_use(&input);
}

bool try_input(const Input *input)
{
    if (input->size < XNB_HEADER_SIZE)
        return load_and_use(input);
    Reader start = {.data = (const unsigned char *)input->data, .size = input->size};
    uint32_t tag = read_u32(&start);
    if (!is_xnb(start.data, start.size))
        return tag == EFFECT_TAG || tag == XNA_HEADER_TAG ? load_and_use(input) : refuse_format(input);
    if (input->data[PLATFORM_AT] != WANTS_LZ4 && input->data[PLATFORM_AT] != WANTS_LZX)
        return load_and_use(input);
    Packing packing = {input, false};
    job_run(&(Job){0}, try_compressed, &packing);
    return packing.accepted;
}

/* Between them, each kind of value, state and resource. */
static const char *const SOURCES[] = {
    "shared float2x3 M : WORLD <string S = \"s\";> = {1, 2, 3, 4, 5, 6}; struct { bool b; int2 n[2]; } L;\n"
    "texture T; sampler P[2] = {sampler_state { Texture = <T>; }, sampler_state { MaxAnisotropy = (L.n[1].x); }};\n"
    "technique A <int N = 1;> { pass B { Sampler[1] = (P[1]); VertexShaderConstant[4] = (M); ZEnable = true; } }",
    "int I; float4 f(float4 t : COLOR) : COLOR { return t * sin(I); } PixelShader A[2] = {compile ps_2_0 f(), NULL};\n"
    "technique { pass { PixelShader = (A[I]); VertexShader = asm { vs_1_1 mov oPos, v0 }; } }"};

static void give_wrapped(Job *job, void *data)
{
    TakeSample *take = *(TakeSample **)data;
    efg_effect *effect = sample_effect("float F = 1; technique { pass { FogEnd = 2; } }");
    efg_blob xnb;
    assert_true(efg_write_xnb(effect, NULL, &xnb, NULL));
    take(xnb.data, xnb.size);
    for (int flag = XNB_LZ4; flag <= XNB_LZX; flag *= 2) {
        Buffer file = xnb_compressed(&job->scratch, xnb.data, xnb.size, flag);
        take(file.data, file.size);
    }
    for (int i = 0; i < 2; i++) {
        xnb.data[PLATFORM_AT] = i ? WANTS_LZX : WANTS_LZ4;
        take(xnb.data, xnb.size);
    }
    efg_blob_free(&xnb);
    efg_effect_free(effect);
}

void give_samples(TakeSample *take)
{
    for (int i = 0; i < COUNT_OF(SOURCES); i++) {
        efg_effect *effect = sample_effect(SOURCES[i]);
        efg_blob binary;
        assert_true(efg_write_fxb(effect, NULL, &binary, NULL));
        take(binary.data, binary.size);
        efg_blob_free(&binary);
        efg_effect_free(effect);
    }
    assert_job_succeeds(give_wrapped, (void *)&take);
}
