// mul of matrices, from parameters in both layouts.
float2x3 Wide = { 1, 2, 3, 4, 5, 6 };
row_major float3x2 Tall = { 7, 8, 9, 10, 11, 12 };

float4 compute(float4 a, float4 b)
{
    return float4(mul(Wide, Tall)) + float4(mul(float2x2(a), float2x2(b))) * 1000;
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 1, 2, 3, 4 }, B = { 5, 6, 7, 8 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> skip mojoshader it misreads row_major parameters that are not square
//> draw
//> expect = 19058 22064 43139 50154
