// The quad at 0.5 is nearer than column 0, as near as column 1 and farther than column 2.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> viewport 0 0 1 4
//> clear depth 0.75
//> viewport 1 0 1 4
//> clear depth 0
//> viewport 2 0 1 4
//> clear depth 0.25
//> viewport 1 0 1 4
//> state ZWriteEnable = true; ZFunc = Always;
//> draw
//> viewport 0 0 4 4
//> state ZWriteEnable = false;

//> clear color 0 0 0 0
//> state ZFunc = Never;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  0 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state ZFunc = Less;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  0 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state ZFunc = Equal;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  1 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state ZFunc = LessEqual;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  1 _ _ _  0 _ _ _
//> clear color 0 0 0 0
//> state ZFunc = Greater;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  0 _ _ _  1 _ _ _
//> clear color 0 0 0 0
//> state ZFunc = NotEqual;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  0 _ _ _  1 _ _ _
//> clear color 0 0 0 0
//> state ZFunc = GreaterEqual;
//> draw
//> expect 0 0 3 1 = 0 _ _ _  1 _ _ _  1 _ _ _
//> clear color 0 0 0 0
//> state ZFunc = Always;
//> draw
//> expect 0 0 3 1 = 1 _ _ _  1 _ _ _  1 _ _ _
