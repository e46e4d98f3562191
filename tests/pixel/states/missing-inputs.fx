// An input that the vertices lack reads as zeros. One that is only too narrow is filled out with 0 and 1.
float4 place(float4 position : POSITION, float4 narrow : TEXCOORD0, float4 missing : BLENDWEIGHT1,
             out float4 value : TEXCOORD0) : POSITION
{
    value = float4(narrow.zw, missing.xw);
    return position;
}
float4 shade(float4 value : TEXCOORD0) : COLOR { return value; }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> skip mojoshader it leaves missing attributes to OpenGL
//> clear color 9 9 9 9
//> vertices triangle-list POSITION:FLOAT2 TEXCOORD0:FLOAT2 = -2 2 5 5  6 2 5 5  -2 -6 5 5
//> draw
//> expect = 0 1 0 0
