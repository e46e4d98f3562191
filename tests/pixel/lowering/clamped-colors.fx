// Before shader model 3, colours are clamped at each vertex, and then interpolated.
void place(inout float4 position : POSITION, float2 uv : TEXCOORD0, out float4 color : COLOR0)
{
    color = float4(uv.x * 4, -1, 2, 0.5);
}
float4 shade(float4 color : COLOR0) : COLOR { return color; }
technique
{
    pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); }
    pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); }
}

//> draw 0
//> expect 1 1 = 0.375 0 1 0.5
//> draw 1
//> expect 1 1 = 1.5 -1 2 0.5
