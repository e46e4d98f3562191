// frexp gives a mantissa with the sign, and zeros for zero.
float4 compute(float4 a)
{
    float4 exponent;
    float4 mantissa = frexp(a, exponent);
    return exponent * 10 + mantissa;
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { -1.75, 0, 0.3, 12 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 9.125 0 -9.4 40.75
