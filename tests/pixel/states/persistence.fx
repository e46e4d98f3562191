// A pass changes only what it names: states, shaders and constants stay from earlier passes.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique
{
    pass shader { PixelShader = compile ps_2_0 shade(); }
    pass adding { AlphaBlendEnable = true; DestBlend = One; }
    pass masked { ColorWriteEnable = Red; }
}

//> draw shader
//> set Color 5 5 5 5
//> draw adding
//> expect = 2 2 2 2
//> draw masked
//> expect = 3 2 2 2
//> draw shader
//> expect = 8 2 2 2

// A commit leaves what was set by hand, where applying again does not.
//> apply masked
//> state ColorWriteEnable = Green;
//> commit
//> redraw
//> expect = 8 7 2 2
//> draw masked
//> expect = 13 7 2 2
