// A point is a square of PointSize, or of the vertex shader's PSIZE, within PointSize_Min and PointSize_Max.
// Positions are in the pixels of a 4x4 target.
float4 to_clip(float3 pixel) { return float4(pixel.x / 2 - 1, 1 - pixel.y / 2, pixel.z, 1); }
float4 place(float3 pixel : POSITION) : POSITION { return to_clip(pixel); }
float4 sized(float3 pixel : POSITION, out float size : PSIZE) : POSITION
{
    size = 3;
    return to_clip(pixel);
}
float4 shade() : COLOR { return 1; }
technique
{
    pass plain { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); }
    pass sized { VertexShader = compile vs_2_0 sized(); }
}

//> vertices point-list POSITION:FLOAT3 = 1 2 0
//> draw plain
//> expect =
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  1 1 1 1  0 0 0 0  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//> draw sized
//> expect =
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   1 1 1 1  1 1 1 1  1 1 1 1  0 0 0 0
//>   1 1 1 1  1 1 1 1  1 1 1 1  0 0 0 0
//>   1 1 1 1  1 1 1 1  1 1 1 1  0 0 0 0
//> clear color 0 0 0 0 depth 1
//> state PointSize_Max = 1;
//> draw sized
//> expect =
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  1 1 1 1  0 0 0 0  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//> clear color 0 0 0 0 depth 1
//> vertices point-list POSITION:FLOAT3 = 2.5 0.5 0
//> state PointSize_Max = 64; PointSize = 2;
//> draw plain
//> expect =
//>   0 0 0 0  0 0 0 0  1 1 1 1  1 1 1 1
//>   0 0 0 0  0 0 0 0  1 1 1 1  1 1 1 1
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//> clear color 0 0 0 0 depth 1
//> state PointSize = 1; PointSize_Min = 2;
//> draw plain
//> expect =
//>   0 0 0 0  0 0 0 0  1 1 1 1  1 1 1 1
//>   0 0 0 0  0 0 0 0  1 1 1 1  1 1 1 1
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
//>   0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0
