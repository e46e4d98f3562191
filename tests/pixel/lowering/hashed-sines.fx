// Sines of a vector that are magnified, as in a hash, have the error of fxc's series. At 45/32 pi the sine is
// -0.9569403, and the series gives 0.000093 more.
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float2 angles = floor(uv) + 4.41786467;
    return float4(sin(angles) * 100000 + 95694.03, 0, 1);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 9.3 9.3 0 1 within 0.2
