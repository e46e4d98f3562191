// ?: chooses whole values by a scalar, and lanes by a vector.
float4 compute(float4 a, float4 b)
{
    return (a > b ? a : b) + (a.x < 0 ? 100 : b) + (a > 1 ? 10 : 20);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { -1.75, 0.5, 2.5, 3 }, B = { 2, -0.75, 0.25, 4 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 122 120.5 112.5 114
