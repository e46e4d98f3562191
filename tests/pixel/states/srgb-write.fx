// SRGBWriteEnable encodes colour, but not alpha, on the way to a target of bytes. Floats stay linear.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> set Color 0.002 0.2 0.5 0.5
//> state SRGBWriteEnable = true;
//> draw
//> expect = 0.002 0.2 0.5 0.5
//> target 4x4 A8R8G8B8
//> draw
//> expect = 0.0258 0.4845 0.7354 0.5
//> state SRGBWriteEnable = false;
//> draw
//> expect = 0.002 0.2 0.5 0.5
