// A sprite's texture coordinates run from (0, 0) at its top left to (1, 1). A plain point has its vertex's.
// Positions are in the pixels of a 4x4 target.
float4 to_clip(float3 pixel) { return float4(pixel.x / 2 - 1, 1 - pixel.y / 2, pixel.z, 1); }
float4 place(float3 pixel : POSITION, out float2 uv : TEXCOORD0) : POSITION
{
    uv = 7;
    return to_clip(pixel);
}
float4 shade(float2 uv : TEXCOORD0) : COLOR { return float4(uv, 0, 1); }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); PointSize = 2; } }

//> vertices point-list POSITION:FLOAT3 = 1.5 1.5 0
//> draw
//> expect 1 1 2 2 = 7 7 0 1
//> state PointSpriteEnable = true;
//> draw
//> expect 1 1 2 2 = 0.25 0.25 0 1  0.75 0.25 0 1  0.25 0.75 0 1  0.75 0.75 0 1

// Triangles are not sprites.
//> vertices triangle-list POSITION:FLOAT3 = -1 -1 0  9 -1 0  -1 9 0
//> draw
//> expect = 7 7 0 1
