// ps_1_4 samples with any coordinate, divides by w or z, and in its second phase reads what the first computed.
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
            ps.1.4
            texld r1, t0_dw.xyw
            mov r0, r1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.4
            def c0, 0, 0, 0, 0
            texcrd r0.rg, t0_dw.xyw
            mov r0.ba, c0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.4
            def c0, 0, 0, 0, 0
            texcrd r0.rg, t2_dw.xyw
            mov r0.ba, c0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.4
            texcrd r2.rgb, t1
            phase
            texld r1, r2_dz
            mov r0, r1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.4
            texcrd r2.rgb, t1
            mov_d2 r2.rgb, r2
            phase
            texld r1, r2
            mul r0, r1, v0
        };
    }
}

//> texture Grid 2x2 = 1 0 0 1  0 1 0 1  0 0 1 1  1 1 0 1
//> bind s1 Grid
//> register vs c0 3 1 0 4  0.125 0.375 0.5 1  2 3 0 0
//> register vs c4 0.25 0.5 0.75 1  0.5 0.125 1 0.25
//> draw 0
//> expect = 0 1 0 1
//> draw 1
//> expect = 0.75 0.25 0 0
//> draw 2
//> expect = 1 1 0 0
//> draw 3
//> expect = 0 0 1 1
//> draw 4
//> expect = 0.25 0 0 1
