// tex2D in each form.
texture Picture;
sampler Source = sampler_state { Texture = (Picture); MipFilter = Point; };
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    float4 found = uv.z;
    found.x += tex2D(Source, float2(0.75, 0.25) * uv.w).r + 100 * tex2Dproj(Source, float4(0.5, 1.5, 0, 2) * uv.w).r;
    found.y += tex2Dlod(Source, float4(float2(0.75, 0.25) * uv.w, 0, 1)).r + 100 * tex2Dlod(Source, float4(float2(0.75, 0.25) * uv.w, 0, 0)).r;
    found.z += tex2Dgrad(Source, float2(0.75, 0.25) * uv.w, 4, 4).r + 100 * tex2D(Source, float2(0.75, 0.25) * uv.w, 0, 0).r;
    found.w += tex2Dbias(Source, float4(float2(0.75, 0.25) * uv.w, 0, -4)).r;
    return found;
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> texture picture 2x2 levels 2 = 1 0 0 0 2 0 0 0 3 0 0 0 4 0 0 0 9 0 0 0
//> set Picture picture
//> draw
//> expect = 302 209 209 2
