// The first three columns have alphas of 101, 102 and 103 in 255.
float4 shade(float2 uv : TEXCOORD0) : COLOR { return float4(1, 1, 1, (101 + floor(uv.x * 4)) / 255); }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> target 4x4 A8R8G8B8
//> state AlphaTestEnable = true; AlphaRef = 102;

//> clear color 0 0 0 0
//> state AlphaFunc = Never;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  0 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state AlphaFunc = Less;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  0 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state AlphaFunc = Equal;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  1 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state AlphaFunc = LessEqual;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  1 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state AlphaFunc = Greater;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  0 _ _ _  1 _ _ _
//> clear color 0 0 0 0
//> state AlphaFunc = NotEqual;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  0 _ _ _  1 _ _ _
//> clear color 0 0 0 0
//> state AlphaFunc = GreaterEqual;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  1 _ _ _  1 _ _ _
//> clear color 0 0 0 0
//> state AlphaFunc = Always;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  1 _ _ _  1 _ _ _

// A pixel that fails leaves depth alone.
//> clear depth 1
//> state AlphaFunc = Equal;
//> draw
//> expect depth 0 0 3 1 = 1 _ _ _  0.5 _ _ _  1 _ _ _
//> clear color 0 0 0 0
//> state AlphaTestEnable = false;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  1 _ _ _  1 _ _ _
