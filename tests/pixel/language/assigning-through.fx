// An assignment, and a cast that changes numbers, can be assigned to. The value passes through the cast's type.
void give_two(out int number) { number = 2; }

float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float4 v = floor(uv.x) + float4(0, 1, 2, 3);
    float unset;
    (v.x = 5) += 2;
    (int)unset = v.y + 2.75;
    v.y = unset;
    give_two((int)v.z);
    ++(++v.w);
    return v;
}
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> draw
//> expect = 7 3 2 5
