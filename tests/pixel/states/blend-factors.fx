// Each factor serves once for the source and once for the target: source * SrcBlend + target * DestBlend.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> set Color 0.5 0.25 0.75 0.25
//> state AlphaBlendEnable = true; BlendFactor = 0xCC336699;

//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = Zero; DestBlend = InvSrcAlpha;
//> draw
//> expect = 0.09375 0.375 0.1875 0.65625
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = One; DestBlend = DestAlpha;
//> draw
//> expect = 0.609375 0.6875 0.96875 1.01562
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = SrcColor; DestBlend = InvDestAlpha;
//> draw
//> expect = 0.265625 0.125 0.59375 0.171875
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = InvSrcColor; DestBlend = DestColor;
//> draw
//> expect = 0.265625 0.4375 0.25 0.953125
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = SrcAlpha; DestBlend = InvDestColor;
//> draw
//> expect = 0.234375 0.3125 0.375 0.171875
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = InvSrcAlpha; DestBlend = BlendFactor;
//> draw
//> expect = 0.4 0.3875 0.7125 0.8875
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = DestAlpha; DestBlend = InvBlendFactor;
//> draw
//> expect = 0.5375 0.51875 0.75625 0.39375
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = InvDestAlpha; DestBlend = Zero;
//> draw
//> expect = 0.0625 0.03125 0.09375 0.03125
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = DestColor; DestBlend = One;
//> draw
//> expect = 0.1875 0.625 0.4375 1.09375
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = InvDestColor; DestBlend = SrcColor;
//> draw
//> expect = 0.5 0.25 0.75 0.25
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = BlendFactor; DestBlend = InvSrcColor;
//> draw
//> expect = 0.1625 0.475 0.5125 0.85625
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = InvBlendFactor; DestBlend = SrcAlpha;
//> draw
//> expect = 0.43125 0.275 0.3625 0.26875
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = SrcAlphaSat; DestBlend = One;
//> draw
//> expect = 0.1875 0.53125 0.34375 1.125

// These two set both factors, whatever DestBlend says.
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = BothSrcAlpha;
//> draw
//> expect = 0.21875 0.4375 0.375 0.71875
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlend = BothInvSrcAlpha;
//> draw
//> expect = 0.40625 0.3125 0.625 0.40625

//> clear color 0.125 0.5 0.25 0.875
//> state AlphaBlendEnable = false;
//> draw
//> expect = 0.5 0.25 0.75 0.25
