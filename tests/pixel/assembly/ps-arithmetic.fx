// The instructions and modifiers that pixel shaders add.
VertexShader Place = asm {
    vs_3_0
    dcl_position v0
    dcl_texcoord v1
    dcl_position o0
    dcl_texcoord o1
    mov o0, v0
    mov o1, v1
};
technique
{
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            mov r0, c1
            cmp oC0, r0, c0, -c0
        };
    }
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            mov r0, c1
            dp2add oC0.x, r0, c0, c0.w
            mov_sat oC0.yz, r0
            add_pp oC0.w, -r0_abs, c0
        };
    }
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            mov r0, c0
            sincos r0.y, c1.y
            mov oC0, r0
        };
    }
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            dcl_texcoord v0.xy
            dsx oC0.xy, v0
            dsy oC0.zw, v0.xxxy
        };
    }
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            dcl vPos.xy
            dcl vFace
            mov oC0.xy, vPos
            cmp oC0.zw, vFace, c0.x, c0.y
        };
    }
}

//> register ps c0 1 2 3 4  -2 0.5 4 -1.25
//> draw 0
//> expect = -1 2 3 -4
//> draw 1
//> expect = 3 0.5 1 2.75
//> draw 2
//> expect = 1 0.479426 3 4
//> draw 3
//> expect = 0.25 0 0 0.25
//> draw 4
//> expect 3 1 = 3 1 1 1
