// Products of parameters alone, which a binary computes in its preshader.
float4 Point = {1, 2, 3, 4};
float4x4 Turn = {0, 1, 0, 0, 0, 0, 2, 0, 3, 0, 0, 0, 0, 0, 0, 4};
float4 Offset = {100, 200, 300, 400};

float4 shade(float4 uv : TEXCOORD0, uniform int which) : COLOR
{
    if (which == 0)
        return uv.w * mul(Point, Turn) + Offset;
    if (which == 1)
        return uv.w * float4(dot(Point.wzx, Point.xyz), length(Point.zw), mul(Turn, Point).zx);
    return uv.w * mul(Point, mul(Turn, Turn));
}

technique
{
    pass { PixelShader = compile ps_2_0 shade(0); }
    pass { PixelShader = compile ps_2_0 shade(1); }
    pass { PixelShader = compile ps_2_0 shade(2); }
}

//> draw 0
//> expect = 109 201 304 416
//> draw 1
//> expect = 13 5 3 2
//> draw 2
//> expect = 12 9 2 64
//> set Point 0 0 0 1
//> draw 2
//> expect = 0 0 0 16
