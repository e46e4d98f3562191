// From the light that a frame has added up to its picture. Each technique reads tSource.
#include "Types.h"

float Exposure = 1;
float Glow = 0;

texture tSource;
texture tGlow;

sampler sSource = CLAMPED(tSource, Linear);
sampler sGlow = CLAMPED(tGlow, Linear);
sampler sLevels = sampler_state
{
    Texture = (tSource);
    AddressU = Clamp; AddressV = Clamp; MinFilter = Linear; MagFilter = Linear; MipFilter = Point;
};

float2 Cover(float2 corner : POSITION, out float4 clip : POSITION) : TEXCOORD0
{
    clip = float4(corner * (1 + PixelSize * 2), 0, 1);
    return GetScreenCoordinates(clip);
}

float3 Read(float2 at, float2 pixels)
{
    return tex2Dlod(sSource, float4(at + pixels * PixelSize, 0, 0)).rgb;
}

// At a quarter of the size: the light that is too bright to show, within a bound so that no speck flickers.
float4 KeepBright(float2 at : TEXCOORD0) : COLOR
{
    float3 sum = 0;
    [unroll] for (int tap = 0; tap < 4; tap++) {
        float3 light = Read(at, float2(tap % 2, tap / 2) / 2 - 0.25) * Exposure;
        float peak = max(max(light.r, light.g), max(light.b, 0.001));
        sum += light * clamp(peak - 0.8, 0, 24) / peak;
    }
    return float4(sum / 4, 1);
}

// A ring of taps in each of the first levels.
float4 SpreadOut(float2 at : TEXCOORD0) : COLOR
{
    float3 sum = 0;
    [unroll] for (int level = 0; level < 4; level++) {
        [unroll] for (int tap = 0; tap < 7; tap++) {
            float angle = (tap + level * 0.5) * 6.2832 / 7;
            float2 offset = float2(cos(angle), sin(angle)) * exp2(level) * 1.1;
            sum += tex2Dlod(sLevels, float4(at + offset * PixelSize, 0, level)).rgb;
        }
    }
    return float4(sum / 28, 1);
}

float4 MapTones(float2 at : TEXCOORD0) : COLOR
{
    float3 light = Read(at, 0) * Exposure + tex2Dlod(sGlow, float4(at, 0, 0)).rgb * Glow;
    return float4(ToSRGB(1 - exp(-max(light, 0))), 1);
}

// Blurs along edges, where nothing was multisampled.
float4 SmoothEdges(float2 at : TEXCOORD0) : COLOR
{
    float4 around;
    [unroll] for (int tap = 0; tap < 4; tap++)
        around[tap] = dot(Read(at, float2(tap % 2, tap / 2) - 0.5), float3(0.3, 0.55, 0.15));
    float2 along = float2(dot(around, float4(1, 1, -1, -1)), dot(around, float4(-1, 1, -1, 1)));
    along *= saturate(length(along) * 10) / (max(abs(along.x), abs(along.y)) + 0.0001);
    return float4((Read(at, along * 0.7) + Read(at, -along * 0.7) + Read(at, 0)) / 3, 1);
}

#define OVER_ALL(shade) pass { \
    ZEnable = false; VertexShader = compile vs_3_0 Cover(); PixelShader = compile ps_3_0 shade(); }

technique ToneMap { OVER_ALL(MapTones) }
technique Bright { OVER_ALL(KeepBright) }
technique Spread { OVER_ALL(SpreadOut) }
technique Smooth { OVER_ALL(SmoothEdges) }
