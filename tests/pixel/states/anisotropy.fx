// A pixel covers one texel across and four down. A linear filter takes level 2, and an anisotropic one level 0.
sampler Picture : register(s0);
float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Picture, uv * float2(1, 4)); }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> skip bare it filters linearly
//> texture chain 4x4 A8R8G8B8 levels 3 =
//>   1 0 0 0  1 0 0 0  1 0 0 0  1 0 0 0
//>   1 0 0 0  1 0 0 0  1 0 0 0  1 0 0 0
//>   1 0 0 0  1 0 0 0  1 0 0 0  1 0 0 0
//>   1 0 0 0  1 0 0 0  1 0 0 0  1 0 0 0
//>   0.5 0 0 0  0.5 0 0 0  0.5 0 0 0  0.5 0 0 0
//>   0 0 0 0
//> bind s0 chain
//> state MinFilter[0] = Linear; MagFilter[0] = Linear; MipFilter[0] = Point; MaxAnisotropy[0] = 8;
//> draw
//> expect = 0 _ _ _
//> state MinFilter[0] = Anisotropic;
//> draw
//> expect = 1 _ _ _ within 0.01
