// An operator spreads a float1 over a vector, but an intrinsic cuts its other arguments down to one component.
float4 shade(float2 uv : TEXCOORD0, out float4 cut : COLOR1, out float4 scalar : COLOR2) : COLOR
{
    float zero = floor(uv.x);
    float4 low = float4(1, 2, 3, 4) + zero, high = float4(3, 6, 9, 12);
    float1 half_way = zero + 0.5;
    cut = lerp(low, high, half_way);
    scalar = lerp(low, high, zero + half_way);
    return low * half_way;
}
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> target 4x4 count 3
//> draw
//> expect = 0.5 1 1.5 2
//> expect color1 = 2 2 2 2
//> expect color2 = 2 4 6 8
