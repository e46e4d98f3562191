// The lane-by-lane and scalar instructions of vertex shaders.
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
            mov r0, c1
            add r1, r0, c0
            sub r1, r1, -r0.yyyy
            mad oT0, r1, c0, r0
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            mov oPos, v0
            mov r0, c1
            min oT0.x, r0, c0
            max oT0.y, r0, c0
            slt oT0.z, r0, c0
            sge oT0.w, c0, r0
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            mov oPos, v0
            rcp oT0.x, c0
            rsq oT0.y, -c0.w
            exp oT0.z, c1.x
            log oT0.w, c1.x
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            mov oPos, v0
            mov r0, c1
            dp3 oT0.x, r0, c0
            dp4 oT0.y, r0, c0
            frc r1.xy, r0.wyzw
            mov oT0.zw, r1.xxxy
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_2_0
            dcl_position v0
            mov oPos, v0
            mov r0, c1
            abs oT0.x, r0
            pow r1.x, r0.x, c0.z
            mov oT0.y, r1.x
            sgn r2, r0.zwyx, r3, r4
            mov oT0.zw, r2.xxxy
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_2_0
            dcl_position v0
            mov oPos, v0
            mov r0, c0
            mov r1, c1
            lrp r2, r1.y, r0, c3
            mov oT0, r2
        };
        PixelShader = (Show);
    }
}

//> register vs c0 1 2 3 4  -2 0.5 4 -1.25  0 1 0 2  2 0 1 0
//> draw 0
//> expect = -2.5 6.5 26.5 11.75
//> draw 1
//> expect = -2 2 0 1
//> draw 2
//> expect = 0.25 0.5 0.25 1
//> draw 3
//> expect = 11 6 0.75 0.5
//> draw 4
//> expect = 2 8 1 -1
//> draw 5
//> expect = 1.5 1 2 2
