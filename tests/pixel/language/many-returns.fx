// A long run of early returns, with a variable declared in the middle of it.
#define ONE(n) if (x < n) return n;
#define EIGHT(n) ONE(n) ONE(n + 1) ONE(n + 2) ONE(n + 3) ONE(n + 4) ONE(n + 5) ONE(n + 6) ONE(n + 7)
float above(float x)
{
    EIGHT(0) EIGHT(8) EIGHT(16) EIGHT(24) EIGHT(32)
    float rest = x * 2;
    EIGHT(40) EIGHT(48) EIGHT(56) EIGHT(64) EIGHT(72)
    return rest;
}
float4 shade(float2 uv : TEXCOORD0) : COLOR { return above(uv.x * 100); }
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect 0 0 4 1 = 13 13 13 13 38 38 38 38 63 63 63 63 175 175 175 175
