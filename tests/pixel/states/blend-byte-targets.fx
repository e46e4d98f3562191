// A target of bytes clamps the source before it blends. One with no alpha blends as if that were 1.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> target 4x4 A8R8G8B8
//> clear color 0.2 0.2 0.2 0.2
//> set Color 3 -1 0.4 0.5
//> state AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = One;
//> draw
//> expect = 0.7 0.2 0.4 0.45

//> target 4x4 X8R8G8B8
//> clear color 0.2 0.2 0.2 0
//> set Color 0.4 0.6 0.8 0
//> state SrcBlend = DestAlpha; DestBlend = InvDestAlpha;
//> draw
//> expect = 0.4 0.6 0.8 1
