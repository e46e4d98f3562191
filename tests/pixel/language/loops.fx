// for, while and do.
float4 compute(float4 a)
{
    float4 sums = 0;
    [unroll] for (int i = 0, j = 5; i < j; i++, j--)
        sums.x += i * j;
    [loop] while (sums.y < a.z)
        sums.y += 1;
    do
        sums.z += 2;
    while (sums.z < a.x);
    [unroll(2)] while (sums.w < a.w)
        sums.w += 1;
    return sums;
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { -1.75, 0.5, 2.5, 3 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 10 3 2 2
