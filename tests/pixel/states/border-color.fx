// Outside, a sample is BorderColor. A linear filter blends it in over the width of a texel.
sampler Picture : register(s0);
float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Picture, float2(uv.x * 2 - 1, 0.5)); }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> texture white 1x1 = 1 1 1 1
//> bind s0 white
//> state AddressU[0] = Border; BorderColor[0] = 0xCC336699;
//> draw
//> expect 0 0 2 4 = 0.2 0.4 0.6 0.8
//> expect 2 0 2 4 = 1 1 1 1
//> state MagFilter[0] = Linear; MinFilter[0] = Linear;
//> draw
//> expect 0 0 3 1 = 0.2 0.4 0.6 0.8  0.4 0.55 0.7 0.85  0.8 0.85 0.9 0.95 within 0.005
