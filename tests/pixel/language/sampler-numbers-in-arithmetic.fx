// Giving samplers their registers leaves alone the same numbers where they are arithmetic.
sampler Unused[2], Paint, Other;
float4 shade(float2 uv : TEXCOORD0) : COLOR { return tex2D(Paint, uv) * 2 + tex2D(Other, uv) * 3; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> texture first 1x1 = 1 0 0 1
//> texture second 1x1 = 0 1 0 1
//> bind s0 first
//> bind s1 second
//> draw
//> expect = 2 3 0 5
