// Calls are plain, on a bool or on the predicate; they nest, and see the caller's aL.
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
            def c4, 100, 1, 0, 0
            defb b1, true
            mov o0, v0
            mov r0, c0
            call l0
            callnz l1, b0
            callnz l1, !b1
            setp_lt p0, r0, c4
            callnz l1, p0.x
            callnz l0, p0.w
            mov o1, r0
            ret
            label l0
            call l1
            call l1
            ret
            label l1
            add r0, r0, c4.y
            ret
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
            defi i0, 2, 2, 1, 0
            mov o0, v0
            mov r0, c4
            loop aL, i0
            call l7
            endloop
            mov o1, r0
            ret
            label l7
            add r0, r0, c0[aL]
            ret
        };
        PixelShader = (Show);
    }
}

//> register vs c0 1 2 3 4  -2 0.5 4 -1.25  0 1 0 2  2 0 1 0
//> register vs b0 0
//> draw 0
//> expect = 4 5 6 7
//> register vs b0 1
//> draw 0
//> expect = 5 6 7 8
//> draw 1
//> expect = 2 1 1 2
