// Three ways to replace a depth of 0.5 by 0.25, which then passes a test against 0.3 and fails one against 0.2.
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
        VertexShader = (Feed);
        PixelShader = asm {
            ps_2_0
            def c0, 1, 1, 1, 1
            def c1, 0, 0.25, 0, 0
            mov oC0, c0
            mov oDepth, c1.y
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.4
            def c0, 1, 1, 1, 1
            texcrd r5.rgb, t0
            phase
            texdepth r5
            mov r0, c0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.3
            def c0, 1, 1, 1, 1
            texcoord t0
            texm3x2pad t1, t0
            texm3x2depth t2, t0
            mov r0, c0
        };
    }
}

//> register vs c0 0.125 0.5 0 1  1 0 0 1  0 1 0 1
//> clear color 0 0 0 0 depth 0.3
//> draw 0
//> expect = 1 1 1 1
//> clear color 0 0 0 0 depth 0.2
//> draw 0
//> expect = 0 0 0 0
//> clear color 0 0 0 0 depth 0.3
//> draw 1
//> expect = 1 1 1 1
//> clear color 0 0 0 0 depth 0.2
//> draw 1
//> expect = 0 0 0 0
//> clear color 0 0 0 0 depth 0.3
//> draw 2
//> expect = 1 1 1 1
//> clear color 0 0 0 0 depth 0.2
//> draw 2
//> expect = 0 0 0 0
