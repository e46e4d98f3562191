// The texm instructions multiply a sample by a matrix whose rows are texture coordinates.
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
            texm3x2pad t1, t0
            texm3x2tex t2, t0
            mov r0, t2
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.2
            tex t0
            texm3x3pad t1, t0
            texm3x3pad t2, t0
            texm3x3 t3, t0
            mov r0, t3
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            tex t0
            texm3x3pad t1, t0
            texm3x3pad t2, t0
            texm3x3tex t3, t0
            mov r0, t3
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            def c0, 1, 0, 0, 0
            tex t0
            texm3x3pad t1, t0
            texm3x3pad t2, t0
            texm3x3spec t3, t0, c0
            mov r0, t3
        };
    }
    pass
    {
        VertexShader = (Feed);
        PixelShader = asm {
            ps.1.1
            tex t0
            texm3x3pad t1, t0
            texm3x3pad t2, t0
            texm3x3vspec t3, t0
            mov r0, t3
        };
    }
}

//> texture Normal 1x1 = 0.75 0.25 0.5 0
//> texture Grid 2x2 = 1 0 0 1  0 1 0 1  0 0 1 1  1 1 0 1
//> texture Cube 1x1 cube = 0.1 0 0 1  0.2 0 0 1  0.3 0 0 1  0.4 0 0 1  0.5 0 0 1  0.6 0 0 1
//> bind s0 Normal
//> bind s2 Grid
//> bind s3 Cube
//> register vs c1 0 1 0 0  1 0 0 0  0 0 1 -1
//> draw 0
//> expect = 0 0 1 1
//> draw 1
//> expect = 0.25 0.75 0.5 1
//> draw 2
//> expect = 0.3 0 0 1
//> draw 3
//> expect = 0.2 0 0 1
//> draw 4
//> expect = 0.4 0 0 1
