// Each comparison, if on a bool, and predication lane by lane.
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
            dcl vPos.xy
            def c2, 0, 1, 2, 4
            mov r0, c2.x
            if_lt vPos.x, c2.y
            add r0.x, r0, c2.y
            endif
            if_le vPos.x, c2.y
            add r0.x, r0, c2.z
            endif
            if_gt vPos.x, c2.y
            add r0.y, r0, c2.y
            endif
            if_ge vPos.x, c2.y
            add r0.y, r0, c2.z
            endif
            if_eq vPos.x, c2.y
            add r0.z, r0, c2.y
            endif
            if_ne vPos.x, c2.y
            mov r0.w, c2.z
            else
            mov r0.w, c2.w
            endif
            mov oC0, r0
        };
    }
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            if b3
            mov oC0, c0
            else
            mov oC0, c1
            endif
        };
    }
    pass
    {
        VertexShader = (Place);
        PixelShader = asm {
            ps_3_0
            mov r0, c1
            setp_gt p0, r0, c0
            (p0) mov r0, c0
            (!p0.x) add r0.xy, r0, r0
            mov oC0, r0
        };
    }
}

//> register ps c0 1 2 3 4  -2 0.5 4 -1.25
//> draw 0
//> expect 0 0 3 1 = 3 0 0 2  2 2 1 4  0 3 0 2
//> draw 1
//> expect = -2 0.5 4 -1.25
//> register ps b3 1
//> draw 1
//> expect = 1 2 3 4
//> draw 2
//> expect = -4 1 3 -1.25
