// Matrices that are not square, in both layouts, with defaults that are not symmetric.
float4x3 Tall = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
row_major float3x4 Flat = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
float2x3 Small;
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float3 p = mul(float4(uv, 1, 2), Tall) * 0.01 + mul(uv, Small);
    return mul(p, Flat) * 0.05;
}

technique Main
{
    pass
    {
        PixelShader = compile ps_2_0 shade();
    }
}

//> set Small 1 2 3 4 5 6
//> draw
//> expect 1 2 = 3.57631 4.20838 4.84044 5.4725
