// SRGBTexture decodes the colour, but not the alpha, of a texture of bytes.
sampler Picture : register(s0);
float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Picture, uv); }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> texture bytes 1x1 A8R8G8B8 = 0.2 0.6 0.8 0.4
//> bind s0 bytes
//> draw
//> expect = 0.2 0.6 0.8 0.4
//> state SRGBTexture[0] = true;
//> draw
//> expect = 0.0331 0.3185 0.6038 0.4 within 0.003
//> texture grey 1x1 L8 = 0.6 0 0 0
//> bind s0 grey
//> draw
//> expect = 0.3185 0.3185 0.3185 1 within 0.003
//> texture floats 1x1 = 0.2 0.6 0.8 0.4
//> bind s0 floats
//> draw
//> expect = 0.2 0.6 0.8 0.4
