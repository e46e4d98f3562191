// tex1D in each form.
texture Picture;
sampler Source = sampler_state { Texture = (Picture); MipFilter = Point; };
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    float4 found = uv.z;
    found.x += tex1D(Source, uv.w * 0.75).r + 100 * tex1Dproj(Source, float4(0.5, 0, 0, 2) * uv.w).r;
    found.y += tex1Dlod(Source, float4(uv.w * 0.75, 0, 0, 1)).r + 100 * tex1Dlod(Source, float4(uv.w * 0.75, 0, 0, 0)).r;
    found.z += tex1Dgrad(Source, uv.w * 0.75, 4, 4).r + 100 * tex1D(Source, uv.w * 0.75, 0, 0).r;
    found.w += tex1Dbias(Source, float4(uv.w * 0.75, 0, 0, -4)).r;
    return found;
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> texture picture 2x1 levels 2 = 1 0 0 0 2 0 0 0 9 0 0 0
//> set Picture picture
//> draw
//> expect = 102 209 209 2
