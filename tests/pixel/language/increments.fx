// ++ and -- before and after.
float4 compute(float4 a)
{
    float x = a.y;
    float first = x++, second = ++x, third = x--;
    return float4(first, second, third, --x);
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
//> expect = 0.5 2.5 2.5 0.5
