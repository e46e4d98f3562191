// Arithmetic on parameters alone gives the same result with and without preshaders.
float3 Axis = { 0.3, 0.5, 0.2 };
float3 Other;
float Angle = 0.4;
static float Spread = atan2(Axis.y, Axis.x) + asin(Angle);
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float3 n = normalize(cross(Axis, Other));
    return float4(n * dot(Axis, Other) * uv.x, acos(Angle) * Spread * uv.y);
}

technique Main
{
    pass
    {
        PixelShader = compile ps_2_0 shade();
    }
}

//> set Other 1 0 0
//> draw
//> expect 1 2 = 0 0.0417815 -0.104454 1.04472
