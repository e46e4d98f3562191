// Comparisons work lane by lane.
float4 compute(float4 a, float4 b)
{
    return (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a >= b) + 32 * (a > b);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 1, 2, 3, -1 }, B = { 2, 2, 2, 0 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 11 22 56 11
