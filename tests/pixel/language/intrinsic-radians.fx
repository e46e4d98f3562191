// The intrinsic radians.
float4 compute(float4 a)
{
    return radians(a);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { -90, 1, 45, 720 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = -1.5708 0.0174533 0.785398 12.5664
