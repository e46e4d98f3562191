// A loop's variables change all at once, and keep the values that they had at the break.
int Rounds;
float Limit;

float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float a = uv.x * 8, b = 2, c = 3, rounds = 0;
    [loop] for (int i = 0; i < Rounds; i++) {
        float sum = a + b;
        if (sum > Limit) {
            c = -c;
            break;
        }
        a = b;
        b = c;
        c = sum;
        rounds++;
    }
    return float4(a, b, c, rounds);
}

technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> set Limit 100
//> set Rounds 0
//> draw
//> expect 0 0 = 1 2 3 0
//> set Rounds 3
//> draw
//> expect 0 0 = 3 5 6 3
//> expect 1 0 = 5 5 8 3
//> set Limit 7
//> draw
//> expect 0 0 = 3 5 6 3
//> expect 1 0 = 3 5 -5 2
