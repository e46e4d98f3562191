// The intrinsic degrees.
float4 compute(float4 a)
{
    return degrees(a);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { -1.75, 0.5, 2.5, 3 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = -100.268 28.6479 143.239 171.887
