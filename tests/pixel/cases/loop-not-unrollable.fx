// The trip count depends on the pixel, so this needs a real loop.
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float x = uv.x + 0.05;
    int steps = 0;
    [loop] while (x < 4) { x = x * 1.3 + uv.y * 0.1; steps++; }
    return float4(steps / 16.0, x / 8, 0, 1);
}

technique Main
{
    pass
    {
        PixelShader = compile ps_3_0 shade();
    }
}

//> draw
//> expect 1 2 = 0.5 0.619745 0 1
//> expect 3 0 = 0.375 0.578031 0 1
