// A loop counted by a parameter reads two arrays; each must see its own elements.
float3 Glow[6];
int Count = 5;
float3 Spot[6];
void place(inout float4 p : POSITION, out float4 c : TEXCOORD0)
{
    c = 0;
    for (int i = 0; i < Count; i++) c.rgb += Glow[i] / (1 + distance(p.xyz, Spot[i]));
}
float4 shade(float4 c : TEXCOORD0) : COLOR { return c; }

technique Main
{
    pass
    {
        VertexShader = compile vs_2_0 place();
        PixelShader = compile ps_2_0 shade();
    }
}

//> set Count 2
//> set Glow 1 0 0 0 1 0 0 0 1
//> set Spot 0.5 0.5 1.5 3.5 0.5 0.5
//> vertices point-list POSITION:FLOAT3 = 0.5 0.5 0.5
//> draw
//> expect 3 1 = 0.5 0.25 0 0
