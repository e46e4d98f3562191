// A lit, textured surface. The picture follows what you type.

float4x4 WorldViewProjection : WorldViewProjection;
float4x4 World : World;
float3 CameraPosition : CameraPosition;
float3 LightPosition : LightPosition;

float3 Tint < string UIWidget = "color"; > = { 1, 0.6, 0.3 };
float Gloss < float UIMin = 1; float UIMax = 128; > = 32;

texture Pattern < string TextureType = "2D"; >;
sampler PatternSampler = sampler_state {
    Texture = <Pattern>;
    MinFilter = Linear;
    MagFilter = Linear;
    MipFilter = Linear;
};

struct Point {
    float2 uv : TEXCOORD0;
    float3 place : TEXCOORD1;
    float3 normal : TEXCOORD2;
};

float4 project(float4 position : POSITION, float3 normal : NORMAL,
               float2 uv : TEXCOORD0, out Point p) : POSITION
{
    p.uv = uv;
    p.place = mul(position, World).xyz;
    p.normal = mul(normal, (float3x3)World);
    return mul(position, WorldViewProjection);
}

float4 shade(Point p) : COLOR
{
    float3 normal = normalize(p.normal);
    float3 light = normalize(LightPosition - p.place);
    float3 eye = normalize(CameraPosition - p.place);
    float diffuse = saturate(dot(normal, light));
    float shine = pow(saturate(dot(normal, normalize(light + eye))), Gloss);
    float3 paint = tex2D(PatternSampler, p.uv).rgb * Tint;
    return float4(paint * (0.15 + diffuse) + 0.5 * shine, 1);
}

technique Surface {
    pass {
        VertexShader = compile vs_2_0 project();
        PixelShader = compile ps_2_0 shade();
    }
}
