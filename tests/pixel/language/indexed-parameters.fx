// A vertex shader reads an array of matrices, and an array of arrays, at computed indices.
float4x2 Bones[2] = { 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8 };
float2 Grid[2][2] = { 0, 0, 0, 0, 30, 40, 0, 0 };
void place(inout float4 position : POSITION, float4 uv : TEXCOORD0, out float4 result : TEXCOORD1)
{
    result = float4(Bones[uv.w][2], Grid[uv.w][uv.z]);
}
float4 shade(float4 result : TEXCOORD1) : COLOR { return result; }
technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> draw
//> expect = 5 6 30 40
