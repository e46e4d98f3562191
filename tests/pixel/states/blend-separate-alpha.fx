// Alpha's own factors and operation count only with SeparateAlphaBlendEnable.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> set Color 0.5 0.25 0.75 0.25
//> state AlphaBlendEnable = true; SrcBlend = One; DestBlend = One;
//> clear color 0.125 0.5 0.25 0.875
//> state SrcBlendAlpha = DestAlpha; DestBlendAlpha = One; BlendOpAlpha = RevSubtract;
//> draw
//> expect = 0.625 0.75 1 1.125
//> clear color 0.125 0.5 0.25 0.875
//> state SeparateAlphaBlendEnable = true;
//> draw
//> expect = 0.625 0.75 1 0.65625
