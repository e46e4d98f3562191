// VPOS counts whole pixels from the top left: the first pixel is (0, 0), on every kind of target.
float4 shade(float2 at : VPOS) : COLOR { return float4(at, frac(at)); }

technique Main
{
    pass
    {
        PixelShader = compile ps_3_0 shade();
    }
}

//> draw
//> expect 0 0 = 0 0 0 0
//> expect 3 1 = 3 1 0 0
//> skip mojoshader it puts VPOS at the centre of the pixel
