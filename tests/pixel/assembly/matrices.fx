// Each matrix macro is a dot product with each of a run of registers.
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
            def c4, 1, 1, 2, 10
            mov oPos, v0
            mov r0, c4
            mov r1, c4.w
            m4x4 r1, r0, c0
            mov oT0, r1
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            def c4, 1, 1, 2, 10
            mov oPos, v0
            mov r0, c4
            mov r1, c4.w
            m4x3 r1.xyz, r0, c0
            mov oT0, r1
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            def c4, 1, 1, 2, 10
            mov oPos, v0
            mov r0, c4
            mov r1, c4.w
            m3x4 r1, r0, c0
            mov oT0, r1
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            def c4, 1, 1, 2, 10
            mov oPos, v0
            mov r0, c4
            mov r1, c4.w
            m3x3 r1.xyz, r0, c0
            mov oT0, r1
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            def c4, 1, 1, 2, 10
            mov oPos, v0
            mov r0, c4
            mov r1, c4.w
            m3x2 r1.xy, r0, c0
            mov oT0, r1
        };
        PixelShader = (Show);
    }
}

//> register vs c0 1 2 3 4  -2 0.5 4 -1.25  0 1 0 2  2 0 1 0
//> draw 0
//> expect = 49 -6 21 4
//> draw 1
//> expect = 49 -6 21 10
//> draw 2
//> expect = 9 6.5 1 4
//> draw 3
//> expect = 9 6.5 1 10
//> draw 4
//> expect = 9 6.5 10 10
