// The intrinsic log2.
float4 compute(float4 a)
{
    return log2(a);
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
//> expect = -2 0 1.32193 3.16993
