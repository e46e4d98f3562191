// As under /Gec a shader can assign a uniform, which changes only its own copy.
float2 Gain = { 2, 3 };
void twice() { Gain.x *= 2; }
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    float before = Gain.x;
    twice();
    return float4(before, Gain, uv.w);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> draw
//> expect = 2 4 3 1
