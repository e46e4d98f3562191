// Blocks of an isometric map, each with a tile of the sheet on its top and another on its sides.
// The parameters have no semantics: tiles.xml says what the engine is to feed them.

float4x4 Placement;
float4x4 Camera;
float Clock;

float3 Daylight < string UIWidget = "Color"; > = 1;
float3 Skylight < string UIWidget = "Color"; > = 0.5;
float Top = 0;
float Side = 0;
float Ripple = 0;

static const float TILES = 8;

texture Sheet;
sampler Pictures = sampler_state { Texture = (Sheet); MinFilter = Point; MagFilter = Point; MipFilter = None; };

struct Spot
{
    float3 Position : TEXCOORD0;
    float3 Normal : TEXCOORD1;
};

Spot Place(float4 position : POSITION, float3 normal : NORMAL, out float4 clip : POSITION)
{
    Spot spot = { mul(position, Placement).xyz, normal };
    clip = mul(float4(spot.Position, 1), Camera);
    return spot;
}

float4 Paint(Spot spot) : COLOR
{
    bool isTop = spot.Normal.y > 0.5;
    float2 flat = isTop ? spot.Position.xz : float2(spot.Position.x + spot.Position.z, -spot.Position.y);
    float2 within = frac(flat + Ripple * sin(Clock * 1.5 + flat.yx * 2));
    float3 color = tex2D(Pictures, float2(((isTop ? Top : Side) + min(within.x, 0.99)) / TILES, within.y)).rgb;
#if GRID
    float2 toEdge = 0.5 - abs(frac(flat) - 0.5);
    color *= isTop && min(toEdge.x, toEdge.y) < 0.03 ? 0.9 : 1;
#endif
    float sun = saturate(dot(spot.Normal, float3(-0.48, 0.86, -0.12)));
    return float4(color * lerp(Skylight, Daylight, sun) * (0.98 + 0.03 * spot.Position.y), 1);
}

technique Tiles
{
    pass
    {
        VertexShader = compile vs_2_0 Place();
        PixelShader = compile ps_2_0 Paint();
    }
}
