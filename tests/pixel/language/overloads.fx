// The overload with the mildest conversion is called, and one of the source beats an intrinsic.
float kind(float x) { return 1; }
float kind(int x) { return 2; }
float kind(float3 x) { return 3; }
float sin(float x) { return 4; }

float4 compute(float4 a)
{
    return float4(kind(a.x), kind((int)a.x), kind((int3)a), sin(a.x));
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
//> expect = 1 2 3 4
