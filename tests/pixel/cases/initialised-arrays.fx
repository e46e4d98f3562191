// Initialisers are the values until the program sets others, for parameters and static constants alike.
float Weights[4] = { 0.1, 0.2, 0.3, 0.4 };
static const float2 Taps[4] = { float2(-1, 0), float2(1, 0), { 0, -1 }, { 0, 1 } };
sampler Picture;
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float4 sum = 0;
    for (int i = 0; i < 4; i++) sum += Weights[i] * tex2D(Picture, uv + Taps[i] / 8);
    return sum;
}

technique Main
{
    pass
    {
        PixelShader = compile ps_2_0 shade();
    }
}

//> texture picture 1x1 = 1 2 3 4
//> bind s0 picture
//> draw
//> expect = 1 2 3 4
//> set Weights[3] 1.4
//> draw
//> expect = 2 4 6 8
