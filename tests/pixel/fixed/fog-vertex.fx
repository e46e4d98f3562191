// A white vertex in blue fog shows the factor in red. It is 4 deep, and 5 from the eye.
float4x4 Squash = {0, 0, 0, 0,  0, 1, 0, 0,  0, 0, 0.1, 0,  0, 0, 0, 1};
float4 green() : COLOR { return float4(0, 1, 0, 0.5); }
technique
{
    pass
    {
        Lighting = false;
        ProjectionTransform = (Squash);
        FogEnable = true;
        FogColor = 0xFF0000FF;
        FogVertexMode = Linear;
        FogStart = 2;
        FogEnd = 10;
        FogDensity = 0.125;
    }
    pass Exponential { FogVertexMode = Exp; }
    pass Squared { FogVertexMode = Exp2; }
    pass Range { FogVertexMode = Linear; RangeFogEnable = true; }
    pass Shaded { PixelShader = compile ps_2_0 green(); }
}

//> vertices point-list POSITION:FLOAT3 = 3 0 4
//> draw
//> expect 2 2 = 0.75 0.75 1 1
//> draw Exponential
//> expect 2 2 = 0.60653 0.60653 1 1
//> draw Squared
//> expect 2 2 = 0.7788 0.7788 1 1
//> draw Range
//> expect 2 2 = 0.625 0.625 1 1
//> draw Shaded
//> expect 2 2 = 0 0.625 0.375 0.5
