// After a vertex shader, stage n takes texture coordinate n whatever its TexCoordIndex says.
void place(inout float4 position : POSITION, out float4 color : COLOR0, out float4 shine : COLOR1,
           out float2 first : TEXCOORD0, out float2 second : TEXCOORD1)
{
    color = float4(0.5, 0.5, 0.5, 1);
    shine = float4(0, 0, 0.25, 1);
    first = 0.75;
    second = 0.25;
}
technique { pass { VertexShader = compile vs_2_0 place(); TexCoordIndex[0] = 1; SpecularEnable = true; } }

//> texture halves 2x1 = 1 0 0 1  0 1 0 0.5
//> bind s0 halves
//> draw
//> expect = 0 0.5 0.25 0.5
