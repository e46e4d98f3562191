// Arguments are copied in and out, with conversion.
void split(float copy, inout float2 both, out float result)
{
    copy *= 2;
    both *= copy;
    result = copy + 0.5;
}

float4 compute(float4 a)
{
    int whole;
    split(a.x, a.yz, whole);
    return float4(a.xyz, whole);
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
//> expect = 1 4 6 2
