// Shader model 3 indexes inputs and outputs by aL, and packs several semantics into one register.
technique
{
    pass
    {
        VertexShader = asm {
            vs_3_0
            dcl_position v0
            dcl_position o0
            dcl_texcoord0 o1
            dcl_texcoord1 o2
            defi i0, 2, 0, 1, 0
            mov o0, v0
            loop aL, i0
            mov o1[aL], c0[aL]
            endloop
        };
        PixelShader = asm {
            ps_3_0
            dcl_texcoord0 v0
            dcl_texcoord1 v1
            defi i0, 2, 0, 1, 0
            def c0, 0, 10, 0, 0
            mov r0, c0.x
            loop aL, i0
            mad r0, r0, c0.y, v0[aL]
            endloop
            mov oC0, r0
        };
    }
    pass
    {
        VertexShader = asm {
            vs_3_0
            dcl_position v0
            dcl_position o0
            dcl_normal o1.xyz
            dcl_blendweight o1.w
            mov o0, v0
            mov o1, c0
        };
        PixelShader = asm {
            ps_3_0
            dcl_normal v0.xyz
            dcl_blendweight v0.w
            mov oC0, v0.wzyx
        };
    }
}

//> register vs c0 1 2 3 4  -2 0.5 4 -1.25  0 1 0 2  2 0 1 0
//> draw 0
//> expect = 8 20.5 34 38.75
//> draw 1
//> expect = 4 3 2 1
