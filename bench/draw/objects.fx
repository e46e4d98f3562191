// What bench-draw draws each object with.
float4x4 Transform;
float4 Color;

float4 place(float4 position : POSITION, out float4 color : COLOR) : POSITION
{
    color = Color;
    return mul(position, Transform);
}

float4 shade(float4 color : COLOR) : COLOR
{
    return color;
}

technique Objects
{
    pass
    {
        VertexShader = compile vs_2_0 place();
        PixelShader = compile ps_2_0 shade();
    }
}
