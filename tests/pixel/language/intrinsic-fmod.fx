// fmod has the sign of what is divided.
float4 compute(float4 a, float4 b)
{
    return fmod(a, b);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { -1.75, 5.5, -2.5, 3 }, B = { 2, -2, -1, 4 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = -1.75 1.5 -0.5 3
