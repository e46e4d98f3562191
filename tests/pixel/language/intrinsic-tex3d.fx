// tex3D in each form.
texture Picture;
sampler Source = sampler_state { Texture = (Picture); MipFilter = Point; };
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    float4 found = uv.z;
    found.x += tex3D(Source, float3(0.75, 0.25, 0.75) * uv.w).r + 100 * tex3Dproj(Source, float4(0.5, 1.5, 0.5, 2) * uv.w).r;
    found.y += tex3Dlod(Source, float4(float3(0.75, 0.25, 0.75) * uv.w, 1)).r + 100 * tex3Dlod(Source, float4(float3(0.75, 0.25, 0.75) * uv.w, 0)).r;
    found.z += tex3Dgrad(Source, float3(0.75, 0.25, 0.75) * uv.w, 4, 4).r + 100 * tex3D(Source, float3(0.75, 0.25, 0.75) * uv.w, 0, 0).r;
    found.w += tex3Dbias(Source, float4(float3(0.75, 0.25, 0.75) * uv.w, -4)).r;
    return found;
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> texture picture 2x2x2 levels 2 = 1 0 0 0 2 0 0 0 3 0 0 0 4 0 0 0 5 0 0 0 6 0 0 0
//> 7 0 0 0 8 0 0 0 9 0 0 0
//> set Picture picture
//> draw
//> expect = 306 609 609 6
//> skip mojoshader its GLSL has no texture3DGrad
