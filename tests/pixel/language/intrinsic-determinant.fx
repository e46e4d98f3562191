// determinant of each size.
float4 compute(float4 a, float4 b)
{
    float4x4 m = { a, b, a * b, a.wzyx + 1 };
    return float4(determinant((float1x1)m), determinant((float2x2)m), determinant((float3x3)m), determinant(m));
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
//> expect = -1.75 0.3125 -8.84375 -354.117
