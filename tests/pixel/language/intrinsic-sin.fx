// sin takes any angle.
float4 compute(float4 a)
{
    return sin(a);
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
//> expect = -0.656987 0.479426 0.598472 0.745113
