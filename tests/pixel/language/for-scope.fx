// The variable of a for outlives its loop, and hides an older one.
float4 compute(float4 a)
{
    int i = 7;
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 3; j++)
            a.x += 1;
    {
        float i = 50;
        a.y += i;
    }
    return float4(a.xy, i, j);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 1, 2, 3, 4 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 7 52 2 3
