// The material of an entity that names no effect. Define MAPS to give it a colour map and a normal map.
#include "Types.h"

float4 Color < string UIWidget = "Color"; > = float4(0.8, 0.8, 0.8, 1);
float3 Emissive < string UIWidget = "Color"; > = 0;
float Roughness < string UIWidget = "Slider"; float UIMin = 0; float UIMax = 1; > = 0.6;
float Specular < string UIWidget = "Slider"; float UIMin = 0; float UIMax = 1; > = 0.04;

#ifdef MAPS
float2 Tiling < string Enable = "true"; > = 1;
texture ColorMap < string TextureType = "2D"; >;
texture NormalMap < string TextureType = "2D"; >;

#define FILTERED MinFilter = (texFilter); MagFilter = (texFilter); MaxAnisotropy = (maxAnisotropy);
sampler Colors = sampler_state { Texture = (ColorMap); SRGBTexture = (useSRGB); FILTERED };
sampler Normals = sampler_state { Texture = (NormalMap); FILTERED };
#endif

struct Point
{
    float3 Position : TEXCOORD0;
    float4 Tint : TEXCOORD1;
    float3 Normal : TEXCOORD2;
#ifdef MAPS
    float3 Tangent : TEXCOORD3;
    float3 Binormal : TEXCOORD4;
    float2 Coordinates : TEXCOORD5;
#endif
};

Point Place(Vertex vertex, out float4 clip : POSITION)
{
    float3x3 frame = GetTangentFrame(vertex);
    Point result;
    result.Position = mul(vertex.Pos, mWorld).xyz;
    result.Tint = vertex.Color * Color;
    result.Normal = frame[2];
#ifdef MAPS
    result.Tangent = frame[0];
    result.Binormal = frame[1];
    result.Coordinates = Transform(vertex.TexCoord0, Tiling);
#endif
    clip = mul(float4(result.Position, 1), mViewProjection);
    return result;
}

Surface SurfaceAt(Point at)
{
#ifdef MAPS
    at.Tint *= tex2D(Colors, at.Coordinates);
    at.Normal = mul(tex2D(Normals, at.Coordinates).xyz * 2 - 1, float3x3(at.Tangent, at.Binormal, at.Normal));
#endif
    Surface surface = { at.Position, normalize(at.Normal), at.Tint.rgb, Emissive, Roughness, Specular };
    return surface;
}

float4 Light(Point at) : COLOR
{
    return float4(ShadeForward(SurfaceAt(at)), at.Tint.a);
}

SurfaceTargets Pack(Point at)
{
    return PackSurface(SurfaceAt(at));
}

technique Forward < string Deferred = "Surfaces"; >
{
    pass
    {
        AlphaBlendEnable = (DestBlend != BLEND_ZERO);
        ZWriteEnable = (DestBlend == BLEND_ZERO);
        SrcBlend = (SourceBlend);
        DestBlend = (DestBlend);
        VertexShader = compile vs_3_0 Place();
        PixelShader = compile ps_3_0 Light();
    }
}

technique Surfaces
{
    pass
    {
        VertexShader = compile vs_3_0 Place();
        PixelShader = compile ps_3_0 Pack();
    }
}
