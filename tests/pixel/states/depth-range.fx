// Depth runs from 0 to 1: what lies outside is clipped, and the viewport maps what lies inside.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> quad -0.125
//> draw
//> quad 1.125
//> draw
//> expect = 0 0 0 0
//> quad 0
//> draw
//> expect = 1 1 1 1
//> expect depth = 0 _ _ _

//> clear depth 1
//> viewport 0 0 4 4 0.5 0.75
//> quad 0.25
//> draw
//> expect depth = 0.5625 _ _ _
