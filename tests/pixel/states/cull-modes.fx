// The left half is clockwise and the right is not. By default the second is culled.
float4 Color = 1;
float4 shade() : COLOR { return Color; }
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> vertices triangle-list POSITION:FLOAT3 =
//>   -0.25 9 0.5  -0.25 -9 0.5  -9 0 0.5
//>   -0.25 9 0.5  -0.25 -9 0.5  9 0 0.5
//> draw
//> expect 0 0 2 4 = 1 1 1 1
//> expect 2 0 2 4 = 0 0 0 0
//> clear color 0 0 0 0 depth 1
//> state CullMode = CW;
//> draw
//> expect 0 0 2 4 = 0 0 0 0
//> expect 2 0 2 4 = 1 1 1 1
//> clear color 0 0 0 0 depth 1
//> state CullMode = None;
//> draw
//> expect 0 0 2 4 = 1 1 1 1
//> expect 2 0 2 4 = 1 1 1 1
