// Instructions whose lanes each mean something else: lit, dst, crs, nrm, sincos and the two forms of expp.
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
            def c4, 0.75, 0.5, 9, 3
            mov oPos, v0
            lit oT0, c4
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            def c4, -0.75, 0.5, 9, 3
            mov oPos, v0
            lit oT0, c4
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
            dst oT0, c0, r0
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_1_1
            dcl_position v0
            def c4, 2.5, 0, 0, 0
            mov oPos, v0
            expp oT0, c4.x
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_2_0
            dcl_position v0
            mov oPos, v0
            expp oT0.xy, c0.z
            logp oT0.zw, -c0.w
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
            crs r1.xyz, c0, r0
            mov r1.w, c0.x
            mov oT0, r1
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_2_0
            dcl_position v0
            def c4, 0, 3, 4, 10
            mov oPos, v0
            nrm r0, c4
            mov oT0, r0
        };
        PixelShader = (Show);
    }
    pass
    {
        VertexShader = asm {
            vs_2_0
            dcl_position v0
            def c4, -1.5500992e-6, -2.1701389e-5, 0.0026041667, 0.00026041668
            def c5, -0.020833334, -0.125, 1, 0.5
            mov oPos, v0
            sincos r0.xy, c1.y, c4, c5
            mov oT0, r0.xyxy
        };
        PixelShader = (Show);
    }
}

//> register vs c0 1 2 3 4  -2 0.5 4 -1.25  0 1 0 2  2 0 1 0
//> draw 0
//> expect = 1 0.75 0.125 1
//> draw 1
//> expect = 1 0 0 1
//> draw 2
//> expect = 1 1 3 -1.25
//> draw 3
//> expect = 4 0.5 5.65685 1
//> draw 4
//> expect = 8 8 2 2
//> draw 5
//> expect = 6.5 -10 4.5 1
//> draw 6
//> expect = 0 0.6 0.8 2
//> draw 7
//> expect = 0.877583 0.479426 0.877583 0.479426
