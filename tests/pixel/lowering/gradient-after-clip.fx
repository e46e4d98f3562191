// A clipped pixel still takes part in its neighbours' gradients.
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    clip(uv.x - 0.25);
    return float4(ddx(uv.x * uv.x), 1, 1, 1);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect 0 0 2 1 = 0 0 0 0  0.125 1 1 1
