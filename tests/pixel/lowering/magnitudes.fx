// Roots, logarithms and powers take the magnitude of their argument.
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float x = floor(uv.x) - 4;
    return float4(sqrt(x), rsqrt(x), log2(x), pow(x, 1.5));
}
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> draw
//> expect = 2 0.5 2 8
//> skip mojoshader it takes the logarithm of a negative number
