// refract, which gives zero where the ray cannot pass.
float4 compute(float4 a, float4 b)
{
    return float4(refract(a.xy, b.xy, 0.5), refract(a.xy, b.xy, 2));
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 0.6, -0.8, 0, 0 }, B = { 0, 1, 0, 0 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 0.3 -0.953939 0 0
