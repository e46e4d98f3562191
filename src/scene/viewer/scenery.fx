// What a viewer shows behind a post-process: glossy objects with soft checks, whose alpha is 1.
float4x4 Transform : ViewProjection;
float3 Eye : CameraPosition;
float3 Lamp : Position < string Object = "Light0"; >;
float3 LampColor : Diffuse < string Object = "Light0"; >;
float3 Ambient : Ambient;

struct Surface {
    float3 place : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float2 uv : TEXCOORD2;
    float3 color : TEXCOORD3;
};

float4 move(float4 place : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0, float3 color : COLOR0,
            out Surface surface) : POSITION
{
    surface.place = place.xyz;
    surface.normal = normal;
    surface.uv = uv;
    surface.color = color;
    return mul(place, Transform);
}

float4 shade(Surface surface) : COLOR
{
    float3 normal = normalize(surface.normal), to_lamp = normalize(Lamp - surface.place);
    float3 halfway = normalize(to_lamp + normalize(Eye - surface.place));
    float4 light = lit(dot(normal, to_lamp), dot(normal, halfway), 40);
    float2 wave = sin(surface.uv * float2(24, 12) * 3.14159265);
    float3 color = lerp(surface.color, 0.95, 0.75 * saturate(0.5 + 12 * wave.x * wave.y));
    return float4(color * (Ambient + 0.9 * light.y * LampColor) + light.z * LampColor, 1);
}

technique Scenery {
    pass {
        VertexShader = compile vs_3_0 move();
        PixelShader = compile ps_3_0 shade();
    }
}
