// Shader model 3 links stages by any usage and index.
void place(inout float4 p : POSITION, inout float3 n : NORMAL, out float2 extra : BINORMAL3) { extra = p.xy; }
float4 shade(float2 extra : BINORMAL3, float3 n : NORMAL) : COLOR { return float4(n.xy, extra); }

technique Main
{
    pass
    {
        VertexShader = compile vs_3_0 place();
        PixelShader = compile ps_3_0 shade();
    }
}

//> vertices point-list POSITION:FLOAT3 NORMAL:FLOAT3 = 0.5 0.5 0.5 2 3 4
//> draw
//> expect 3 1 = 2 3 0.5 0.5
