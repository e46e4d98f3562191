// MultiSampleMask says which samples are written.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> refuse bare MultiSampleMask
//> state MultiSampleMask = 2;
//> draw
//> expect = 1 1 1 1
//> target 4x4 A8R8G8B8 samples 4
//> draw
//> expect = 0.25 0.25 0.25 0.25
//> state MultiSampleMask = 12;
//> draw
//> expect = 0.75 0.75 0.75 0.75
