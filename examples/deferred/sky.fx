// An evening sky, on a dome that stays round the camera. It has no deferred technique, so it is drawn after the lights.

float4x4 ViewProjection : ViewProjection;
float3 Zenith < string UIWidget = "Color"; > = float3(0.006, 0.018, 0.07);
float3 Horizon < string UIWidget = "Color"; > = float3(1.9, 0.5, 0.1);

float3 Place(float3 position : POSITION, out float4 clip : POSITION) : TEXCOORD0
{
    clip = mul(float4(position, 0), ViewProjection);
    clip.z = clip.w * 0.999999;
    return position;
}

float4 Paint(float3 way : TEXCOORD0) : COLOR
{
    float height = saturate(normalize(way).y + 0.04);
    return float4(Zenith + Horizon * exp(-height * 24) + float3(0.1, 0.05, 0.14) * exp(-height * 9), 1);
}

technique Sky
{
    pass
    {
        CullMode = None;
        VertexShader = compile vs_2_0 Place();
        PixelShader = compile ps_2_0 Paint();
    }
}
