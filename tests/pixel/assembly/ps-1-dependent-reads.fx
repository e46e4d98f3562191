// Instructions that make a coordinate of an earlier sample. The kind of texture is whatever is bound.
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
            tex t0
            tex t1
            mul r0, t0, t1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            tex t0
            texreg2ar t1, t0
            mov r0, t1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            tex t0
            texreg2gb t1, t0
            mov r0, t1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.2
            tex t0
            texreg2rgb t1, t0
            mov r0, t1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.2
            tex t0
            texdp3 t1, t0
            mov r0, t1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.2
            tex t0
            texdp3tex t1, t0
            mov r0, t1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.2
            tex t0
            texreg2rgb t1, t0_bx2
            mov r0, t1
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            tex t1
            mov r0, t1
        };
    }
}

//> texture One 1x1 = 0.75 0.25 0.125 0.25
//> texture Grid 2x2 = 1 0 0 1  0 1 0 1  0 0 1 1  1 1 0 1
//> texture Cube 1x1 cube = 0.1 0 0 1  0.2 0 0 1  0.3 0 0 1  0.4 0 0 1  0.5 0 0 1  0.6 0 0 1
//> bind s0 One
//> bind s1 Grid
//> register vs c1 0.75 0.25 0 1
//> draw 0
//> expect = 0 0.25 0 0.25
//> draw 1
//> expect = 0 0 1 1
//> draw 2
//> expect = 1 0 0 1
//> draw 3
//> expect = 0 1 0 1
//> draw 4
//> expect = 0.625 0.625 0.625 0.625
//> draw 5
//> expect = 0 1 0 1
//> bind s1 Cube
//> draw 6
//> expect = 0.6 0 0 1
//> draw 7
//> expect = 0.1 0 0 1
