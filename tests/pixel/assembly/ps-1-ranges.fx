// ps_1_x clamps constants to -1..1, and colours and texcoord to 0..1. texcrd does not clamp.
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
            ps.1.1
            mov r0, c0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            def c0, -3, 3, 0.25, 0
            mov r0, c0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            mov r0, v0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            texcoord t0
            mov r0, t0
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.4
            texcrd r0.rgb, t0
            mov r0.a, c0
        };
    }
}

//> register ps c0 2 -2 0.5 -0.5
//> register vs c0 2 -2 0.5 -0.5
//> register vs c4 2 -2 0.5 -0.5
//> draw 0
//> expect = 1 -1 0.5 -0.5
//> draw 1
//> expect = -1 1 0.25 0
//> draw 2
//> expect = 1 0 0.5 0
//> draw 3
//> expect = 1 0 0.5 1
//> draw 4
//> expect = 2 -2 0.5 -0.5
