// The intrinsic tan.
float4 compute(float4 a)
{
    return tan(a);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { -1, 0.5, 2.5, 4 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = -1.55741 0.546302 -0.747022 1.15782
