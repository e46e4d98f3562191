// An index far outside an array of parameters reads zeros.
float4 Colors[2] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
float Index = 1;
void place(inout float4 position : POSITION, float3 normal : NORMAL, out float4 color : TEXCOORD0)
{
    color = Colors[Index + normal.x];
}
float4 shade(float4 color : TEXCOORD0) : COLOR { return color; }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> draw
//> expect = 5 6 7 8
//> set Index 1000
//> draw
//> expect = 0 0 0 0
//> set Index -1000
//> draw
//> expect = 0 0 0 0
