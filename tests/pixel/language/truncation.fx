// Vectors and matrices are cut to fit, and scalars spread.
float4 compute(float4 a, float4 b)
{
    float3x3 large = { a, b, 9 };
    float2x2 small = large;
    float first = b;
    float2 both = first;
    return float4(small) + float4(both, (a + b.xy) * 10);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 1, 2, 3, 4 }, B = { 5, 6, 7, 8 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 6 7 64 85
