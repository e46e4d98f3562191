// sincos.
float4 compute(float4 a)
{
    float4 sine, cosine;
    sincos(a, sine, cosine);
    return sine + 3 * cosine;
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
//> expect = -1.51872 3.11217 -1.80496 -2.82886
