// mov to a0 rounds down and mova to the nearest. A relative read sees a def in place of what the program set,
// and 0 beyond the registers.
PixelShader Show = asm {
    ps_2_0
    dcl t0
    mov oC0, t0
};
technique
{
    pass
    {
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            mov oPos, v0
            mov a0.x, c8.x
            mov oT0, c[a0.x + 1]
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_2_0
            dcl_position v0
            mov oPos, v0
            mova a0.xy, c8
            mov r0, c1[a0.x]
            add oT0, r0, c[2 + a0.y]
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_2_0
            dcl_position v0
            def c2, 5, 6, 7, 8
            mov oPos, v0
            mova a0.x, c8.x
            mov oT0, c0[a0.x]
        };
        PixelShader = (Show);
    }
}

//> register vs c0 1 2 3 4  -2 0.5 4 -1.25  0 1 0 2  2 0 1 0
//> register vs c8 1.75 -1.25 0 0
//> draw 0
//> expect = 0 1 0 2
//> draw 1
//> expect = 0 0.5 5 -1.25
//> draw 2
//> expect = 5 6 7 8
//> register vs c8 0.9 0 0 0
//> draw 2
//> expect = -2 0.5 4 -1.25
//> register vs c8 -1 0 0 0
//> draw 2
//> expect = 0 0 0 0
