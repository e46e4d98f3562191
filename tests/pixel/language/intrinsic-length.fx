// length and distance, of vectors and of scalars.
float4 compute(float4 a, float4 b)
{
    return float4(length(a.xy), length(a.z), distance(a.xyw, b.xyw), distance(a.z, b.z));
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 3, 4, -2, 1 }, B = { 2, 2, 5, 3 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 5 2 3 7
