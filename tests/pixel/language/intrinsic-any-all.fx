// any and all, of vectors and matrices.
float4 compute(float4 a)
{
    return float4(any(a.xy), all(a.yz), all(a.zw) + 2 * any(a.xz), all(float2x2(a.zwzw)));
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 0, 0, -2, 0.5 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 0 0 3 1
