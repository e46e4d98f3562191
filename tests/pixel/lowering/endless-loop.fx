// A loop with no bound ends after 255 rounds.
float Limit = -1;
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float count = floor(uv.x);
    [loop] while (count != Limit)
        count += 1;
    return count;
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 255 255 255 255
