// Namespaces nest, reopen and hide outer names.
float scale(float x) { return x * 2; }
namespace Outer {
static const float Factor = 3;
float scale(float x) { return x * Factor; }
namespace Inner {
float scale(float x) { return Outer::scale(x) * 5; }
}
}
namespace Outer {
float plain(float x) { return ::scale(x); }
}

float4 compute(float4 a)
{
    return float4(scale(a.x), Outer::scale(a.x), Outer::Inner::scale(a.x), Outer::plain(a.x));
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
//> expect = 2 3 15 2
