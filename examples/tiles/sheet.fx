// Paints the tile sheet: eight tiles of 16 by 16 texels, each a colour with a grain.

static const float3 COLORS[8] = {
    { 0.18, 0.52, 0.80 }, { 0.93, 0.84, 0.60 }, { 0.45, 0.75, 0.32 }, { 0.56, 0.39, 0.26 }, // water, sand, grass, earth
    { 0.58, 0.59, 0.62 }, { 0.97, 0.98, 1.00 }, { 0.17, 0.52, 0.27 }, { 0.80, 0.33, 0.24 }, // rock, snow, leaves, roof
};

// How wide and high a speck is, and how strong.
static const float3 GRAINS[8] = {
    { 5, 1, 0.14 }, { 1, 1, 0.07 }, { 1, 2, 0.16 }, { 3, 2, 0.20 },
    { 4, 3, 0.20 }, { 3, 3, 0.05 }, { 2, 2, 0.34 }, { 4, 2, 0.22 },
};

float2 Cover(float2 corner : POSITION, out float4 clip : POSITION) : TEXCOORD0
{
    clip = float4(corner, 0, 1);
    return (corner * float2(0.5, -0.5) + 0.5) * float2(128, 16) + 0.5;
}

float4 Paint(float2 texel : TEXCOORD0) : COLOR
{
    int tile = texel.x / 16;
    float3 grain = GRAINS[tile];
    float row = floor(texel.y / max(grain.y, 1));
    float2 speck = float2(floor((floor(texel.x) + row * 2 + 0.5) / max(grain.x, 1)), row);
    float chance = frac(dot(speck * (speck.yx + 3), float2(0.3183, 0.1371)) + speck.x * speck.x * 0.0731);
    return float4(COLORS[tile] * (1 + (chance - 0.5) * grain.z), 1);
}

technique Sheet
{
    pass
    {
        VertexShader = compile vs_3_0 Cover();
        PixelShader = compile ps_3_0 Paint();
    }
}
