// Zero times anything is zero, however far an infinity has come.
float Three = 3;
float4 products(float2 uv : TEXCOORD0) : COLOR
{
    float zero = floor(uv.x), other = floor(uv.y);
    float huge = Three / zero;
    return float4(huge * other, (huge * Three + 1) * other, dot(float2(huge, Three), float2(other, 2)), log2(zero) * other);
}
float4 quotients(float2 uv : TEXCOORD0) : COLOR
{
    float zero = floor(uv.x), other = floor(uv.y);
    return float4(other / zero, normalize(float3(zero, other, zero)).x, pow(zero, other), atan2(zero, other));
}
float4 carried(float2 uv : TEXCOORD0) : COLOR
{
    float late = 1, early = 1;
    [loop] for (int i = 0; i < Three; i++) {
        late = early * floor(uv.y) + 2;
        early = 1 / floor(uv.x);
    }
    return late;
}
technique
{
    pass { PixelShader = compile ps_2_0 products(); }
    pass { PixelShader = compile ps_2_0 quotients(); }
    pass { PixelShader = compile ps_3_0 carried(); }
}

//> draw 0
//> expect = 0 0 6 0
//> draw 1
//> expect = 0 0 1 0
//> draw 2
//> expect = 2 2 2 2
//> skip mojoshader it makes NaN of zero times infinity
