// What a viewer shows behind a post-process: objects with soft checks and small white highlights, whose alpha is 1.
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
    float3 to_eye = normalize(Eye - surface.place), halfway = normalize(to_lamp + to_eye);
    float4 light = lit(dot(normal, to_lamp), dot(normal, halfway), 200);
    float glint = pow(saturate(dot(normal, normalize(to_eye + float3(0.8, 0, -0.6)))), 2000);
    float2 wave = sin(surface.uv * float2(24, 12) * 3.14159265);
    float3 color = lerp(surface.color, 0.8, 0.75 * saturate(0.5 + 12 * wave.x * wave.y));
    return float4(color * (1.4 * Ambient + 0.85 * light.y * LampColor) + (1.5 * light.z + 3 * glint) * LampColor, 1);
}

technique Scenery {
    pass {
        VertexShader = compile vs_3_0 move();
        PixelShader = compile ps_3_0 shade();
    }
}
