// Methods read and change their struct.
struct Counter {
    float count;
    void add(float more) { count += more * unit(); }
    float twice();
    static float unit() { return 1; }
};
float Counter::twice() { return count * 2; }

float4 compute(float4 a)
{
    Counter counter = { a.x };
    counter.add(a.z);
    return float4(counter.count, counter.twice(), Counter::unit(), 0);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 1, 2, 3, 4 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z) : uv.x < 0.5 ? compute(A + Zero) : compute(A);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 4 8 1 0
