// Direct3D 9 makes 0 * infinity 0, so blue is 0.25 everywhere. Wine gives NaN here; the rule wins.
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float zero = floor(uv.x * 0.5);
    float3 flat = normalize(float3(zero, floor(uv.y * 0.5), zero));
    return float4(uv, 0.25 + flat.x + floor(uv.y * 0.5) * rsqrt(zero), 1);
}

technique Main
{
    pass
    {
        PixelShader = compile ps_2_0 shade();
    }
}

//> draw
//> expect 1 2 = 0.375 0.625 0.25 1
