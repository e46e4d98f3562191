// A whole effect around the fragments of lighting.md.
#include "Types.h"

float4 place(Vertex vertex, out float4 clipPosition : TEXCOORD0) : POSITION
{
    return clipPosition = mul(vertex.Pos, mWorldViewProjection);
}

float4 shade(float4 clipPosition : TEXCOORD0) : COLOR
{
    float4 color = LightColor;
#include "lighting-2.hlsl"
    return color;
}

#include "lighting-3.hlsl"
{
    pass
    {
#include "lighting-1.hlsl"
        VertexShader = compile vs_2_0 place();
        PixelShader = compile ps_2_0 shade();
    }
}
