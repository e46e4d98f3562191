// A preshader with more intermediate results than there are cells to hold them.
float Index;
float2 Table[48];

float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float2 sum = 0;
    [unroll] for (int i = 0; i < 4; i++)
        sum += Table[Index + i * 10];
    return float4(sum, dot(sum, Table[Index]), 1) * uv.x * 8;
}

technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> set Index 2
//> set Table[2] 1 2
//> set Table[12] 10 20
//> set Table[22] 100 200
//> set Table[32] 1000 2000
//> draw
//> expect 0 0 = 1111 2222 5555 1
