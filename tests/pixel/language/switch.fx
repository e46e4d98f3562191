// A switch with shared labels, a default in the middle and a return.
float choose(float x)
{
    float result;
    switch ((uint)abs(x)) {
    case 1:
    case 2:
        result = 10;
        break;
    default:
        result = 20;
        break;
    case 4:
        return -1;
    }
    return result + 1;
}

float4 compute(float4 a)
{
    return float4(choose(a.x), choose(a.y), choose(a.z), choose(a.w));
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
//> expect = 11 11 21 -1
