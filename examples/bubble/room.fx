// The room behind the bubbles, out of focus. It is drawn on a cube that stays round the eye.

float4x4 ViewProjection : VIEWPROJECTION;
float4x4 ViewInverse : VIEWINVERSE;

float Blur < string UIWidget = "slider"; float UIMin = 0; float UIMax = 0.1; > = 0.022; // in radians
float Glow < string UIWidget = "slider"; float UIMin = 0; float UIMax = 20; > = 9;      // how much brighter lamps are

textureCUBE Room < string ResourceName = "room.dds"; >;

samplerCUBE RoomSampler = sampler_state {
    Texture = <Room>;
    MinFilter = Linear; MagFilter = Linear;
    AddressU = Clamp; AddressV = Clamp;
};

static const int TAPS = 96;
static const float GOLDEN_ANGLE = 2.3999632;

float4 surround(float3 corner : POSITION, out float3 ray : TEXCOORD0, out float4 screen : TEXCOORD1) : POSITION
{
    ray = corner;
    screen = mul(float4(ViewInverse[3].xyz + corner, 1), ViewProjection);
    return screen;
}

// The light of a disc of directions, as a lens gathers it.
float4 defocus(float3 ray : TEXCOORD0, float4 screen : TEXCOORD1) : COLOR
{
    ray = normalize(ray);
    float3 across = normalize(cross(ViewInverse[1].xyz, ray)), up = cross(ray, across), light = 0;
    for (int i = 0; i < TAPS; i++) {
        float2 tap = sqrt((i + 0.5) / TAPS) * float2(cos(i * GOLDEN_ANGLE), sin(i * GOLDEN_ANGLE));
        float4 room = texCUBElod(RoomSampler, float4(ray + Blur * (tap.x * across + tap.y * up), 0));
        light += room.rgb * room.rgb * (1 + Glow * room.a);
    }
    float2 place = screen.xy / screen.w;
    return float4(sqrt(1 - exp(-light / TAPS * (1.1 - 0.35 * dot(place, place)))), 1);
}

technique Backdrop {
    pass {
        VertexShader = compile vs_3_0 surround();
        PixelShader = compile ps_3_0 defocus();
        CullMode = None;
        ZEnable = false;
    }
}
