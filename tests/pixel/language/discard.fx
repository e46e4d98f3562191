// clip drops a pixel if any lane is negative, and discard where it is reached.
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    clip(float2(1, uv.x - 0.25));
    if (uv.x > 0.75)
        discard;
    return 1;
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect 0 0 1 4 = 0 0 0 0
//> expect 1 0 2 4 = 1 1 1 1
//> expect 3 0 1 4 = 0 0 0 0
