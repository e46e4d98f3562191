// A matrix with unused columns must not shift the parameters after it.
float4x4 Wide;
float4 After;
float4x4 Next;
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float4 p = float4(uv, 0.5, 1);
    return float4(mul(p, Wide).xy, 0, 0) + After * mul(p, Next);
}

technique Main
{
    pass
    {
        PixelShader = compile ps_2_0 shade();
    }
}

//> set Wide 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16
//> set After 1 2 3 4
//> set Next 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1
//> draw
//> expect 1 2 = 21.375 24.75 1.5 4
