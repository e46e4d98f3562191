// atan2 in each quadrant.
float4 compute(float4 a, float4 b)
{
    return atan2(a, b);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 1, 1, -2, -0.5 }, B = { 2, -3, -1, 4 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 0.463648 2.81984 -2.03444 -0.124355
