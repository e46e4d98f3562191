// min and max, with a scalar spread over a vector.
float4 compute(float4 a, float4 b)
{
    return min(a, b) + 10 * max(a, 1);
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
//> expect = 8.25 9.25 25.25 33
