// Depth gains DepthBias, and SlopeScaleDepthBias times the most that it changes from one pixel to the next.
// Positions are in the pixels of a 4x4 target.
float4 to_clip(float3 pixel) { return float4(pixel.x / 2 - 1, 1 - pixel.y / 2, pixel.z, 1); }
float4 place(float3 pixel : POSITION) : POSITION { return to_clip(pixel); }
float4 shade() : COLOR { return 1; }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> vertices triangle-list POSITION:FLOAT3 = -1 -1 0.5  9 -1 0.5  -1 9 0.5
//> state ZFunc = Always; DepthBias = 0.0625; SlopeScaleDepthBias = 3;
//> draw
//> expect depth = 0.5625 _ _ _
//> state DepthBias = -0.125;
//> draw
//> expect depth = 0.375 _ _ _

// The bias is a depth, not a number of steps, so it is the same in every format.
//> texture shallow 4x4 D16
//> targets color depth shallow
//> draw
//> expect shallow = 0.375 _ _ _
//> texture floats 4x4 D32F
//> targets color depth floats
//> state DepthBias = 0.125;
//> draw
//> expect floats = 0.625 _ _ _

// Depth is 0.25 + x / 20.
//> targets color depth depth
//> vertices triangle-list POSITION:FLOAT3 = -1 -1 0.2  9 -1 0.7  -1 9 0.2
//> state DepthBias = 0; SlopeScaleDepthBias = 2;
//> draw
//> expect depth 0 1 2 1 = 0.35 _ _ _  0.4 _ _ _
