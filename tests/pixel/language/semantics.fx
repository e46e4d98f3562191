// Structs, arrays and matrices take one index for each register, and names may be in any letter case.
struct Link { float2x2 turn : texcoord1; float ends[2] : TEXCOORD3; };
void place(inout float4 position : SV_Position, out Link link)
{
    link.turn = float2x2(1, 2, 3, 4);
    link.ends[0] = 5;
    link.ends[1] = 6;
}
float4 shade(float2 column : TEXCOORD2, float first : TexCoord3, float second : TEXCOORD4) : SV_Target
{
    return float4(column, first, second);
}
technique { pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 2 4 5 6
