// Both halves of a pair read before either writes. cnd tests against a half, and cmp against zero.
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
            mov r0, v0
            mov r0.rgb, r0.a
            +mov r0.a, r0.b
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            mov r0.a, v1
            cnd r0, r0.a, v0, v1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.4
            cnd r0, v0, v0, v1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.2
            cmp r0, v0_bias, v0, v1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.2
            dp4_d2 r0, v0, v1
            dp3 r0.rgb, v0, v1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            lrp r0, v0, v1, 1-v1
        };
    }
}

//> register vs c4 0.25 0.5 0.75 1  0.5 0.125 1 0.25
//> draw 0
//> expect = 1 1 1 0.75
//> draw 1
//> expect = 0.5 0.125 1 0.25
//> draw 2
//> expect = 0.5 0.125 0.75 1
//> draw 3
//> expect = 0.5 0.5 0.75 1
//> draw 4
//> expect = 0.9375 0.9375 0.9375 0.59375
//> draw 5
//> expect = 0.5 0.5 0.75 0.25
