// What a loop carries changes all at once, also where it breaks.
int Rounds = 4;
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float a = floor(uv.x) + 1, b = 2, c = 3;
    int i;
    [loop] for (i = 0; i < Rounds; i++) {
        float first = a;
        a = b;
        b = c;
        c = first * 10;
        if (c > 150) {
            first = a;
            a = b;
            b = first;
            break;
        }
    }
    return float4(a, b, c, i);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 20 30 100 4
//> set Rounds 9
//> draw
//> expect = 100 30 200 4
