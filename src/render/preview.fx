// The texture preview. Each pixel finds its texel from its own position, so no rule of rasterisation can shift it.
//
// KIND   0 for a 2D texture, 1 for a cube, 2 for a volume
// GREY   one channel is shown
// ALPHA  0 to cover the frame, 1 to blend with it, 2 to write alpha into it
// MARKS  NaN and infinities get colours of their own

float4 Placement; // (pixel + xy) * zw counts texels from the top left of the picture
float4 Level;     // its width and height, the coordinate of the slice, and its number
float4 Shown;     // 1 for each channel that gives colour
float2 Range;     // the value that is black, and one over the way from there to white

sampler Source : register(s0) = sampler_state {
    MinFilter = Point;
    MagFilter = Point;
    MipFilter = Point;
    AddressU = Clamp;
    AddressV = Clamp;
    AddressW = Clamp;
};

static const float LARGEST = 3.402823466e38;

// The cross is the walls of a room seen from inside, with the ceiling and the floor hinged to the second.
float3 direction_in_cross(float2 texel)
{
    float2 cell = floor(texel / Level.xy);
    float2 within = (texel - cell * Level.xy) / Level.xy * 2 - 1;
    clip(any(cell == 1) ? 1 : -1);
    if (cell.y != 1)
        return float3(within.x, 1 - cell.y, within.y * (1 - cell.y));
    float2 ahead = float2(cell.x == 2, cell.x == 1) - float2(cell.x == 0, cell.x == 3);
    return float3(ahead.x + within.x * ahead.y, -within.y, ahead.y - within.x * ahead.x);
}

float4 fetch(float2 texel)
{
#if KIND == 1
    return texCUBElod(Source, float4(direction_in_cross(texel), Level.w));
#elif KIND == 2
    return tex3Dlod(Source, float4(texel / Level.xy, Level.zw));
#else
    return tex2Dlod(Source, float4(texel / Level.xy, 0, Level.w));
#endif
}

// Shader model 3 has no working isnan. Every number is below 1 or above 0, and NaN is neither.
float4 marked(float4 value, float4 color)
{
    if (!all(value < 1 || 0 < value))
        return float4(1, 0, 1, 1);
    if (any(LARGEST < value))
        return float4(1, 1, 0, 1);
    if (any(value < -LARGEST))
        return float4(0, 1, 1, 1);
    return color;
}

float4 place(float4 corner : POSITION) : POSITION
{
    return corner;
}

float4 shade(float2 pixel : VPOS) : COLOR
{
    float4 value = fetch(floor((pixel + Placement.xy) * Placement.zw) + 0.5);
    float4 levels = Shown > 0 ? saturate((value - Range.x) * Range.y) : 0;
    float4 color = float4(GREY ? dot(levels, 1) : levels.rgb, ALPHA ? saturate(value.a) : 1);
    return MARKS ? marked(Shown + float4(0, 0, 0, ALPHA) > 0 ? value : 0, color) : color;
}

technique Preview {
    pass {
        VertexShader = compile vs_3_0 place();
        PixelShader = compile ps_3_0 shade();
        ZEnable = false;
        CullMode = None;
#if ALPHA == 1
        AlphaBlendEnable = true;
        SrcBlend = SrcAlpha;
        DestBlend = InvSrcAlpha;
        SeparateAlphaBlendEnable = true;
        SrcBlendAlpha = One;
        DestBlendAlpha = InvSrcAlpha;
#endif
    }
}
