// A constructor or a narrowing cast can be assigned to.
float4 compute(float4 a, float4 b)
{
    float2 first, second;
    float4(first, second) = a;
    (float2)b = second;
    return b + float4(0, 0, first);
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
//> expect = 3 4 8 10
