// lit guards negative inputs, and pow takes the magnitude of its base: every pixel is finite.
float Power = 3.5;
void place(inout float4 p : POSITION, out float4 c : TEXCOORD0) { c = lit(p.x, p.y, Power); }
float4 shade(float4 c : TEXCOORD0) : COLOR { return float4(c.yz, pow(c.y - 0.4, Power), 1); }

technique Main
{
    pass
    {
        VertexShader = compile vs_2_0 place();
        PixelShader = compile ps_2_0 shade();
    }
}

//> vertices point-list POSITION:FLOAT3 = 0.5 0.5 0.5 -0.5 0.5 0.5
//> draw
//> expect 3 1 = 0.5 0.0883883 0.000316228 1
//> expect 1 1 = 0 0 0.0404772 1
