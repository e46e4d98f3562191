// cos takes any angle.
float4 compute(float4 a)
{
    return cos(a);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { -7, 0.5, 2.5, 40 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 0.753902 0.877583 -0.801144 -0.666938
