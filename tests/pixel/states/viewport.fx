// The viewport counts from the top left, and so does VPOS, which is not relative to it.
float4 place(float3 position : POSITION, out float2 clip : TEXCOORD0) : POSITION
{
    clip = position.xy;
    return float4(position, 1);
}
float4 shade(float2 clip : TEXCOORD0, float2 pixel : VPOS) : COLOR { return float4(clip, pixel); }
technique { pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } }

//> vertices triangle-list POSITION:FLOAT3 = -3 3 0  9 3 0  -3 -9 0
//> clear color 9 9 9 9
//> viewport 2 1 2 2
//> draw
//> expect 2 1 2 2 = -1 1 2 1  0 1 3 1  -1 0 2 2  0 0 3 2
//> expect 0 0 2 4 = 9 9 9 9
//> expect 0 0 4 1 = 9 9 9 9
//> expect 0 3 4 1 = 9 9 9 9
