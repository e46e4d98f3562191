// Rows, elements and swizzles of a matrix.
float4 compute(float4 a, float4 b)
{
    float3x3 m = 0;
    m._m01_m10 = a.xy;
    m[2] = b.xyz;
    m[0].z = 9;
    m._22 = m[2][1];
    return float4(m[0] + m[1] * 10, m._31_33.y);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 1, 2, 3, 4 }, B = { 5, 6, 7, 8 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 20 61 9 7
