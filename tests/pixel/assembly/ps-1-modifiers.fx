// The source modifiers and result scales of ps_1_x.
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
            add r0, v0_bias, -v1_bias
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            mul r0, v0_bx2, -v1_bx2
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            sub_d2 r0, 1-v0, v1.a
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            mul_x4_sat r0, v0, v1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.4
            add_d8 r0, v0_x2, -v1_x2.g
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.4
            mov_d4 r1, v0
            mov_x8 r0, r1
        };
    }
}

//> register vs c4 0.25 0.5 0.75 1  0.5 0.125 1 0.25
//> draw 0
//> expect = -0.25 0.375 -0.25 0.75
//> draw 1
//> expect = 0 0 -0.5 0.5
//> draw 2
//> expect = 0.25 0.125 0 -0.125
//> draw 3
//> expect = 0.5 0.25 1 1
//> draw 4
//> expect = 0.03125 0.09375 0.15625 0.21875
//> draw 5
//> expect = 0.5 1 1.5 2
