/* HLSL source, as an effect or as a single shader. */
#include "base/arena.h"
#include "fuzz/effects.h"

/* The size of the input chooses the options, so that every byte of it is source. */
static efg_load_options options_for(const Input *input)
{
    static const char *const PROFILES[] = {"ps_3_0", "vs_3_0", "ps_2_0", "vs_1_1", "tx_1_0"}, *const NO_FOLDERS[] = {
                                                                                                  NULL};
    size_t size = input->size;
    return (efg_load_options){.profile = size % 8 == 1 ? PROFILES[size % COUNT_OF(PROFILES)] : NULL,
                              .entry = "shade",
                              .row_major = size % 7 == 0,
                              .no_optimization = size % 4 == 0,
                              .watch_variables = size % 3 == 0,
                              .reader = {.folders = NO_FOLDERS},
                              .allocator = input->allocator};
}

bool try_input(const Input *input)
{
    efg_load_options options = options_for(input);
    efg_effect *effect = efg_effect_load_memory(input->data, input->size, "input.fx", &options, input->log);
    if (!effect)
        return false;
    use_effect(effect, input->log);
    efg_effect_free(effect);
    return true;
}

/* Pads the source with spaces to a size that leaves `remainder` from 120, which settles all options but `row_major`. */
static void take_padded(TakeSample *take, const char *source, size_t remainder)
{
    char padded[1024];
    size_t size = strlen(source);
    memcpy(padded, source, size + 1);
    while (size % 120 != remainder)
        padded[size++] = ' ';
    take(padded, size);
}

void give_samples(TakeSample *take)
{
    enum { PLAIN = 2, WATCHED = 3, SINGLE_PS_3_0 = 25 };
    take_padded(take,
                "namespace n { struct S { float2 a[2]; float get() { return a[0].x; } }; }\n"
                "texture t <string s = \"x\";>; sampler s : register(s1) = sampler_state { Texture = <t>; };\n"
                "typedef vector<int, 2> V; cbuffer C { V k = { 1, 2 }; }\n"
                "float4 shade(float4 v : TEXCOORD0, uniform float u) : COLOR { n::S x = (n::S)v;\n"
                "return v.x ? tex2D(s, v.xy) * u : x.get(); }\n"
                "technique { pass { AlphaRef = (k.x + 1); PixelShader = compile ps_2_0 shade(2); } }",
                PLAIN);
    take_padded(
        take,
        "int k; static float g = k; void add(inout float a) { if (a > 1) return; a += g++; }\n"
        "float4 shade(float4 v : TEXCOORD0) : COLOR { for (int i = 0; i < k; i++) { if (v.x) continue; add(v[i]); }\n"
        "switch (k) { case 1: discard; break; } return v; }\n"
        "technique { pass { PixelShader = compile ps_3_0 shade(); } }",
        WATCHED);
    take_padded(take,
                "Texture2D t; SamplerState s;\n"
                "float4 shade(float2 at : VPOS, uniform float2x2 m) : COLOR { return t.Sample(s, mul(at, m)); }",
                SINGLE_PS_3_0);
}
