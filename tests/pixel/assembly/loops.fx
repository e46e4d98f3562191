// rep counts; loop also moves aL from its start by its step, and an inner rep sees the outer aL.
PixelShader Show = asm {
    ps_3_0
    dcl_texcoord v0
    mov oC0, v0
};
technique
{
    pass
    {
        VertexShader = asm {
            vs_3_0
            dcl_position v0
            dcl_position o0
            dcl_texcoord o1
            mov o0, v0
            mov r0, c0
            rep i0
            add r0, r0, r0
            endrep
            mov o1, r0
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_3_0
            dcl_position v0
            dcl_position o0
            dcl_texcoord o1
            def c4, 0, 0, 0, 0
            defi i1, 2, 3, -2, 0
            mov o0, v0
            mov r0, c4
            loop aL, i1
            add r0, r0, c0[aL]
            endloop
            mov o1, r0
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_3_0
            dcl_position v0
            dcl_position o0
            dcl_texcoord o1
            def c4, 0, 0, 0, 0
            defi i1, 3, 0, 0, 0
            mov o0, v0
            mov r0, c4
            loop aL, i2
            rep i1
            add r0, r0, c1[aL]
            endrep
            endloop
            mov o1, r0
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_3_0
            dcl_position v0
            dcl_position o0
            dcl_texcoord o1
            def c4, 10, 0, 0, 0
            defi i1, 255, 0, 0, 0
            mov o0, v0
            mov r0, c0
            rep i1
            break_gt r0.x, c4.x
            add r0, r0, r0
            endrep
            mov o1, r0
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_3_0
            dcl_position v0
            dcl_position o0
            dcl_texcoord o1
            def c4, 10, 4, 0, 0
            defi i1, 255, 0, 0, 0
            mov o0, v0
            mov r0, c0
            rep i1
            add r0, r0, r0
            setp_ge p0.y, r0, c4.x
            breakp p0.y
            if_eq r0.x, c4.y
            break
            endif
            endrep
            mov o1, r0
        };
        PixelShader = (Show);
    }
}

//> register vs c0 1 2 3 4  -2 0.5 4 -1.25  0 1 0 2  2 0 1 0
//> register vs i0 3 0 0 0
//> register vs i2 2 1 1 0
//> draw 0
//> expect = 8 16 24 32
//> register vs i0 0 0 0 0
//> draw 0
//> expect = 1 2 3 4
//> draw 1
//> expect = 0 0.5 5 -1.25
//> draw 2
//> expect = 6 3 3 6
//> draw 3
//> expect = 16 32 48 64
//> draw 4
//> expect = 4 8 12 16
