// Adds one light to the surfaces that PackSurface has stored.
#include "Types.h"

// In clip space: the corners of what the light may reach, and the depth behind which it reaches nothing.
float4 LightRect;
float LightDepth;

texture tAlbedo;
texture tNormals;
texture tDistance;

sampler sAlbedo = CLAMPED(tAlbedo, Point);
sampler sNormals = CLAMPED(tNormals, Point);
sampler sDistance = CLAMPED(tDistance, Point);

// What a pixel sees is at Origin plus Way times its distance.
struct Sight
{
    float2 Coordinates : TEXCOORD0;
    float3 Origin : TEXCOORD1;
    float3 Way : TEXCOORD2;
};

Sight Cover(float2 corner : POSITION, out float4 clip : POSITION)
{
    clip = float4(lerp(LightRect.xy, LightRect.zw, corner / 2 + 0.5) + corner * PixelSize * 2, LightDepth, 1);
    float2 across = clip.xy / float2(mProjection._11, mProjection._22);
    float perspective = mProjection._34;
    Sight sight;
    sight.Coordinates = GetScreenCoordinates(clip);
    sight.Origin = mul(float4(across * (1 - perspective), 0, 1), mViewInverse).xyz;
    sight.Way = mul(float4(across * perspective, 1, 0), mViewInverse).xyz;
    return sight;
}

float4 Light(Sight sight, uniform bool hasShadows) : COLOR
{
    float4 at = float4(sight.Coordinates, 0, 0);
    float3 position = sight.Origin + sight.Way * tex2Dlod(sDistance, at).r;
    float3 offset = GetLightOffset(position);
    float3 light = 0;
    [branch] if (dot(offset, offset) < 1) {
        float4 albedo = tex2Dlod(sAlbedo, at), normal = tex2Dlod(sNormals, at);
        albedo *= albedo;
        Surface surface = { position, normalize(normal.xyz), albedo.rgb, float3(0, 0, 0), normal.a, albedo.a };
        light = Shade(surface);
        if (hasShadows)
            light *= GetShadow(position, surface.Normal);
    }
    return float4(light, 0);
}

#define ADD_LIGHT(hasShadows) pass { \
    ZFunc = Greater; ZWriteEnable = false; AlphaBlendEnable = true; SrcBlend = One; DestBlend = One; \
    VertexShader = compile vs_3_0 Cover(); PixelShader = compile ps_3_0 Light(hasShadows); }

technique Sun { ADD_LIGHT(true) }
technique Lamp { ADD_LIGHT(false) }
