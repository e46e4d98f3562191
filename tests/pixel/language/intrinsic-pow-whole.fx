// A small whole power is multiplied out, so an odd one keeps the sign.
float4 compute(float4 a)
{
    return float4(pow(a.x, 3), pow(a.x, 2), pow(a.x, -1), pow(a.y, 5));
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { -2, -1.5, 0, 0 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = -8 4 -0.5 -7.59375
