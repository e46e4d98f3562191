/* Passes through callbacks. The numbers of states are Direct3D's, and the values and their order those of D3DX. */
#include "rig.h"

#include "effect/instance.h"

#define TEXTURED \
    "texture Bark; float4 Tint = {1, 2, 3, 4}; float Gain = 5; int Filter = 2;" \
    "sampler Smooth = sampler_state { Texture = (Bark); MinFilter = (Filter); AddressU = Clamp; };" \
    "float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Smooth, uv) * Tint + Gain; }" \
    "float4 plain() : COLOR { return Gain; }"

TEST(each_kind_of_state_has_its_callback)
{
    efg_instance *instance = instance_of(
        "float4x3 Small = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};"
        "technique { pass { CullMode = CW; DepthBias = 1; ColorArg1[2] = Texture | Complement; AddressV[257] = Mirror;"
        "Texture[3] = NULL; VertexShader = NULL; WorldTransform[1] = (Small); LightEnable[9] = true; FVF = XYZ | Tex1;"
        "PatchSegments = 2; } }");
    assert_applies(instance, 0,
                   "render 22=2; render 195=3f800000; stage2 2=12; sampler257 2=2; texture3 null; vs null; "
                   "transform257 1 2 3 0 4 5 6 0 7 8 9 0 10 11 12 0; light9 on; fvf 102; patches 2; ");
    assert_true(efg_apply_to(&(efg_state_callbacks){0}, NULL, instance, 0));
    assert_false(efg_apply_to(&RECORDER, NULL, instance, 1) || efg_apply_to(&RECORDER, NULL, instance, -1));
    efg_instance_free(instance);
}

TEST(values_are_converted_to_what_the_state_takes)
{
    efg_instance *instance =
        instance_of("float4 Color = {1, 0.5, 0.2, 0.25}; float Real = -2.7; int Whole = 5; int Mask = 0x7FFFFFF1;"
                    "technique { pass { FogColor = (Color); TextureFactor = (Color.bgra); AlphaRef = (Real); FogStart "
                    "= (Whole + 1);"
                    "StencilMask = (Mask); StencilWriteMask = (Whole > 4 ? Mask : 0); } }");
    assert_applies(instance, 0,
                   "render 34=40ff8033; render 60=403380ff; render 24=fffffffe; render 36=40c00000; "
                   "render 58=7ffffff1; render 59=7ffffff1; ");
    efg_instance_free(instance);
}

TEST(a_shader_brings_its_constants_and_samplers)
{
    efg_instance *instance =
        instance_of(TEXTURED "technique { pass { PixelShader = compile ps_2_0 shade(); Sampler[258] = (Smooth); } }");
    efg_set_texture(instance, named(instance, "Bark"), TEXTURE("bark"));
    assert_applies(instance, 0,
                   "ps shade; pc0 1 2 3 4; pc1 5 0 0 0; texture0 bark; sampler0 6=2; sampler0 1=3; "
                   "texture258 bark; sampler258 6=2; sampler258 1=3; ");
    efg_instance_free(instance);
}

TEST(lights_and_the_material_build_up_over_passes)
{
    efg_instance *instance =
        instance_of("float3 Way = {1, 2, 3};"
                    "technique { pass { LightType[20] = Spot; LightDirection[20] = (Way); MaterialPower = 8; }"
                    "            pass { LightRange[20] = 9; LightRange[1] = 2; MaterialDiffuse = (Way); } }");
    assert_applies(instance, 0, "material power 8 diffuse 0 0 0 0; light20 type 2 range 0 direction 1 2 3; ");
    assert_applies(instance, 1,
                   "material power 8 diffuse 1 2 3 0; light20 type 2 range 9 direction 1 2 3; "
                   "light1 type 0 range 2 direction 0 0 0; ");
    efg_instance_free(instance);
}

TEST(constant_states_put_columns_in_registers)
{
    efg_instance *instance =
        instance_of("row_major float3x2 M = {1, 2, 3, 4, 5, 6}; float3 V[2] = {1, 2, 3, 4, 5, 6}; float2 F = {2.5, 0};"
                    "technique { pass { VertexShaderConstant[1] = (M); PixelShaderConstantF[4] = (M * 2); }"
                    "            pass { VertexShaderConstant[0] = (V); VertexShaderConstantI[1] = (F); "
                    "PixelShaderConstantB[2] = (F); }"
                    "            pass { VertexShaderConstant[255] = (V); VertexShaderConstantI[16] = (F); } }");
    assert_applies(instance, 0, "vc1 1 3 5 0 2 4 6 0; pc4 2 6 10 0 4 8 12 0; ");
    assert_applies(instance, 1, "vc0 1 2 3 0 4 5 6 0; vc257 2 0 0 0; pc274 1 0 0 0 0 0 0 0; ");
    assert_applies(instance, 2, "vc255 1 2 3 0; ");
    efg_instance_free(instance);
}

TEST(a_commit_sets_only_what_changed)
{
    efg_instance *instance = instance_of(
        TEXTURED
        "technique { pass { ZEnable = false; AlphaRef = (Gain * 2); PixelShader = compile ps_2_0 shade(); } }");
    assert_false(efg_commit_to(&RECORDER, NULL, instance));
    efg_apply_to(&(efg_state_callbacks){0}, NULL, instance, 0);
    assert_commits(instance, "");
    efg_set_float(instance, named(instance, "Gain"), 8);
    assert_commits(instance, "render 24=10; pc1 8 0 0 0; ");
    efg_set_texture(instance, named(instance, "Bark"), TEXTURE("moss"));
    efg_set_int(instance, named(instance, "Filter"), 1);
    assert_commits(instance, "texture0 moss; sampler0 6=1; ");
    assert_commits(instance, "");
    efg_instance_free(instance);
}

TEST(a_commit_sees_sets_through_the_pool)
{
    efg_effect *effect = compile("shared int Ref; technique { pass { AlphaRef = (Ref); } }");
    efg_pool *pool = efg_pool_create(NULL);
    efg_instance *drawn = efg_instance_create_in(pool, effect), *other = efg_instance_create_in(pool, effect);
    assert_applies(drawn, 0, "render 24=0; ");
    efg_set_int(other, named(other, "Ref"), 3);
    assert_commits(drawn, "render 24=3; ");
    efg_instance_free(drawn);
    efg_instance_free(other);
    efg_pool_free(pool);
    efg_effect_free(effect);
}

TEST(a_later_assignment_still_wins_after_a_commit)
{
    efg_instance *instance = instance_of(
        TEXTURED "technique { pass { PixelShader = compile ps_2_0 shade(); MinFilter[0] = Anisotropic; } }");
    Record record = {""};
    efg_apply_to(&(efg_state_callbacks){0}, NULL, instance, 0);
    efg_set_int(instance, named(instance, "Filter"), 1);
    assert_true(efg_commit_to(&RECORDER, &record, instance));
    assert_contains(record.text, "sampler0 6=1; sampler0 1=3; sampler0 6=3; ");
    efg_instance_free(instance);
}

TEST(an_index_chooses_the_shader)
{
    efg_instance *instance =
        instance_of(TEXTURED "float Pick; PixelShader Shaders[2] = {compile ps_2_0 plain(), compile ps_2_0 shade()};"
                             "technique { pass { PixelShader = (Shaders[Pick]); ZEnable = true; } }");
    efg_param pick = named(instance, "Pick");
    assert_applies(instance, 0, "ps plain; pc0 5 0 0 0; render 7=1; ");
    efg_set_float(instance, named(instance, "Gain"), 6);
    assert_commits(instance, "pc0 6 0 0 0; ");
    efg_set_float(instance, pick, 1.7F);
    assert_commits(instance, "ps shade; pc0 1 2 3 4; pc1 6 0 0 0; texture0 null; sampler0 6=2; sampler0 1=3; ");
    efg_set_float(instance, pick, -1);
    assert_applies(instance, 0, "ps plain; pc0 6 0 0 0; render 7=1; ");

    Record record = {""};
    efg_set_float(instance, pick, 2);
    assert_false(efg_apply_to(&RECORDER, &record, instance, 0));
    assert_string_equal(record.text, "render 7=1; ");
    efg_instance_free(instance);
}

TEST(applying_again_skips_what_is_constant)
{
    efg_instance *instance =
        instance_of(TEXTURED "technique { pass { ZEnable = false; PixelShader = compile ps_2_0 shade(); }"
                             "pass { ZEnable = false; PixelShader = compile ps_2_0 plain(); Texture[1] = (Bark); } }");
    Record record = {""};
    assert_true(pass_apply(&RECORDER, &record, instance, instance_pass(instance, 0), APPLY_AGAIN));
    assert_string_equal(record.text, "pc0 1 2 3 4; pc1 5 0 0 0; texture0 null; sampler0 6=2; ");
    assert_false(instance_pass(instance, 0)->is_static);

    const PassPlan *plan = instance_pass(instance, 1);
    efg_set_texture(instance, named(instance, "Bark"), TEXTURE("bark"));
    assert_true(plan->is_static && plan->textures.count == 1 && plan->textures.items[0].unit == 1);
    assert_string_equal(*(const char **)instance_at(instance, plan->textures.items[0].from), "bark");
    assert_floats(instance_at(instance, plan->shaders[EFG_STAGE_PIXEL].copies[0].from), 4, "5 0 0 0");
    efg_instance_free(instance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_state_has_its_callback),
        cmocka_unit_test(values_are_converted_to_what_the_state_takes),
        cmocka_unit_test(a_shader_brings_its_constants_and_samplers),
        cmocka_unit_test(lights_and_the_material_build_up_over_passes),
        cmocka_unit_test(constant_states_put_columns_in_registers),
        cmocka_unit_test(a_commit_sets_only_what_changed),
        cmocka_unit_test(a_commit_sees_sets_through_the_pool),
        cmocka_unit_test(a_later_assignment_still_wins_after_a_commit),
        cmocka_unit_test(an_index_chooses_the_shader),
        cmocka_unit_test(applying_again_skips_what_is_constant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
