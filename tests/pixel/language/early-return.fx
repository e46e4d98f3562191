// A return skips the rest of its function, and outputs keep what they had.
float classify(float x, out float steps)
{
    steps = 1;
    if (x < 0)
        return 1;
    steps = 2;
    if (x < 1) {
        return 2;
    } else {
        if (x > 2.75)
            return 3;
    }
    steps = 3;
    return 4;
}

float4 compute(float4 a)
{
    float4 trail;
    float4 kinds = { classify(a.x, trail.x), classify(a.y, trail.y), classify(a.z, trail.z), classify(a.w, trail.w) };
    return kinds * 10 + trail;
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
//> expect = 11 22 43 32
