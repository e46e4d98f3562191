// Rings spreading over a picture: an effect with a pixel shader alone, as XNA's SpriteBatch takes.
//
//     effigy render examples/ripple.fx -o ripple.png
//     effigy render examples/ripple.fx -o ripple-%02d.png --frames 30 --texture s0=photo.png
//
// `effigy render` knows the names uTime and uImageSize0, and puts a test picture in s0.

sampler uImage0 : register(s0) = sampler_state {
    AddressU = Mirror;
    AddressV = Mirror;
};

float uTime;
float2 uImageSize0;

float2 Origin = { 0.45, 0.55 };
float Rings < string UIWidget = "slider"; float UIMin = 1; float UIMax = 30; > = 11;
float Height < string UIWidget = "slider"; float UIMin = 0; float UIMax = 0.05; > = 0.018;

float4 ripple(float4 color : COLOR0, float2 uv : TEXCOORD0) : COLOR
{
    float2 shape = uImageSize0 / uImageSize0.y;
    float2 offset = (uv - Origin) * shape;
    float radius = length(offset);
    float wave = sin(6.2832 * (radius * Rings - uTime)) * exp2(-4 * radius);
    float2 slope = offset / (radius + 0.02) * wave;

    float4 seen = tex2D(uImage0, uv + slope * Height / shape);
    seen.rgb += 0.22 * dot(slope, float2(0.6, -0.8));
    return seen * color;
}

technique Ripple {
    pass {
        PixelShader = compile ps_2_0 ripple();
    }
}
