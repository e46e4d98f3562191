// Where a huge number stands in for an infinity, zero times it is still zero, and it still outweighs all else.
float Zero = 0, Three = 3;
float4 near(float2 uv : TEXCOORD0) : COLOR
{
    float zero = floor(uv.x), other = floor(uv.y);
    float quotient = Three / zero, power = pow(zero, -Three), logarithm = log2(zero);
    return float4(saturate(quotient * uv.x / 1000) + quotient * other, 1 + power * other,
                  exp2(logarithm * Three) + exp2(logarithm * other), pow(zero, Three) + pow(zero, Zero));
}
float4 far(float2 uv : TEXCOORD0) : COLOR
{
    float value = 1 / floor(uv.x);
    for (int i = 0; i < 6; i++)
        value = value * (value * uv.x + uv.y);
    return float4(value * Zero, value * (uv.x > 2), saturate(value), 1 / value);
}
float4 told(float2 uv : TEXCOORD0) : COLOR
{
    float value = uv.x / floor(uv.y) * uv.y;
    return float4(value / (value + 1), value > 1e30, 0, 0);
}
technique
{
    pass { PixelShader = compile ps_3_0 near(); }
    pass { PixelShader = compile ps_3_0 far(); }
    pass { PixelShader = compile ps_3_0 told(); }
}

//> draw 0
//> expect = 1 1 1 1
//> draw 1
//> expect = 0 0 1 0
//> draw 2
//> expect = 0 1 0 0
//> skip mojoshader it makes NaN of zero times infinity
