// Arrays, matrices and swizzles are read at computed indices, which round down.
float2 Weights[3] = { 0, 0.25, 0, 0.5, 0, 0.75 };

float4 compute(float4 a, float4 b)
{
    float table[3] = { 10, 20, b.w };
    float2x2 m = float2x2(b);
    return float4(table[a.z], m[a.y][a.x], b.wzyx[a.y], Weights[a.z].y);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 0.5, 1.75, 2.25, 0 }, B = { 5, 6, 7, 8 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 8 7 7 0.75
