// What no vertex shader wrote is 0, except that COLOR0 is 1 before shader model 3.
void place(inout float4 position : POSITION, out float2 uv : TEXCOORD0, out float2 color : COLOR0)
{
    uv = 0.25;
    color = 0.5;
}
void shade(float4 uv : TEXCOORD0, float4 color : COLOR0, float4 specular : COLOR1, out float4 a : COLOR0,
           out float4 b : COLOR1, out float4 c : COLOR2)
{
    a = uv;
    b = color;
    c = specular;
}
technique
{
    pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); }
    pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); }
}

//> target 4x4 count 3
//> clear color 9 9 9 9
//> draw 0
//> expect color = 0.25 0.25 0 0
//> expect color1 = 0.5 0.5 1 1
//> expect color2 = 0 0 0 0
//> draw 1
//> expect color1 = 0.5 0.5 0 0
//> skip mojoshader it leaves unwritten outputs to OpenGL
