// A real branch on a negated bool parameter.
bool Plain;
float4 shade(float2 uv : TEXCOORD0) : COLOR
{
    float4 c = uv.xyxy;
    [branch] if (!Plain) c = sin(c * 5);
    return c;
}

technique Main
{
    pass
    {
        PixelShader = compile ps_3_0 shade();
    }
}

//> draw
//> expect 1 2 = 0.954086 0.0165919 0.954086 0.0165919
//> set Plain 1
//> draw
//> expect 1 2 = 0.375 0.625 0.375 0.625
