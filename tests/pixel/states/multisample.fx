// Half of the pixels of column 1 lie inside the rectangle, as two of four samples do in any pattern.
// Positions are in the pixels of a 4x4 target.
float4 to_clip(float3 pixel) { return float4(pixel.x / 2 - 1, 1 - pixel.y / 2, pixel.z, 1); }
float4 place(float3 pixel : POSITION) : POSITION { return to_clip(pixel); }
float4 shade() : COLOR { return 1; }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> target 4x4 A8R8G8B8 samples 4
//> vertices triangle-strip POSITION:FLOAT3 = -1 -1 0  1 -1 0  -1 5 0  1 5 0
//> draw
//> expect 0 0 1 4 = 1 1 1 1
//> expect 1 0 1 4 = 0.5 0.5 0.5 0.5
//> expect 2 0 2 4 = 0 0 0 0
