// What vs_1_1 has no instruction for, or only a restricted one.
void place(inout float4 at : POSITION, float3 normal : NORMAL, out float4 first : TEXCOORD0, out float4 second : TEXCOORD1)
{
    float one = -normal.z;
    first = float4(frac(one * float3(1.25, -2.25, 3.5)), trunc(one * -2.5));
    second = float4(sin(one * 10), pow(one * -1.1, 10), lit(one, one * 0.5, one * 3).z, abs(one * -4));
}

float4 shade(float4 first : TEXCOORD0, float4 second : TEXCOORD1, uniform bool is_second) : COLOR
{
    return is_second ? second : first;
}

technique {
    pass { VertexShader = compile vs_1_1 place(); PixelShader = compile ps_2_0 shade(false); }
    pass { VertexShader = compile vs_1_1 place(); PixelShader = compile ps_2_0 shade(true); }
}

//> draw 0
//> expect = 0.25 0.75 0.5 -2
//> draw 1
//> expect = -0.544021 2.593742 0.125 4
