// Paints stones in courses, which repeat without a seam: their colours, or the normals of their heights.

float2 Stones = float2(4, 8); // across and down
float Stagger = 0.5;
float Joint = 0.006;
float Bevel = 0.016;
float Wear = 1;
float Polish = 0.1;
float3 StoneColor = float3(0.7, 0.6, 0.5);

float Chance(float2 cell)
{
    float2 stirred = frac(cell * float2(0.3719, 0.6113) + 0.173) * 17;
    return frac(stirred.x * stirred.y * 1.37 + stirred.x * stirred.x * 0.71 + stirred.y);
}

float Noise(float2 at, float cells)
{
    float2 low = floor(at * cells), part = smoothstep(0, 1, at * cells - low);
    float4 corners = frac((low.xyxy + float4(0, 0, 1, 1)) / cells) * cells;
    return lerp(lerp(Chance(corners.xy), Chance(corners.zy), part.x),
                lerp(Chance(corners.xw), Chance(corners.zw), part.x), part.y) - 0.5;
}

// Which stone a place is on, and how much: 0 in a joint, and 1 past the bevel.
float StoneAt(float2 at, out float2 stone)
{
    float2 place = at * Stones;
    place.x += floor(place.y) * Stagger;
    stone = round(frac(floor(place) / Stones + 0.001) * Stones);
    float2 toEdge = (0.5 - abs(frac(place) - 0.5)) / Stones + Wear * 0.005 * Noise(at, 32);
    float2 rise = smoothstep(0, Bevel, toEdge - Joint / 2);
    return rise.x * rise.y;
}

float HeightAt(float2 at)
{
    float2 stone;
    return StoneAt(at, stone) * 0.009 + Wear * (0.006 * Noise(at, 16) + 0.0016 * Noise(at, 64) + 0.0007 * Noise(at, 128));
}

float2 Cover(float2 corner : POSITION, out float4 clip : POSITION) : TEXCOORD0
{
    clip = float4(corner, 0, 1);
    return corner * float2(0.5, -0.5) + 0.5;
}

float4 PaintColor(float2 at : TEXCOORD0) : COLOR
{
    float2 stone;
    float cover = saturate(StoneAt(at, stone) * 3);
    float shade = 0.86 + 0.26 * Chance(stone) + Wear * (0.14 * Noise(at, 16) + 0.1 * Noise(at, 128));
    return float4(lerp(0.22, StoneColor * shade, cover), cover * Polish);
}

float4 PaintNormal(float2 at : TEXCOORD0) : COLOR
{
    const float STEP = 0.001;
    float2 slope = (float2(HeightAt(at + float2(STEP, 0)), HeightAt(at + float2(0, STEP))) - HeightAt(at)) / STEP;
    return float4(normalize(float3(-slope, 1)) / 2 + 0.5, 1);
}

technique Colors { pass { VertexShader = compile vs_3_0 Cover(); PixelShader = compile ps_3_0 PaintColor(); } }
technique Normals { pass { VertexShader = compile vs_3_0 Cover(); PixelShader = compile ps_3_0 PaintNormal(); } }
