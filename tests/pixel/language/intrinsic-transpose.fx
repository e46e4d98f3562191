// transpose of a matrix that is not square.
float4 compute(float4 a, float4 b)
{
    float3x2 turned = transpose(float2x3(a, b.xy));
    return float4(turned[0], turned[2]);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 1, 2, 3, 4 }, B = { 5, 6, 0, 0 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 1 4 3 6
