// Pixel centres lie at whole coordinates. One on an edge belongs to the triangle if that is a top or a left edge.
// Positions are in the pixels of a 4x4 target.
float4 to_clip(float3 pixel) { return float4(pixel.x / 2 - 1, 1 - pixel.y / 2, pixel.z, 1); }
float4 place(float3 pixel : POSITION) : POSITION { return to_clip(pixel); }
float4 shade() : COLOR { return 1; }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> vertices triangle-strip POSITION:FLOAT3 = 1 1 0  3 1 0  1 3 0  3 3 0
//> draw
//> expect =
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  1 1 1 1  1 1 1 1  0 0 0 0
//>   0 0 0 0  1 1 1 1  1 1 1 1  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//> clear color 0 0 0 0 depth 1
//> vertices triangle-fan POSITION:FLOAT3 = 0.1 0.1 0  3.1 0.1 0  3.1 1.1 0  0.1 1.1 0
//> draw
//> expect =
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  1 1 1 1  1 1 1 1  1 1 1 1
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//> clear color 0 0 0 0 depth 1
//> vertices triangle-list POSITION:FLOAT3 = 0 0 0  3 0 0  0 3 0
//> draw
//> expect =
//>   1 1 1 1  1 1 1 1  1 1 1 1  0 0 0 0
//>   1 1 1 1  1 1 1 1  0 0 0 0  0 0 0 0
//>   1 1 1 1  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
