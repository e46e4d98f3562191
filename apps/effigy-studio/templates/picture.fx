// A filter over a picture. Drop an image on the window to use your own.

sampler Picture : register(s0);

float Saturation < float UIMin = 0; float UIMax = 2; > = 0.4;
float Vignette < float UIMin = 0; float UIMax = 3; > = 1.5;

float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float4 color = tex2D(Picture, uv);
    float grey = dot(color.rgb, float3(0.299, 0.587, 0.114));
    float edge = dot(uv - 0.5, uv - 0.5);
    color.rgb = lerp(grey, color.rgb, Saturation) * (1 - Vignette * edge);
    return color;
}

technique Filter {
    pass {
        PixelShader = compile ps_2_0 shade();
    }
}
