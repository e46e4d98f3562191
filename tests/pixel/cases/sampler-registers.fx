// Explicit registers hold, the others fill in around them, and only stated sampler states are set.
texture Noise;
sampler Unused;
sampler Grain = sampler_state { Texture = <Noise>; AddressU = Mirror; };
sampler Sprite : register(s0);
sampler Mask : register(s2);
sampler Extra;
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    return tex2D(Extra, uv).a * tex2D(Sprite, uv) + tex2D(Grain, uv * 2) * tex2D(Mask, uv.yx);
}

technique Main
{
    pass
    {
        PixelShader = compile ps_2_0 shade();
    }
}

//> texture sprite 1x1 = 1 2 3 4
//> texture mask 1x1 = 10 10 10 10
//> texture extra 1x1 = 0 0 0 2
//> texture noise 2x1 = 1 1 1 1 5 5 5 5
//> set Noise noise
//> bind s0 sprite
//> bind s2 mask
//> bind s3 extra
//> draw
//> expect 0 0 = 12 14 16 18
//> expect 2 0 = 52 54 56 58
