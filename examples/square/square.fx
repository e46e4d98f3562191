// One source for every platform: `effigy compile` turns it into Direct3D 9 bytecode, GLSL or GLSL ES.

float4x4 Transform : WorldViewProjection;

float4 Place(float4 position : POSITION, inout float4 color : COLOR0) : POSITION
{
    return mul(position, Transform);
}

float4 Paint(float4 color : COLOR0) : COLOR
{
    return color;
}

technique Colors
{
    pass
    {
        CullMode = None;
        VertexShader = compile vs_2_0 Place();
        PixelShader = compile ps_2_0 Paint();
    }
}
