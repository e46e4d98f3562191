// A loop writes the elements that it counts.
float4 compute(float4 a)
{
    float4 turned;
    for (int i = 0; i < 4; i++)
        turned[i] = a[3 - i] * i;
    return turned;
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
//> expect = 0 3 4 3
