// A return leaves every loop around it.
float find(float product)
{
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            if (i * j >= product)
                return i * 10 + j;
    return -1;
}

float4 compute(float4 a)
{
    return float4(find(a.y), find(a.w), find(a.w * 9), 0);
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
//> expect = 12 22 -1 0
