// texCUBE in each form.
texture Picture;
sampler Source = sampler_state { Texture = (Picture); MipFilter = Point; };
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    float4 found = uv.z;
    found.x += texCUBE(Source, float3(uv.w, 0, 0)).r + 100 * texCUBEproj(Source, float4(-uv.w, 0, 0, 2)).r;
    found.y += texCUBElod(Source, float4(0, uv.w, 0, 0)).r;
    found.z += texCUBEgrad(Source, float3(0, -uv.w, 0), 0, 0).r;
    found.w += texCUBEbias(Source, float4(0, 0, -uv.w, 1)).r;
    return found;
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> texture picture 1x1 cube = 1 0 0 0 2 0 0 0 3 0 0 0 4 0 0 0 5 0 0 0 6 0 0 0
//> set Picture picture
//> draw
//> expect = 201 3 4 6
//> skip mojoshader it refuses a projected read of a cube
