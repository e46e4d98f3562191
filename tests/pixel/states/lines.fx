// A line lights the pixels that it passes through. Lines are never culled.
// Positions are in the pixels of a 4x4 target.
float4 to_clip(float3 pixel) { return float4(pixel.x / 2 - 1, 1 - pixel.y / 2, pixel.z, 1); }
float4 place(float3 pixel : POSITION) : POSITION { return to_clip(pixel); }
float4 shade() : COLOR { return 1; }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> state CullMode = CW;
//> vertices line-list POSITION:FLOAT3 = -1 1 0  5 1 0  2 5 0  2 -1 0
//> draw
//> expect =
//>   0 0 0 0  0 0 0 0  1 1 1 1  0 0 0 0
//>   1 1 1 1  1 1 1 1  1 1 1 1  1 1 1 1
//>   0 0 0 0  0 0 0 0  1 1 1 1  0 0 0 0
//>   0 0 0 0  0 0 0 0  1 1 1 1  0 0 0 0
//> clear color 0 0 0 0 depth 1
//> vertices line-strip POSITION:FLOAT3 = 1 -1 0  1 6 0  -1 3 0  5 3 0
//> draw
//> expect 1 0 1 4 = 1 1 1 1
//> expect 0 3 4 1 = 1 1 1 1
//> expect 2 0 2 3 = 0 0 0 0
