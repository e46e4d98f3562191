// ColorWriteEnable keeps channels from draws, but not from a clear.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> set Color 1 2 3 4
//> state ColorWriteEnable = Red | Blue;
//> draw
//> expect = 1 0 3 0
//> clear color 9 9 9 9
//> state ColorWriteEnable = Green | Alpha;
//> draw
//> expect = 9 2 9 4

// With no channel written, depth still is.
//> clear color 9 9 9 9 depth 1
//> state ColorWriteEnable = 0;
//> draw
//> expect = 9 9 9 9
//> expect depth = 0.5 _ _ _
