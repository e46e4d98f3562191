// The intrinsic sqrt.
float4 compute(float4 a)
{
    return sqrt(a);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 0.25, 1, 2.5, 9 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 0.5 1 1.58114 3
