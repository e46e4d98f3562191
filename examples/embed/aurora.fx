// Curtains of light over a night sky, on a quad that fills the window.

float Time : TIME;
float2 Size : VIEWPORTPIXELSIZE = { 1, 1 };

float4 cover(float4 position : POSITION, out float2 place : TEXCOORD0) : POSITION
{
    place = float2(position.x * Size.x / Size.y, position.y);
    return position;
}

float4 shine(float2 place : TEXCOORD0) : COLOR
{
    float3 light = lerp(float3(0.01, 0.03, 0.07), float3(0.01, 0, 0.03), place.y / 2 + 0.5);
    for (int i = 0; i < 4; i++) {
        float along = place.x + 0.15 * sin(2 * place.y + 0.4 * Time + i);
        float hem = 0.22 * i - 0.6 + 0.2 * sin((1 + 0.3 * i) * along + 0.5 * Time + 2 * i);
        float height = place.y - hem, rays = 0.75 + 0.25 * sin(23 * along + 4 * sin(7 * along - Time + i));
        float3 color = lerp(float3(0.05, 0.9, 0.4), float3(0.6, 0.1, 0.9), saturate(1.4 * height + 0.15 * i));
        light += color * 0.45 * smoothstep(-0.06, 0.04, height) * exp(-4.5 * abs(height) / rays);
    }
    return float4(sqrt(light), 1);
}

technique Aurora {
    pass {
        VertexShader = compile vs_3_0 cover();
        PixelShader = compile ps_3_0 shine();
        ZEnable = false;
    }
}
