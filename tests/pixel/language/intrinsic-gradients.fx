// ddx, ddy and fwidth; y runs downwards.
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float slope = 8 * uv.y - 4 * uv.x;
    return float4(ddx(slope), ddy(slope), fwidth(slope), 0);
}
technique { pass { PixelShader = compile ps_3_0 shade(); } }

//> draw
//> expect = -1 2 3 0
