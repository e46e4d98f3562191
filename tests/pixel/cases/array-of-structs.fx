// A parameter that is an array of structs, one of which holds a struct and a matrix.
struct Falloff { float near; float far; };
struct Lamp { float3 color; Falloff range; float2x2 turn; };
Lamp Lamps[3];
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float3 sum = 0;
    for (int i = 0; i < 3; i++)
        sum += Lamps[i].color * lerp(Lamps[i].range.near, Lamps[i].range.far, mul(uv, Lamps[i].turn).x);
    return float4(sum, 1);
}

technique Main
{
    pass
    {
        PixelShader = compile ps_2_0 shade();
    }
}

//> set Lamps[0].color 1 0 0
//> set Lamps[0].range.near 2
//> set Lamps[2].color 0 1 2
//> set Lamps[2].range.far 4
//> set Lamps[2].turn 1 7 3 7
//> draw
//> expect 1 2 = 2 9 18 1
