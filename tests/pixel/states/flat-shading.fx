// A flat colour is that of a triangle's first vertex, or in a fan its second. Texture coordinates still vary.
// Positions are in the pixels of a 4x4 target.
float4 to_clip(float3 pixel) { return float4(pixel.x / 2 - 1, 1 - pixel.y / 2, pixel.z, 1); }
void place(inout float4 position : POSITION, inout float4 color : COLOR0, out float2 pixel : TEXCOORD0)
{
    pixel = position.xy;
    position = to_clip(position.xyz);
}
float4 shade(float4 color : COLOR0, float2 pixel : TEXCOORD0) : COLOR { return float4(color.r, pixel, 1); }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); ShadeMode = Flat; } }

//> vertices triangle-list POSITION:FLOAT2 COLOR0:FLOAT1 = -1 -1 0.1  9 -1 0.2  -1 9 0.3
//> draw
//> expect 2 1 = 0.1 2 1 1
//> indices 16 = 1 2 0
//> draw
//> expect 2 1 = 0.2 2 1 1

//> vertices triangle-strip POSITION:FLOAT2 COLOR0:FLOAT1 = -1 -1 0.1  4 -1 0.2  -1 4 0.3  4 4 0.4
//> draw
//> expect 0 0 = 0.1 0 0 1
//> expect 3 3 = 0.2 3 3 1

//> vertices triangle-fan POSITION:FLOAT2 COLOR0:FLOAT1 = -1 -1 0.1  4 -1 0.2  4 4 0.3  -1 4 0.4
//> draw
//> expect 3 0 = 0.2 3 0 1
//> expect 0 3 = 0.3 0 3 1

//> vertices line-list POSITION:FLOAT2 COLOR0:FLOAT1 = -1 1 0.6  5 1 0.7
//> draw
//> expect 2 1 = 0.6 2 1 1
