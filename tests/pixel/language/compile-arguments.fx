// compile gives the uniform parameters literals, defaults and expressions of parameters.
float Gain = 2;
float4 shade(uniform bool on, float4 uv : TEXCOORD0, uniform float2 pair, uniform int last = 9) : COLOR
{
    return float4(on ? uv.w : -1, pair, last);
}
technique {
    pass { PixelShader = compile ps_2_0 shade(true, Gain * 2); }
    pass { PixelShader = compile ps_2_0 shade(false, float2(1, Gain), 2.5); }
}

//> set Gain 3
//> draw 0
//> expect = 1 6 6 9
//> draw 1
//> expect = -1 1 3 2
