// MagFilter serves where a texel is larger than a pixel, and MinFilter where it is smaller. Both start as POINT.
float Shift;
sampler Picture : register(s0);
float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Picture, uv + Shift); }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> texture small 2x1 = 0 0 0 0  1 0 0 0
//> bind s0 small
//> state AddressU[0] = Clamp; MinFilter[0] = Linear;
//> draw
//> expect 0 0 4 1 = 0 _ _ _  0 _ _ _  1 _ _ _  1 _ _ _
//> state MagFilter[0] = Linear;
//> draw
//> expect 0 0 4 1 = 0 _ _ _  0.25 _ _ _  0.75 _ _ _  1 _ _ _ within 0.005

//> texture large 8x1 = 0 0 0 0  1 0 0 0  0 0 0 0  1 0 0 0  0 0 0 0  1 0 0 0  0 0 0 0  1 0 0 0
//> bind s0 large
//> set Shift 1/32
//> draw
//> expect = 0.75 _ _ _ within 0.005
//> state MinFilter[0] = Point;
//> draw
//> expect = 1 _ _ _
