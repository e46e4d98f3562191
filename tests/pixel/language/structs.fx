// Structs nest, and are copied whole.
struct Inner { float2 at; };
struct Outer { Inner inner[2]; float weight; };

float4 compute(float4 a, float4 b)
{
    Outer first = { a, b.x }, second = first;
    second.inner[1].at.y = 20;
    first.weight += 1;
    return float4(first.inner[1].at.y, second.inner[1].at.y, first.weight, second.weight);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 1, 2, 3, 4 }, B = { 5, 6, 7, 8 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 4 20 6 5
