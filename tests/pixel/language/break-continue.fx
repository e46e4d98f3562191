// break and continue leave only the innermost loop, and continue still steps.
float4 compute(float4 a)
{
    float sum = 0;
    for (int i = 0; i < 8; i++) {
        if (i == a.x)
            continue;
        if (i > a.z)
            break;
        for (int j = 0; j < 4; j++) {
            if (j >= a.y)
                break;
            sum += 100;
        }
        sum += i;
    }
    return float4(sum, i, 0, 0);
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
//> expect = 605 4 0 0
