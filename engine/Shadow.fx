// Draws into the shadow map each object whose technique names no Shadow technique of its own. Only depth is kept.

float4x4 Transform : WorldViewProjection;

float4 Place(float4 position : POSITION) : POSITION
{
    return mul(position, Transform);
}

float4 Nothing() : COLOR
{
    return 0;
}

technique Depth
{
    pass
    {
        CullMode = None;
        VertexShader = compile vs_3_0 Place();
        PixelShader = compile ps_3_0 Nothing();
    }
}
