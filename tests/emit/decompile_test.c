/* What a person gets back from a binary. The `decompiled` route of the pixel tests checks what it draws. */
#include "loading.h"

#include <effigy/bytecode.h>

/* The text must compile again. */
static efg_blob decompile(efg_effect *effect)
{
    efg_blob text;
    assert_true(efg_decompile(effect, &text, NULL));
    efg_effect_free(effect);
    efg_effect_free(load_source(text.data));
    return text;
}

static efg_blob decompile_binary_of(const char *source)
{
    efg_effect *effect = load_source(source);
    efg_blob binary;
    assert_true(efg_write_fxb(effect, NULL, &binary, NULL));
    efg_effect_free(effect);
    effect = load_bytes(binary.data, binary.size);
    efg_blob_free(&binary);
    return decompile(effect);
}

/* `parts` end with a null. */
static void assert_has(efg_blob text, const char *const *parts)
{
    for (; *parts; parts++)
        assert_contains(text.data, *parts);
    efg_blob_free(&text);
}

#define ASSERT_HAS(text, ...) assert_has(text, (const char *[]){__VA_ARGS__, NULL})

TEST(declarations_come_back)
{
    ASSERT_HAS(
        decompile_binary_of("struct Lamp { float3 color; int kind; };\n"
                            "shared float2 Size : ViewportPixelSize <string Note = \"a \\\"b\\\"\\n\";> = {1, 0.5};\n"
                            "Lamp Lamps[2]; bool On = true; texture Skin;\n"
                            "sampler2D Wrap = sampler_state { Texture = <Skin>; AddressU = Mirror; };\n"
                            "technique Main <int Order = -2;> { pass First { SrcBlend = SrcAlpha;\n"
                            "ColorWriteEnable = Red | Blue; FogEnd = (Size.y * 3); ZEnable = (On); } }"),
        "shared float2 Size : ViewportPixelSize <string Note = \"a \\\"b\\\"\\n\";> = {1.0, 0.5};",
        "    float3 color;\n    int kind;\n", " Lamps[2];", "bool On = true;", "Texture = <Skin>;",
        "AddressU = MIRROR;", "technique Main <int Order = -2;>", "pass First", "SrcBlend = SRCALPHA;",
        "ColorWriteEnable = RED | BLUE;", "FogEnd = (Size.y * 3);", "ZEnable = (On);");
}

TEST(intrinsics_come_back)
{
    ASSERT_HAS(
        decompile_binary_of(
            "float4x4 World; row_major float4x4 View; float3 Near, Far;\n"
            "void place(inout float4 p : POSITION, float3 n : NORMAL, float4 q : TEXCOORD0, float3 t : TANGENT,\n"
            "           out float3 a : TEXCOORD0, out float4 b : TEXCOORD1, out float3 c : TEXCOORD2,\n"
            "           out float3 d : TEXCOORD3, out float e : TEXCOORD4)\n"
            "{ p = mul(p, World); a = normalize(mul(n, (float3x3)World)); b = mul(q, View);\n"
            "  c = lerp(n, t, q.x); d = cross(n, t); e = length(t); }\n"
            "technique { pass { VertexShader = compile vs_3_0 place(); } }"),
        "mul(position, World)", "normalize(mul(normal, (float3x3)World))", "row_major float4x4 View",
        "mul(texcoord0, View)", "lerp(normal, tangent, texcoord0.x)", "cross(normal, tangent)", "length(tangent)");
}

TEST(products_of_matrices_come_back_from_a_preshader)
{
    ASSERT_HAS(decompile_binary_of(
                   "float4x4 World, View, Lens;\n"
                   "float4 place(float4 p : POSITION) : POSITION { return mul(p, mul(mul(World, View), Lens)); }\n"
                   "technique { pass { VertexShader = compile vs_2_0 place(); } }"),
               "return mul(position, mul(mul(World, View), Lens));");
}

TEST(loops_and_indices_come_back)
{
    ASSERT_HAS(decompile_binary_of(
                   "struct Lamp { float4 place; float4 color; }; Lamp Lamps[8]; int Count;\n"
                   "void place(inout float4 p : POSITION, out float4 sum : COLOR)\n"
                   "{ sum = 0; for (int i = 0; i < Count; i++) sum += Lamps[i].color * dot(p, Lamps[i].place); }\n"
                   "technique { pass { VertexShader = compile vs_3_0 place(); } }"),
               "[loop] for (int i", " < Count; ", "].color", "].place", " += ");
}

TEST(shader_arrays_come_back)
{
    ASSERT_HAS(decompile_binary_of("int Choice; float4 shade(uniform float v) : COLOR { return v; }\n"
                                   "PixelShader Ways[2] = {compile ps_2_0 shade(0), compile ps_2_0 shade(1)};\n"
                                   "technique { pass { PixelShader = (Ways[Choice]); } }"),
               "PixelShader Ways[2] = {", "compile ps_2_0 Ways1()", "PixelShader = (Ways[Choice]);");
}

/* Third is s1 in one shader and s2 in the other, and s0 is held by a sampler that nothing reads. */
TEST(samplers_keep_their_registers)
{
    efg_blob text = decompile_binary_of(
        "sampler Held : register(s0); sampler Second; sampler Third; sampler High : register(s7);\n"
        "float4 both(float2 uv : TEXCOORD0) : COLOR { return tex2D(Second, uv) * tex2D(Third, uv); }\n"
        "float4 other(float2 uv : TEXCOORD0) : COLOR { return tex2D(Third, uv) * tex2D(High, uv); }\n"
        "technique { pass { PixelShader = compile ps_2_0 both(); } pass { PixelShader = compile ps_2_0 other(); } }");
    ASSERT_HAS(text, "Held : register(s0);", "Second;", "Third;", "High : register(s7);");
}

TEST(constants_keep_the_registers_that_they_asked_for)
{
    efg_blob text = decompile_binary_of("float4 Scale : register(c3); float4 Shift;\n"
                                        "float4 shade(float4 v : TEXCOORD0) : COLOR { return v * Scale + Shift; }\n"
                                        "technique { pass { PixelShader = compile ps_2_0 shade(); } }");
    ASSERT_HAS(text, "float4 Scale : register(ps, c3);", "float4 Shift;");
}

TEST(the_constants_of_a_single_shader_stay_where_they_are)
{
    efg_effect *effect = load_source("float4 Scale; float4 shade(float4 v : TEXCOORD0) : COLOR { return v * Scale; }\n"
                                     "technique { pass { PixelShader = compile ps_2_0 shade(); } }");
    efg_bytecode code;
    assert_true(efg_shader_bytecode(efg_pass_shader(efg_defaults(effect), 0, EFG_STAGE_PIXEL),
                                    &(efg_bytecode_options){.no_preshaders = true}, &code, NULL));
    efg_effect_free(effect);
    ASSERT_HAS(decompile(load_bytes(code.tokens, code.size)), "float4 Scale : register(ps, c0);");
    efg_bytecode_free(&code);
}

TEST(a_loose_shader_gets_a_variable_for_each_register)
{
    ASSERT_HAS(decompile(load_source("ps_2_0\ndcl t0.xy\ndcl_2d s1\ntexld r0, t0, s1\nmul r0, r0, c3\nmov oC0, r0\n")),
               "float4 ps_c3 : register(ps, c3);", "sampler2D ps_s1 : register(ps, s1);", "tex2D(ps_s1, texcoord0)");
}

TEST(assembly_that_a_pass_feeds_stays_assembly)
{
    ASSERT_HAS(decompile(load_source("float4 Tint; technique { pass { PixelShaderConstant[0] = (Tint);\n"
                                     "PixelShader = asm {\nps_1_1\nmul r0, v0, c0\n}; } }")),
               "PixelShaderConstant[0] = (Tint);", "asm {", "mul r0, v0, c0");
}

TEST(a_parameter_may_have_the_name_of_an_intrinsic_or_a_variable)
{
    efg_blob text = decompile_binary_of("float length, t1, texcoord0; float4 shade(float3 v : TEXCOORD0) : COLOR\n"
                                        "{ float a = sqrt(dot(v, v)) * length + t1; return a * a + texcoord0 * v.x; }\n"
                                        "technique { pass { PixelShader = compile ps_2_0 shade(); } }");
    assert_lacks(text.data, "length(");
    ASSERT_HAS(text, "float3 texcoord0_2 : TEXCOORD0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_come_back),
        cmocka_unit_test(intrinsics_come_back),
        cmocka_unit_test(products_of_matrices_come_back_from_a_preshader),
        cmocka_unit_test(loops_and_indices_come_back),
        cmocka_unit_test(shader_arrays_come_back),
        cmocka_unit_test(samplers_keep_their_registers),
        cmocka_unit_test(constants_keep_the_registers_that_they_asked_for),
        cmocka_unit_test(the_constants_of_a_single_shader_stay_where_they_are),
        cmocka_unit_test(a_loose_shader_gets_a_variable_for_each_register),
        cmocka_unit_test(assembly_that_a_pass_feeds_stays_assembly),
        cmocka_unit_test(a_parameter_may_have_the_name_of_an_intrinsic_or_a_variable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
