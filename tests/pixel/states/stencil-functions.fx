// StencilRef stands on the left of the comparison: 5 against 6, 5 and 4.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> viewport 0 0 1 4
//> clear stencil 6
//> viewport 1 0 1 4
//> clear stencil 5
//> viewport 2 0 1 4
//> clear stencil 4
//> viewport 0 0 4 4
//> state StencilEnable = true; StencilRef = 5;

//> clear color 0 0 0 0
//> state StencilFunc = Never;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  0 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state StencilFunc = Less;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  0 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state StencilFunc = Equal;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  1 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state StencilFunc = LessEqual;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  1 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state StencilFunc = Greater;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  0 _ _ _  1 _ _ _
//> clear color 0 0 0 0
//> state StencilFunc = NotEqual;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  0 _ _ _  1 _ _ _
//> clear color 0 0 0 0
//> state StencilFunc = GreaterEqual;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  1 _ _ _  1 _ _ _
//> clear color 0 0 0 0
//> state StencilFunc = Always;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  1 _ _ _  1 _ _ _
