// A pixel shader's DEPTH is what is tested and written.
float4 shade(float2 uv : TEXCOORD0, out float depth : DEPTH) : COLOR
{
    depth = uv.x;
    return 1;
}
technique { pass { PixelShader = compile ps_2_0 shade(); } }

//> clear depth 0.5
//> quad 0.875
//> draw
//> expect 0 0 4 1 = 1 _ _ _  1 _ _ _  0 _ _ _  0 _ _ _
//> expect depth 0 0 4 1 = 0.125 _ _ _  0.375 _ _ _  0.5 _ _ _  0.5 _ _ _
