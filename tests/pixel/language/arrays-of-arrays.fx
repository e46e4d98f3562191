// Arrays of any rank.
float4 compute(float4 a, float4 b)
{
    float grid[2][2][2] = { a, b };
    float plane[2][2] = grid[1];
    return float4(grid[0][1][0], grid[1][0][1], plane[1][1], grid[a.x][a.x][a.x - 1]);
}

// The columns take their values from the pixel, from a parameter and from constants.
static const float4 A = { 1, 2, 3, 4 }, B = { 5, 6, 7, 8 };
float Zero;
float4 shade(float4 uv : TEXCOORD0) : COLOR
{
    return uv.x < 0.25 ? compute(A + uv.z, B + uv.z) : uv.x < 0.5 ? compute(A + Zero, B + Zero) : compute(A, B);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = 3 6 8 7
