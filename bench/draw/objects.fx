// What bench-draw draws each object with.
float4x4 Transform;
float4 Color;

float4 place(float4 position : POSITION) : POSITION { return mul(position, Transform); }
float4 shade() : COLOR { return Color; }

technique Objects
{
    pass
    {
        VertexShader = compile vs_2_0 place();
        PixelShader = compile ps_2_0 shade();
    }
}
