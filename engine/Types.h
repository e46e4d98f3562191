// clang-format off
// What an effect gets from the scene engine: variables that the engine sets, and functions to light with.
// Everything down to "Shader model 3" fits vs_2_0 and ps_2_0. A Types.h beside a scene replaces this one.
#ifndef EFFIGY_TYPES_H
#define EFFIGY_TYPES_H

// ---- Set by semantic ----

float4x4 mWorld : World;
float4x4 mWorldViewProjection : WorldViewProjection;
float4x4 mView : View;
float4x4 mViewInverse : ViewInverse;
float4x4 mProjection : Projection;
float4x4 mViewProjection : ViewProjection;
float fTime : Time;

// ---- Set by name ----

// For samplers: SRGBTexture, MinFilter and MagFilter, and MaxAnisotropy.
bool useSRGB = false;
int texFilter = 2;
int maxAnisotropy = 1;

// An object is drawn once for each light. To add them up, blend with these two factors; or, while bHDRBlend is true,
// add GetColorBuffer yourself.
#define BLEND_ZERO 1
int SourceBlend = 2;
int DestBlend = BLEND_ZERO;
bool bHDRBlend = false;
texture tColorBuffer;
float2 PixelSize;

float4 AmbientColor;          // black after an object's first light
float4 LightColor = 1;
float4 LightPosition = float4(-0.4, 0.7, -0.6, 0); // with a w of 0, the way to a directional light
float3 LightDirection;        // that it faces
float LightRange = 10;
float2 LightCone = float2(0, 1); // scales and offsets the cosine of the angle from LightDirection
float LightCascades;          // 0 if it has no shadows

// The cascades lie two by two in the map. Each has its centre in x and y, 1 over its width, and the width of a texel.
texture tShadowMap;
float4x4 mShadow;
float4 ShadowCascades[4];
float ShadowSize = 1;

#define CLAMPED(source, filter) sampler_state \
    { Texture = (source); AddressU = Clamp; AddressV = Clamp; MinFilter = filter; MagFilter = filter; MipFilter = None; }

sampler sColorBuffer = CLAMPED(tColorBuffer, Point);
sampler sShadowMap = CLAMPED(tShadowMap, Linear);

// ---- For vertex shaders ----

struct Vertex
{
    float4 Pos : POSITION;
    float3 Normal : NORMAL;
    float3 Tangent : TANGENT;
    float3 Binormal : BINORMAL;
    float4 Color : COLOR0;
    float2 TexCoord0 : TEXCOORD0;
};

float2 Transform(float2 coordinates, float2 tiling)
{
    return coordinates * tiling;
}

// Rows of tangent, binormal and normal, in the world. The normal stays square to the surface under any scale.
float3x3 GetTangentFrame(Vertex vertex)
{
    float3x3 world = (float3x3)mWorld;
    float3x3 cofactors = float3x3(cross(world[1], world[2]), cross(world[2], world[0]), cross(world[0], world[1]));
    float3 normal = mul(vertex.Normal, cofactors) * dot(world[0], cofactors[0]);
    return float3x3(normalize(mul(vertex.Tangent, world)), normalize(mul(vertex.Binormal, world)), normalize(normal));
}

// The way to the light, as a share of its range. To a directional light it is very short.
float3 GetLightOffset(float3 position)
{
    return LightPosition.w > 0 ? (LightPosition.xyz - position) / LightRange : LightPosition.xyz * 0.001;
}

// The way to the light in tangent space, to normalize for each pixel, and in the world, for GetAttenuation.
void CalculateLighting(Vertex vertex, out float3 lightTangent, out float3 lightDistance)
{
    lightDistance = GetLightOffset(mul(vertex.Pos, mWorld).xyz);
    lightTangent = mul(GetTangentFrame(vertex), lightDistance);
}

// ---- For pixel shaders ----

float3 ToSRGB(float3 color)
{
    return color < 0.0031308 ? color * 12.92 : 1.055 * pow(max(color, 0.0031308), 1 / 2.4) - 0.055;
}

// The tangent-space normal in a texel of a sampler that has `SRGBTexture = (useSRGB)`. Green grows with v.
float3 GetNormal(float4 texel)
{
    return normalize((useSRGB ? ToSRGB(texel.rgb) : texel.rgb) * 2 - 1);
}

// From 1 at the light to 0 at its range, and outside a spot's cone.
float GetAttenuation(float3 lightDistance)
{
    float fade = saturate(1 - dot(lightDistance, lightDistance));
    float cone = saturate(dot(normalize(lightDistance), -LightDirection) * LightCone.x + LightCone.y);
    return fade * fade * cone * cone;
}

// Where a position in clip space is in a texture of the target's size.
float2 GetScreenCoordinates(float4 position)
{
    return position.xy / position.w * float2(0.5, -0.5) + 0.5 + PixelSize / 2;
}

// The light that earlier passes have left at a position in clip space.
float4 GetColorBuffer(float4 position)
{
    return float4(tex2D(sColorBuffer, GetScreenCoordinates(position)).rgb, 0);
}

// ---- Shader model 3 ----

// How much of the light gets to a place in the world: from the finest cascade that holds it, over 4 by 4 texels.
float GetShadow(float3 position, float3 normal)
{
    float2 across = mul(float4(position, 1), mShadow).xy;
    float4 cascade = 0;
    float2 tile = 0;
    [unroll] for (int i = 3; i >= 0; i--) {
        float2 offset = abs(across - ShadowCascades[i].xy) * ShadowCascades[i].z;
        if (i < LightCascades && max(offset.x, offset.y) < 0.5 - 6 / ShadowSize) {
            cascade = ShadowCascades[i];
            tile = float2(i % 2, i / 2);
        }
    }
    float lit = 1;
    [branch] if (cascade.w > 0) {
        // Looking from a little above the surface keeps it from shading itself.
        float3 at = mul(float4(position + (normal * 2.5 + LightPosition.xyz) * cascade.w, 1), mShadow).xyz;
        float2 middle = (at.xy - cascade.xy) * cascade.z * float2(1, -1) + 0.5 + 0.5 / ShadowSize + tile;
        lit = 0;
        [unroll] for (int tap = 0; tap < 9; tap++) {
            float2 step = float2(tap % 3 - 1, tap / 3 - 1) / ShadowSize;
            lit += tex2Dlod(sShadowMap, float4((middle + step) / 2, at.z, 0)).r / 9;
        }
    }
    return lit;
}

struct Surface
{
    float3 Position, Normal; // in the world
    float3 Albedo, Emissive;
    float Roughness, Specular;
};

// What the light adds to a surface, but for shadows: Lambert's diffuse and Blinn's highlight.
float3 Shade(Surface surface)
{
    float3 offset = GetLightOffset(surface.Position);
    float3 toLight = normalize(offset);
    float3 halfway = normalize(toLight + normalize(mViewInverse[3].xyz - surface.Position));
    float power = exp2(11 - 10 * surface.Roughness);
    float highlight = surface.Specular * (power + 8) / 8 * pow(max(dot(surface.Normal, halfway), 0.0001), power);
    return (surface.Albedo + highlight) * LightColor.rgb * saturate(dot(surface.Normal, toLight)) * GetAttenuation(offset);
}

// What a surface shows with no light. The ambient light comes more from above.
float3 ShadeUnlit(Surface surface)
{
    return surface.Albedo * AmbientColor.rgb * (0.75 + 0.25 * surface.Normal.y) + surface.Emissive * AmbientColor.a;
}

// All of a forward pass.
float3 ShadeForward(Surface surface)
{
    return ShadeUnlit(surface) + Shade(surface) * GetShadow(surface.Position, surface.Normal);
}

// The targets of the deferred pipeline.
struct SurfaceTargets
{
    float4 Albedo : COLOR0;   // square roots, with the specular amount's in alpha
    float4 Normal : COLOR1;   // with the roughness in alpha
    float4 Distance : COLOR2; // along the camera's z
    float4 Light : COLOR3;
};

SurfaceTargets PackSurface(Surface surface)
{
    SurfaceTargets targets;
    targets.Albedo = sqrt(saturate(float4(surface.Albedo, surface.Specular)));
    targets.Normal = float4(surface.Normal, surface.Roughness);
    targets.Distance = mul(float4(surface.Position, 1), mView).z;
    targets.Light = float4(ShadeUnlit(surface), 1);
    return targets;
}

#endif
