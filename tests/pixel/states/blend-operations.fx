// Min and Max take no factors. A float target does not clamp.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> set Color 0.5 0.25 0.75 0.25
//> state AlphaBlendEnable = true; SrcBlend = SrcAlpha; DestBlend = One;

//> clear color 0.125 0.5 0.25 0.875
//> state BlendOp = Add;
//> draw
//> expect = 0.25 0.5625 0.4375 0.9375
//> clear color 0.125 0.5 0.25 0.875
//> state BlendOp = Subtract;
//> draw
//> expect = 0 -0.4375 -0.0625 -0.8125
//> clear color 0.125 0.5 0.25 0.875
//> state BlendOp = RevSubtract;
//> draw
//> expect = 0 0.4375 0.0625 0.8125
//> clear color 0.125 0.5 0.25 0.875
//> state BlendOp = Min;
//> draw
//> expect = 0.125 0.25 0.25 0.25
//> clear color 0.125 0.5 0.25 0.875
//> state BlendOp = Max;
//> draw
//> expect = 0.5 0.5 0.75 0.875
