// The bump instructions take their matrix and luminance terms from the state of the destination's stage.
VertexShader Feed = asm {
    vs_1_1
    dcl_position v0
    mov oPos, v0
    mov oT0, c0
    mov oT1, c1
    mov oT2, c2
    mov oT3, c3
    mov oD0, c4
    mov oD1, c5
};
technique
{
    pass
    {
        BumpEnvMat00[1] = 0;
        BumpEnvMat01[1] = 2;
        BumpEnvMat10[1] = 0.25;
        BumpEnvMat11[1] = -0.5;
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            tex t0
            texbem t1, t0
            mov r0, t1
        };
    }
    pass
    {
        BumpEnvLScale[1] = 0.5;
        BumpEnvLOffset[1] = 0.125;
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            tex t0
            texbeml t1, t0
            mov r0, t1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.4
            def c0, 0, 0, 0, 0
            texld r0, t0
            texcrd r1.rgb, t1
            bem r1.rg, r1, r0
            phase
            mov r0, c0
            mov r0.rg, r1
        };
    }
}

//> texture Bumps 1x1 = 0.375 0.25 0.75 0
//> texture Grid 2x2 = 1 0 0 1  0 1 0 1  0 0 1 1  1 1 0 1
//> bind s0 Bumps
//> bind s1 Grid
//> register vs c1 0.25 0.25 0 1
//> draw 0
//> expect = 0 0 1 1
//> draw 1
//> expect = 0 0 0.5 0.5
//> draw 2
//> expect = 0.3125 0.875 0 0
