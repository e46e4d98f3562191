// D3DCOLORtoUBYTE4 swaps red and blue, and scales.
float4 compute(float4 a)
{
    return D3DCOLORtoUBYTE4(a);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 0.2, 0.4, 1, 0.8 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 255 102 51 204
