// Typedefs and the template spellings of types.
typedef vector<float, 2> Point, Pair[2];

float4 compute(float4 a)
{
    Pair pair = { a.xy, a.zw };
    matrix<int, 1, 2> row = pair[1] / 2;
    VECTOR all = { pair[0], row };
    return all;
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
//> expect = 1 2 1 2
