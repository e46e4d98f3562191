// Constants read through a0 and aL, beside other values of one instruction, and from a table of literals.
float4 Values[6];
int Count;
bool Doubled;
static const float2 TABLE[3] = {1, 2, 3, 4, 5, 6};

void place(inout float4 at : POSITION, float3 normal : NORMAL, out float4 result : TEXCOORD0)
{
    float one = -normal.z;
    result = 0;
    for (int i = 0; i < Count; i++)
        result.x += Values[i].x;
    [loop] for (int j = 1; j < 3; j++)
        result.y += Values[j * 2].y + Values[j].y;
    result.z = length(float3(one * 2, Values[one * 3].z, one * 6));
    result.w = TABLE[one * 2].y - TABLE[one].x;
    [branch] if (Doubled)
        result *= 2;
}

float4 shade(float4 result : TEXCOORD0) : COLOR { return result; }

technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }

//> set Values 1 10 0 0  2 20 0 0  4 40 0 0  8 80 3 0  16 160 0 0  32 320 0 0
//> set Count 3
//> draw
//> expect = 7 260 7 3
//> set Doubled 1
//> set Count 1
//> draw
//> expect = 2 520 14 6
