// What a viewer shows behind a post-process: objects with soft checks and small white highlights, and sparks that circle
// them, which are four times as bright as white.
float4x4 Transform : ViewProjection, View, Projection;
float3 Eye : CameraPosition;
float3 Lamp : Position < string Object = "Light0"; >;
float3 LampColor : Diffuse < string Object = "Light0"; >;
float3 Ambient : Ambient;
float Time;

struct Surface {
    float3 place : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float2 uv : TEXCOORD2;
    float4 color : TEXCOORD3;
};

float4 move(float4 place : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0, float4 color : COLOR0,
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
    float pale = min(max(surface.color.r, max(surface.color.g, surface.color.b)), 0.8);
    float3 color = lerp(surface.color.rgb, pale, 0.75 * saturate(0.5 + 12 * wave.x * wave.y));
    color = color * (1.4 * Ambient + 0.85 * light.y * LampColor) + (1.5 * light.z + 3 * glint) * LampColor;
    return float4(color, surface.color.a);
}

// A corner of a square that faces the camera, and its angle on the circle at the time 0.
float4 circle(float3 spark : POSITION) : POSITION
{
    float2 way;
    sincos(spark.z + 1.2 * Time, way.y, way.x);
    return mul(View[3] + float4(1.42 * way + 0.016 * spark.xy, 0, 0), Projection);
}

float4 shine() : COLOR
{
    return float4(4, 4, 4, 1);
}

technique Scenery {
    pass Objects {
        VertexShader = compile vs_3_0 move();
        PixelShader = compile ps_3_0 shade();
    }
    pass Sparks {
        CullMode = None;
        VertexShader = compile vs_3_0 circle();
        PixelShader = compile ps_3_0 shine();
    }
}
