// Whole numbers divide towards zero.
float4 compute(float4 a, float4 b)
{
    int4 top = a, bottom = b;
    return top / bottom * 100 + top % bottom;
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 7, -7, 7.9, -7 }, B = { 2, 2, -2, -2.5 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 301 -301 -299 299
