// Each level holds its own number. A pixel covers two texels of the first, which calls for level 1.
sampler Picture : register(s0);
float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Picture, uv); }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> texture chain 8x1 levels 4 =
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   1 0 0 0  1 0 0 0  1 0 0 0  1 0 0 0
//>   2 0 0 0  2 0 0 0
//>   3 0 0 0
//> bind s0 chain
//> draw
//> expect = 0 _ _ _
//> state MipFilter[0] = Point;
//> draw
//> expect = 1 _ _ _

//> state MipMapLodBias[0] = 1;
//> draw
//> expect = 2 _ _ _
//> state MipMapLodBias[0] = -1;
//> draw
//> expect = 0 _ _ _
//> state MipFilter[0] = Linear; MipMapLodBias[0] = 0.5;
//> draw
//> expect = 1.5 _ _ _ within 0.02

// MaxMipLevel is the largest level that may be read. With no mip filter, it is the one that is.
//> state MipMapLodBias[0] = 0; MaxMipLevel[0] = 2;
//> draw
//> expect = 2 _ _ _
//> state MaxMipLevel[0] = 9;
//> draw
//> expect = 3 _ _ _
//> state MipFilter[0] = None; MaxMipLevel[0] = 1; MipMapLodBias[0] = 2;
//> draw
//> expect = 1 _ _ _
