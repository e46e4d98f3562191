// The texel (du, dv) = (0.5, -0.25) moves the next stage's coordinate by (du * M00 + dv * M10, du * M01 + dv * M11),
// which is (0.5, 0). The luminance is then 0.5 * 0.5 + 0.25.
technique
{
    pass
    {
        Lighting = false;
        ColorOp[0] = BumpEnvMap;
        BumpEnvMat00[0] = 0.25;
        BumpEnvMat01[0] = 1;
        BumpEnvMat10[0] = -1.5;
        BumpEnvMat11[0] = 2;
        ColorOp[1] = Modulate;
    }
    pass Luminance { ColorOp[0] = BumpEnvMapLuminance; BumpEnvLScale[0] = 0.5; BumpEnvLOffset[0] = 0.25; }
}

//> texture bumps 1x1 = 0.5 -0.25 0.5 1
//> texture sky 2x2 = 1 0 0 1  0 1 0 1  0 0 1 1  1 1 1 1
//> bind s0 bumps
//> bind s1 sky
//> vertices point-list POSITION:FLOAT3 TEXCOORD1:FLOAT2 = 0 0 0.5  0.25 0.25
//> draw
//> expect 2 2 = 0 1 0 1
//> draw Luminance
//> expect 2 2 = 0 0.5 0 1
