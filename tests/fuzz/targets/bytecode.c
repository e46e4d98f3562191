/* One shader's tokens, with its constant table and its preshader. */
#include "fuzz/effects.h"

#include "d3d9/shader/load.h"

#include <effigy/bytecode.h>

bool try_input(const Input *input)
{
    return is_shader_binary(input->data, input->size) || input->size < 4 ? load_and_use(input) : refuse_format(input);
}

static const char SOURCE[] =
    "struct Lamp { float2 place; row_major float2x3 turn; };\n"
    "Lamp Lamps[2]; int Count = 2; bool On = true; float Gain = 0.5; samplerCUBE Sky;\n"
    "float4 place(float4 p : POSITION) : POSITION\n"
    "{ for (int i = 0; i < Count; i++) p.xyz += mul(Lamps[i].place, Lamps[i].turn); return p; }\n"
    "float4 shade(float4 t : TEXCOORD) : COLOR { [branch] if (On) t = texCUBE(Sky, t.xyz); return t * sin(Gain); }\n"
    "technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_3_0 shade(); }\n"
    "            pass { PixelShader = asm { ps_1_1 tex t0 mul r0, t0, c0 }; } }";

void give_samples(TakeSample *take)
{
    efg_effect *effect = sample_effect(SOURCE);
    for (int i = 0; i < efg_shader_count(effect); i++) {
        efg_bytecode bytecode;
        efg_shader_bytecode(efg_shader_at(effect, i), NULL, &bytecode, NULL);
        take(bytecode.tokens, bytecode.size);
        efg_bytecode_free(&bytecode);
    }
    efg_effect_free(effect);
}
