// texkill tests three lanes in ps_1_x, and all four from ps_2_0 on.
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
            ps_1_1
            def c0, 1, 1, 1, 1
            texkill t0
            mov r0, c0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps_1_1
            def c0, 1, 1, 1, 1
            texkill t1
            mov r0, c0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps_1_4
            def c0, 1, 1, 1, 1
            texcrd r1.rgb, t0.xyw
            phase
            texkill r1
            mov r0, c0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps_2_0
            def c0, 1, 1, 1, 1
            dcl t0
            texkill t0
            mov oC0, c0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps_1_4
            def c0, 1, 1, 1, 1
            texkill t0
            mov r0, c0
        };
    }
}

//> register vs c0 1 0 1 -1  1 1 -1 1
//> draw 0
//> expect = 1 1 1 1
//> clear color 0 0 0 0
//> draw 1
//> expect = 0 0 0 0
//> draw 2
//> expect = 0 0 0 0
//> draw 3
//> expect = 0 0 0 0
//> draw 4
//> expect = 1 1 1 1
