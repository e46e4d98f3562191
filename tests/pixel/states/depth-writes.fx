// By default the depth test is on, passes what is nearer or as near, and writes.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> draw
//> expect depth = 0.5 _ _ _
//> set Color 2 2 2 2
//> quad 0.75
//> draw
//> expect = 1 1 1 1
//> quad 0.5
//> draw
//> expect = 2 2 2 2

//> state ZWriteEnable = false;
//> set Color 3 3 3 3
//> quad 0.25
//> draw
//> expect = 3 3 3 3
//> expect depth = 0.5 _ _ _

// With the test off nothing is written, and a clear goes by neither state.
//> state ZWriteEnable = true; ZEnable = false;
//> set Color 4 4 4 4
//> quad 0.875
//> draw
//> expect = 4 4 4 4
//> expect depth = 0.5 _ _ _
//> state ZWriteEnable = false;
//> clear depth 0.125
//> expect depth = 0.125 _ _ _
