// normalize; of a scalar it is the sign.
float4 compute(float4 a)
{
    return float4(normalize(a.xyz), normalize(a.w));
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 2, 3, 6, -5 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 0.285714 0.428571 0.857143 -1
