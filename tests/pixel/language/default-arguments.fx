// Arguments left out take the defaults of the prototype.
float sum(float x, float y = 2, float2 z = { 3, 4 });
float sum(float x, float y, float2 z) { return x + y * z.y; }

float4 compute(float4 a)
{
    return float4(sum(a.x), sum(a.x, a.z), sum(a.x, 0, a.zw), 0);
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
//> expect = 9 13 1 0
